/* Selectors: words such as @role:Wolf, which stand for many entities where a command takes one.
 * The host runs the command for each, so a command needs no code for them. */
#ifndef WILDKIN_SELECTOR_H
#define WILDKIN_SELECTOR_H

#include <wildkin/memory.h>
#include <wildkin/plugin.h>

/* Written @name or @name:A,B. `config` describes the arguments, as a command's does. */
typedef struct wk_selector {
    WK_DESCRIPTOR_MEMBERS;
    /* Adds each match once with wk_select, in any order, or fails as wk_fail does. Serial. It must
     * change no state. */
    wk_status (*select)(wk_plugin *plugin, const void *arguments, wk_list *selected);
} wk_selector;

#define WK_ADD_SELECTOR(plugin, ...) WK_REGISTER(plugin, "selector", wk_selector, __VA_ARGS__)

static inline void wk_select(wk_plugin *plugin, wk_list *selected, wk_entity entity)
{
    *(wk_entity *)wk_list_push(plugin, selected, sizeof entity) = entity;
}

#endif
