/* Placing, breaking and using blocks. */
#include "sensing.h"

#define HELD_BLOCK_FAMILY "block to place"

/* Bodies whose feet are further than this from a block are taken not to overlap it. */
enum { BODY_REACH = 8 };

typedef enum side { LEFT, BACKWARD, RIGHT, FORWARD } side;
typedef enum level { BODY_LEVEL, FOOT_LEVEL, HEAD_LEVEL } level;
typedef enum door_wish { TOGGLE_DOOR, OPEN_DOOR, CLOSE_DOOR } door_wish;

typedef struct held_block {
    wk_name block;
} held_block;

/* The attributes of all this file's elements; each lists those that it has. */
typedef struct block_work {
    wk_slot held;
    wk_name block;
    double range;
    double retry_delay;
    side side;
    level level;
    door_wish door;
    bool replace_soft;
    bool drop;
} block_work;

typedef struct retry {
    int64_t tick;
} retry;

#define RANGE_FIELD                                                                                \
    WK_NUMBER(block_work, range, "Range", .fallback = 3, WK_ABOVE(0),                              \
              .help = "How far from the body's side the block may be.")
#define REPLACE_FIELD                                                                              \
    WK_BOOL(block_work, replace_soft, "AllowEmptyMaterials",                                       \
            .help = "It may replace a block that is not solid, such as a plant or water.")

static const wk_field held_fields[] = {
    WK_NAME(held_block, block, "block", .help = "What PlaceBlock places."),
};

static const wk_field retry_fields[] = {
    WK_INT(retry, tick, "retry_tick", .tick = true, .help = "When it may test again."),
};

static const wk_field choose_fields[] = {
    WK_BLOCK(block_work, block, "Block", .required = true, .format_type = "Asset",
             .help = "The block to place from now on."),
};

static const wk_field site_fields[] = {
    WK_CHOICE(block_work, side, "Direction", .choices = "Left|Backward|Right|Forward",
              .fallback_text = "Forward", .help = "On which side of the body."),
    WK_CHOICE(block_work, level, "Offset", .choices = "BodyPosition|FootPosition|HeadPosition",
              .fallback_text = "BodyPosition",
              .help = "Level with the legs, with the ground underfoot, or with the head."),
    WK_NUMBER(block_work, retry_delay, "RetryDelay", .fallback = 5, WK_ABOVE(0),
              .help = "Seconds to wait after finding no room."),
    REPLACE_FIELD,
};

static const wk_field place_fields[] = {RANGE_FIELD, REPLACE_FIELD};

static const wk_field break_fields[] = {
    RANGE_FIELD,
    WK_BOOL(block_work, drop, "Drop", .help = "Leave an item of the block's name behind."),
};

static const wk_field use_fields[] = {
    RANGE_FIELD,
    WK_CHOICE(block_work, door, "Door", .choices = "Toggle|Open|Close", .fallback_text = "Toggle",
              .help = "Open and Close leave a door that is so already alone."),
};

static void claim_held_block(wk_reader *reader, void *config)
{
    ((block_work *)config)->held = wk_claim_slot(reader, HELD_BLOCK_FAMILY, "block");
}

static wk_name *held_by(const wk_npc *npc, const block_work *work)
{
    return &((held_block *)wk_slot_memory(npc, work->held))->block;
}

static wk_progress choose_block(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    *held_by(npc, config) = ((const block_work *)config)->block;
    return WK_DONE;
}

static bool overlaps_block(void *world, const wk_neighbour *candidate)
{
    const double tolerance = 1e-6;
    const wk_body *body = wk_body_of(world, candidate->entity);
    double reach = body->half_width + 0.5 - tolerance;
    return fabs(candidate->offset.x) < reach && fabs(candidate->offset.z) < reach &&
           candidate->offset.y < 0.5 && candidate->offset.y + body->height > -0.5;
}

/* Why the held block cannot go there; NULL if it can. */
static const char *obstacle_to_placing(const wk_npc *npc, const block_work *work, wk_vec3 position)
{
    wk_block there = wk_block_around(npc->world, position);
    bool soft = !(wk_block_type_of(npc->world, there)->traits & WK_BLOCK_SOLID);
    if (!*held_by(npc, work)) {
        return "no block has been set to place";
    }
    if (there != WK_EMPTY_BLOCK && !(soft && work->replace_soft)) {
        return "another block is there";
    }
    wk_query around = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                       .centre = wk_cell_centre(wk_cell_of(position)),
                       .range = BODY_REACH};
    wk_neighbour found;
    bool taken = wk_nearest(npc->world, &around, overlaps_block, npc->world, &found);
    return taken ? "someone stands there" : NULL;
}

/* The nearest block on that side that the body does not reach into. */
static wk_vec3 site_beside(const wk_body *body, const block_work *work)
{
    const double clearance = 1 - 1e-6;
    const double quarter_turn = 90;
    wk_vec3 way = wk_heading(body->yaw + quarter_turn * (work->side + 1));
    double steps = (body->half_width + clearance) / fmax(fabs(way.x), fabs(way.z));
    wk_vec3 site = wk_add(body->position, wk_scale(way, steps));
    if (work->level != BODY_LEVEL) {
        site.y += work->level == HEAD_LEVEL ? body->eye_height : -1;
    }
    return wk_cell_centre(wk_cell_of(site));
}

