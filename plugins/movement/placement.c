/* Finding a spot where a role can be spawned. */
#include "mover.h"

#define HEIGHT_REACH 8.0
#define SIDE_REACH 2
#define EYE_SHARE 0.9

/* Tries the spot itself, then rings of columns round it. */
static bool find_spot(const mobility *body, wk_vec3 *position, double reach)
{
    for (int32_t ring = 0; ring <= SIDE_REACH; ring++) {
        for (int32_t z = -ring; z <= ring; z++) {
            for (int32_t x = -ring; x <= ring; x++) {
                wk_vec3 candidate = wk_add(*position, wk_vec(x, 0, z));
                bool on_ring = x == -ring || x == ring || z == -ring || z == ring;
                if (on_ring && find_height(body, &candidate, reach)) {
                    *position = candidate;
                    return true;
                }
            }
        }
    }
    return false;
}

static bool place_for(const mobility *body, wk_vec3 *position)
{
    /* Beside a wall is better than on top of it. */
    if (find_spot(body, position, 1) || find_spot(body, position, HEIGHT_REACH)) {
        return true;
    }
    wk_vec3 below = wk_vec(position->x, surface_below(body->world, *position), position->z);
    if (!find_spot(body, &below, 1)) {
        return false;
    }
    *position = below;
    return true;
}

static bool place(wk_plugin *plugin, const wk_role *role, wk_vec3 *position)
{
    movement *self = plugin->instance;
    const movement_keys *keys = wk_keys_of(role, self->keys);
    wk_box box = wk_model_box(self->world, wk_common_keys_of(self->npcs, role)->appearance.data);
    uint32_t count = keys->controller_list.count;
    uint32_t first =
        keys->initial_controller ? (uint32_t)find_controller(keys, keys->initial_controller) : 0;
    for (uint32_t i = 0; i < count; i++) {
        mobility body = {.world = self->world,
                         .can = &keys->controllers[(first + i) % count].can,
                         .avoids_harm = true,
                         .environments = keys->environments.count ? &keys->environments : NULL};
        body.submerges = keys->breathes_water && body.can->medium != WK_MEDIUM_AIR;
        size_mobility(&body, box.half_width, box.height, box.height * EYE_SHARE);
        /* A swimmer makes do with shallows. */
        body.waterline = 0;
        if (place_for(&body, position)) {
            return true;
        }
    }
    return false;
}

static double gravity(wk_plugin *plugin, wk_entity entity)
{
    movement *self = plugin->instance;
    wk_npc npc;
    return wk_open_npc(self->npcs, entity, &npc) ? traveller_in(self, &npc).can->gravity : 0;
}

void add_placement(wk_plugin *plugin)
{
    WK_ADD_NPC_HOOKS(plugin, .name = "movement", .find_spot = place, .gravity = gravity,
                     .help = "Finds a spot that suits a role's controllers and size.");
}
