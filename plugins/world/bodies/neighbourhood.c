/* Neighbour queries: which grids answer them, and when those are built.
 *
 * From the index phase to the end of the move phase the grids are the answer. At other times they
 * only suggest candidates, which are checked against the bodies themselves and put in order of age,
 * so that it makes no difference when the grids were last built. */
#include "bodies.h"
#include "grid.h"

#include <pthread.h>
#include <stdlib.h>

/* One grid for each wk_body_kind, and one for the bodies that queries pass over. */
enum { NPC_GRID = 0, KIND_GRIDS = 3, HIDDEN_GRID = KIND_GRIDS, GRIDS };

enum {
    MOST_PLACED = 256, /* between ticks, more placed bodies than this are worth a new build */
    LONGEST_MOVE = 4,  /* blocks that a body is taken to have come since the index phase */
    USUAL_CANDIDATES = 128
};

typedef enum stage { BETWEEN_TICKS, INDEXED, APPLYING } stage;

typedef struct neighbourhood {
    stage stage;
    bool current; /* between ticks: the grids and `placed` account for every body */
    wk_grid grids[GRIDS];
    wk_list placed; /* of wk_entity */
    wk_grid *chosen;
    arranger arranger;
    pthread_mutex_t lock;
} neighbourhood;

/* Bodies in range of a query, as they are now. */
typedef struct candidates {
    world_plugin *self;
    const wk_query *query;
    wk_neighbour *found;
    uint32_t count;
    wk_list overflow;
    wk_neighbour usual[USUAL_CANDIDATES];
} candidates;

static bool is_findable(const wk_body *body)
{
    return !body->unloaded && !body->intangible;
}

static uint32_t grid_for(const wk_body *body)
{
    uint32_t kind = (uint32_t)body->kind & ((1U << KIND_GRIDS) - 1);
    return kind && is_findable(body) ? (uint32_t)__builtin_ctz(kind) : HIDDEN_GRID;
}

static void build_grids(world_plugin *self)
{
    neighbourhood *near = self->neighbourhood;
    const wk_component *bodies = self->service.bodies;
    for (uint32_t row = 0; row < bodies->count; row++) {
        const wk_body *body = wk_row(bodies, row);
        stage_body(self->plugin, &near->grids[grid_for(body)], bodies->entities[row],
                   body->position);
    }
    for (uint32_t i = 0; i < GRIDS; i++) {
        build_grid(self->plugin, &near->grids[i]);
    }
    near->placed.count = 0;
}

void note_body_placed(world_plugin *self, wk_entity entity)
{
    neighbourhood *near = self->neighbourhood;
    if (near->stage == BETWEEN_TICKS && (!near->current || near->placed.count >= MOST_PLACED)) {
        near->current = false;
        return;
    }
    *(wk_entity *)wk_list_push(self->plugin, &near->placed, sizeof entity) = entity;
}

/* An input system may ask from many threads. */
static void catch_up(world_plugin *self)
{
    neighbourhood *near = self->neighbourhood;
    pthread_mutex_lock(&near->lock);
    if (near->stage == BETWEEN_TICKS && !near->current) {
        build_grids(self);
        near->current = true;
    }
    pthread_mutex_unlock(&near->lock);
}

static bool add_if_in_range(void *context, const wk_neighbour *suggested)
{
    candidates *gathered = context;
    const wk_query *query = gathered->query;
    const wk_body *body = wk_body_of(&gathered->self->service, suggested->entity);
    if (!body || !is_findable(body) || !((uint32_t)body->kind & query->kinds) ||
        suggested->entity == query->except) {
        return true;
    }
    wk_neighbour candidate = measure_neighbour(query, suggested->entity, body->position);
    if (!(query->range >= 0 && candidate.distance_squared <= query->range * query->range)) {
        return true;
    }
    if (gathered->count >= USUAL_CANDIDATES) {
        wk_list_resize(gathered->self->plugin, &gathered->overflow, sizeof candidate,
                       gathered->count + 1);
        if (gathered->found == gathered->usual) {
            memcpy(gathered->overflow.items, gathered->usual, sizeof gathered->usual);
        }
        gathered->found = gathered->overflow.items;
    }
    gathered->found[gathered->count++] = candidate;
    return true;
}

