/* The four kinds of file under Server/NPC/Spawn. */
#include "spawning.h"

#include <wildkin/assets/checking.h>
#include <wildkin/instruction/roles.h>

#define LONGEST_WAIT 1e9
#define FARTHEST 10000
#define MOST_NPCS 1000

#define WEIGHT_FIELD                                                                               \
    WK_NUMBER(spawn_entry, weight, "Weight", .fallback = 1, WK_BETWEEN(0, 1e9),                    \
              .help = "How likely it is, beside the others.")
#define FLOCK_FIELD                                                                                \
    WK_ASSET(spawn_entry, flock, "Flock", .kind = "Flock", .help = "A flock to bring along.")

static const wk_field marker_entry_fields[] = {
    WK_NAME(spawn_entry, role, "Name", .help = "The role; without one, nothing spawns this time."),
    WEIGHT_FIELD,
    FLOCK_FIELD,
    WK_NUMBER(spawn_entry, real_wait, "RealtimeRespawnTime", WK_BETWEEN(0, LONGEST_WAIT),
              .help = "With RealtimeRespawn: seconds from their end to the next spawn."),
    WK_NUMBER(spawn_entry, game_wait, "SpawnAfterGameTime", .duration = true, WK_AT_LEAST(0),
              .help = "Otherwise: game time from their end to the next spawn."),
};

static const wk_field entry_fields[] = {
    WK_NAME(spawn_entry, role, "Id", .required = true, .not_empty = true, .help = "The role."),
    WEIGHT_FIELD,
    FLOCK_FIELD,
    WK_BLOCK_SET(spawn_entry, ground, "SpawnBlockSet", .help = "The blocks that it appears on."),
    WK_NAME(spawn_entry, fluid, "SpawnFluidTag", .help = "The fluid that it appears in."),
    WK_NAME(spawn_entry, modes, "MovementModes", .list = true,
            .help = "Walk and Fly want a dry spot, and Wade, Swim and Dive a wet one."),
    WK_BOOL(spawn_entry, safe, "EnableSafeSpawning", .fallback = true,
            .inert = "nothing ever spawns on a harmful block here",
            .help = "It keeps off harmful blocks."),
};

#define LIGHT_FIELD(member, key, text)                                                             \
    WK_RANGE(light_limits, member, key, .fallback_max = 100, WK_BETWEEN(0, 100), .help = (text))

static const wk_field light_fields[] = {
    LIGHT_FIELD(total, "Light", "The brightest light there, in percent."),
    LIGHT_FIELD(sky, "SkyLight", "How open the spot is to the sky."),
    LIGHT_FIELD(sunlight, "Sunlight", "The sky's light, dimmed by the hour."),
    LIGHT_FIELD(red, "RedLight", "The red light of glowing blocks."),
    LIGHT_FIELD(green, "GreenLight", "The green light of glowing blocks."),
    LIGHT_FIELD(blue, "BlueLight", "The blue light of glowing blocks."),
};

#define TIME_FIELDS(record, hours, moon)                                                           \
    WK_RANGE(record, hours, "DayTimeRange", .fallback_max = 24, WK_BETWEEN(0, 24),                 \
             .unordered = true, .help = "The hours, with sunrise at 6; [19, 5] is the night."),    \
        WK_RANGE(record, moon, "MoonPhaseRange", .fallback_max = WK_MOON_PHASES, WK_AT_LEAST(0),   \
                 .unordered = true, .help = "The phases of the moon, from 0.")

static const wk_field leaving_fields[] = {TIME_FIELDS(leaving_time, hours, moon)};

static const wk_layout marker_entry_layout = WK_LAYOUT(spawn_entry, marker_entry_fields);
static const wk_layout entry_layout = WK_LAYOUT(spawn_entry, entry_fields);
static const wk_layout light_layout = WK_LAYOUT(light_limits, light_fields);
static const wk_layout leaving_layout = WK_LAYOUT(leaving_time, leaving_fields);

