/* Several mods that have something to do with one type's name. */
#include <wildkin/instruction/composite.h>
#include <wildkin/npc.h>
#include <wildkin/types.h>

#define SPELL(word) #word
#define TEXT(word) SPELL(word)
#ifndef TYPE
#define TYPE Glow
#endif

typedef struct glow {
    int32_t count;
} glow;

#ifdef RENAMED
static const wk_field config_fields[] = {
    WK_INT(glow, count, "Step", .aliases = "Pace|By", .fallback = 1)};
static const wk_field state_fields[] = {WK_INT(glow, count, "total", .aliases = "count")};
#else
static const wk_field config_fields[] = {WK_INT(glow, count, "By", .fallback = 1)};
static const wk_field state_fields[] = {WK_INT(glow, count, "count")};
#endif

static wk_progress run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    int32_t step = ((const glow *)config)->count;
    ((glow *)state)->count += step;
    wk_add_to_counter(npc, wk_intern(wk_plugin_of(npc), TEXT(NAME)), step);
#ifdef WRAPS
    return wk_action_run(npc, wk_wrapped(config), info);
#else
    (void)info;
    return WK_DONE;
#endif
}

static wk_status start(wk_plugin *plugin)
{
    const wk_action *type = WK_DESCRIBE(wk_action, .name = TEXT(TYPE), .run = run,
                                        .config = WK_LAYOUT(glow, config_fields),
                                        .state = WK_LAYOUT(glow, state_fields));
#if defined(WRAPS)
    wk_wrap_type(plugin, "Action", type);
#elif defined(OVERRIDES)
    wk_override_type(plugin, "Action", type);
#else
    wk_add_entry(plugin, "Action", type);
#endif
#ifdef RENAMED
    wk_add_alias(plugin, "Action", "Shine", TEXT(TYPE));
#endif
    return WK_OK;
}

#ifdef OLDER_SDK
#undef WK_SDK_MINOR
#define WK_SDK_MINOR 0
#endif

WK_PLUGIN(.name = TEXT(NAME), .version = "1.0.0", .needs = "npc", .start = start);
