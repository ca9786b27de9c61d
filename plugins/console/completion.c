/* What may come next on a line, read from the commands' field tables, so that a mod's commands
 * complete like any other. */
#include "console.h"

#include <cJSON.h>
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <wildkin/command.h>

enum { MOST_WORDS = 64 };

typedef struct search {
    wk_plugin *plugin;
    wk_arena *arena;
    const char *typed;
    completion *found;
} search;

static void offer(const search *at, const char *word)
{
    if (strncasecmp(word, at->typed, strlen(at->typed)) == 0) {
        *(char **)wk_list_push(at->plugin, &at->found->words, sizeof(char *)) =
            wk_format(at->plugin, at->arena, "%s", word);
    }
}

static void offer_choices(const search *at, const char *choices)
{
    for (char *rest = wk_format(at->plugin, at->arena, "%s", choices); rest;) {
        offer(at, strsep(&rest, "|"));
    }
}

/* The list `key` in the reply of `names`. */
static void offer_names(const search *at, const char *key)
{
    const char *reply;
    wk_run_command(at->plugin, "names", WK_LOCAL, &reply);
    cJSON *lists = cJSON_Parse(reply);
    const cJSON *list = cJSON_GetObjectItem(lists, key);
    for (const cJSON *name = list ? list->child : NULL; name; name = name->next) {
        const char *word = cJSON_GetStringValue(name);
        if (word) {
            offer(at, strchr(word, ' ') ? wk_format(at->plugin, at->arena, "\"%s\"", word) : word);
        }
    }
    cJSON_Delete(lists);
}

/* The first words of all commands or, after `first`, the second words of its family. */
static void offer_commands(const search *at, const char *first)
{
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(at->plugin, "command", i)); i++) {
        char *second = wk_format(at->plugin, at->arena, "%s", entry->name);
        const char *own_first = strsep(&second, " ");
        if (!first) {
            offer(at, own_first);
        } else if (second && strcasecmp(own_first, first) == 0) {
            offer(at, second);
        }
    }
}

static void offer_values(const search *at, const wk_field *field)
{
    at->found->hint = wk_format(at->plugin, at->arena, "%s: %s", field->name,
                                field->help ? field->help : "a value");
    if (field->choices) {
        offer_choices(at, field->choices);
    } else if (field->type == WK_TYPE_BOOL) {
        offer_choices(at, "true|false");
    } else if (strcmp(field->name, "command") == 0) {
        offer_commands(at, NULL);
    } else {
        offer_names(at, field->type == WK_TYPE_ENTITY ? "who" : field->name);
    }
}

/* Completes the name of a selector's last term, or its first argument. */
static void offer_selectors(search *at)
{
    at->typed = strrchr(at->typed, '@');
    const char *colon = strchr(at->typed, ':');
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(at->plugin, "selector", i)); i++) {
        const wk_layout *layout = &((const wk_selector *)entry->descriptor)->config;
        const char *start =
            wk_format(at->plugin, at->arena, "@%s%s", entry->name, layout->count ? ":" : "");
        if (!colon) {
            offer(at, start);
        } else if (layout->count && strncasecmp(at->typed, start, strlen(start)) == 0) {
            wk_field first = wk_field_at(layout, 0);
            at->typed = colon + 1;
            at->found->continues = true;
            offer_values(at, &first);
            return;
        }
    }
    at->found->continues = true;
}

static uint32_t words_taken_by(const wk_field *field)
{
    if (field->type == WK_TYPE_VECTOR) {
        return 3;
    }
    bool is_switch = field->keyword && field->type == WK_TYPE_BOOL;
    return field->type == WK_TYPE_RANGE ? 2 : !is_switch;
}

/* The keyword `word` or, for NULL, the positional field after `skipped` others; a list takes all
 * that remain. A field without a name when there is none. */
static wk_field find_field(const wk_layout *layout, const char *word, uint32_t skipped)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (word ? field.keyword && strcasecmp(field.name, word) == 0
                 : !field.keyword && (skipped-- == 0 || field.list)) {
            return field;
        }
    }
    return (wk_field){0};
}

static void offer_arguments(const search *at, const wk_layout *layout, char *const *words,
                            uint32_t count)
{
    uint32_t positionals = 0;
    for (uint32_t next = 0; next < count;) {
        wk_field field = find_field(layout, words[next], 0);
        next += field.name != NULL;
        field = field.name ? field : find_field(layout, NULL, positionals++);
        next += words_taken_by(&field);
        if (next > count) {
            offer_values(at, &field);
            return;
        }
    }
    wk_field positional = find_field(layout, NULL, positionals);
    if (positional.name) {
        offer_values(at, &positional);
    }
    for (uint32_t i = 0; i < layout->count && !positional.required; i++) {
        wk_field field = wk_field_at(layout, i);
        if (field.keyword) {
            offer(at, field.name);
        }
    }
}

static void offer_after(const search *at, char *const *words, uint32_t count)
{
    wk_plugin *plugin = at->plugin;
    if (count <= 1) {
        offer_commands(at, count ? words[0] : NULL);
    }
    for (uint32_t used = count < 2 ? count : 2; used > 0; used--) {
        const char *name =
            used == 2 ? wk_format(plugin, at->arena, "%s %s", words[0], words[1]) : words[0];
        const wk_entry *entry = wk_find_entry(plugin, "command", name);
        if (entry) {
            const wk_command *command = entry->descriptor;
            offer_arguments(at, &command->config, words + used, count - used);
            return;
        }
    }
}

/* Gives how many words are finished; `*last` is the one being typed, perhaps empty. */
static uint32_t split(char *line, char *words[MOST_WORDS], const char **last)
{
    uint32_t count = 0;
    bool in_quotes = false;
    char *start = line;
    for (char *at = line; *at; at++) {
        in_quotes ^= *at == '"';
        if (isblank((unsigned char)*at) && !in_quotes) {
            *at = '\0';
            if (*start && count < MOST_WORDS) {
                words[count++] = start;
            }
            start = at + 1;
        }
    }
    *last = start;
    return count;
}

static int alphabetically(const void *left, const void *right)
{
    return strcasecmp(*(char *const *)left, *(char *const *)right);
}

static void sort_without_repeats(wk_list *list)
{
    char **words = list->items;
    if (list->count < 2) {
        return;
    }
    qsort(words, list->count, sizeof *words, alphabetically);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->count; i++) {
        if (strcasecmp(words[i], words[kept - 1]) != 0) {
            words[kept++] = words[i];
        }
    }
    list->count = kept;
}

void find_completions(wk_plugin *plugin, const char *line, wk_arena *arena, completion *found)
{
    search at = {plugin, arena, NULL, found};
    char *words[MOST_WORDS];
    uint32_t count = split(wk_format(plugin, arena, "%s", line), words, &at.typed);
    if (*at.typed == '@') {
        offer_selectors(&at);
    } else {
        offer_after(&at, words, count);
    }
    found->typed = strlen(at.typed);
    sort_without_repeats(&found->words);
}
