/* What NPCs make of the blocks around them. */
#ifndef BLOCK_SENSING_H
#define BLOCK_SENSING_H

#include <support/lists.h>
#include <wildkin/npc.h>

/* What an NPC knows of one set of blocks. All its sensors for that set share it. */
typedef struct block_find {
    wk_name set;
    bool lone; /* `set` names one block */
    bool found;
    bool reserved;
    wk_vec3 position;   /* the block's centre */
    wk_name block;      /* what it was when found */
    int64_t retry_tick; /* before this, a search no larger than the one that failed is not made */
    double failed_range;
    double failed_height;
} block_find;

typedef struct block_memory {
    wk_list finds;
} block_memory;

typedef struct block_search {
    wk_asset_ref set;
    double range;
    double height;
    bool random;
    bool reserve;
    bool lone;
} block_search;

typedef enum search_outcome { SEARCH_PENDING, SEARCH_FAILED, SEARCH_FOUND } search_outcome;

typedef struct sensing_plugin {
    wk_plugin *plugin;
    wk_world *world;
    wk_npcs *npcs;
    wk_component *memories;
    wk_component *recent_changes;
    wk_list changed_blocks; /* of wk_block: the type of each recent change */
    wk_name ray_family;
    struct search_queue *queue;
} sensing_plugin;

static inline sensing_plugin *instance_of(const wk_plugin *plugin)
{
    return plugin->instance;
}

static inline sensing_plugin *sensing_of(const wk_npcs *npcs)
{
    return instance_of(wk_provider_of(npcs, WK_PART_BLOCK_SENSING));
}

static inline wk_name block_name_at(wk_world *world, wk_vec3 position)
{
    return wk_block_type_of(world, wk_block_around(world, position))->name;
}

void add_block_searches(wk_plugin *plugin);
void free_block_searches(sensing_plugin *self);
/* Searches now if the budget allows, and else asks for a turn. Either way, the answer to a search
 * that ran is in memory by the next tick. */
search_outcome request_block_search(wk_npc *npc, const block_search *search, wk_vec3 *position);
/* Forgets what was found of `sets`, a list of wk_asset_ref; of every set if it is empty. */
void forget_blocks(const wk_npc *npc, const wk_list *sets);
/* NULL if the NPC has never had an answer about this set. */
block_find *recall_block(const sensing_plugin *self, wk_entity npc, const block_search *search);
bool is_within_search(const block_search *search, wk_vec3 feet, wk_vec3 position);

void add_block_sensors(wk_plugin *plugin);
bool find_block(wk_npc *npc, wk_name block, double range, wk_vec3 *position);

void add_block_changes(wk_plugin *plugin);
void add_block_actions(wk_plugin *plugin);
void add_search_rays(wk_plugin *plugin);

#endif
