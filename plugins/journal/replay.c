#include "replay.h"

#include "workspace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <wildkin/server/guests.h>

typedef struct replay_arguments {
    wk_text file;
} replay_arguments;

static const wk_field replay_fields[] = {
    WK_TEXT(replay_arguments, file, "file", .required = true,
            .help = "A journal. It holds mods, and they will run."),
};

typedef enum verdict { AGREES, PARTS, FAULTS } verdict;

typedef struct replay {
    workspace workspace;
    wk_plugin *plugin;
    const wk_clock *clock; /* the world's */
    verdict verdict;

    uint64_t ticks_in_all;
    uint64_t ticks_run;
    uint64_t commands;
    uint64_t checkpoints;
    uint64_t agreed_tick;
    uint64_t next_checkpoint;
    uint64_t recorded_hash;
    bool command_stepped; /* hashes up to this tick were taken in the middle of a command */
    bool ended;
    bool is_journal; /* what was named is one, however damaged */
} replay;

static bool is_change(record_kind kind)
{
    return kind >= RECORD_BEGIN && kind <= RECORD_RESTORE;
}

/* What follows a restore has the restored tick, and so has all that describes it. */
static bool sets_the_clock(record_kind kind)
{
    return kind == RECORD_BEGIN || kind == RECORD_RESTORE;
}

static bool happens_in_time(record_kind kind)
{
    return kind >= RECORD_BEGIN && !sets_the_clock(kind);
}

static uint64_t world_hash(const replay *self)
{
    return wk_state_hash(wk_guest_plugin(self->plugin, self->workspace.world));
}

/* A fault may leave any state behind it, so nothing after one can be compared. */
static bool runs_on(replay *self)
{
    if (self->verdict == AGREES && self->clock && self->clock->faults > 0) {
        self->verdict = FAULTS;
    }
    return self->verdict == AGREES;
}

static void run_until(replay *self, uint64_t tick)
{
    while (runs_on(self) && self->clock->tick < tick) {
        wk_guest_command(self->plugin, self->workspace.world, "step 1");
        self->command_stepped = false;
        wk_show_progress(self->plugin, "ticks", ++self->ticks_run, self->ticks_in_all);
    }
}

static wk_status compare_hash(replay *self, journal_record checkpoint)
{
    if (!take_key(&checkpoint, &self->recorded_hash)) {
        return wk_fail(self->plugin, "a hash is damaged");
    }
    self->next_checkpoint = strtoull(checkpoint.text, NULL, 10); /* the line feed ends it */
    if (self->command_stepped) {
        return WK_OK;
    }
    if (world_hash(self) != self->recorded_hash) {
        self->verdict = PARTS;
        return WK_OK;
    }
    self->checkpoints++;
    self->agreed_tick = self->clock->tick;
    return WK_OK;
}

static void repeat_command(replay *self, journal_record command)
{
    uint64_t tick = self->clock->tick;
    char *line = strndup(command.text, command.size);
    wk_guest_repeat(self->plugin, self->workspace.world, line ? line : "",
                    command.kind == RECORD_COMMAND ? WK_LOCAL : WK_REMOTE);
    free(line);
    self->commands++;
    self->command_stepped = self->clock->tick != tick;
}

static wk_status make_change(replay *self, journal_record change)
{
    wk_status status = change_world(&self->workspace, change);
    if (self->workspace.world) {
        self->clock = wk_guest_plugin(self->plugin, self->workspace.world)->clock;
    }
    self->command_stepped = false;
    return status;
}

static wk_status act_on(replay *self, journal_record next)
{
    if (next.kind == RECORD_BLOB) {
        return keep_blob(&self->workspace, next);
    }
    if (next.kind < RECORD_BEGIN) {
        describe_world(&self->workspace, next);
        return WK_OK;
    }
    if ((next.kind == RECORD_BEGIN) == (self->clock != NULL)) {
        return wk_fail(self->plugin, "its records are out of order");
    }
    if (happens_in_time(next.kind)) {
        run_until(self, next.tick);
    }
    if (!runs_on(self)) {
        return WK_OK;
    }
    if (is_change(next.kind)) {
        return make_change(self, next);
    }
    if (next.kind == RECORD_HASH) {
        return compare_hash(self, next);
    }
    self->ended = next.kind == RECORD_END;
    if (!self->ended) {
        repeat_command(self, next);
    }
    return WK_OK;
}

static wk_status check_header(replay *self, const mapped_file *file)
{
    wk_plugin *plugin = self->plugin;
    const char *at = file->bytes;
    journal_record header;
    if (read_record(&at, at + file->size, &header) != READ_WHOLE || header.kind != RECORD_HEADER) {
        return wk_fail(plugin, "it is not a journal");
    }
    self->is_journal = true;
    char *version;
    if (strtol(header.text, &version, 10) != JOURNAL_FORMAT) {
        return wk_fail(plugin, "it is from another Wildkin, whose journals this one cannot read");
    }
    if (strncmp(version, " " WILDKIN_VERSION "\n", sizeof WILDKIN_VERSION + 1) != 0) {
        wk_log(plugin, WK_WARNING, "it was recorded by Wildkin%.*s, which may behave otherwise",
               (int)(at - 1 - version), version);
    }
    return WK_OK;
}

