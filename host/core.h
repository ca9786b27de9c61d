/* The host itself: what one world is made of. */
#ifndef HOST_CORE_H
#define HOST_CORE_H

#include "commands/reply.h"
#include "guard/watchdog.h"
#include "loading/copies.h"
#include "loading/generation.h"
#include "settings/sections.h"
#include "tick/events.h"
#include "tick/pace.h"
#include "tick/tick.h"
#include "tick/workers.h"

#include <locale.h>
#include <wildkin/program.h>
#include <wildkin/server/operator.h>

typedef struct server_settings {
    int64_t seed;
    int32_t threads;
    bool shuffle;
} server_settings;

typedef struct plugin_settings {
    wk_list folders;  /* wk_text */
    wk_list files;    /* wk_text */
    wk_list disabled; /* wk_name */
    bool watch;
    bool guard;
    bool keep_loaded;
    double timeout;
} plugin_settings;

typedef struct log_settings {
    wk_level level;
} log_settings;

/* Work that a command leaves for when no plugin's frame is on the stack. */
typedef wk_status deferred_fn(wk_host *host, const void *argument, wk_reply *reply);

enum { LONGEST_FAULT_HINT = 1024 };

struct wk_host {
    wk_clock clock;
    wk_host *parent; /* the host whose tool opened this one */
    wk_arena *arena;
    locale_t locale;
    locale_t borrowers_locale; /* while a service is on loan */
    const char *prefix;        /* holds lib/wildkin and share/wildkin */
    const char *data_folder;

    wk_program program; /* zero, unless wk_host_create made this host */
    hosted_plugin program_handle;

    wk_list config_files; /* char * */
    setting_list written;
    wk_list sections; /* section: the host's and its program's */
    server_settings server;
    plugin_settings plugins;
    log_settings logging;

    wk_log_fn *log;
    void *log_context;
    pthread_mutex_t log_lock;

    names *names;
    store *store;
    generation *generation;
    wk_list absent;                                /* absent_plugin */
    const wk_plugin_info *const *programs_plugins; /* until the start; may be NULL */
    copy_folder copies;
    bool defers; /* the optional plugins have yet to be loaded */
    bool has_world;
    bool is_forked; /* this is the copy that answers one command */
    bool holds_signals;
    watchdog watchdog;
    bool faults_to_settle;
    uint32_t faults_in_children;
    char fault_hint[LONGEST_FAULT_HINT]; /* ends each report of a fault */

    worker_crew workers;
    event_hub events;
    tick_times times;
    double speed; /* of the real-time clock; 1 is 30 ticks a second */
    pace pace;

    json_writer reply;
    buffer failure;
    buffer taken_failure; /* what wk_take_failure gave last */
    bool bad_setting;     /* the failure is a setting's */
    deferred_fn *deferred;
    const void *deferred_argument;
    bool skips_deferred; /* a journal's command is being repeated */

    store *incoming; /* what a restore is about to put in place */
    uint64_t incoming_tick;
    bool restored; /* the world came from a snapshot */

    wk_list hooks; /* wk_entry *: those that have opened */
    bool in_hook;  /* an operator's callback is running, and no command within it */
    bool yielding; /* the operators have their turn within a step, or a slow command */
    double next_yield;
    wk_sender sender; /* of the running command */
    buffer confined;

    bool paused;
    bool ticking;
    bool closing;
    bool stopping; /* atomic, as a signal handler may set it */
};

/* The two halves of wk_host_open. The first reads the settings, with a `program` or a `parent` or
 * neither. The second, which fails as host_fail does, loads the plugins; without `with_world` they
 * are started but never made ready. */
wk_host *host_create(const wk_host_options *options, const wk_program *program, wk_host *parent,
                     buffer *problem);
wk_status host_start(wk_host *host, bool with_world);

/* Records why the work at hand fails, unless a reason already stands. */
WK_PRINTF(2, 3) wk_status host_fail(wk_host *host, const char *format, ...);
wk_status host_vfail(wk_host *host, const char *format, va_list arguments);
void host_clear_failure(wk_host *host);

WK_PRINTF(3, 4) void host_log(wk_host *host, wk_level level, const char *format, ...);
void host_vlog(wk_host *host, wk_level level, const char *source, const char *format,
               va_list arguments);

static inline bool host_is_stopping(const wk_host *host)
{
    return __atomic_load_n(&host->stopping, __ATOMIC_RELAXED);
}

static inline const char *host_text(const wk_host *host, uint32_t name)
{
    return names_spelling(host->names, name);
}

#endif
