/* Block searches. A role may ask in one tick only, so think runs a modest search on the spot, and
 * the budget of columns pays for it afterwards. The rest wait for the search phase, which serves
 * NPCs in turn. Apply stores all answers, oldest NPC first, which settles contested reservations.
 *
 * All who ask share the surveys of which columns of a chunk hold a set's blocks. Those are a cache,
 * so the budget charges for a search's whole area whatever they save. */
#include "surroundings.h"

#include <stdlib.h>

enum { RETRY_TICKS = WK_TICKS_PER_SECOND / 2, MOST_SURVEYS = 8192 };

/* What one NPC may search on the spot in a tick: a range of 30 and a few small ones. */
enum { MOST_PROMPT_COLUMNS = 4096 };

typedef struct search_settings {
    int32_t columns_per_tick;
} search_settings;

typedef struct search_turns {
    wk_entity last_served;
    int64_t overdraft;
    bool spent;
    bool any_reserved;
} search_turns;

typedef struct request {
    wk_entity npc;
    uint32_t sequence;
    block_search search;
    wk_vec3 feet;
    uint64_t draw;
    bool prompt;    /* it was run in think */
    bool forgotten; /* and then reset */
    bool granted;
    bool found;
    wk_cell cell;
    double score; /* the lowest wins */
} request;

typedef struct survey {
    wk_asset_ref set;
    int32_t chunk_x;
    int32_t chunk_z;
    uint64_t stamp;
    uint32_t rows[WK_CHUNK_SIZE]; /* a bit for each column that holds one of the set */
} survey;

typedef struct search_desk {
    search_settings settings;
    wk_component *turns;
    wk_list *inboxes; /* of request, one list for each worker */
    wk_list requests; /* of request, by NPC and then as asked */
    wk_map reserved;  /* a set of cell_key and holder_key, from index until apply */
    wk_map surveys;
    wk_arena *survey_memory;
} search_desk;

static const wk_field setting_fields[] = {
    WK_INT(search_settings, columns_per_tick, "columns_per_tick", .fallback = 65536, WK_ABOVE(0),
           .help = "How many columns all block searches together may cover in a tick."),
};

static const wk_field turn_fields[] = {
    WK_ENTITY(search_turns, last_served, "last_served", .help = "The next turn is after this NPC."),
    WK_INT(search_turns, overdraft, "overdraft", WK_BETWEEN(0, 1e12),
           .help = "Columns spent ahead of the budget."),
    WK_BOOL(search_turns, spent, "spent", .help = "The last tick used up its budget."),
    WK_BOOL(search_turns, any_reserved, "any_reserved", .help = "Some block may be reserved."),
};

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

static search_desk *desk_of(const wk_plugin *plugin)
{
    return ((const npc_plugin *)plugin->instance)->surroundings->desk;
}

static uint64_t scramble(uint64_t value)
{
    return wk_random_bits(&(wk_random){value});
}

/* Different for any two cells of the world. */
static uint64_t cell_key(wk_cell cell)
{
    const uint64_t side = (uint64_t)4 * WK_WORLD_REACH;
    const uint64_t height = WK_HIGHEST_Y - WK_LOWEST_Y + 1;
    return ((uint64_t)cell.x * side + (uint64_t)cell.z) * height + (uint64_t)cell.y;
}

static uint64_t holder_key(wk_entity npc, wk_cell cell)
{
    return scramble(scramble(npc) + cell_key(cell));
}

static uint64_t survey_key(const wk_asset_ref *set, const wk_chunk *chunk)
{
    return scramble((uintptr_t)set->data + set->id) + cell_key((wk_cell){chunk->x, 0, chunk->z});
}

static bool is_survey_of(const survey *made, const wk_asset_ref *set, const wk_chunk *chunk)
{
    return made && made->set.id == set->id && made->set.data == set->data &&
           made->chunk_x == chunk->x && made->chunk_z == chunk->z && made->stamp == chunk->stamp;
}

static bool column_holds(wk_world *world, const wk_asset_ref *set, const wk_layer *layer)
{
    for (; !wk_block_in_set(world, set, layer->block); layer++) {
        if (layer->depth == WK_BOTTOMLESS) {
            return false;
        }
    }
    return true;
}

