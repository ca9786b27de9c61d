/* Columns as layers: building one, and laying edits over terrain. */
#include "blocks.h"

column_builder begin_column(world_plugin *self, wk_list *layers, int32_t top)
{
    wk_column column = {(int16_t)top, WK_LOWEST_Y, layers->count};
    return (column_builder){.self = self, .layers = layers, .column = column, .reached = top};
}

/* A layer that would end at or above what is already stacked is passed over. */
void stack_layer(column_builder *builder, wk_block block, int32_t bottom)
{
    if (bottom >= builder->reached) {
        return;
    }
    wk_list *layers = builder->layers;
    bool first = layers->count == builder->column.first_layer;
    uint32_t traits = wk_block_type_of(&builder->self->service, block)->traits;
    if (!builder->grounded && traits & WK_BLOCK_SOLID) {
        builder->grounded = true;
        builder->column.ground = (int16_t)builder->reached;
    }
    builder->reached = bottom;
    if (first && block == WK_EMPTY_BLOCK) {
        builder->column.top = (int16_t)bottom;
        return;
    }
    if (first || WK_ITEMS(wk_layer, *layers)[layers->count - 1].block != block) {
        wk_list_push(builder->self->plugin, layers, sizeof(wk_layer));
    }
    uint16_t depth = bottom == NO_BOTTOM ? WK_BOTTOMLESS : (uint16_t)(builder->column.top - bottom);
    WK_ITEMS(wk_layer, *layers)[layers->count - 1] = (wk_layer){depth, block};
}

wk_block natural_run(const tile *natural, int32_t column, int32_t y, int32_t *bottom)
{
    int32_t top = natural->columns[column].top;
    if (y >= top) {
        *bottom = top;
        return WK_EMPTY_BLOCK;
    }
    const wk_layer *layer = WK_ITEMS(wk_layer, natural->layers);
    layer += natural->columns[column].first_layer;
    while (layer->depth != WK_BOTTOMLESS && y < top - layer->depth) {
        layer++;
    }
    *bottom = layer->depth == WK_BOTTOMLESS ? NO_BOTTOM : top - layer->depth;
    return layer->block;
}

static void copy_terrain(world_plugin *self, chunk *target)
{
    const tile *natural = target->natural;
    wk_list_resize(self->plugin, &target->columns, sizeof(wk_column), CHUNK_COLUMNS);
    memcpy(target->columns.items, natural->columns, sizeof natural->columns);
    wk_list_resize(self->plugin, &target->layers, sizeof(wk_layer), natural->layers.count);
    memcpy(target->layers.items, natural->layers.items, natural->layers.count * sizeof(wk_layer));
}

/* The column's old layers stay behind, since others may share them, until compose_chunk. */
void compose_column(world_plugin *self, chunk *target, int32_t column, const edit *edits,
                    uint32_t count)
{
    if (target->columns.count == 0) {
        copy_terrain(self, target);
    }
    int32_t top = target->natural->columns[column].top;
    if (count > 0) {
        /* Over the highest of a game's chunks there is taken to be sky. */
        top = self->settings.terrain == TERRAIN_GAME ? edits[0].top : greater(top, edits[0].top);
    }
    column_builder builder = begin_column(self, &target->layers, top);
    for (uint32_t next = 0; builder.reached != NO_BOTTOM;) {
        int32_t next_top = next < count ? edits[next].top : NO_BOTTOM;
        if (next_top >= builder.reached) {
            wk_block block = admitted_block(self, edits[next].block);
            target->glows |= wk_length(asset_of_block(self, block)->glow) > 0;
            stack_layer(&builder, block, edits[next++].bottom);
        } else {
            int32_t bottom = 0;
            wk_block block = natural_run(target->natural, column, builder.reached - 1, &bottom);
            stack_layer(&builder, block, greater(bottom, next_top));
        }
    }
    WK_ITEMS(wk_column, target->columns)[column] = builder.column;
    target->view.columns = target->columns.items;
    target->view.layers = target->layers.items;
}

void compose_chunk(world_plugin *self, chunk *target, const chunk_edits *edited)
{
    wk_list_free(self->plugin, &target->columns);
    wk_list_free(self->plugin, &target->layers);
    target->glows = false;
    target->view.columns = target->natural->columns;
    target->view.layers = target->natural->layers.items;
    target->view.stamp = edited ? edited->stamp : 0;
    for (uint32_t first = 0, end = 0; edited && first < edited->edits.count; first = end) {
        const edit *edits = edited->edits.items;
        while (end < edited->edits.count && edits[end].column == edits[first].column) {
            end++;
        }
        compose_column(self, target, edits[first].column, &edits[first], end - first);
    }
}
