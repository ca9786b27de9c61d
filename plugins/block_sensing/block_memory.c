/* What NPCs remember of their block searches, and the blocks that they have reserved. */
#include "searches.h"

enum { RETRY_TICKS = WK_TICKS_PER_SECOND / 2 };

static const wk_field find_fields[] = {
    WK_NAME(block_find, set, "set", .help = "The block set that was searched for."),
    WK_BOOL(block_find, lone, "lone", .help = "It was one block, not a set."),
    WK_BOOL(block_find, found, "found", .help = "A block is known."),
    WK_BOOL(block_find, reserved, "reserved", .help = "No other NPC may find it."),
    WK_VECTOR(block_find, position, "position", .help = "The block's centre."),
    WK_NAME(block_find, block, "block", .help = "What it was when found."),
    WK_INT(block_find, retry_tick, "retry_tick", .tick = true,
           .help = "When a failed search may be repeated."),
    WK_NUMBER(block_find, failed_range, "failed_range", .help = "The range of that search."),
    WK_NUMBER(block_find, failed_height, "failed_height", .help = "The height of that search."),
};
static const wk_layout find_layout = WK_LAYOUT(block_find, find_fields);

static const wk_field memory_fields[] = {
    WK_RECORD(block_memory, finds, "finds", .list = true, .layout = &find_layout,
              .help = "One for each set of blocks."),
};

static uint64_t holder_key(wk_entity npc, wk_cell cell)
{
    return scramble(scramble(npc) + cell_key(cell));
}

bool is_reserved_by_another(const sensing_plugin *self, wk_entity npc, wk_cell cell)
{
    const wk_map *reserved = &self->queue->reserved;
    return wk_map_get(self->plugin, reserved, cell_key(cell)) &&
           !wk_map_get(self->plugin, reserved, holder_key(npc, cell));
}

static void note_reservation(sensing_plugin *self, wk_entity npc, wk_cell cell)
{
    wk_map *reserved = &self->queue->reserved;
    search_turns *turns = wk_singleton(self->queue->turns);
    turns->any_reserved = true;
    wk_map_set(self->plugin, reserved, cell_key(cell), self);
    wk_map_set(self->plugin, reserved, holder_key(npc, cell), self);
}

/* The dead reserve nothing. */
void index_reservations(sensing_plugin *self)
{
    const wk_component *memories = self->memories;
    search_queue *queue = self->queue;
    search_turns *turns = wk_singleton(queue->turns);
    wk_map_free(self->plugin, &queue->reserved);
    turns->any_reserved = false;
    for (uint32_t row = 0; row < memories->count; row++) {
        const block_memory *memory = wk_row(memories, row);
        const wk_creature *holder = wk_creature_of(self->npcs, memories->entities[row]);
        for (uint32_t i = 0; holder && holder->alive && i < memory->finds.count; i++) {
            const block_find *find = &WK_ITEMS(block_find, memory->finds)[i];
            if (find->found && find->reserved) {
                note_reservation(self, memories->entities[row], wk_cell_of(find->position));
            }
        }
    }
}

/* In think, nobody may read another's memory. */
static void publish_reservations(wk_plugin *plugin)
{
    const search_turns *turns = wk_singleton(queue_of(plugin)->turns);
    if (turns->any_reserved) {
        index_reservations(plugin->instance);
    }
}

block_find *recall_block(const sensing_plugin *self, wk_entity npc, const block_search *search)
{
    const block_memory *memory = wk_get(self->memories, npc);
    for (uint32_t i = 0; memory && i < memory->finds.count; i++) {
        block_find *find = &WK_ITEMS(block_find, memory->finds)[i];
        if (find->set == search->set.id && find->lone == search->lone) {
            return find;
        }
    }
    return NULL;
}

/* One who loses a block to an earlier reservation, or to an edit, hears nothing and asks again. */
void remember_answer(sensing_plugin *self, const request *asked)
{
    wk_plugin *plugin = self->plugin;
    const block_search *search = &asked->search;
    block_memory *memory = wk_attach(plugin, self->memories, asked->npc);
    wk_block block = wk_block_around(self->world, wk_cell_centre(asked->cell));
    bool lost = is_reserved_by_another(self, asked->npc, asked->cell) ||
                !wk_block_in_set(self->world, &search->set, block);
    if (!memory || (asked->found && lost)) {
        return;
    }
    block_find *find = recall_block(self, asked->npc, search);
    if (!find) {
        find = wk_list_push(plugin, &memory->finds, sizeof *find);
        *find = (block_find){.set = search->set.id, .lone = search->lone};
    }
    if (!asked->found) {
        find->retry_tick = (int64_t)plugin->clock->tick + RETRY_TICKS;
        find->failed_range = search->range;
        find->failed_height = search->height;
        return;
    }
    find->found = true;
    find->reserved = search->reserve;
    find->position = wk_cell_centre(asked->cell);
    find->block = block_name_at(self->world, find->position);
    if (search->reserve) {
        note_reservation(self, asked->npc, asked->cell);
    }
}

void add_block_memory(wk_plugin *plugin)
{
    sensing_plugin *self = instance_of(plugin);
    self->memories = WK_ADD_COMPONENT(plugin, .name = "known_blocks",
                                      .help = "The blocks that an NPC has searched for.",
                                      .state = WK_LAYOUT(block_memory, memory_fields));
    WK_ADD_SYSTEM(plugin, .name = "index reserved blocks", .phase = WK_PHASE_INDEX,
                  .run = publish_reservations, .help = "Notes which blocks are spoken for.");
}
