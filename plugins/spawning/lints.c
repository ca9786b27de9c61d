/* For `check`: spawn files that the game refuses, and entries that no place can satisfy. */
#include "spawning.h"

#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>
#include <wildkin/instruction/roles.h>

/* A role key by the format's name for it, whichever plugin reads it; NULL if none does. */
static const void *role_key(const spawning *self, const wk_role *role, const char *name,
                            wk_type type, size_t size)
{
    const void *member = NULL;
    const wk_entry *keys = NULL;
    for (uint32_t i = 0; !member && (keys = wk_entry_at(self->plugin, "role keys", i)); i++) {
        member = wk_record_member(&((const wk_descriptor *)keys->descriptor)->config,
                                  wk_keys_of(role, keys), name, type, size);
    }
    return member;
}

static bool has_controller(const wk_list *controllers, const char *type)
{
    bool found = false;
    for (uint32_t i = 0; i < controllers->count; i++) {
        found |= strcmp(WK_ITEMS(const wk_element *, *controllers)[i]->entry->name, type) == 0;
    }
    return found;
}

/* A mode or a controller that is not the format's may fit anything. */
static bool fits_a_mode(wk_plugin *plugin, const wk_list *controllers, const wk_json *modes)
{
    static const char *const types[] = {"Walk", "Walk", "Fly", "Dive", "Dive"};
    bool fits = false;
    for (uint32_t i = 0; i < controllers->count; i++) {
        const char *type = WK_ITEMS(const wk_element *, *controllers)[i]->entry->name;
        fits |= wk_find_choice(plugin, "Walk|Fly|Dive", type) < 0;
    }
    for (const wk_json *mode = modes->child; mode; mode = mode->next) {
        int32_t index =
            mode->string ? wk_find_choice(plugin, "Walk|Wade|Fly|Dive|Swim", mode->string) : -1;
        fits |= index < 0 || has_controller(controllers, types[index]);
    }
    return fits;
}

static void lint_medium(wk_reader *reader, const spawn_entry *entry, const wk_json *written)
{
    const spawning *self = wk_plugin_reading(reader)->instance;
    const wk_role *role = wk_find_role(self->instructions, entry->role, 0, NULL);
    const wk_list *controllers =
        role ? role_key(self, role, "MotionControllerList", WK_TYPE_ELEMENT, sizeof(wk_list))
             : NULL;
    const wk_json *modes = wk_json_member(reader, written, "MovementModes");
    if (!controllers) {
        return;
    }
    bool only_swims = controllers->count == 1 && has_controller(controllers, "Dive");
    if (modes && modes->child && !fits_a_mode(self->plugin, controllers, modes)) {
        wk_problem(
            reader, WK_WARNING, modes, "cannot-spawn",
            "%s has no motion controller for any of these MovementModes, so no place suits it",
            role->spelling);
    } else if (!modes && only_swims && entry->ground.id && !entry->fluid) {
        wk_problem(reader, WK_WARNING, wk_json_member(reader, written, "SpawnBlockSet"),
                   "cannot-spawn",
                   "%s can only swim, but this asks for ground to stand on; remove it, or add a "
                   "\"SpawnFluidTag\" if that ground lies under water",
                   role->spelling);
    }
}

static void lint_spelling(wk_reader *reader, const wk_json *id, wk_level in_game)
{
    const wk_entry *roles = wk_find_asset_kind(wk_plugin_reading(reader), "Role");
    const wk_json *file =
        id && id->string ? wk_asset_file(reader->assets, roles, id->string) : NULL;
    if (file && strcmp(file->source->id, id->string) != 0) {
        wk_game_problem(reader, in_game, WK_INFO, id, "wrong-case",
                        "the game minds letter case, so it does not know \"%s\"; write \"%s\"",
                        id->string, file->source->id);
    }
}

static void require_above_zero(wk_reader *reader, const char *key)
{
    const wk_json *value = wk_written(reader, key);
    if (value && value->type == WK_JSON_NUMBER && value->number <= 0) {
        WK_GAME_REFUSES(reader, value, "out-of-range", "\"%s\" must be above 0", key);
    }
}

static const wk_json *first_entry(wk_reader *reader)
{
    const wk_json *list = wk_written(reader, "NPCs");
    return list && list->type == WK_JSON_ARRAY ? list->child : NULL;
}

static void lint_habitat(wk_reader *reader, const habitat *home)
{
    const wk_json *written = first_entry(reader);
    for (uint32_t i = 0; i < home->entries.count && written; i++, written = written->next) {
        lint_spelling(reader, wk_json_member(reader, written, "Id"), WK_ERROR);
        lint_medium(reader, &WK_ITEMS(spawn_entry, home->entries)[i], written);
    }
    if (home->light.sunlight.min > home->light.sky.max) {
        wk_problem(reader, WK_WARNING, wk_written(reader, "LightRanges"), "cannot-spawn",
                   "no place has more Sunlight than SkyLight, so nothing can spawn");
    }
}

void lint_marker(wk_reader *reader, void *config)
{
    (void)config;
    for (const wk_json *written = first_entry(reader); written; written = written->next) {
        lint_spelling(reader, wk_json_member(reader, written, "Name"), WK_WARNING);
    }
    require_above_zero(reader, "MaxDropHeight");
    require_above_zero(reader, "DeactivationDistance");
    require_above_zero(reader, "DeactivationTime");
}

void lint_beacon(wk_reader *reader, void *config)
{
    const beacon_file *file = config;
    lint_habitat(reader, &file->habitat);
    require_above_zero(reader, "TargetDistanceFromPlayer");
    require_above_zero(reader, "MinDistanceFromPlayer");
    require_above_zero(reader, "SpawnRadius");
    const wk_json *slot = wk_written(reader, "TargetSlot");
    if (slot && slot->string && !*slot->string) {
        WK_GAME_REFUSES(reader, slot, "empty-value", "\"TargetSlot\" cannot be empty");
    }
    if (file->min_distance > file->beacon_radius + file->spawn_radius) {
        wk_problem(reader, WK_WARNING, wk_written(reader, "MinDistanceFromPlayer"), "cannot-spawn",
                   "no place within SpawnRadius is this far from a player within BeaconRadius");
    }
}

void lint_world_spawn(wk_reader *reader, void *config)
{
    enum { GREATEST_MOON_WEIGHT = 2 };
    lint_habitat(reader, &((const world_file *)config)->habitat);
    const wk_json *weights = wk_written(reader, "MoonPhaseWeightModifiers");
    for (const wk_json *each = weights ? weights->child : NULL; each; each = each->next) {
        if (each->number > GREATEST_MOON_WEIGHT) {
            WK_GAME_REFUSES(reader, each, "out-of-range",
                            "each of \"MoonPhaseWeightModifiers\" must be at most %d",
                            GREATEST_MOON_WEIGHT);
        }
    }
}
