/* The game's chunks as they come, change and go. They are called cubes here, since the world's own
 * chunks are squares of whole columns. */
#include "outside.h"

_Static_assert(CUBE_SIDE == WK_GAME_CHUNK_SIDE, "a cube is the game's chunk");

uint64_t cube_key(wk_cell cell)
{
    const uint64_t level_mask = (1U << 22) - 1;
    return ((uint64_t)(cell.x >> CUBE_BITS) & level_mask) << 42 |
           ((uint64_t)(cell.z >> CUBE_BITS) & level_mask) << 20 |
           ((uint64_t)(cell.y >> CUBE_BITS) & level_mask >> 2);
}

cube *open_cube(world_plugin *self, wk_cell cell)
{
    cube *found = wk_map_get(self->plugin, &self->outside->cubes, cube_key(cell));
    if (!found) {
        found = zeroed(sizeof *found);
        found->corner = (wk_cell){cell.x & -CUBE_SIDE, cell.y & -CUBE_SIDE, cell.z & -CUBE_SIDE};
        wk_map_set(self->plugin, &self->outside->cubes, cube_key(cell), found);
    }
    return found;
}

const cube *held_cube(const world_plugin *self, wk_cell cell)
{
    const cube *found = wk_map_get(self->plugin, &self->outside->cubes, cube_key(cell));
    return found && found->held && found->corner.y >> CUBE_BITS == cell.y >> CUBE_BITS ? found
                                                                                       : NULL;
}

static wk_status require_game_terrain(const world_plugin *self)
{
    if (has_game_terrain(self)) {
        return WK_OK;
    }
    return wk_fail(self->plugin, "the world has its own terrain: open it with world.terrain=game");
}

static wk_status check_corner(const world_plugin *self, wk_cell corner)
{
    if ((corner.x | corner.y | corner.z) & (CUBE_SIDE - 1)) {
        return wk_fail(self->plugin, "%d %d %d is no chunk's corner: each must be a multiple of %d",
                       corner.x, corner.y, corner.z, CUBE_SIDE);
    }
    return require_within_world(self->plugin, wk_vec(corner.x, corner.y, corner.z));
}

static wk_status name_blocks(world_plugin *self, const wk_game_chunk *given, wk_name *blocks)
{
    wk_cell stride = given->stride;
    if (!stride.x && !stride.y && !stride.z) {
        stride = (wk_cell){1, CUBE_SIDE, CUBE_SIDE * CUBE_SIDE};
    }
    uint16_t last = 0;
    wk_name name = 0;
    for (int32_t i = 0; i < CUBE_CELLS; i++) {
        ptrdiff_t y = i % CUBE_SIDE;
        ptrdiff_t x = i / CUBE_SIDE % CUBE_SIDE;
        ptrdiff_t z = i / CUBE_SIDE / CUBE_SIDE;
        uint16_t number =
            given->kinds ? given->kinds[x * stride.x + y * stride.y + z * stride.z] : given->fill;
        name = name && number == last ? name : admit_kind(self, number);
        if (!name) {
            return WK_FAILED;
        }
        last = number;
        blocks[i] = name;
    }
    return WK_OK;
}

wk_status set_chunk(wk_world *world, const wk_game_chunk *given)
{
    world_plugin *self = instance_of(world);
    wk_name blocks[CUBE_CELLS];
    if (require_game_terrain(self) != WK_OK || check_corner(self, given->corner) != WK_OK ||
        name_blocks(self, given, blocks) != WK_OK) {
        return WK_FAILED;
    }
    paint_cube(self, given->corner, blocks);
    cube *record = open_cube(self, given->corner);
    self->loading_due |= !record->held;
    record->biome = wk_intern(self->plugin, given->biome);
    record->held = true;
    record->stale = false;
    record->wanted_tick = self->outside->tick;
    return WK_OK;
}

wk_status set_cell(wk_world *world, const wk_game_cell *given)
{
    world_plugin *self = instance_of(world);
    if (require_game_terrain(self) != WK_OK) {
        return WK_FAILED;
    }
    if (!held_cube(self, given->cell)) {
        return WK_OK;
    }
    wk_name name = admit_kind(self, given->kind);
    if (name) {
        bool known = wk_entity_exists(self->plugin, given->by);
        set_block(world, given->cell, name, known ? given->by : 0);
    }
    return name ? WK_OK : WK_FAILED;
}

void forget_cube(world_plugin *self, cube *held)
{
    paint_cube(self, held->corner, NULL);
    held->held = false;
    self->loading_due = true;
}

static void forget_if_held(world_plugin *self, cube *one)
{
    if (one->held) {
        forget_cube(self, one);
    }
}

/* One that the game has passed over may be there now, so it too is asked for at once. */
static void refresh_cube(world_plugin *self, cube *one)
{
    one->stale = true;
    one->next_request_tick = 0;
    self->outside->survey_due = true;
}

static bool spans(int32_t corner, int32_t one_end, int32_t other_end)
{
    return corner + CUBE_SIDE > lesser(one_end, other_end) && corner <= greater(one_end, other_end);
}

static bool touches(const cube *one, wk_cell corner, wk_cell opposite)
{
    return one && spans(one->corner.x, corner.x, opposite.x) &&
           spans(one->corner.y, corner.y, opposite.y) && spans(one->corner.z, corner.z, opposite.z);
}

static wk_status visit_cubes(wk_world *world, wk_cell corner, wk_cell opposite,
                             void (*visit)(world_plugin *, cube *))
{
    world_plugin *self = instance_of(world);
    const wk_map *cubes = &self->outside->cubes;
    if (require_game_terrain(self) != WK_OK) {
        return WK_FAILED;
    }
    /* A game may tell of thousands of single blocks in a frame. */
    if (((corner.x ^ opposite.x) | (corner.y ^ opposite.y) | (corner.z ^ opposite.z)) >>
            CUBE_BITS ==
        0) {
        cube *one = wk_map_get(self->plugin, cubes, cube_key(corner));
        if (touches(one, corner, opposite)) {
            visit(self, one);
        }
        return WK_OK;
    }
    for (uint32_t i = 0; i < cubes->capacity; i++) {
        if (touches(cubes->pairs[i].value, corner, opposite)) {
            visit(self, cubes->pairs[i].value);
        }
    }
    return WK_OK;
}

wk_status refresh_chunks(wk_world *world, wk_cell corner, wk_cell opposite)
{
    return visit_cubes(world, corner, opposite, refresh_cube);
}

wk_status forget_chunks(wk_world *world, wk_cell corner, wk_cell opposite)
{
    return visit_cubes(world, corner, opposite, forget_if_held);
}