static void survey_chunk(npc_plugin *self, request *asked, const wk_chunk *chunk)
{
    search_desk *desk = self->surroundings->desk;
    const wk_asset_ref *set = &asked->search.set;
    survey *made = wk_map_get(self->plugin, &desk->surveys, survey_key(set, chunk));
    if (is_survey_of(made, set, chunk)) {
        return;
    }
    made = made ? made : wk_alloc(self->plugin, desk->survey_memory, sizeof *made);
    wk_map_set(self->plugin, &desk->surveys, survey_key(set, chunk), made);
    *made = (survey){.set = *set, .chunk_x = chunk->x, .chunk_z = chunk->z, .stamp = chunk->stamp};
    bool everywhere = wk_block_in_set(self->world, set, WK_EMPTY_BLOCK);
    for (int32_t i = 0; i < WK_CHUNK_SIZE * WK_CHUNK_SIZE; i++) {
        const wk_layer *layers = &chunk->layers[chunk->columns[i].first_layer];
        uint32_t holds = everywhere || column_holds(self->world, set, layers);
        made->rows[i / WK_CHUNK_SIZE] |= holds << i % WK_CHUNK_SIZE;
    }
}

bool is_within_search(const block_search *search, wk_vec3 feet, wk_vec3 position)
{
    wk_vec3 offset = wk_sub(position, feet);
    return wk_length(wk_flatten(offset)) <= search->range && fabs(offset.y) <= search->height + 0.5;
}

static bool is_reserved_by_another(const npc_plugin *self, wk_entity npc, wk_cell cell)
{
    const wk_map *reserved = &self->surroundings->desk->reserved;
    return wk_map_get(self->plugin, reserved, cell_key(cell)) &&
           !wk_map_get(self->plugin, reserved, holder_key(npc, cell));
}

static void note_reservation(npc_plugin *self, wk_entity npc, wk_cell cell)
{
    wk_map *reserved = &self->surroundings->desk->reserved;
    search_turns *turns = wk_singleton(self->surroundings->desk->turns);
    turns->any_reserved = true;
    wk_map_set(self->plugin, reserved, cell_key(cell), self);
    wk_map_set(self->plugin, reserved, holder_key(npc, cell), self);
}

static void search_column(npc_plugin *self, request *asked, const wk_chunk *chunk, wk_cell cell)
{
    const block_search *search = &asked->search;
    const wk_column *column = wk_column_in(chunk, cell.x, cell.z);
    if (!column_holds(self->world, &search->set, &chunk->layers[column->first_layer]) &&
        !wk_block_in_set(self->world, &search->set, WK_EMPTY_BLOCK)) {
        return;
    }
    int32_t highest = wk_floor(asked->feet.y + search->height);
    for (cell.y = wk_floor(asked->feet.y - search->height); cell.y <= highest; cell.y++) {
        wk_vec3 centre = wk_cell_centre(cell);
        wk_vec3 offset = wk_sub(centre, asked->feet);
        double score = search->random ? (double)scramble(asked->draw + cell_key(cell))
                                      : wk_dot(offset, offset);
        if ((!asked->found || score < asked->score) &&
            wk_block_in_set(self->world, &search->set, wk_block_in(chunk, column, cell.y)) &&
            is_within_search(search, asked->feet, centre) &&
            !is_reserved_by_another(self, asked->npc, cell)) {
            asked->found = true;
            asked->cell = cell;
            asked->score = score;
        }
    }
}

static void search_chunk(npc_plugin *self, request *asked, const wk_chunk *chunk)
{
    const wk_asset_ref *set = &asked->search.set;
    const survey *made =
        wk_map_get(self->plugin, &self->surroundings->desk->surveys, survey_key(set, chunk));
    bool surveyed = is_survey_of(made, set, chunk);
    for (int32_t row = 0; row < WK_CHUNK_SIZE; row++) {
        wk_cell cell = {0, 0, chunk->z * WK_CHUNK_SIZE + row};
        if (fabs(cell.z + 0.5 - asked->feet.z) > asked->search.range) {
            continue;
        }
        for (uint32_t bits = surveyed ? made->rows[row] : UINT32_MAX; bits; bits &= bits - 1) {
            cell.x = chunk->x * WK_CHUNK_SIZE + __builtin_ctz(bits);
            if (fabs(cell.x + 0.5 - asked->feet.x) <= asked->search.range) {
                search_column(self, asked, chunk, cell);
            }
        }
    }
}

