/* Two hosts in one process do not feel each other, nor the program's locale. */

/* Before cmocka, whose macro `fail` has the name of a member in the SDK. */
#include <wildkin/game.h>

#include "wilds.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 150, FLOCKS = 8, TEXT_SIZE = 8192 };

typedef struct match {
    const char *seed;
    char outcome[TEXT_SIZE];
} match;

/* No assertions here, since cmocka's are for its own thread. */
static void *play(void *argument)
{
    match *self = argument;
    const char *settings[] = {(WILDS_PACK), self->seed, "server.threads=2", "world.start_hour=7.25",
                              "game.event=*"};
    wk_host_options options = {sizeof options, WK_COUNT(settings), .settings = settings};
    wk_host *host = wk_host_open(&options, self->outcome, sizeof self->outcome);
    if (!host) {
        return NULL;
    }
    char line[TEXT_SIZE];
    for (int i = 0; i < FLOCKS; i++) {
        snprintf(line, sizeof line, "spawn %s %d.5 0 0.25 flock 4", i % 4 ? "Sheep" : "Wolf",
                 6 * i);
        wk_host_command(host, line);
    }
    wk_game_set_blocks(host, &(wk_game_box){{0, 0, 5}, {40, 1, 5}, "Stone"}, 1);
    wk_game_player player = {.name = "ana"};
    for (int tick = 0; tick < TICKS; tick++) {
        player.position.x = tick * 0.125;
        wk_game_set_players(host, &player, 1);
        if (tick == TICKS / 2) {
            wk_host_command(host, "plugin reload flock");
        }
        wk_host_update(host);
    }
    snprintf(line, sizeof line, "%.100s", wk_host_command(host, "hash"));
    uint32_t npcs = wk_game_read_npcs(host, NULL, 0);
    snprintf(self->outcome, sizeof self->outcome, "%.100s %u NPCs %.4000s", line, npcs,
             wk_host_command(host, "get ana"));
    wk_host_close(host);
    return NULL;
}

static void play_side_by_side(const match *alone)
{
    match together[] = {{.seed = alone[0].seed}, {.seed = alone[1].seed}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, play, &together[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
    }
    assert_string_equal(together[0].outcome, alone[0].outcome);
    assert_string_equal(together[1].outcome, alone[1].outcome);
}

static void use_decimal_commas(void)
{
    const char *folder = scratch_folder();
    assert_int_equal(run_shell("localedef -i de_DE -f ISO-8859-1 '%s/de_DE'", folder).status, 0);
    setenv("LOCPATH", folder, true);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    unsetenv("LOCPATH"); /* while it is set, glibc leaks a copy in each newlocale */
    assert_string_equal(text_of("%g", 0.5), "0,5");
}

static void two_hosts_on_two_threads_end_as_they_do_alone(void **state)
{
    (void)state;
    match alone[] = {{.seed = "server.seed=1"}, {.seed = "server.seed=2"}};
    play(&alone[0]);
    play(&alone[1]);
    assert_contains(alone[0].outcome, "32 NPCs");
    assert_contains(alone[0].outcome, "[18.625,0,0]");
    assert_string_not_equal(alone[0].outcome, alone[1].outcome);
    play_side_by_side(alone);

    use_decimal_commas();
    play_side_by_side(alone);
    assert_string_equal(text_of("%g", 0.5), "0,5");
    setlocale(LC_ALL, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hosts_on_two_threads_end_as_they_do_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
