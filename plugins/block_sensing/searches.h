/* What the three parts of a block search share: searches.c decides when one runs, block_scan.c
 * runs it, and block_memory.c keeps its answer. */
#ifndef BLOCK_SENSING_SEARCHES_H
#define BLOCK_SENSING_SEARCHES_H

#include "sensing.h"

#include <support/scheduler.h>

typedef struct search_settings {
    int32_t columns_per_tick;
} search_settings;

typedef struct search_turns {
    turn_record turns;
    bool spent;
    bool any_reserved;
} search_turns;

typedef struct request {
    wk_entity npc;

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

typedef struct search_queue {
    search_settings settings;
    wk_component *turns;
    scheduler requests;
    wk_map reserved; /* a set of cell_key and holder_key, from index until apply */
    wk_map surveys;
    wk_arena *survey_memory;
} search_queue;

static inline search_queue *queue_of(const wk_plugin *plugin)
{
    return instance_of(plugin)->queue;
}

static inline uint64_t scramble(uint64_t value)
{
    return wk_random_bits(&(wk_random){value});
}

/* Different for any two cells of the world. */
static inline uint64_t cell_key(wk_cell cell)
{
    const uint64_t side = (uint64_t)4 * WK_WORLD_REACH;
    const uint64_t height = WK_HIGHEST_Y - WK_LOWEST_Y + 1;
    return ((uint64_t)cell.x * side + (uint64_t)cell.z) * height + (uint64_t)cell.y;
}

/* block_scan.c. Sets the request's `found`, `cell` and `score`. Any thread. */
void scan_area(sensing_plugin *self, request *asked);
/* Surveys the chunks of its area, for later scans. Only while no scan runs. */
void survey_area(sensing_plugin *self, request *asked);
/* Drops all surveys if there are too many. Likewise. */
void trim_surveys(wk_plugin *plugin, search_queue *queue);

/* block_memory.c */
void add_block_memory(wk_plugin *plugin);
/* Fills `reserved` from all memories. While no scan runs. */
void index_reservations(sensing_plugin *self);
bool is_reserved_by_another(const sensing_plugin *self, wk_entity npc, wk_cell cell);
/* Serial. */
void remember_answer(sensing_plugin *self, const request *asked);

#endif