static void each_chunk(npc_plugin *self, request *asked,
                       void (*visit)(npc_plugin *, request *, const wk_chunk *))
{
    const int32_t last = WK_CHUNK_SIZE - 1;
    wk_vec3 reach = wk_vec(asked->search.range, 0, asked->search.range);
    wk_cell low = wk_cell_of(wk_sub(asked->feet, reach));
    wk_cell high = wk_cell_of(wk_add(asked->feet, reach));
    for (int32_t z = low.z; z <= high.z; z = (z | last) + 1) {
        for (int32_t x = low.x; x <= high.x; x = (x | last) + 1) {
            visit(self, asked, wk_chunk_at(self->world, x, z));
        }
    }
}

static void run_search(wk_plugin *plugin, uint32_t index, void *requests)
{
    request *asked = &((request *)requests)[index];
    if (asked->granted) {
        each_chunk(plugin->instance, asked, search_chunk);
    }
}

static bool is_same_search(const block_search *a, const block_search *b)
{
    return a->set.id == b->set.id && a->set.data == b->set.data && a->range == b->range &&
           a->height == b->height && a->random == b->random && a->reserve == b->reserve &&
           a->lone == b->lone;
}

static int64_t columns_of(const block_search *search)
{
    int64_t side = 2 * (int64_t)search->range + 1;
    return side * side;
}

static wk_list *inbox_of(const wk_npc *npc)
{
    return &surroundings_of(npc)->desk->inboxes[npc->thread->worker];
}

/* What an NPC has asked in this tick is the end of its worker's inbox. */
static uint32_t first_request_of(const wk_npc *npc, const wk_list *inbox)
{
    uint32_t first = inbox->count;
    while (first > 0 && WK_ITEMS(request, *inbox)[first - 1].npc == npc->id) {
        first--;
    }
    return first;
}

/* Sensors for one set share a block, even before it is in memory. */
static bool settles(const request *earlier, const block_search *search)
{
    return earlier->found && !search->reserve && earlier->search.set.id == search->set.id &&
           earlier->search.lone == search->lone &&
           is_within_search(search, earlier->feet, wk_cell_centre(earlier->cell));
}

static search_outcome outcome_of(const request *asked, wk_vec3 *position)
{
    if (asked->found) {
        *position = wk_cell_centre(asked->cell);
        return SEARCH_FOUND;
    }
    return asked->prompt ? SEARCH_FAILED : SEARCH_PENDING;
}

/* This goes by saved state and the NPC's own requests alone, never by what other threads spend. */
static int64_t prompt_allowance(const search_desk *desk)
{
    const search_turns *turns = wk_singleton(desk->turns);
    int32_t budget = turns->spent ? 0 : desk->settings.columns_per_tick;
    return budget < MOST_PROMPT_COLUMNS ? budget : MOST_PROMPT_COLUMNS;
}

/* A role often repeats one sensor in several instructions; that is one search. */
search_outcome request_block_search(wk_npc *npc, const block_search *search, wk_vec3 *position)
{
    wk_list *inbox = inbox_of(npc);
    int64_t allowance = prompt_allowance(surroundings_of(npc)->desk);
    for (uint32_t i = first_request_of(npc, inbox); i < inbox->count; i++) {
        const request *earlier = &WK_ITEMS(request, *inbox)[i];
        if (!earlier->forgotten &&
            (is_same_search(&earlier->search, search) || settles(earlier, search))) {
            return outcome_of(earlier, position);
        }
        allowance -= earlier->prompt ? columns_of(&earlier->search) : 0;
    }
    request *asked = wk_list_push(npc_plugin_of(npc)->plugin, inbox, sizeof *asked);
    *asked = (request){.npc = npc->id,
                       .sequence = inbox->count,
                       .search = *search,
                       .feet = npc->body->position,
                       .draw = search->random ? wk_random_bits(wk_npc_random(npc)) : 0,
                       .prompt = !search->reserve && columns_of(search) <= allowance};
    if (asked->prompt) {
        each_chunk(npc_plugin_of(npc), asked, search_chunk);
    }
    return outcome_of(asked, position);
}

