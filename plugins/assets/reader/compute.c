/* {"Compute": "..."}: between JSON and the expression language. */
#include "expression/expression.h"
#include "instance.h"
#include "reader/reader.h"
#include "reader/scope.h"
#include "text.h"

#include <wildkin/maths.h>

/* A symbol is a parameter's index, counting on through the outer scopes. */
typedef struct lookup {
    const wk_scope *scope;
    wk_reader *reader;
    const wk_json *text;
    bool met_broken; /* a parameter whose own error has been reported */
    uint64_t inputs; /* a hash of the values that were used */
} lookup;

static const parameter *parameter_at(const wk_scope *scope, uint32_t symbol)
{
    for (; scope && symbol >= scope->count; scope = scope->outer) {
        symbol -= scope->count;
    }
    return scope ? &scope->parameters[symbol] : NULL;
}

static const parameter *find_parameter(const wk_scope *scope, const char *name, uint32_t *symbol)
{
    uint64_t hash = hash_word(0, name);
    for (*symbol = 0; scope; *symbol += scope->count, scope = scope->outer) {
        for (uint32_t i = 0; i < scope->count; i++) {
            if (scope->parameters[i].hash == hash && same_word(scope->parameters[i].name, name)) {
                *symbol += i;
                ((wk_scope *)scope)->uses++;
                return &scope->parameters[i];
            }
        }
    }
    return NULL;
}

static bool find_symbol(void *context, const char *name, wk_value_type *type, uint32_t *symbol)
{
    lookup *names = context;
    const parameter *found = find_parameter(names->scope, name, symbol);
    if (!found || !found->literal) {
        names->met_broken |= found != NULL;
        return false;
    }
    judge_spelling(names->reader, WK_ERROR, names->text, name, found->name);
    *type = found->value.type;
    return true;
}

static const char *symbol_name(void *context, uint32_t index)
{
    const parameter *found = parameter_at(((lookup *)context)->scope, index);
    return found ? found->name : NULL;
}

static uint64_t hash_value(uint64_t seed, const wk_value *value)
{
    if (value->type == WK_VALUE_STRING) {
        return hash_word(seed, value->string);
    }
    uint64_t bits = value->type == WK_VALUE_BOOL && value->boolean;
    if (value->type == WK_VALUE_NUMBER) {
        memcpy(&bits, &value->number, sizeof bits);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        seed = hash_value(seed, &value->items[i]);
    }
    return wk_random_bits(&(wk_random){seed ^ bits});
}

static wk_value symbol_value(void *context, uint32_t symbol)
{
    lookup *names = context;
    wk_value value = parameter_at(names->scope, symbol)->value;
    names->inputs = hash_value(names->inputs, &value);
    return value;
}

static bool value_of_scalar(const wk_json *literal, wk_value *value)
{
    switch (literal->type) {
    case WK_JSON_NUMBER:
        *value = (wk_value){.type = WK_VALUE_NUMBER, .number = literal->number};
        return true;
    case WK_JSON_STRING:
        *value = (wk_value){.type = WK_VALUE_STRING, .string = literal->string};
        return true;
    case WK_JSON_BOOL:
        *value = (wk_value){.type = WK_VALUE_BOOL, .boolean = literal->number != 0};
        return true;
    default:
        return false;
    }
}

bool value_of_literal(wk_reader *reader, const wk_json *literal, wk_value *value)
{
    if (literal->type != WK_JSON_ARRAY) {
        return value_of_scalar(literal, value);
    }
    uint32_t count = json_count(literal);
    wk_value *items = wk_alloc(plugin_of(reader), reader->arena, (count + 1) * sizeof *items);
    wk_value *next = items;
    for (const wk_json *item = literal->child; item; item = item->next, next++) {
        if (!value_of_scalar(item, next) || next->type != items->type) {
            return false;
        }
    }
    *value = (wk_value){.type = array_type_of(items->type), .count = count, .items = items};
    return true;
}

static wk_json *literal_of_scalar(wk_reader *reader, const wk_json *place, const wk_value *value)
{
    wk_json *literal = copy_json(reader, place);
    const char *string = value->type == WK_VALUE_STRING ? value->string : NULL;
    if (string && strlen(string) > MAX_COMPUTED_TEXT) {
        wk_problem(reader, WK_ERROR, place, "limit",
                   "the computed text is too long: the limit is %d bytes", MAX_COMPUTED_TEXT);
        return NULL;
    }
    literal->string =
        string ? copy_text(plugin_of(reader), reader->arena, string, strlen(string)) : NULL;
    if (value->type == WK_VALUE_NUMBER && !isfinite(value->number)) {
        wk_problem(reader, WK_ERROR, place, "out-of-range",
                   "this gives no finite number; does it divide by zero?");
        return NULL;
    }
    if (value->type != WK_VALUE_STRING) {
        literal->type = value->type == WK_VALUE_BOOL ? WK_JSON_BOOL : WK_JSON_NUMBER;
        literal->number = value->type == WK_VALUE_BOOL ? value->boolean : value->number;
    }
    return literal;
}

