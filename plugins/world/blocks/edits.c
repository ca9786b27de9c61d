/* Edits: the state that says how the world differs from its terrain. */
#include "outside/outside.h"
#include "sorted.h"

/* A chunk's stale layers are cleared out when it holds this many more than its edits can need. */
enum { SPARE_LAYERS = 16 * CHUNK_COLUMNS };

typedef struct world_edits {
    wk_list chunks; /* of chunk_edits, sorted */
} world_edits;

static const wk_field edit_fields[] = {
    WK_INT(edit, column, "column", .help = "Its place in the chunk, row by row."),
    WK_INT(edit, bottom, "bottom", .help = "The y of its lowest block."),
    WK_INT(edit, top, "top", .help = "The y above its highest block."),
    WK_NAME(edit, block, "block", .help = "What is there."),
};
static const wk_layout edit_layout = WK_LAYOUT(edit, edit_fields);

static const wk_field chunk_fields[] = {
    WK_INT(chunk_edits, key, "key", .help = "The chunk's z and x, in 32 bits each."),
    WK_INT(chunk_edits, stamp, "stamp", .help = "The sum of its edits' hashes."),
    WK_RECORD(chunk_edits, edits, "edits", .list = true, .layout = &edit_layout,
              .help = "The stretches that differ from the terrain."),
};
static const wk_layout chunk_layout = WK_LAYOUT(chunk_edits, chunk_fields);

static const wk_field world_fields[] = {
    WK_RECORD(world_edits, chunks, "chunks", .list = true, .layout = &chunk_layout,
              .help = "The chunks that have edits."),
};

/* One block being set in a stretch of some columns of one chunk. */
typedef struct stroke {
    world_plugin *self;
    chunk *target;
    chunk_edits *edited;
    int32_t bottom;
    int32_t top;
    wk_block block;
    wk_list column; /* of edit: the column at hand, as it is to be */
} stroke;

static wk_list *edited_chunks(const world_plugin *self)
{
    if (has_game_terrain(self)) {
        return &self->outside->edits;
    }
    return &((world_edits *)wk_singleton(self->edits))->chunks;
}

const chunk_edits *edits_of_chunk(const world_plugin *self, int32_t chunk_x, int32_t chunk_z)
{
    return sorted_find(edited_chunks(self), sizeof(chunk_edits), chunk_key(chunk_x, chunk_z));
}

uint32_t edited_chunk_count(const world_plugin *self)
{
    return edited_chunks(self)->count;
}

static void update_level(world_plugin *self)
{
    const uint32_t plain = WK_BLOCK_SOLID | WK_BLOCK_OPAQUE;
    const wk_block_type *types = self->service.block_types;
    self->service.level = self->settings.terrain == TERRAIN_FLAT && !edited_chunk_count(self) &&
                          types[BLOCK_GRASS].traits == plain && types[BLOCK_DIRT].traits == plain &&
                          types[BLOCK_STONE].traits == plain;
}

void append_edit(wk_plugin *plugin, wk_list *edits, int32_t column, int32_t bottom, int32_t top,
                 wk_name block)
{
    if (bottom >= top) {
        return;
    }
    edit *last = edits->count ? &WK_ITEMS(edit, *edits)[edits->count - 1] : NULL;
    if (last && last->block == block && last->bottom == top && last->column == column) {
        last->bottom = (int16_t)bottom;
        return;
    }
    edit *added = wk_list_push(plugin, edits, sizeof *added);
    *added = (edit){(int16_t)column, (int16_t)bottom, (int16_t)top, block};
}

static void add_stretch(stroke *paint, int32_t column, int32_t bottom, int32_t top, wk_name block)
{
    append_edit(paint->self->plugin, &paint->column, column, bottom, top, block);
}

/* What is left of the old edits above the stroke, the stroke where the terrain differs from it, and
 * what is left below. */
static void plan_column(stroke *paint, int32_t column, uint32_t first, uint32_t end)
{
    const edit *old = paint->edited->edits.items;
    wk_name name = wk_block_type_of(&paint->self->service, paint->block)->name;
    paint->column.count = 0;
    for (uint32_t i = first; i < end; i++) {
        add_stretch(paint, column, greater(old[i].bottom, paint->top), old[i].top, old[i].block);
    }
    for (int32_t top = paint->top, bottom = 0; top > paint->bottom; top = bottom) {
        if (natural_run(paint->target->natural, column, top - 1, &bottom) != paint->block) {
            add_stretch(paint, column, greater(bottom, paint->bottom), top, name);
        }
    }
    for (uint32_t i = first; i < end; i++) {
        add_stretch(paint, column, old[i].bottom, lesser(old[i].top, paint->bottom), old[i].block);
    }
}

static uint64_t hash_edits(const stroke *paint, const wk_list *list, uint32_t first, uint32_t end)
{
    uint64_t sum = 0;
    for (uint32_t i = first; i < end; i++) {
        const edit *one = &WK_ITEMS(edit, *list)[i];
        uint64_t hash = hash_of_block(paint->self, admitted_block(paint->self, one->block));
        sum += mix(mix(mix(mix(hash, paint->edited->key), one->column), one->bottom), one->top);
    }
    return sum;
}

uint32_t first_edit_from(const wk_list *edits, int32_t column)
{
    uint32_t index = 0;
    for (uint32_t step = 1U << 31; step; step /= 2) {
        bool inside = step <= edits->count - index;
        if (inside && WK_ITEMS(edit, *edits)[index + step - 1].column < column) {
            index += step;
        }
    }
    return index;
}

