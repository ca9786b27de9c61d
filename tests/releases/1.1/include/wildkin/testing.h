/* A cmocka fixture for a mod's own tests: each gets a fresh, flat world with the mod loaded.
 *
 *     static void the_greeter_comes(void **world)
 *     {
 *         wk_test_command(world, "spawn Greeter 0 0 0 as greeter");
 *         wk_test_command(world, "player ann 5 0 0");
 *         wk_test_step(world, 90);
 *         wk_test_expect(world, "distance(greeter, ann) < 3");
 *     }
 *
 *     int main(void)
 *     {
 *         const struct CMUnitTest tests[] = {WK_TEST(the_greeter_comes)};
 *         return cmocka_run_group_tests(tests, NULL, NULL);
 *     }
 *
 * Build it with wildkin_add_test, which defines WK_TEST_MOD as the path of the mod. Every call
 * fails the running test, with the cause, rather than return an error. The fault guard is off, so a
 * crash stops a debugger, and fails the test. Since 1.1. */
#ifndef WILDKIN_TESTING_H
#define WILDKIN_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wildkin/host.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

/* Without it, the world has only the shipped plugins. */
#ifdef WK_TEST_MOD
#define WK_DETAIL_TEST_MOD "plugins.load=" WK_TEST_MOD
#else
#define WK_DETAIL_TEST_MOD "plugins.watch=false"
#endif

enum { WK_DETAIL_TEST_LINE = 4096, WK_DETAIL_TEST_SETTINGS = 32 };

/* An entry for cmocka's list of tests. The test's argument is the world that these calls take. */
#define WK_TEST(test)                                                                              \
    cmocka_unit_test_setup_teardown(test, wk_detail_test_setup, wk_detail_test_teardown)

static inline void wk_detail_test_log(void *context, wk_level level, const char *source,
                                      const char *message)
{
    (void)context;
    if (level >= WK_WARNING) {
        fprintf(stderr, "[%s] %s\n", source, message);
    }
}

/* Replaces the world with a new one that also has these settings, such as "world.terrain=hills".
 * The list ends with NULL. [embedder] */
static inline void wk_test_reopen(void **world, const char *const *settings)
{
    /* Leak reports need the mod's symbols when the process ends. */
    const char *all[WK_DETAIL_TEST_SETTINGS] = {WK_DETAIL_TEST_MOD, "plugins.keep_loaded=true"};
    wk_host_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.settings = all;
    options.log = wk_detail_test_log;
    for (options.setting_count = 2; *settings; settings++) {
        assert_true(options.setting_count < WK_COUNT(all));
        all[options.setting_count++] = *settings;
    }
    char error[WK_DETAIL_TEST_LINE];
    wk_host_close((wk_host *)*world);
    *world = wk_host_open(&options, error, sizeof error);
    if (!*world) {
        fail_msg("%s", error);
    }
}

static inline int wk_detail_test_setup(void **world)
{
    const char *const none[] = {NULL};
    *world = NULL;
    wk_test_reopen(world, none);
    return 0;
}

static inline int wk_detail_test_teardown(void **world)
{
    wk_host_close((wk_host *)*world);
    return 0;
}

/* The world as a game has it, for the calls of host.h and game.h. It lasts until the test ends or
 * reopens it. [embedder] */
static inline wk_host *wk_test_host(void **world)
{
    return (wk_host *)*world;
}

WK_PRINTF(3, 0)
static inline const char *wk_detail_test_run(void **world, bool succeeds, const char *format,
                                             va_list arguments)
{
    static const char success[] = "{\"ok\":true";
    char line[WK_DETAIL_TEST_LINE];
    assert_in_range(vsnprintf(line, sizeof line, format, arguments), 1, sizeof line - 1);
    const char *reply = wk_host_command(wk_test_host(world), line);
    if (!reply || (strncmp(reply, success, strlen(success)) == 0) != succeeds) {
        fail_msg("`%s` gave %s", line, reply ? reply : "no reply");
    }
    return reply;
}

/* Runs a command that must succeed. Its JSON reply lasts until the next command. [embedder] */
WK_PRINTF(2, 3) static inline const char *wk_test_command(void **world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reply = wk_detail_test_run(world, true, format, arguments);
    va_end(arguments);
    return reply;
}

/* The same for a command that must be refused. [embedder] */
WK_PRINTF(2, 3) static inline const char *wk_test_refusal(void **world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reply = wk_detail_test_run(world, false, format, arguments);
    va_end(arguments);
    return reply;
}

/* Runs ticks, of which 30 make a second. [embedder] */
static inline void wk_test_step(void **world, int ticks)
{
    wk_test_command(world, "step %d", ticks);
}

/* Asserts a condition as a scenario writes it, such as "within 2s health(ann) < 100". [embedder] */
static inline void wk_test_expect(void **world, const char *condition)
{
    wk_test_command(world, "expect %s", condition);
}

#endif
