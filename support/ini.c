/* Reading ini files through inih, to which this adds line numbers, quotes and `include`.
 *
 * inih's switches are process-wide, and a game that embeds us may use it too, so they stay as they
 * are. It gets each line without its indent, which it would take for a continuation, and cut to fit
 * its buffer; the value is taken from the whole line. */
#include <support/ini.h>

#include <errno.h>
#include <glob.h>
#include <ini.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <support/text.h>
#include <support/words.h>
#include <unistd.h>

enum { LARGEST_INI = 1024 * 1024, LONGEST_NAME = 48, MOST_INCLUDES = 1000 };

typedef struct ini_file {
    const ini_visitor *visitor;
    wk_arena *scratch;
    buffer *problem;
    uint32_t *includes_left;
    const struct ini_file *includer;
    const char *path;
    const char *name; /* in messages */
    const char *real_path;
    const char *folder; /* NULL for the current one */
    char *rest;
    char *after_section; /* what is left of a line that began with a [section] */
    char *line;
    wk_list line_numbers; /* int: ours for each of inih's, which counts such a line twice */
    int line_number;
    bool failed;
} ini_file;

static bool read_file(ini_file *file);

WK_PRINTF(2, 3) static void refuse(ini_file *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!file->failed) {
        buffer_format(file->problem, "%s:%d: ", file->name, file->line_number);
        buffer_vformat(file->problem, format, arguments);
    }
    file->failed = true;
    va_end(arguments);
}

static char *next_line(char *copy, int size, void *stream)
{
    ini_file *file = stream;
    if (file->failed || (!file->rest && !file->after_section)) {
        return NULL;
    }
    file->line_number += !file->after_section;
    file->line = trim(file->after_section ? file->after_section : strsep(&file->rest, "\n"));
    *(int *)list_push(&file->line_numbers, sizeof(int)) = file->line_number;
    char *bracket = *file->line == '[' ? strchr(file->line, ']') : NULL;
    file->after_section = bracket ? bracket + 1 : NULL;
    snprintf(copy, (size_t)size, "%s", strncmp(file->line, "//", 2) == 0 ? "" : file->line);
    return copy;
}

static const char *read_value(ini_file *file, char *value)
{
    if (*value != '"' && *value != '\'') {
        const char *word = value;
        while (*word && *word != ';' && *word != '#') {
            word = skip_spaces(skip_word(word));
        }
        value[word - value] = '\0';
        return trim(value);
    }
    char *close = strchr(value + 1, *value);
    if (!close) {
        refuse(file, "a quote is left open");
    } else if (!strchr(";#", *trim(close + 1))) {
        refuse(file, "only a comment may follow a quoted value");
    } else {
        *close = '\0';
    }
    return value + 1;
}

static void include_file(ini_file *file, const char *path)
{
    if ((*file->includes_left)-- == 0) {
        refuse(file, "at most %d files may be included", MOST_INCLUDES);
        return;
    }
    ini_file included = {.visitor = file->visitor,
                         .scratch = file->scratch,
                         .problem = file->problem,
                         .includes_left = file->includes_left,
                         .includer = file,
                         .path = path,
                         .name = path};
    file->failed = !read_file(&included);
}

