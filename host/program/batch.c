/* `wildkin batch`: commands in, one line of JSON out for each. */
#include "cli.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <support/text.h>
#include <support/words.h>
#include <unistd.h>

enum { LARGEST_BATCH_FILE = 256 * 1024 * 1024, IDLE_MILLISECONDS = 200 };

typedef struct batch_arguments {
    wk_text file;
} batch_arguments;

static const wk_field batch_fields[] = {
    WK_TEXT(batch_arguments, file, "file", .help = "The commands; standard input if left out."),
};

typedef struct batch {
    wk_host *host;
    const char *name; /* goes before a line's number */
    const char *next; /* what has been read, and not yet taken */
    const char *end;
    bool more_to_read; /* from standard input */
    bool after_return; /* so a line feed now ends no line; to look ahead for it would block */
    int error;
    char chunk[BUFSIZ];
} batch;

const char *fault_in_line(const char *line)
{
    if (strnlen(line, WK_LONGEST_LINE + 1) > WK_LONGEST_LINE) {
        return "a line may have at most 64 MB";
    }
    if (is_utf8(line)) {
        return NULL;
    }
    wk_arena *scratch = arena_create();
    wk_list words = {0};
    bool only_in_comment = true;
    split_words(line, scratch, &words);
    for (uint32_t i = 0; i < words.count; i++) {
        only_in_comment &= is_utf8(pointer_at(&words, i));
    }
    list_free(&words);
    arena_destroy(scratch);
    return only_in_comment ? NULL : "this line is not UTF-8 text; save or send it as that";
}

static bool is_stopping(const batch *self)
{
    wk_host_state state = {.size = sizeof state};
    wk_host_get_state(self->host, &state);
    return state.stopping;
}

/* False at the end of the input, or of the batch. A signal may go to any thread, so it cannot be
 * counted on to interrupt a read. */
static bool await_input(batch *self)
{
    while (self->next == self->end && self->more_to_read && !is_stopping(self)) {
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, IDLE_MILLISECONDS) <= 0) {
            wk_host_run_line(self->host, "", NULL, &(const char *){NULL});
            continue;
        }
        ssize_t size = read(STDIN_FILENO, self->chunk, sizeof self->chunk);
        if (size > 0) {
            self->next = self->chunk;
            self->end = self->chunk + size;
        } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
            self->more_to_read = false;
            self->error = size < 0 ? errno : 0;
        }
    }
    return self->next < self->end;
}

/* Keeps just enough of an overlong line for it to be refused, and a NUL as a byte that is no UTF-8.
 * A line that a signal or an error has cut is no command. */
static bool read_line(batch *self, buffer *line)
{
    buffer_truncate(line, 0);
    while (await_input(self)) {
        char byte = *self->next++;
        bool ends_nothing = byte == '\n' && self->after_return;
        self->after_return = byte == '\r';
        if (ends_nothing) {
            continue;
        }
        if (byte == '\n' || byte == '\r') {
            return true;
        }
        if (line->length <= WK_LONGEST_LINE) {
            buffer_append(line, byte ? &byte : "\xFF", 1);
        }
    }
    return line->length > 0 && !self->more_to_read && !self->error;
}

/* A reply may be all that is left of an exported flock, so one that is lost goes to the log's
 * stream. */
static void write_reply(const char *reply, const char *place)
{
    if (reply && (puts(reply) < 0 || fflush(stdout) != 0)) {
        complain(WK_EXIT_FINDINGS, "%s is the last to run, as its reply cannot be written (%s): %s",
                 place, strerror(errno), reply);
    }
}

static wk_status answer_line(batch *self, const char *line, const char *place)
{
    const char *fault = fault_in_line(line);
    if (!fault) {
        const char *reply;
        wk_status status = wk_host_run_line(self->host, line, place, &reply);
        write_reply(reply, place);
        return status;
    }
    buffer error = {0};
    buffer_format(&error, "%s: %s", place, fault);
    wk_reply *refusal = wk_reply_create(wk_host_plugin(self->host));
    wk_put_bool(refusal, "ok", false);
    wk_put_string(refusal, "error", error.bytes);
    write_reply(wk_reply_text(refusal), place);
    wk_reply_destroy(refusal);
    buffer_free(&error);
    return WK_FAILED;
}

static wk_exit answer_lines(batch *self)
{
    buffer line = {0};
    buffer place = {0};
    wk_exit status = WK_EXIT_OK;
    for (long number = 1; !is_stopping(self) && !ferror(stdout) && read_line(self, &line);
         number++) {
        buffer_truncate(&place, 0);
        buffer_format(&place, "%s%ld", self->name, number);
        status =
            answer_line(self, buffer_text(&line), place.bytes) == WK_OK ? status : WK_EXIT_FINDINGS;
    }
    buffer_free(&line);
    buffer_free(&place);
    if (self->error) {
        return complain(WK_EXIT_FINDINGS, "cannot read standard input: %s", strerror(self->error));
    }
    return was_interrupted() ? complain(WK_EXIT_FINDINGS, "the batch was interrupted") : status;
}

static wk_exit run_batch(wk_host *host, const wk_tool_call *call)
{
    wk_plugin *handle = wk_host_plugin(host);
    const char *path = wk_spelling(handle, ((const batch_arguments *)call->arguments)->file);
    batch self = {.host = host, .name = "line ", .more_to_read = !*path || strcmp(path, "-") == 0};
    char *text = NULL;
    if (!self.more_to_read) {
        const char *problem;
        text = text_read_file(path, LARGEST_BATCH_FILE, &problem);
        if (!text) {
            return complain(WK_EXIT_USAGE, "cannot read %s: %s", path, problem);
        }
        self.name = wk_format(handle, handle->arena, "%s:", path);
        self.next = text;
        self.end = text + strlen(text);
    }
    stop_on_signals(host, false);
    wk_exit status = start_host(host);
    status = status == WK_EXIT_OK ? answer_lines(&self) : status;
    free(text);
    return status;
}

const builtin batch_builtin = {
    .tool = {.name = "batch",
             .help = "Runs commands in a paused world, answering each with a line of JSON.",
             .config = WK_LAYOUT(batch_arguments, batch_fields)},
    .purpose = WK_FOR_BATCH,
    .run = run_batch,
};
