/* Checks that commands and calls share. Each gives its reason with wk_fail. */
#include "npcs.h"

static wk_status refuse(const npc_plugin *self, wk_entity entity, const char *reason)
{
    const char *label = wk_label_of(self->plugin, entity);
    return label ? wk_fail(self->plugin, "%s %s", label, reason)
                 : wk_fail(self->plugin, "entity %llu %s", wk_entity_number(entity), reason);
}

wk_status require_creature(const npc_plugin *self, wk_entity entity)
{
    return wk_creature_of(&self->service, entity)
               ? WK_OK
               : refuse(self, entity, "is neither an NPC nor a player");
}

wk_status require_living(const npc_plugin *self, wk_entity entity)
{
    if (require_creature(self, entity) != WK_OK) {
        return WK_FAILED;
    }
    return is_alive(self, entity) ? WK_OK : refuse(self, entity, "is dead");
}

wk_status require_player(const npc_plugin *self, wk_entity entity)
{
    return wk_player_of(self->world, entity) ? require_living(self, entity)
                                             : refuse(self, entity, "is not a player");
}

wk_status require_in_world(const npc_plugin *self, wk_vec3 position)
{
    if (wk_within_world(position)) {
        return WK_OK;
    }
    return wk_fail(self->plugin, "%g %g %g is outside the world", position.x, position.y,
                   position.z);
}

wk_status require_room(npc_plugin *self, int32_t group_size)
{
    int64_t total = (int64_t)self->service.minds->count + (group_size > 1 ? group_size : 1);
    if (total <= self->settings.limit) {
        return WK_OK;
    }
    if (!self->limit_logged) {
        self->limit_logged = true;
        wk_log(self->plugin, WK_WARNING, "spawns are being refused: npc.limit is %d",
               self->settings.limit);
    }
    return wk_fail(self->plugin, "that would make %lld NPCs, and npc.limit is %d", (long long)total,
                   self->settings.limit);
}
