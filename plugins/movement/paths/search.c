/* The A* search. A node is the lowest corner of the smallest box of whole blocks that holds the
 * body. */
#include "paths/search.h"

/* Trusting the estimate this much more than is safe visits far fewer nodes, and smoothing makes up
 * for the slightly longer paths. */
#define GREED 1.5F
/* A body needs this much room to spare, or it could never line up with an opening. */
#define LEEWAY 0.05
#define DIAGONAL_COST 1.41421356F
#define HEIGHT_COST 0.5F
#define LEAP_COST 2.0F
#define RUNG_COST 1.5F
#define DOOR_COST 2.0F
/* Every point of a block is within this distance of its middle. */
#define LEVEL_TOLERANCE 0.75
#define SPATIAL_TOLERANCE 0.9
#define FIRST_SLOTS 4096U
#define NO_NODE UINT32_MAX

/* How a node is reached. */
typedef enum manner { BY_STEP, BY_LEAP, BY_LADDER } manner;

typedef struct node {
    wk_cell cell;
    uint32_t parent;
    int32_t steps;
    float cost;
    float shortfall; /* how far it is from being a goal */
    bool visited;
    uint8_t manner;
} node;

typedef struct candidate {
    float estimate;
    uint32_t node;
} candidate;

/* A slot of the table of known nodes is in use if it is of the present search's generation. */
typedef struct slot {
    uint32_t generation;
    uint32_t node;
} slot;

typedef struct search {
    wk_plugin *plugin;
    search_space *space;
    search_task *task;
    const mobility *body;
    int32_t width;
    bool walks;
    bool climbs;
    bool cut_short;
} search;

static const wk_cell sides[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};

static node *node_at(const search *run, uint32_t index)
{
    return &WK_ITEMS(node, run->space->nodes)[index];
}

static area area_of(const search *run, wk_cell cell)
{
    return (area){cell.x, cell.z, cell.x + run->width - 1, cell.z + run->width - 1};
}

static wk_vec3 position_of(const search *run, wk_cell cell)
{
    double spare = run->walks ? 0 : (run->body->layers - run->body->height) / 2;
    return wk_vec(cell.x + run->width / 2.0, cell.y + spare, cell.z + run->width / 2.0);
}

static wk_cell shifted(wk_cell cell, wk_cell offset)
{
    return (wk_cell){cell.x + offset.x, cell.y + offset.y, cell.z + offset.z};
}

static void *append(const search *run, wk_list *list, size_t size)
{
    if (list->count < list->capacity) {
        return (char *)list->items + list->count++ * size;
    }
    return wk_list_push(run->plugin, list, size);
}

static slot *slot_for(const search *run, wk_cell cell)
{
    const search_space *space = run->space;
    uint32_t hash = (uint32_t)cell.x * 0x9E3779B1U + (uint32_t)cell.y * 0x85EBCA77U +
                    (uint32_t)cell.z * 0xC2B2AE3DU;
    for (uint32_t i = hash ^ hash >> 16;; i++) {
        slot *entry = &WK_ITEMS(slot, space->slots)[i & (space->slots.count - 1)];
        if (entry->generation != space->generation) {
            return entry;
        }
        wk_cell held = node_at(run, entry->node)->cell;
        if (held.x == cell.x && held.y == cell.y && held.z == cell.z) {
            return entry;
        }
    }
}

/* Makes the table afresh, with `count` slots, from the nodes that there are. */
static void index_nodes(const search *run, uint32_t count)
{
    search_space *space = run->space;
    if (count != space->slots.count || space->generation == UINT32_MAX) {
        space->slots.count = 0;
        space->generation = 0;
        wk_list_resize(run->plugin, &space->slots, sizeof(slot), count);
    }
    space->generation++;
    for (uint32_t i = 0; i < space->nodes.count; i++) {
        *slot_for(run, node_at(run, i)->cell) = (slot){space->generation, i};
    }
}

static bool comes_before(candidate a, candidate b)
{
    return a.estimate < b.estimate || (a.estimate == b.estimate && a.node > b.node);
}