/* Finds damage before any time is spent, and counts the ticks. */
static wk_status survey(replay *self, const mapped_file *file)
{
    const char *at = file->bytes;
    uint64_t tick = 0;
    journal_record next;
    reading result;
    while ((result = read_record(&at, file->bytes + file->size, &next)) == READ_WHOLE) {
        self->ticks_in_all += happens_in_time(next.kind) && next.tick > tick ? next.tick - tick : 0;
        tick = next.kind >= RECORD_BEGIN ? next.tick : tick;
    }
    return result == READ_DAMAGED
               ? wk_fail(self->plugin, "it is damaged at byte %td", at - file->bytes)
               : WK_OK;
}

static wk_status play(replay *self, const mapped_file *file)
{
    const char *at = file->bytes;
    journal_record next;
    wk_status status = WK_OK;
    while (status == WK_OK && runs_on(self) &&
           read_record(&at, file->bytes + file->size, &next) == READ_WHOLE) {
        status = act_on(self, next);
    }
    if (status == WK_OK && !self->clock) {
        return wk_fail(self->plugin, "it ends before its world begins");
    }
    /* What killed the server came before the checkpoint that it never wrote. */
    if (status == WK_OK && !self->ended) {
        run_until(self, self->next_checkpoint);
    }
    return status;
}

static void print_as_json(const replay *self)
{
    static const char *const words[] = {"agrees", "parts", "faults"};
    char hash[KEY_DIGITS + 1];
    wk_reply *reply = wk_reply_create(self->plugin);
    wk_put_bool(reply, "ok", self->verdict == AGREES);
    wk_put_string(reply, "result", words[self->verdict]);
    wk_put_number(reply, "tick", (double)self->clock->tick);
    snprintf(hash, sizeof hash, "%016" PRIx64, world_hash(self));
    wk_put_string(reply, "hash", hash);
    snprintf(hash, sizeof hash, "%016" PRIx64, self->recorded_hash);
    wk_put_string(reply, "recorded_hash", hash);
    wk_put_number(reply, "agreed_tick", (double)self->agreed_tick);
    wk_put_number(reply, "commands", (double)self->commands);
    wk_put_number(reply, "checkpoints", (double)self->checkpoints);
    wk_put_bool(reply, "complete", self->ended);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}

static void print_as_text(const replay *self)
{
    uint64_t tick = self->clock->tick;
    if (self->verdict == PARTS) {
        printf("The hashes part at tick %" PRIu64 ": the journal has %016" PRIx64
               " and the replay %016" PRIx64 ".\n",
               tick, self->recorded_hash, world_hash(self));
    } else if (self->verdict == FAULTS) {
        printf("A mod has faulted by tick %" PRIu64 ", as the log says. The replay ends there.\n",
               tick);
    }
    if (self->checkpoints > 0) {
        printf("%s up to tick %" PRIu64 " (checkpoints: %" PRIu64 ", commands: %" PRIu64 ").\n",
               self->verdict == PARTS ? "They agree" : "The hashes agree", self->agreed_tick,
               self->checkpoints, self->commands);
    }
    if (self->verdict == AGREES && self->ended) {
        printf("The last hash is %016" PRIx64 ".\n", self->recorded_hash);
    } else if (self->verdict == AGREES) {
        puts("The journal breaks off there: its server is still running, or was killed.");
    }
}

static wk_status replay_file(replay *self, const char *path, mapped_file *file)
{
    if (!map_file(path, file)) {
        return wk_fail(self->plugin, "%s", strerror(errno));
    }
    if (check_header(self, file) != WK_OK || survey(self, file) != WK_OK) {
        return WK_FAILED;
    }
    return play(self, file);
}

static wk_exit run_replay(wk_plugin *plugin, const wk_tool_call *call)
{
    const char *path = wk_spelling(plugin, ((const replay_arguments *)call->arguments)->file);
    replay self = {.plugin = plugin};
    mapped_file file = {0};
    bool played = open_workspace(&self.workspace, plugin) == WK_OK &&
                  replay_file(&self, path, &file) == WK_OK;
    wk_show_progress(plugin, "ticks", 0, 0);
    if (!played) {
        wk_fail(plugin, "cannot replay %s: %s", path, wk_take_failure(plugin));
    } else if (strcmp(call->format, "json") == 0) {
        print_as_json(&self);
    } else {
        print_as_text(&self);
    }
    close_workspace(&self.workspace);
    unmap_file(&file);
    if (!played) {
        return self.is_journal || !self.workspace.folder ? WK_EXIT_FINDINGS : WK_EXIT_USAGE;
    }
    return self.verdict == AGREES ? WK_EXIT_OK : WK_EXIT_FINDINGS;
}

void add_replay_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "replay", .help = "Runs a journal again, and compares hashes.",
                .config = WK_LAYOUT(replay_arguments, replay_fields), .run = run_replay);
}