/* Puts the planned column in the place of the edits from `first` up to `end`. */
static void splice_column(stroke *paint, uint32_t first, uint32_t end)
{
    wk_list *edits = &paint->edited->edits;
    uint32_t after = edits->count - end;
    uint32_t planned = paint->column.count;
    wk_list_resize(paint->self->plugin, edits, sizeof(edit), edits->count + planned + 1);
    edit *all = edits->items;
    memmove(&all[first + planned], &all[end], after * sizeof(edit));
    for (uint32_t i = 0; i < planned; i++) {
        all[first + i] = WK_ITEMS(edit, paint->column)[i];
    }
    edits->count = first + planned + after;
}

static void paint_column(stroke *paint, int32_t column)
{
    chunk_edits *edited = paint->edited;
    uint32_t first = first_edit_from(&edited->edits, column);
    uint32_t end = first_edit_from(&edited->edits, column + 1);
    plan_column(paint, column, first, end);
    edited->stamp -= hash_edits(paint, &edited->edits, first, end);
    edited->stamp += hash_edits(paint, &paint->column, 0, paint->column.count);
    splice_column(paint, first, end);
    compose_column(paint->self, paint->target, column, paint->column.items, paint->column.count);
}

void finish_painting(world_plugin *self, chunk *target, chunk_edits *edited)
{
    target->view.stamp = edited->stamp;
    if (edited->edits.count == 0) {
        wk_list_free(self->plugin, &edited->edits);
        sorted_remove(edited_chunks(self), sizeof(chunk_edits), edited->key);
        compose_chunk(self, target, NULL);
    } else if (target->layers.count > 4 * edited->edits.count + SPARE_LAYERS) {
        compose_chunk(self, target, edited);
    }
}

static void paint_chunk(stroke *paint, wk_cell low, wk_cell high)
{
    world_plugin *self = paint->self;
    int64_t key = chunk_key(low.x >> WK_CHUNK_BITS, low.z >> WK_CHUNK_BITS);
    paint->target = chunk_at(self, low.x, low.z);
    paint->edited = sorted_add(self->plugin, edited_chunks(self), sizeof(chunk_edits), key);
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            paint_column(paint, column_index(x, z));
        }
    }
    finish_painting(self, paint->target, paint->edited);
}

void paint_box(world_plugin *self, wk_cell low, wk_cell high, wk_block block)
{
    const int32_t last = WK_CHUNK_SIZE - 1;
    stroke paint = {.self = self, .bottom = low.y, .top = high.y + 1, .block = block};
    for (int32_t z = low.z; z <= high.z; z = (z | last) + 1) {
        for (int32_t x = low.x; x <= high.x; x = (x | last) + 1) {
            wk_cell far = {lesser(x | last, high.x), high.y, lesser(z | last, high.z)};
            paint_chunk(&paint, (wk_cell){x, low.y, z}, far);
        }
    }
    wk_list_free(self->plugin, &paint.column);
    update_level(self);
}

/* Edited chunks are sorted by row, so only those in the rectangle's rows are visited. */
uint64_t stamp_between(wk_world *world, wk_vec3 corner, wk_vec3 opposite)
{
    const wk_list *chunks = edited_chunks(instance_of(world));
    if (chunks->count == 0) {
        return 0;
    }
    int32_t west = wk_floor(fmin(corner.x, opposite.x)) >> WK_CHUNK_BITS;
    int32_t east = wk_floor(fmax(corner.x, opposite.x)) >> WK_CHUNK_BITS;
    int32_t north = wk_floor(fmin(corner.z, opposite.z)) >> WK_CHUNK_BITS;
    int32_t south = wk_floor(fmax(corner.z, opposite.z)) >> WK_CHUNK_BITS;
    const chunk_edits *all = chunks->items;
    uint64_t stamp = 0;
    for (uint32_t i = sorted_place(chunks, sizeof *all, chunk_key(0, north));
         i < chunks->count && all[i].key < chunk_key(0, south + 1); i++) {
        int32_t x = (int32_t)(uint32_t)all[i].key;
        stamp += x >= west && x <= east ? all[i].stamp : 0;
    }
    return stamp;
}

/* Whether `one` is in bounds, and follows `before` as edits must. */
static bool is_sound(const edit *one, const edit *before)
{
    bool ordered = !before || before->column < one->column ||
                   (before->column == one->column && before->bottom >= one->top);
    return ordered && one->block && one->column >= 0 && one->column < CHUNK_COLUMNS &&
           one->bottom >= WK_LOWEST_Y && one->bottom < one->top && one->top <= WK_HIGHEST_Y + 1;
}

/* Numbers every block that the edits name, since other threads cannot. The edits may have come from
 * a file, so they are checked too. */
wk_status prepare_edits(world_plugin *self)
{
    const wk_list *chunks = edited_chunks(self);
    for (uint32_t i = 0; i < chunks->count; i++) {
        const wk_list *edits = &WK_ITEMS(chunk_edits, *chunks)[i].edits;
        for (uint32_t j = 0; j < edits->count; j++) {
            const edit *one = &WK_ITEMS(edit, *edits)[j];
            wk_block block = WK_EMPTY_BLOCK;
            if (!is_sound(one, j ? one - 1 : NULL)) {
                return wk_fail(self->plugin, "the world's edited blocks are damaged");
            }
            if (!admit_block(self, one->block, &block)) {
                return wk_fail(self->plugin, "the world has more than %d types of block",
                               MOST_BLOCK_TYPES);
            }
        }
    }
    update_level(self);
    return WK_OK;
}

void add_edits(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->edits = WK_ADD_COMPONENT(plugin, .name = "block_edits", .singleton = true, .hidden = true,
                                   .help = "How the world's blocks differ from its terrain.",
                                   .state = WK_LAYOUT(world_edits, world_fields));
}
