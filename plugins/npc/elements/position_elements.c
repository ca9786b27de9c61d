/* Places that an NPC remembers: its leash point and stored positions. */
#include "../core.h"

#include <float.h>

void check_range_order(wk_reader *reader, double min_range, double range)
{
    if (min_range > range) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "MinRange"), "out-of-range",
                   "MinRange (%g) must be at most Range (%g)", min_range, range);
    }
}

void explain_range(wk_npc *npc, double min_range, double range)
{
    if (min_range > 0) {
        WK_WANTED(npc, "MinRange is %g, Range is %g", min_range, range);
    } else if (range < DBL_MAX) {
        WK_WANTED(npc, "Range is %g", range);
    } else {
        WK_WANTED(npc, "a target at any range");
    }
}

typedef struct leash {
    double range;
} leash;

static const wk_field leash_fields[] = {
    WK_NUMBER(leash, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far it may stray, in blocks."),
};

static bool leash_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const leash *limit = config;
    double distance = distance_to(npc, npc->mind->leash);
    WK_FOUND(npc, "it is %.1f from its leash point", distance);
    WK_WANTED(npc, "more than Range, which is %g", limit->range);
    found->position = npc->mind->leash;
    return distance > limit->range;
}

typedef struct leash_move {
    bool to_current;
    bool to_target;
} leash_move;

static const wk_field leash_move_fields[] = {
    WK_BOOL(leash_move, to_current, "ToCurrent", .help = "Moves it to where the NPC stands."),
    WK_BOOL(leash_move, to_target, "ToTarget", .help = "Moves it to what the sensor found."),
};

static void build_leash_move(wk_reader *reader, void *config)
{
    const leash_move *move = config;
    if (!move->to_current && !move->to_target) {
        wk_problem(reader, WK_ERROR, NULL, "conflict",
                   "SetLeashPosition needs ToCurrent or ToTarget to be true");
    }
    wk_need(reader, move->to_target ? WK_ANYWHERE : 0);
}

static wk_progress move_leash(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const leash_move *move = config;
    if (move->to_current) {
        npc->mind->leash = npc->body->position;
    } else if (info->has & WK_ANYWHERE) {
        npc->mind->leash = info->position;
    }
    return WK_DONE;
}

static const wk_field stored_position_fields[] = {
    WK_VECTOR(stored_position, position, "position", .help = "The place."),
    WK_BOOL(stored_position, stored, "stored", .help = "A place has been stored."),
};

typedef struct storing {
    wk_slot slot;
} storing;

static const wk_field storing_fields[] = {
    WK_SLOT(storing, slot, "Slot", .choices = "position", .required = true, .not_empty = true,
            .help = "The name to keep it under."),
};

static wk_progress store_position(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const storing *store = config;
    stored_position *place = wk_slot_memory(npc, store->slot);
    *place =
        (stored_position){info->has & WK_ANYWHERE ? info->position : npc->body->position, true};
    return WK_DONE;
}

typedef struct reading {
    wk_text name;
    double min_range;
    double range;
    bool of_target;
    wk_slot slot;
} reading;

static const wk_field reading_fields[] = {
    WK_TEXT(reading, name, "Slot", .required = true, .not_empty = true,
            .help = "The name that it was stored under."),
    WK_NUMBER(reading, min_range, "MinRange", WK_AT_LEAST(0),
              .help = "The least that the NPC may be from it."),
    WK_NUMBER(reading, range, "Range", .required = true, WK_ABOVE(0),
              .help = "The most that the NPC may be from it."),
    WK_BOOL(reading, of_target, "UseMarkedTarget",
            .help = "Slot names a target slot, whose entity gives the place."),
};

static void build_reading(wk_reader *reader, void *config)
{
    reading *read = config;
    check_range_order(reader, read->min_range, read->range);
    read->slot = wk_claim_slot(reader, read->of_target ? "target" : "position",
                               wk_spelling(wk_plugin_reading(reader), read->name));
}

static stored_position position_in_slot(const wk_npc *npc, const reading *read)
{
    if (!read->of_target) {
        return *(const stored_position *)wk_slot_memory(npc, read->slot);
    }
    const wk_body *body = wk_body_of(npc->world, wk_target(npc, read->slot));
    return body ? (stored_position){body->position, true} : (stored_position){0};
}

static bool reading_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const reading *read = config;
    stored_position place = position_in_slot(npc, read);
    explain_range(npc, read->min_range, read->range);
    if (!place.stored) {
        WK_FOUND(npc, "the slot %s is empty", wk_spelling(wk_plugin_of(npc), read->name));
        return false;
    }
    double distance = distance_to(npc, place.position);
    WK_FOUND(npc, "the place is %.1f away", distance);
    found->position = place.position;
    return distance >= read->min_range && distance <= read->range;
}

void add_position_elements(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = "position", .help = "A place kept under a name.",
                       .state = WK_LAYOUT(stored_position, stored_position_fields));
    WK_ADD_SENSOR(
        plugin, .name = "Leash",
        .help = "Matches when the NPC has strayed from its leash point, and gives that point.",
        .config = WK_LAYOUT(leash, leash_fields), .provides = WK_POSITION,
        .matches = leash_matches);
    WK_ADD_ACTION(plugin, .name = "SetLeashPosition", .help = "Moves the NPC's leash point.",
                  .config = WK_LAYOUT(leash_move, leash_move_fields), .build = build_leash_move,
                  .run = move_leash);
    WK_ADD_ACTION(plugin, .name = "StorePosition",
                  .help = "Keeps the place that the sensor found, or else the NPC's own.",
                  .config = WK_LAYOUT(storing, storing_fields), .run = store_position);
    WK_ADD_SENSOR(plugin, .name = "ReadPosition",
                  .help = "Gives a stored place, if it is within range.",
                  .config = WK_LAYOUT(reading, reading_fields), .provides = WK_POSITION,
                  .build = build_reading, .matches = reading_matches);
}
