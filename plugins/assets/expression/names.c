/* What a name in an expression means: a constant, the caller's symbol, or a function. */
#include "expression/tree.h"
#include "text.h"

#include <wildkin/maths.h>

typedef struct signature {
    const char *name;
    operation operation;
    wk_value_type result;
    wk_value_type arguments[WK_MAX_ARGUMENTS];
    uint32_t optional;
    const wk_entry *function;
} signature;

static const signature built_ins[] = {
    {"min", OP_MIN, WK_VALUE_NUMBER, .arguments = {WK_VALUE_NUMBER, WK_VALUE_NUMBER}},
    {"max", OP_MAX, WK_VALUE_NUMBER, .arguments = {WK_VALUE_NUMBER, WK_VALUE_NUMBER}},
    {"isEmpty", OP_IS_EMPTY, WK_VALUE_BOOL, .arguments = {WK_VALUE_STRING}},
    {"isEmptyStringArray", OP_IS_EMPTY, WK_VALUE_BOOL, .arguments = {WK_VALUE_STRINGS}},
    {"isEmptyNumberArray", OP_IS_EMPTY, WK_VALUE_BOOL, .arguments = {WK_VALUE_NUMBERS}},
    {"random", OP_RANDOM, WK_VALUE_NUMBER, .arguments = {0}},
    {"randomInRange", OP_RANDOM_IN_RANGE, WK_VALUE_NUMBER,
     .arguments = {WK_VALUE_NUMBER, WK_VALUE_NUMBER}},
    {"makeRange", OP_MAKE_RANGE, WK_VALUE_NUMBERS, .arguments = {WK_VALUE_NUMBER}},
};

static const struct {
    const char *name;
    wk_value value;
} constants[] = {
    {"true", {.type = WK_VALUE_BOOL, .boolean = true}},
    {"false", {.type = WK_VALUE_BOOL, .boolean = false}},
    {"PI", {.type = WK_VALUE_NUMBER, .number = WK_PI}},
};

static term *constant_term(compiler *work, wk_value value)
{
    term *constant = new_term(work, OP_CONSTANT, value.type);
    if (constant) {
        constant->constant = value;
    }
    return constant;
}

static bool find_symbol(const compiler *work, const char *name, wk_value_type *type,
                        uint32_t *symbol)
{
    return work->symbols->find && work->symbols->find(work->symbols->context, name, type, symbol);
}

static term *parse_identifier(compiler *work, const char *start, const char *name)
{
    wk_value_type type = 0;
    uint32_t symbol = 0;
    if (find_symbol(work, name, &type, &symbol)) {
        term *found = new_term(work, OP_SYMBOL, type);
        if (found) {
            found->symbol = symbol;
        }
        return found;
    }
    wk_suggestion near = {.written = name};
    for (size_t i = 0; i < WK_COUNT(constants); i++) {
        if (same_word(constants[i].name, name)) {
            return constant_term(work, constants[i].value);
        }
    }
    const wk_symbols *symbols = work->symbols;
    const char *known = NULL;
    for (uint32_t i = 0;
         symbols->name_at && (known = symbols->name_at(symbols->context, i)) != NULL; i++) {
        wk_suggest(work->plugin, &near, known);
    }
    return fail_at(work, start, "unknown-identifier", "nothing here is named \"%.80s\"%s", name,
                   did_you_mean(work->plugin, work->arena, &near));
}

/* The functions that may be called, built-in ones first; false past the last. */
static bool signature_at(const compiler *work, uint32_t index, signature *found)
{
    if (index < WK_COUNT(built_ins)) {
        *found = built_ins[index];
        return true;
    }
    index -= (uint32_t)WK_COUNT(built_ins);
    const wk_entry *entry =
        work->symbols->functions ? wk_entry_at(work->plugin, "function", index) : NULL;
    if (!entry) {
        return false;
    }
    const wk_function *function = entry->descriptor;
    *found = (signature){entry->name, OP_CALL, function->result, {0}, function->optional, entry};
    memcpy(found->arguments, function->arguments, sizeof found->arguments);
    return true;
}

