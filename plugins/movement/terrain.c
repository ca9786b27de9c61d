/* Reading blocks as a body meets them: footing, water, single steps and straight lines. */
#include "terrain.h"

#include <support/block_traits.h>

/* Under a block, so that the probe cannot step over a column. */
#define PROBE_STRIDE 0.5
#define LONGEST_PROBE 256.0
#define DEEPEST_LOOK 256

void size_mobility(mobility *body, double half_width, double height, double eye_height)
{
    double share = body->can->waterline;
    body->half_width = half_width;
    body->height = height;
    body->layers = wk_floor(height - SKIN) + 1;
    body->eye_layer = wk_floor(fmin(eye_height, height - SKIN));
    body->waterline = eye_height + share * (share < 0 ? eye_height : height - eye_height);
}

uint32_t traits_in(wk_world *world, area cells, int32_t low, int32_t high)
{
    return traits_between(world, (wk_cell){cells.min_x, low, cells.min_z},
                          (wk_cell){cells.max_x, high, cells.max_z});
}

static bool is_solid(wk_world *world, area cells, int32_t low, int32_t high)
{
    return traits_in(world, cells, low, high) & WK_BLOCK_SOLID;
}

int32_t ground_below(wk_world *world, area cells, int32_t y, int32_t reach)
{
    int32_t level = y;
    while (y - level < reach && !is_solid(world, cells, level - 1, level - 1)) {
        level--;
    }
    return level;
}

double surface_below(wk_world *world, wk_vec3 point)
{
    int32_t x = wk_floor(point.x);
    int32_t z = wk_floor(point.z);
    int32_t top = wk_column_in(wk_chunk_at(world, x, z), x, z)->top;
    int32_t start = layer_of(point.y) < top ? layer_of(point.y) : top;
    int32_t level = start;
    while (start - level < DEEPEST_LOOK &&
           !(wk_traits_at(world, x, level - 1, z) & (WK_BLOCK_SOLID | WK_BLOCK_FLUID))) {
        level--;
    }
    return level;
}

double altitude_of(wk_world *world, const wk_body *body)
{
    return body->on_ground ? 0 : fmax(body->position.y - surface_below(world, body->position), 0);
}

wk_range water_around(wk_world *world, wk_vec3 point)
{
    wk_cell cell = {wk_floor(point.x), layer_of(point.y), wk_floor(point.z)};
    int32_t bed = cell.y;
    int32_t surface = cell.y;
    while (cell.y - bed < DEEPEST_LOOK &&
           wk_traits_at(world, cell.x, bed - 1, cell.z) & WK_BLOCK_FLUID) {
        bed--;
    }
    while (surface - cell.y < DEEPEST_LOOK &&
           wk_traits_at(world, cell.x, surface, cell.z) & WK_BLOCK_FLUID) {
        surface++;
    }
    return (wk_range){bed, surface};
}

static bool allows_column(const mobility *body, wk_vec3 place)
{
    wk_name environment = wk_environment_at(body->world, place);
    if (environment == body->home) {
        return true;
    }
    if (!body->environments) {
        return false;
    }
    wk_name biome = wk_biome_at(body->world, place);
    const wk_name *allowed = WK_ITEMS(const wk_name, *body->environments);
    for (uint32_t i = 0; i < body->environments->count; i++) {
        if (allowed[i] == environment || allowed[i] == biome) {
            return true;
        }
    }
    return false;
}

bool allows_area(const mobility *body, area cells)
{
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            if (!allows_column(body, wk_vec(x + 0.5, 0, z + 0.5))) {
                return false;
            }
        }
    }
    return true;
}

static bool has_fence(const mobility *body, area cells, int32_t y)
{
    const wk_asset_ref *fences = &body->can->fences;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            wk_block block = wk_block_at(body->world, x, y, z);
            uint32_t traits = wk_block_type_of(body->world, block)->traits;
            bool listed = traits & WK_BLOCK_SOLID && (fences->id || fences->data) &&
                          wk_block_in_set(body->world, fences, block);
            if (listed || traits & WK_BLOCK_FENCE) {
                return true;
            }
        }
    }
    return false;
}