static const wk_json *literal_of(wk_reader *reader, const wk_json *place, const wk_value *value)
{
    if (!is_array_type(value->type)) {
        return literal_of_scalar(reader, place, value);
    }
    wk_json *array = copy_json(reader, place);
    array->type = WK_JSON_ARRAY;
    array->string = NULL;
    const wk_json **link = &array->child;
    for (uint32_t i = 0; i < value->count; i++) {
        wk_json *item = literal_of_scalar(reader, place, &value->items[i]);
        if (!item) {
            return NULL;
        }
        item->key = NULL;
        *link = item;
        link = &item->next;
    }
    return array;
}

static void report_expression(wk_reader *reader, const wk_json *text,
                              const wk_expression_error *error)
{
    wk_json place = *text;
    place.value_column += place.value_column ? 1 : 0;
    for (uint32_t i = 0; i < error->offset && place.value_column; i++) {
        /* A quote or backslash took two characters in the file. */
        char byte = text->string[i];
        place.value_column += byte == '"' || byte == '\\' ? 2U : begins_character(byte);
    }
    wk_problem(reader, WK_ERROR, &place, error->code, "%s", error->message);
}

static const wk_json *compile_and_evaluate(wk_reader *reader, const wk_scope *scope,
                                           const wk_json *text, wk_arena *scratch)
{
    lookup names = {scope, reader, text, .inputs = (uintptr_t)text};
    wk_symbols symbols = {.context = &names, .find = find_symbol, .name_at = symbol_name};
    wk_expression_error error;
    const wk_expression *expression =
        compile_expression(reader->assets, scratch, text->string, &symbols, &error);
    if (!expression && names.met_broken) {
        reader->errors++;
        return NULL;
    }
    if (!expression) {
        report_expression(reader, text, &error);
        return NULL;
    }
    /* Outside a role there is no stream, and the draw must still be the same in every run. */
    wk_random fixed = {hash_word(text->line, text->string)};
    wk_evaluation evaluation = {.context = &names,
                                .value_of = symbol_value,
                                .random = reader->random ? reader->random : &fixed,
                                .arena = scratch};
    wk_value value = evaluate_expression(expression, &evaluation);
    if (expression->draws_random) {
        reader->drew_random = true;
        reader->draws = wk_random_bits(&(wk_random){reader->draws ^ names.inputs});
    }
    return literal_of(reader, text, &value);
}

const wk_json *compute_expression(wk_reader *reader, const wk_scope *scope, const wk_json *text)
{
    if (text->type != WK_JSON_STRING) {
        report_wrong_type(reader, &(wk_field){.name = text->key}, text, "an expression in quotes");
        return NULL;
    }
    uint32_t symbol = 0;
    const parameter *named = find_parameter(scope, text->string, &symbol);
    if (named && named->literal) {
        judge_spelling(reader, WK_ERROR, text, text->string, named->name);
        return named->literal;
    }
    wk_arena *scratch = wk_arena_create(plugin_of(reader));
    const wk_json *literal = compile_and_evaluate(reader, scope, text, scratch);
    wk_arena_destroy(plugin_of(reader), scratch);
    return literal;
}

static const wk_json *compute_items(wk_reader *reader, const wk_json *array)
{
    wk_json *resolved = copy_json(reader, array);
    const wk_json **link = &resolved->child;
    bool whole = true;
    for (const wk_json *item = array->child; item; item = item->next) {
        const wk_json *text = json_member(item, "Compute");
        const wk_json *literal = text ? compute_expression(reader, reader->scope, text) : item;
        whole &= literal != NULL;
        wk_json *copy = copy_json(reader, literal ? literal : item);
        copy->key = NULL;
        *link = copy;
        link = &copy->next;
    }
    return whole ? resolved : NULL;
}

const wk_json *compute_value(wk_reader *reader, const wk_json *value)
{
    if (value && value->type == WK_JSON_ARRAY) {
        for (const wk_json *item = value->child; item; item = item->next) {
            if (json_member(item, "Compute")) {
                return compute_items(reader, value);
            }
        }
    }
    const wk_json *text = json_member(value, "Compute");
    return text ? compute_expression(reader, reader->scope, text) : value;
}
