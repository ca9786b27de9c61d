/* `wildkin run`: the server, in real time. */
#include "cli.h"

#include <signal.h>
#include <stdlib.h>
#include <support/text.h>
#include <support/words.h>
#include <time.h>
#include <unistd.h>

enum { LARGEST_SCRIPT = 64 * 1024 * 1024 };

/* A server that falls further behind than this runs slow, rather than racing to catch up. */
#define LONGEST_LAG_SECONDS 0.25
#define OVERLOAD_WARNING_SECONDS 10.0
#define LOST_SECONDS_WORTH_A_WARNING 0.5

typedef struct run_arguments {
    double seconds;
} run_arguments;

static const wk_field run_fields[] = {
    WK_NUMBER(run_arguments, seconds, "seconds", .keyword = true, .kind = "S", .fallback = INFINITY,
              WK_AT_LEAST(0), .help = "Stop after this long."),
};

static volatile sig_atomic_t stop_requested;
static volatile sig_atomic_t reload_requested;

static void request_stop(int signal_number)
{
    (void)signal_number;
    stop_requested = 1;
}

static void request_reload(int signal_number)
{
    (void)signal_number;
    reload_requested = 1;
}

/* A second signal to stop ends the program at once. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &(struct sigaction){.sa_handler = request_reload, .sa_flags = SA_RESTART},
              NULL);
    signal(SIGPIPE, SIG_IGN);
}

/* A refused line is logged and passed over, so one broken role does not keep the server down. */
static wk_status run_script(wk_host *host, const char *path)
{
    buffer text = {0};
    buffer place = {0};
    const char *unreadable;
    text.bytes = text_read_file(path, LARGEST_SCRIPT, &unreadable);
    text.length = strlen(buffer_text(&text));
    wk_status status = WK_OK;
    if (unreadable) {
        status = host_fail(host, "%s: cannot read %s: %s",
                           settings_place_of(&host->written, "server", "script", path), path,
                           unreadable);
    }
    char *rest = text.bytes;
    for (int number = 1; rest && !unreadable; number++) {
        buffer_truncate(&place, 0);
        buffer_format(&place, "%s:%d", path, number);
        if (!command_run(host, strsep(&rest, "\n"), place.bytes).ok) {
            host_log(host, WK_ERROR, "%s", buffer_text(&host->failure));
        }
    }
    buffer_free(&place);
    buffer_free(&text);
    return status;
}

/* A save from before the first tick may hold what the script made. One from a start that failed
 * holds no entity but the world's own. */
static bool is_new(const wk_host *host)
{
    return host->clock.tick == 0 && (!host->restored || host->store->next_number == 1);
}

static void sleep_until(double seconds)
{
    double whole = floor(seconds);
    struct timespec wake = {(time_t)whole, (long)((seconds - whole) * 1e9)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL) != 0 && !stop_requested) {
    }
}

/* SIGHUP also comes when the terminal closes, and then nobody is left to stop the server. */
static void answer_hang_up(wk_host *host, bool began_on_terminal)
{
    reload_requested = 0;
    if (began_on_terminal && !isatty(STDERR_FILENO)) {
        host->stopping = true;
    } else if (!command_run(host, "config reload", NULL).ok) {
        host_log(host, WK_ERROR, "the settings stay as they were: %s", buffer_text(&host->failure));
    }
}

/* The time that the world has fallen behind the clock for good. */
typedef struct overload {
    double lost_seconds;
    double next_warning;
} overload;

static void schedule_next_tick(wk_host *host, overload *load)
{
    double now = monotonic_seconds();
    double on_time = host->tick_due + tick_period(host);
    host->tick_due = fmax(on_time, now - LONGEST_LAG_SECONDS);
    load->lost_seconds += host->paused ? 0 : host->tick_due - on_time;
    if (load->lost_seconds >= LOST_SECONDS_WORTH_A_WARNING && now >= load->next_warning) {
        host_log(host, WK_WARNING,
                 "cannot keep up: the world runs slow, and has lost %.1f s; see `stats`",
                 load->lost_seconds);
        *load = (overload){.next_warning = now + OVERLOAD_WARNING_SECONDS};
    }
}

static void keep_time(wk_host *host, double seconds)
{
    overload load = {0};
    bool on_terminal = isatty(STDERR_FILENO);
    host->tick_due = monotonic_seconds();
    double end = host->tick_due + seconds - WK_TICK_SECONDS / 2;
    while (!stop_requested && !host->stopping && host->tick_due < end) {
        if (reload_requested) {
            answer_hang_up(host, on_terminal);
        }
        wk_host_update(host);
        this_worker(host)->thread.calls++; /* progress, though a paused world may call nobody */
        log_catch_up(host, false);
        schedule_next_tick(host, &load);
        sleep_until(host->tick_due);
    }
}

static void feed_watchdog(void)
{
    tell_supervisor("WATCHDOG=1");
}

static wk_exit serve(wk_host *host, const wk_tool_call *call)
{
    const run_arguments *given = call->arguments;
    catch_signals();
    host->clock.serving = true;
    host->lookout.on_progress = getenv("WATCHDOG_USEC") ? feed_watchdog : NULL;
    wk_status status = host_start(host, true);
    if (status == WK_OK && host->server.script && is_new(host)) {
        status = run_script(host, host_text(host, host->server.script));
    }
    if (status != WK_OK) {
        return complain(WK_EXIT_USAGE, buffer_text(&host->failure));
    }
    host_log(host, WK_INFO, "Wildkin %s is running: %u plugins, %u thread%s, seed %lld",
             WILDKIN_VERSION, host->generation->plugins.count - 1, host->workers.count,
             host->workers.count == 1 ? "" : "s", (long long)host->clock.seed);
    tell_supervisor("READY=1");
    keep_time(host, given->seconds);
    tell_supervisor("STOPPING=1");
    host_log(host, WK_INFO, "stopped at tick %llu", (unsigned long long)host->clock.tick);
    return WK_EXIT_OK;
}

const builtin run_builtin = {
    .tool = {.name = "run",
             .help = "Runs the server in real time, until Ctrl-C.",
             .config = WK_LAYOUT(run_arguments, run_fields),
             .looks_for_ini = true},
    .run = serve,
};
