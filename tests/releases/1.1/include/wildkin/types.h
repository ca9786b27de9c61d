/* Living with other plugins' types. All of it is since 1.1.
 *
 * A kind of type is a registry whose name has a capital: "Sensor", "Action", "BodyMotion",
 * "HeadMotion", "IEntityFilter", "Condition", "Curve", "Interaction" and so on. Files may name any
 * type as "plugin:Type". Two mods may add one name: each one's own zip then means its own type by
 * it, and other packs must say whose they mean. To take the name of a shipped type, a mod says so
 * with one of these calls. Like wk_add_entry, they fail the load with the reason. */
#ifndef WILDKIN_TYPES_H
#define WILDKIN_TYPES_H

#include <wildkin/assets.h>

/* Adds a type that every file gets in place of the one of its name, whose plugin the caller must
 * need. Only one mod may override a type; wrappers stay round it. [start] */
static inline const wk_entry *wk_override_type(wk_plugin *plugin, const char *kind,
                                               const void *descriptor)
{
    return plugin->host->override_type(plugin, kind, descriptor, false);
}

/* The same for a type that calls the one beneath, which wk_wrapped gives. Its `config` lists only
 * the attributes that it adds. Any number of mods may wrap a type, the last to start outermost.
 *
 * Call a sensor, action or motion as instruction/composite.h says. The wrapper provides what the
 * one beneath does, and a `ready`, `start` or `stop` that it leaves out is passed on. For other
 * kinds there are wk_curve_value, wk_condition_input and wk_run_wrapped. [start] */
static inline const wk_entry *wk_wrap_type(wk_plugin *plugin, const char *kind,
                                           const void *descriptor)
{
    return plugin->host->override_type(plugin, kind, descriptor, true);
}

/* These two give a wk_status: WK_WRAP(plugin, "Sensor", wk_sensor, .name = "Player", ...). */
#define WK_OVERRIDE(plugin, kind, type, ...)                                                       \
    wk_detail_added(wk_override_type(plugin, kind, WK_DESCRIBE(type, __VA_ARGS__)))
#define WK_WRAP(plugin, kind, type, ...)                                                           \
    wk_detail_added(wk_wrap_type(plugin, kind, WK_DESCRIBE(type, __VA_ARGS__)))

/* The element beneath, read from the same object, given a wrapper's `config`. It lasts as long as
 * that does. [pure] */
static inline const wk_element *wk_wrapped(const void *config)
{
    return ((const wk_element *const *)config)[-1];
}

/* Lets files go on calling the caller's type `name` by an old name. Any type that has that name
 * for its own beats it. For an attribute's old names see wk_field. [start] */
static inline wk_status wk_add_alias(wk_plugin *plugin, const char *kind, const char *alias,
                                     const char *name)
{
    return plugin->host->add_alias(plugin, kind, alias, name);
}

#endif
