/* When block searches run. A role may ask in one tick only, so think runs a modest search on the
 * spot, and the budget of columns pays for it afterwards. The rest wait for the search phase, which
 * serves NPCs in turn. Apply stores all answers, oldest NPC first, which settles contested
 * reservations. */
#include "searches.h"

/* What one NPC may search on the spot in a tick: a range of 30 and a few small ones. */
enum { MOST_PROMPT_COLUMNS = 4096 };
/* A crowd that all search in one tick is charged this many ticks' budget at most. The work is done
 * by then, and a greater debt would only blind every NPC for minutes. */
enum { LONGEST_DEBT_TICKS = WK_TICKS_PER_SECOND };

static const wk_field setting_fields[] = {
    WK_INT(search_settings, columns_per_tick, "columns_per_tick", .fallback = 65536, WK_ABOVE(0),
           .help = "How many columns all block searches together may cover in a tick."),
};

static const wk_field turn_fields[] = {
    TURN_FIELDS(search_turns),
    WK_BOOL(search_turns, spent, "spent", .help = "The last tick used up its budget."),
    WK_BOOL(search_turns, any_reserved, "any_reserved", .help = "Some block may be reserved."),
};

static void run_search(wk_plugin *plugin, uint32_t index, void *requests)
{
    request *asked = request_at(requests, index);
    if (asked->granted) {
        scan_area(plugin->instance, asked);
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
    return &sensing_of(npc->npcs)->queue->requests.inboxes[npc->thread->worker];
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
static int64_t prompt_allowance(const search_queue *queue)
{
    const search_turns *turns = wk_singleton(queue->turns);
    int32_t budget = turns->spent ? 0 : queue->settings.columns_per_tick;
    return budget < MOST_PROMPT_COLUMNS ? budget : MOST_PROMPT_COLUMNS;
}

/* A role often repeats one sensor in several instructions; that is one search. */
search_outcome request_block_search(wk_npc *npc, const block_search *search, wk_vec3 *position)
{
    wk_list *inbox = inbox_of(npc);
    int64_t allowance = prompt_allowance(sensing_of(npc->npcs)->queue);
    for (uint32_t i = first_request_of(npc, inbox); i < inbox->count; i++) {
        const request *earlier = &WK_ITEMS(request, *inbox)[i];
        if (!earlier->forgotten &&
            (is_same_search(&earlier->search, search) || settles(earlier, search))) {
            return outcome_of(earlier, position);
        }
        allowance -= earlier->prompt ? columns_of(&earlier->search) : 0;
    }
    request *asked = wk_list_push(sensing_of(npc->npcs)->plugin, inbox, sizeof *asked);
    *asked = (request){.npc = npc->id,

                       .search = *search,
                       .feet = npc->body->position,
                       .draw = search->random ? wk_random_bits(wk_npc_random(npc)) : 0,
                       .prompt = !search->reserve && columns_of(search) <= allowance};
    if (asked->prompt) {
        scan_area(sensing_of(npc->npcs), asked);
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
    const block_memory *memory = wk_get(sensing_of(npc->npcs)->memories, npc->id);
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

/* Gives the columns that think has searched, and surveys them to make the next search cheap. */
static int64_t charge_prompt_searches(sensing_plugin *self, search_queue *queue)
{
    int64_t columns = 0;
    for (uint32_t i = 0; i < queue->requests.queue.count; i++) {
        request *asked = request_at(&queue->requests, i);
        if (asked->prompt) {
            columns += columns_of(&asked->search);
            survey_area(self, asked);
        }
    }
    return columns;
}

/* An NPC's requests are granted together, so that none of its sensors starves another. */
static int64_t grant_next_npc(wk_plugin *plugin, int64_t credit)
{
    (void)credit;
    scheduler *requests = &queue_of(plugin)->requests;
    request *asked = request_at(requests, requests->next);
    wk_entity npc = asked->npc;
    int64_t columns = 0;
    while (requests->next < requests->end && asked->npc == npc) {
        if (!asked->prompt) {
            asked->granted = true;
            columns += columns_of(&asked->search);
            survey_area(plugin->instance, asked);
        }
        asked = request_at(requests, ++requests->next);
    }
    return columns;
}

static void serve_requests(wk_plugin *plugin)
{
    search_queue *queue = queue_of(plugin);
    search_turns *state = wk_singleton(queue->turns);
    trim_surveys(plugin, queue);
    gather_requests(&queue->requests);
    int64_t budget = queue->settings.columns_per_tick;
    int64_t charge = charge_prompt_searches(plugin->instance, queue);
    budget -= charge < budget * LONGEST_DEBT_TICKS ? charge : budget * LONGEST_DEBT_TICKS;
    state->spent = serve_in_turn(&queue->requests, &state->turns, budget, grant_next_npc) <= 0;
    if (queue->requests.queue.count > 0) {
        index_reservations(plugin->instance);
        wk_parallel(plugin, queue->requests.queue.count, run_search, &queue->requests);
    }
}

static void answer_requests(wk_plugin *plugin)
{
    search_queue *queue = queue_of(plugin);
    for (uint32_t i = 0; i < queue->requests.queue.count; i++) {
        const request *asked = request_at(&queue->requests, i);
        if (asked->granted || (asked->prompt && !asked->forgotten)) {
            remember_answer(plugin->instance, asked);
        }
    }
    wk_map_free(plugin, &queue->reserved);
}

void free_block_searches(sensing_plugin *self)
{
    search_queue *queue = self->queue;
    close_scheduler(&queue->requests);
    wk_map_free(self->plugin, &queue->reserved);
    wk_map_free(self->plugin, &queue->surveys);
    wk_arena_destroy(self->plugin, queue->survey_memory);
}

void add_block_searches(wk_plugin *plugin)
{
    static const wk_layout settings = WK_LAYOUT(search_settings, setting_fields);
    sensing_plugin *self = instance_of(plugin);
    search_queue *queue = wk_alloc(plugin, plugin->arena, sizeof *queue);
    self->queue = queue;
    open_scheduler(&queue->requests, plugin, sizeof(request));
    queue->survey_memory = wk_arena_create(plugin);
    wk_read_settings(plugin, "block_search", &settings, &queue->settings);
    queue->turns =
        WK_ADD_COMPONENT(plugin, .name = "block_search_turns", .singleton = true, .hidden = true,
                         .help = "Whose turn it is to search for blocks.",
                         .state = WK_LAYOUT(search_turns, turn_fields));
    add_block_memory(plugin);
    WK_ADD_SYSTEM(plugin, .name = "search for blocks", .phase = WK_PHASE_SEARCH,
                  .run = serve_requests, .help = "Runs the block searches whose turn has come.");
    WK_ADD_SYSTEM(plugin, .name = "answer block searches", .phase = WK_PHASE_APPLY,
                  .run = answer_requests, .help = "Tells NPCs what their searches found.");
}
