/* The host itself: what one world is made of. */
#ifndef HOST_CORE_H
#define HOST_CORE_H

#include "commands/reply.h"
#include "guard/lookout.h"
#include "loading/copies.h"
#include "loading/generation.h"
#include "settings/settings.h"
#include "tick/events.h"
#include "tick/tick.h"
#include "tick/workers.h"

#include <locale.h>
#include <wildkin/host.h>
#include <wildkin/server/operator.h>

typedef struct server_settings {
    int64_t seed;
    int32_t threads;
    bool shuffle;
    wk_text script;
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

typedef enum log_format { LOG_AS_TEXT, LOG_AS_JSON } log_format;

typedef struct log_settings {
    wk_level level;
    log_format format;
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

    const char *config_file; /* NULL if there is none */
    setting_list written;
    wk_list sections; /* section: the host's own */
    server_settings server;
    plugin_settings plugins;
    log_settings logging;

    wk_log_fn *log;
    void *log_context;
    pthread_mutex_t log_lock;
    void (*show_progress)(const char *what, uint64_t done, uint64_t total); /* or NULL */

    names *names;
    store *store;
    generation *generation;
    wk_list absent;                                /* absent_plugin */
    const wk_plugin_info *const *programs_plugins; /* until the start; may be NULL */
    copy_folder copies;
    struct watcher *watcher;
    bool holds_signals;
    lookout lookout;
    bool faults_to_settle;
    char fault_hint[LONGEST_FAULT_HINT]; /* ends each report of a fault */

    worker_crew workers;
    event_hub events;
    tick_times times;
    double speed;    /* of the real-time clock; 1 is 30 ticks a second */
    double tick_due; /* when the last tick in real time was due; zero unless `run` keeps time */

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

    wk_list hooks;    /* wk_entry *: those that have opened */
    bool in_hook;     /* an operator's callback is running, and no command within it */
    wk_sender sender; /* of the running command */
    buffer confined;

    bool paused;
    bool ticking;
    bool stopping;
};

/* The two halves of wk_host_open. The first reads the settings; the second, which fails as
 * host_fail does, loads the plugins. Without `with_world` they are started but never made ready. */
wk_host *host_create(const wk_host_options *options, wk_host *parent, buffer *problem);
wk_status host_start(wk_host *host, bool with_world);

const char *find_data_folder(wk_arena *arena);

/* Records why the work at hand fails, unless a reason already stands. */
WK_PRINTF(2, 3) wk_status host_fail(wk_host *host, const char *format, ...);
wk_status host_vfail(wk_host *host, const char *format, va_list arguments);
void host_clear_failure(wk_host *host);

WK_PRINTF(3, 4) void host_log(wk_host *host, wk_level level, const char *format, ...);
void host_vlog(wk_host *host, wk_level level, const char *source, const char *format,
               va_list arguments);

/* Fills `record` and notes the section in `sections`, with memory from `arena`. */
wk_status host_read_section(wk_host *host, wk_arena *arena, wk_list *sections,
                            const section *wanted);
wk_status host_read_own_settings(wk_host *host);
/* Appends every section that the host or a running plugin has read. */
void host_list_sections(const wk_host *host, wk_list *sections);
void host_warn_of_unknown_settings(wk_host *host);

static inline const char *host_text(const wk_host *host, uint32_t name)
{
    return names_spelling(host->names, name);
}

#endif
