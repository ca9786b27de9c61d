/* The plugin watches between ticks and keeps nothing in the world, so it cannot change what
 * happens. */
#ifndef INSPECTOR_INSPECTOR_H
#define INSPECTOR_INSPECTOR_H

#include <support/containers.h>
#include <wildkin/instruction/traces.h>
#include <wildkin/npc.h>
#include <wildkin/world.h>

/* Whoever has not asked for this long is taken to have stopped looking. */
enum { TICKS_UNTIL_FORGOTTEN = 30 * WK_TICKS_PER_SECOND };

/* What a scenario asserts of one creature. */
typedef struct observation {
    uint64_t tick;
    wk_vec3 position;
    double yaw;
    double health;
    wk_name role;
    wk_state state;
    wk_text label;
} observation;

typedef struct logged_command {
    uint64_t tick;
    char *line;
} logged_command;

/* A state of the world, and the commands that followed it. With the ticks between them, they lead
 * to any later state, since a tick is deterministic. */
typedef struct segment {
    uint64_t tick;
    buffer snapshot; /* as a scenario's lines; empty for a new world */
    bool too_large;  /* for a scenario, so the snapshot was not kept */
    wk_list commands;
    size_t command_bytes;
    uint64_t work; /* creatures times ticks */
} segment;

/* What each instance of the plugin hands to the next. */
typedef struct notes {
    uint32_t holders;
    char world[32];       /* differs after each start and restore, when ids begin to mean others */
    uint64_t reloaded_at; /* the tick of the last change */
    uint64_t asked_at;
    bool ever_asked;
    bool in_command;
    uint64_t command_began_at;
    wk_list recordings; /* of recording * */
    wk_list breakpoints;
    uint32_t breakpoints_set;
    wk_list segments; /* the oldest first; each begins where the one before ends */
} notes;

typedef struct inspector {
    wk_plugin *plugin;
    wk_npcs *npcs;
    wk_world *world;
    wk_traces *traces;
    notes *notes;
} inspector;

/* recording.c */
void add_recording(wk_plugin *plugin);
void record_frames(const inspector *self);
/* Frames tell of instructions by their paths, which a reload may give to others. */
void forget_frames(notes *kept);
void free_recordings(notes *kept);
/* False for what is not a creature. */
bool observe(const inspector *self, wk_entity who, observation *seen);
/* What was seen of the entity with this number, which may be gone by now; or NULL. */
const observation *recall(const notes *kept, uint64_t number, uint64_t tick);

/* breakpoints.c */
void add_breakpoints(wk_plugin *plugin);
void test_breakpoints(const inspector *self);
void trace_for_breakpoints(const inspector *self);
void put_breakpoints(const inspector *self, wk_reply *reply);

/* history.c */
/* A creature takes about 1.2 KB, so for more of them a snapshot would only stall the tick. */
enum { LARGEST_SCENARIO = 4 << 20, MOST_CREATURES_KEPT = 3000 };
/* Someone is looking, and may ask for a scenario of any moment from now on. */
void note_interest(const inspector *self);
void log_command(const inspector *self, const char *line);
void log_tick(const inspector *self);
void restart_history(const inspector *self, wk_change why);
void free_history(notes *kept);

/* scenario.c */
void add_scenario(wk_plugin *plugin);

#endif
