/* Adding a table to the costs that `stats` gives. */
#ifndef WILDKIN_PROFILE_H
#define WILDKIN_PROFILE_H

#include <wildkin/plugin.h>

/* Sorts the time spent on entities into groups. `name` is the table's key, such as "roles". */
typedef struct wk_cost_table {
    WK_DESCRIPTOR_MEMBERS;
    /* The entity's group, or NULL. The entity may be gone. Serial, after a tick. */
    const char *(*group_of)(wk_plugin *plugin, wk_entity entity);
} wk_cost_table;

#define WK_ADD_COST_TABLE(plugin, ...) WK_REGISTER(plugin, "cost_table", wk_cost_table, __VA_ARGS__)

#endif