static int compare_ages(const void *a, const void *b)
{
    wk_entity first = ((const wk_neighbour *)a)->entity;
    wk_entity second = ((const wk_neighbour *)b)->entity;
    return (first > second) - (first < second);
}

static void visit_as_now(world_plugin *self, const wk_query *query, wk_accept_fn *visit,
                         void *context)
{
    neighbourhood *near = self->neighbourhood;
    catch_up(self);
    candidates gathered = {.self = self, .query = query};
    gathered.found = gathered.usual;
    wk_query wider = *query;
    wider.range += near->stage == APPLYING ? LONGEST_MOVE : 0;
    for (uint32_t i = 0; i < GRIDS; i++) {
        if (i == HIDDEN_GRID || query->kinds & 1U << i) {
            visit_grid(&near->grids[i], &wider, add_if_in_range, &gathered);
        }
    }
    for (uint32_t i = 0; i < near->placed.count; i++) {
        add_if_in_range(&gathered, &(wk_neighbour){.entity = WK_ITEMS(wk_entity, near->placed)[i]});
    }
    qsort(gathered.found, gathered.count, sizeof *gathered.found, compare_ages);
    for (uint32_t i = 0; i < gathered.count; i++) {
        bool repeated = i > 0 && gathered.found[i].entity == gathered.found[i - 1].entity;
        if (!repeated && !visit(context, &gathered.found[i])) {
            break;
        }
    }
    wk_list_free(self->plugin, &gathered.overflow);
}

/* The nearest few that `accept`, if given, takes. */
typedef struct shortlist {
    wk_accept_fn *accept;
    void *context;
    wk_neighbour *found;
    uint32_t count;
    uint32_t capacity;
} shortlist;

static bool consider(void *context, const wk_neighbour *candidate)
{
    shortlist *list = context;
    bool fits = list->count < list->capacity || is_nearer(candidate, &list->found[list->count - 1]);
    if (fits && (!list->accept || list->accept(list->context, candidate))) {
        list->count = keep_nearest(list->found, list->count, list->capacity, candidate);
    }
    return true;
}

/* The grids that answer a query during a tick; gives how many. */
static uint32_t grids_for(const neighbourhood *near, const wk_query *query,
                          const wk_grid *grids[KIND_GRIDS])
{
    if (query->grid) {
        grids[0] = query->grid;
        return 1;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < KIND_GRIDS; i++) {
        if (query->kinds & 1U << i && near->grids[i].entries.count) {
            grids[count++] = &near->grids[i];
        }
    }
    return count;
}

bool find_nearest(wk_world *world, const wk_query *query, wk_accept_fn *accept, void *context,
                  wk_neighbour *found)
{
    const neighbourhood *near = instance_of(world)->neighbourhood;
    wk_neighbour best = {0};
    if (near->stage == INDEXED) {
        const wk_grid *grids[KIND_GRIDS];
        for (uint32_t i = 0, count = grids_for(near, query, grids); i < count; i++) {
            nearest_in_grid(grids[i], query, accept, context, &best);
        }
    } else {
        shortlist list = {accept, context, &best, 0, 1};
        visit_as_now(instance_of(world), query, consider, &list);
    }
    if (best.entity && found) {
        *found = best;
    }
    return best.entity != 0;
}

