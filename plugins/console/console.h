/* What the console's files share. Reading keys blocks, so the editor has a thread of its own,
 * which hands whatever touches the world to the tick's thread and waits for the answer. */
#ifndef CONSOLE_H
#define CONSOLE_H

#include <histedit.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <wildkin/memory.h>
#include <wildkin/server/operator.h>

typedef enum request_kind { REQUEST_NONE, REQUEST_COMMAND, REQUEST_COMPLETION } request_kind;

/* What may stand in place of the `typed` last bytes of a line. */
typedef struct completion {
    wk_list words; /* char *, sorted */
    size_t typed;
    bool continues;   /* more may follow in the same word, so no space is added */
    const char *hint; /* what is expected there, or NULL */
} completion;

typedef struct request {
    const char *line;
    wk_arena *arena; /* holds the answer */
    const char *reply;
    completion found;
} request;

typedef struct console_settings {
    bool enabled;
    wk_text history_file;
} console_settings;

typedef struct console {
    wk_plugin *plugin;
    console_settings settings;
    locale_t unicode;
    bool answering; /* a command of ours is running; only the tick's thread looks */
    bool running;
    pthread_t thread;
    int wake; /* an eventfd that ends the editor's wait for a key */

    EditLine *editor;
    History *history;
    const char *history_file;

    /* Guards the terminal and all below. The editor holds it except while it waits. */
    pthread_mutex_t lock;
    pthread_cond_t answered;
    request_kind awaited;
    request request;
    bool prompt_shown;
    bool abandoned; /* the line, by Ctrl-C */
    bool closing;
} console;

/* plugin.c: from the editor's thread, with the lock. Release the answer when done with it. */
const request *send_request(console *self, request_kind kind, const char *line);
void release_request(console *self);

/* editor.c */
void *run_editor(void *console);
void hide_prompt(console *self);

/* completion.c: on the tick's thread. */
void find_completions(wk_plugin *plugin, const char *line, wk_arena *arena, completion *found);

/* present.c: these expect the thread's locale to be the console's. */
void present_reply(wk_plugin *plugin, const char *reply);
void present_choices(const wk_list *words);

/* cells.c */
struct cJSON;
/* Control characters are written as escapes, so that text cannot drive the terminal. */
void write_plain(FILE *out, const char *text);
/* Any value on one line. */
void write_inline(FILE *out, const struct cJSON *value);
bool is_blank(const struct cJSON *value);
int width_of(const char *text);
/* How many bytes fit in so many columns, up to a space or a slash if there is one. */
size_t fitting_length(const char *text, int width);
/* Zero when standard output is no terminal. */
int terminal_width(void);

#endif
