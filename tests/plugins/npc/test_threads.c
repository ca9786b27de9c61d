/* A crowd that uses every cache of the plugin comes out the same however it is run. */
#include "roles.h"

enum { CROWD = 600, ROW = 25, ROUNDS = 12 };

static const char *role_at(int index)
{
    static const char *const few[] = {"Lynx", "Witness", "Listener", "Crier", "Summoner", "Victim"};
    if (index % 4 == 0) {
        return few[index / 4 % (int)WK_COUNT(few)];
    }
    return index % 4 == 1 ? "Warden" : "Ewe";
}

/* In each row of 24, the NPCs at 12 and 16 are a Crier and a Summoner. */
static void stir(test_world *world, int round)
{
    int row = round * 24;
    ask(world, "damage n%d 25 by n%d", row + 2, row);
    ask(world, "damage n%d 3 by ann", row + 3);
    ask(world, "flag n%d Pick true", row + 12);
    ask(world, "flag n%d Cry true", row + 12);
    ask(world, "flag n%d %s true", row + 16, round % 2 ? "Fan" : "Summon");
    ask(world, "flag n%d Defect true", row + 5);
    ask(world, "player ann %d 0 %d", round * 3, round * 4);
    ask(world, "flag n%d Anger true", row + 1);
}

static uint64_t hash_after_run(const char *setting, const char *interruption)
{
    test_world *world = open_world(SCENARIO_PACK, setting);
    ask(world, "player ann 0 0 0");
    for (int i = 0; i < CROWD; i++) {
        ask(world, "spawn %s %d 0 %d as n%d", role_at(i), i % ROW * 4, i / ROW * 4, i);
    }
    for (int round = 0; round < ROUNDS; round++) {
        stir(world, round);
        ask(world, "%s", round % 4 == 1 ? interruption : "hash");
        ask(world, "step 4");
    }
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void nothing_but_the_seed_changes_the_outcome(void **state)
{
    (void)state;
    uint64_t plain = hash_after_run("server.threads=1", "hash");
    assert_true(hash_after_run("server.threads=4", "hash") == plain);
    assert_true(hash_after_run("server.shuffle=true", "hash") == plain);
    assert_true(hash_after_run("npc.group_grids=false", "hash") == plain);
    assert_true(hash_after_run("server.threads=1", "plugin reload npc") == plain);
    assert_true(hash_after_run("server.threads=1", "trace n1") == plain);
    assert_true(hash_after_run("server.seed=2", "hash") != plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_but_the_seed_changes_the_outcome)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
