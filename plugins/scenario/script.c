/* Splits a scenario file into its header, which sets the world up, and its commands. */
#include "script.h"
#include "words.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <support/base64.h>
#include <unistd.h>
#include <wildkin/server/snapshot.h>

/* What word processors and web pages put in place of the plain characters. */
static const struct {
    const char *typeset;
    char plain;
} substitutes[] = {
    {"\xC2\xA0", ' '},     {"\xE2\x80\xAF", ' '}, {"\xE2\x80\x9C", '"'},
    {"\xE2\x80\x9D", '"'}, {"\xE2\x88\x92", '-'},
};

static char next_plain_character(const char **cursor)
{
    for (size_t i = 0; i < WK_COUNT(substitutes); i++) {
        size_t length = strlen(substitutes[i].typeset);
        if (strncmp(*cursor, substitutes[i].typeset, length) == 0) {
            *cursor += length;
            return substitutes[i].plain;
        }
    }
    return *(*cursor)++;
}

/* Drops the comment and outer spaces, in place. What stands in plain quotes is left alone. */
static const char *clean_line(char *line)
{
    const char *in = line;
    char *out = line;
    bool quoted = false;
    bool verbatim = false;
    while (*in && (quoted || *in != '#' || (out > line && !strchr(" \t", out[-1])))) {
        bool plain_quote = *in == '"';
        if (quoted && in[0] == '\\' && in[1]) {
            *out++ = *in++;
            *out++ = *in++;
            continue;
        }
        *out = verbatim ? *in++ : next_plain_character(&in);
        if (*out++ == '"') {
            quoted = !quoted;
            verbatim = quoted && plain_quote;
        }
    }
    while (out > line && strchr(" \t", out[-1])) {
        out--;
    }
    *out = '\0';
    return skip_spaces(line);
}

static void refuse(script *file, script_line line, const char *problem)
{
    if (!file->problem) {
        file->problem = problem;
        file->problem_line = line;
    }
}

static void add_setting(wk_plugin *plugin, script *file, const char *key, const char *value)
{
    *(const char **)wk_list_push(plugin, &file->settings, sizeof(const char *)) =
        wk_format(plugin, plugin->arena, "%s=%s", key, value);
}

static char *unquoted(wk_plugin *plugin, const char *text)
{
    int length = (int)strlen(text);
    int quotes = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    return wk_format(plugin, plugin->arena, "%.*s", length - 2 * quotes, text + quotes);
}

static const char *beside_script(wk_plugin *plugin, const script *file, char *path)
{
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));) {
        *backslash = '/';
    }
    const char *slash = strrchr(file->path, '/');
    if (path[0] == '/' || !slash) {
        return path;
    }
    return wk_format(plugin, plugin->arena, "%.*s/%s", (int)(slash - file->path), file->path, path);
}

static void read_path(wk_plugin *plugin, script *file, script_line line, const char *key,
                      const char *written)
{
    const char *path = beside_script(plugin, file, unquoted(plugin, written));
    if (!*written) {
        refuse(file, line, "expected a path, relative to this file");
    } else if (access(path, R_OK) != 0) {
        refuse(file, line, wk_format(plugin, plugin->arena, "%s: %s", path, strerror(errno)));
    }
    add_setting(plugin, file, key, path);
}

static void read_seed(script *file, script_line line, const char *value)
{
    char *end;
    file->has_seed = true;
    file->seed = strtoull(value, &end, 10);
    if (end == value || *end || value[0] == '-') {
        refuse(file, line, "server.seed must be a whole number, 0 or more");
    }
}

static void read_setting(wk_plugin *plugin, script *file, script_line line, const char *written)
{
    int key_length = (int)strcspn(written, " \t=");
    const char *key = wk_format(plugin, plugin->arena, "%.*s", key_length, written);
    const char *equals = skip_spaces(written + key_length);
    if (*equals != '=' || !strchr(key, '.')) {
        refuse(file, line, "expected set section.key=value");
        return;
    }
    if (file->lines.count > 0) {
        refuse(file, line, "a setting holds from the start, so put it before the first command");
    }
    char *value = unquoted(plugin, skip_spaces(equals + 1));
    bool relative = strncmp(value, "./", 2) == 0 || strncmp(value, "../", 3) == 0;
    if (strcasecmp(key, "server.seed") == 0) {
        read_seed(file, line, value);
    } else {
        add_setting(plugin, file, key, relative ? beside_script(plugin, file, value) : value);
    }
}

static void read_part(wk_plugin *plugin, script *file, script_line line, const char *written)
{
    int length = (int)strcspn(written, " \t");
    buffer bytes = {0};
    line.text = "snapshot ...";
    if (decode_base64(wk_format(plugin, plugin->arena, "%.*s", length, written), &bytes) &&
        bytes.length > 0) {
        void *kept =
            memcpy(wk_alloc(plugin, plugin->arena, bytes.length), bytes.bytes, bytes.length);
        *(wk_part *)wk_list_push(plugin, &file->parts, sizeof(wk_part)) =
            (wk_part){unquoted(plugin, skip_spaces(written + length)), kept, bytes.length};
    } else {
        refuse(file, line, "expected snapshot BASE64 \"NAME\", as the inspector writes it");
    }
    buffer_free(&bytes);
}

/* `pack` and `plugin` also begin commands, such as `pack reload`. */
static bool names_a_command(wk_plugin *plugin, const char *first_word, const char *rest)
{
    const char *name =
        wk_format(plugin, plugin->arena, "%s %.*s", first_word, (int)strcspn(rest, " \t"), rest);
    return wk_find_entry(plugin, "command", name) != NULL;
}

static void read_line(wk_plugin *plugin, script *file, script_line line)
{
    const char *pack = after_word(line.text, "pack");
    const char *mod = after_word(line.text, "plugin");
    const char *setting = after_word(line.text, "set");
    const char *part = after_word(line.text, "snapshot");
    if (pack && !names_a_command(plugin, "pack", pack)) {
        read_path(plugin, file, line, "assets.pack", pack);
    } else if (mod && !names_a_command(plugin, "plugin", mod)) {
        read_path(plugin, file, line, "plugins.load", mod);
    } else if (setting) {
        read_setting(plugin, file, line, setting);
    } else if (part) {
        read_part(plugin, file, line, part);
    } else if (*line.text) {
        *(script_line *)wk_list_push(plugin, &file->lines, sizeof line) = line;
    }
}

script read_script(wk_plugin *plugin, const char *path)
{
    script file = {.path = path};
    char *cursor = read_text_file(plugin, path, &file.problem);
    for (uint32_t number = 1; cursor && *cursor; number++) {
        char *text = strsep(&cursor, "\n");
        read_line(plugin, &file, (script_line){number, clean_line(text)});
    }
    if (file.lines.count == 0) {
        refuse(&file, (script_line){0}, "the file has no commands");
    }
    return file;
}

void free_script(wk_plugin *plugin, script *file)
{
    wk_list_free(plugin, &file->settings);
    wk_list_free(plugin, &file->lines);
    wk_list_free(plugin, &file->parts);
}
