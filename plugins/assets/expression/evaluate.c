/* Walks a compiled tree. Operands are evaluated from left to right, as random draws require. */
#include "expression/tree.h"
#include "stated_limits.h"
#include "text.h"

#include <wildkin/maths.h>

typedef struct evaluator {
    wk_plugin *plugin;
    const wk_evaluation *given;
} evaluator;

static wk_value evaluate(const evaluator *run, const term *node);

static wk_value number_value(double number)
{
    return (wk_value){.type = WK_VALUE_NUMBER, .number = number};
}

static wk_value bool_value(bool boolean)
{
    return (wk_value){.type = WK_VALUE_BOOL, .boolean = boolean};
}

/* Texts are ids and states, so letter case does not tell them apart. */
static bool are_equal(const wk_value *a, const wk_value *b)
{
    switch (a->type) {
    case WK_VALUE_NUMBER:
        return a->number == b->number;
    case WK_VALUE_STRING:
        return same_word(a->string, b->string);
    case WK_VALUE_BOOL:
        return a->boolean == b->boolean;
    case WK_VALUE_ENTITY:
        return a->entity == b->entity;
    default:
        break;
    }
    bool equal = a->count == b->count;
    for (uint32_t i = 0; equal && i < a->count; i++) {
        equal = are_equal(&a->items[i], &b->items[i]);
    }
    return equal;
}

/* Without an arena there is nowhere to put an array or a joined text, so it comes out empty. */
static wk_value *new_array(const evaluator *run, const term *node, uint32_t count, wk_value *array)
{
    *array = (wk_value){.type = node->type};
    if (!run->given->arena || count == 0) {
        return NULL;
    }
    wk_value *items = wk_alloc(run->plugin, run->given->arena, count * sizeof *items);
    array->items = items;
    array->count = count;
    return items;
}

static wk_value evaluate_array(const evaluator *run, const term *node)
{
    wk_value array;
    wk_value *items = new_array(run, node, node->count, &array);
    for (const term *item = node->operands; item && items; item = item->next) {
        *items++ = evaluate(run, item);
    }
    return array;
}

static wk_value make_range(const evaluator *run, const term *node, wk_value end)
{
    wk_value array;
    wk_value *items = new_array(run, node, 2, &array);
    if (items) {
        items[0] = end;
        items[1] = end;
    }
    return array;
}

/* Growth stops just past the limit, where the reader of the result can still see it. */
static wk_value join(const evaluator *run, const char *left, const char *right)
{
    wk_value joined = {.type = WK_VALUE_STRING, .string = run->given->arena ? left : ""};
    if (run->given->arena && strlen(left) <= MAX_COMPUTED_TEXT) {
        joined.string =
            wk_format(run->plugin, run->given->arena, "%s%.*s", left, MAX_COMPUTED_TEXT + 1, right);
    }
    return joined;
}

static wk_value call_function(const evaluator *run, const term *node)
{
    wk_value arguments[WK_MAX_ARGUMENTS] = {0};
    wk_value *next = arguments;
    for (const term *argument = node->operands; argument; argument = argument->next) {
        *next++ = evaluate(run, argument);
    }
    const wk_function *function = node->function->descriptor;
    wk_value result = {.type = node->type};
    wk_thread *thread = wk_this_thread(run->plugin);
    wk_call outer = thread->call;
    if (wk_enter(thread, node->function, "call")) {
        function->call(node->function->owner, arguments, &result);
        wk_leave(thread, outer);
    }
    if (node->type == WK_VALUE_STRING && !result.string) {
        result.string = "";
    }
    if (run->given->observe) {
        run->given->observe(run->given->context, node->text, &result);
    }
    return result;
}

static double draw(const evaluator *run, double min, double max)
{
    return run->given->random ? wk_random_between(run->given->random, min, max) : (min + max) / 2;
}

static wk_value calculate(const evaluator *run, operation what, double a, double b)
{
    switch (what) {
    case OP_POWER:
        return number_value(pow(a, b));
    case OP_MULTIPLY:
        return number_value(a * b);
    case OP_DIVIDE:
        return number_value(a / b);
    case OP_REMAINDER:
        return number_value(fmod(a, b));
    case OP_ADD:
        return number_value(a + b);
    case OP_SUBTRACT:
        return number_value(a - b);
    case OP_MIN:
        return number_value(fmin(a, b));
    case OP_MAX:
        return number_value(fmax(a, b));
    case OP_RANDOM_IN_RANGE:
        return number_value(draw(run, a, b));
    case OP_LESS:
        return bool_value(a < b);
    case OP_AT_MOST:
        return bool_value(a <= b);
    case OP_GREATER:
        return bool_value(a > b);
    default:
        return bool_value(a >= b);
    }
}

static wk_value evaluate_operator(const evaluator *run, const term *node)
{
    wk_value left = evaluate(run, node->operands);
    switch (node->operation) {
    case OP_NEGATE:
        return number_value(-left.number);
    case OP_NOT:
        return bool_value(!left.boolean);
    case OP_IS_EMPTY:
        return bool_value(left.type == WK_VALUE_STRING ? !*left.string : left.count == 0);
    case OP_MAKE_RANGE:
        return make_range(run, node, left);
    case OP_AND:
        return left.boolean ? evaluate(run, node->operands->next) : left;
    case OP_OR:
        return left.boolean ? left : evaluate(run, node->operands->next);
    default:
        break;
    }
    wk_value right = evaluate(run, node->operands->next);
    if (node->operation == OP_EQUAL || node->operation == OP_UNEQUAL) {
        return bool_value(are_equal(&left, &right) == (node->operation == OP_EQUAL));
    }
    return node->operation == OP_JOIN ? join(run, left.string, right.string)
                                      : calculate(run, node->operation, left.number, right.number);
}

static wk_value evaluate(const evaluator *run, const term *node)
{
    switch (node->operation) {
    case OP_CONSTANT:
        return node->constant;
    case OP_SYMBOL:
        return run->given->value_of(run->given->context, node->symbol);
    case OP_ARRAY:
        return evaluate_array(run, node);
    case OP_CALL:
        return call_function(run, node);
    case OP_RANDOM:
        return number_value(draw(run, 0, 1));
    default:
        return evaluate_operator(run, node);
    }
}

wk_value evaluate_expression(const wk_expression *expression, const wk_evaluation *evaluation)
{
    const compiled *whole = (const compiled *)expression;
    return evaluate(&(evaluator){whole->plugin, evaluation}, whole->root);
}
