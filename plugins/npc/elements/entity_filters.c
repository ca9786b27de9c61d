/* The filters that judge an entity by its body: where it is, where it looks and how it moves. */
#include "../core.h"

#include <float.h>
#include <support/gaits.h>

#define FULL_CIRCLE 360

const char *refusing_filter(wk_npc *npc, const wk_list *filters, wk_entity entity)
{
    if (!wk_is_traced(npc)) {
        return wk_filters_pass(npc, filters, entity) ? NULL : "";
    }
    for (uint32_t i = 0; i < filters->count; i++) {
        const wk_element **filter = &WK_ITEMS(const wk_element *, *filters)[i];
        if (!wk_filters_pass(npc, &(wk_list){.items = filter, .count = 1}, entity)) {
            return (*filter)->entry->name;
        }
    }
    return NULL;
}

static bool can_see(wk_npc *npc, const wk_body *from, const wk_body *to)
{
    const wk_asset_ref *opaque = &wk_common_keys_of(npc->npcs, npc->role)->opaque_blocks;
    bool clear = wk_line_of_sight(npc->world, wk_eyes_of(from), wk_eyes_of(to), opaque);
    if (!clear) {
        WK_FOUND(npc, "an opaque block lies between their eyes");
    }
    return clear;
}

/* Widths are full ones, and zero is unlimited. */
static bool is_within_width(wk_npc *npc, double degrees_off, double width)
{
    WK_FOUND(npc, "it is %.0f degrees off the line of view", degrees_off);
    WK_WANTED(npc, "at most %g", width / 2);
    return degrees_off <= width / 2;
}

static bool is_in_sector(wk_npc *npc, const wk_body *viewer, const wk_body *seen, double width)
{
    wk_vec3 offset = wk_flatten(wk_sub(seen->position, viewer->position));
    if (width == 0 || width == FULL_CIRCLE || wk_dot(offset, offset) == 0) {
        return true;
    }
    return is_within_width(npc, fabs(wk_wrap_angle(wk_yaw_of(offset) - viewer->head_yaw)), width);
}

static bool is_in_cone(wk_npc *npc, const wk_body *viewer, const wk_body *seen, double width)
{
    double pitch = viewer->head_pitch * WK_RADIANS_PER_DEGREE;
    wk_vec3 view =
        wk_add(wk_scale(wk_heading(viewer->head_yaw), cos(pitch)), wk_vec(0, sin(pitch), 0));
    wk_vec3 towards = wk_normalize(wk_sub(wk_eyes_of(seen), wk_eyes_of(viewer)));
    return width == 0 ||
           is_within_width(
               npc, acos(wk_clamp(wk_dot(view, towards), -1, 1)) / WK_RADIANS_PER_DEGREE, width);
}

static bool sight_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)config;
    (void)state;
    const wk_body *body = wk_body_of(npc->world, candidate);
    return body && can_see(npc, npc->body, body);
}

typedef enum view_test { VIEW_SECTOR, VIEW_ALL_ROUND, VIEW_CONE } view_test;

typedef struct view {
    double width;
    view_test test;
    bool needs_sight;
} view;

static const wk_field sector_fields[] = {
    WK_NUMBER(view, width, "ViewSector", WK_BETWEEN(0, FULL_CIRCLE),
              .help = "The whole width of its view, in degrees; 0 is all round."),
};

static bool sector_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const view *own = config;
    const wk_body *body = wk_body_of(npc->world, candidate);
    return body && is_in_sector(npc, npc->body, body, own->width);
}

static const wk_field spotting_fields[] = {
    WK_NUMBER(view, width, "ViewAngle", .fallback = 90, WK_BETWEEN(0, FULL_CIRCLE),
              .help = "The whole width of the entity's view, in degrees; 0 is all round."),
    WK_CHOICE(view, test, "ViewTest", .choices = "View_Sector|None|View_Cone",
              .fallback_text = "VIEW_SECTOR",
              .help = "A sector ignores height, and a cone does not."),
    WK_BOOL(view, needs_sight, "TestLineOfSight", .fallback = true,
            .help = "No opaque block may lie between them."),
};

