/* What the files of the spawning plugin share. All of it is serial. */
#ifndef SPAWNING_H
#define SPAWNING_H

#include <wildkin/npc.h>

/* Spawners are looked at once in so many ticks. */
#define ROUND_TICKS 10

/* One line of a file's NPCs. */
typedef struct spawn_entry {
    wk_name role; /* zero in a marker's blank, which spawns nothing */
    double weight;
    wk_asset_ref flock;
    wk_asset_ref ground;
    wk_name fluid;
    wk_list modes; /* wk_name */
    bool safe;
    double real_wait;
    double game_wait;
} spawn_entry;

typedef struct light_limits {
    wk_range total;
    wk_range sky;
    wk_range sunlight;
    wk_range red;
    wk_range green;
    wk_range blue;
} light_limits;

typedef struct leaving_time {
    wk_range hours;
    wk_range moon;
    bool is_written;
} leaving_time;

/* What beacons and world spawns both say: who appears, where and when. */
typedef struct habitat {
    wk_list entries;      /* spawn_entry */
    wk_list environments; /* wk_name */
    wk_range hours;
    wk_range moon;
    bool scales_hours;
    wk_list moon_weights; /* double */
    light_limits light;
    leaving_time despawn;
} habitat;

typedef struct marker_file {
    wk_list entries; /* spawn_entry */
    wk_name model;
    double exclusion_radius;
    double max_drop;
    double deactivation_distance;
    double deactivation_seconds;
    bool real_time;
    bool manual;
    bool validates;
    bool validates_below;
    bool fits_at_height;
    double vertical_reach;
    double horizontal_reach;
    double highest_rise;
    enum { SEARCH_LINE, SEARCH_RANGE } search;
    uint32_t debug;
} marker_file;

typedef struct beacon_file {
    habitat habitat;
    double beacon_radius;
    double spawn_radius;
    double min_distance;
    double best_distance;
    int32_t most;
    wk_range per_round;
    wk_range game_wait;
    wk_range real_wait;
    double idle_seconds;
    double vacant_game_seconds;
    wk_state state;
    wk_name target_slot;
    wk_asset_ref suppression;
    wk_list weathers; /* wk_name */
    wk_range heights;
    wk_range first_wait;
    bool ignores_suppression;
    struct {
        wk_name model;
        wk_name debug;
        bool curve;
    } inert;
} beacon_file;

typedef struct world_file {
    habitat habitat;
} world_file;

typedef struct suppression_file {
    double radius;
    wk_list groups; /* wk_asset_ref */
    bool stops_markers;
} suppression_file;

/* The first three can be placed in the world. */
typedef enum file_kind { MARKER, BEACON, SUPPRESSOR, WORLD_SPAWN, FILE_KINDS } file_kind;

#define SPAWNER_KINDS "marker|beacon|suppressor"

typedef enum spawner_status {
    STATUS_READY,
    STATUS_FULL,
    STATUS_COOLING_DOWN,
    STATUS_AWAITING_TRIGGER,
    STATUS_NO_PLAYER,
    STATUS_PLAYER_TOO_NEAR,
    STATUS_WRONG_TIME,
    STATUS_SUPPRESSED,
    STATUS_NO_SPOT,
    STATUS_CANNOT_SPAWN,
    STATUS_NO_FILE,
    STATUS_UNLOADED,
    STATUS_WRONG_WEATHER
} spawner_status;

#define SPAWNER_STATUSES                                                                           \
    "ready|full|cooling_down|awaiting_trigger|no_player|player_too_near|wrong_time|suppressed|"    \
    "no_spot|cannot_spawn|no_file|unloaded|wrong_weather"

typedef struct offspring {
    wk_entity entity;
    int32_t idle_ticks;
} offspring;

/* A marker, beacon or suppressor in the world: an entity without a body. */
typedef struct spawner {
    file_kind kind;
    wk_name file;
    wk_vec3 position;
    double yaw;
    bool manual;
    bool natural; /* a beacon that world spawning made, and takes away again */
    spawner_status status;
    wk_list offspring;
    double wait; /* a marker's, from when its NPCs are gone */
    int64_t ready_tick;
    double ready_game_seconds;
    double visited_game_seconds;
} spawner;

/* On an NPC that world spawning made. */
typedef struct wildlife {
    wk_name file;
} wildlife;

