/* The `terrain` command: one chunk as it looks from above, for maps. */
#include "blocks.h"

typedef struct survey_request {
    int32_t x;
    int32_t z;
} survey_request;

static const wk_field survey_fields[] = {
    WK_INT(survey_request, x, "x", .required = true, WK_BETWEEN(-WK_WORLD_REACH, WK_WORLD_REACH),
           .help = "The X of any block in the chunk."),
    WK_INT(survey_request, z, "z", .required = true, WK_BETWEEN(-WK_WORLD_REACH, WK_WORLD_REACH),
           .help = "Its Z."),
};

typedef struct top_blocks {
    wk_block blocks[CHUNK_COLUMNS];
    uint32_t count;
} top_blocks;

static uint32_t index_in(top_blocks *seen, wk_block block)
{
    uint32_t index = 0;
    while (index < seen->count && seen->blocks[index] != block) {
        index++;
    }
    seen->blocks[index] = block;
    seen->count += index == seen->count;
    return index;
}

static wk_status run_survey(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const survey_request *asked = arguments;
    wk_world *world = plugin->instance;
    const wk_chunk *area = wk_chunk_at(world, asked->x, asked->z);
    top_blocks seen = {0};
    wk_put_number(reply, "x", area->x * WK_CHUNK_SIZE);
    wk_put_number(reply, "z", area->z * WK_CHUNK_SIZE);
    wk_put_list(reply, "heights");
    for (uint32_t i = 0; i < CHUNK_COLUMNS; i++) {
        wk_put_number(reply, NULL, area->columns[i].top);
    }
    wk_put_end(reply);
    wk_put_list(reply, "tops");
    for (uint32_t i = 0; i < CHUNK_COLUMNS; i++) {
        const wk_column *column = &area->columns[i];
        wk_put_number(reply, NULL, index_in(&seen, wk_block_in(area, column, column->top - 1)));
    }
    wk_put_end(reply);
    wk_put_list(reply, "blocks");
    for (uint32_t i = 0; i < seen.count; i++) {
        wk_put_name(reply, NULL, wk_block_type_of(world, seen.blocks[i])->name);
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_survey(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "terrain", .run = run_survey, .read_only = true,
                   .help = "Gives the height and top block of each column of a chunk, row by row.",
                   .config = WK_LAYOUT(survey_request, survey_fields));
}
