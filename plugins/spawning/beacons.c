/* Beacons: areas that spawn in rounds for a player in them, or for whoever triggers them. */
#include "spawning.h"

#include <support/lists.h>

#define SPOTS_TRIED 12

typedef struct spawn_round {
    wk_entity id;
    const beacon_file *file;
    wk_entity target; /* or zero */
    bool hands_target;
} spawn_round;

/* Of the spots that suit, the one nearest to TargetDistanceFromPlayer. */
static spawner_status choose_spot(spawning *self, const spawn_round *round,
                                  const spawn_entry *entry, wk_vec3 focus, wk_vec3 *best)
{
    const beacon_file *file = round->file;
    const spawner *beacon = wk_get(self->spawners, round->id);
    spawner_status status = STATUS_NO_SPOT;
    double least_miss = INFINITY;
    for (uint32_t i = 0; i < SPOTS_TRIED; i++) {
        wk_vec3 spot = point_around(beacon->position, (wk_range){0, file->spawn_radius},
                                    wk_random_of(self->plugin, round->id));
        if (!find_site(self, &file->habitat, entry, &spot) ||
            !wk_in_range(spot.y - beacon->position.y, file->heights) ||
            player_near(self, spot, file->min_distance)) {
            continue;
        }
        double miss = fabs(wk_distance(spot, focus) - file->best_distance);
        if (!file->ignores_suppression &&
            is_suppressed(self, BEACON, round->id, entry->role, spot)) {
            status = status == STATUS_READY ? status : STATUS_SUPPRESSED;
        } else if (miss < least_miss) {
            least_miss = miss;
            *best = spot;
            status = STATUS_READY;
        }
    }
    return status;
}

static wk_slot target_slot(const spawning *self, const wk_npc *npc, const beacon_file *file)
{
    return wk_find_slot(npc->role, self->target_family, file->target_slot);
}

static spawner_status spawn_one(spawning *self, const spawn_round *round)
{
    const beacon_file *file = round->file;
    spawner *beacon = wk_get(self->spawners, round->id);
    const wk_body *target = wk_body_of(self->world, round->target);
    wk_vec3 focus = target ? target->position : beacon->position;
    const spawn_entry *entry =
        draw_entry(self, &file->habitat.entries, wk_random_of(self->plugin, round->id));
    wk_vec3 spot = focus;
    spawner_status status =
        entry ? choose_spot(self, round, entry, focus, &spot) : STATUS_CANNOT_SPAWN;
    if (status != STATUS_READY) {
        return status;
    }
    if (!spawn_at(self, entry, spot, wk_yaw_of(wk_sub(focus, spot)), file->state)) {
        return STATUS_CANNOT_SPAWN;
    }
    adopt_spawned(self, beacon);
    for (uint32_t i = 0; round->hands_target && i < self->spawned.count; i++) {
        wk_npc npc;
        if (wk_open_npc(self->npcs, WK_ITEMS(wk_entity, self->spawned)[i], &npc)) {
            wk_set_target(&npc, target_slot(self, &npc, file), round->target);
        }
    }
    return STATUS_READY;
}

static spawner_status run_round(spawning *self, const spawn_round *round)
{
    const beacon_file *file = round->file;
    spawner *beacon = wk_get(self->spawners, round->id);
    uint32_t before = beacon->offspring.count;
    uint32_t fewest = (uint32_t)file->per_round.min;
    uint32_t count = fewest + wk_random_index(wk_random_of(self->plugin, round->id),
                                              (uint32_t)file->per_round.max - fewest + 1);
    spawner_status status = STATUS_FULL;
    for (uint32_t i = 0; i < count && beacon->offspring.count < (uint32_t)file->most; i++) {
        status = spawn_one(self, round);
    }
    if (beacon->offspring.count == before) {
        return status;
    }
    bool real_time = file->real_wait.max > 0;
    double wait = wk_random_in(wk_random_of(self->plugin, round->id),
                               real_time ? file->real_wait : file->game_wait);
    begin_wait(self, beacon, wait, real_time);
    return STATUS_COOLING_DOWN;
}

static void dismiss_idle_offspring(spawning *self, spawner *beacon, const beacon_file *file)
{
    for (uint32_t i = 0; i < beacon->offspring.count; i++) {
        offspring *child = &WK_ITEMS(offspring, beacon->offspring)[i];
        wk_npc npc;
        bool active = wk_open_npc(self->npcs, child->entity, &npc) &&
                      (wk_is_busy(&npc) || wk_target(&npc, target_slot(self, &npc, file)));
        child->idle_ticks = active ? 0 : child->idle_ticks + ROUND_TICKS;
        if (child->idle_ticks * WK_TICK_SECONDS >= file->idle_seconds) {
            dismiss(self, child->entity);
        }
    }
}

/* A natural beacon goes too, and does not wait for ever for a time that its file leaves out. */
static void dismiss_if_long_vacant(spawning *self, wk_entity id, const beacon_file *file)
{
    spawner *beacon = wk_get(self->spawners, id);
    bool natural = beacon->natural;
    if ((natural || file->vacant_game_seconds > 0) &&
        game_seconds(self) - beacon->visited_game_seconds >= file->vacant_game_seconds) {
        dismiss_offspring(self, beacon);
        if (natural) {
            wk_destroy_entity(self->plugin, id);
        }
    }
}

static bool suits_weather(const spawning *self, const beacon_file *file)
{
    return file->weathers.count == 0 ||
           holds_name(&file->weathers, wk_sky_of(self->world)->weather);
}

spawner_status tend_beacon(spawning *self, wk_entity id, const beacon_file *file)
{
    spawner *beacon = wk_get(self->spawners, id);
    forget_lost_offspring(self, beacon);
    if (!suits_weather(self, file)) {
        dismiss_offspring(self, beacon);
        if (beacon->natural) {
            wk_destroy_entity(self->plugin, id);
        }
        return STATUS_WRONG_WEATHER;
    }
    if (is_time_to_leave(self, &file->habitat)) {
        dismiss_offspring(self, beacon);
        return STATUS_WRONG_TIME;
    }
    if (file->state.main) {
        dismiss_idle_offspring(self, beacon, file);
    }
    wk_entity player = player_near(self, beacon->position, file->beacon_radius);
    spawner_status at_rest = beacon->manual ? STATUS_AWAITING_TRIGGER : STATUS_NO_PLAYER;
    if (!player) {
        dismiss_if_long_vacant(self, id, file);
        return at_rest;
    }
    beacon->visited_game_seconds = game_seconds(self);
    if (beacon->manual) {
        return at_rest;
    }
    if (beacon->offspring.count >= (uint32_t)file->most) {
        return STATUS_FULL;
    }
    if (is_waiting(self, beacon)) {
        return STATUS_COOLING_DOWN;
    }
    if (weight_at_this_time(self, &file->habitat) <= 0) {
        return STATUS_WRONG_TIME;
    }
    return run_round(self, &(spawn_round){id, file, player, file->state.main != 0});
}

bool trigger_beacon(spawning *self, wk_entity id, wk_entity target)
{
    spawner *beacon = wk_get(self->spawners, id);
    const beacon_file *file = file_of(self, BEACON, beacon->file);
    forget_lost_offspring(self, beacon);
    beacon->visited_game_seconds = game_seconds(self);
    if (file && !suits_weather(self, file)) {
        beacon->status = STATUS_WRONG_WEATHER;
        return false;
    }
    beacon->status =
        file ? run_round(self, &(spawn_round){id, file, target, true}) : STATUS_NO_FILE;
    return beacon->status == STATUS_COOLING_DOWN;
}
