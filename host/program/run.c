/* `wildkin run`: the server, in real time. */
#include "cli.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <support/clock.h>
#include <support/text.h>
#include <wildkin/save.h>
#include <wildkin/server/settings.h>

enum { LARGEST_SCRIPT = 64 * 1024 * 1024 };

#define OVERLOAD_WARNING_SECONDS 10.0
#define LOST_SECONDS_WORTH_A_WARNING 0.5

typedef struct run_arguments {
    double seconds;
} run_arguments;

typedef struct server_settings {
    wk_text script;
} server_settings;

static const wk_field run_fields[] = {
    WK_NUMBER(run_arguments, seconds, "seconds", .keyword = true, .kind = "S", .fallback = INFINITY,
              WK_AT_LEAST(0), .help = "Stop after this long."),
};

static const wk_field server_fields[] = {
    WK_TEXT(server_settings, script, "script", .path = true,
            .help = "A file of commands that `run` begins a new world with."),
};

static server_settings settings;
static char *script_text; /* NULL unless it is to run */

wk_status read_server_settings(wk_host *host)
{
    return wk_host_read_settings(host, "server",
                                 &(wk_layout)WK_LAYOUT(server_settings, server_fields), &settings);
}

static wk_host_state state_of(const wk_host *host)
{
    wk_host_state state = {.size = sizeof state};
    wk_host_get_state(host, &state);
    return state;
}

/* A world that has resumed has no more need of its script. */
static wk_status read_script(wk_host *host)
{
    wk_plugin *self = wk_host_plugin(host);
    if (!settings.script || !state_of(host).is_new) {
        return WK_OK;
    }
    const char *path = wk_spelling(self, settings.script);
    const char *problem;
    script_text = text_read_file(path, LARGEST_SCRIPT, &problem);
    if (!script_text) {
        wk_fail(self, "cannot read %s: %s", path, problem);
        return wk_blame_setting(self, "server", "script", path);
    }
    return WK_OK;
}

/* A refused line is logged and passed over, so one broken role does not keep the server down. Nor
 * does a signal end it, as the save would then hold half of it for good. */
static void run_script(wk_host *host)
{
    buffer place = {0};
    char *rest = script_text;
    for (int number = 1; rest; number++) {
        const char *line = strsep(&rest, "\n");
        const char *fault = fault_in_line(line);
        const char *reply;
        buffer_truncate(&place, 0);
        buffer_format(&place, "%s:%d", wk_spelling(wk_host_plugin(host), settings.script), number);
        if (fault) {
            wk_log(wk_host_plugin(host), WK_ERROR, "%s: %s", place.bytes, fault);
        } else if (wk_host_run_line(host, line, place.bytes, &reply) != WK_OK) {
            wk_log(wk_host_plugin(host), WK_ERROR, "%s", wk_host_error(host));
        }
    }
    buffer_free(&place);
}

static void sleep_until(double seconds)
{
    double whole = floor(seconds);
    struct timespec wake = {(time_t)whole, (long)((seconds - whole) * 1e9)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL) == EINTR &&
           !was_interrupted()) {
    }
}

static void reload_settings(wk_host *host)
{
    const char *reply;
    if (wk_host_run_line(host, "config reload", NULL, &reply) != WK_OK) {
        wk_log(wk_host_plugin(host), WK_ERROR, "the settings stay as they were: %s",
               wk_host_error(host));
    }
}

typedef struct overload {
    double seconds_reported;
    double next_warning;
} overload;

static void warn_of_overload(wk_host *host, overload *load)
{
    double lost = state_of(host).lost_seconds - load->seconds_reported;
    double now = monotonic_seconds();
    if (lost >= LOST_SECONDS_WORTH_A_WARNING && now >= load->next_warning) {
        wk_log(wk_host_plugin(host), WK_WARNING,
               "cannot keep up: the world runs slow, and has lost %.1f s; see `stats`", lost);
        *load = (overload){load->seconds_reported + lost, now + OVERLOAD_WARNING_SECONDS};
    }
}

static void keep_time(wk_host *host, double seconds)
{
    overload load = {0};
    double end = monotonic_seconds() + seconds - WK_TICK_SECONDS / 2;
    for (double due = wk_host_serve(host); !state_of(host).stopping && due < end;) {
        sleep_until(due);
        due = wk_host_serve(host);
        if (take_reload_request()) {
            reload_settings(host);
        }
        log_catch_up(false);
        warn_of_overload(host, &load);
    }
}

static void say_if_unsaved(wk_host *host)
{
    const wk_saves *saves = wk_host_borrow(host, "save", 1);
    if (!saves || !wk_save_file(saves)) {
        wk_log(wk_host_plugin(host), WK_INFO, "nothing is being saved, since %s",
               saves ? "save.file is not set" : "the save plugin is not running");
    }
    if (saves) {
        wk_host_give_back(host);
    }
}

static wk_exit serve(wk_host *host, const wk_tool_call *call)
{
    stop_on_signals(host, true);
    wk_exit status = start_host(host);
    if (status == WK_EXIT_OK) {
        run_script(host);
    }
    free(script_text);
    if (status != WK_EXIT_OK) {
        return status;
    }
    say_if_unsaved(host);
    const wk_clock *clock = wk_host_plugin(host)->clock;
    wk_log(wk_host_plugin(host), WK_INFO,
           "Wildkin %s is running: %u plugins, %u thread%s, seed %lld", WILDKIN_VERSION,
           state_of(host).plugins, clock->workers, clock->workers == 1 ? "" : "s",
           (long long)clock->seed);
    tell_supervisor("READY=1");
    keep_time(host, ((const run_arguments *)call->arguments)->seconds);
    tell_supervisor("STOPPING=1");
    wk_log(wk_host_plugin(host), WK_INFO, "stopped at tick %llu", (unsigned long long)clock->tick);
    return WK_EXIT_OK;
}

const builtin run_builtin = {
    .tool = {.name = "run",
             .help = "Runs the server in real time, until Ctrl-C.",
             .config = WK_LAYOUT(run_arguments, run_fields),
             .looks_for_ini = true},
    .purpose = WK_FOR_SERVING,
    .confirm = read_script,
    .run = serve,
};
