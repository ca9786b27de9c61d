/* The base pack and the community's packs: what loads, what `check` finds, and how they run. */
#include "compat.h"

#include <math.h>
#include <string.h>

enum { BASE_ROLES = 688, COLUMNS = 27, SPACING = 300, POOL_REACH = 6 };
enum { ROUNDS = 12, ROUND_TICKS = 5 * WK_TICKS_PER_SECOND, ROUNDS_FOR_EACH_BLOW = 3 };

typedef struct community_pack {
    const char *name;
    int roles;
    int loading;
    const char *mistake; /* part of the one error that is not a type of the mod's own code */
} community_pack;

static const community_pack community[] = {
    {"ArmorStand", 2, 0, NULL},
    {"Endless-Leveling-Hytale", 5, 5, NULL},
    {"FallenRelics", 1, 0, NULL},
    {"Hytale-Colonies-Plugin", 4, 0, NULL},
    {"MementoMori", 11, 10,
     "Soldier_Wander -> Skeleton_Forgotten_Nytha_Fifth_Regiment_Soldier_Wander"},
    {"Project-Servent", 5, 1, NULL},
    {"Slay_the_Tower", 1, 1, "Modify sets \"NextTargetRange\""},
    {"WraithBusters", 18, 10, NULL},
    {"X17-The-Nightmare", 1, 1, NULL},
    {"hytale-bud-plugin", 3, 3, NULL},
};

static const char *path_of(const char *name)
{
    return shared_path(text_of("packs/%s", name));
}

/* Gives the id of a new NPC in its own plot, in a pool if it swims, with a player nearby. */
static const char *settle(test_world *world, const char *role, int plot)
{
    int x = plot % COLUMNS * SPACING;
    int z = plot / COLUMNS * SPACING;
    const char *id = text_of("%s", string_at(ask(world, "spawn %s %d 0 %d", role, x, z), "ids.0"));
    if (says(ask(world, "get %s", id), "entity.controller", "Dive")) {
        ask(world, "fill %d 0 %d %d 3 %d Water", x - POOL_REACH, z - POOL_REACH, x + POOL_REACH,
            z + POOL_REACH);
    }
    ask(world, "player visitor%d %d 0 %d", plot, x, z - 2 * POOL_REACH);
    return id;
}

static const cJSON *living_entity(const cJSON *entities, const char *id)
{
    for (const cJSON *entity = entities->child; entity; entity = entity->next) {
        if (strcmp(cJSON_GetObjectItemCaseSensitive(entity, "id")->valuestring, id) == 0) {
            return cJSON_IsTrue(json_at(entity, "alive")) ? entity : NULL;
        }
    }
    return NULL;
}

/* The plot's player walks up to the NPC; for a blow, they stand beside it, revived if need be. */
static void approach(test_world *world, const cJSON *npc, int plot, bool strikes)
{
    double x = number_at(npc, "position.0");
    double z = number_at(npc, "position.2");
    assert_true(isfinite(x + z + number_at(npc, "position.1") + number_at(npc, "health")));
    ask(world, "player visitor%d %g 0 %g", plot, x, z - (strikes ? 2 : POOL_REACH));
    ask(world, "walk visitor%d %g 0 %g", plot, x, z - 1);
    if (strikes) {
        ask(world, "damage %s 1 by visitor%d", string_at(npc, "id"), plot);
    }
}

/* A sound role may name a broken one as its flock mate, and the log then repeats that mistake. */
static void check_logged_errors(const test_world *world, const char *mistake)
{
    for (const char *at = strstr(log_of(world), "error"); at; at = strstr(at + 1, "error")) {
        assert_contains(text_of("%.*s", (int)strcspn(at, "\n"), at),
                        mistake ? mistake : "no error");
    }
}

/* Runs each role that `check` passed for a minute, and gives how many that was. */
static int run_for_a_minute(test_world *world, const cJSON *report, const char *mistake)
{
    const char *ids[BASE_ROLES];
    int count = 0;
    for (const cJSON *role = json_at(report, "roles")->child; role; role = role->next) {
        if (says(role, "status", "ok")) {
            assert_true(count < BASE_ROLES);
            ids[count] = settle(world, string_at(role, "id"), count);
            count++;
        }
    }
    for (int round = 1; round <= ROUNDS; round++) {
        ask(world, "step %d", ROUND_TICKS);
        cJSON *entities = cJSON_Duplicate(json_at(ask(world, "list"), "entities"), true);
        for (int plot = 0; plot < count; plot++) {
            const cJSON *npc = living_entity(entities, ids[plot]);
            if (npc) {
                approach(world, npc, plot, round % ROUNDS_FOR_EACH_BLOW == 0);
            }
        }
        cJSON_Delete(entities);
    }
    check_logged_errors(world, mistake);
    return count;
}

static void every_base_role_loads_and_runs_beside_a_player(void **state)
{
    (void)state;
    cJSON *report = json_from(text_of("check '%s'", base_pack()));
    for (const cJSON *found = json_at(report, "diagnostics")->child; found; found = found->next) {
        if (says(found, "severity", "error")) {
            fail_msg("%s: %s", string_at(found, "file"), string_at(found, "message"));
        }
    }
    test_world *world = open_world(text_of("assets.pack=%s", base_pack()));
    assert_int_equal(run_for_a_minute(world, report, NULL), BASE_ROLES);
    close_world(world);
    cJSON_Delete(report);
}

