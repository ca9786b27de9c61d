/* Ranges of versions, as a manifest's dependencies write them. */
#include "../../host/loading/mods.h"

static const char *mod_with(const char *manifest)
{
    const char *mod = scratch_folder();
    write_file(mod, "manifest.json", quoted(manifest));
    return mod;
}

static void a_range_holds_the_versions_that_it_should(void **state)
{
    (void)state;
    static const struct {
        const char *version;
        const char *inside[12];
        const char *outside[12];
    } cases[] = {
        {"1.10.2",
         {"*", "", "1.10.2", "=1.10.2", "1.x", "1.10", ">= 1.9, <2", "^1.2", "~1.10.1",
          "1.0 - 1.10", "0.5 || >1.10.1"},
         {"1.10.1", "1.1", ">1.10", "<1.10", "<=1.9", "^2", "~1.9", "^1.11", "1 - 1.9", "0 || 2"}},
        {"0.3.1", {"^0.3", "^0", "~0.3.0"}, {"^0.2", "^0.0.3"}},
        {"2.0.0-rc.10+7", {">2.0.0-rc.9", "<2.0.0"}, {">=2.0.0", "^1", "<2"}},
    };
    test_world *world = open_world("plugins.disable=world", "plugins.disable=instruction");
    const char *user = "{'Name': 'User', 'Dependencies': {'A:Base': '%s'}}";
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        ask(world, "plugin load %s",
            mod_with(text_of("{'Group': 'A', 'Name': 'Base', 'Version': '%s'}", cases[i].version)));
        for (const char *const *range = cases[i].inside; *range; range++) {
            ask(world, "plugin load %s", mod_with(text_of(user, *range)));
        }
        for (const char *const *range = cases[i].outside; *range; range++) {
            assert_contains(refusal(world, "plugin load %s", mod_with(text_of(user, *range))),
                            text_of("version %s is loaded", cases[i].version));
        }
        ask(world, "plugin unload User");
    }
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_holds_the_versions_that_it_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
