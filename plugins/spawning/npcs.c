/* Makes and dismisses the NPCs of every way of spawning. */
#include "spawning.h"

#include <wildkin/instruction/roles.h>
#include <wildkin/server/tool.h>

bool spawn_at(spawning *self, const spawn_entry *entry, wk_vec3 position, double yaw,
              wk_state state)
{
    const wk_role *role = wk_find_role(self->instructions, entry->role, 0, NULL);
    wk_spawn_request request = {.role = entry->role,
                                .position = position,
                                .yaw = yaw,
                                .state = role && wk_find_state(role, state) ? state : (wk_state){0},
                                .group_asset = entry->flock.data};
    self->spawned.count = 0;
    if (wk_spawn(self->npcs, &request, &self->spawned)) {
        return true;
    }
    wk_log(self->plugin, WK_DEBUG, "%s", wk_take_failure(self->plugin));
    return false;
}

void dismiss(spawning *self, wk_entity entity)
{
    const wk_body *body = wk_body_of(self->world, entity);
    if (body && body->unloaded) {
        wk_remove_creature(self->npcs, entity);
    } else {
        wk_despawn(self->npcs, entity);
    }
}