static void the_base_roles_do_what_they_describe(void **state)
{
    (void)state;
    run_result result = run_shell(PROGRAM " test --pack '%s' '" SOURCE_DIR
                                          "/tests/plugins/instruction/compat/base_pack'",
                                  base_pack());
    if (result.status != 0) {
        fail_msg("%s", result.out);
    }
}

static void check_and_run(const community_pack *pack)
{
    cJSON *report = json_from(text_of("check '%s' --pack '%s'", path_of(pack->name), base_pack()));
    assert_int_equal(cJSON_GetArraySize(json_at(report, "roles")), pack->roles);
    for (const cJSON *found = json_at(report, "diagnostics")->child; found; found = found->next) {
        if (says(found, "severity", "error") && !says(found, "code", "unknown-type")) {
            assert_contains(string_at(found, "message"),
                            pack->mistake ? pack->mistake : "no error");
        }
    }
    if (pack->loading > 0) {
        test_world *world = open_world(text_of("assets.pack=%s", base_pack()),
                                       text_of("assets.pack=%s", path_of(pack->name)));
        assert_int_equal(run_for_a_minute(world, report, pack->mistake), pack->loading);
        close_world(world);
    }
    cJSON_Delete(report);
}

static void the_complete_community_roles_load_and_run(void **state)
{
    (void)state;
    for (size_t i = 0; i < WK_COUNT(community); i++) {
        check_and_run(&community[i]);
    }
}

static void real_mistakes_are_named_with_their_fix(void **state)
{
    (void)state;
    const char *relics =
        run_shell(PROGRAM " check '%s' --pack '%s'", path_of("FallenRelics"), base_pack()).out;
    assert_contains(relics, "Template_Defensive_Bot.json:477:");
    assert_contains(relics, "\"MaxHeading Change\"; did you mean \"MaxHeadingChange\"?");
    assert_contains(relics, "\"Actions\" has no effect beside \"Reference\"");
    const char *servants =
        run_shell(PROGRAM " check '%s' --pack '%s'", path_of("Project-Servent"), base_pack()).out;
    assert_contains(servants, "no action named \"ActionTeleportToSlot\"");
    assert_contains(servants, "no sensor named \"SearchChest\"");
}

static void wanders_and_then_fights(test_world *world, const char *role, int x)
{
    ask(world, "spawn %s %d 0 0 as pet", role, x);
    ask(world, "expect within 10s distance_to(pet, %d, 0, 0) > 2", x);
    ask(world, "expect always 30s distance_to(pet, %d, 0, 0) < 12", x);
    const cJSON *place = json_at(ask(world, "get pet"), "entity.position");
    ask(world, "player quarry %g 0 %g", number_at(place, "0"), number_at(place, "2") + 10);
    ask(world, "target pet quarry");
    ask(world, "expect within 10s health(quarry) < 100");
    ask(world, "remove pet");
    ask(world, "remove quarry");
}

static void the_summoned_dead_need_no_base_pack(void **state)
{
    (void)state;
    const char *pack = path_of("Endless-Leveling-Hytale");
    cJSON *report = json_from(text_of("check '%s'", pack));
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    int count = 0;
    for (const cJSON *role = json_at(report, "roles")->child; role; role = role->next) {
        wanders_and_then_fights(world, string_at(role, "id"), count++ * SPACING);
    }
    assert_int_equal(count, 5);
    close_world(world);
    cJSON_Delete(report);
}

static void an_heir_of_another_type_is_not_blamed_for_its_parents_keys(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "Server/Item/Interactions/Twice.json",
               quoted("{'Type': 'Simple', 'Next': {'Type': 'Serial', 'Interactions': [{'Type': "
                      "'Simple'}]}}"));
    write_file(pack, "Server/Item/Interactions/Once.json",
               quoted("{'Parent': 'Twice', 'Next': {'Type': 'Simple', 'RunTim': 1}}"));
    const char *findings = run_shell(PROGRAM " check '%s'", pack).out;
    assert_contains(findings, "no attribute \"RunTim\"");
    assert_lacks(findings, "no attribute \"Interactions\"");
}

static void an_inner_parent_outranks_what_it_overrides(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "Server/Item/Interactions/Pause.json",
               quoted("{'Type': 'Simple', 'Next': {'Type': 'Simple'}}"));
    write_file(
        pack, "Server/Item/Interactions/Volley.json",
        quoted("{'Type': 'Repeat', 'ForkInteractions': {'Interactions': [{'Type': 'Simple'}]}}"));
    write_file(pack, "Server/Item/Interactions/Both.json",
               quoted("{'Parent': 'Pause', 'Next': {'Parent': 'Volley', 'Repeat': 3}}"));
    assert_lacks(run_shell(PROGRAM " check '%s'", pack).out, "[unknown-attribute]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_base_role_loads_and_runs_beside_a_player),
        cmocka_unit_test(the_base_roles_do_what_they_describe),
        cmocka_unit_test(the_complete_community_roles_load_and_run),
        cmocka_unit_test(real_mistakes_are_named_with_their_fix),
        cmocka_unit_test(the_summoned_dead_need_no_base_pack),
        cmocka_unit_test(an_heir_of_another_type_is_not_blamed_for_its_parents_keys),
        cmocka_unit_test(an_inner_parent_outranks_what_it_overrides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
