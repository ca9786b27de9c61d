/* "SearchType", by which EntityEvent and BlockChange choose whose deeds they notice, and
 * "Rebind", which goes with the slot that keeps the one who was noticed. */
#ifndef SUPPORT_ACTORS_H
#define SUPPORT_ACTORS_H

#include <wildkin/npc.h>

typedef enum actor_choice { NPC_ONLY, PLAYER_FIRST, PLAYER_ONLY, NPC_FIRST } actor_choice;

#define ACTOR_CHOICES "NpcOnly|PlayerFirst|PlayerOnly|NpcFirst"

/* Lower is better; negative when this actor does not count. */
static inline int32_t rank_actor(const wk_npc *npc, actor_choice actors, wk_entity entity)
{
    const wk_creature *actor = wk_creature_of(npc->npcs, entity);
    if (!actor || !actor->alive || wk_is_undetectable(npc->world, entity)) {
        return -1;
    }
    bool players_first = actors == PLAYER_FIRST || actors == PLAYER_ONLY;
    if ((actor->role == 0) == players_first) {
        return 0;
    }
    return actors == PLAYER_FIRST || actors == NPC_FIRST ? 1 : -1;
}

/* For a struct with the bool `rebind`. */
#define REBIND_FIELD(record)                                                                       \
    WK_BOOL(record, rebind, "Rebind",                                                              \
            .inert = "every slot here outlasts a reload and a change of role",                     \
            .help = "The slot keeps its entity through a short reload or a change of role.")

#endif