static bool is_among(wk_name set, const wk_list *sets)
{
    bool named = sets->count == 0;
    for (uint32_t i = 0; i < sets->count; i++) {
        named |= WK_ITEMS(wk_asset_ref, *sets)[i].id == set;
    }
    return named;
}

void forget_blocks(const wk_npc *npc, const wk_list *sets)
{
    const block_memory *memory = wk_get(surroundings_of(npc)->memories, npc->id);
    for (uint32_t i = 0; memory && i < memory->finds.count; i++) {
        block_find *find = &WK_ITEMS(block_find, memory->finds)[i];
        find->found &= !is_among(find->set, sets);
    }
    const wk_list *inbox = inbox_of(npc);
    for (uint32_t i = first_request_of(npc, inbox); i < inbox->count; i++) {
        request *asked = &WK_ITEMS(request, *inbox)[i];
        asked->forgotten |= asked->found && is_among(asked->search.set.id, sets);
    }
}

static int compare_requests(const void *a, const void *b)
{
    const request *first = a;
    const request *second = b;
    if (first->npc != second->npc) {
        return first->npc < second->npc ? -1 : 1;
    }
    return (first->sequence > second->sequence) - (first->sequence < second->sequence);
}

static void gather_requests(wk_plugin *plugin, search_desk *desk)
{
    desk->requests.count = 0;
    for (uint32_t worker = 0; worker < plugin->clock->workers; worker++) {
        wk_list *inbox = &desk->inboxes[worker];
        for (uint32_t i = 0; i < inbox->count; i++) {
            request *gathered = wk_list_push(plugin, &desk->requests, sizeof *gathered);
            *gathered = WK_ITEMS(request, *inbox)[i];
        }
        inbox->count = 0;
    }
    if (desk->requests.count > 1) {
        qsort(desk->requests.items, desk->requests.count, sizeof(request), compare_requests);
    }
}

/* Gives the columns that think has searched, and surveys them to make the next search cheap. */
static int64_t charge_prompt_searches(npc_plugin *self, search_desk *desk)
{
    int64_t columns = 0;
    for (uint32_t i = 0; i < desk->requests.count; i++) {
        request *asked = &WK_ITEMS(request, desk->requests)[i];
        if (asked->prompt) {
            columns += columns_of(&asked->search);
            each_chunk(self, asked, survey_chunk);
        }
    }
    return columns;
}

/* An NPC's requests are granted together, so that none of its sensors starves another. */
static void grant_in_turn(npc_plugin *self, search_desk *desk, search_turns *turns)
{
    request *all = desk->requests.items;
    uint32_t count = desk->requests.count;
    uint32_t first = 0;
    while (first < count && all[first].npc <= turns->last_served) {
        first++;
    }
    int64_t left = desk->settings.columns_per_tick - turns->overdraft;
    left -= charge_prompt_searches(self, desk);
    wk_entity serving = 0;
    for (uint32_t i = 0; i < count; i++) {
        request *asked = &all[(first + i) % count];
        if (asked->prompt) {
            continue;
        }
        if (left <= 0 && asked->npc != serving) {
            break;
        }
        left -= columns_of(&asked->search);
        serving = asked->npc;
        asked->granted = true;
        turns->last_served = asked->npc;
        each_chunk(self, asked, survey_chunk);
    }
    turns->overdraft = left < 0 ? -left : 0;
    turns->spent = left <= 0;
}

