#include "cli.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct shorthand {
    const char *option;
    const char *setting;
} shorthand;

static const shorthand shorthands[] = {
    {"--set", ""},
    {"--pack", "assets.pack="},
    {"--game", "assets.game="},
    {"--plugin", "plugins.load="},
    {"--seed", "server.seed="},
    {"--threads", "server.threads="},
};

static const shorthand *find_shorthand(const char *option)
{
    for (size_t i = 0; i < WK_COUNT(shorthands); i++) {
        if (strcmp(shorthands[i].option, option) == 0) {
            return &shorthands[i];
        }
    }
    return NULL;
}

/* "--seed=7" becomes two words, as if it were "--seed 7". */
static void split_options(wk_arena *arena, int count, char **arguments, wk_list *words)
{
    for (int i = 1; i < count; i++) {
        char *word = arena_string(arena, arguments[i]);
        char *equals = strncmp(word, "--", 2) == 0 ? strchr(word, '=') : NULL;
        pointers_push(words, word);
        if (equals) {
            *equals = '\0';
            pointers_push(words, equals + 1);
        }
    }
}

static bool takes_value(const char *word)
{
    return find_shorthand(word) || strcmp(word, "--config") == 0 || strcmp(word, "--format") == 0;
}

static void take_option(command_line *line, const char *option, const char *value)
{
    const shorthand *known = find_shorthand(option);
    if (known) {
        pointers_push(&line->settings, arena_format(line->arena, "%s%s", known->setting, value));
    } else if (strcmp(option, "--config") == 0) {
        pointers_push(&line->config_files, value);
    } else {
        line->format = value;
    }
}

bool read_command_line(command_line *line, int count, char **arguments, buffer *problem)
{
    wk_list words = {0};
    line->arena = arena_create();
    split_options(line->arena, count, arguments, &words);
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = pointer_at(&words, i);
        if (takes_value(word) && i + 1 == words.count) {
            buffer_format(problem, "%s needs a value", word);
        } else if (takes_value(word)) {
            take_option(line, word, pointer_at(&words, ++i));
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 ||
                   (strcmp(word, "help") == 0 && i == 0)) {
            line->help = true;
        } else if (strcmp(word, "--version") == 0) {
            line->version = true;
        } else {
            pointers_push(&line->words, word);
        }
    }
    list_free(&words);
    return problem->length == 0;
}

void free_command_line(command_line *line)
{
    list_free(&line->words);
    list_free(&line->settings);
    list_free(&line->config_files);
    arena_destroy(line->arena);
}

static const char *user_config_file(wk_arena *arena)
{
    const char *folder = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (folder && *folder) {
        return arena_format(arena, "%s/wildkin/wildkin.ini", folder);
    }
    return home ? arena_format(arena, "%s/.config/wildkin/wildkin.ini", home) : "";
}

bool find_config_file(command_line *line)
{
    wk_arena *arena = line->arena;
    char data_folder[PATH_MAX];
    wk_find_data_folder(data_folder, sizeof data_folder);
    const char *places[] = {"wildkin.ini", "config/wildkin.ini", user_config_file(arena),
                            "/etc/wildkin/wildkin.ini",
                            arena_format(arena, "%s/config/wildkin.ini", data_folder)};
    for (size_t i = 0; i < WK_COUNT(places); i++) {
        if (access(places[i], F_OK) == 0) {
            pointers_push(&line->config_files, places[i]);
            return true;
        }
    }
    return false;
}
