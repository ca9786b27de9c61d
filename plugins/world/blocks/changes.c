/* Filling, placing, damaging and using blocks: the service's calls, their events and commands. */
#include "outside/outside.h"

enum { MOST_FILLED_COLUMNS = 1024 * 1024, LARGEST_DOOR = 4 };

typedef struct block_request {
    wk_entity by;
    wk_vec3 position;
    wk_name block;
} block_request;

static const wk_field box_fields[] = {
    WK_VECTOR(wk_fill_event, corner, "from", .required = true, .help = "One corner of the box."),
    WK_VECTOR(wk_fill_event, opposite, "to", .required = true, .help = "The opposite corner."),
    WK_NAME(wk_fill_event, block, "block", .required = true,
            .help = "Such as Stone, Water or Empty."),
};

#define REQUEST_FIELDS                                                                             \
    WK_ENTITY(block_request, by, "who", .required = true,                                          \
              .help = "The player or NPC who does it."),                                           \
        WK_VECTOR(block_request, position, "position", .required = true,                           \
                  .help = "Where the block is.")

static const wk_field request_fields[] = {REQUEST_FIELDS};

static const wk_field placing_fields[] = {
    REQUEST_FIELDS,
    WK_NAME(block_request, block, "block", .required = true, .help = "What to put there."),
};

static const wk_field event_fields[] = {
    WK_VECTOR(wk_block_event, position, "position", .help = "The block's lowest corner."),
    WK_NAME(wk_block_event, block, "block", .help = "What was there."),
    WK_NAME(wk_block_event, now, "now", .help = "What is there now."),
    WK_ENTITY(wk_block_event, by, "by", .help = "Who did it."),
};

static wk_vec3 corner_of(wk_cell cell)
{
    return wk_vec(cell.x, cell.y, cell.z);
}

static wk_block block_in_cell(wk_world *world, wk_cell cell)
{
    return wk_block_at(world, cell.x, cell.y, cell.z);
}

static bool can_change(const world_plugin *self, wk_cell cell)
{
    return wk_within_world(corner_of(cell)) && (!has_game_terrain(self) || held_cube(self, cell));
}

static void announce(wk_world *world, wk_name type, wk_cell cell, wk_block was, wk_entity by)
{
    wk_block_event event = {corner_of(cell), wk_block_type_of(world, was)->name,
                            wk_block_type_of(world, block_in_cell(world, cell))->name, by};
    wk_emit(instance_of(world)->plugin, type, by ? by : WK_WORLD_ENTITY, &event, sizeof event);
}

wk_status fill_blocks(wk_world *world, wk_cell corner, wk_cell opposite, wk_name name)
{
    world_plugin *self = instance_of(world);
    if (has_game_terrain(self)) {
        return wk_fail(self->plugin, "the game owns the terrain, so it cannot be filled from here");
    }
    if (require_within_world(self->plugin, corner_of(corner)) != WK_OK ||
        require_within_world(self->plugin, corner_of(opposite)) != WK_OK) {
        return WK_FAILED;
    }
    wk_cell low = {lesser(corner.x, opposite.x), lesser(corner.y, opposite.y),
                   lesser(corner.z, opposite.z)};
    wk_cell high = {greater(corner.x, opposite.x), greater(corner.y, opposite.y),
                    greater(corner.z, opposite.z)};
    /* A thin wall touches as many chunks as a wide floor, so narrow sides count as a chunk's. */
    int64_t width = greater(high.x - low.x + 1, WK_CHUNK_SIZE);
    int64_t length = greater(high.z - low.z + 1, WK_CHUNK_SIZE);
    if (width * length > MOST_FILLED_COLUMNS) {
        return wk_fail(self->plugin,
                       "a box of %d by %d is too large: one fill covers at most 1024 by 1024 "
                       "columns, or a strip %d long",
                       high.x - low.x + 1, high.z - low.z + 1, MOST_FILLED_COLUMNS / WK_CHUNK_SIZE);
    }
    wk_block block = WK_EMPTY_BLOCK;
    if (!block_named(world, name, &block)) {
        return refuse_unknown_block(self, name);
    }
    paint_box(self, low, high, block);
    wk_fill_event event = {corner_of(low), corner_of(high), wk_block_type_of(world, block)->name};
    wk_emit(self->plugin, self->events.blocks_filled, WK_WORLD_ENTITY, &event, sizeof event);
    return WK_OK;
}