#define HABITAT_FIELDS(record)                                                                     \
    WK_RECORD(record, habitat.entries, "NPCs", .list = true, .layout = &entry_layout,              \
              .required = true, .help = "Who may spawn."),                                         \
        WK_NAME(record, habitat.environments, "Environments", .list = true,                        \
                .help = "Where world spawning uses it; * matches anything."),                      \
        TIME_FIELDS(record, habitat.hours, habitat.moon),                                          \
        WK_BOOL(record, habitat.scales_hours, "ScaleDayTimeRange", .fallback = true,               \
                .help = "False counts hours by the clock, whenever the sun rises."),               \
        WK_RECORD(record, habitat.despawn, "Despawn", .layout = &leaving_layout,                   \
                  .help = "When its NPCs leave again."),                                           \
        WK_NUMBER(record, habitat.moon_weights, "MoonPhaseWeightModifiers", .list = true,          \
                  WK_BETWEEN(0, 1e6), .help = "A factor on the weights for each moon phase."),     \
        WK_RECORD(record, habitat.light, "LightRanges", .layout = &light_layout,                   \
                  .help = "The light that a spot must have.")

static const wk_field marker_fields[] = {
    WK_RECORD(marker_file, entries, "NPCs", .list = true, .layout = &marker_entry_layout,
              .required = true, .help = "Who may spawn."),
    WK_NAME(marker_file, model, "Model", .inert = "it only shows the marker in an editor",
            .help = "What the marker looks like."),
    WK_NUMBER(marker_file, exclusion_radius, "ExclusionRadius", WK_BETWEEN(0, FARTHEST),
              .help = "Nothing spawns while a player is within this many blocks."),
    WK_NUMBER(marker_file, max_drop, "MaxDropHeight", .fallback = 2, WK_AT_LEAST(0),
              .help = "How far below the marker the ground may be."),
    WK_NUMBER(marker_file, deactivation_distance, "DeactivationDistance", WK_BETWEEN(0, FARTHEST),
              .help = "Its NPCs are away while no player is this near; 0 keeps them."),
    WK_NUMBER(marker_file, deactivation_seconds, "DeactivationTime", WK_BETWEEN(0, 1e6),
              .help = "Seconds for which they stay all the same."),
    WK_BOOL(marker_file, real_time, "RealtimeRespawn",
            .help = "Wait by RealtimeRespawnTime, not by SpawnAfterGameTime."),
    WK_BOOL(marker_file, manual, "ManualTrigger", .help = "It spawns only when it is triggered."),
    WK_BOOL(marker_file, validates, "ValidatePosition", .fallback = true,
            .help = "False spawns right at the marker, room or not."),
    WK_BOOL(marker_file, validates_below, "ValidateBelowPosition", .fallback = true,
            .help = "False takes ground however far below."),
    WK_BOOL(marker_file, fits_at_height, "RequireFitAtMarkerHeight",
            .help = "The spot may not lie above the marker."),
    WK_NUMBER(marker_file, vertical_reach, "MaxVerticalSpawnOffset", WK_ABOVE(0), WK_AT_MOST(32),
              .help = "How far below the spot may be, if more than MaxDropHeight."),
    WK_NUMBER(marker_file, horizontal_reach, "MaxHorizontalSpawnOffset", WK_BETWEEN(0, 16),
              .help = "How far away it looks for a spot."),
    WK_CHOICE(marker_file, search, "SpawnPositionSearch", .choices = "Line|Range",
              .fallback_text = "Line", .help = "It looks the way that it faces, or all round."),
    WK_CHOICES(marker_file, debug, "SpawnPositionSearchDebug", .choices = "Summary|Map",
               .inert = "`spawner list` tells what a marker waits for",
               .help = "What the game logs of that search."),
    WK_NUMBER(marker_file, highest_rise, "BlockOverlapHeightCompensation", .fallback = 1,
              WK_BETWEEN(0, 4), .help = "When written: how far above the marker the spot may be."),
};

static const wk_layout curve_layout = {.size = sizeof(bool)};

#define CURVE_FIELD(key, text)                                                                     \
    WK_RECORD(beacon_file, inert.curve, key, .layout = &curve_layout, .partial = true,             \
              .inert = "a beacon spawns as many for one player as for many", .help = (text))

