/* What every way of spawning asks: who, whether now, and whether here. */
#include "spawning.h"

#include <wildkin/instruction/roles.h>

static double usable_weight(spawning *self, const spawn_entry *entry)
{
    bool usable = !entry->role || wk_find_role(self->instructions, entry->role, 0, NULL);
    return usable ? entry->weight : 0;
}

double total_weight(spawning *self, const wk_list *entries)
{
    double total = 0;
    for (uint32_t i = 0; i < entries->count; i++) {
        total += usable_weight(self, &WK_ITEMS(spawn_entry, *entries)[i]);
    }
    return total;
}

const spawn_entry *draw_entry(spawning *self, const wk_list *entries, wk_random *random)
{
    const spawn_entry *drawn = NULL;
    double left = wk_random_unit(random) * total_weight(self, entries);
    for (uint32_t i = 0; i < entries->count && left >= 0; i++) {
        const spawn_entry *entry = &WK_ITEMS(spawn_entry, *entries)[i];
        double weight = usable_weight(self, entry);
        drawn = weight > 0 ? entry : drawn;
        left -= weight;
    }
    return drawn;
}

static bool in_cycle(double value, wk_range range)
{
    return range.min <= range.max ? wk_in_range(value, range)
                                  : value >= range.min || value <= range.max;
}

static bool is_within_times(const spawning *self, bool scaled, wk_range hours, wk_range moon)
{
    const wk_sky *sky = wk_sky_of(self->world);
    return in_cycle(scaled ? sky->scaled_hour : sky->hour, hours) &&
           in_cycle(sky->moon_phase, moon);
}

bool is_time_to_leave(const spawning *self, const habitat *home)
{
    return home->despawn.is_written &&
           is_within_times(self, home->scales_hours, home->despawn.hours, home->despawn.moon);
}

double weight_at_this_time(const spawning *self, const habitat *home)
{
    uint32_t phase = (uint32_t)wk_sky_of(self->world)->moon_phase;
    if (!is_within_times(self, home->scales_hours, home->hours, home->moon)) {
        return 0;
    }
    return phase < home->moon_weights.count ? WK_ITEMS(double, home->moon_weights)[phase] : 1;
}

bool is_environment(const spawning *self, const habitat *home, wk_vec3 position)
{
    const char *here = wk_spelling(self->plugin, wk_environment_at(self->world, position));
    for (uint32_t i = 0; i < home->environments.count; i++) {
        const char *wanted = wk_spelling(self->plugin, WK_ITEMS(wk_name, home->environments)[i]);
        if (wk_pattern_matches(self->world, wanted, here)) {
            return true;
        }
    }
    return false;
}

static bool light_suits(const light_limits *limits, wk_light light)
{
    return wk_in_range(light.total, limits->total) && wk_in_range(light.sky, limits->sky) &&
           wk_in_range(light.sunlight, limits->sunlight) && wk_in_range(light.red, limits->red) &&
           wk_in_range(light.green, limits->green) && wk_in_range(light.blue, limits->blue);
}

/* A tag that names no block stands for any fluid. */
static bool fluid_suits(spawning *self, wk_name tag, wk_block block)
{
    wk_block named;
    return (wk_block_type_of(self->world, block)->traits & WK_BLOCK_FLUID) &&
           (!wk_find_block_type(self->world, tag, &named) || named == block ||
            wk_block_in_set(self->world, &(wk_asset_ref){.id = tag}, block));
}

/* A mode that is not known suits any spot. */
static bool suits_a_mode(const spawning *self, const wk_list *modes, wk_vec3 position)
{
    enum { FIRST_WET = 2 };
    bool wet = wk_block_type_of(self->world, wk_block_around(self->world, position))->traits &
               WK_BLOCK_FLUID;
    bool suits = modes->count == 0;
    for (uint32_t i = 0; i < modes->count; i++) {
        int32_t mode = wk_find_choice(self->plugin, "Walk|Fly|Wade|Swim|Dive",
                                      wk_spelling(self->plugin, WK_ITEMS(wk_name, *modes)[i]));
        suits |= mode < 0 || (mode >= FIRST_WET) == wet;
    }
    return suits;
}

bool find_site(spawning *self, const habitat *home, const spawn_entry *entry, wk_vec3 *position)
{
    if (!wk_within_world(*position) || !wk_is_loaded(self->world, *position) ||
        !wk_find_spot(self->npcs, entry->role, position)) {
        return false;
    }
    wk_block below = wk_block_around(self->world, wk_add(*position, wk_vec(0, -0.5, 0)));
    bool any_ground = !entry->ground.id && !entry->ground.data;
    return (any_ground || wk_block_in_set(self->world, &entry->ground, below)) &&
           (!entry->fluid ||
            fluid_suits(self, entry->fluid, wk_block_around(self->world, *position))) &&
           suits_a_mode(self, &entry->modes, *position) &&
           light_suits(&home->light, wk_light_at(self->world, *position));
}

static const suppression_file *suppression_of(const spawning *self, const spawner *source)
{
    const void *file = file_of(self, source->kind, source->file);
    return file && source->kind == BEACON ? ((const beacon_file *)file)->suppression.data : file;
}

static bool keeps_away(spawning *self, const suppression_file *file, wk_name role)
{
    for (uint32_t i = 0; i < file->groups.count; i++) {
        if (wk_role_in_tag_set(self->npcs, &WK_ITEMS(wk_asset_ref, file->groups)[i], role)) {
            return true;
        }
    }
    return file->groups.count == 0;
}

bool is_suppressed(spawning *self, file_kind source, wk_entity asker, wk_name role, wk_vec3 place)
{
    for (uint32_t i = 0; i < self->suppressing->count; i++) {
        wk_entity id = self->suppressing->entities[i];
        const spawner *other = wk_get(self->spawners, id);
        const suppression_file *file = id == asker ? NULL : suppression_of(self, other);
        if (file && wk_distance(other->position, place) <= file->radius &&
            (source != MARKER || file->stops_markers) && keeps_away(self, file, role)) {
            return true;
        }
    }
    return false;
}

wk_entity player_near(const spawning *self, wk_vec3 position, double range)
{
    wk_query query = {.kinds = WK_BODY_PLAYER, .centre = position, .range = range};
    wk_neighbour found;
    return range > 0 && wk_nearest(self->world, &query, NULL, NULL, &found) ? found.entity : 0;
}

/* Every part of the ring is as likely. */
wk_vec3 point_around(wk_vec3 centre, wk_range distance, wk_random *random)
{
    wk_vec3 direction = wk_heading(wk_random_between(random, -180, 180));
    double squared =
        wk_random_between(random, distance.min * distance.min, distance.max * distance.max);
    return wk_add(centre, wk_scale(direction, sqrt(squared)));
}