bool set_block(wk_world *world, wk_cell cell, wk_name name, wk_entity by)
{
    world_plugin *self = instance_of(world);
    wk_block block = WK_EMPTY_BLOCK;
    if (!can_change(self, cell) || (name && !admit_block(self, name, &block))) {
        return false;
    }
    wk_block was = block_in_cell(world, cell);
    if (was == block) {
        return false;
    }
    paint_box(self, cell, cell, block);
    announce(world, self->events.block_changed, cell, was, by);
    return true;
}

bool damage_block(wk_world *world, wk_cell cell, wk_entity by)
{
    wk_block block = block_in_cell(world, cell);
    if (block != WK_EMPTY_BLOCK) {
        announce(world, instance_of(world)->events.block_damaged, cell, block, by);
    }
    return block != WK_EMPTY_BLOCK;
}

typedef struct doorway {
    wk_world *world;
    wk_cell low;
    wk_cell high;
    bool occupied;
} doorway;

/* A door's leaf is the run of like blocks above and below the one that is used. */
static void widen_to_leaf(doorway *door, wk_block block)
{
    wk_cell used = door->low;
    while (door->low.y > greater(used.y - LARGEST_DOOR + 1, WK_LOWEST_Y) &&
           wk_block_at(door->world, used.x, door->low.y - 1, used.z) == block) {
        door->low.y--;
    }
    while (door->high.y < lesser(used.y + LARGEST_DOOR - 1, WK_HIGHEST_Y) &&
           wk_block_at(door->world, used.x, door->high.y + 1, used.z) == block) {
        door->high.y++;
    }
}

static bool check_doorway(void *context, const wk_neighbour *candidate)
{
    const double tolerance = 1e-6;
    doorway *door = context;
    const wk_body *body = wk_body_of(door->world, candidate->entity);
    double reach = body->half_width + 0.5 - tolerance;
    door->occupied = fabs(candidate->offset.x) < reach && fabs(candidate->offset.z) < reach &&
                     body->position.y < door->high.y + 1 &&
                     body->position.y + body->height > door->low.y;
    return !door->occupied;
}

bool use_block(wk_world *world, wk_cell cell, wk_entity by)
{
    world_plugin *self = instance_of(world);
    wk_block was = block_in_cell(world, cell);
    if (was == WK_EMPTY_BLOCK || !can_change(self, cell)) {
        return false;
    }
    wk_name next = name_when_used(self, was);
    wk_block block = was;
    if (next && admit_block(self, next, &block)) {
        doorway door = {world, cell, cell, false};
        if (wk_block_type_of(world, was)->traits & WK_BLOCK_DOOR) {
            widen_to_leaf(&door, was);
        }
        if (wk_block_type_of(world, block)->traits & WK_BLOCK_SOLID) {
            wk_query around = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                               .centre = wk_cell_centre(door.low),
                               .range = 2 * LARGEST_DOOR};
            wk_each_nearby(world, &around, check_doorway, &door);
        }
        if (door.occupied) {
            return false;
        }
        paint_box(self, door.low, door.high, block);
    }
    announce(world, self->events.block_used, cell, was, by);
    return true;
}

static wk_status run_fill(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const wk_fill_event *box = arguments;
    if (require_within_world(plugin, box->corner) != WK_OK ||
        require_within_world(plugin, box->opposite) != WK_OK) {
        return WK_FAILED;
    }
    return fill_blocks(plugin->instance, wk_cell_of(box->corner), wk_cell_of(box->opposite),
                       box->block);
}

