/* Reloading unchanged code must leave no trace in a world. */
#include "mods.h"
#include "wilds.h"

enum { NPCS = 150, TICKS_BETWEEN = 47 };

static test_world *open_wilds(void)
{
    test_world *world = open_world(WILDS_PACK);
    populate_wilds(world, NPCS);
    ask(world, "step 90");
    return world;
}

static void run_in_step(test_world *reloaded, test_world *unbroken, const char *after)
{
    ask(reloaded, "step %d", TICKS_BETWEEN);
    ask(unbroken, "step %d", TICKS_BETWEEN);
    if (hash_of(reloaded) != hash_of(unbroken)) {
        fail_msg("the worlds parted after reloading %s", after);
    }
}

static void reloading_each_shipped_plugin_keeps_the_hash(void **state)
{
    (void)state;
    test_world *reloaded = open_wilds();
    test_world *unbroken = open_wilds();
    cJSON *plugins = cJSON_Duplicate(json_at(ask(unbroken, "plugin list"), "plugins"), true);
    for (const cJSON *plugin = plugins->child; plugin; plugin = plugin->next) {
        const char *name = string_at(plugin, "name");
        const char *reply = wk_host_command(host_of(reloaded), text_of("plugin reload %s", name));
        if (!strstr(reply, "restart the server")) {
            assert_contains(log_of(reloaded), text_of("reloaded %s ", name));
        }
        run_in_step(reloaded, unbroken, name);
    }
    assert_contains(log_of(reloaded), "reloaded combat_evaluator");
    ask(reloaded, "pack reload");
    run_in_step(reloaded, unbroken, "the packs");
    cJSON_Delete(plugins);
    close_world(reloaded);
    close_world(unbroken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reloading_each_shipped_plugin_keeps_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