uint32_t find_nearby(wk_world *world, const wk_query *query, wk_neighbour *found, uint32_t capacity)
{
    const neighbourhood *near = instance_of(world)->neighbourhood;
    shortlist list = {.found = found, .capacity = capacity};
    if (near->stage == INDEXED) {
        const wk_grid *grids[KIND_GRIDS];
        for (uint32_t i = 0, count = grids_for(near, query, grids); i < count; i++) {
            list.count = nearby_in_grid(grids[i], query, found, list.count, capacity);
        }
    } else if (capacity > 0) {
        visit_as_now(instance_of(world), query, consider, &list);
    }
    return list.count;
}

void visit_nearby(wk_world *world, const wk_query *query, wk_accept_fn *visit, void *context)
{
    const neighbourhood *near = instance_of(world)->neighbourhood;
    if (near->stage != INDEXED) {
        visit_as_now(instance_of(world), query, visit, context);
        return;
    }
    const wk_grid *grids[KIND_GRIDS];
    for (uint32_t i = 0, count = grids_for(near, query, grids); i < count; i++) {
        if (!visit_grid(grids[i], query, visit, context)) {
            return;
        }
    }
}

wk_grid *create_chosen_grid(wk_world *world)
{
    world_plugin *self = instance_of(world);
    neighbourhood *near = self->neighbourhood;
    pthread_mutex_lock(&near->lock);
    wk_grid *grid = allocate(self, sizeof *grid);
    grid->sparse = true;
    grid->sieve = choose_sieve(self->settings.vectors);
    grid->next = near->chosen;
    near->chosen = grid;
    pthread_mutex_unlock(&near->lock);
    return grid;
}

void fill_chosen_grid(wk_world *world, wk_grid *grid, const wk_entity *entities, uint32_t count)
{
    wk_plugin *plugin = instance_of(world)->plugin;
    for (uint32_t i = 0; i < count; i++) {
        const wk_body *body = wk_body_of(world, entities[i]);
        if (body && is_findable(body)) {
            stage_body(plugin, grid, entities[i], body->position);
        }
    }
    build_grid(plugin, grid);
}

static void index_bodies(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    neighbourhood *near = self->neighbourhood;
    build_grids(self);
    near->stage = INDEXED;
    arrange_if_due(plugin, &near->arranger, &near->grids[NPC_GRID]);
}

static void end_moves(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->neighbourhood->stage = APPLYING;
}

static void end_tick(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->neighbourhood->stage = BETWEEN_TICKS;
    self->neighbourhood->current = false;
}

void free_neighbourhood(world_plugin *self)
{
    neighbourhood *near = self->neighbourhood;
    if (!near) {
        return;
    }
    for (uint32_t i = 0; i < GRIDS; i++) {
        free_grid(self->plugin, &near->grids[i]);
    }
    for (wk_grid *grid = near->chosen; grid; grid = grid->next) {
        free_grid(self->plugin, grid);
    }
    wk_list_free(self->plugin, &near->placed);
    wk_list_free(self->plugin, &near->arranger.order);
    pthread_mutex_destroy(&near->lock);
}

void add_neighbourhood(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->neighbourhood = allocate(self, sizeof(neighbourhood));
    pthread_mutex_init(&self->neighbourhood->lock, NULL);
    for (uint32_t i = 0; i < GRIDS; i++) {
        self->neighbourhood->grids[i].sieve = choose_sieve(self->settings.vectors);
    }
    WK_ADD_SYSTEM(plugin, .name = "index bodies", .phase = WK_PHASE_INDEX, .order = INT32_MIN,
                  .run = index_bodies, .help = "Builds a neighbour grid for each kind of body.");
    WK_ADD_SYSTEM(plugin, .name = "end moves", .phase = WK_PHASE_MOVE, .order = INT32_MAX,
                  .run = end_moves, .help = "Has neighbour queries see where bodies have come to.");
    WK_ADD_SYSTEM(plugin, .name = "retire grids", .phase = WK_PHASE_APPLY, .order = INT32_MAX,
                  .run = end_tick, .help = "Marks the neighbour grids as out of date.");
}
