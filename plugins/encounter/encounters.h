/* What the files of the `encounter` plugin share. */
#ifndef ENCOUNTER_ENCOUNTERS_H
#define ENCOUNTER_ENCOUNTERS_H

#include <wildkin/encounter.h>
#include <wildkin/npc.h>

#define ENCOUNTER_CLASS "EncounterManager"

/* The parts of what members are shown. */
typedef enum display { BOSS_BAR, MUSIC, WEATHER, AUDIO, DISPLAYS } display;

typedef struct participant {
    wk_entity player;
    int32_t ticks_left;
    uint32_t stale; /* a bit for each display that they have yet to be sent */
} participant;

/* The `player` of each cue is zero here. Only the encounter itself writes this in think. */
typedef struct encounter {
    wk_list members;
    wk_boss_bar_event bar;
    wk_encounter_cue music;
    wk_encounter_cue weather;
    wk_list audio; /* of wk_encounter_cue */
} encounter;

typedef struct encounters {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_instructions *instructions;
    wk_npcs *npcs;
    const wk_entry *class;
    const wk_entry *keys;
    wk_component *running;
    wk_component *lineages;
    wk_component *stage;
    wk_name display_events[DISPLAYS];
    wk_name reward_event;
    wk_name cleanup_event;
    wk_name world_signal;
    wk_name volume_signal;
    wk_name portal_timer;
} encounters;

/* In a callback of this plugin's; NULL for an NPC that is no encounter. */
static inline encounter *encounter_of(const wk_npc *npc)
{
    return wk_get(((const encounters *)wk_instance_of(npc))->running, npc->id);
}

/* files.c */
void add_files(wk_plugin *plugin);
/* Build callbacks: the first is for what may stand in a transition too. */
void require_encounter(wk_reader *reader, void *config);
void require_encounter_instruction(wk_reader *reader, void *config);

/* members.c */
void add_members(wk_plugin *plugin);
void mark_stale(encounter *fight, display changed);
/* Once a think: lets members lapse, and tells the others what has changed. */
void update_members(wk_npc *npc, const void *config, void *state);
void dismiss_members(wk_npc *npc);

void add_actions(wk_plugin *plugin);
void add_lineage(wk_plugin *plugin);
/* Whether its file says CleanupOnRemove. */
bool cleans_up(const encounters *self, wk_entity entity);
void add_stage(wk_plugin *plugin);
void add_signals(wk_plugin *plugin);
void add_reports(wk_plugin *plugin);

#endif
