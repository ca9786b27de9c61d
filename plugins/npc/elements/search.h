/* The search behind the Player and Mob sensors, and the shortcuts that keep it cheap. */
#ifndef NPC_SEARCH_H
#define NPC_SEARCH_H

#include "../core.h"

/* The creatures that some searches can possibly accept, going by role. */
typedef struct candidate_set {
    wk_list roles; /* of live_role *, by index */
    uint64_t searchers;
    uint64_t population;
    bool gridded; /* `grid` holds them all in this tick */
    wk_grid *grid;
    wk_list members;
} candidate_set;

typedef struct search {
    double min_range;
    double range;
    bool lock;
    bool auto_unlock;
    bool only_locked;
    bool projected;
    bool players;
    bool npcs;
    bool exclude_own_role;
    bool heeds_dead;
    bool heeds_attitude; /* so an override of its own can admit a creature of any role */
    bool rebind;
    bool finds_all;
    wk_slot all;
    wk_slot locked;
    wk_slot ignored;
    const wk_element *prioritiser;
    const wk_element *collector;
    wk_list filters; /* those that go by role come first */

    /* A cache that the index phase keeps; it never changes what the search finds. */
    struct search *next;
    candidate_set *candidates;
    uint32_t roles_known;      /* how many were live when `candidates` was chosen */
    uint64_t candidates_until; /* `candidates` holds in ticks before this one */
} search;

/* Whether a filter or prioritiser looks at nothing but roles, for creatures without allegiances
 * or overrides. */
bool goes_by_role(const wk_element *element);
bool goes_by_attitude(const wk_element *element);

/* False only if the element goes by role, and turns down all such creatures of the `other` role. */
bool may_admit(const npc_plugin *self, const wk_element *element, const wk_role *role,
               const live_role *other);

/* What this NPC's search can be narrowed to in this tick; NULL when it cannot. */
const candidate_set *candidates_of(const wk_npc *npc, const search *wanted);

/* Whether a creature's groups meet both lists; an empty `included` takes all. */
bool fits_groups(const wk_npc *npc, const wk_list *included, const wk_list *excluded,
                 wk_entity entity);

#endif
