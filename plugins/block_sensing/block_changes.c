/* The blocks that were struck, broken or used since the last think, and BlockChange, which reads
 * them. */
#include "sensing.h"
#include <support/actors.h>

#define CHANGE_TYPES "DESTRUCTION|INTERACTION|DAMAGE"

typedef enum change_type { DESTRUCTION, INTERACTION, DAMAGE } change_type;

typedef struct block_change {
    change_type type;
    wk_name block;
    wk_vec3 position;
    wk_entity by;
} block_change;

typedef struct recent_changes {
    wk_list changes;
} recent_changes;

typedef struct block_watch {
    double range;
    actor_choice actors;
    wk_slot target;
    wk_asset_ref set;
    change_type type;
    bool rebind;
} block_watch;

static const wk_field change_fields[] = {
    WK_CHOICE(block_change, type, "type", .choices = CHANGE_TYPES, .help = "What was done."),
    WK_NAME(block_change, block, "block", .help = "To which type of block."),
    WK_VECTOR(block_change, position, "position", .help = "The block's centre."),
    WK_ENTITY(block_change, by, "by", .help = "Who did it."),
};
static const wk_layout change_layout = WK_LAYOUT(block_change, change_fields);

static const wk_field recent_fields[] = {
    WK_RECORD(recent_changes, changes, "changes", .list = true, .layout = &change_layout,
              .help = "Those since the last think."),
};

static const wk_field watch_fields[] = {
    WK_NUMBER(block_watch, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far away the block may be."),
    WK_CHOICE(block_watch, actors, "SearchType", .fallback_text = "PlayerOnly",
              .choices = ACTOR_CHOICES, .help = "Who must have done it, and who is noticed first."),
    WK_TARGET_SLOT(block_watch, target, "TargetSlot", .not_empty = true,
                   .help = "Where to keep the one who did it."),
    REBIND_FIELD(block_watch),
    WK_BLOCK_SET(block_watch, set, "BlockSet", .required = true, .help = "The blocks to watch."),
    WK_CHOICE(block_watch, type, "EventType", .choices = CHANGE_TYPES, .fallback_text = "DAMAGE",
              .help = "Whether a block must be broken, used or struck."),
};

static wk_list *changes_of(const sensing_plugin *self)
{
    return &((recent_changes *)wk_singleton(self->recent_changes))->changes;
}

static void record(wk_plugin *plugin, change_type type, const wk_block_event *event)
{
    if (event->by) {
        block_change *added = wk_list_push(plugin, changes_of(plugin->instance), sizeof *added);
        wk_vec3 centre = wk_cell_centre(wk_cell_of(event->position));
        *added = (block_change){type, event->block, centre, event->by};
    }
}

static void hear_changed(wk_plugin *plugin, const wk_event *event)
{
    const wk_block_event *change = event->payload;
    const sensing_plugin *self = plugin->instance;
    if (change->now == wk_block_type_of(self->world, WK_EMPTY_BLOCK)->name) {
        record(plugin, DESTRUCTION, change);
    }
}

static void hear_damaged(wk_plugin *plugin, const wk_event *event)
{
    record(plugin, DAMAGE, event->payload);
}

static void hear_used(wk_plugin *plugin, const wk_event *event)
{
    record(plugin, INTERACTION, event->payload);
}

/* State holds names, and sets are asked about numbers. A block that no pack knows stays empty. */
static void look_up_changed_blocks(wk_plugin *plugin)
{
    sensing_plugin *self = plugin->instance;
    const wk_list *changes = changes_of(self);
    wk_list *blocks = &self->changed_blocks;
    blocks->count = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        wk_find_block_type(self->world, WK_ITEMS(block_change, *changes)[i].block,
                           wk_list_push(plugin, blocks, sizeof(wk_block)));
    }
}

static void clear_changes(wk_plugin *plugin)
{
    changes_of(plugin->instance)->count = 0;
}

/* Lower is better; negative when the change does not count, wherever it is. */
static int32_t rank_change(const wk_npc *npc, const block_watch *watch, uint32_t index)
{
    const block_change *change = &WK_ITEMS(block_change, *changes_of(sensing_of(npc->npcs)))[index];
    wk_block block = WK_ITEMS(wk_block, sensing_of(npc->npcs)->changed_blocks)[index];
    bool watched = change->type == watch->type && change->by != npc->id &&
                   block != WK_EMPTY_BLOCK && wk_block_in_set(npc->world, &watch->set, block);
    return watched ? rank_actor(npc, watch->actors, change->by) : -1;
}

/* The nearest of the best rank; NULL if none is in range. */
static const block_change *best_change(const wk_npc *npc, const block_watch *watch)
{
    const wk_list *changes = changes_of(sensing_of(npc->npcs));
    const block_change *best = NULL;
    int32_t best_rank = INT32_MAX;
    double least = INFINITY;
    for (uint32_t i = 0; i < changes->count; i++) {
        const block_change *change = &WK_ITEMS(block_change, *changes)[i];
        double distance = wk_distance(npc->body->position, change->position);
        int32_t rank = distance <= watch->range ? rank_change(npc, watch, i) : -1;
        if (rank >= 0 && (rank < best_rank || (rank == best_rank && distance < least))) {
            best = change;
            best_rank = rank;
            least = distance;
        }
    }
    return best;
}

static bool change_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const block_watch *watch = config;
    const block_change *best = best_change(npc, watch);
    WK_WANTED(npc, "a change to %s within %g", wk_spelling(wk_plugin_of(npc), watch->set.id),
              watch->range);
    if (!best || !npc->locate(npc, best->by, found)) {
        WK_FOUND(npc, "none of the last tick's %u block changes fits",
                 changes_of(sensing_of(npc->npcs))->count);
        return false;
    }
    WK_FOUND(npc, "the block is %.1f away", wk_distance(npc->body->position, best->position));
    wk_set_target(npc, watch->target, best->by);
    return true;
}

void add_block_changes(wk_plugin *plugin)
{
    sensing_plugin *self = plugin->instance;
    self->recent_changes =
        WK_ADD_COMPONENT(plugin, .name = "block_changes", .singleton = true, .hidden = true,
                         .help = "What BlockChange sensors have yet to see.",
                         .state = WK_LAYOUT(recent_changes, recent_fields));
    WK_ADD_LISTENER(plugin, WK_EVENT_BLOCK_CHANGED, hear_changed);
    WK_ADD_LISTENER(plugin, WK_EVENT_BLOCK_DAMAGED, hear_damaged);
    WK_ADD_LISTENER(plugin, WK_EVENT_BLOCK_USED, hear_used);
    WK_ADD_SYSTEM(plugin, .name = "index block changes", .phase = WK_PHASE_INDEX,
                  .run = look_up_changed_blocks,
                  .help = "Looks up the types of the changed blocks.");
    WK_ADD_SYSTEM(plugin, .name = "clear block changes", .phase = WK_PHASE_MOVE,
                  .run = clear_changes, .help = "Forgets the block changes that have been seen.");
    WK_ADD_SENSOR(plugin, .name = "BlockChange", .matches = change_matches,
                  .help =
                      "Matches for one tick after a block nearby is struck, broken or used, and "
                      "finds who did it.",
                  .config = WK_LAYOUT(block_watch, watch_fields), .provides = WK_LIVING_TARGET);
}
