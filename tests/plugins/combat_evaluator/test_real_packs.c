/* The fighters of real packs: the base pack's evaluators, and a community pack's attack chains. */
#include "harness.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 8, ROUND_TICKS = 10 * WK_TICKS_PER_SECOND, NEAR = 3, FAR = 9 };

typedef struct tally {
    const char *deeds; /* each option chosen and attack started, once, between spaces */
    bool has_chosen;   /* since its last attack; one without a choice is noted as "basic" */
    bool died;
    int shots;
    int blows;
    double weakest;
    double hardest;
} tally;

static void note_deed(tally *seen, const char *deed)
{
    if (deed && !strstr(seen->deeds, text_of(" %s ", deed))) {
        seen->deeds = text_of("%s%s ", seen->deeds, deed);
    }
}

static void note_event(tally *seen, const cJSON *event, const char *fighter)
{
    const char *type = string_at(event, "type");
    const char *who =
        cJSON_GetStringValue(json_at(event, strcmp(type, "damaged") == 0 ? "attacker" : "entity"));
    if (!who || strcmp(who, fighter) != 0) {
        return;
    }
    if (strcmp(type, "damaged") == 0) {
        seen->blows++;
        seen->weakest = fmin(seen->weakest, number_at(event, "amount"));
        seen->hardest = fmax(seen->hardest, number_at(event, "amount"));
    } else if (strcmp(type, "attack_started") == 0) {
        note_deed(seen, cJSON_GetStringValue(json_at(event, "attack")));
        note_deed(seen, seen->has_chosen ? NULL : "basic");
        seen->has_chosen = false;
    } else if (strcmp(type, "option_chosen") == 0) {
        note_deed(seen, string_at(event, "option"));
        seen->has_chosen = true;
    }
    seen->died |= strcmp(type, "died") == 0;
    seen->shots += strcmp(type, "projectile_launched") == 0;
}

/* In each round a fresh player turns up, near or far by turns, and provokes it. */
static tally fight(test_world *world, const char *role)
{
    tally seen = {.deeds = " ", .weakest = INFINITY};
    const char *id = text_of("%s", string_at(ask(world, "spawn %s 0 0 0", role), "ids.0"));
    for (int round = 0; round < ROUNDS && !seen.died; round++) {
        const cJSON *place = json_at(ask(world, "get %s", id), "entity.position");
        ask(world, "player hero %g 0 %g", number_at(place, "0"),
            number_at(place, "2") - (round % 2 ? FAR : NEAR));
        ask(world, "damage %s 2 by hero", id);
        ask(world, "target %s hero", id);
        ask(world, "step %d", ROUND_TICKS);
        const cJSON *events = json_at(ask(world, "events"), "events");
        for (const cJSON *event = events->child; event; event = event->next) {
            note_event(&seen, event, id);
        }
        ask(world, "remove hero");
    }
    if (!seen.died) {
        ask(world, "remove %s", id);
    }
    return seen;
}

/* `check` reports on the packs that it is given, so each file is read through an heir. */
static void all_27_evaluator_files_load(void **state)
{
    (void)state;
    run_result listed =
        run_shell("find %s/Server/NPC/Balancing -name '*.json' -printf '%%f\\n'", base_pack());
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Heirs'}"));
    int count = 0;
    for (const char *name = listed.out; *name; name = strchr(name, '\n') + 1) {
        write_file(pack, text_of("Server/NPC/Balancing/Heir_%d.json", count++),
                   text_of("{\"Parent\": \"%.*s\"}", (int)strcspn(name, "."), name));
    }
    assert_int_equal(count, 27);
    assert_int_equal(run_shell(PROGRAM " check --pack %s %s", base_pack(), pack).status, 0);
}

