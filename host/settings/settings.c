#include "settings.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <support/ini.h>
#include <support/words.h>

static void make_arena(setting_list *all)
{
    if (!all->arena) {
        all->arena = arena_create();
    }
}

void settings_add(setting_list *all, const setting *written)
{
    make_arena(all);
    *(setting *)list_push(&all->items, sizeof(setting)) = (setting){
        .section = arena_string(all->arena, written->section),
        .key = arena_string(all->arena, written->key),
        .value = arena_string(all->arena, written->value),
        .place = arena_string(all->arena, written->place),
        .folder = arena_string(all->arena, written->folder),
        .from_file = written->from_file,
        .reported = written->reported,
    };
}

void settings_add_all(setting_list *all, const setting_list *more)
{
    for (uint32_t i = 0; i < more->items.count; i++) {
        settings_add(all, &WK_ITEMS(setting, more->items)[i]);
    }
}

static const char *take_entry(void *all, const ini_entry *entry)
{
    settings_add(all, &(setting){entry->section, entry->key, entry->value, entry->place,
                                 entry->folder, .from_file = true});
    return *entry->section ? NULL : "a mod's defaults may not include other files";
}

static void keep_warning(void *context, const char *message)
{
    setting_list *all = context;
    make_arena(all);
    pointers_push(&all->warnings, arena_string(all->arena, message));
}

bool settings_read_files(setting_list *all, const wk_list *paths, buffer *problem)
{
    const ini_visitor visitor = {take_entry, keep_warning, all};
    bool read = true;
    for (uint32_t i = 0; read && i < paths->count; i++) {
        read = ini_read(&visitor, pointer_at(paths, i), pointer_at(paths, i), problem);
    }
    return read;
}

bool settings_read_defaults(setting_list *defaults, const char *path, const char *name,
                            buffer *problem)
{
    return ini_read(&(ini_visitor){take_entry, NULL, defaults}, path, name, problem);
}

void settings_add_variables(setting_list *all, const char *const *environment)
{
    wk_arena *scratch = arena_create();
    for (; environment && *environment; environment++) {
        if (strncmp(*environment, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) != 0) {
            continue;
        }
        char *value = arena_string(scratch, *environment);
        const char *name = strsep(&value, "=");
        settings_add(all, &(setting){.section = "",
                                     .key = name + strlen(VARIABLE_PREFIX),
                                     .value = value ? trim(value) : "",
                                     .place = arena_format(scratch, "environment %s", name)});
    }
    arena_destroy(scratch);
}

char *variable_name(wk_arena *arena, const char *section_name, const char *key)
{
    char *name = arena_format(arena, "%s_%s", section_name, key);
    for (char *at = name; *at; at++) {
        *at = (char)(isalnum((unsigned char)*at) ? toupper((unsigned char)*at) : '_');
    }
    return name;
}

void settings_bind_variables(setting_list *all, const section *declared)
{
    wk_arena *scratch = arena_create();
    for (uint32_t i = 0; i < all->items.count; i++) {
        setting *written = &WK_ITEMS(setting, all->items)[i];
        for (uint32_t index = 0; !*written->section && index < declared->layout->count; index++) {
            const char *key = wk_field_at(declared->layout, index).name;
            if (strcasecmp(variable_name(scratch, declared->name, key), written->key) == 0) {
                written->section = arena_string(all->arena, declared->name);
                written->key = arena_string(all->arena, key);
            }
        }
    }
    arena_destroy(scratch);
}

void settings_free(setting_list *all)
{
    arena_destroy(all->arena);
    list_free(&all->items);
    list_free(&all->warnings);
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
        settings_add(all, &(setting){.section = trim(copy),
                                     .key = trim(dot + 1),
                                     .value = trim(equals + 1),
                                     .place = "command line"});
    } else {
        buffer_format(problem, "a setting is written section.key=value, not \"%s\"", assignment);
    }
    free(copy);
    return well_formed;
}

bool setting_is(const setting *written, const char *section_name, const char *key)
{
    return strcasecmp(written->section, section_name) == 0 &&
           (!key || strcasecmp(written->key, key) == 0);
}

/* Cuts off the first of the words that commas or spaces part. NULL if there is none. */
static char *next_item(char **rest)
{
    char *item = (char *)skip_spaces(*rest);
    while (*item == ',') {
        item = (char *)skip_spaces(item + 1);
    }
    char *end = item;
    while (*end && *end != ',' && skip_spaces(end) == end) {
        end++;
    }
    *rest = *end == ',' ? end + 1 : (char *)skip_spaces(end);
    *end = '\0';
    return *item ? item : NULL;
}

static bool gives_value(const setting *written, const char *value)
{
    wk_arena *scratch = arena_create();
    bool gives =
        strcmp(written->value, value) == 0 || strcmp(setting_as_path(scratch, written), value) == 0;
    char *rest = arena_string(scratch, written->value);
    for (const char *item; !gives && (item = next_item(&rest));) {
        gives = strcasecmp(item, value) == 0;
    }
    arena_destroy(scratch);
    return gives;
}

const char *settings_place_of(const setting_list *all, const char *section_name, const char *key,
                              const char *value)
{
    for (uint32_t i = all->items.count; i-- > 0;) {
        const setting *written = &WK_ITEMS(setting, all->items)[i];
        if (setting_is(written, section_name, key) && (!value || gives_value(written, value))) {
            return written->place;
        }
    }
    return "";
}

const setting_list *settings_layer_of(const setting_list *all, const section *known,
                                      const char *key)
{
    return !known->defaults || *settings_place_of(all, known->name, key, NULL) ? all
                                                                               : known->defaults;
}

char *setting_as_path(wk_arena *arena, const setting *written)
{
    return ini_path(arena, written->folder, written->value);
}

/* Vectors, ranges and lists of anything but text may be written on one line, with commas. */
static bool parse_several(const parser *context, const wk_field *field, char *text, void *member)
{
    char *words[3];
    uint32_t count = 0;
    uint32_t values = 0;
    for (char *word; (word = next_item(&text));) {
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

bool settings_fill(const setting_list *all, const parser *context, const section *wanted,
                   void *record)
{
    const wk_layout *layout = wanted->layout;
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        memset((char *)record + field.offset, 0, field.size);
    }
    record_set_defaults(context->names, layout, record);
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        const setting_list *layer = settings_layer_of(all, wanted, field.name);
        if (!fill_field(layer, context, wanted->name, &field, (char *)record + field.offset)) {
            return false;
        }
    }
    return true;
}
