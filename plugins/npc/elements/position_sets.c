/* AdjustPosition and ProjectToGround, which move every place that a sensor found. Each is a sensor
 * that wraps another, and an action that holds others. */
#include "../core.h"

#include <wildkin/instruction/composite.h>
#include <wildkin/instruction/places.h>

enum { DEEPEST_SCAN = 4096 };

typedef struct shifting {
    const wk_element *inner; /* the sensor, or the actions */
    wk_vec3 offset;
    int32_t depth; /* zero in an AdjustPosition */
    wk_slot shifted;
} shifting;

#define SENSOR_FIELD                                                                               \
    WK_ELEMENT(shifting, inner, "Sensor", .kind = "Sensor", .required = true,                      \
               .help = "The sensor whose places are moved.")
#define ACTIONS_FIELD                                                                              \
    WK_ACTIONS(shifting, inner, "Actions", .required = true, .help = "They get the moved places.")
#define OFFSET_FIELD                                                                               \
    WK_VECTOR(shifting, offset, "Offset", .required = true,                                        \
              .help = "The shift along the world's axes, in blocks.")
#define DEPTH_FIELD                                                                                \
    WK_INT(shifting, depth, "MaxScanDown", .fallback = 128, WK_ABOVE(0),                           \
           .help = "A place with no ground within so many blocks is dropped.")

static const wk_field adjusting_sensor_fields[] = {SENSOR_FIELD, OFFSET_FIELD};
static const wk_field adjusting_action_fields[] = {ACTIONS_FIELD, OFFSET_FIELD};
static const wk_field grounding_sensor_fields[] = {SENSOR_FIELD, DEPTH_FIELD};
static const wk_field grounding_action_fields[] = {ACTIONS_FIELD, DEPTH_FIELD};

/* False if the place is dropped. */
static bool shift_place(wk_npc *npc, const shifting *shift, wk_vec3 *place)
{
    *place = wk_add(*place, shift->offset);
    if (shift->depth == 0) {
        return true;
    }
    if (!wk_within_world(*place) || !wk_is_loaded(npc->world, *place)) {
        return false;
    }
    wk_cell cell = wk_cell_of(*place);
    for (int32_t down = 0; down <= shift->depth && down <= DEEPEST_SCAN; down++) {
        uint32_t traits = wk_traits_at(npc->world, cell.x, cell.y - down, cell.z);
        if (traits & WK_BLOCK_SOLID) {
            place->y = cell.y - down + wk_block_height(traits);
            return true;
        }
    }
    return false;
}

/* Moves the places where they lie, and makes the first that is left the position of `found`. */
static bool shift_places(wk_npc *npc, const shifting *shift, wk_list *places, wk_info *found)
{
    wk_spot *all = places->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < places->count; i++) {
        wk_spot place = all[i];
        if (shift_place(npc, shift, &place.position)) {
            all[kept++] = place;
        }
    }
    places->count = kept;
    if (kept == 0) {
        WK_FOUND(npc, "no place has ground beneath it");
        return false;
    }
    found->position = all[0].position;
    WK_FOUND(npc, "the moved place is %.1f away", distance_to(npc, found->position));
    return true;
}

static void build_sensor(wk_reader *reader, void *config)
{
    const shifting *shift = config;
    if (shift->inner && !(wk_provided_by(reader, shift->inner) & WK_ANYWHERE)) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "Sensor"), "unmet-need",
                   "%s needs a sensor that finds a target or a position, and %s does not",
                   reader->thread->call.entry->name, shift->inner->entry->name);
    }
}

static bool sensor_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const shifting *shift = config;
    wk_info inner = {0};
    if (!shift->inner || !wk_sense(npc, shift->inner, &inner)) {
        WK_FOUND(npc, "its sensor does not match");
        return false;
    }
    wk_list *set = wk_place_set(npc, &inner);
    found->custom_type = set ? inner.custom_type : 0;
    return shift_places(npc, shift, set ? set : &(wk_list){&(wk_spot){0, inner.position}, 1, 0},
                        found);
}

static void build_action(wk_reader *reader, void *config)
{
    ((shifting *)config)->shifted = wk_claim_places(reader);
}

/* It works on a copy, since the actions beside it must still get the places as they were. */
static wk_progress run_action(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const shifting *shift = config;
    wk_spot single;
    wk_info moved = *info;
    wk_list given = wk_places_found(npc, info, &single);
    wk_list *places = wk_begin_places(npc, shift->shifted, &moved);
    for (uint32_t i = 0; i < given.count; i++) {
        wk_add_place(npc, places, WK_ITEMS(wk_spot, given)[i]);
    }
    if (!shift->inner || !shift_places(npc, shift, places, &moved)) {
        return WK_DONE;
    }
    moved.entity = WK_ITEMS(wk_spot, *places)[0].entity;
    return wk_action_ready(npc, shift->inner, &moved) ? wk_action_run(npc, shift->inner, &moved)
                                                      : WK_RUNNING;
}

void add_position_sets(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "AdjustPosition",
                  .help = "Shifts the places that another sensor finds.",
                  .config = WK_LAYOUT(shifting, adjusting_sensor_fields), .provides = WK_POSITION,
                  .build = build_sensor, .matches = sensor_matches);
    WK_ADD_SENSOR(plugin, .name = "ProjectToGround",
                  .help = "Lowers the places that another sensor finds to the ground.",
                  .config = WK_LAYOUT(shifting, grounding_sensor_fields), .provides = WK_POSITION,
                  .build = build_sensor, .matches = sensor_matches);
    WK_ADD_ACTION(plugin, .name = "AdjustPosition",
                  .help = "Runs actions with the sensor's places shifted.",
                  .config = WK_LAYOUT(shifting, adjusting_action_fields), .needs = WK_ANYWHERE,
                  .build = build_action, .run = run_action);
    WK_ADD_ACTION(plugin, .name = "ProjectToGround",
                  .help = "Runs actions with the sensor's places lowered to the ground.",
                  .config = WK_LAYOUT(shifting, grounding_action_fields), .needs = WK_ANYWHERE,
                  .build = build_action, .run = run_action);
}
