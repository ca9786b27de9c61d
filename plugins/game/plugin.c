/* The `game` plugin: the calls of wildkin/game.h. */
#include "game.h"

static const wk_field setting_fields[] = {
    WK_NAME(game_settings, events, "event", .list = true,
            .help = "A type of event to keep for an embedding game; repeat the key, or give *."),
    WK_BOOL(game_settings, reports, "reports",
            .help = "Keep reports for an embedding game, and leave dropped items to it."),
    WK_INT(game_settings, catch_up, "catch_up", .fallback = 8, WK_BETWEEN(1, 300),
           .help = "The most ticks that one call of wk_game_advance runs."),
    WK_INT(game_settings, key_seed, "key_seed",
           .help = "Makes NPCs' keys the same in each run, for tests; 0 draws them at random."),
};

static void join_session(game *self)
{
    const game *previous = self->plugin->previous;
    if (previous) {
        self->session = previous->session;
        self->restored = previous->restored || self->plugin->change == WK_CHANGE_RESTORE;
    } else {
        wk_arena *arena = wk_arena_create(self->plugin);
        self->session = wk_alloc(self->plugin, arena, sizeof(session));
        self->session->arena = arena;
    }
    self->session->references++;
}

/* Not done in `ready`, since the restore may still be refused then. */
void settle_session(game *self)
{
    session *shared = self->session;
    if (self->restored) {
        self->restored = false;
        shared->events.taken = shared->events.bytes.count;
        shared->reports.taken = shared->reports.bytes.count;
        shared->lying_items.count = 0;
    }
}

static void leave_session(game *self)
{
    session *shared = self->session;
    if (!shared || --shared->references > 0) {
        return;
    }
    free_views(self);
    wk_list_free(self->plugin, &shared->events.bytes);
    wk_list_free(self->plugin, &shared->reports.bytes);
    wk_list_free(self->plugin, &shared->lying_items);
    wk_list_free(self->plugin, &shared->region_bytes);
    wk_list_free(self->plugin, &shared->region_keys);
    wk_arena_destroy(self->plugin, shared->arena);
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_layout settings = WK_LAYOUT(game_settings, setting_fields);
    game *self = plugin->instance;
    self->plugin = plugin;
    self->world = wk_world_service(plugin);
    self->npcs = wk_npc_service(plugin);
    join_session(self);
    if (!self->world || !self->npcs ||
        wk_read_settings(plugin, "game", &settings, &self->settings) != WK_OK) {
        return WK_FAILED;
    }
    add_terrain(self);
    add_clock(self);
    add_keys(self);
    add_bodies(self);
    add_requests(self);
    add_figures(self);
    add_views(self);
    add_events(self);
    add_reports(self);
    add_regions(self);
    return wk_offer(plugin, "game", 1, &self->service);
}

static wk_status ready(wk_plugin *plugin)
{
    choose_events(plugin->instance);
    prepare_reports(plugin->instance);
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    game *self = plugin->instance;
    wk_map_free(plugin, &self->event_types);
    wk_map_free(plugin, &self->translations);
    leave_session(self);
}

WK_PLUGIN(.name = "game", .version = WILDKIN_VERSION, .needs = "npc", .instance_size = sizeof(game),
          .start = start, .ready = ready, .stop = stop);
