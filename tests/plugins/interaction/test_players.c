/* What a mod can learn of the players who use its NPCs. */
#include "harness.h"

static test_world *open_kennel(void)
{
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Kennel'}"));
    write_file(
        pack, "Server/NPC/Roles/Pup.json",
        quoted("{'Type': 'Generic', 'NameTranslationKey': 'Pup', 'Appearance': 'Pup',"
               "'MaxHealth': 9, 'SpawnLockTime': 0, 'MotionControllerList': [{'Type': 'Walk'}],"
               "'InteractionInstruction': {'Instructions': ["
               "{'Sensor': {'Type': 'IsOwner'}, 'Actions': [{'Type': 'SetInteractable'}]},"
               "{'Sensor': {'Type': 'HasInteracted'}, 'Actions': [{'Type': 'Adopt'}]}]},"
               "'Instructions': [{'Sensor': {'Type': 'IsOwner'},"
               "'Actions': [{'Type': 'SetFlag', 'Name': 'Outside'}]}]}"));
    return open_world(text_of("assets.pack=%s", pack), "plugins.load=" TEST_MOD("adopter"));
}

static void an_npc_knows_who_used_it_and_still_does_after_a_restart(void **state)
{
    (void)state;
    const char *file = text_of("%s/kennel.db", scratch_folder());
    test_world *world = open_kennel();
    ask(world, "spawn Pup 0 0 0 as pup");
    ask(world, "player ann 1 0 0");
    ask(world, "player bob 2 0 0");
    ask(world, "player cyd 3 0 0");
    ask(world, "interact bob pup");
    ask(world, "step 2");
    ask(world,
        "expect interactable(pup, bob) && !interactable(pup, ann) && !interactable(pup, cyd)");
    ask(world, "expect !flag(pup, \"Outside\")");
    ask(world, "remove bob");
    ask(world, "save %s", file);
    close_world(world);

    world = open_kennel();
    ask(world, "load %s", file);
    ask(world, "player dee 2 0 0");
    ask(world, "player bob 2 0 0");
    ask(world, "step 2");
    ask(world, "expect interactable(pup, bob) && !interactable(pup, dee)");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_knows_who_used_it_and_still_does_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
