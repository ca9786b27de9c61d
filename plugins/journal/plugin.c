/* When the journal is written: its files, their rotation, and the checkpoints. */
#include "replay.h"
#include "writer.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <support/clock.h>
#include <wildkin/server/operator.h>

enum { TICKS_IN_A_MINUTE = 60 * WK_TICKS_PER_SECOND };

#define MEGABYTE (1024.0 * 1024.0)
/* Of real time, when the checkpoints find their own pace. */
#define SHARE_FOR_HASHING 0.01

typedef struct journal_settings {
    wk_text folder;
    int32_t checkpoint;
    double megabytes;
    int32_t keep;
} journal_settings;

typedef struct journal {
    journal_settings settings;
    writer file;
    bool wanted;      /* this world is to have a journal */
    bool holds_fault; /* a replay ends at a fault, so what follows needs a file of its own */
    uint32_t faults_before;
    uint64_t opening_size; /* what the file took before anything had happened */
    uint64_t next_checkpoint;
    double next_attempt; /* after a failure */
} journal;

static const wk_field settings_fields[] = {
    WK_TEXT(journal_settings, folder, "folder", .path = true,
            .help = "Journals for `wildkin replay` are written here; none if left out."),
    WK_INT(journal_settings, checkpoint, "checkpoint", WK_BETWEEN(0, 1000000),
           .help = "Ticks between hashes; 0 takes as many hashes as 1% of the time allows."),
    WK_NUMBER(journal_settings, megabytes, "megabytes", .fallback = 64, WK_ABOVE(0),
              .help = "A new file begins when this much has been added to one."),
    WK_INT(journal_settings, keep, "keep", .fallback = 10, WK_BETWEEN(2, 100000),
           .help = "How many files to keep. Each start of the server begins one."),
};

static void put_checkpoint(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    int64_t start = clock_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    uint64_t hash = wk_state_hash(plugin);
    double cost =
        (double)(clock_nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start) * 1e-9 / WK_TICK_SECONDS;
    double affordable = fmin(1 + floor(cost / SHARE_FOR_HASHING), TICKS_IN_A_MINUTE);
    int32_t gap = self->settings.checkpoint ? self->settings.checkpoint : (int32_t)affordable;
    self->next_checkpoint = plugin->clock->tick + (uint64_t)gap;
    char text[64];
    snprintf(text, sizeof text, "%016" PRIx64 " %" PRIu64, hash, self->next_checkpoint);
    put_text(&self->file, RECORD_HASH, text);
}

/* The world matters more than its journal, so it runs on without one. */
static void give_up_for_now(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    wk_log(plugin, WK_ERROR, "cannot write a journal in %s: %s; trying again in a minute",
           wk_spelling(plugin, self->settings.folder), strerror(errno));
    close_writer(&self->file);
    wk_set_fault_hint(plugin, "");
    self->next_attempt = monotonic_seconds() + TICKS_IN_A_MINUTE * WK_TICK_SECONDS;
}

static void flush(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    if (!flush_writer(&self->file)) {
        give_up_for_now(plugin);
    }
}

/* False, with errno, if it cannot be written. */
static bool begin_file(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    writer *file = &self->file;
    const char *folder = wk_spelling(plugin, self->settings.folder);
    file->out = create_next_journal(folder, file->path);
    if (!file->out) {
        return false;
    }
    put_beginning(file);
    put_checkpoint(plugin);
    self->opening_size = file->size;
    self->holds_fault = false;
    self->faults_before = plugin->clock->faults;
    if (!flush_writer(file)) {
        int reason = errno;
        remove(file->path);
        errno = reason;
        return false;
    }
    prune_journals(folder, (uint32_t)self->settings.keep);
    char hint[PATH_MAX + 64];
    snprintf(hint, sizeof hint, "to see it again: wildkin replay %s", file->path);
    wk_set_fault_hint(plugin, hint);
    wk_log(plugin, WK_INFO, "recording to %s", file->path);
    return true;
}

static void end_file(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    if (self->file.out) {
        put_checkpoint(plugin);
        put_text(&self->file, RECORD_END, "");
        flush(plugin);
    }
    close_writer(&self->file);
}

static bool needs_new_file(const journal *self)
{
    if (!self->file.out) {
        return self->wanted && monotonic_seconds() >= self->next_attempt;
    }
    double megabytes_added = (double)(self->file.size - self->opening_size) / MEGABYTE;
    return self->holds_fault || megabytes_added > self->settings.megabytes;
}

/* Never after a tick, which may be one of many inside a command that has yet to finish. */
static void rotate_if_due(wk_plugin *plugin)
{
    if (!needs_new_file(plugin->instance)) {
        return;
    }
    end_file(plugin);
    if (!begin_file(plugin)) {
        give_up_for_now(plugin);
    }
}

static void record_command(wk_plugin *plugin, const char *line, wk_sender sender)
{
    journal *self = plugin->instance;
    rotate_if_due(plugin);
    if (self->file.out) {
        put_text(&self->file, sender == WK_REMOTE ? RECORD_REMOTE_COMMAND : RECORD_COMMAND, line);
        flush(plugin);
    }
}

static void record_tick(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    if (self->file.out && plugin->clock->tick >= self->next_checkpoint) {
        put_checkpoint(plugin);
        flush(plugin);
    }
}

static void record_change(wk_plugin *plugin, wk_change why)
{
    journal *self = plugin->instance;
    if (!self->file.out) {
        return;
    }
    self->holds_fault |= why == WK_CHANGE_REMOVAL && plugin->clock->faults > self->faults_before;
    put_change(&self->file, why);
    put_checkpoint(plugin);
    flush(plugin);
}

static wk_status begin_journal(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    self->wanted = self->settings.folder != 0;
    if (self->wanted && !begin_file(plugin)) {
        return wk_fail(plugin, "cannot write a journal in %s: %s",
                       wk_spelling(plugin, self->settings.folder), strerror(errno));
    }
    return WK_OK;
}

static void report_journal(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const journal *self = plugin->instance;
    wk_put_string(reply, "journal", self->file.out ? self->file.path : NULL);
}

static wk_status start(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    self->file.plugin = plugin;
    wk_read_settings(plugin, "journal", &(wk_layout)WK_LAYOUT(journal_settings, settings_fields),
                     &self->settings);
    add_replay_tool(plugin);
    WK_ADD_REPORTER(plugin, "stats", report_journal);
    WK_ADD_OBSERVER(plugin, .name = "journal", .before_command = record_command,
                    .after_tick = record_tick, .after_change = record_change);
    return WK_ADD_OPERATOR(plugin, .name = "journal", .begin = begin_journal, .poll = rotate_if_due,
                           .close = end_file);
}

static void stop(wk_plugin *plugin)
{
    journal *self = plugin->instance;
    close_writer(&self->file);
}

WK_PLUGIN(.name = "journal", .version = WILDKIN_VERSION, .instance_size = sizeof(journal),
          .start = start, .stop = stop, .resident = true);
