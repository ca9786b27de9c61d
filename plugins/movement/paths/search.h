/* A* over blocks, for one body. It reads only blocks, so any thread may run one. */
#ifndef MOVEMENT_PATHS_SEARCH_H
#define MOVEMENT_PATHS_SEARCH_H

#include "paths/journey.h"

/* One thread's working memory, which is kept between searches so that it need not grow again. */
typedef struct search_space {
    wk_list nodes;
    wk_list open;
    wk_list slots;
    uint32_t generation;
    char padding[76]; /* keeps two threads' spaces off one cache line */
} search_space;

typedef struct search_task {
    const mobility *body;
    const pathing *rules;
    const errand *goal;
    wk_vec3 start;
    uint32_t node_limit;
    uint32_t nodes_used; /* set by the search */
} search_task;

/* Fills `path` with the waypoints from the start to the goal, or as near to it as the search came.
 * It is left empty when there is nowhere better to go. */
search_outcome find_path(wk_plugin *plugin, search_space *space, search_task *task, wk_list *path);

void free_search_space(wk_plugin *plugin, search_space *space);

/* smoothing.c */
void shorten_path(const mobility *body, const pathing *rules, wk_list *path);

#endif