typedef struct spawning_settings {
    bool world;
    int32_t population;
    double min_distance;
    double max_distance;
    double despawn_distance;
} spawning_settings;

typedef struct spawning {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_instructions *instructions;
    wk_npcs *npcs;
    wk_world *world;
    spawning_settings settings;
    wk_component *spawners;
    wk_component *suppressing; /* marks the spawners that suppress */
    wk_component *wildlife;
    wk_component *lodges;
    const wk_entry *recipe_kind;
    wk_list recipes; /* wk_name */
    const wk_entry *kinds[FILE_KINDS];
    wk_list world_files;     /* wk_name */
    wk_list natural_beacons; /* wk_name: the beacon files that name environments */
    wk_name target_family;
    wk_list spawned; /* wk_entity: what the last spawn_at made */
} spawning;

static inline const void *file_of(const spawning *self, file_kind kind, wk_name id)
{
    return wk_find_asset(self->assets, self->kinds[kind], id);
}

static inline double game_seconds(const spawning *self)
{
    return wk_sky_of(self->world)->game_seconds;
}

/* files.c */
void add_files(wk_plugin *plugin);

/* lints.c */
void lint_marker(wk_reader *reader, void *config);
void lint_beacon(wk_reader *reader, void *config);
void lint_world_spawn(wk_reader *reader, void *config);

/* sites.c */
/* By weight, among the entries whose roles can be spawned; NULL if there is none. */
const spawn_entry *draw_entry(spawning *self, const wk_list *entries, wk_random *random);
double total_weight(spawning *self, const wk_list *entries);
bool is_time_to_leave(const spawning *self, const habitat *home);
/* Zero at a time when nothing spawns, and otherwise what the moon makes of the weights. */
double weight_at_this_time(const spawning *self, const habitat *home);
bool is_environment(const spawning *self, const habitat *home, wk_vec3 position);
/* Moves `position` to a spot nearby that suits the entry; false if there is none. */
bool find_site(spawning *self, const habitat *home, const spawn_entry *entry, wk_vec3 *position);
/* Whether a suppressor other than `asker` keeps the role away from there. */
bool is_suppressed(spawning *self, file_kind source, wk_entity asker, wk_name role, wk_vec3 place);
/* The nearest living player within `range`, or zero. */
wk_entity player_near(const spawning *self, wk_vec3 position, double range);
wk_vec3 point_around(wk_vec3 centre, wk_range distance, wk_random *random);

/* npcs.c */
/* Spawns the entry with its flock, and lists them in `self->spawned`. */
bool spawn_at(spawning *self, const spawn_entry *entry, wk_vec3 position, double yaw,
              wk_state state);
/* Has an NPC leave; at once if it is unloaded, since it would never get round to it. */
void dismiss(spawning *self, wk_entity entity);

/* spawners.c */
void add_spawners(wk_plugin *plugin);
/* The entities that have the component, oldest first. The caller frees the list. */
wk_list oldest_first(spawning *self, const wk_component *component);
/* Gives the entity a spawner; NULL if it is gone. */
spawner *attach_spawner(spawning *self, wk_entity id, file_kind kind, wk_name file,
                        wk_vec3 position);
/* Zero if the world is full. */
wk_entity place_spawner(spawning *self, file_kind kind, wk_name file, wk_vec3 position);
/* Makes what was last spawned the spawner's own. */
void adopt_spawned(spawning *self, spawner *source);
/* Drops the offspring that have died or left. */
void forget_lost_offspring(const spawning *self, spawner *source);
void dismiss_offspring(spawning *self, spawner *source);
void begin_wait(const spawning *self, spawner *source, double seconds, bool real_time);
bool is_waiting(const spawning *self, const spawner *source);

/* markers.c and beacons.c. A trigger says whether the spawner took it up. */
spawner_status tend_marker(spawning *self, wk_entity id, const marker_file *file);
bool trigger_marker(spawning *self, wk_entity id);
spawner_status tend_beacon(spawning *self, wk_entity id, const beacon_file *file);
bool trigger_beacon(spawning *self, wk_entity id, wk_entity target);

/* companions.c */
void add_companions(wk_plugin *plugin);
void list_recipes(spawning *self);

/* wildlife.c */
void add_wildlife(wk_plugin *plugin);
void list_world_files(spawning *self);

/* actions.c and commands.c */
void add_actions(wk_plugin *plugin);
void add_commands(wk_plugin *plugin);

#endif
