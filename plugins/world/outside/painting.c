/* Puts a whole cube among a chunk's edits, in one pass over them. */
#include "outside.h"
#include "sorted.h"

/* `blocks` is NULL, or has the cube's part of this column from the bottom up. */
static void merge_column(wk_plugin *plugin, wk_list *merged, edit span, const edit *old,
                         uint32_t count, const wk_name *blocks)
{
    for (uint32_t i = 0; i < count; i++) {
        append_edit(plugin, merged, span.column, greater(old[i].bottom, span.top), old[i].top,
                    old[i].block);
    }
    for (int32_t y = CUBE_SIDE - 1; blocks && y >= 0; y--) {
        append_edit(plugin, merged, span.column, span.bottom + y, span.bottom + y + 1, blocks[y]);
    }
    for (uint32_t i = 0; i < count; i++) {
        append_edit(plugin, merged, span.column, old[i].bottom, lesser(old[i].top, span.bottom),
                    old[i].block);
    }
}

static void copy_edits(wk_plugin *plugin, wk_list *to, const wk_list *from, uint32_t first,
                       uint32_t end)
{
    if (end > first) {
        wk_list_resize(plugin, to, sizeof(edit), to->count + end - first);
        memcpy(WK_ITEMS(edit, *to) + to->count - (end - first), WK_ITEMS(edit, *from) + first,
               (end - first) * sizeof(edit));
    }
}

static bool are_same_edits(const edit *a, const edit *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (a[i].bottom != b[i].bottom || a[i].top != b[i].top || a[i].block != b[i].block) {
            return false;
        }
    }
    return true;
}

/* Gives whether any column has changed. Those that have are composed anew. */
static bool merge_cube(world_plugin *self, chunk *target, const wk_list *old, wk_cell corner,
                       const wk_name *blocks, wk_list *merged)
{
    static const edit none;
    const edit *edits = old->count ? old->items : &none;
    bool changed = false;
    uint32_t next = 0;
    for (int32_t i = 0; i < CUBE_SIDE * CUBE_SIDE; i++) {
        int32_t column = column_index(corner.x + i % CUBE_SIDE, corner.z + i / CUBE_SIDE);
        uint32_t first = i % CUBE_SIDE ? next : first_edit_from(old, column);
        copy_edits(self->plugin, merged, old, next, first);
        for (next = first; next < old->count && edits[next].column == column;) {
            next++;
        }
        uint32_t start = merged->count;
        edit span = {(int16_t)column, (int16_t)corner.y, (int16_t)(corner.y + CUBE_SIDE), 0};
        merge_column(self->plugin, merged, span, edits + first, next - first,
                     blocks ? blocks + (ptrdiff_t)i * CUBE_SIDE : NULL);
        uint32_t count = merged->count - start;
        const edit *now = count ? WK_ITEMS(edit, *merged) + start : &none;
        if (count != next - first || !are_same_edits(now, edits + first, count)) {
            compose_column(self, target, column, now, count);
            changed = true;
        }
    }
    copy_edits(self->plugin, merged, old, next, old->count);
    return changed;
}

void paint_cube(world_plugin *self, wk_cell corner, const wk_name *blocks)
{
    int64_t key = chunk_key(corner.x >> WK_CHUNK_BITS, corner.z >> WK_CHUNK_BITS);
    chunk *target = chunk_at(self, corner.x, corner.z);
    chunk_edits *edited = sorted_add(self->plugin, &self->outside->edits, sizeof *edited, key);
    wk_list merged = {0};
    /* A stamp need only change with the blocks, and counting is cheaper than hashing them. */
    if (merge_cube(self, target, &edited->edits, corner, blocks, &merged)) {
        edited->stamp += mix(++self->outside->changes, key);
    }
    wk_list_free(self->plugin, &edited->edits);
    edited->edits = merged;
    finish_painting(self, target, edited);
}
