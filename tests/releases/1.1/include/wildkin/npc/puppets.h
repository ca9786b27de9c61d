/* Puppets: players and creatures that an embedding game owns. Part of <wildkin/npc.h>.
 *
 * NPCs sense and fight a puppet like any other, but none of its role runs and nothing moves it. A
 * hit to it is announced by WK_EVENT_DAMAGED and takes no health: the outcome is its owner's. */
#ifndef WILDKIN_NPC_PUPPETS_H
#define WILDKIN_NPC_PUPPETS_H

#include <wildkin/npc/inventory.h>

/* Written only serially, so any thread may read it. Its owner writes `held`. */
typedef struct wk_puppet {
    wk_stack held;      /* all that NPCs know of what it carries */
    wk_entity attacker; /* who struck it last, and so gets the kill */
} wk_puppet;

/* A puppet gets items, or loses them if the count is negative. Public, with a wk_stack. */
#define WK_EVENT_ITEMS_GIVEN "items_given"

/* A row, as from wk_get; NULL when the entity is gone or is no puppet. [any] */
static inline wk_puppet *wk_puppet_of(const wk_npcs *npcs, wk_entity entity)
{
    return npcs->puppets->count ? (wk_puppet *)wk_get(npcs->puppets, entity) : NULL;
}

/* Makes an NPC or a player a puppet if it is none yet, and sets its health. Zero kills it, and more
 * brings it back. NULL for what is neither. [serial] */
static inline wk_puppet *wk_set_puppet(wk_npcs *npcs, wk_entity entity, double health,
                                       double max_health)
{
    return npcs->table->set_puppet(npcs, entity, health, max_health);
}

#endif
