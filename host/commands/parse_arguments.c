#include "parse.h"

#include <strings.h>
#include <support/words.h>

typedef struct reading {
    const parser *context;
    const wk_layout *layout;
    argument_style style;
    char *const *words;
    uint32_t words_left;
    char *record;
    bool *given;
} reading;

static bool read_field(reading *state, uint32_t index)
{
    wk_field field = wk_field_at(state->layout, index);
    buffer *problem = state->context->problem;
    size_t clean_length = problem->length;
    uint32_t needed = is_switch(&field) ? 0 : words_in_value(&field);
    state->given[index] = true;
    describe_argument(problem, &field, state->style);
    buffer_add(problem, " ");
    if (state->words_left < needed) {
        buffer_add(problem, "is incomplete");
        return false;
    }
    if (is_switch(&field)) {
        *(bool *)(state->record + field.offset) = true;
    } else if (!parse_value(state->context, &field, state->words, state->record + field.offset)) {
        return false;
    }
    buffer_truncate(problem, clean_length);
    state->words += needed;
    state->words_left -= needed;
    return true;
}

/* These give a field's index, or the number of fields when there is none. */
static uint32_t next_positional(const reading *state)
{
    for (uint32_t i = 0; i < state->layout->count; i++) {
        wk_field field = wk_field_at(state->layout, i);
        if (!field.keyword && (!state->given[i] || field.list)) {
            return i;
        }
    }
    return state->layout->count;
}

static uint32_t find_keyword(const reading *state, const char *word)
{
    for (uint32_t i = 0; i < state->layout->count; i++) {
        wk_field field = wk_field_at(state->layout, i);
        if (field.keyword && strcasecmp(field.name, word) == 0) {
            return i;
        }
    }
    return state->layout->count;
}

static uint32_t first_missing(const reading *state, bool positional_only)
{
    for (uint32_t i = 0; i < state->layout->count; i++) {
        wk_field field = wk_field_at(state->layout, i);
        if (field.required && !state->given[i] && !(positional_only && field.keyword)) {
            return i;
        }
    }
    return state->layout->count;
}

static bool refuse_word(const reading *state, const char *bare)
{
    wk_suggestion nearest = {.written = bare};
    for (uint32_t i = 0; i < state->layout->count; i++) {
        wk_field field = wk_field_at(state->layout, i);
        if (field.keyword) {
            suggest(&nearest, field.name);
        }
    }
    buffer_format(state->context->problem, "\"%.200s\" is not expected here", state->words[0]);
    add_suggestion(state->context->problem, &nearest);
    return false;
}

static bool read_next(reading *state)
{
    uint32_t none = state->layout->count;
    const char *word = state->words[0];
    bool dashed = state->style == STYLE_TOOL && strncmp(word, "--", 2) == 0;
    /* A bare keyword counts only after the required words, so that an entity may be named "as". */
    bool bare_allowed = state->style == STYLE_COMMAND && first_missing(state, true) == none;
    const char *bare = dashed ? word + 2 : word;
    uint32_t keyword = dashed || bare_allowed ? find_keyword(state, bare) : none;
    if (keyword != none) {
        state->words++;
        state->words_left--;
        return read_field(state, keyword);
    }
    uint32_t positional = dashed ? none : next_positional(state);
    return positional != none ? read_field(state, positional) : refuse_word(state, bare);
}

void *parse_arguments(const parser *context, const wk_layout *layout, argument_style style,
                      char *const *words, uint32_t count)
{
    reading state = {context, layout, style, words, count, NULL, NULL};
    state.record = arena_alloc(context->arena, layout->size);
    state.given = arena_alloc(context->arena, layout->count * sizeof(bool));
    record_set_defaults(context->names, layout, state.record);
    while (state.words_left > 0) {
        if (!read_next(&state)) {
            return NULL;
        }
    }
    uint32_t missing = first_missing(&state, false);
    if (missing != layout->count) {
        wk_field field = wk_field_at(layout, missing);
        describe_argument(context->problem, &field, style);
        buffer_add(context->problem, " is missing");
        return NULL;
    }
    return state.record;
}