static wk_status require_block(wk_plugin *plugin, wk_vec3 position)
{
    if (require_within_world(plugin, position) != WK_OK) {
        return WK_FAILED;
    }
    wk_cell cell = wk_cell_of(position);
    if (block_in_cell(plugin->instance, cell) == WK_EMPTY_BLOCK) {
        return wk_fail(plugin, "there is no block at %d %d %d", cell.x, cell.y, cell.z);
    }
    return WK_OK;
}

static wk_status run_place(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const block_request *request = arguments;
    wk_block block = WK_EMPTY_BLOCK;
    if (require_within_world(plugin, request->position) != WK_OK) {
        return WK_FAILED;
    }
    if (!block_named(plugin->instance, request->block, &block)) {
        return refuse_unknown_block(plugin->instance, request->block);
    }
    wk_cell cell = wk_cell_of(request->position);
    wk_put_bool(reply, "changed", set_block(plugin->instance, cell, request->block, request->by));
    return WK_OK;
}

static wk_status run_break(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const block_request *request = arguments;
    wk_status status = require_block(plugin, request->position);
    if (status == WK_OK) {
        set_block(plugin->instance, wk_cell_of(request->position), 0, request->by);
    }
    return status;
}

static wk_status run_hit(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const block_request *request = arguments;
    wk_status status = require_block(plugin, request->position);
    if (status == WK_OK) {
        damage_block(plugin->instance, wk_cell_of(request->position), request->by);
    }
    return status;
}

static wk_status run_use(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const block_request *request = arguments;
    if (require_block(plugin, request->position) != WK_OK) {
        return WK_FAILED;
    }
    if (!use_block(plugin->instance, wk_cell_of(request->position), request->by)) {
        return wk_fail(plugin, "it cannot close while someone stands in it");
    }
    return WK_OK;
}

static wk_name add_block_event(wk_plugin *plugin, const char *name, const char *help)
{
    return WK_ADD_EVENT(plugin, .name = name, .help = help,
                        .config = WK_LAYOUT(wk_block_event, event_fields));
}

static void add_block_command(wk_plugin *plugin, const char *name,
                              wk_status (*run)(wk_plugin *, const void *, wk_reply *),
                              const char *help)
{
    WK_ADD_COMMAND(plugin, .name = name, .run = run, .help = help,
                   .config = WK_LAYOUT(block_request, request_fields));
}

void add_block_changes(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->events.block_changed =
        add_block_event(plugin, WK_EVENT_BLOCK_CHANGED, "A block was placed or broken.");
    self->events.block_damaged =
        add_block_event(plugin, WK_EVENT_BLOCK_DAMAGED, "A block was struck.");
    self->events.block_used = add_block_event(plugin, WK_EVENT_BLOCK_USED, "A block was used.");
    self->events.blocks_filled = WK_ADD_EVENT(plugin, .name = WK_EVENT_BLOCKS_FILLED,
                                              .help = "A box was filled with one block.",
                                              .config = WK_LAYOUT(wk_fill_event, box_fields));

    WK_ADD_COMMAND(plugin, .name = "fill", .run = run_fill,
                   .help = "Sets every block in a box, both corners included.",
                   .config = WK_LAYOUT(wk_fill_event, box_fields));
    WK_ADD_COMMAND(plugin, .name = "block place", .run = run_place,
                   .help = "Has someone put one block down.",
                   .config = WK_LAYOUT(block_request, placing_fields));
    add_block_command(plugin, "block break", run_break, "Has someone break a block.");
    add_block_command(plugin, "block hit", run_hit,
                      "Has someone strike a block without breaking it.");
    add_block_command(plugin, "block use", run_use, "Has someone use a block, such as a door.");
}
