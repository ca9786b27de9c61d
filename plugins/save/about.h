/* What a save says of itself: which world it is of, and the packs and mods that it was made with.
 */
#ifndef SAVE_ABOUT_H
#define SAVE_ABOUT_H

#include "database.h"

/* Tells one world's saves from another's. It is no part of the state, so it may be random. */
typedef struct world_id {
    char text[17];
} world_id;

world_id new_world_id(void);
/* A new one for a save that has none. */
world_id world_id_of(const saved_world *saved);

/* The facts of the running world, and no parts. */
saved_world describe_world(wk_plugin *plugin, const world_id *id);
/* Tells in the log of each pack and mod of the save that is absent now, or has another version. */
void report_differences(wk_plugin *plugin, const char *path, const saved_world *saved);

#endif
