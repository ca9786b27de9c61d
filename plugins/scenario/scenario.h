/* The half of the plugin that lives inside a world: `expect`, and what it has seen happen. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include <wildkin/command.h>
#include <wildkin/scenario.h>
#include <wildkin/world.h>

#define MAX_SUBJECTS 16

typedef struct event_count {
    wk_name type;
    uint64_t count;
} event_count;

/* An entity that has a label. It is remembered once removed, so `alive(sheep)` can be asked. */
typedef struct actor {
    wk_entity entity;
    wk_text label;
    bool traced;
    wk_list events; /* of event_count */
} actor;

typedef struct track_point {
    float x;
    float z;
} track_point;

typedef struct track {
    wk_entity entity;
    wk_text label;
    bool player;
    wk_list points; /* of track_point, like the two below */
    wk_list hits;
    wk_list deaths;
} track;

/* Observations, which the simulation never reads: so they are no part of its state or its hash.
 * Each instance hands them on to the one that replaces it. */
typedef struct history {
    uint32_t holders;
    wk_list events; /* of event_count */
    wk_list actors; /* of actor *, oldest first */
    wk_map actor_of_entity;
    uint32_t actors_at_next_clearing;
    bool tracking;
    wk_list tracks; /* of track * */
    wk_map track_of_entity;
} history;

typedef struct scenario {
    wk_scenarios service;
    wk_plugin *plugin;
    wk_assets *assets;
    wk_world *world;
    history *history;
    wk_entity subjects[MAX_SUBJECTS]; /* whom the last `expect` named */
    uint32_t subject_count;
    char complaint[200]; /* why a function could not answer; empty if all could */
} scenario;

void add_expect(wk_plugin *plugin);

/* functions.c */
void add_functions(wk_plugin *plugin);
void add_history(wk_plugin *plugin);
void add_tracks(wk_plugin *plugin);
void add_test_tool(wk_plugin *plugin);
void offer_scenarios(wk_plugin *plugin);

void release_history(wk_plugin *plugin);
void free_tracks(wk_plugin *plugin, history *seen);
void record_positions(wk_plugin *plugin);

/* Whoever has the label, or had it last; zero if nobody has. */
wk_entity find_actor(wk_plugin *plugin, const char *label);
/* Its label, or else its id written into `buffer`. */
const char *actor_name(wk_plugin *plugin, wk_entity entity, char *buffer, size_t size);

#endif
