/* The console in a real terminal: a tmux of the test's own types, and tells what is on the screen.
 */
#include "harness.h"

#include <string.h>
#include <unistd.h>

enum { MOST_LOOKS = 400, MICROSECONDS_BETWEEN_LOOKS = 50000 };

static const char *folder;

static const char *tmux(const char *words)
{
    run_result result = run_shell("tmux -u -f /dev/null -S %s/tmux %s", folder, words);
    assert_int_equal(result.status, 0);
    return result.out;
}

static void press(const char *keys)
{
    tmux(text_of("send-keys %s", keys));
}

static void type(const char *text)
{
    tmux(text_of("send-keys -l '%s'", text));
}

/* Gives the screen, once it shows `text`. */
static const char *await(const char *text)
{
    const char *screen = tmux("capture-pane -p");
    for (int looks = 0; looks < MOST_LOOKS && !strstr(screen, text); looks++) {
        usleep(MICROSECONDS_BETWEEN_LOOKS);
        screen = tmux("capture-pane -p");
    }
    assert_contains(screen, text);
    return screen;
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

/* In the C locale, and followed by a check that the terminal is left as it was found. */
static void launch(void)
{
    tmux(text_of("new-session -d -x 100 -y 60 -c %s 'was=$(stty -g); LC_ALL=C " PROGRAM
                 " run --seconds 300; status=$?; [ $was = $(stty -g) ] && echo ended with $status; "
                 "read line'",
                 folder));
    await("seed 1\nwildkin>");
}

static int open_terminal(void **state)
{
    (void)state;
    folder = scratch_folder();
    write_file(folder, "start.txt", "spawn Sheep 0 0 0 as Clover\npause\n");
    write_file(folder, "wildkin.ini",
               "[server]\nthreads = 1\nscript = start.txt\n[console]\nhistory_file = history\n"
               "[web]\nport = 0\ntoken_file = token\n[assets]\npack = " SOURCE_DIR
               "/assets/wilds\n");
    launch();
    return 0;
}

static int close_terminal(void **state)
{
    (void)state;
    run_shell("tmux -S %s/tmux kill-server", folder);
    return 0;
}

static void replies_are_tables_and_text_may_be_any(void **state)
{
    (void)state;
    await(text_of("/#token=%.8s", read_file(text_of("%s/token", folder))));
    type("spawn Wolf 9 0 0 as \u72FC\u72FCZo\u00EB\u00EB\x7F\rlist\r");
    const char *screen = await("\u72FC\u72FCZo\u00EB  Wolf ");
    assert_contains(screen, "id  label    role   state");
    assert_contains(screen, "Clover   Sheep");
    type("help kill\rkil\r");
    assert_contains(await("error: no command named \"kil\""), "\nkill WHO  ");
}

static void a_wide_table_is_folded_to_the_terminal(void **state)
{
    (void)state;
    tmux("resize-window -x 60");
    type("player \"Augusta Ada of the Long Meadow by the Northern Woods\" 1 0 2\rlist\r");
    const char *screen = await("Woods\nwildkin>");
    assert_contains(screen, " position\n");
    assert_contains(screen, " 1 0 2\n    ");
}

static void tab_completes_commands_roles_and_names(void **state)
{
    (void)state;
    type("telep\tclo\t\t");
    await("position: Where its feet go.\nwildkin> teleport Clover\n");
    type("\025plugin \t");
    await("reload  unload\nwildkin> plugin\n");
    type("\025spawn wol\t0 0 9 fl\t2\r");
    await("wildkin> spawn Wolf 0 0 9 flock 2\nids");
    type("remove @ro\twol\t\r");
    await("wildkin> remove @role:Wolf\nselected  2\n");
}

static void the_log_makes_way_for_a_line_that_is_being_typed(void **state)
{
    (void)state;
    type(text_of("get Clover%130s", "# halfway"));
    await("# halfway");
    assert_int_equal(run_shell("cd %s && " PROGRAM " ctl plugin reload flock", folder).status, 0);
    await("reloaded flock");
    type(" and on");
    const char *screen = await("# halfway and on");
    assert_int_equal(occurrences(screen, "wildkin>"), 1);
    assert_int_equal(occurrences(screen, "halfway"), 1);
    assert_contains(screen, "is running");
    assert_non_null(strstr(strstr(screen, "reloaded flock"), "\nwildkin> get Clover\n"));
}

static void keys_drop_a_line_and_stop_the_server_and_history_lasts(void **state)
{
    (void)state;
    type("step 3\r");
    await("tick  3\nwildkin>");
    type("step 1000");
    await("step 1000");
    press("C-c Up Enter");
    await("tick  6\nwildkin>");
    press("C-d");
    await("stopped at tick 6\nended with 0");
    launch();
    press("Up Enter");
    await("tick  3\nwildkin>");
    press("C-c");
    await("stopped at tick 3\nended with 0");
}

static void a_stop_from_elsewhere_gives_the_terminal_back(void **state)
{
    (void)state;
    type("half a li");
    await("half a li");
    run_shell("cd %s && " PROGRAM " ctl stop", folder);
    assert_lacks(await("stopped at tick 0\nended with 0"), "half a li");
}

#define IN_TERMINAL(test) cmocka_unit_test_setup_teardown(test, open_terminal, close_terminal)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(replies_are_tables_and_text_may_be_any),
        IN_TERMINAL(a_wide_table_is_folded_to_the_terminal),
        IN_TERMINAL(tab_completes_commands_roles_and_names),
        IN_TERMINAL(the_log_makes_way_for_a_line_that_is_being_typed),
        IN_TERMINAL(keys_drop_a_line_and_stop_the_server_and_history_lasts),
        IN_TERMINAL(a_stop_from_elsewhere_gives_the_terminal_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