/* Roles whose second ability needs a crowd, a crouch or a wound are in the scenarios below. */
static void evaluating_roles_fight_with_several_abilities(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"Goblin_Duke", "Goblin_Duke_Magic_1", "Goblin_Duke_Magic_3"},
        {"Goblin_Duke_Phase_2", "Goblin_Duke_Magic_2", "Goblin_Duke_Magic_1"},
        {"Goblin_Duke_Phase_3_Fast", "Goblin_Duke_Magic_2", "Shield_Block"},
        {"Goblin_Duke_Phase_3_Slow", "Goblin_Duke_Magic_1", "Goblin_Duke_Magic_2"},
        {"Goblin_Lobber", "LargeBomb", "basic"},
        {"Goblin_Lobber_Patrol", "LargeBomb", "basic"},
        {"Goblin_Miner", "SwingDown", "basic"},
        {"Goblin_Miner_Patrol", "SwingDown", "basic"},
        {"Goblin_Scavenger_Sword", "Sword_Attack", "Shield_Block"},
        {"Goblin_Scrapper", "Goblin_Scrapper_Attack", "Goblin_Scrapper_Rubble_Throw"},
        {"Goblin_Scrapper_Patrol", "Goblin_Scrapper_Attack", "Goblin_Scrapper_Rubble_Throw"},
        {"Hedera", "Root_NPC_Hedera_Scream", "Root_NPC_Hedera_BasicAttacks"},
        {"Skeleton_Burnt_Praetorian", "Charge", "Root_NPC_Skeleton_Burnt_Praetorian_Attack"},
        {"Test_Combat_Action_Evaluator", "Sword_Swing_Left_Fast",
         "Goblin_Scrapper_Club_Swing_Left"},
        {"Test_Combat_Action_Evaluator_No_Ranged", "Sword_Swing_Left_Fast",
         "Sword_Swing_Right_Fast"},
        {"Test_Combat_Charged_Attack", "SwordCharged", "basic"},
        {"Test_Combat_Elite_Goblin", "Sword_Attack", "Shield_Block"},
        {"Test_Combat_Knight", "Sword_Attack", "Root_NPC_Shield_Block"},
        {"Test_Simple_Positioning", "Behind", "Front"},
    };
    int failures = 0;
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        test_world *world = open_world(text_of("assets.pack=%s", base_pack()));
        tally seen = fight(world, cases[i][0]);
        if (seen.blows == 0 || !strstr(seen.deeds, text_of(" %s ", cases[i][1])) ||
            !strstr(seen.deeds, text_of(" %s ", cases[i][2]))) {
            print_error("%s landed %d blows with%s\n", cases[i][0], seen.blows, seen.deeds);
            failures++;
        }
        close_world(world);
    }
    assert_int_equal(failures, 0);
}

/* They look for a heap in one tick only, as the chase begins. One then throws trash, and the others
 * dig up a sword or an axe. */
static void scavengers_make_use_of_a_trash_heap(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"Goblin_Scavenger_Battleaxe", " Goblin_Scavenger_Trash ", " Goblin_Scavenger_Trash "},
        {"Goblin_Scavenger", " Battleaxe_Attack ", " Sword_Attack "},
        {"Goblin_Hermit", " Battleaxe_Attack ", " Sword_Attack "},
    };
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        test_world *world = open_world(text_of("assets.pack=%s", base_pack()));
        ask(world, "fill -40 -1 -40 40 -1 40 Deco_Trash");
        tally seen = fight(world, cases[i][0]);
        if (!strstr(seen.deeds, cases[i][1]) && !strstr(seen.deeds, cases[i][2])) {
            fail_msg("%s fought with%s", cases[i][0], seen.deeds);
        }
        close_world(world);
    }
}

static void staged_fights_bring_out_the_other_abilities(void **state)
{
    (void)state;
    run_result result = run_shell(PROGRAM " test --pack '%s' '" SOURCE_DIR
                                          "/tests/plugins/combat_evaluator/base_pack'",
                                  base_pack());
    if (result.status != 0) {
        fail_msg("%s%s", result.out, result.err);
    }
}

static void the_black_wolf_bites_for_27_and_the_archer_shoots(void **state)
{
    (void)state;
    test_world *world = open_world(text_of("assets.pack=%s", base_pack()));
    tally wolf = fight(world, "Wolf_Black");
    assert_in_range(wolf.blows, ROUNDS, 100);
    assert_true(wolf.weakest >= 24.3 && wolf.hardest <= 29.7 && wolf.weakest < wolf.hardest);
    tally archer = fight(world, "Skeleton_Archer");
    assert_in_range(archer.blows, ROUNDS / 2, archer.shots);
    close_world(world);
}

static void a_real_chain_swings_and_shoots(void **state)
{
    (void)state;
    test_world *world = open_world(text_of("assets.pack=%s", base_pack()),
                                   text_of("assets.pack=%s", shared_path("packs/MementoMori")));
    tally spectre = fight(world, "Spectre");
    assert_in_range(spectre.shots, 3, 100);
    assert_in_range(spectre.blows, 4, 100);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_27_evaluator_files_load),
        cmocka_unit_test(evaluating_roles_fight_with_several_abilities),
        cmocka_unit_test(scavengers_make_use_of_a_trash_heap),
        cmocka_unit_test(staged_fights_bring_out_the_other_abilities),
        cmocka_unit_test(the_black_wolf_bites_for_27_and_the_archer_shoots),
        cmocka_unit_test(a_real_chain_swings_and_shoots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
