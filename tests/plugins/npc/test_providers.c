/* The plugins built on `npc` can each be switched off, or replaced, and the rest go on. */
#include "harness.h"

#define PROSPECTOR "plugins.load=" EXAMPLE_MOD("prospector")

/* A digger who wants ore, of which the flat world has none. */
static const char *digger_pack(void)
{
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Digger'}"));
    write_file(
        pack, "Server/NPC/Roles/Digger.json",
        quoted("{'Type': 'Generic', 'NameTranslationKey': 'Digger', 'Appearance': 'Digger',"
               "'MaxHealth': 9, 'SpawnLockTime': 0, 'MotionControllerList': [{'Type': 'Walk'}],"
               "'Instructions': [{'Sensor': {'Type': 'OreNearby', 'Block': 'Stone', 'Range': 0.1},"
               "'Actions': [{'Type': 'SetFlag', 'Name': 'Found'}]},"
               "{'Actions': [{'Type': 'Say', 'Text': 'None'}]}]}"));
    return text_of("assets.pack=%s", pack);
}

static void switching_one_off_takes_only_its_features(void **state)
{
    (void)state;
    static const struct {
        const char *plugin;
        const char *command;
    } parts[] = {{"inventory", "give ann Coin"},
                 {"interaction", "interact ann digger"},
                 {"block_sensing", "elements SearchRay"},
                 {"transfer", "export digger"}};
    for (size_t off = 0; off < WK_COUNT(parts); off++) {
        test_world *world =
            open_world(digger_pack(), PROSPECTOR, "plugins.load=" TEST_MOD("porter"),
                       text_of("plugins.disable=%s", parts[off].plugin));
        ask(world, "spawn Digger 0 0 0 as digger");
        ask(world, "player ann 0 0 -1");
        ask(world, "attack ann Default_Melee_Attack at digger");
        ask(world, "expect within 1s said(digger) == \"None\" && health(digger) < 9");
        assert_int_equal(number_at(ask(world, "porter digger Coin"), "given"), off == 0 ? 0 : 9);
        for (size_t i = 0; i < WK_COUNT(parts); i++) {
            assert_contains(wk_host_command(host_of(world), parts[i].command),
                            i == off ? "\"ok\":false" : "\"ok\":true");
        }
        close_world(world);
    }
}

static void a_mod_can_provide_a_part_to_mods_that_know_nothing_of_it(void **state)
{
    (void)state;
    test_world *world = open_world(digger_pack(), PROSPECTOR, "plugins.disable=block_sensing");
    ask(world, "spawn Digger 0 0 0 as digger");
    ask(world, "expect never 1s flag(digger, \"Found\")");
    ask(world, "plugin load " TEST_MOD("block_oracle"));
    ask(world, "expect within 2t flag(digger, \"Found\")");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(switching_one_off_takes_only_its_features),
        cmocka_unit_test(a_mod_can_provide_a_part_to_mods_that_know_nothing_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
