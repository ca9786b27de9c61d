/* A game's view: the bulk calls, and the process around the host. */

/* Before cmocka, whose macro `fail` has the name of a member in the SDK. */
#include <wildkin/game.h>
#include <wildkin/npc.h>

#include "wilds.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void blocks_go_in_and_a_refusal_names_the_box(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    const wk_game_box boxes[] = {{{0, 0, 0}, {3, 1, 3}, "Stone"},
                                 {{1, 1, 1}, {1, 1, 1}, "Empty"},
                                 {{0, 5, 0}, {0, 5, 0}, "Stoen"}};
    assert_int_equal(wk_game_set_blocks(host_of(world), boxes, 3), WK_FAILED);
    assert_contains(wk_host_error(host_of(world)), "box 2: ");
    assert_contains(wk_host_error(host_of(world)), "Stoen");
    assert_string_equal(string_at(ask(world, "look 3 1 3"), "block"), "Stone");
    assert_string_equal(string_at(ask(world, "look 1 1 1"), "block"), "Empty");
    close_world(world);
}

static void players_join_once_and_stay_where_they_are_put(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    wk_host *host = host_of(world);
    wk_game_player players[] = {{"ana", .position = {1, 0, 1}}, {"bo", .position = {2, 7, 2}}};
    assert_int_equal(wk_game_set_players(host, players, 2), WK_OK);
    wk_entity first_id = players[1].id;
    players[1] = (wk_game_player){"bo", players[0].id, {5, 7, 5}, {1, 0, 0}, .yaw = 90};
    assert_int_equal(wk_game_set_players(host, players, 2), WK_OK);
    assert_int_equal(players[1].id, first_id);
    wk_host_update(host);
    const cJSON *bo = json_at(ask(world, "get bo"), "entity");
    assert_true(number_at(bo, "position.0") == 5 && number_at(bo, "position.1") == 7);
    assert_true(number_at(bo, "yaw") == 90 && number_at(bo, "health") == 100);

    players[1].position.x = NAN;
    assert_int_equal(wk_game_set_players(host, players, 2), WK_FAILED);
    assert_string_equal(wk_host_error(host), "player 1: its position is outside the world");
    close_world(world);
}

static void npcs_come_out_as_the_command_get_shows_them(void **state)
{
    (void)state;
    test_world *world = open_world(WILDS_PACK);
    ask(world, "spawn Sheep 0 0 0 flock 3");
    ask(world, "player ana 3 0 0");
    ask(world, "step 200");
    wk_game_npc npcs[3] = {0};
    assert_int_equal(wk_game_read_npcs(host_of(world), npcs, 2), 3);
    assert_int_equal(npcs[2].id, 0);
    const cJSON *shown = json_at(ask(world, "get %llu", wk_entity_number(npcs[1].id)), "entity");
    assert_string_equal(npcs[1].role, "Sheep");
    assert_true(npcs[1].position.x == number_at(shown, "position.0"));
    assert_true(npcs[1].alive && npcs[1].health == number_at(shown, "health"));
    assert_contains(string_at(shown, "state"), text_of("%s.", npcs[1].state));
    assert_string_equal(text_of("%llu", wk_entity_number(npcs[1].flock)),
                        string_at(shown, "flock.id"));
    close_world(world);
}

static void chosen_events_come_out_once_and_outlast_a_reload(void **state)
{
    (void)state;
    test_world *world = open_world((WILDS_PACK), "game.event=damaged", "game.event=spawned");
    wk_host *host = host_of(world);
    ask(world, "spawn Sheep 0 0 0 as dolly");
    ask(world, "player ana 3 0 0");
    ask(world, "damage dolly 2 by ana");
    wk_game_event events[4];
    assert_int_equal(wk_game_take_events(host, events, 1), 1);
    assert_string_equal(wk_game_spelling(host, ((const wk_life_event *)events[0].payload)->role),
                        "Sheep");
    ask(world, "plugin reload flock");
    assert_int_equal(wk_game_take_events(host, events, 4), 1);
    assert_string_equal(events[0].type, "damaged");
    assert_true(((const wk_damage *)events[0].payload)->amount == 2);
    assert_int_equal(wk_game_take_events(host, events, 4), 0);
    close_world(world);
}

static void without_the_plugin_the_calls_say_so(void **state)
{
    (void)state;
    test_world *world = open_world("plugins.disable=game");
    assert_int_equal(wk_game_set_blocks(host_of(world), NULL, 0), WK_FAILED);
    assert_contains(wk_host_error(host_of(world)), "the service \"game\"");
    assert_ptr_equal(uselocale((locale_t)0), LC_GLOBAL_LOCALE);
    close_world(world);
}

