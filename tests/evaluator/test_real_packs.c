/* The fighters of real packs: the base pack's evaluators, and a community pack's attack chains. */
#include "harness.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 8, ROUND_TICKS = 10 * WK_TICKS_PER_SECOND, NEAR = 3, FAR = 9 };

typedef struct tally {
    const char *attacks; /* each that it started, once, as "<id>" */
    int attack_count;
    int shots;
    int blows;
    double weakest;
    double hardest;
} tally;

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
        const char *id = cJSON_GetStringValue(json_at(event, "attack"));
        const char *entry = text_of("<%s>", id ? id : "inline");
        if (!strstr(seen->attacks, entry)) {
            seen->attacks = text_of("%s%s", seen->attacks, entry);
            seen->attack_count++;
        }
    }
    seen->shots += strcmp(type, "projectile_launched") == 0;
}

/* In each round a fresh player turns up, near or far by turns, and provokes it. */
static tally fight(test_world *world, const char *role)
{
    tally seen = {.attacks = "", .weakest = INFINITY};
    const char *id = text_of("%s", string_at(ask(world, "spawn %s 0 0 0", role), "ids.0"));
    for (int round = 0; round < ROUNDS; round++) {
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
    ask(world, "remove %s", id);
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

static void evaluating_roles_fight_with_several_abilities(void **state)
{
    (void)state;
    static const char *const roles[] = {
        "Goblin_Scrapper",           "Goblin_Duke",        "Hedera",
        "Skeleton_Burnt_Praetorian", "Test_Combat_Knight", "Test_Combat_Elite_Goblin"};
    test_world *world = open_world(text_of("assets.pack=%s", base_pack()));
    for (size_t i = 0; i < WK_COUNT(roles); i++) {
        tally seen = fight(world, roles[i]);
        if (seen.attack_count < 2 || seen.blows == 0) {
            fail_msg("%s landed %d blows with %s", roles[i], seen.blows, seen.attacks);
        }
    }
    close_world(world);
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
        cmocka_unit_test(the_black_wolf_bites_for_27_and_the_archer_shoots),
        cmocka_unit_test(a_real_chain_swings_and_shoots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
