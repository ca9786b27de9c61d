/* Level of detail, which is optional. An NPC far from every player takes one tick in so many, and
 * skips the others, in which it does not move either: so its life runs slowly, but in step. */
#include "core.h"

static bool is_far_from_players(const npc_plugin *self, const wk_npc *npc)
{
    wk_query query = {.kinds = WK_BODY_PLAYER,
                      .centre = npc->body->position,
                      .range = self->settings.far_distance};
    return !wk_nearest(self->world, &query, NULL, NULL, NULL);
}

/* A hit is seen for one tick only, and a death should not drag. */
static bool must_wake(const wk_npc *npc)
{
    return life_of(npc)->fading || wk_damage_record_of(npc->npcs, npc->id);
}

bool is_throttled(const npc_plugin *self, const wk_npc *npc)
{
    /* The entity's number spreads the turns evenly over the ticks. */
    uint64_t turn = self->plugin->clock->tick + wk_entity_number(npc->id);
    if (turn % (uint32_t)self->settings.far_interval == 0) {
        life_of(npc)->far = is_far_from_players(self, npc);
        return false;
    }
    return life_of(npc)->far && !must_wake(npc);
}
