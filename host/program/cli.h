/* The wildkin program. */
#ifndef HOST_CLI_H
#define HOST_CLI_H

#include "commands/commands.h"

#include <stdio.h>
#include <support/escape.h>
#include <wildkin/server/tool.h>

/* The command line, with the options that every sub-command takes drawn out of it. */
typedef struct command_line {
    wk_arena *arena;
    wk_list words;    /* char *: the sub-command and its own arguments */
    wk_list settings; /* char *, each "section.key=value" */
    const char *config_file;
    const char *format;
    bool help;
    bool version;
} command_line;

/* False, with the reason in `problem`, when an option lacks its value. */
bool read_command_line(command_line *line, int count, char **arguments, buffer *problem);
void free_command_line(command_line *line);
/* The first ini that exists in the usual places, or NULL. */
const char *find_config_file(wk_arena *arena, const char *data_folder);

/* A sub-command that is the program's own. It loads the plugins itself, with host_start. */
typedef struct builtin {
    wk_tool tool;
    wk_exit (*run)(wk_host *host, const wk_tool_call *call);
} builtin;

extern const builtin run_builtin;
extern const builtin batch_builtin;
extern const builtin config_builtin;

void print_overview(const wk_list *tools);
void print_tool_help(const wk_tool *tool);

/* Does nothing unless a service manager listens. Any thread. */
void tell_supervisor(const char *news);

bool wants_colour(FILE *stream);
void print_plain(FILE *stream, const char *text);
/* A wk_log_fn that writes to standard error; its context is a `const wk_host **`. */
void log_to_terminal(void *context, wk_level level, const char *source, const char *message);
/* Gives the counts of the folded lines whose time is up, or of all. */
void log_catch_up(const wk_host *host, bool all);
/* Lets the host show its long work, if standard error is a terminal. */
void offer_progress(wk_host *host);
/* Prints why the program ends, and gives `status` back. */
wk_exit complain(wk_exit status, const char *message);

#endif