/* The dead reserve nothing. */
static void index_reservations(npc_plugin *self)
{
    const wk_component *memories = self->surroundings->memories;
    search_desk *desk = self->surroundings->desk;
    search_turns *turns = wk_singleton(desk->turns);
    wk_map_free(self->plugin, &desk->reserved);
    turns->any_reserved = false;
    for (uint32_t row = 0; row < memories->count; row++) {
        const block_memory *memory = wk_row(memories, row);
        const wk_creature *holder = wk_creature_of(&self->service, memories->entities[row]);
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
    const search_turns *turns = wk_singleton(desk_of(plugin)->turns);
    if (turns->any_reserved) {
        index_reservations(plugin->instance);
    }
}

static void serve_requests(wk_plugin *plugin)
{
    search_desk *desk = desk_of(plugin);
    if (desk->surveys.count > MOST_SURVEYS) {
        wk_map_free(plugin, &desk->surveys);
        wk_arena_destroy(plugin, desk->survey_memory);
        desk->survey_memory = wk_arena_create(plugin);
    }
    gather_requests(plugin, desk);
    grant_in_turn(plugin->instance, desk, wk_singleton(desk->turns));
    if (desk->requests.count > 0) {
        index_reservations(plugin->instance);
        wk_parallel(plugin, desk->requests.count, run_search, desk->requests.items);
    }
}

block_find *recall_block(const surroundings *around, wk_entity npc, const block_search *search)
{
    const block_memory *memory = wk_get(around->memories, npc);
    for (uint32_t i = 0; memory && i < memory->finds.count; i++) {
        block_find *find = &WK_ITEMS(block_find, memory->finds)[i];
        if (find->set == search->set.id && find->lone == search->lone) {
            return find;
        }
    }
    return NULL;
}

/* One who loses a block to an earlier reservation, or to an edit, hears nothing, and so asks again.
 */
static void answer(npc_plugin *self, const request *asked)
{
    wk_plugin *plugin = self->plugin;
    const block_search *search = &asked->search;
    block_memory *memory = wk_attach(plugin, self->surroundings->memories, asked->npc);
    wk_block block = wk_block_around(self->world, wk_cell_centre(asked->cell));
    bool lost = is_reserved_by_another(self, asked->npc, asked->cell) ||
                !wk_block_in_set(self->world, &search->set, block);
    if (!memory || (asked->found && lost)) {
        return;
    }
    block_find *find = recall_block(self->surroundings, asked->npc, search);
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

static void answer_requests(wk_plugin *plugin)
{
    search_desk *desk = desk_of(plugin);
    for (uint32_t i = 0; i < desk->requests.count; i++) {
        const request *asked = &WK_ITEMS(request, desk->requests)[i];
        if (asked->granted || (asked->prompt && !asked->forgotten)) {
            answer(plugin->instance, asked);
        }
    }
    wk_map_free(plugin, &desk->reserved);
}

void free_block_searches(npc_plugin *self)
{
    search_desk *desk = self->surroundings->desk;
    for (uint32_t worker = 0; worker < self->plugin->clock->workers; worker++) {
        wk_list_free(self->plugin, &desk->inboxes[worker]);
    }
    wk_list_free(self->plugin, &desk->requests);
    wk_map_free(self->plugin, &desk->reserved);
    wk_map_free(self->plugin, &desk->surveys);
    wk_arena_destroy(self->plugin, desk->survey_memory);
}

void add_block_searches(wk_plugin *plugin)
{
    static const wk_layout settings = WK_LAYOUT(search_settings, setting_fields);
    surroundings *around = ((npc_plugin *)plugin->instance)->surroundings;
    search_desk *desk = wk_alloc(plugin, plugin->arena, sizeof *desk);
    around->desk = desk;
    desk->inboxes = wk_alloc(plugin, plugin->arena, plugin->clock->workers * sizeof(wk_list));
    desk->survey_memory = wk_arena_create(plugin);
    wk_read_settings(plugin, "block_search", &settings, &desk->settings);
    desk->turns = WK_ADD_COMPONENT(plugin, .name = "block_search_turns", .singleton = true,
                                   .hidden = true, .help = "Whose turn it is to search for blocks.",
                                   .state = WK_LAYOUT(search_turns, turn_fields));
    around->memories = WK_ADD_COMPONENT(plugin, .name = "known_blocks",
                                        .help = "The blocks that an NPC has searched for.",
                                        .state = WK_LAYOUT(block_memory, memory_fields));
    WK_ADD_SYSTEM(plugin, .name = "index reserved blocks", .phase = WK_PHASE_INDEX,
                  .run = publish_reservations, .help = "Notes which blocks are spoken for.");
    WK_ADD_SYSTEM(plugin, .name = "search for blocks", .phase = WK_PHASE_SEARCH,
                  .run = serve_requests, .help = "Runs the block searches whose turn has come.");
    WK_ADD_SYSTEM(plugin, .name = "answer block searches", .phase = WK_PHASE_APPLY,
                  .run = answer_requests, .help = "Tells NPCs what their searches found.");
}
