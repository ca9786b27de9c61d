/* The elements that test or change how the NPC stands to one entity, itself included. */
#include "../core.h"

#include <float.h>
#include <support/actors.h>

typedef struct target_test {
    wk_slot slot;
    double range;
    bool auto_unlock;
    bool heeds_dead;
    wk_list filters;
} target_test;

static const wk_field target_fields[] = {
    WK_TARGET_SLOT_READ(target_test, slot, "TargetSlot", .fallback_text = "LockedTarget",
                        .not_empty = true, .help = "The slot to test."),
    WK_NUMBER(target_test, range, "Range", .fallback = DBL_MAX, WK_ABOVE(0),
              .help = "How far away its entity may be, in blocks."),
    WK_BOOL(target_test, auto_unlock, "AutoUnlockTarget",
            .help = "Empties the slot when the test fails."),
    WK_ELEMENT(target_test, filters, "Filters", .kind = "IEntityFilter", .list = true,
               .help = "Tests that its entity must pass."),
};

static void build_is_dead(wk_reader *reader, void *config)
{
    (void)config;
    const npc_plugin *self = wk_plugin_reading(reader)->instance;
    role_values *values = wk_keys_in_reading(reader, self->service.role_keys);
    if (values) {
        values->heeds_dead = values->filter_on_dead = true;
    }
}

static bool is_dead(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)config;
    (void)state;
    const wk_creature *creature = wk_creature_of(npc->npcs, candidate);
    return creature && !creature->alive;
}

bool filters_heed_dead(wk_reader *reader)
{
    const npc_plugin *self = wk_plugin_reading(reader)->instance;
    role_values *values = wk_keys_in_reading(reader, self->service.role_keys);
    bool heeded = values && values->filter_on_dead;
    if (heeded) {
        values->filter_on_dead = false;
    }
    return heeded;
}

static void build_target_test(wk_reader *reader, void *config)
{
    ((target_test *)config)->heeds_dead = filters_heed_dead(reader);
}

static bool target_holds(wk_npc *npc, const target_test *test, wk_info *found)
{
    wk_entity target = wk_target(npc, test->slot);
    const npc_plugin *self = npc_plugin_of(npc);
    bool is_corpse = target && !test->heeds_dead && values_of(self, npc->role)->heeds_dead &&
                     is_lost(self, target);
    if (!target || is_corpse || !find_entity(npc, target, found)) {
        WK_FOUND(npc, "the slot %s is %s", wk_spelling(wk_plugin_of(npc), test->slot.name),
                 target ? "out of reach" : "empty");
        return false;
    }
    double distance = distance_to(npc, found->position);
    const char *refuser =
        distance <= test->range ? refusing_filter(npc, &test->filters, target) : NULL;
    WK_FOUND(npc, "the target is %.1f away%s%s", distance, refuser ? ", but fails the filter " : "",
             refuser ? refuser : "");
    return distance <= test->range && !refuser;
}

static bool target_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const target_test *test = config;
    bool holds = target_holds(npc, test, found);
    if (wk_is_traced(npc)) {
        explain_range(npc, 0, test->range);
    }
    if (!holds && test->auto_unlock) {
        wk_set_target(npc, test->slot, 0);
    }
    return holds;
}

static const wk_field self_fields[] = {
    WK_ELEMENT(target_test, filters, "Filters", .kind = "IEntityFilter", .list = true,
               .required = true, .help = "Tests that the NPC itself must pass."),
};

static bool self_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const target_test *test = config;
    const char *refuser = refusing_filter(npc, &test->filters, npc->id);
    WK_FOUND(npc, "it %s%s", refuser ? "fails the filter " : "passes", refuser ? refuser : "");
    WK_WANTED(npc, "every filter to pass");
    found->position = npc->body->position;
    return !refuser;
}

typedef struct slot_change {
    wk_slot slot;
    bool rebind;
} slot_change;

static const wk_field slot_change_fields[] = {
    WK_TARGET_SLOT(slot_change, slot, "TargetSlot", .fallback_text = "LockedTarget",
                   .not_empty = true, .help = "The slot to change."),
    REBIND_FIELD(slot_change),
};

static const wk_field release_fields[] = {
    WK_TARGET_SLOT_READ(slot_change, slot, "TargetSlot", .fallback_text = "LockedTarget",
                        .not_empty = true, .help = "The slot to empty."),
};

static wk_progress set_target(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const slot_change *change = config;
    wk_set_target(npc, change->slot, info->entity);
    return WK_DONE;
}

static wk_progress release_target(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)info;
    return set_target(npc, config, state, &(wk_info){0});
}

typedef struct overriding {
    wk_attitude attitude;
    double seconds;
} overriding;

static const wk_field overriding_fields[] = {
    WK_CHOICE(overriding, attitude, "Attitude", .choices = WK_ATTITUDES, .required = true,
              .help = "The attitude to take."),
    WK_NUMBER(overriding, seconds, "Duration", .fallback = 10, WK_ABOVE(0),
              .help = "Seconds that it lasts."),
};

static wk_progress take_attitude(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const overriding *override = config;
    override_attitude(npc, info->entity, override->attitude, override->seconds);
    return WK_DONE;
}

typedef struct enlisting {
    wk_name faction;
} enlisting;

static const wk_field enlisting_fields[] = {
    WK_NAME(enlisting, faction, "Faction",
            .help = "The faction to join; left out or empty, it leaves its own."),
};

static void join_faction(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const enlisting *enlist = config;
    set_faction(npc->npcs, npc->id, enlist->faction);
}

void add_target_elements(wk_plugin *plugin)
{
    WK_ADD_SENSOR(
        plugin, .name = "Target",
        .help = "Finds the entity in a target slot, if it is in range and passes the filters.",
        .config = WK_LAYOUT(target_test, target_fields), .provides = WK_LIVING_TARGET,
        .build = build_target_test, .matches = target_matches);
    WK_ADD_SENSOR(plugin, .name = "Self", .help = "Matches when the NPC itself passes the filters.",
                  .config = WK_LAYOUT(target_test, self_fields), .provides = WK_POSITION,
                  .build = build_target_test, .matches = self_matches);
    WK_ADD_FILTER(plugin, .name = "IsDead",
                  .help = "Takes one in a target slot who has died, until the body is removed.",
                  .build = build_is_dead, .passes = is_dead);
    WK_ADD_ACTION(plugin, .name = "SetMarkedTarget", .help = "Puts the sensor's target in a slot.",
                  .config = WK_LAYOUT(slot_change, slot_change_fields), .needs = WK_LIVING_TARGET,
                  .run = set_target);
    WK_ADD_ACTION(plugin, .name = "ReleaseTarget", .help = "Empties a target slot.",
                  .config = WK_LAYOUT(slot_change, release_fields), .run = release_target);
    WK_ADD_ACTION(plugin, .name = "OverrideAttitude",
                  .help = "Changes the NPC's attitude to the target for a while.",
                  .config = WK_LAYOUT(overriding, overriding_fields), .needs = WK_LIVING_TARGET,
                  .run = take_attitude);
    WK_ADD_ACTION(plugin, .name = "SetFaction", .extension = true,
                  .help = "Joins or leaves a faction: a group that is entered at run time.",
                  .config = WK_LAYOUT(enlisting, enlisting_fields), .apply = join_faction);
}
