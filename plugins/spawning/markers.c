/* Markers: fixed points that spawn again once their NPCs are gone. */
#include "spawning.h"

static bool suits_at(spawning *self, const marker_file *file, wk_name role, wk_vec3 *spot)
{
    double height = spot->y;
    double deepest = file->validates_below ? fmax(file->max_drop, file->vertical_reach) : INFINITY;
    return wk_find_spot(self->npcs, role, spot) && height - spot->y <= deepest &&
           spot->y - height <= (file->fits_at_height ? 0 : file->highest_rise);
}

static bool find_marker_spot(spawning *self, const marker_file *file, wk_name role, double yaw,
                             wk_vec3 *spot)
{
    enum { DIRECTIONS = 8 };
    const wk_vec3 centre = *spot;
    for (int step = 0; step <= file->horizontal_reach; step++) {
        int directions = step > 0 && file->search == SEARCH_RANGE ? DIRECTIONS : 1;
        for (int i = 0; i < directions; i++) {
            *spot = wk_add(centre, wk_scale(wk_heading(yaw + i * 360.0 / DIRECTIONS), step));
            if (suits_at(self, file, role, spot)) {
                return true;
            }
        }
    }
    return false;
}

static spawner_status spawn_from(spawning *self, wk_entity id, const marker_file *file)
{
    spawner *marker = wk_get(self->spawners, id);
    wk_vec3 spot = marker->position;
    if (!wk_is_loaded(self->world, spot)) {
        return STATUS_UNLOADED;
    }
    if (player_near(self, spot, file->exclusion_radius)) {
        return STATUS_PLAYER_TOO_NEAR;
    }

    const spawn_entry *entry = draw_entry(self, &file->entries, wk_random_of(self->plugin, id));
    if (!entry) {
        return STATUS_CANNOT_SPAWN;
    }
    if (is_suppressed(self, MARKER, id, entry->role, spot)) {
        return STATUS_SUPPRESSED;
    }
    marker->wait = file->real_time ? entry->real_wait : entry->game_wait;
    if (!entry->role) {
        begin_wait(self, marker, marker->wait, file->real_time);
        return STATUS_COOLING_DOWN;
    }
    if (file->validates && !find_marker_spot(self, file, entry->role, marker->yaw, &spot)) {
        return STATUS_NO_SPOT;
    }
    if (!spawn_at(self, entry, spot, marker->yaw, (wk_state){0})) {
        return STATUS_CANNOT_SPAWN;
    }
    adopt_spawned(self, marker);
    return STATUS_FULL;
}

/* The wait begins when the last of its NPCs is found to be gone. */
static bool is_occupied(spawning *self, spawner *marker, const marker_file *file)
{
    bool was_occupied = marker->offspring.count > 0;
    forget_lost_offspring(self, marker);
    if (was_occupied && marker->offspring.count == 0) {
        begin_wait(self, marker, marker->wait, file->real_time);
    }
    return marker->offspring.count > 0;
}

spawner_status tend_marker(spawning *self, wk_entity id, const marker_file *file)
{
    spawner *marker = wk_get(self->spawners, id);
    bool occupied = is_occupied(self, marker, file);
    bool deserted = file->deactivation_distance > 0 &&
                    !player_near(self, marker->position, file->deactivation_distance);
    if (occupied) {
        int32_t *ticks = &WK_ITEMS(offspring, marker->offspring)[0].idle_ticks;
        *ticks = deserted ? *ticks + ROUND_TICKS : 0;
        deserted &= *ticks * WK_TICK_SECONDS > file->deactivation_seconds;
    }
    if (deserted) {
        dismiss_offspring(self, marker);
        marker->wait = 0;
        return STATUS_NO_PLAYER;
    }
    if (occupied) {
        return STATUS_FULL;
    }
    if (file->manual || marker->manual) {
        return STATUS_AWAITING_TRIGGER;
    }
    return is_waiting(self, marker) ? STATUS_COOLING_DOWN : spawn_from(self, id, file);
}

bool trigger_marker(spawning *self, wk_entity id)
{
    spawner *marker = wk_get(self->spawners, id);
    const marker_file *file = file_of(self, MARKER, marker->file);
    if (!file || is_occupied(self, marker, file)) {
        marker->status = file ? STATUS_FULL : STATUS_NO_FILE;
        return false;
    }
    marker->status = spawn_from(self, id, file);
    return marker->status == STATUS_FULL || marker->status == STATUS_COOLING_DOWN;
}