/* The folder's own name is no pattern. */
static const char *as_pattern(const ini_file *file, const char *path, const char *value)
{
    buffer pattern = {0};
    const char *own_part = path + strlen(path) - strlen(value + (*value == '~'));
    for (const char *at = path; *at; at++) {
        buffer_format(&pattern, at < own_part && strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
    }
    const char *kept = arena_string(file->scratch, buffer_text(&pattern));
    buffer_free(&pattern);
    return kept;
}

static int is_fatal_to_glob(const char *folder, int error)
{
    (void)folder;
    return error != ENOENT;
}

static void include(ini_file *file, const ini_entry *written)
{
    char *path = ini_path(file->scratch, written->folder, written->value);
    if (!strpbrk(written->value, "*?[")) {
        include_file(file, path);
        return;
    }
    glob_t found = {0};
    int result = glob(as_pattern(file, path, written->value), 0, is_fatal_to_glob, &found);
    const char *folder = dirname(path);
    bool wild_folder = strchr(strpbrk(written->value, "*?["), '/') != NULL;
    if (result == GLOB_ABORTED) {
        refuse(file, "cannot read the folder %s: %s", folder, strerror(errno));
    } else if (result == GLOB_NOMATCH && !wild_folder && access(folder, F_OK) != 0) {
        file->visitor->warn(file->visitor->context,
                            arena_format(file->scratch, "%s: there is no folder %s to include from",
                                         written->place, folder));
    }
    for (size_t i = 0; result == 0 && !file->failed && i < found.gl_pathc; i++) {
        include_file(file, arena_string(file->scratch, found.gl_pathv[i]));
    }
    globfree(&found);
}

/* A mod may have a key of that name, so within a section the value must tell. */
static bool is_include(const ini_entry *written)
{
    const char *extension = strrchr(written->value, '.');
    return strcasecmp(written->key, "include") == 0 &&
           (!*written->section || (extension && strcasecmp(extension, ".ini") == 0));
}

static int take_key(void *user, const char *section_name, const char *key, const char *cut_value)
{
    (void)cut_value;
    ini_file *file = user;
    ini_entry written = {
        .section = trim(arena_string(file->scratch, section_name)),
        .key = trim(arena_string(file->scratch, key)),
        .value = read_value(file, trim(strpbrk(file->line, "=:") + 1)),
        .place = arena_format(file->scratch, "%s:%d", file->name, file->line_number),
        .folder = file->folder,
    };
    if (strlen(section_name) > LONGEST_NAME || strlen(key) > LONGEST_NAME) {
        refuse(file, "a section's or a key's name may have at most %d characters", LONGEST_NAME);
    } else if (!*written.key) {
        refuse(file, "a key is missing before the \"=\"");
    } else if (!is_utf8(written.value)) {
        refuse(file, "this value is not UTF-8; save the file as that");
    } else if (!*written.section && !is_include(&written)) {
        refuse(file, "this key needs a [section] line above it");
    } else if (!file->failed && file->visitor->warn && is_include(&written)) {
        include(file, &written);
    } else if (!file->failed) {
        const char *refusal = file->visitor->take(file->visitor->context, &written);
        if (refusal) {
            refuse(file, "%s", refusal);
        }
    }
    return 1;
}

static bool includes_itself(const ini_file *file)
{
    const ini_file *outer = file->includer;
    while (outer && strcmp(outer->real_path, file->real_path) != 0) {
        outer = outer->includer;
    }
    return outer != NULL;
}

static void locate(ini_file *file)
{
    const char *slash = strrchr(file->path, '/');
    char *real = realpath(file->path, NULL);
    file->real_path = arena_string(file->scratch, real ? real : file->path);
    free(real);
    if (slash) {
        file->folder = arena_format(file->scratch, "%.*s", (int)(slash - file->path), file->path);
    }
}

static bool read_file(ini_file *file)
{
    locate(file);
    const char *unreadable = "it includes itself";
    char *text =
        includes_itself(file) ? NULL : text_read_file(file->path, LARGEST_INI, &unreadable);
    if (!text) {
        if (file->includer) {
            buffer_format(file->problem, "%s:%d: ", file->includer->name,
                          file->includer->line_number);
        }
        buffer_format(file->problem, "cannot read %s: %s", file->name, unreadable);
        return false;
    }
    size_t clean_length = file->problem->length;
    file->rest = text;
    int bad_line = ini_parse_stream(next_line, file, take_key, file);
    /* inih reads on after a line that it cannot parse, but that one came first. */
    if (bad_line > 0) {
        buffer_truncate(file->problem, clean_length);
        file->failed = false;
        file->line_number = WK_ITEMS(int, file->line_numbers)[bad_line - 1];
        refuse(file, "expected \"key = value\" or \"[section]\"");
    }
    list_free(&file->line_numbers);
    free(text);
    return !file->failed;
}

bool ini_read(const ini_visitor *visitor, const char *path, const char *name, buffer *problem)
{
    ini_file file = {.visitor = visitor,
                     .scratch = arena_create(),
                     .problem = problem,
                     .includes_left = &(uint32_t){MOST_INCLUDES},
                     .path = path,
                     .name = name};
    bool read = read_file(&file);
    arena_destroy(file.scratch);
    return read;
}

char *ini_path(wk_arena *arena, const char *folder, const char *value)
{
    const char *home = getenv("HOME");
    if (strncmp(value, "~/", 2) == 0 && home) {
        return arena_format(arena, "%s%s", home, value + 1);
    }
    if (!folder || *value == '/' || *value == '\0') {
        return arena_string(arena, value);
    }
    return arena_format(arena, "%s/%s", folder, value);
}
