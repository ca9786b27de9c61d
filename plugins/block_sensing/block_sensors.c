/* Finding blocks, and testing those at a place: Block, ResetBlockSensors, BlockType, InsideBlock
 * and StandingOnBlock. */
#include "sensing.h"

#include <support/json_hash.h>
#include <wildkin/instruction/composite.h>

/* No search reaches further than this, in blocks, however it is written. */
#define LONGEST_SEARCH 128.0
/* Feet this close above a block stand on it. */
#define SOLE 0.05

typedef struct block_reset {
    wk_list sets; /* of wk_asset_ref */
} block_reset;

typedef struct block_test {
    wk_asset_ref set;
    const wk_element *sensor;
} block_test;

static const wk_field search_fields[] = {
    WK_NUMBER(block_search, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far to search on the level, in blocks."),
    WK_NUMBER(block_search, height, "MaxHeight", .fallback = 4, WK_ABOVE(0),
              .help = "How far to search above and below the feet."),
    WK_BLOCK_SET(block_search, set, "Blocks", .required = true, .help = "What to search for."),
    WK_BOOL(block_search, random, "Random", .help = "Take any block in range, not the nearest."),
    WK_BOOL(block_search, reserve, "Reserve", .help = "Keep other NPCs from finding the block."),
};

static const wk_field reset_fields[] = {
    WK_BLOCK_SET(block_reset, sets, "BlockSets", .list = true,
                 .help = "The sets whose blocks to forget; all of them if there are none."),
};

#define SET_FIELD                                                                                  \
    WK_BLOCK_SET(block_test, set, "BlockSet", .required = true, .help = "The blocks that count.")

static const wk_field filter_fields[] = {SET_FIELD};

static const wk_field type_fields[] = {
    WK_ELEMENT(block_test, sensor, "Sensor", .kind = "Sensor", .required = true,
               .help = "Finds the position whose block is tested."),
    SET_FIELD,
};

static void build_search(wk_reader *reader, void *config)
{
    block_search *search = config;
    if (fmax(search->range, search->height) > LONGEST_SEARCH) {
        wk_problem(reader, WK_WARNING, NULL, "limit",
                   "a block search reaches %g blocks at most, so this one is cut short",
                   LONGEST_SEARCH);
    }
    search->range = fmin(search->range, LONGEST_SEARCH);
    search->height = fmin(search->height, LONGEST_SEARCH);
    name_inline_asset(reader, wk_written(reader, "Blocks"), &search->set);
}

static bool report_block(wk_npc *npc, wk_vec3 position)
{
    WK_FOUND(npc, "%s is %.1f away",
             wk_spelling(wk_plugin_of(npc), block_name_at(npc->world, position)),
             wk_distance(npc->body->position, position));
    return true;
}

static bool seek_block(wk_npc *npc, const block_search *search, wk_vec3 *position)
{
    wk_plugin *plugin = wk_plugin_of(npc);
    block_find *find = recall_block(sensing_of(npc->npcs), npc->id, search);
    WK_WANTED(npc, "%s within %g, and %g up or down", wk_spelling(plugin, search->set.id),
              search->range, search->height);
    if (find && find->found && block_name_at(npc->world, find->position) != find->block) {
        find->found = false;
    }
    if (find && find->found && (find->reserved || !search->reserve) &&
        is_within_search(search, npc->body->position, find->position)) {
        *position = find->position;
        return report_block(npc, *position);
    }
    if (find && (int64_t)plugin->clock->tick < find->retry_tick &&
        search->range <= find->failed_range && search->height <= find->failed_height) {
        WK_FOUND(npc, "the last search found none that is free");
        return false;
    }
    search_outcome outcome = request_block_search(npc, search, position);
    if (outcome == SEARCH_FOUND) {
        return report_block(npc, *position);
    }
    WK_FOUND(npc, "%s",
             outcome == SEARCH_FAILED ? "none that is free" : "a search has been asked for");
    return false;
}

bool find_block(wk_npc *npc, wk_name block, double range, wk_vec3 *position)
{
    double reach = fmin(fmax(range, 0), LONGEST_SEARCH);
    block_search search = {.set = {block, NULL}, .range = reach, .height = reach, .lone = true};
    return seek_block(npc, &search, position);
}

static bool block_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    return seek_block(npc, config, &found->position);
}