/* `within` has the traits of the blocks that the standing body is in, `under` of those below. */
static bool is_safe_footing(const mobility *body, area cells, int32_t level, uint32_t within,
                            uint32_t under)
{
    if (body->avoids_harm && (within | under) & WK_BLOCK_HARMFUL) {
        return false;
    }
    if (within & WK_BLOCK_FLUID && !body->submerges) {
        int32_t eyes = level + body->eye_layer;
        if (!body->wades || traits_in(body->world, cells, eyes, eyes) & WK_BLOCK_FLUID) {
            return false;
        }
    }
    return in_allowed_environment(body, cells);
}

static uint32_t traits_but_for_doors(const mobility *body, area cells, int32_t level)
{
    uint32_t traits = 0;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            for (int32_t y = level; y < level + body->layers; y++) {
                uint32_t one = wk_traits_at(body->world, x, y, z);
                traits |= one & WK_BLOCK_DOOR ? one & ~(uint32_t)WK_BLOCK_SOLID : one;
            }
        }
    }
    return traits;
}

static uint32_t traits_when_standing(const mobility *body, area cells, int32_t level)
{
    uint32_t traits = traits_in(body->world, cells, level, level + body->layers - 1);
    return traits & WK_BLOCK_DOOR && body->passes_doors ? traits_but_for_doors(body, cells, level)
                                                        : traits;
}

bool can_hang_at(const mobility *body, area cells, int32_t level)
{
    uint32_t within = traits_in(body->world, cells, level, level + body->layers - 1);
    return !(within & WK_BLOCK_SOLID) &&
           traits_in(body->world, cells, level - 1, level) & WK_BLOCK_CLIMBABLE &&
           is_safe_footing(body, cells, level, within, 0);
}

step_result step_onto(const mobility *body, area from, area to, int32_t *level)
{
    int32_t start = *level;
    int32_t y = start;
    uint32_t within = traits_when_standing(body, to, y);
    while (within & WK_BLOCK_SOLID) {
        int32_t overhead = y + body->layers;
        y++;
        if (y - start > body->can->climb_height ||
            is_solid(body->world, from, overhead, overhead)) {
            return STEP_WALL;
        }
        within = traits_when_standing(body, to, y);
    }
    if (y > start && !body->climbs_fences && has_fence(body, to, y - 1)) {
        return STEP_WALL;
    }
    uint32_t under = traits_in(body->world, to, y - 1, y - 1);
    while (!(under & WK_BLOCK_SOLID)) {
        y--;
        if (start - y > body->can->drop_height + body->extra_drop || start - y > DEEPEST_LOOK) {
            *level = y;
            return STEP_DROP;
        }
        within |= under;
        under = traits_in(body->world, to, y - 1, y - 1);
    }
    *level = y;
    return is_safe_footing(body, to, y, within, under) ? STEP_OK : STEP_HAZARD;
}

static bool suits_swimmer(const mobility *body, wk_vec3 feet)
{
    wk_vec3 waterline = wk_vec(feet.x, feet.y + fmax(body->waterline - SKIN, SKIN), feet.z);
    if (!(wk_block_type_of(body->world, wk_block_around(body->world, waterline))->traits &
          WK_BLOCK_FLUID)) {
        return false;
    }
    wk_range wanted = body->can->water_depth;
    if (wanted.min <= 1 && wanted.max == 0) {
        return true;
    }
    wk_range water = water_around(body->world, feet);
    double depth = water.max - water.min;
    return depth >= wanted.min && (wanted.max == 0 || depth <= wanted.max);
}

/* For a flyer or swimmer that passes through `cells`, from the height `from_y`, to `feet`. */
static bool can_glide(const mobility *body, area cells, double from_y, wk_vec3 feet)
{
    uint32_t traits = traits_in(body->world, cells, layer_of(fmin(from_y, feet.y)),
                                wk_floor(fmax(from_y, feet.y) + body->height - SKIN));
    if (traits & WK_BLOCK_SOLID || (body->avoids_harm && traits & WK_BLOCK_HARMFUL)) {
        return false;
    }
    bool in_medium = body->can->medium == WK_MEDIUM_WATER
                         ? suits_swimmer(body, feet)
                         : body->submerges || !(traits & WK_BLOCK_FLUID);
    return in_medium && in_allowed_environment(body, cells);
}

