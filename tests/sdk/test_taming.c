/* The taming example's life as a mod: upgrades, a bad release, a rollback and a restart. */
#include "../host/loading/mods.h"

#define FIRST BINARY_DIR "/sdk/examples/taming/package/taming.zip"

/* Version 2 counts treats, by a new attribute that a new role and the old one both use. */
static const char second_code[] =
    "s/^    int32_t meals;/& int32_t treats;/;"
    "s/^    WK_INT(bond, meals.*/& WK_INT(bond, treats, \"treats\"),/;"
    "s/^    WK_ITEM(feed_config.*/& WK_INT(feed_config, treats, \"Treats\", WK_AT_MOST(9)),/;"
    "s/own->meals++;/& own->treats += wants->treats;/";

/* Edits the project, and gives the zip that its own build makes. */
static const char *release(const char *project, int version, const char *edit)
{
    succeeds(run_shell("cd '%s' && sed -i 's/[0-9][.]0[.]0/%d.0.0/' pack/manifest.json && %s && "
                       "cmake -B build -DCMAKE_PREFIX_PATH='%s' && cmake --build build && "
                       "cp build/package/taming.zip %d.zip",
                       project, version, edit, BINARY_DIR, version));
    return text_of("%s/%d.zip", project, version);
}

static void feed(test_world *world, const char *who)
{
    ask(world, "hold ann Meat");
    ask(world, "step 2");
    ask(world, "interact ann %s", who);
    ask(world, "step 2");
}

static void assert_bond(test_world *world, const char *bond)
{
    assert_contains(wk_host_command(host_of(world), "get rex"),
                    quoted(text_of("'taming_bond':{'owner':'ann',%s}", bond)));
    ask(world, "expect health(rex) == 23");
}

static void upgrades_a_bad_version_a_rollback_and_a_restart_lose_nothing(void **state)
{
    (void)state;
    const char *project = scratch_folder();
    succeeds(run_shell("cp -r '%s/sdk/examples/taming/.' '%s'", SOURCE_DIR, project));
    write_file(project, "second.sed", second_code);
    const char *second = release(project, 2,
                                 "sed -i -f second.sed taming.c && cd pack/Server/NPC/Roles && "
                                 "sed -i 's/\"Meals\": 2/&, \"Treats\": 5/' Hound.json && cp "
                                 "Hound.json Puppy.json && cd ../../../..");
    const char *third = release(
        project, 3, "sed -i 's/\"Treats\": 5/\"Treats\": 50/' pack/Server/NPC/Roles/Hound.json");

    const char *save = text_of("save.file=%s/world.db", scratch_folder());
    test_world *world = open_world("plugins.load=" FIRST, save);
    ask(world, "spawn Hound 0 0 0 as rex");
    ask(world, "player ann 1 0 0");
    ask(world, "step 60");
    ask(world, "damage rex 7");
    feed(world, "rex");
    feed(world, "rex");
    assert_bond(world, "'meals':2");
    refusal(world, "spawn Puppy 0 0 0");

    ask(world, "plugin load %s", second);
    ask(world, "spawn Puppy 50 0 0 as pup");
    ask(world, "remove pup");
    feed(world, "rex");
    assert_bond(world, "'meals':3,'treats':5");

    uint64_t before = hash_of(world);
    assert_contains(refusal(world, "plugin load %s", third), "Hound.json");
    assert_int_equal(hash_of(world), before);
    assert_string_equal(listed(world, "taming", "version"), "2.0.0");

    ask(world, "plugin load %s", FIRST);
    feed(world, "rex");
    assert_bond(world, "'meals':4");
    ask(world, "remove ann");
    ask(world, "save");
    close_world(world);

    world = open_world("plugins.load=" FIRST, save);
    ask(world, "plugin load %s", second);
    assert_bond(world, "'meals':4,'treats':5");
    ask(world, "player bob -15 0 0");
    ask(world, "player ann 15 0 0");
    ask(world, "expect within 10s distance(rex, ann) < 3");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(upgrades_a_bad_version_a_rollback_and_a_restart_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