static void notify_block(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)config;
    (void)state;
    if (moment == WK_MOMENT_ROLE_CHANGED) {
        forget_blocks(npc, &(wk_list){0});
    }
}

static void build_reset(wk_reader *reader, void *config)
{
    const wk_list *sets = &((block_reset *)config)->sets;
    const wk_json *written = wk_written(reader, "BlockSets");
    if (written && written->type == WK_JSON_ARRAY) {
        written = written->child;
    }
    for (uint32_t i = 0; written && i < sets->count; i++, written = written->next) {
        name_inline_asset(reader, written, &WK_ITEMS(wk_asset_ref, *sets)[i]);
    }
}

static wk_progress reset_blocks(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    forget_blocks(npc, &((const block_reset *)config)->sets);
    return WK_DONE;
}

/* Whether the block around `position` is in the set; says so for `why`. */
static bool is_in_block_set(wk_npc *npc, const wk_asset_ref *set, wk_vec3 position)
{
    wk_plugin *plugin = wk_plugin_of(npc);
    WK_FOUND(npc, "the block is %s", wk_spelling(plugin, block_name_at(npc->world, position)));
    WK_WANTED(npc, "a block of the set %s", wk_spelling(plugin, set->id));
    return wk_block_in_set(npc->world, set, wk_block_around(npc->world, position));
}

static void build_type(wk_reader *reader, void *config)
{
    const block_test *test = config;
    uint32_t provided = test->sensor ? wk_provided_by(reader, test->sensor) : WK_POSITION;
    if (!(provided & WK_ANYWHERE)) {
        wk_problem(reader, WK_WARNING, wk_written(reader, "Sensor"), "unmet-need",
                   "this sensor finds no position, so BlockType never matches");
    }
    wk_provide(reader, provided);
}

static bool type_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const block_test *test = config;
    return test->sensor && wk_sense(npc, test->sensor, found) && found->has & WK_ANYWHERE &&
           is_in_block_set(npc, &test->set, found->position);
}

static bool inside_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const wk_body *body = wk_body_of(npc->world, candidate);
    if (!body) {
        return false;
    }
    int32_t highest = wk_floor(body->position.y + body->height - SOLE);
    for (int32_t y = wk_floor(body->position.y); y <= highest; y++) {
        wk_vec3 point = wk_vec(body->position.x, y, body->position.z);
        if (is_in_block_set(npc, &((const block_test *)config)->set, point)) {
            return true;
        }
    }
    return false;
}

static bool standing_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const wk_body *body = wk_body_of(npc->world, candidate);
    return body && is_in_block_set(npc, &((const block_test *)config)->set,
                                   wk_sub(body->position, wk_vec(0, SOLE, 0)));
}

void add_block_sensors(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Block", .provides = WK_POSITION, .matches = block_matches,
                  .help =
                      "Finds a block of a set nearby, and keeps to it until it changes, is left "
                      "behind or is reset.",
                  .config = WK_LAYOUT(block_search, search_fields), .build = build_search,
                  .notify = notify_block);
    WK_ADD_ACTION(plugin, .name = "ResetBlockSensors", .run = reset_blocks, .build = build_reset,
                  .help = "Forgets the blocks that Block sensors found, and frees reserved ones.",
                  .config = WK_LAYOUT(block_reset, reset_fields));
    WK_ADD_SENSOR(plugin, .name = "BlockType", .matches = type_matches, .build = build_type,
                  .help = "Matches when another sensor finds a position whose block is in a set.",
                  .config = WK_LAYOUT(block_test, type_fields));
    WK_ADD_FILTER(plugin, .name = "InsideBlock", .passes = inside_passes,
                  .help =
                      "Passes those with a block of a set anywhere from their feet to their head.",
                  .config = WK_LAYOUT(block_test, filter_fields));
    WK_ADD_FILTER(plugin, .name = "StandingOnBlock", .passes = standing_passes,
                  .help = "Passes those with a block of a set right under their feet.",
                  .config = WK_LAYOUT(block_test, filter_fields));
}
