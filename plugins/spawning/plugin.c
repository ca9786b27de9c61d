/* The spawning plugin's settings and life cycle. */
#include "spawning.h"

static const wk_field setting_fields[] = {
    WK_BOOL(spawning_settings, world, "world",
            .help = "Fill the land round players from the packs' world spawns and beacons."),
    WK_INT(spawning_settings, population, "population", .fallback = 24, WK_BETWEEN(0, 10000),
           .help = "World spawning stops near a player who has this many of its NPCs about."),
    WK_NUMBER(spawning_settings, min_distance, "min_distance", .fallback = 24, WK_BETWEEN(0, 1000),
              .help = "World spawns keep this many blocks from every player."),
    WK_NUMBER(spawning_settings, max_distance, "max_distance", .fallback = 64, WK_BETWEEN(1, 1000),
              .help = "World spawns appear within this many blocks of a player."),
    WK_NUMBER(spawning_settings, despawn_distance, "despawn_distance", .fallback = 96,
              WK_BETWEEN(1, 10000),
              .help = "They leave again when no player is within this many blocks."),
};

static wk_status read_settings(wk_plugin *plugin, spawning_settings *settings)
{
    static const wk_layout layout = WK_LAYOUT(spawning_settings, setting_fields);
    if (wk_read_settings(plugin, "spawning", &layout, settings) != WK_OK) {
        return WK_FAILED;
    }
    if (settings->min_distance >= settings->max_distance ||
        settings->max_distance > settings->despawn_distance) {
        return wk_fail(plugin,
                       "spawning.min_distance (%g) must be below max_distance (%g), and that at "
                       "most despawn_distance (%g)",
                       settings->min_distance, settings->max_distance, settings->despawn_distance);
    }
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->instructions = wk_instruction_service(plugin);
    self->npcs = wk_npc_service(plugin);
    self->world = wk_world_service(plugin);
    self->target_family = wk_intern(plugin, "target");
    add_files(plugin);
    add_spawners(plugin);
    add_wildlife(plugin);
    add_companions(plugin);
    add_actions(plugin);
    add_commands(plugin);
    return read_settings(plugin, &self->settings);
}

static wk_status ready(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    list_recipes(self);
    if (self->settings.world) {
        list_world_files(self);
    }
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    wk_list_free(plugin, &self->world_files);
    wk_list_free(plugin, &self->natural_beacons);
    wk_list_free(plugin, &self->spawned);
    wk_list_free(plugin, &self->recipes);
}

WK_PLUGIN(.name = "spawning", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(spawning), .start = start, .ready = ready, .stop = stop);
