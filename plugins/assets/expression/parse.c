/* Literals and operators, by precedence climbing. Types are checked on the way. */
#include "expression/tree.h"
#include "instance.h"
#include "text.h"

#include <stdio.h>

typedef struct binary_operator {
    const char *token;
    int precedence;
    operation operation;
    wk_value_type operands; /* zero for any, as long as both agree */
    wk_value_type result;
} binary_operator;

/* A token comes before those that begin it. */
static const binary_operator operators[] = {
    {"||", 1, OP_OR, WK_VALUE_BOOL, WK_VALUE_BOOL},
    {"&&", 2, OP_AND, WK_VALUE_BOOL, WK_VALUE_BOOL},
    {"==", 3, OP_EQUAL, 0, WK_VALUE_BOOL},
    {"!=", 3, OP_UNEQUAL, 0, WK_VALUE_BOOL},
    {"<=", 4, OP_AT_MOST, WK_VALUE_NUMBER, WK_VALUE_BOOL},
    {">=", 4, OP_AT_LEAST, WK_VALUE_NUMBER, WK_VALUE_BOOL},
    {"<", 4, OP_LESS, WK_VALUE_NUMBER, WK_VALUE_BOOL},
    {">", 4, OP_GREATER, WK_VALUE_NUMBER, WK_VALUE_BOOL},
    {"+", 5, OP_ADD, WK_VALUE_NUMBER, WK_VALUE_NUMBER},
    {"-", 5, OP_SUBTRACT, WK_VALUE_NUMBER, WK_VALUE_NUMBER},
    {"*", 6, OP_MULTIPLY, WK_VALUE_NUMBER, WK_VALUE_NUMBER},
    {"/", 6, OP_DIVIDE, WK_VALUE_NUMBER, WK_VALUE_NUMBER},
    {"%", 6, OP_REMAINDER, WK_VALUE_NUMBER, WK_VALUE_NUMBER},
};
static const binary_operator power = {"**", 7, OP_POWER, WK_VALUE_NUMBER, WK_VALUE_NUMBER};
static const binary_operator join = {"+", 5, OP_JOIN, WK_VALUE_STRING, WK_VALUE_STRING};

term *fail_at(compiler *work, const char *place, const char *code, const char *format, ...)
{
    if (!work->error->code) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(work->error->message, sizeof work->error->message, format, arguments);
        va_end(arguments);
        work->error->code = code;
        work->error->offset = (uint32_t)(place - work->text);
    }
    return NULL;
}

term *new_term(compiler *work, operation what, wk_value_type type)
{
    if (++work->terms > MAX_EXPRESSION_TERMS) {
        return fail_at(work, work->at, "limit", "the expression is too long: the limit is %d terms",
                       MAX_EXPRESSION_TERMS);
    }
    term *made = wk_alloc(work->plugin, work->arena, sizeof *made);
    made->operation = what;
    made->type = type;
    made->constant.type = type;
    work->facts->allocates |= what == OP_ARRAY || what == OP_JOIN || what == OP_MAKE_RANGE;
    work->facts->draws_random |= what == OP_RANDOM || what == OP_RANDOM_IN_RANGE;
    return made;
}

bool take_token(compiler *work, const char *token)
{
    work->at += strspn(work->at, " \t\r\n");
    const char *rest = after_prefix(work->at, token);
    work->at = rest ? rest : work->at;
    return rest != NULL;
}

static bool is_name_character(char letter)
{
    return is_letter(letter) || letter == '_' || letter == '$' || (unsigned char)letter >= 0x80;
}

const char *scan_name(compiler *work)
{
    take_token(work, "");
    const char *start = work->at;
    while (is_name_character(*work->at) || (work->at > start && is_digit(*work->at))) {
        work->at++;
    }
    size_t length = (size_t)(work->at - start);
    return length ? copy_text(work->plugin, work->arena, start, length) : NULL;
}

static term *parse_string(compiler *work)
{
    const char *start = work->at;
    const char *end = start + 1;
    for (; *end && *end != *start; end++) {
        end += *end == '\\' && end[1];
    }
    if (!*end) {
        return fail_at(work, start, "bad-expression", "this text has no closing quote");
    }
    char *text = wk_alloc(work->plugin, work->arena, (size_t)(end - start));
    char *out = text;
    for (const char *letter = start + 1; letter < end; letter++) {
        letter += *letter == '\\';
        *out++ = *letter;
    }
    work->at = end + 1;
    term *literal = new_term(work, OP_CONSTANT, WK_VALUE_STRING);
    if (literal) {
        literal->constant.string = text;
    }
    return literal;
}

static term *parse_array(compiler *work)
{
    term *array = new_term(work, OP_ARRAY, WK_VALUE_EMPTY);
    term **link = array ? &array->operands : NULL;
    while (array && !take_token(work, "]")) {
        if (array->count && !take_token(work, ",")) {
            return fail_at(work, work->at, "bad-expression", "expected a comma or ]");
        }
        const char *start = work->at;
        term *item = parse_expression(work);
        if (!item) {
            return NULL;
        }
        wk_value_type type = array_type_of(item->type);
        if (type == WK_VALUE_EMPTY || (array->count && type != array->type)) {
            return fail_at(work, start, "wrong-type",
                           "a list holds only numbers, only texts, or only true and false");
        }
        array->type = type;
        array->count++;
        *link = item;
        link = &item->next;
    }
    return array;
}