static bool spotting_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const view *theirs = config;
    const wk_body *body = wk_body_of(npc->world, candidate);
    return body &&
           (theirs->test != VIEW_SECTOR || is_in_sector(npc, body, npc->body, theirs->width)) &&
           (theirs->test != VIEW_CONE || is_in_cone(npc, body, npc->body, theirs->width)) &&
           (!theirs->needs_sight || can_see(npc, body, npc->body));
}

typedef struct height_test {
    wk_range range;
    bool eyes;
} height_test;

static const wk_field height_fields[] = {
    WK_RANGE(height_test, range, "HeightDifference", .fallback = -DBL_MAX, .fallback_max = DBL_MAX,
             .help = "How far above the NPC the entity may be; below is negative."),
    WK_BOOL(height_test, eyes, "UseEyePosition", .fallback = true,
            .help = "Compares their eyes as well as their feet; either may fit."),
};

static bool height_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const height_test *test = config;
    const wk_body *body = wk_body_of(npc->world, candidate);
    if (!body) {
        return false;
    }
    /* Eyes alone would put a player out of a rat's reach on level ground. */
    double feet = body->position.y - npc->body->position.y;
    double eyes = test->eyes ? feet + body->eye_height - npc->body->eye_height : feet;
    WK_FOUND(npc, "it is %.1f higher", eyes);
    WK_WANTED(npc, "HeightDifference is %g to %g", test->range.min, test->range.max);
    return fmax(feet, eyes) >= test->range.min && fmin(feet, eyes) <= test->range.max;
}

typedef struct movement_test {
    int32_t state;
} movement_test;

static const wk_field movement_fields[] = {
    WK_CHOICE(movement_test, state, "State", .choices = MOVEMENT_STATES, .required = true,
              .help = "How the entity must be moving."),
};

static void explain_movement(wk_npc *npc, const wk_body *body, int32_t wanted)
{
    const char *words[MOVEMENT_ANY + 1] = {MOVEMENT_STATES};
    for (int32_t i = 1; i <= MOVEMENT_ANY; i++) {
        words[i] = strchr(words[i - 1], '|') + 1;
    }
    const char *gait = (uint8_t)body->gait < MOVEMENT_ANY ? words[body->gait] : "Unknown";
    WK_FOUND(npc, "it is %.*s%s", (int)strcspn(gait, "|"), gait,
             body->crouching ? " and Crouching" : "");
    WK_WANTED(npc, "State is %.*s", (int)strcspn(words[wanted], "|"), words[wanted]);
}

static bool movement_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const movement_test *test = config;
    const wk_body *body = wk_body_of(npc->world, candidate);
    if (!body) {
        return false;
    }
    if (wk_is_traced(npc)) {
        explain_movement(npc, body, test->state);
    }
    return is_in_movement_state(body, test->state);
}

void add_entity_filters(wk_plugin *plugin)
{
    WK_ADD_FILTER(plugin, .name = "LineOfSight",
                  .help = "Passes entities with no opaque block between their eyes and the NPC's.",
                  .passes = sight_passes);
    WK_ADD_FILTER(plugin, .name = "ViewSector",
                  .help = "Passes entities in front of the NPC's head.",
                  .config = WK_LAYOUT(view, sector_fields), .passes = sector_passes);
    WK_ADD_FILTER(plugin, .name = "SpotsMe", .help = "Passes entities that have the NPC in view.",
                  .config = WK_LAYOUT(view, spotting_fields), .passes = spotting_passes);
    WK_ADD_FILTER(plugin, .name = "HeightDifference",
                  .help = "Passes entities by how far above or below they are.",
                  .config = WK_LAYOUT(height_test, height_fields), .passes = height_passes);
    WK_ADD_FILTER(plugin, .name = "MovementState",
                  .help = "Passes entities that move in a certain way.",
                  .config = WK_LAYOUT(movement_test, movement_fields), .passes = movement_passes);
}