static void open_node(search *run, candidate entry)
{
    wk_list *open = &run->space->open;
    if (open->count >= (uint32_t)run->task->rules->most_open_nodes) {
        /* The heap's last entry is among its worst. */
        run->cut_short = true;
        open->count--;
        candidate last = WK_ITEMS(candidate, *open)[open->count];
        entry = comes_before(last, entry) ? last : entry;
    }
    append(run, open, sizeof(candidate));
    candidate *heap = WK_ITEMS(candidate, *open);
    uint32_t at = open->count - 1;
    while (at > 0 && comes_before(entry, heap[(at - 1) / 2])) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = entry;
}

static uint32_t take_best(wk_list *open)
{
    candidate *heap = WK_ITEMS(candidate, *open);
    uint32_t best = heap[0].node;
    candidate last = heap[--open->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < open->count; child = 2 * at + 1) {
        child += child + 1 < open->count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], last)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return best;
}

static float shortfall_of(const search *run, wk_cell cell)
{
    const errand *goal = run->task->goal;
    wk_vec3 line = wk_sub(goal->position, position_of(run, cell));
    double distance = wk_length(run->walks ? wk_flatten(line) : line);
    if (goal->away) {
        return (float)fmax(goal->stop - distance, 0);
    }
    double reach = fmax(goal->stop, run->walks ? LEVEL_TOLERANCE : SPATIAL_TOLERANCE);
    double height_error = fabs(line.y - wk_clamp(line.y, goal->heights.min, goal->heights.max));
    return (float)(fmax(distance - reach, 0) + height_error);
}

static void reach_cell(search *run, uint32_t parent, wk_cell cell, float step_cost, manner how)
{
    search_space *space = run->space;
    float cost = step_cost + (parent == NO_NODE ? 0 : node_at(run, parent)->cost);
    slot *entry = slot_for(run, cell);
    uint32_t index = entry->node;
    if (entry->generation != space->generation) {
        index = space->nodes.count;
        *entry = (slot){space->generation, index};
        node *fresh = append(run, &space->nodes, sizeof(node));
        *fresh = (node){.cell = cell, .cost = INFINITY, .shortfall = shortfall_of(run, cell)};
    }
    node *reached = node_at(run, index);
    if (!reached->visited && cost < reached->cost) {
        reached->parent = parent;
        reached->steps = parent == NO_NODE ? 0 : node_at(run, parent)->steps + 1;
        reached->cost = cost;
        reached->manner = (uint8_t)how;
        open_node(run, (candidate){cost + GREED * reached->shortfall, index});
    }
    if (space->nodes.count * 2 > space->slots.count) {
        index_nodes(run, space->slots.count * 2);
    }
}

/* Looks for ground at the same level beyond a gap. */
static void try_leap(search *run, uint32_t parent, wk_cell from, wk_cell side)
{
    const mobility *body = run->body;
    wk_range widths = body->can->jump_range;
    wk_cell cell = from;
    for (int32_t stride = 1; stride + run->width - 2 <= widths.max; stride++) {
        cell = shifted(cell, side);
        area cells = area_of(run, cell);
        if (traits_in(body->world, cells, cell.y, cell.y + body->layers - 1) & WK_BLOCK_SOLID) {
            return;
        }
        if (traits_in(body->world, cells, cell.y - 1, cell.y - 1) & WK_BLOCK_SOLID) {
            int32_t gap = stride + run->width - 2;
            if (stride > 1 && gap >= widths.min && can_be_at(body, position_of(run, cell))) {
                reach_cell(run, parent, cell, (float)stride + LEAP_COST, BY_LEAP);
            }
            return;
        }
    }
}

/* Whether one step to the side is possible; `cell` becomes the node that it ends at. */
static bool can_step(const search *run, wk_cell *cell, wk_cell side)
{
    wk_cell from = *cell;
    *cell = shifted(from, side);
    if (!run->walks) {
        return can_be_at(run->body, position_of(run, *cell));
    }
    return step_onto(run->body, area_of(run, from), area_of(run, *cell), &cell->y) == STEP_OK;
}

