/* An NPC and its controllers: which one is active, and where that lets it go. */
#include "mover.h"

int32_t find_controller(const movement_keys *keys, wk_name name)
{
    for (uint32_t i = 0; i < keys->controller_list.count; i++) {
        if (keys->controllers[i].can.name == name) {
            return (int32_t)i;
        }
    }
    for (uint32_t i = 0; i < keys->controller_list.count; i++) {
        if (keys->controllers[i].type_name == name) {
            return (int32_t)i;
        }
    }
    return -1;
}

int32_t find_medium(const movement_keys *keys, wk_medium medium)
{
    for (uint32_t i = 0; i < keys->controller_list.count; i++) {
        if (keys->controllers[i].can.medium == medium) {
            return (int32_t)i;
        }
    }
    return -1;
}

void switch_controller(traveller *who, int32_t index)
{
    mover *state = who->mover;
    const wk_abilities *next = &who->keys->controllers[index].can;
    if (next->medium != who->can->medium) {
        wk_vec3 velocity = who->npc->body->velocity;
        state->walker = (walker){.stride_x = (float)velocity.x, .stride_z = (float)velocity.z};
    }
    if (next != who->can) {
        forget_plan(&state->journey);
    }
    state->controller = index;
    who->can = next;
}

void begin_moving(traveller *who)
{
    const movement_keys *keys = who->keys;
    uint32_t count = keys->controller_list.count;
    if (keys->initial_controller) {
        switch_controller(who, find_controller(keys, keys->initial_controller));
    } else if (count > 1) {
        switch_controller(who, (int32_t)wk_random_index(random_of(who), count));
    }
    if (keys->stays_home) {
        who->mover->home = wk_environment_at(who->npc->world, who->npc->body->position);
    }
    who->mover->begun = true;
}

mobility mobility_of(const traveller *who, bool avoids_harm, bool wades)
{
    const wk_body *own = who->npc->body;
    const mover *state = who->mover;
    bool flies = who->can->medium == WK_MEDIUM_AIR;
    mobility body = {
        .world = who->npc->world,
        .can = who->can,
        .avoids_harm = avoids_harm && !state->harmed,
        .wades = wades || own->in_fluid,
        .submerges = flies ? own->in_fluid : who->keys->breathes_water || state->submerged,
        .home = state->home,
        .environments = who->keys->environments.count ? &who->keys->environments : NULL,
    };
    uint8_t relaxed = state->intent.relaxations;
    if (relaxed) {
        body.wades |= (relaxed & RELAX_WADE) != 0;
        body.avoids_harm &= !(relaxed & RELAX_DAMAGE);
        body.submerges |= (relaxed & RELAX_BREATHE) != 0;
        body.climbs_fences = relaxed & RELAX_FENCE;
        body.extra_drop = relaxed & RELAX_DROP ? who->can->relaxed_drop : 0;
    }
    size_mobility(&body, own->half_width, own->height, own->eye_height);
    if (!in_allowed_environment(&body, footprint(own->position, own->half_width))) {
        body.home = 0;
        body.environments = NULL;
    }
    if (who->can->medium == WK_MEDIUM_WATER && !can_be_at(&body, own->position)) {
        body.waterline = 0;
    }
    return body;
}

wk_range preferred_heights(const traveller *who, wk_vec3 place)
{
    const intent *wish = &who->mover->intent;
    wk_range altitude = wish->overrides_altitude ? wish->altitude : who->can->altitude;
    if (who->can->medium != WK_MEDIUM_WATER) {
        double ground = surface_below(who->npc->world, place);
        return (wk_range){ground + altitude.min, ground + altitude.max};
    }
    wk_range water = water_around(who->npc->world, place);
    double afloat = water.max - who->npc->body->height;
    double low = fmax(water.min + altitude.min, afloat - who->can->depth.max);
    double high = afloat - who->can->depth.min;
    if (low > high) {
        low = high = fmax(water.min, (water.min + afloat) / 2);
    }
    return (wk_range){low, high};
}
