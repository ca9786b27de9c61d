/* World spawning: filling the land round players, and emptying it behind them. */
#include "spawning.h"

#include <wildkin/assets/reader.h>
#include <wildkin/events.h>

enum { HEADROOM = 16 }; /* blocks */

static const wk_field wildlife_fields[] = {WK_NAME(wildlife, file, "file")};

static void list_files(spawning *self, file_kind kind, wk_list *names)
{
    const char *id = NULL;
    for (uint32_t i = 0; (id = wk_asset_id_at(self->assets, self->kinds[kind], i)); i++) {
        wk_name name = wk_intern(self->plugin, id);
        const habitat *home = file_of(self, kind, name); /* both kinds begin with one */
        if (home && home->environments.count > 0) {
            *(wk_name *)wk_list_push(self->plugin, names, sizeof name) = name;
        }
    }
}

void list_world_files(spawning *self)
{
    list_files(self, WORLD_SPAWN, &self->world_files);
    list_files(self, BEACON, &self->natural_beacons);
}

static bool has_room_near(const spawning *self, wk_vec3 centre)
{
    int32_t count = 0;
    for (uint32_t i = 0; i < self->wildlife->count; i++) {
        const wk_body *body = wk_body_of(self->world, self->wildlife->entities[i]);
        count += body && wk_distance(body->position, centre) <= self->settings.despawn_distance;
    }
    return count < self->settings.population;
}

/* One pass: each file takes over from those before it with its share of the weight so far. */
static wk_name draw_file(spawning *self, wk_vec3 spot, wk_random *random)
{
    wk_name drawn = 0;
    double total = 0;
    for (uint32_t i = 0; i < self->world_files.count; i++) {
        wk_name name = WK_ITEMS(wk_name, self->world_files)[i];
        const habitat *home = file_of(self, WORLD_SPAWN, name);
        double weight = is_environment(self, home, spot) ? weight_at_this_time(self, home) : 0;
        weight = weight > 0 ? weight * total_weight(self, &home->entries) : 0;
        total += weight;
        if (weight > 0 && wk_random_unit(random) * total < weight) {
            drawn = name;
        }
    }
    return drawn;
}

static void spawn_near(spawning *self, wk_vec3 centre, wk_random *random)
{
    const spawning_settings *settings = &self->settings;
    wk_vec3 spot =
        point_around(centre, (wk_range){settings->min_distance, settings->max_distance}, random);
    spot.y = wk_ground_height(self->world, wk_floor(spot.x), wk_floor(spot.z));
    /* With little of a game's terrain over it, the highest ground may be the floor of a cave. */
    if (!wk_is_loaded(self->world, wk_add(spot, wk_vec(0, HEADROOM, 0)))) {
        return;
    }
    wk_name name = draw_file(self, spot, random);
    const habitat *home = name ? file_of(self, WORLD_SPAWN, name) : NULL;
    const spawn_entry *entry = home ? draw_entry(self, &home->entries, random) : NULL;
    if (!entry || !find_site(self, home, entry, &spot) ||
        player_near(self, spot, settings->min_distance) ||
        is_suppressed(self, WORLD_SPAWN, 0, entry->role, spot) ||
        !spawn_at(self, entry, spot, wk_random_between(random, -180, 180), (wk_state){0})) {
        return;
    }
    for (uint32_t i = 0; i < self->spawned.count; i++) {
        wk_entity entity = WK_ITEMS(wk_entity, self->spawned)[i];
        wildlife *wild = wk_attach(self->plugin, self->wildlife, entity);
        wild->file = name;
    }
}

static bool has_beacon_near(const spawning *self, wk_name file, wk_vec3 position, double range)
{
    for (uint32_t i = 0; i < self->spawners->count; i++) {
        const spawner *other = wk_row(self->spawners, i);
        if (other->kind == BEACON && other->file == file &&
            wk_distance(other->position, position) <= range) {
            return true;
        }
    }
    return false;
}

static void place_natural_beacons(spawning *self, wk_vec3 position)
{
    for (uint32_t i = 0; i < self->natural_beacons.count; i++) {
        wk_name name = WK_ITEMS(wk_name, self->natural_beacons)[i];
        const beacon_file *file = file_of(self, BEACON, name);
        if (is_environment(self, &file->habitat, position) &&
            !has_beacon_near(self, name, position, file->beacon_radius)) {
            spawner *beacon = wk_get(self->spawners, place_spawner(self, BEACON, name, position));
            if (beacon) {
                beacon->natural = true;
            }
        }
    }
}

static void serve_players(spawning *self)
{
    wk_list players = oldest_first(self, self->world->players);
    for (uint32_t i = 0; i < players.count; i++) {
        wk_entity player = WK_ITEMS(wk_entity, players)[i];
        const wk_body *body = wk_body_of(self->world, player);
        if (!body || body->intangible) {
            continue;
        }
        wk_vec3 position = body->position;
        /* A stream of its own, since a spawn may move the player's. */
        wk_random random = {wk_random_bits(wk_random_of(self->plugin, player))};
        if (has_room_near(self, position)) {
            spawn_near(self, position, &random);
        }
        place_natural_beacons(self, position);
    }
    wk_list_free(self->plugin, &players);
}

static bool should_leave(const spawning *self, wk_entity entity)
{
    const wildlife *wild = wk_get(self->wildlife, entity);
    const wk_body *body = wk_body_of(self->world, entity);
    if (!wild || !body) {
        return false;
    }
    const world_file *file = file_of(self, WORLD_SPAWN, wild->file);
    return (file && is_time_to_leave(self, &file->habitat)) ||
           !player_near(self, body->position, self->settings.despawn_distance);
}

static void tend_wildlife(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    if (!self->settings.world || plugin->clock->tick % ROUND_TICKS != 0) {
        return;
    }
    wk_list ids = oldest_first(self, self->wildlife);
    for (uint32_t i = 0; i < ids.count; i++) {
        if (should_leave(self, WK_ITEMS(wk_entity, ids)[i])) {
            dismiss(self, WK_ITEMS(wk_entity, ids)[i]);
        }
    }
    wk_list_free(plugin, &ids);
    serve_players(self);
}

/* One who has been sent from another world is wanted, and must not vanish for lack of a player. */
static void hear_arrival(wk_plugin *plugin, const wk_event *event)
{
    const spawning *self = plugin->instance;
    wk_detach(plugin, self->wildlife, event->entity);
}

static void hear_kept(wk_plugin *plugin, const wk_event *event)
{
    const spawning *self = plugin->instance;
    wk_detach(plugin, self->wildlife, event->entity);
    for (uint32_t row = 0; row < self->spawners->count; row++) {
        wk_list *children = &((spawner *)wk_row(self->spawners, row))->offspring;
        for (uint32_t i = children->count; i-- > 0;) {
            if (WK_ITEMS(offspring, *children)[i].entity == event->entity) {
                wk_list_remove(children, sizeof(offspring), i);
            }
        }
    }
}

void add_wildlife(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    self->wildlife =
        WK_ADD_COMPONENT(plugin, .name = "wildlife", .state = WK_LAYOUT(wildlife, wildlife_fields),
                         .help = "The world spawn that made an NPC, and will take it away.");
    WK_ADD_LISTENER(plugin, WK_EVENT_ARRIVED, hear_arrival);
    WK_ADD_LISTENER(plugin, WK_EVENT_KEPT, hear_kept);
    WK_ADD_SYSTEM(plugin, .name = "world spawning", .phase = WK_PHASE_APPLY, .run = tend_wildlife,
                  .help = "Spawns and despawns the wildlife round players.");
}
