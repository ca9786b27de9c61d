/* Damage and Kill, which read the NPC's damage record. */
#include "../core.h"

typedef struct damage_test {
    bool causes[WK_DAMAGE_OTHER + 1];
    bool friendly;
    bool over_time;
    wk_slot target;
} damage_test;

static const wk_field damage_fields[] = {
    WK_BOOL(damage_test, causes[WK_DAMAGE_COMBAT], "Combat", .fallback = true,
            .help = "Counts attacks."),
    WK_BOOL(damage_test, friendly, "Friendly",
            .help = "Of attacks, counts only those of friends, even if they do no harm."),
    WK_BOOL(damage_test, over_time, "IncludeDoT", .fallback = true,
            .help = "The doses of an attacker's effects count as attacks."),
    WK_BOOL(damage_test, causes[WK_DAMAGE_DROWNING], "Drowning", .help = "Counts lack of breath."),
    WK_BOOL(damage_test, causes[WK_DAMAGE_ENVIRONMENT], "Environment",
            .help = "Counts harm from its surroundings."),
    WK_BOOL(damage_test, causes[WK_DAMAGE_OTHER], "Other", .help = "Counts any other damage."),
    WK_TARGET_SLOT(damage_test, target, "TargetSlot", .not_empty = true,
                   .help = "A slot to put the attacker in."),
};

static void build_damage_test(wk_reader *reader, void *config)
{
    const damage_test *test = config;
    bool without_attacker = test->causes[WK_DAMAGE_DROWNING] ||
                            test->causes[WK_DAMAGE_ENVIRONMENT] || test->causes[WK_DAMAGE_OTHER];
    if (!without_attacker && !test->causes[WK_DAMAGE_COMBAT]) {
        wk_problem(
            reader, WK_ERROR, NULL, "conflict",
            "Damage would count nothing: set Combat, Drowning, Environment or Other to true");
    }
    if (without_attacker && test->target.name) {
        wk_problem(
            reader, WK_ERROR, wk_written(reader, "TargetSlot"), "conflict",
            "TargetSlot needs an attacker, so Drowning, Environment and Other must be false");
    }
}

static double taken_from(const wk_damage_record *record, const damage_test *test, size_t cause)
{
    if (cause != WK_DAMAGE_COMBAT || test->over_time) {
        return record->taken[cause];
    }
    double sum = 0;
    for (uint32_t i = 0; i < record->wounds.count; i++) {
        const wk_wound *wound = &WK_ITEMS(wk_wound, record->wounds)[i];
        sum += wound->source == WK_WOUND_COMBAT ? wound->amount : 0;
    }
    return sum;
}

static bool damage_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const damage_test *test = config;
    const wk_damage_record *record = wk_damage_record_of(npc->npcs, npc->id);
    WK_WANTED(npc, "%s in the last tick", test->friendly ? "a friend's hit" : "damage above 0");
    if (!record) {
        WK_FOUND(npc, "it took 0");
        return false;
    }
    double counted = 0;
    double other = 0;
    for (size_t cause = 0; cause < WK_COUNT(test->causes); cause++) {
        bool counts = test->causes[cause] && !(test->friendly && cause == WK_DAMAGE_COMBAT);
        *(counts ? &counted : &other) += taken_from(record, test, cause);
    }
    wk_entity attacker =
        test->causes[WK_DAMAGE_COMBAT] && taken_from(record, test, WK_DAMAGE_COMBAT) > 0
            ? record->attacker
            : 0;
    if (test->friendly) {
        attacker = record->friendly_attacker;
    }
    WK_FOUND(npc, "it took %g that counts, and %g from other causes", counted, other);
    if (find_entity(npc, attacker, found)) {
        wk_set_target(npc, test->target, attacker);
    } else {
        found->has = WK_POSITION;
        found->position = npc->body->position;
    }
    return counted > 0 || attacker;
}

typedef struct kill_test {
    wk_slot target;
} kill_test;

static const wk_field kill_fields[] = {
    WK_TARGET_SLOT_READ(kill_test, target, "TargetSlot", .not_empty = true,
                        .help = "Counts only the killing of what this slot held."),
};

static bool was_in_slot(const wk_npc *npc, const wk_kill_record *kill, wk_slot slot)
{
    for (uint32_t i = 0; i < npc->role->target_count; i++) {
        if (npc->role->target_offsets[i] == slot.offset) {
            return kill->slots & slot_bit(i);
        }
    }
    return false;
}

static bool kill_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const kill_test *test = config;
    const wk_damage_record *record = wk_damage_record_of(npc->npcs, npc->id);
    uint32_t kills = record ? record->kills.count : 0;
    WK_FOUND(npc, "it killed %u in the last tick", kills);
    WK_WANTED(npc, "the killing of %s",
              test->target.offset ? wk_spelling(wk_plugin_of(npc), test->target.name) : "anyone");
    for (uint32_t i = 0; i < kills; i++) {
        const wk_kill_record *kill = &WK_ITEMS(wk_kill_record, record->kills)[i];
        if (!test->target.offset || was_in_slot(npc, kill, test->target)) {
            found->position = kill->position;
            return true;
        }
    }
    return false;
}

void add_damage_sensors(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Damage",
                  .help = "Matches for one tick after the NPC is hurt, and finds who hit hardest.",
                  .config = WK_LAYOUT(damage_test, damage_fields), .provides = WK_ANY_TARGET,
                  .build = build_damage_test, .matches = damage_matches);
    WK_ADD_SENSOR(plugin, .name = "Kill",
                  .help = "Matches for one tick after the NPC kills, and gives the place.",
                  .config = WK_LAYOUT(kill_test, kill_fields), .provides = WK_POSITION,
                  .matches = kill_matches);
}
