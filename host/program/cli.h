/* The wildkin program: a client of libwildkin, through its public headers. */
#ifndef PROGRAM_CLI_H
#define PROGRAM_CLI_H

#include <stdio.h>
#include <support/containers.h>
#include <wildkin/program.h>

/* The command line, with the options that every sub-command takes drawn out of it. */
typedef struct command_line {
    wk_arena *arena;
    wk_list words;        /* char *: the sub-command and its own arguments */
    wk_list settings;     /* char *, each "section.key=value" */
    wk_list config_files; /* char * */
    const char *format;
    bool help;
    bool version;
} command_line;

/* False, with the reason in `problem`, when an option lacks its value. */
bool read_command_line(command_line *line, int count, char **arguments, buffer *problem);
void free_command_line(command_line *line);
/* Adds the first ini that exists in the usual places. False if there is none. */
bool find_config_file(command_line *line);

/* A sub-command that is the program's own. It starts the host itself, with start_host. */
typedef struct builtin {
    wk_tool tool;
    wk_purpose purpose;
    wk_status (*confirm)(wk_host *host); /* see wk_program */
    wk_exit (*run)(wk_host *host, const wk_tool_call *call);
} builtin;

extern const builtin run_builtin;
extern const builtin batch_builtin;
extern const builtin config_builtin;

/* Says why, if it fails. */
wk_exit start_host(wk_host *host);

/* The program's own keys, which every sub-command must know so as not to warn of them. */
wk_status read_log_settings(wk_host *host);
wk_status read_server_settings(wk_host *host);

/* Why a line of commands cannot be run as it was meant, or NULL. */
const char *fault_in_line(const char *line);

/* process.c */
void prepare_process(void);
/* SIGINT and SIGTERM stop this host, and a second one ends the program at once. So does SIGHUP,
 * unless `reloads` and no terminal has closed. Call it with NULL before the host closes. */
void stop_on_signals(wk_host *host, bool reloads);
bool was_interrupted(void);
/* Whether SIGHUP has asked for a reload since the last call. */
bool take_reload_request(void);
/* Flushes standard output, and makes a failure of success if any of it was lost. */
wk_exit finish_output(wk_exit status);

/* Does nothing unless a service manager listens. Any thread. */
void tell_supervisor(const char *news);

/* terminal.c */
void print_overview(const wk_list *tools);
void print_tool_help(const wk_tool *tool);
bool wants_colour(FILE *stream);
void print_plain(FILE *stream, const char *text);
/* Prints why the program ends, and gives `status` back. */
WK_PRINTF(2, 3) wk_exit complain(wk_exit status, const char *format, ...);

/* log_stream.c. The host whose prompt must make way for the log, or NULL. */
void log_attach(const wk_host *host, bool with_time);
/* A wk_log_fn that writes to standard error. */
void log_to_terminal(void *context, wk_level level, const char *source, const char *message);
/* Gives the counts of the folded lines whose time is up, or of all. */
void log_catch_up(bool all);
/* Does nothing unless standard error is a terminal. */
void show_progress(const char *what, uint64_t done, uint64_t total);

#endif