static const wk_field beacon_fields[] = {
    HABITAT_FIELDS(beacon_file),
    WK_NUMBER(beacon_file, beacon_radius, "BeaconRadius", .fallback = 20, WK_ABOVE(0),
              WK_AT_MOST(FARTHEST), .help = "It serves players within this many blocks."),
    WK_NUMBER(beacon_file, spawn_radius, "SpawnRadius", .fallback = 15, WK_BETWEEN(0, FARTHEST),
              .help = "NPCs appear within this many blocks of it."),
    WK_NUMBER(beacon_file, min_distance, "MinDistanceFromPlayer", .fallback = 5,
              WK_BETWEEN(0, FARTHEST), .help = "NPCs appear no nearer to any player."),
    WK_NUMBER(beacon_file, best_distance, "TargetDistanceFromPlayer", .fallback = 15,
              WK_AT_LEAST(0), .help = "Spots this far from the player are preferred."),
    WK_INT(beacon_file, most, "MaxSpawnedNPCs", .fallback = 1, WK_BETWEEN(1, MOST_NPCS),
           .help = "It rests while this many of its NPCs live."),
    WK_RANGE(beacon_file, per_round, "ConcurrentSpawnsRange", .fallback = 1, .fallback_max = 1,
             WK_BETWEEN(1, MOST_NPCS), .help = "How many spawn in one round."),
    WK_RANGE(beacon_file, game_wait, "SpawnAfterGameTimeRange", .duration = true, WK_AT_LEAST(0),
             .help = "Game time between rounds."),
    WK_RANGE(beacon_file, real_wait, "SpawnAfterRealTimeRange", .duration = true,
             WK_BETWEEN(0, LONGEST_WAIT), .help = "Real time between rounds, in place of that."),
    WK_NUMBER(beacon_file, idle_seconds, "NPCIdleDespawnTime", .fallback = 10, WK_ABOVE(0),
              .help = "With NPCSpawnState: an NPC leaves after so many seconds without a target."),
    WK_NUMBER(beacon_file, vacant_game_seconds, "BeaconVacantDespawnGameTime", .duration = true,
              WK_AT_LEAST(0), .help = "Its NPCs leave after this game time with no player near."),
    WK_NAME(beacon_file, state.main, "NPCSpawnState", .help = "The state that they begin in."),
    WK_NAME(beacon_file, state.sub, "NPCSpawnSubState", .help = "And the sub-state."),
    WK_NAME(beacon_file, target_slot, "TargetSlot", .fallback_text = "LockedTarget",
            .help = "With NPCSpawnState, or on a trigger: the slot that gets the target."),
    WK_ASSET(beacon_file, suppression, "SpawnSuppression", .kind = "SpawnSuppression",
             .help = "Keeps other spawns away from the beacon."),
    WK_NAME(beacon_file, weathers, "WeatherIds", .list = true,
            .help = "In other weather it spawns nothing, and its NPCs leave."),
    WK_RANGE(beacon_file, heights, "YRange", .fallback = -FARTHEST, .fallback_max = FARTHEST,
             .help = "How far below and above it NPCs may appear."),
    WK_RANGE(beacon_file, first_wait, "InitialSpawnDelayRange", WK_BETWEEN(0, LONGEST_WAIT),
             .help = "Seconds from its placing to its first round."),
    WK_BOOL(beacon_file, ignores_suppression, "OverrideSpawnSuppressors",
            .help = "It spawns where other spawns are kept away."),
    WK_NAME(beacon_file, inert.model, "Model", .inert = "it only shows the beacon in an editor",
            .help = "What the beacon looks like."),
    WK_NAME(beacon_file, inert.debug, "Debug",
            .inert = "`spawner list` tells what a beacon waits for",
            .help = "Which maps the game prints of its search."),
    CURVE_FIELD("MaxSpawnsScalingCurve", "Adds to MaxSpawnedNPCs, by the number of players."),
    CURVE_FIELD("ConcurrentSpawnsScalingCurve", "Adds to a round, likewise."),
};

static const wk_field world_fields[] = {
    HABITAT_FIELDS(world_file),
};

