/* Reading an ini through inih. It cuts long lines, joins indented ones and knows no quotes, and
 * its switches for that are process-wide. So it is shown each line only as far as the "=", and the
 * value is read here. */
#include "settings.h"

#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/text.h>
#include <support/words.h>

enum { LARGEST_INI = 1024 * 1024, LONGEST_NAME = 48 };

typedef struct ini_reading {
    setting_list *all;
    const char *path;
    const char *folder;
    char *rest;
    int line;
    char *value;
    const char *fault;
} ini_reading;

static char *take_line(ini_reading *state)
{
    char *line = state->rest;
    char *end = strchrnul(line, '\n');
    state->rest = end + (*end != '\0');
    state->line++;
    *end = '\0';
    return trim(line);
}

static char *next_head(char *head, int size, void *stream)
{
    ini_reading *state = stream;
    if (!*state->rest || state->fault) {
        return NULL;
    }
    char *line = take_line(state);
    bool is_comment = *line == ';' || *line == '#' || strncmp(line, "//", 2) == 0;
    size_t length = is_comment ? 0 : strcspn(line, *line == '[' ? "]" : "=:");
    state->value = line + length + (line[length] != '\0');
    if (!is_comment && *line && (!line[length] || memchr(line, ';', length))) {
        state->fault = "expected \"key = value\" or \"[section]\"";
    } else if (length > LONGEST_NAME) {
        state->fault = "a name may have at most 48 characters";
    }
    snprintf(head, (size_t)size, "%.*s", is_comment ? 0 : (int)length + 1, line);
    return state->fault ? NULL : head;
}

static const char *unquote(char *value, const char **fault)
{
    char *close = strchr(value + 1, *value);
    const char *after = close ? trim(close + 1) : "";
    if (!close) {
        *fault = "a quote is left open";
    } else if (*after && *after != ';' && *after != '#') {
        *fault = "only a comment may follow a quoted value";
    } else {
        *close = '\0';
    }
    return value + 1;
}

static const char *cut_comment(char *value)
{
    const char *word = value;
    while (*word && *word != ';' && *word != '#') {
        word = skip_spaces(skip_word(word));
    }
    value[word - value] = '\0';
    return trim(value);
}

static int take_key(void *user, const char *section_name, const char *key, const char *unused)
{
    (void)unused;
    ini_reading *state = user;
    char *value = trim(state->value);
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "%s", section_name);
    char key_name[LONGEST_NAME + 1];
    snprintf(key_name, sizeof key_name, "%s", key);
    buffer place = {0};
    buffer_format(&place, "%s:%d", state->path, state->line);
    setting written = {trim(name), trim(key_name), NULL, place.bytes, state->folder, false};
    written.value =
        *value == '"' || *value == '\'' ? unquote(value, &state->fault) : cut_comment(value);
    if (!*written.key) {
        state->fault = "a key is missing before the \"=\"";
    } else if (!*written.section) {
        state->fault = "this key needs a [section] line above it";
    }
    settings_add(state->all, &written);
    buffer_free(&place);
    return state->fault == NULL;
}

static bool parse_text(setting_list *all, const char *path, char *text, buffer *problem)
{
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, (size_t)(slash - path)) : NULL;
    ini_reading state = {.all = all, .path = path, .folder = folder, .rest = text};
    int bad_line = ini_parse_stream(next_head, &state, take_key, &state);
    free(folder);
    if (state.fault) {
        buffer_format(problem, "%s:%d: %s", path, state.line, state.fault);
    } else if (bad_line) {
        buffer_format(problem, "%s:%d: this line cannot be read", path, bad_line);
    }
    return !state.fault && !bad_line;
}

bool settings_read_file(setting_list *all, const char *path, buffer *problem)
{
    const char *unreadable;
    char *text = text_read_file(path, LARGEST_INI, &unreadable);
    if (!text) {
        buffer_format(problem, "cannot read %s: %s", path, unreadable);
    }
    bool read = text && parse_text(all, path, text, problem);
    free(text);
    return read;
}
