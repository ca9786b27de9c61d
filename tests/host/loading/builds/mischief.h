/* The ways in which the faulty mods go wrong, chosen in their ini section. */
#ifndef TESTS_MISCHIEF_H
#define TESTS_MISCHIEF_H

#include <stdlib.h>
#include <time.h>
#include <wildkin/memory.h>
#include <wildkin/tick.h>

/* The sanitizers would report these before the guard could. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined", "thread"), noinline))

typedef enum mischief { CRASH, LOOP, CHURN, OVERFLOW, TRAP, WILD, LIBC, ABORT, TOIL } mischief;

typedef struct plan {
    wk_name where;
    mischief how;
} plan;

static const wk_field plan_fields[] = {
    WK_NAME(plan, where, "where", .help = "The callback that goes wrong."),
    WK_CHOICE(plan, how, "how", .choices = "crash|loop|churn|overflow|trap|wild|libc|abort|toil",
              .fallback_text = "crash", .help = "What it does."),
};

static const wk_layout plan_layout = WK_LAYOUT(plan, plan_fields);

UNCHECKED static int descend(const volatile char *above)
{
    volatile char frame[256] = {*above};
    return frame[0] ? 0 : descend(frame) + frame[1];
}

/* Long, honest work, which says that it is making progress. */
static void toil(wk_plugin *plugin)
{
    for (clock_t end = clock() + CLOCKS_PER_SEC / 2; clock() < end;) {
        for (volatile int i = 0; i < 100000; i++) {
        }
        wk_still_working(plugin);
    }
}

UNCHECKED static void misbehave(wk_plugin *plugin, mischief how)
{
    static char *volatile nowhere;
    static void (*volatile nothing)(void);
    static const volatile bool forever = true;
    if (how == CRASH) {
        *nowhere = 1;
    } else if (how == OVERFLOW) {
        descend("");
    } else if (how == TRAP) {
        __builtin_trap();
    } else if (how == WILD) {
        nothing();
    } else if (how == LIBC) {
        wk_log(plugin, WK_INFO, "%g", strtod(nowhere, NULL));
    } else if (how == ABORT) {
        abort();
    } else if (how == TOIL) {
        toil(plugin);
    }
    while (forever && (how == LOOP || how == CHURN)) {
        if (how == CHURN) {
            (void)random(); /* which holds a lock of libc's for most of the loop */
        }
    }
}

/* The plugin's instance begins with its plan. */
static void reach(wk_plugin *plugin, const char *callback)
{
    const plan *planned = plugin->instance;
    if (planned->where == wk_intern(plugin, callback)) {
        misbehave(plugin, planned->how);
    }
}

#endif
