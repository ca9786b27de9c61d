/* What stats.c and regeneration.c share. */
#ifndef NPC_STATS_H
#define NPC_STATS_H

#include "core.h"

/* A file under Entity/Stats. */
typedef struct stat_type {
    wk_stat first;
    wk_list regenerations;
} stat_type;

/* Never NULL: a stat that no pack declares has a type too. */
const stat_type *stat_type_of(const npc_plugin *self, wk_name stat);
named_number *find_number(const wk_list *numbers, wk_name name);
wk_stat stat_of(const wk_npcs *npcs, wk_entity entity, wk_name name);

/* Of the items of `regenerations`. */
extern const wk_layout regeneration_layout;
void build_regenerations(wk_reader *reader, const wk_list *regenerations);
/* Whether a rule may move the stat off its first value, so that every creature must keep it. */
bool drifts_unchanged(const stat_type *type, bool is_health);
/* Lets the creature's health regenerate from now on. Serial. */
void watch_health(npc_plugin *self, wk_entity entity);

#endif
