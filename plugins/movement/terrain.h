/* Where a body can stand, fly or swim. The controllers, the straight-line probe and the path search
 * all ask here, so what one of them finds possible the others do too. Any thread. */
#ifndef MOVEMENT_TERRAIN_H
#define MOVEMENT_TERRAIN_H

#include <wildkin/movement.h>

/* A body that only touches a block, give or take rounding, is not in it. */
#define SKIN 1e-6

/* A rectangle of columns, both ends included. */
typedef struct area {
    int32_t min_x;
    int32_t min_z;
    int32_t max_x;
    int32_t max_z;
} area;

/* The bits of RelaxedConstraints. */
enum {
    RELAX_WADE = 1 << 0,
    RELAX_DAMAGE = 1 << 1,
    RELAX_DROP = 1 << 2,
    RELAX_BREATHE = 1 << 3,
    RELAX_FENCE = 1 << 4
};

/* One body with one controller, and what it is willing to cross. */
typedef struct mobility {
    wk_world *world;
    const wk_abilities *can;
    double half_width;
    double height;
    double waterline; /* above the feet: a swimmer keeps this point in water */
    int32_t layers;   /* of blocks that it fills when it stands */
    int32_t eye_layer;
    bool avoids_harm;
    bool wades;
    bool submerges;
    bool climbs_fences;
    double extra_drop;
    bool passes_doors;           /* shut ones count as open; only a search says so */
    wk_name home;                /* the environment that it keeps to, if any */
    const wk_list *environments; /* of wk_name: those that it may enter; NULL for all */
} mobility;

typedef enum step_result { STEP_OK, STEP_WALL, STEP_DROP, STEP_HAZARD } step_result;

static inline area footprint(wk_vec3 position, double half_width)
{
    double reach = half_width - SKIN;
    return (area){wk_floor(position.x - reach), wk_floor(position.z - reach),
                  wk_floor(position.x + reach), wk_floor(position.z + reach)};
}

static inline bool area_holds(area outer, area inner)
{
    return inner.min_x >= outer.min_x && inner.max_x <= outer.max_x && inner.min_z >= outer.min_z &&
           inner.max_z <= outer.max_z;
}

static inline bool same_area(area a, area b)
{
    return a.min_x == b.min_x && a.max_x == b.max_x && a.min_z == b.min_z && a.max_z == b.max_z;
}

/* The layer of blocks that feet at this height are in. */
static inline int32_t layer_of(double y)
{
    return wk_floor(y + SKIN);
}

static inline bool is_confined(const mobility *body)
{
    return body->home || body->environments;
}

void size_mobility(mobility *body, double half_width, double height, double eye_height);

/* The traits of all the area's blocks from the layer `low` to `high`. */
uint32_t traits_in(wk_world *world, area cells, int32_t low, int32_t high);

/* The level at which something at `y` would come to rest, looking `reach` blocks down at most. */
int32_t ground_below(wk_world *world, area cells, int32_t y, int32_t reach);

/* The height of the ground or water under a point. */
double surface_below(wk_world *world, wk_vec3 point);

/* The height of a body over the ground or water. */
double altitude_of(wk_world *world, const wk_body *body);

/* From the bed to the surface of the fluid that a point is in. */
wk_range water_around(wk_world *world, wk_vec3 point);

bool allows_area(const mobility *body, area cells);

static inline bool in_allowed_environment(const mobility *body, area cells)
{
    return !is_confined(body) || allows_area(body, cells);
}

/* Whether a walker can step from one area to one that adjoins or overlaps it. Unless a wall is in
 * the way, `level` moves to where its feet would end. */
step_result step_onto(const mobility *body, area from, area to, int32_t *level);

/* Whether a walker has room with its feet at that level, and a ladder at or just under them. */
bool can_hang_at(const mobility *body, area cells, int32_t level);

/* Whether the body can stay there: a walker standing, a flyer in the air, a swimmer in water. */
bool can_be_at(const mobility *body, wk_vec3 feet);

/* Moves `feet` up or down, by `reach` at most, to the nearest height at which the body can be. */
bool find_height(const mobility *body, wk_vec3 *feet, double reach);

/* Follows a unit direction, level for a walker, and gives how far the body gets. `end`, unless it
 * is NULL, is where its feet are then. */
double probe(const mobility *body, wk_vec3 from, wk_vec3 direction, double distance, wk_vec3 *end);

/* Whether a straight line takes the body from one place to the other. */
bool can_go_straight(const mobility *body, wk_vec3 from, wk_vec3 to);

#endif