static const wk_field suppression_fields[] = {
    WK_NUMBER(suppression_file, radius, "SuppressionRadius", .fallback = 10, WK_ABOVE(0),
              .help = "Nothing spawns within this many blocks."),
    WK_TAG_SET(suppression_file, groups, "SuppressedGroups", .list = true,
               .help = "The groups that are kept away; everyone if there are none."),
    WK_BOOL(suppression_file, stops_markers, "SuppressSpawnMarkers",
            .help = "It stops markers too, whoever they spawn."),
};

/* A role that is absent only warns, since it may belong to a pack that is not loaded. */
static void check_entries(wk_reader *reader, const wk_list *entries, const char *role_key)
{
    const spawning *self = wk_plugin_reading(reader)->instance;
    const wk_json *list = wk_written(reader, "NPCs");
    const wk_json *written = list ? list->child : NULL;
    bool named = false;
    bool weighted = false;
    for (uint32_t i = 0; i < entries->count; i++) {
        const spawn_entry *entry = &WK_ITEMS(spawn_entry, *entries)[i];
        if (entry->role) {
            named = true;
            weighted |= entry->weight > 0;
            wk_check_role(self->instructions, reader, entry->role, WK_WARNING,
                          written ? wk_json_member(reader, written, role_key) : list);
        }
        written = written ? written->next : NULL;
    }
    if (!named) {
        wk_problem(reader, WK_ERROR, list, "empty-spawn-list",
                   "NPCs names no role, so nothing can spawn; add {\"%s\": \"ROLE\"}", role_key);
    } else if (!weighted) {
        wk_problem(reader, WK_ERROR, list, "empty-spawn-list",
                   "every role in NPCs has Weight 0, so nothing can spawn; raise one");
    }
}

static void build_marker(wk_reader *reader, void *config)
{
    marker_file *file = config;
    check_entries(reader, &file->entries, "Name");
    if (!wk_written(reader, "BlockOverlapHeightCompensation")) {
        file->highest_rise = INFINITY;
    }
}

static void build_habitat(wk_reader *reader, habitat *home)
{
    const wk_json *despawn = wk_written(reader, "Despawn");
    home->despawn.is_written = despawn && despawn->child;
    check_entries(reader, &home->entries, "Id");
}

static void build_beacon(wk_reader *reader, void *config)
{
    build_habitat(reader, &((beacon_file *)config)->habitat);
}

static void build_world_spawn(wk_reader *reader, void *config)
{
    world_file *file = config;
    build_habitat(reader, &file->habitat);
    if (file->habitat.environments.count == 0) {
        const wk_json *written = wk_written(reader, "Environments");
        wk_game_problem(reader, written ? WK_ERROR : WK_WARNING, WK_WARNING, written, "no-effect",
                        "without Environments it spawns nowhere; [\"*\"] means everywhere");
    }
}

#define ADD_KIND(plugin, ...)                                                                      \
    wk_add_entry(plugin, "asset kind", WK_DESCRIBE(wk_asset_kind, __VA_ARGS__))

void add_files(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    self->kinds[MARKER] =
        ADD_KIND(plugin, .name = "SpawnMarker", .folder = "NPC/Spawn/Markers",
                 .config = WK_LAYOUT(marker_file, marker_fields), .build = build_marker,
                 .lint = lint_marker, .fallback = "no marker is triggered",
                 .help = "A fixed point that spawns again when its NPCs are gone.");
    self->kinds[BEACON] =
        ADD_KIND(plugin, .name = "BeaconSpawn", .folder = "NPC/Spawn/Beacons",
                 .config = WK_LAYOUT(beacon_file, beacon_fields), .build = build_beacon,
                 .lint = lint_beacon, .fallback = "no beacon is triggered",
                 .help = "An area that spawns in rounds while a player is in it.");
    self->kinds[SUPPRESSOR] =
        ADD_KIND(plugin, .name = "SpawnSuppression", .folder = "NPC/Spawn/Suppression",
                 .config = WK_LAYOUT(suppression_file, suppression_fields),
                 .fallback = "nothing is suppressed", .help = "An area where nothing spawns.");
    self->kinds[WORLD_SPAWN] =
        ADD_KIND(plugin, .name = "WorldSpawn", .folder = "NPC/Spawn/World",
                 .config = WK_LAYOUT(world_file, world_fields), .build = build_world_spawn,
                 .lint = lint_world_spawn, .help = "Who lives in an environment, and when.");
}