bool can_be_at(const mobility *body, wk_vec3 feet)
{
    area cells = footprint(feet, body->half_width);
    if (body->can->medium != WK_MEDIUM_GROUND) {
        return can_glide(body, cells, feet.y, feet);
    }
    int32_t level = layer_of(feet.y);
    uint32_t within = traits_when_standing(body, cells, level);
    uint32_t under = traits_in(body->world, cells, level - 1, level - 1);
    return !(within & WK_BLOCK_SOLID) && under & WK_BLOCK_SOLID &&
           is_safe_footing(body, cells, level, within, under);
}

bool find_height(const mobility *body, wk_vec3 *feet, double reach)
{
    if (body->can->medium != WK_MEDIUM_GROUND && can_be_at(body, *feet)) {
        return true;
    }
    int32_t level = layer_of(feet->y);
    /* Tries 0, 1, -1, 2, -2 and so on. */
    for (int32_t turn = 1; turn < 2 * DEEPEST_LOOK && turn <= 2 * reach + 2; turn++) {
        int32_t offset = turn % 2 ? -(turn / 2) : turn / 2;
        wk_vec3 candidate = wk_vec(feet->x, level + offset, feet->z);
        if (fabs(candidate.y - feet->y) <= reach && can_be_at(body, candidate)) {
            *feet = candidate;
            return true;
        }
    }
    return false;
}

static area joined(area a, area b)
{
    return (area){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_z < b.min_z ? a.min_z : b.min_z,
                  a.max_x > b.max_x ? a.max_x : b.max_x, a.max_z > b.max_z ? a.max_z : b.max_z};
}

/* On its way the body straddles both areas, and may have to rise for that. */
static bool can_stride(const mobility *body, area from, area to, double *y)
{
    area both = joined(from, to);
    int32_t level = layer_of(*y);
    if (!same_area(both, from) && step_onto(body, from, both, &level) != STEP_OK) {
        return false;
    }
    if (!same_area(both, to) && step_onto(body, both, to, &level) != STEP_OK) {
        return false;
    }
    *y = level;
    return true;
}

static double march(const mobility *body, wk_vec3 *feet, wk_vec3 direction, double distance)
{
    bool walks = body->can->medium == WK_MEDIUM_GROUND;
    wk_vec3 from = *feet;
    area cells = footprint(from, body->half_width);
    double covered = 0;
    while (covered < distance) {
        double further = fmin(covered + PROBE_STRIDE, distance);
        wk_vec3 next = wk_add(from, wk_scale(direction, further));
        area next_cells = footprint(next, body->half_width);
        if (walks) {
            next.y = feet->y;
        }
        if (walks ? !can_stride(body, cells, next_cells, &next.y)
                  : !can_glide(body, joined(cells, next_cells), feet->y, next)) {
            break;
        }
        *feet = next;
        cells = next_cells;
        covered = further;
    }
    return covered;
}

double probe(const mobility *body, wk_vec3 from, wk_vec3 direction, double distance, wk_vec3 *end)
{
    bool walks = body->can->medium == WK_MEDIUM_GROUND;
    double covered = distance;
    wk_vec3 feet = from;
    /* A goal at infinity gives no direction, and one stride would then span the world. */
    if (!isfinite(wk_dot(direction, direction))) {
        covered = 0;
    } else if (walks && wk_is_level(body->world) && !is_confined(body)) {
        feet = wk_flatten(wk_add(from, wk_scale(direction, distance)));
    } else {
        if (walks) {
            area cells = footprint(from, body->half_width);
            feet.y = ground_below(body->world, cells, layer_of(from.y), DEEPEST_LOOK);
        }
        covered = march(body, &feet, direction, fmin(distance, LONGEST_PROBE));
    }
    if (end) {
        *end = feet;
    }
    return covered;
}

bool can_go_straight(const mobility *body, wk_vec3 from, wk_vec3 to)
{
    wk_vec3 line = wk_sub(to, from);
    if (body->can->medium == WK_MEDIUM_GROUND) {
        line.y = 0;
    }
    double length = wk_length(line);
    wk_vec3 end;
    return probe(body, from, wk_normalize(line), length, &end) >= length &&
           fabs(end.y - to.y) < 0.5;
}
