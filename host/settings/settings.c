#include "settings.h"

#include <stdlib.h>
#include <strings.h>
#include <support/words.h>

void settings_add(setting_list *all, const setting *written)
{
    if (!all->arena) {
        all->arena = arena_create();
    }
    *(setting *)list_push(&all->items, sizeof(setting)) = (setting){
        .section = arena_string(all->arena, written->section),
        .key = arena_string(all->arena, written->key),
        .value = arena_string(all->arena, written->value),
        .place = arena_string(all->arena, written->place),
        .folder = arena_string(all->arena, written->folder),
        .reported = written->reported,
    };
}

void settings_add_all(setting_list *all, const setting_list *more)
{
    for (uint32_t i = 0; i < more->items.count; i++) {
        settings_add(all, &WK_ITEMS(setting, more->items)[i]);
    }
}

void settings_free(setting_list *all)
{
    arena_destroy(all->arena);
    list_free(&all->items);
    all->arena = NULL;
}

bool settings_add_assignment(setting_list *all, const char *assignment, buffer *problem)
{
    char *copy = copy_string(assignment);
    char *equals = strchr(copy, '=');
    char *dot = strchr(copy, '.');
    bool well_formed = equals && dot && dot > copy && dot + 1 < equals;
    if (well_formed) {
        *dot = '\0';
        *equals = '\0';
        setting written = {trim(copy),      trim(dot + 1), trim(equals + 1),
                           ON_COMMAND_LINE, NULL,          false};
        settings_add(all, &written);
    } else {
        buffer_format(problem, "a setting is written section.key=value, not \"%s\"", assignment);
    }
    free(copy);
    return well_formed;
}

bool setting_is(const setting *written, const char *section_name, const char *key)
{
    return strcasecmp(written->section, section_name) == 0 && strcasecmp(written->key, key) == 0;
}

const char *settings_place_of(const setting_list *all, const char *section_name, const char *key,
                              const char *value)
{
    for (uint32_t i = all->items.count; i-- > 0;) {
        const setting *written = &WK_ITEMS(setting, all->items)[i];
        bool related = strcasestr(value, written->value) || strcasestr(written->value, value);
        if (setting_is(written, section_name, key) && related) {
            return written->place;
        }
    }
    return "";
}

char *setting_as_path(wk_arena *arena, const setting *written)
{
    const char *home = getenv("HOME");
    if (strncmp(written->value, "~/", 2) == 0 && home) {
        return arena_format(arena, "%s%s", home, written->value + 1);
    }
    if (!written->folder || written->value[0] == '/' || written->value[0] == '\0') {
        return arena_string(arena, written->value);
    }
    return arena_format(arena, "%s/%s", written->folder, written->value);
}

/* Vectors, ranges and lists of anything but text may be written on one line, with commas. */
static bool parse_several(const parser *context, const wk_field *field, char *text, void *member)
{
    char *words[3];
    uint32_t count = 0;
    uint32_t values = 0;
    char *rest;
    for (char *word = strtok_r(text, ", \t", &rest); word; word = strtok_r(NULL, ", \t", &rest)) {
        words[count++] = word;
        if (count < words_in_value(field)) {
            continue;
        }
        if (!parse_value(context, field, words, member)) {
            return false;
        }
        count = 0;
        values++;
    }
    if (count > 0 || (values != 1 && words_in_value(field) > 1 && !field->list)) {
        buffer_format(context->problem, "must be %u numbers", words_in_value(field));
        return false;
    }
    return true;
}

static bool parse_setting(const parser *context, const setting *written, const wk_field *field,
                          void *member)
{
    if (field->list && !*written->value) {
        ((wk_list *)member)->count = 0;
        return true;
    }
    char *text = field->path ? setting_as_path(context->arena, written)
                             : arena_string(context->arena, written->value);
    bool listed = field->list && field->type != WK_TYPE_TEXT && !field->path;
    if (listed || field->type == WK_TYPE_CHOICES || words_in_value(field) > 1) {
        return parse_several(context, field, text, member);
    }
    return parse_value(context, field, &text, member);
}

static bool fill_field(const setting_list *all, const parser *context, const char *section_name,
                       const wk_field *field, void *member)
{
    size_t clean_length = context->problem->length;
    for (uint32_t i = 0; i < all->items.count; i++) {
        const setting *written = &WK_ITEMS(setting, all->items)[i];
        if (!setting_is(written, section_name, field->name)) {
            continue;
        }
        buffer_format(context->problem, "%s: %s.%s ", written->place, section_name, field->name);
        if (!parse_setting(context, written, field, member)) {
            return false;
        }
        buffer_truncate(context->problem, clean_length);
    }
    return true;
}

bool settings_fill(const setting_list *all, const parser *context, const char *section_name,
                   const wk_layout *layout, void *record)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        memset((char *)record + field.offset, 0, field.size);
    }
    record_set_defaults(context->names, layout, record);
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (!fill_field(all, context, section_name, &field, (char *)record + field.offset)) {
            return false;
        }
    }
    return true;
}
