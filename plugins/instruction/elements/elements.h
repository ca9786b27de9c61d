/* The element types of this plugin, and what the rest of it needs from them. */
#ifndef INSTRUCTION_ELEMENTS_H
#define INSTRUCTION_ELEMENTS_H

#include "engine.h"

struct builder;

void add_logic(wk_plugin *plugin);
void add_flags(wk_plugin *plugin);
void add_states(wk_plugin *plugin);
void add_motions(wk_plugin *plugin);
void add_messages(wk_plugin *plugin);

void add_timers(wk_plugin *plugin);
/* Counts one timer down by a tick. */
void advance_timer(const wk_npc *npc, void *slot);
void put_timers(wk_plugin *plugin, wk_reply *reply, const wk_role *role, const char *memory);

void add_delays(wk_plugin *plugin);
/* Counts one Defer down by a tick, and runs its action when that is due. */
void advance_deferral(wk_npc *npc, const element *defer);

void add_flow(wk_plugin *plugin);
void rewind_state(wk_reader *reader);
void rearm_siblings(wk_npc *npc);
void add_for_each(wk_plugin *plugin);
wk_slot claim_places(wk_reader *reader);
/* Once a role is read: finds the instructions that each ResetInstructions names. */
void resolve_reset_names(struct builder *build);

void add_stand_ins(wk_plugin *plugin);
void add_stand_in_patterns(const engine *self);
bool is_stand_in(const wk_entry *type);
void read_stand_in(struct builder *build, element *made, bool can_be_mocked);

/* In a build callback: lets the walk decide the sensor without calling it. */
void make_quick(wk_reader *reader, quick_test test);

#endif