static bool is_visited(const search *run, wk_cell cell)
{
    const slot *entry = slot_for(run, cell);
    return entry->generation == run->space->generation && node_at(run, entry->node)->visited;
}

/* Only a ladder can bring a walker to a node with no ground under it. */
static bool is_hanging(const search *run, wk_cell cell)
{
    return !(traits_in(run->body->world, area_of(run, cell), cell.y - 1, cell.y - 1) &
             WK_BLOCK_SOLID);
}

static float door_cost(const search *run, wk_cell cell)
{
    const mobility *body = run->body;
    bool shut = body->passes_doors &&
                traits_in(body->world, area_of(run, cell), cell.y, cell.y) & WK_BLOCK_SOLID;
    return shut ? DOOR_COST : 0;
}

static void try_rung(search *run, uint32_t parent, wk_cell to)
{
    if (can_hang_at(run->body, area_of(run, to), to.y) && is_hanging(run, to)) {
        reach_cell(run, parent, to, RUNG_COST, BY_LADDER);
    }
}

/* Tries the ways onto and along a ladder. Gives true for a node that is on one, once it has tried
 * the ways off it too. */
static bool expand_ladders(search *run, uint32_t index)
{
    wk_cell from = node_at(run, index)->cell;
    area cells = area_of(run, from);
    area around = {cells.min_x - 1, cells.min_z - 1, cells.max_x + 1, cells.max_z + 1};
    if (!(traits_in(run->body->world, around, from.y - 1, from.y + 1) & WK_BLOCK_CLIMBABLE)) {
        return false;
    }
    bool hangs = is_hanging(run, from);
    wk_cell below = shifted(from, (wk_cell){0, -1, 0});
    try_rung(run, index, shifted(from, (wk_cell){0, 1, 0}));
    if (hangs && can_be_at(run->body, position_of(run, below))) {
        reach_cell(run, index, below, RUNG_COST, BY_LADDER);
    } else if (hangs) {
        try_rung(run, index, below);
    }
    for (size_t i = 0; i < WK_COUNT(sides); i++) {
        wk_cell to = from;
        try_rung(run, index, shifted(from, sides[i]));
        if (hangs && can_step(run, &to, sides[i])) {
            reach_cell(run, index, to, RUNG_COST + fabsf((float)(to.y - from.y)), BY_LADDER);
        }
    }
    return hangs;
}

static void expand(search *run, uint32_t index)
{
    if (run->climbs && expand_ladders(run, index)) {
        return;
    }
    wk_cell from = node_at(run, index)->cell;
    bool level[WK_COUNT(sides)];
    for (size_t i = 0; i < WK_COUNT(sides); i++) {
        wk_cell to = from;
        bool possible = can_step(run, &to, sides[i]);
        float opening = possible ? door_cost(run, to) : 0;
        level[i] = possible && to.y == from.y && opening == 0;
        if (possible) {
            reach_cell(run, index, to, 1 + opening + HEIGHT_COST * fabsf((float)(to.y - from.y)),
                       BY_STEP);
        }
        if (run->walks && to.y < from.y && run->body->can->jump_range.max > 0) {
            try_leap(run, index, from, sides[i]);
        }
    }
    /* A diagonal step sweeps over both its neighbours, so all four must be on one level. */
    for (size_t i = 0; i < WK_COUNT(sides) && run->task->rules->diagonal; i++) {
        size_t next = (i + 1) % WK_COUNT(sides);
        wk_cell to = shifted(from, sides[i]);
        if (level[i] && level[next] && !is_visited(run, shifted(to, sides[next])) &&
            can_step(run, &to, sides[next]) && to.y == from.y) {
            reach_cell(run, index, to, DIAGONAL_COST, BY_STEP);
        }
    }
    for (int32_t rise = -1; rise <= 1 && !run->walks; rise += 2) {
        wk_cell to = from;
        if (can_step(run, &to, (wk_cell){0, rise, 0})) {
            reach_cell(run, index, to, 1, BY_STEP);
        }
    }
}

