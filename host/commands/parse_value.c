#include "parse.h"

#include <errno.h>
#include <stdlib.h>
#include <support/words.h>

uint32_t words_in_value(const wk_field *field)
{
    if (field->type == WK_TYPE_VECTOR) {
        return 3;
    }
    return field->type == WK_TYPE_RANGE ? 2 : 1;
}

static bool expected(const parser *context, const char *what, const char *word)
{
    buffer_format(context->problem, "must be %s, not \"%.200s\"", what, word);
    return false;
}

static bool in_bounds(const parser *context, const wk_field *field, double value, const char *word)
{
    char bounds[128];
    return check_bounds(field, value, bounds, sizeof bounds) || expected(context, bounds, word);
}

static bool parse_real(const parser *context, const wk_field *field, const char *word,
                       double *value)
{
    char *end;
    *value = strtod(word, &end);
    if (end == word || *end || !isfinite(*value)) {
        return expected(context, "a number", word);
    }
    return in_bounds(context, field, *value, word);
}

static bool parse_reals(const parser *context, const wk_field *field, char *const *words,
                        double *values)
{
    for (uint32_t i = 0; i < words_in_value(field); i++) {
        if (!parse_real(context, field, words[i], &values[i])) {
            return false;
        }
    }
    return true;
}

static bool parse_integer(const parser *context, const wk_field *field, const char *word,
                          void *member)
{
    char *end;
    errno = 0;
    long long value = strtoll(word, &end, 10);
    if (end == word || *end) {
        return expected(context, "a whole number", word);
    }
    bool overflowed = errno == ERANGE;
    if (!in_bounds(context, field, (double)value, word)) {
        return false;
    }
    write_integer(member, field->size, value);
    bool fits = !overflowed && read_integer(member, field->size) == value;
    return fits || expected(context, "a smaller number", word);
}

static bool parse_bool(const parser *context, const char *word, bool *member)
{
    int32_t index = find_choice("false|true|no|yes|off|on|0|1", word);
    *member = index % 2 == 1;
    return index >= 0 || expected(context, "true or false", word);
}

static bool parse_choice(const parser *context, const wk_field *field, const char *word,
                         void *member)
{
    int32_t index = find_choice(field->choices, word);
    if (index < 0) {
        return expected(context, arena_format(context->arena, "one of %s", field->choices), word);
    }
    if (field->type == WK_TYPE_CHOICES) {
        *(uint32_t *)member |= index < 32 ? 1U << index : 0;
    } else {
        *(int32_t *)member = index;
    }
    return true;
}

static bool parse_entity(const parser *context, const char *word, wk_entity *member)
{
    if (*word == '@' && context->selection) {
        bool is_first = !context->selection->word;
        *context->selection = (selection){word, member};
        return is_first ||
               expected(context, "an id or a name, as a command takes one selector", word);
    }
    *member = context->store ? store_find_entity(context->store, word) : 0;
    return *member || expected(context, "the id or name of an entity that exists", word);
}

static bool parse_single(const parser *context, const wk_field *field, char *const *words,
                         void *member)
{
    double number;
    switch (field->type) {
    case WK_TYPE_BOOL:
        return parse_bool(context, words[0], member);
    case WK_TYPE_INT:
        return parse_integer(context, field, words[0], member);
    case WK_TYPE_NUMBER:
        if (!parse_real(context, field, words[0], &number)) {
            return false;
        }
        write_number(field, member, number);
        return true;
    case WK_TYPE_RANGE:
    case WK_TYPE_VECTOR:
        return parse_reals(context, field, words, member);
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
        *(uint32_t *)member = names_intern(context->names, words[0], field->type == WK_TYPE_TEXT);
        return *words[0] || !(field->required || field->not_empty) ||
               expected(context, "a word", "");
    case WK_TYPE_CHOICE:
    case WK_TYPE_CHOICES:
        return parse_choice(context, field, words[0], member);
    case WK_TYPE_ENTITY:
        return parse_entity(context, words[0], member);
    default:
        buffer_add(context->problem, "has a type that cannot be written as text");
        return false;
    }
}

static void *append_in_arena(wk_arena *arena, wk_list *list, size_t item_size)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 4;
        void *items = arena_alloc(arena, list->capacity * item_size);
        list->items = list->count ? memcpy(items, list->items, list->count * item_size) : items;
    }
    return (char *)list->items + list->count++ * item_size;
}

bool parse_value(const parser *context, const wk_field *field, char *const *words, void *member)
{
    if (!field->list) {
        return parse_single(context, field, words, member);
    }
    wk_field item = item_of(field);
    parser plain = *context;
    plain.selection = NULL; /* the items move as the list grows */
    return parse_single(&plain, &item, words, append_in_arena(context->arena, member, item.size));
}
