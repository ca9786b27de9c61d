/* Replaces the shipped plugin `block_sensing`: put surveyor.so in a mods folder, and the showcase's
 * villagers find their beds and doors with this code instead. The shipped search is shared out
 * over ticks within a budget; this one looks at everything in range, twice a second. It has only
 * the two elements that the showcase uses, and roles that use the others no longer build. */
#include <wildkin/npc.h>

enum { TICKS_BETWEEN_SURVEYS = WK_TICKS_PER_SECOND / 2, LONGEST_GLANCE = 12 };

typedef struct block_config {
    wk_asset_ref blocks;
    double range;
    double height;
} block_config;

typedef struct block_state {
    wk_vec3 position;
    int64_t next_survey;
    bool found;
} block_state;

typedef enum door_wish { TOGGLE, OPEN, CLOSE } door_wish;

typedef struct use_config {
    double range;
    door_wish door;
} use_config;

static const wk_field block_fields[] = {
    WK_BLOCK_SET(block_config, blocks, "Blocks", .required = true, .help = "What to look for."),
    WK_NUMBER(block_config, range, "Range", .required = true, WK_ABOVE(0), WK_AT_MOST(32),
              .help = "How far to look on the level."),
    WK_NUMBER(block_config, height, "MaxHeight", .fallback = 4, WK_ABOVE(0), WK_AT_MOST(32),
              .help = "How far to look up and down."),
};

static const wk_field state_fields[] = {
    WK_VECTOR(block_state, position, "position"),
    WK_INT(block_state, next_survey, "next_survey", .tick = true),
    WK_BOOL(block_state, found, "found"),
};

static const wk_field use_fields[] = {
    WK_NUMBER(use_config, range, "Range", .fallback = 3, WK_ABOVE(0), .help = "Its reach."),
    WK_CHOICE(use_config, door, "Door", .choices = "Toggle|Open|Close", .fallback_text = "Toggle",
              .help = "What to do with a door."),
};

static bool is_wanted(const wk_npc *npc, const block_config *wanted, wk_vec3 position)
{
    wk_vec3 offset = wk_sub(position, npc->body->position);
    return hypot(offset.x, offset.z) <= wanted->range &&
           wk_block_in_set(npc->world, &wanted->blocks, wk_block_around(npc->world, position));
}

static bool find_nearest(const wk_npc *npc, const block_config *wanted, wk_vec3 *nearest)
{
    wk_vec3 reach = wk_vec(wanted->range, wanted->height, wanted->range);
    wk_cell low = wk_cell_of(wk_sub(npc->body->position, reach));
    wk_cell high = wk_cell_of(wk_add(npc->body->position, reach));
    double least = INFINITY;
    for (wk_cell at = low; at.x <= high.x; at.x++) {
        for (at.z = low.z; at.z <= high.z; at.z++) {
            for (at.y = low.y; at.y <= high.y; at.y++) {
                double distance = wk_distance(wk_cell_centre(at), npc->body->position);
                if (distance < least && is_wanted(npc, wanted, wk_cell_centre(at))) {
                    least = distance;
                    *nearest = wk_cell_centre(at);
                }
            }
        }
    }
    return isfinite(least);
}

static bool block_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    block_state *last = state;
    int64_t now = (int64_t)wk_plugin_of(npc)->clock->tick;
    last->found = last->found && is_wanted(npc, config, last->position);
    if (!last->found && now >= last->next_survey) {
        last->found = find_nearest(npc, config, &last->position);
        last->next_survey = now + TICKS_BETWEEN_SURVEYS;
    }
    found->position = last->position;
    WK_FOUND(npc, "%s", last->found ? "it knows of one" : "the last survey found none");
    return last->found;
}

/* Other mods come here through wk_find_block. With nothing kept between calls, it stays short. */
static bool find_block(wk_npc *npc, wk_name block, double range, wk_vec3 *position)
{
    double reach = fmin(range, LONGEST_GLANCE);
    return find_nearest(npc, &(block_config){{.id = block}, reach, reach}, position);
}

static bool is_in_reach(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    double gap = wk_distance(npc->body->position, info->position) - npc->body->half_width;
    return gap <= ((const use_config *)config)->range;
}

static void use_block(wk_npc *npc, const void *config, const wk_info *info)
{
    wk_cell cell = wk_cell_of(info->position);
    uint32_t traits = wk_traits_at(npc->world, cell.x, cell.y, cell.z);
    door_wish as_it_is = traits & WK_BLOCK_SOLID ? CLOSE : OPEN;
    if (!(traits & WK_BLOCK_DOOR) || ((const use_config *)config)->door != as_it_is) {
        wk_use_block(npc->world, cell, npc->id);
    }
}

static wk_status start(wk_plugin *plugin)
{
    wk_provide_block_sensing(plugin, wk_npc_service(plugin), &(wk_block_sensing_table){find_block});
    WK_ADD_SENSOR(plugin, .name = "Block", .help = "Finds the nearest block of a set.",
                  .config = WK_LAYOUT(block_config, block_fields), .provides = WK_POSITION,
                  .state = WK_LAYOUT(block_state, state_fields), .matches = block_matches);
    return WK_ADD_ACTION(plugin, .name = "UseBlock", .help = "Uses the block that was found.",
                         .config = WK_LAYOUT(use_config, use_fields), .needs = WK_POSITION,
                         .ready = is_in_reach, .apply = use_block);
}

WK_PLUGIN(.name = "surveyor", .version = "1.0.0", .needs = "npc", .start = start,
          .provides = "block_sensing");