static term *parse_primary(compiler *work)
{
    if (take_token(work, "(")) {
        term *inner = parse_expression(work);
        return take_token(work, ")") ? inner
                                     : fail_at(work, work->at, "bad-expression", "expected )");
    }
    if (take_token(work, "[")) {
        return parse_array(work);
    }
    const char *start = work->at;
    if (*start == '"' || *start == '\'') {
        return parse_string(work);
    }
    double number = 0;
    if (scan_decimal(&work->at, &number)) {
        term *literal = new_term(work, OP_CONSTANT, WK_VALUE_NUMBER);
        if (literal) {
            literal->constant.number = number;
        }
        return literal;
    }
    const char *name = scan_name(work);
    if (name) {
        return parse_name(work, start, name);
    }
    return fail_at(work, start, "bad-expression", "expected a value %s",
                   *start ? "here" : "at the end of the expression");
}

static term *combine(compiler *work, const binary_operator *sign, const char *place, term *left,
                     term *right)
{
    if (!left || !right) {
        return NULL;
    }
    if (sign->operation == OP_ADD && left->type == WK_VALUE_STRING) {
        sign = &join;
    }
    if (!types_agree(left->type, right->type) || (sign->operands && sign->operands != left->type)) {
        return fail_at(work, place, "wrong-type", "%s cannot stand between %s and %s", sign->token,
                       type_words(left->type), type_words(right->type));
    }
    term *combined = new_term(work, sign->operation, sign->result);
    if (combined) {
        combined->operands = left;
        combined->count = 2;
        left->next = right;
    }
    return combined;
}

static term *parse_unary(compiler *work);

static term *parse_power(compiler *work)
{
    term *base = parse_primary(work);
    if (!base || !take_token(work, power.token)) {
        return base;
    }
    const char *place = work->at - strlen(power.token);
    return combine(work, &power, place, base, parse_unary(work));
}

static term *parse_signed(compiler *work)
{
    if (!take_token(work, "-") && !take_token(work, "+") && !take_token(work, "!")) {
        return parse_power(work);
    }
    const char *sign = work->at - 1;
    wk_value_type type = *sign == '!' ? WK_VALUE_BOOL : WK_VALUE_NUMBER;
    term *operand = parse_unary(work);
    if (operand && operand->type != type) {
        return fail_at(work, sign, "wrong-type", "%c needs %s, not %s", *sign, type_words(type),
                       type_words(operand->type));
    }
    if (!operand || *sign == '+') {
        return operand;
    }
    term *result = new_term(work, *sign == '!' ? OP_NOT : OP_NEGATE, type);
    if (result) {
        result->operands = operand;
        result->count = 1;
    }
    return result;
}

/* Every recursion passes through here. */
static term *parse_unary(compiler *work)
{
    if (work->nesting == MAX_EXPRESSION_NESTING) {
        return fail_at(work, work->at, "limit", "the expression nests too deeply: the limit is %d",
                       MAX_EXPRESSION_NESTING);
    }
    work->nesting++;
    term *result = parse_signed(work);
    work->nesting--;
    return result;
}

static const binary_operator *take_operator(compiler *work, int least_precedence)
{
    for (size_t i = 0; i < WK_COUNT(operators); i++) {
        if (operators[i].precedence >= least_precedence && take_token(work, operators[i].token)) {
            return &operators[i];
        }
    }
    return NULL;
}

static term *parse_binary(compiler *work, int least_precedence)
{
    term *left = parse_unary(work);
    while (left) {
        const binary_operator *sign = take_operator(work, least_precedence);
        if (!sign) {
            break;
        }
        const char *place = work->at - strlen(sign->token);
        left = combine(work, sign, place, left, parse_binary(work, sign->precedence + 1));
    }
    return left;
}

term *parse_expression(compiler *work)
{
    return parse_binary(work, 1);
}

const wk_expression *compile_expression(wk_assets *service, wk_arena *arena, const char *text,
                                        const wk_symbols *symbols, wk_expression_error *error)
{
    static const wk_symbols no_symbols = {0};
    wk_plugin *plugin = instance_of(service)->plugin;
    compiled *result = wk_alloc(plugin, arena, sizeof *result);
    compiler work = {.plugin = plugin,
                     .arena = arena,
                     .text = text,
                     .at = text,
                     .symbols = symbols ? symbols : &no_symbols,
                     .error = error,
                     .facts = &result->facts};
    *error = (wk_expression_error){0};
    result->plugin = plugin;
    result->root = parse_expression(&work);
    if (take_token(&work, "=")) {
        fail_at(&work, work.at - 1, "bad-expression", "write == to compare two values");
    } else if (*work.at) {
        fail_at(&work, work.at, "bad-expression", "expected an operator here");
    }
    if (!result->root || error->code) {
        return NULL;
    }
    result->facts.type = result->root->type;
    return &result->facts;
}