static bool site_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    const block_work *work = config;
    retry *next = state;
    int64_t now = (int64_t)wk_plugin_of(npc)->clock->tick;
    WK_WANTED(npc, "room for a block beside it");
    if (now < next->tick) {
        WK_FOUND(npc, "it tests again in %.1f s", (double)(next->tick - now) * WK_TICK_SECONDS);
        return false;
    }
    found->position = site_beside(npc->body, work);
    const char *obstacle = obstacle_to_placing(npc, work, found->position);
    if (obstacle && *held_by(npc, work)) {
        next->tick = now + wk_floor(work->retry_delay * WK_TICKS_PER_SECOND);
    }
    WK_FOUND(npc, "%s", obstacle ? obstacle : "there is room");
    return !obstacle;
}

static bool is_in_reach(wk_npc *npc, const block_work *work, const wk_info *info)
{
    const wk_body *body = npc->body;
    wk_vec3 hand = body->position;
    hand.y = wk_clamp(info->position.y, hand.y, hand.y + body->height);
    double distance = wk_distance(hand, info->position) - body->half_width;
    WK_FOUND(npc, "the block is %.1f away", distance);
    WK_WANTED(npc, "Range is %g", work->range);
    return info->has & WK_ANYWHERE && distance <= work->range;
}

static bool can_place(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    if (!is_in_reach(npc, config, info)) {
        return false;
    }
    const char *obstacle = obstacle_to_placing(npc, config, info->position);
    WK_FOUND(npc, "%s", obstacle ? obstacle : "there is room");
    return !obstacle;
}

/* Someone may have moved in, or built there first, since the NPC thought. */
static void place_block(wk_npc *npc, const void *config, const wk_info *info)
{
    if (!obstacle_to_placing(npc, config, info->position)) {
        wk_set_block(npc->world, wk_cell_of(info->position), *held_by(npc, config), npc->id);
    }
}

static bool can_handle(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    return is_in_reach(npc, config, info);
}

static void break_block(wk_npc *npc, const void *config, const wk_info *info)
{
    wk_cell cell = wk_cell_of(info->position);
    wk_name block = block_name_at(npc->world, info->position);
    wk_damage_block(npc->world, cell, npc->id);
    if (wk_set_block(npc->world, cell, 0, npc->id) && ((const block_work *)config)->drop) {
        wk_drop_item(npc->world, block, 1, wk_cell_centre(cell), wk_vec(0, 0, 0));
    }
}

static void use_block(wk_npc *npc, const void *config, const wk_info *info)
{
    door_wish wish = ((const block_work *)config)->door;
    wk_cell cell = wk_cell_of(info->position);
    uint32_t traits = wk_traits_at(npc->world, cell.x, cell.y, cell.z);
    door_wish present = traits & WK_BLOCK_SOLID ? CLOSE_DOOR : OPEN_DOOR;
    if (!(traits & WK_BLOCK_DOOR) || wish != present) {
        wk_use_block(npc->world, cell, npc->id);
    }
}

void add_block_actions(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = HELD_BLOCK_FAMILY, .help = "The block that an NPC places.",
                       .state = WK_LAYOUT(held_block, held_fields));
    WK_ADD_ACTION(plugin, .name = "SetBlockToPlace", .run = choose_block, .build = claim_held_block,
                  .help = "Chooses the block for CanPlaceBlock and PlaceBlock.",
                  .config = WK_LAYOUT(block_work, choose_fields));
    WK_ADD_SENSOR(plugin, .name = "CanPlaceBlock", .matches = site_matches,
                  .help = "Finds room for the chosen block on one side of the NPC.",
                  .config = WK_LAYOUT(block_work, site_fields), .build = claim_held_block,
                  .state = WK_LAYOUT(retry, retry_fields), .provides = WK_POSITION);
    WK_ADD_ACTION(plugin, .name = "PlaceBlock", .ready = can_place, .apply = place_block,
                  .help =
                      "Places the chosen block at the sensor's position, once that is in reach.",
                  .config = WK_LAYOUT(block_work, place_fields), .build = claim_held_block,
                  .needs = WK_POSITION);
    WK_ADD_ACTION(plugin, .name = "BreakBlock", .ready = can_handle, .apply = break_block,
                  .help = "Breaks the block at the sensor's position, once that is in reach.",
                  .config = WK_LAYOUT(block_work, break_fields), .needs = WK_POSITION,
                  .extension = true);
    WK_ADD_ACTION(plugin, .name = "UseBlock", .ready = can_handle, .apply = use_block,
                  .help = "Uses the door or lever at the sensor's position, once that is in reach.",
                  .config = WK_LAYOUT(block_work, use_fields), .needs = WK_POSITION,
                  .extension = true);
}
