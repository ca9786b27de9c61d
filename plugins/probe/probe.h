/* What the files of the `probe` plugin share. */
#ifndef PROBE_PROBE_H
#define PROBE_PROBE_H

#include <support/containers.h>
#include <wildkin/assets/workspace.h>
#include <wildkin/instruction/outline.h>
#include <wildkin/npc.h>
#include <wildkin/probe.h>

typedef struct probe_plugin {
    wk_probes service;
    wk_plugin *plugin;
    wk_workspace *workspace;
    wk_world *world;
    wk_instructions *instructions;
    wk_outlines *outlines;
    wk_npcs *npcs;
    struct study *study; /* in a guest, while a role is being probed */
    wk_name last_role;   /* and how it moves, which is slow to find out and outlasts a reset */
    unsigned its_ways;
} probe_plugin;

typedef enum encounter { ALONE, APPROACHED, HIT, AT_NIGHT, IN_ELEMENT, ENCOUNTERS } encounter;

/* One encounter being played in a guest. */
typedef struct stage {
    wk_host *guest;
    probe_plugin *self; /* the guest's own instance */
    const char *role;
    wk_entity npc;
    wk_entity player; /* zero while there is none */
    bool traced;
    buffer script; /* the commands so far */
} stage;

/* encounters.c */
const char *encounter_at(uint32_t index);
/* Free the stage's script afterwards. False as for wk_play_encounter. */
bool play_encounter(stage *scene, encounter which);
void run_for(stage *scene, int seconds);
void dismiss_player(stage *scene);

/* tool.c */
void add_probe_tool(wk_plugin *plugin);

#endif
