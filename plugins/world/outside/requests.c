/* Which of the game's chunks are wanted: a few times a second, a survey marks those near bodies,
 * lists those to ask for, and forgets those that have long gone unmarked. */
#include "outside.h"

enum {
    SURVEY_TICKS = 10,
    REPEAT_TICKS = 2 * WK_TICKS_PER_SECOND,
    KEPT_TICKS = 10 * WK_TICKS_PER_SECOND,
    /* Spawning must see that there is sky over the ground, so there are more above. */
    CUBES_BELOW_PLAYER = 2,
    CUBES_ABOVE_PLAYER = 3
};

static void want_cube(world_plugin *self, wk_cell cell, int32_t distance)
{
    if (!wk_within_world(wk_vec(cell.x & -CUBE_SIDE, cell.y, cell.z & -CUBE_SIDE))) {
        return;
    }
    const outside *shared = self->outside;
    cube *near = open_cube(self, cell);
    near->distance = near->wanted == shared->surveys ? lesser(near->distance, distance) : distance;
    near->wanted = shared->surveys;
    near->wanted_tick = shared->tick;
}

static void want_around(world_plugin *self, wk_cell middle, int32_t radius, int32_t below,
                        int32_t above)
{
    for (int32_t z = -radius; z <= radius; z++) {
        for (int32_t x = -radius; x <= radius; x++) {
            for (int32_t y = -below; y <= above && x * x + z * z <= radius * (radius + 1); y++) {
                wk_cell cell = {middle.x + x * CUBE_SIDE, middle.y + y * CUBE_SIDE,
                                middle.z + z * CUBE_SIDE};
                want_cube(self, cell, x * x + y * y + z * z);
            }
        }
    }
}

static void want_near_body(world_plugin *self, const wk_body *body)
{
    wk_cell cell = wk_cell_of(body->position);
    if (body->kind == WK_BODY_PLAYER) {
        int32_t radius = (self->settings.game_radius + CUBE_SIDE - 1) / CUBE_SIDE;
        want_around(self, cell, radius, CUBES_BELOW_PLAYER, CUBES_ABOVE_PLAYER);
    } else if (body->kind == WK_BODY_NPC && wk_within_world(body->position)) {
        cube *home = open_cube(self, cell);
        if (home->visited != self->outside->surveys) {
            home->visited = self->outside->surveys;
            want_around(self, cell, 1, 1, 1);
        }
    }
}

static bool is_due(const outside *shared, const cube *one)
{
    return (!one->held || one->stale) && shared->tick >= one->next_request_tick;
}

static int compare_urgency(const void *first, const void *second)
{
    const cube *a = *(cube *const *)first;
    const cube *b = *(cube *const *)second;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? 1 : -1;
    }
    return cube_key(a->corner) < cube_key(b->corner) ? 1 : -1;
}

static void drop_cubes(world_plugin *self, const wk_list *unwanted)
{
    for (uint32_t i = 0; i < unwanted->count; i++) {
        cube *one = WK_ITEMS(cube *, *unwanted)[i];
        if (one->held) {
            forget_cube(self, one);
        }
        wk_map_set(self->plugin, &self->outside->cubes, cube_key(one->corner), NULL);
        free(one);
    }
}

static void survey(world_plugin *self)
{
    outside *shared = self->outside;
    const wk_component *bodies = self->service.bodies;
    shared->surveys++;
    shared->survey_due = false;
    shared->bodies_surveyed = bodies->count;
    for (uint32_t row = 0; row < bodies->count; row++) {
        want_near_body(self, wk_row(bodies, row));
    }
    wk_list unwanted = {0};
    shared->requests.count = 0;
    for (uint32_t i = 0; i < shared->cubes.capacity; i++) {
        cube *one = shared->cubes.pairs[i].value;
        if (one && shared->tick - one->wanted_tick >= KEPT_TICKS) {
            *(cube **)wk_list_push(self->plugin, &unwanted, sizeof(cube *)) = one;
        } else if (one && one->wanted == shared->surveys && is_due(shared, one)) {
            *(cube **)wk_list_push(self->plugin, &shared->requests, sizeof(cube *)) = one;
        }
    }
    drop_cubes(self, &unwanted);
    wk_list_free(self->plugin, &unwanted);
    if (shared->requests.count > 1) {
        qsort(shared->requests.items, shared->requests.count, sizeof(cube *), compare_urgency);
    }
}

uint32_t take_wanted_chunks(wk_world *world, wk_cell *corners, uint32_t capacity)
{
    world_plugin *self = instance_of(world);
    outside *shared = self->outside;
    if (!has_game_terrain(self)) {
        return 0;
    }
    /* A newcomer should not have to wait for the next survey. */
    if (shared->survey_due || world->bodies->count > shared->bodies_surveyed) {
        survey(self);
    }
    uint32_t count = 0;
    while (count < capacity && shared->requests.count > 0) {
        cube *next = WK_ITEMS(cube *, shared->requests)[--shared->requests.count];
        if (is_due(shared, next)) {
            next->next_request_tick = shared->tick + REPEAT_TICKS;
            corners[count++] = next->corner;
        }
    }
    return count;
}

static void survey_now_and_then(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    if (++self->outside->tick % SURVEY_TICKS == 0) {
        survey(self);
    }
}

void add_requests(wk_plugin *plugin)
{
    WK_ADD_SYSTEM(plugin, .name = "want chunks", .phase = WK_PHASE_APPLY,
                  .run = survey_now_and_then,
                  .help = "Finds which of the game's chunks to ask for, and which to forget.");
}