static bool find_signature(compiler *work, const char *start, const char *name, signature *found)
{
    for (uint32_t i = 0; signature_at(work, i, found); i++) {
        if (same_word(found->name, name)) {
            return true;
        }
    }
    wk_suggestion near = {.written = name};
    for (uint32_t i = 0; signature_at(work, i, found); i++) {
        wk_suggest(work->plugin, &near, found->name);
    }
    fail_at(work, start, "unknown-identifier", "no function named \"%.80s\"%s", name,
            did_you_mean(work->plugin, work->arena, &near));
    return false;
}

/* In count(Wolf) the word stands for itself, as it would in a command. NULL if it is no such. */
static term *parse_bare_word(compiler *work)
{
    const char *start = work->at;
    const char *word = scan_name(work);
    const char *end = work->at;
    wk_value_type type = 0;
    uint32_t symbol = 0;
    bool alone = word && (take_token(work, ",") || take_token(work, ")"));
    if (!alone || (find_symbol(work, word, &type, &symbol) && type == WK_VALUE_STRING)) {
        work->at = start;
        return NULL;
    }
    work->at = end;
    return constant_term(work, (wk_value){.type = WK_VALUE_STRING, .string = word});
}

static term *parse_argument(compiler *work, const signature *callee, uint32_t index)
{
    wk_value_type wanted = callee->arguments[index];
    take_token(work, "");
    const char *start = work->at;
    term *argument = callee->function && wanted == WK_VALUE_STRING ? parse_bare_word(work) : NULL;
    argument = argument ? argument : parse_expression(work);
    if (argument && wanted == WK_VALUE_ENTITY && argument->constant.type == WK_VALUE_STRING &&
        argument->operation == OP_CONSTANT) {
        /* Quotes serve for an entity whose label is no identifier. */
        argument = parse_identifier(work, start, argument->constant.string);
    }
    if (argument && !types_agree(wanted, argument->type)) {
        return fail_at(work, start, "wrong-type", "%s needs %s here, not %s", callee->name,
                       type_words(wanted), type_words(argument->type));
    }
    return argument;
}

static term *fail_on_count(compiler *work, const signature *callee, uint32_t most)
{
    if (callee->optional) {
        return fail_at(work, work->at, "bad-expression", "%s takes %u to %u arguments",
                       callee->name, most - callee->optional, most);
    }
    return fail_at(work, work->at, "bad-expression", "%s takes %u argument%s", callee->name, most,
                   most == 1 ? "" : "s");
}

static term *parse_call(compiler *work, const char *start, const signature *callee)
{
    uint32_t most = 0;
    while (most < WK_MAX_ARGUMENTS && callee->arguments[most]) {
        most++;
    }
    term *call = new_term(work, callee->operation, callee->result);
    if (!call) {
        return NULL;
    }
    for (term **link = &call->operands; !take_token(work, ")"); link = &(*link)->next) {
        if (call->count && !take_token(work, ",")) {
            return fail_at(work, work->at, "bad-expression", "expected a comma or )");
        }
        *link = call->count < most ? parse_argument(work, callee, call->count++)
                                   : fail_on_count(work, callee, most);
        if (!*link) {
            return NULL;
        }
    }
    call->function = callee->function;
    call->text = copy_text(work->plugin, work->arena, start, (size_t)(work->at - start));
    return call->count + callee->optional < most ? fail_on_count(work, callee, most) : call;
}

term *parse_name(compiler *work, const char *start, const char *name)
{
    signature callee;
    if (!take_token(work, "(")) {
        return parse_identifier(work, start, name);
    }
    return find_signature(work, start, name, &callee) ? parse_call(work, start, &callee) : NULL;
}