static const char *describe_process(void)
{
    char folder[4096];
    sigset_t blocked;
    stack_t stack;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    sigaltstack(NULL, &stack);
    const char *text =
        text_of("%s %s %p %p", getcwd(folder, sizeof folder), setlocale(LC_ALL, NULL),
                (void *)uselocale((locale_t)0), stack.ss_sp);
    for (int number = 1; number <= SIGSYS; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        text = text_of("%s %d:%p", text, sigismember(&blocked, number), (void *)action.sa_handler);
    }
    return text;
}

static void a_host_leaves_signals_locale_folder_and_streams_alone(void **state)
{
    (void)state;
    const char *before = describe_process();
    const char *output = write_file(scratch_folder(), "output", "");
    const int kept[] = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    int file = open(output, O_WRONLY);
    fflush(NULL);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);

    const char *settings[] = {(WILDS_PACK), "server.threads=2", "no.such=setting"};
    wk_host_options options = {sizeof options, WK_COUNT(settings), .settings = settings};
    wk_host *host = wk_host_open(&options, NULL, 0);
    wk_host_command(host, "spawn Wolf 0 0 0 flock 3");
    wk_host_command(host, "plugin load " EXAMPLE_MOD("wind"));
    wk_host_command(host, "nonsense");
    wk_host_update(host);
    uint32_t wolves = wk_game_read_npcs(host, NULL, 0);
    const char *during = describe_process();
    wk_host_close(host);

    fflush(NULL);
    dup2(kept[0], STDOUT_FILENO);
    dup2(kept[1], STDERR_FILENO);
    assert_int_equal(wolves, 3);
    assert_string_equal(during, before);
    assert_string_equal(describe_process(), before);
    assert_string_equal(read_file(output), "");
}

static void options_without_a_size_are_refused(void **state)
{
    (void)state;
    char error[100];
    assert_null(wk_host_open(&(wk_host_options){.config_file = "unread.ini"}, error, sizeof error));
    assert_contains(error, "sizeof(wk_host_options)");
}

static void the_library_exports_only_its_own_names(void **state)
{
    (void)state;
    const char *list =
        "nm -D --defined-only --format=just-symbols '" BINARY_DIR "/lib/libwildkin.so'";
    assert_contains(run_shell("%s", list).out, "wk_host_open\n");
    /* The sanitizers add symbols of their own, which begin with two underscores. */
    assert_string_equal(run_shell("%s | grep -v -e '^wk_' -e '^__'", list).out, "");
}

static void the_example_builds_both_ways_against_an_installed_tree_and_runs(void **state)
{
    (void)state;
    run_result result = run_shell(
        "set -e; cd '%s'; exec 2>&1; export CFLAGS='%s'; example=tree/share/wildkin/examples/game;"
        "cmake --install '%s' --prefix tree >/dev/null; test $(wc -l <$example/shepherd.c) -lt 100;"
        "cmake -S $example -B built -DCMAKE_PREFIX_PATH=\"$PWD/tree\" >/dev/null;"
        "cmake --build built >/dev/null; built/shepherd tree/share/wildkin/assets/wilds >first;"
        "export PKG_CONFIG_PATH=\"$PWD/tree/lib/pkgconfig\";"
        "cc $CFLAGS $example/shepherd.c $(pkg-config --cflags --libs wildkin) -o shepherd;"
        "./shepherd tree/share/wildkin/assets/wilds >second; cmp first second; cat first",
        scratch_folder(), SANITIZER_FLAGS, BINARY_DIR);
    assert_contains(result.out, "loses 1 health");
    assert_contains(result.out, "5 sheep");
    assert_int_equal(result.status, 0);
}

static void a_name_of_digits_does_not_move_the_player_of_that_id(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    wk_game_player ana = {"ana", .position = {1, 0, 1}};
    assert_int_equal(wk_game_set_players(host_of(world), &ana, 1), WK_OK);
    wk_game_player other = {text_of("%llu", wk_entity_number(ana.id)), .position = {9, 0, 9}};
    assert_int_equal(wk_game_set_players(host_of(world), &other, 1), WK_FAILED);
    assert_contains(wk_host_error(host_of(world)), "begins with a digit");
    assert_true(number_at(ask(world, "get ana"), "entity.position.0") == 1);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_go_in_and_a_refusal_names_the_box),
        cmocka_unit_test(players_join_once_and_stay_where_they_are_put),
        cmocka_unit_test(npcs_come_out_as_the_command_get_shows_them),
        cmocka_unit_test(chosen_events_come_out_once_and_outlast_a_reload),
        cmocka_unit_test(without_the_plugin_the_calls_say_so),
        cmocka_unit_test(a_host_leaves_signals_locale_folder_and_streams_alone),
        cmocka_unit_test(options_without_a_size_are_refused),
        cmocka_unit_test(the_library_exports_only_its_own_names),
        cmocka_unit_test(the_example_builds_both_ways_against_an_installed_tree_and_runs),
        cmocka_unit_test(a_name_of_digits_does_not_move_the_player_of_that_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
