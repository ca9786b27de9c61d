/* What the blocks around a body do to it: burial, water, lack of breath and harm. */
#include "mover.h"

#define BREATH_TICKS (10 * WK_TICKS_PER_SECOND)
/* Once its breath is gone, it loses this share of its full health each second. */
#define DROWNING_SHARE 0.1
#define HARM_TICKS 15
#define ESCAPE_STEP 0.25
#define ESCAPE_STEPS 4

static int32_t head_layer(const wk_body *body, double y)
{
    return wk_floor(y + body->height - SKIN);
}

static uint32_t traits_around(wk_world *world, const wk_body *body, wk_vec3 feet)
{
    return traits_in(world, footprint(feet, body->half_width), layer_of(feet.y),
                     head_layer(body, feet.y));
}

/* For a body that was spawned in a block, or had one put on it: a little aside, or else up. */
static wk_vec3 way_out(wk_world *world, const wk_body *body)
{
    static const wk_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},
                                    {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
    for (int32_t step = 1; step <= ESCAPE_STEPS; step++) {
        for (size_t i = 0; i < WK_COUNT(sides); i++) {
            wk_vec3 aside = wk_add(body->position, wk_scale(sides[i], step * ESCAPE_STEP));
            if (!(traits_around(world, body, aside) & WK_BLOCK_SOLID)) {
                return aside;
            }
        }
    }
    wk_vec3 above = wk_vec(body->position.x, layer_of(body->position.y) + 1, body->position.z);
    while (traits_around(world, body, above) & WK_BLOCK_SOLID) {
        above.y++;
    }
    return above;
}

/* The health a second that the worst block takes, of those that the body is in or stands on. */
static double harm_around(wk_world *world, const wk_body *body)
{
    area cells = footprint(body->position, body->half_width);
    int32_t feet = layer_of(body->position.y);
    bool standing = body->on_ground && body->position.y - feet < SKIN;
    double worst = 0;
    for (int32_t y = feet - standing; y <= head_layer(body, body->position.y); y++) {
        for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
            for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
                const wk_block_type *type = wk_block_type_of(world, wk_block_at(world, x, y, z));
                if (type->traits & WK_BLOCK_HARMFUL &&
                    (y >= feet || type->traits & WK_BLOCK_SOLID)) {
                    worst = fmax(worst, type->damage);
                }
            }
        }
    }
    return worst;
}

static void hurt(const traveller *who, double amount, wk_damage_cause cause)
{
    wk_npc *npc = who->npc;
    if (npc->creature->alive) {
        wk_hurt(npc->npcs, npc->id,
                &(wk_damage){.victim = npc->id, .amount = amount, .cause = cause});
    }
}

static void feel_blocks(const traveller *who)
{
    wk_world *world = who->npc->world;
    wk_body *body = who->npc->body;
    mover *state = who->mover;
    uint32_t traits = traits_around(world, body, body->position);
    if (traits & WK_BLOCK_SOLID && !state->intent.through_blocks) {
        body->position = way_out(world, body);
        body->velocity = wk_vec(0, 0, 0);
        state->walker = (walker){0};
        traits = traits_around(world, body, body->position);
    }
    body->in_fluid = traits & WK_BLOCK_FLUID;
    state->submerged =
        body->in_fluid &&
        wk_block_type_of(world, wk_block_around(world, wk_eyes_of(body)))->traits & WK_BLOCK_FLUID;

    int32_t under = layer_of(body->position.y) - 1;
    traits |= traits_in(world, footprint(body->position, body->half_width), under, under);
    double harm = traits & WK_BLOCK_HARMFUL ? harm_around(world, body) : 0;
    state->harmed = traits & WK_BLOCK_HARMFUL;
    if (harm > 0 && state->harm_ticks == 0) {
        hurt(who, harm * HARM_TICKS * WK_TICK_SECONDS, WK_DAMAGE_ENVIRONMENT);
        state->harm_ticks = HARM_TICKS;
    }
}

static void breathe(const traveller *who)
{
    const movement_keys *keys = who->keys;
    mover *state = who->mover;
    /* Gills work in shallows too; lungs until the eyes go under. */
    if ((keys->breathes_air && !state->submerged) ||
        (keys->breathes_water && who->npc->body->in_fluid)) {
        state->breathless_ticks = 0;
    } else if (++state->breathless_ticks >= BREATH_TICKS) {
        hurt(who, who->npc->creature->max_health * DROWNING_SHARE, WK_DAMAGE_DROWNING);
        state->breathless_ticks -= WK_TICKS_PER_SECOND;
    }
}

/* One that can both walk and swim does whichever suits the depth. */
static void change_medium(traveller *who)
{
    const wk_body *body = who->npc->body;
    if (walks(who) && who->mover->submerged) {
        switch_controller(who, find_medium(who->keys, WK_MEDIUM_WATER));
    } else if (who->can->medium == WK_MEDIUM_WATER && body->on_ground && !who->mover->submerged) {
        switch_controller(who, find_medium(who->keys, WK_MEDIUM_GROUND));
    }
}

void feel_surroundings(traveller *who)
{
    mover *state = who->mover;
    if (state->harm_ticks > 0) {
        state->harm_ticks--;
    }
    if (state->intent.undisturbed) {
        who->npc->body->in_fluid = false;
        state->submerged = false;
        state->harmed = false;
    } else {
        feel_blocks(who);
    }
    breathe(who);
    if (who->keys->amphibious) {
        change_medium(who);
    }
}