/* A body is seldom squarely on a node, so it starts from each that it overlaps and can get to. */
static void open_start(search *run)
{
    wk_vec3 start = run->task->start;
    wk_cell corner = {wk_floor(start.x - run->width / 2.0), layer_of(start.y),
                      wk_floor(start.z - run->width / 2.0)};
    for (int32_t i = 0; i < (run->walks ? 4 : 8); i++) {
        wk_cell cell = shifted(corner, (wk_cell){i & 1, i >> 2, i >> 1 & 1});
        wk_vec3 line = wk_sub(position_of(run, cell), start);
        line.y = run->walks ? 0 : line.y;
        double length = wk_length(line);
        wk_vec3 end;
        bool overlaps = fmax(fabs(line.x), fabs(line.z)) < run->width / 2.0 + run->body->half_width;
        if (overlaps && probe(run->task->body, start, wk_normalize(line), length, &end) >= length) {
            cell.y = run->walks ? layer_of(end.y) : cell.y;
            reach_cell(run, NO_NODE, cell, (float)length, BY_STEP);
        }
    }
}

static bool is_goal(const search *run, const node *reached)
{
    const errand *goal = run->task->goal;
    return reached->shortfall == 0 &&
           (!goal->touches || can_touch(run->task->body, position_of(run, reached->cell), goal));
}

static void write_path(const search *run, uint32_t last, wk_list *path)
{
    uint32_t count = 1;
    for (uint32_t at = last; at != NO_NODE; at = node_at(run, at)->parent) {
        count++;
    }
    wk_list_resize(run->plugin, path, sizeof(waypoint), count);
    waypoint *points = WK_ITEMS(waypoint, *path);
    points[0].position = run->task->start;
    for (uint32_t at = last; at != NO_NODE; at = node_at(run, at)->parent) {
        count--;
        points[count].position = position_of(run, node_at(run, at)->cell);
        points[count].leap = node_at(run, at)->manner == BY_LEAP;
        points[count].ladder = node_at(run, at)->manner == BY_LADDER;
    }
}

search_outcome find_path(wk_plugin *plugin, search_space *space, search_task *task, wk_list *path)
{
    const pathing *rules = task->rules;
    mobility body = *task->body;
    body.passes_doors = body.can->opens_doors;
    search run = {.plugin = plugin,
                  .space = space,
                  .task = task,
                  .body = &body,
                  .climbs = body.can->ladder_speed > 0 && body.can->medium == WK_MEDIUM_GROUND,
                  .width = wk_floor(2 * task->body->half_width + LEEWAY) + 1,
                  .walks = task->body->can->medium == WK_MEDIUM_GROUND};
    path->count = 0;
    space->nodes.count = 0;
    space->open.count = 0;
    index_nodes(&run, space->slots.count ? space->slots.count : FIRST_SLOTS);
    open_start(&run);
    uint32_t nearest = NO_NODE;
    while (space->open.count > 0 && task->nodes_used < task->node_limit) {
        uint32_t index = take_best(&space->open);
        node *best = node_at(&run, index);
        if (best->visited) {
            continue;
        }
        best->visited = true;
        task->nodes_used++;
        bool can_stop = best->manner != BY_LADDER || !is_hanging(&run, best->cell);
        if (can_stop && is_goal(&run, best)) {
            write_path(&run, index, path);
            return SEARCH_FOUND;
        }
        if (can_stop &&
            (nearest == NO_NODE || best->shortfall < node_at(&run, nearest)->shortfall)) {
            nearest = index;
        }
        if (best->steps < rules->most_steps) {
            expand(&run, index);
        } else {
            run.cut_short = true;
        }
    }
    if (rules->takes_best_path && nearest != NO_NODE &&
        node_at(&run, nearest)->steps + 1 >= rules->least_path_length) {
        write_path(&run, nearest, path);
    }
    return run.cut_short || space->open.count > 0 ? SEARCH_GAVE_UP : SEARCH_NO_PATH;
}

void free_search_space(wk_plugin *plugin, search_space *space)
{
    wk_list_free(plugin, &space->nodes);
    wk_list_free(plugin, &space->open);
    wk_list_free(plugin, &space->slots);
}
