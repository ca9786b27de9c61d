/* An asset's first use may come on any thread. */
#include "shop.h"

static void many_threads_read_assets_for_the_first_time(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    for (int i = 0; i < 200; i++) {
        write_gadget(pack, text_of("G%d", i),
                     i ? text_of("{'Parent': 'G0', 'Spare': 'G%d', 'Odd': 1}", i / 2)
                       : "{'Teeth': 3}");
    }
    test_world *world = open_world(text_of("assets.pack=%s", pack), "server.threads=4");
    ask(world, "plugin load %s", GADGETS);
    assert_json(ask(world, "rush"), "teeth", "12288");
    assert_int_equal(occurrences(log_of(world), "\"Odd\""), 199);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_threads_read_assets_for_the_first_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
