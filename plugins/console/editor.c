/* The prompt. libedit edits the line; waiting for keys is done here, so that the log can borrow the
 * terminal meanwhile and the server can end the wait. */
#include "console.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/ttydefaults.h>
#include <unistd.h>
#include <wchar.h>

#define PROMPT "wildkin> "

enum { LINES_REMEMBERED = 1000 };

static console *console_of(EditLine *editor)
{
    void *self = NULL;
    el_get(editor, EL_CLIENTDATA, &self);
    return self;
}

static char *prompt(EditLine *editor)
{
    console_of(editor)->prompt_shown = true;
    return PROMPT;
}

/* How many rows of a wrapped line lie above the cursor. */
static int rows_above_cursor(EditLine *editor)
{
    const LineInfoW *line = el_wline(editor);
    int columns = terminal_width();
    int column = (int)strlen(PROMPT);
    int rows = 0;
    for (const wchar_t *at = line->buffer; at < line->cursor && columns > 0; at++) {
        int width = abs(wcwidth(*at));
        if (column + width > columns) {
            column = 0;
            rows++;
        }
        column += width;
    }
    return rows + (column == columns);
}

void hide_prompt(console *self)
{
    if (!self->prompt_shown) {
        return;
    }
    for (int row = rows_above_cursor(self->editor); row > 0; row--) {
        fputs("\033[A", stdout);
    }
    fputs("\r\033[J", stdout);
    fflush(stdout);
    self->prompt_shown = false;
}

/* False when the server is closing or the terminal has gone. */
static bool read_byte(console *self, char *byte)
{
    while (!self->closing) {
        if (!self->prompt_shown) {
            el_resize(self->editor);
            el_set(self->editor, EL_REFRESH);
        }
        fflush(stdout);
        struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {self->wake, POLLIN, 0}};
        pthread_mutex_unlock(&self->lock);
        poll(sources, WK_COUNT(sources), -1);
        pthread_mutex_lock(&self->lock);
        eventfd_read(self->wake, &(eventfd_t){0});
        if (sources[0].revents && self->prompt_shown) {
            return read(STDIN_FILENO, byte, 1) == 1;
        }
    }
    return false;
}

/* Bytes that are no character are passed over. */
static bool read_character(console *self, wchar_t *character)
{
    mbstate_t state = {0};
    for (char byte; read_byte(self, &byte);) {
        size_t used = mbrtowc(character, &byte, 1, &state);
        if (used <= 1) {
            return true;
        }
        if (used == (size_t)-1) {
            state = (mbstate_t){0};
        }
    }
    return false;
}

static void suspend(console *self)
{
    hide_prompt(self);
    el_set(self->editor, EL_PREP_TERM, 0);
    raise(SIGTSTP);
    el_set(self->editor, EL_PREP_TERM, 1);
}

/* Ctrl-C drops a line that has been begun. On an empty one it ends the input, as Ctrl-D does. */
static int read_key(EditLine *editor, wchar_t *key)
{
    console *self = console_of(editor);
    while (read_character(self, key)) {
        const LineInfoW *line = el_wline(editor);
        bool empty = line->lastchar == line->buffer;
        if (*key == CTRL('c') || (*key == CTRL('d') && empty)) {
            self->abandoned = !empty;
            break;
        }
        if (*key != CTRL('z')) {
            return 1;
        }
        suspend(self);
    }
    hide_prompt(self);
    return 0;
}

/* In bytes, and never half a character. */
static size_t common_length(const wk_list *words)
{
    const char *first = WK_ITEMS(char *, *words)[0];
    size_t length = strlen(first);
    for (uint32_t i = 1; i < words->count; i++) {
        while (strncasecmp(first, WK_ITEMS(char *, *words)[i], length) != 0 ||
               (first[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    return length;
}

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; text++) {
        count += (*text & 0xC0) != 0x80;
    }
    return count;
}

static void apply_completion(console *self, const request *answer)
{
    const completion *found = &answer->found;
    size_t common = found->words.count > 0 ? common_length(&found->words) : 0;
    if (found->words.count == 1 || common > found->typed) {
        const char *word = WK_ITEMS(char *, found->words)[0];
        const char *typed = answer->line + strlen(answer->line) - found->typed;
        bool finished = found->words.count == 1 && !found->continues;
        el_deletestr(self->editor, count_characters(typed));
        el_insertstr(self->editor, wk_format(self->plugin, answer->arena, "%.*s%s", (int)common,
                                             word, finished ? " " : ""));
    } else if (found->words.count > 0) {
        present_choices(&found->words);
    } else if (found->hint) {
        write_plain(stdout, found->hint);
        putchar('\n');
    }
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    console *self = console_of(editor);
    const LineInfo *line = el_line(editor);
    char *before_cursor = strndup(line->buffer, (size_t)(line->cursor - line->buffer));
    if (!before_cursor) {
        return CC_ERROR;
    }
    const request *answer = send_request(self, REQUEST_COMPLETION, before_cursor);
    hide_prompt(self);
    apply_completion(self, answer);
    release_request(self);
    free(before_cursor);
    return CC_NORM;
}

static void open_editor(console *self)
{
    HistEvent event;
    self->history = history_init();
    history(self->history, &event, H_SETSIZE, LINES_REMEMBERED);
    history(self->history, &event, H_SETUNIQUE, 1);
    if (self->history_file) {
        history(self->history, &event, H_LOAD, self->history_file);
    }
    EditLine *editor = self->editor = el_init("wildkin", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, self);
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_HIST, history, self->history);
    el_wset(editor, EL_GETCFN, read_key);
    el_set(editor, EL_SETTY, "-d", "-isig", NULL);
    el_wset(editor, EL_ADDFN, L"complete", L"Complete the word at the cursor", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    el_set(editor, EL_BIND, "\\e[1~", "ed-move-to-beg", NULL);
    el_set(editor, EL_BIND, "\\e[4~", "ed-move-to-end", NULL);
}

static void remember(console *self, const char *line)
{
    HistEvent event;
    history(self->history, &event, H_ENTER, line);
    if (self->history_file) {
        history(self->history, &event, H_SAVE, self->history_file);
    }
}

static void run_line(console *self, const char *typed)
{
    char *line = strndup(typed, strcspn(typed, "\r\n"));
    if (line && line[strspn(line, " \t")]) {
        remember(self, line);
        const request *answer = send_request(self, REQUEST_COMMAND, line);
        if (answer->reply) {
            present_reply(self->plugin, answer->reply);
        }
        release_request(self);
    }
    free(line);
}

void *run_editor(void *argument)
{
    console *self = argument;
    uselocale(self->unicode);
    pthread_mutex_lock(&self->lock);
    open_editor(self);
    while (!self->closing) {
        int length;
        self->abandoned = false;
        el_resize(self->editor);
        const char *line = el_gets(self->editor, &length);
        self->prompt_shown = false;
        if (line) {
            run_line(self, line);
        } else if (!self->abandoned) {
            break;
        }
    }
    el_end(self->editor);
    history_end(self->history);
    fflush(stdout);
    send_request(self, REQUEST_COMMAND, "stop");
    release_request(self);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}
