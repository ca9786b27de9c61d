/* Plugins that are part of the program that embeds the host. */
#include <wildkin/command.h>

#include "mods.h"

static wk_status count(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    wk_put_number(reply, "count", ++*(int *)plugin->context);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = "tally", .help = "Counts.", .run = count);
}

static wk_host *open_with(const wk_plugin_info *info, char *error, size_t size)
{
    wk_host_options options = {.size = sizeof options,
                               .plugins = (const wk_plugin_info *[]){info, NULL}};
    return wk_host_open(&options, error, size);
}

static void it_needs_no_file_and_keeps_its_context_through_changes(void **state)
{
    (void)state;
    int calls = 0;
    wk_host *host = open_with(WK_DESCRIBE(wk_plugin_info, .name = "tally", .version = "1.0.0",
                                          .needs = "npc", .start = start, .context = &calls),
                              NULL, 0);
    assert_non_null(host);
    assert_contains(wk_host_command(host, "tally"), "\"count\":1");
    assert_contains(wk_host_command(host, "plugin reload npc"), "\"ok\":true");
    assert_contains(wk_host_command(host, "tally"), "\"count\":2");
    wk_host_close(host);
}

static void a_flawed_one_is_refused(void **state)
{
    (void)state;
    char error[200];
    assert_null(open_with(WK_DESCRIBE(wk_plugin_info, .name = "tally", .start = start), error,
                          sizeof error));
    assert_contains(error, "has no .version");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_needs_no_file_and_keeps_its_context_through_changes),
        cmocka_unit_test(a_flawed_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
