/* `wildkin batch`: commands in, one line of JSON out for each. */
#include "cli.h"

#include "loading/watcher.h"

#include <support/text.h>
#include <support/words.h>

enum { LARGEST_BATCH_FILE = 256 * 1024 * 1024 };

typedef struct batch_arguments {
    wk_text file;
} batch_arguments;

static const wk_field batch_fields[] = {
    WK_TEXT(batch_arguments, file, "file", .help = "The commands; standard input if left out."),
};

typedef struct line_reader {
    FILE *input;
    bool after_return; /* so a line feed now ends no line; to look ahead for it would block */
} line_reader;

static int next_byte(line_reader *reader)
{
    int next = getc(reader->input);
    if (next == '\n' && reader->after_return) {
        next = getc(reader->input);
    }
    reader->after_return = next == '\r';
    return reader->after_return ? '\n' : next;
}

/* Keeps just enough of an overlong line for it to be refused. False at the end of the input. */
static bool read_line(line_reader *reader, buffer *line)
{
    int next;
    buffer_truncate(line, 0);
    while ((next = next_byte(reader)) != EOF && next != '\n') {
        if (line->length <= 2 * (size_t)LONGEST_COMMAND) {
            buffer_append(line, &(char){(char)(next ? next : ' ')}, 1);
        }
    }
    return next != EOF || line->length > 0;
}

static wk_exit answer_lines(wk_host *host, FILE *input, const char *name)
{
    line_reader reader = {.input = input};
    buffer line = {0};
    buffer place = {0};
    wk_exit status = WK_EXIT_OK;
    for (long number = 1; !host->stopping && read_line(&reader, &line); number++) {
        buffer_truncate(&place, 0);
        buffer_format(&place, "%s%ld", name, number);
        watcher_catch_up(host);
        command_result result = command_run(host, buffer_text(&line), place.bytes);
        if (result.json) {
            puts(result.json);
            fflush(stdout);
        }
        status = result.ok ? status : WK_EXIT_FINDINGS;
    }
    buffer_free(&line);
    buffer_free(&place);
    return status;
}

static wk_exit answer_file(wk_host *host, const char *path)
{
    buffer text = {0};
    const char *unreadable;
    text.bytes = text_read_file(path, LARGEST_BATCH_FILE, &unreadable);
    text.length = strlen(buffer_text(&text));
    FILE *input = unreadable || !text.length ? NULL : fmemopen(text.bytes, text.length, "r");
    wk_exit status = WK_EXIT_OK;
    if (unreadable) {
        status = complain(WK_EXIT_USAGE,
                          arena_format(host->arena, "cannot read %s: %s", path, unreadable));
    } else if (input) {
        status = answer_lines(host, input, arena_format(host->arena, "%s:", path));
        fclose(input);
    }
    buffer_free(&text);
    return status;
}

static wk_exit run_batch(wk_host *host, const wk_tool_call *call)
{
    const char *path = host_text(host, ((const batch_arguments *)call->arguments)->file);
    if (host_start(host, true) != WK_OK) {
        return complain(WK_EXIT_USAGE, buffer_text(&host->failure));
    }
    bool from_file = *path && strcmp(path, "-") != 0;
    return from_file ? answer_file(host, path) : answer_lines(host, stdin, "line ");
}

const builtin batch_builtin = {
    .tool = {.name = "batch",
             .help = "Runs commands in a paused world, answering each with a line of JSON.",
             .config = WK_LAYOUT(batch_arguments, batch_fields)},
    .run = run_batch,
};
