/* The `world` plugin: its settings, its service, and the order in which its parts start. */
#include "bodies/bodies.h"
#include "outside/outside.h"

static const wk_field setting_fields[] = {
    WK_CHOICE(world_settings, terrain, "terrain", .defines_world = true,
              .choices = "flat|hills|game", .fallback_text = "flat",
              .help =
                  "Endless level ground; hills, lakes and woods made from the seed; or that of a "
                  "game that embeds the library."),
    WK_NUMBER(world_settings, relief, "relief", .defines_world = true, .fallback = 1,
              WK_BETWEEN(0, 4),
              .help = "Scales the height of the hills and the depth of the lakes."),
    WK_INT(world_settings, load_radius, "load_radius", WK_BETWEEN(0, 16),
           .help = "Chunks kept loaded on each side of a player; 0 keeps the whole world loaded."),
    WK_INT(world_settings, game_radius, "game_radius", .fallback = 80, WK_BETWEEN(0, 512),
           .help = "Blocks round each player within which a game is asked for its terrain."),
    WK_NUMBER(world_settings, start_hour, "start_hour", .defines_world = true, .fallback = 12,
              WK_AT_LEAST(0), WK_BELOW(24), .help = "The hour at which a new world begins."),
    WK_NUMBER(world_settings, day_seconds, "day_seconds", .fallback = 2880, WK_BETWEEN(1, 1e9),
              .help = "The length of a day and night, in real seconds."),
    WK_NAME(world_settings, weathers, "weather", .list = true,
            .help = "A weather that may be drawn; repeat the key for more. Clear without any."),
    WK_NUMBER(world_settings, weather_hours, "weather_hours", .fallback = 6, WK_AT_LEAST(0.01),
              .help = "Game hours between two draws of the weather."),
    WK_NUMBER(world_settings, item_seconds, "item_seconds", .fallback = 300, WK_ABOVE(0),
              .help = "How long a dropped item lies before it vanishes, in real seconds."),
    WK_BOOL(world_settings, vectors, "vectors", .fallback = true,
            .help = "Search for neighbours with AVX2 where there is any. It only changes speed."),
};

static const wk_world_table table = {
    .nearest = find_nearest,
    .nearby = find_nearby,
    .each_nearby = visit_nearby,
    .add_body = add_body,
    .size_body = size_body,
    .model_box = model_box,
    .model_head_range = model_head_range,
    .place_body = place_body,
    .grid_create = create_chosen_grid,
    .grid_fill = fill_chosen_grid,
    .chunk = find_chunk,
    .is_loaded = is_loaded,
    .stamp = stamp_between,
    .block_named = block_named,
    .in_set = block_in_set,
    .fill = fill_blocks,
    .set_block = set_block,
    .damage_block = damage_block,
    .use_block = use_block,
    .cast_ray = cast_ray,
    .box_traits = box_traits,
    .sweep = sweep_box,
    .light = measure_light,
    .biome = biome_at,
    .environment = environment_at,
    .matches = pattern_matches,
    .drop = drop_item,
    .take = take_dropped,
    .put_player = put_player,
    .route_at = route_at,
    .set_route = set_route,
    .walk_of = walk_of,
    .halt = halt_player,
    .walk = walk_player,
    .player_key = player_key,
    .find_player = find_player,
    .join_player = join_player,
    .set_mode = set_mode,
    .outside = &outside_table,
};

wk_status require_within_world(wk_plugin *plugin, wk_vec3 position)
{
    if (wk_within_world(position)) {
        return WK_OK;
    }
    return wk_fail(plugin,
                   "%.10g %.10g %.10g is outside the world: X and Z reach %d each way, and Y "
                   "runs from %d to %d",
                   position.x, position.y, position.z, WK_WORLD_REACH, WK_LOWEST_Y, WK_HIGHEST_Y);
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_layout settings = WK_LAYOUT(world_settings, setting_fields);
    world_plugin *self = plugin->instance;
    self->plugin = plugin;
    self->service.table = &table;
    self->assets = wk_assets_service(plugin);
    if (!self->assets || wk_read_settings(plugin, "world", &settings, &self->settings) != WK_OK) {
        return WK_FAILED;
    }
    add_outside(plugin);
    add_palette(plugin);
    add_block_types(plugin);
    add_block_sets(plugin);
    add_chunk_cache(plugin);
    add_edits(plugin);
    add_block_changes(plugin);
    add_survey(plugin);
    add_climate(plugin);
    add_bodies(plugin);
    add_neighbourhood(plugin);
    add_loading(plugin);
    add_routes(plugin);
    add_players(plugin);
    add_walking(plugin);
    add_dropped_items(plugin);
    add_reports(plugin);
    add_functions(plugin);
    return wk_offer(plugin, "world", 1, &self->service);
}

static wk_status ready(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    if (has_game_terrain(self) && plugin->change == WK_CHANGE_CODE && !plugin->previous) {
        return wk_fail(plugin, "it cannot be replaced while a game owns the terrain");
    }
    prepare_palette(self);
    if (prepare_edits(self) != WK_OK || require_whole_players(self) != WK_OK) {
        return WK_FAILED;
    }
    prepare_chunk_cache(self, plugin->previous);
    publish_sky(self);
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    free_neighbourhood(self);
    free_chunk_cache(self);
    free_palette(self);
    free_outside(self);
}

WK_PLUGIN(.name = "world", .version = WILDKIN_VERSION, .needs = "assets",
          .instance_size = sizeof(world_plugin), .start = start, .ready = ready, .stop = stop);
