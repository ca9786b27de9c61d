/* For `check`: spawn files that the game refuses, and entries that no place can satisfy. */
#include "spawning.h"

#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>

enum { LONGEST_VARIANT_CHAIN = 64 };

/* As written in the role or its template, since building each role again would slow `check`. */
static const wk_json *controllers_of(wk_reader *reader, const wk_json *id)
{
    const wk_entry *roles = wk_find_asset_kind(wk_plugin_reading(reader), "Role");
    const wk_json *file = NULL;
    for (int i = 0; id && id->string && i < LONGEST_VARIANT_CHAIN; i++) {
        file = wk_asset_file(reader->assets, roles, id->string);
        id = wk_json_member(reader, file, "Reference");
    }
    const wk_json *list = wk_json_member(reader, file, "MotionControllerList");
    return list && list->type == WK_JSON_ARRAY ? list->child : NULL;
}

enum { WALKS = 1, FLIES = 2, DIVES = 4, ANYHOW = 7 };

/* A word that is not among the choices may stand for any way of moving. */
static uint32_t ways_of(wk_reader *reader, const wk_json *word)
{
    static const uint32_t ways[] = {WALKS, WALKS, FLIES, DIVES, DIVES};
    int32_t index = word && word->string ? wk_find_choice(wk_plugin_reading(reader),
                                                          "Walk|Wade|Fly|Dive|Swim", word->string)
                                         : -1;
    return index < 0 ? ANYHOW : ways[index];
}

static void lint_medium(wk_reader *reader, const spawn_entry *entry, const wk_json *written)
{
    const wk_json *id = wk_json_member(reader, written, "Id");
    const wk_json *modes = wk_json_member(reader, written, "MovementModes");
    uint32_t able = 0;
    uint32_t asked = 0;
    for (const wk_json *each = controllers_of(reader, id); each; each = each->next) {
        able |= ways_of(reader, wk_json_member(reader, each, "Type"));
    }
    for (const wk_json *each = modes ? modes->child : NULL; each; each = each->next) {
        asked |= ways_of(reader, each);
    }
    if (able && asked && !(able & asked)) {
        wk_problem(
            reader, WK_WARNING, modes, "cannot-spawn",
            "%s has no motion controller for any of these MovementModes, so no place suits it",
            id->string);
    } else if (!modes && able == DIVES && entry->ground.id && !entry->fluid) {
        wk_problem(reader, WK_WARNING, wk_json_member(reader, written, "SpawnBlockSet"),
                   "cannot-spawn",
                   "%s can only swim, but this asks for ground to stand on; remove it, or add a "
                   "\"SpawnFluidTag\" if that ground lies under water",
                   id->string);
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
