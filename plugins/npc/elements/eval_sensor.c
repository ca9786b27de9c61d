/* The Eval sensor: an expression over the NPC's health and whether it is blocked. */
#include "../core.h"

#include <wildkin/assets/expression.h>

typedef struct formula {
    wk_text text;
    const wk_expression *expression;
} formula;

static const wk_field formula_fields[] = {
    WK_TEXT(formula, text, "Expression", .required = true, .not_empty = true,
            .help = "A condition over `health`, in hit points, and `blocked`."),
};

enum { SYMBOL_HEALTH, SYMBOL_BLOCKED, SYMBOL_COUNT };

static const char *symbol_at(void *context, uint32_t index)
{
    static const char *const names[SYMBOL_COUNT] = {"health", "blocked"};
    (void)context;
    return index < SYMBOL_COUNT ? names[index] : NULL;
}

static bool find_symbol(void *context, const char *name, wk_value_type *type, uint32_t *symbol)
{
    for (uint32_t i = 0; i < SYMBOL_COUNT; i++) {
        if (strcmp(name, symbol_at(context, i)) == 0) {
            *type = i == SYMBOL_HEALTH ? WK_VALUE_NUMBER : WK_VALUE_BOOL;
            *symbol = i;
            return true;
        }
    }
    return false;
}

static void build_formula(wk_reader *reader, void *config)
{
    static const wk_symbols symbols = {.find = find_symbol, .name_at = symbol_at};
    formula *test = config;
    const wk_json *place = wk_written(reader, "Expression");
    wk_expression_error error = {0};
    test->expression =
        wk_compile_expression(reader->assets, reader->arena,
                              wk_spelling(wk_plugin_reading(reader), test->text), &symbols, &error);
    if (!test->expression) {
        wk_problem(reader, WK_ERROR, place, error.code, "%s", error.message);
    } else if (test->expression->type != WK_VALUE_BOOL || test->expression->allocates) {
        wk_problem(reader, WK_ERROR, place, "wrong-type",
                   "Expression must be a condition without arrays or joined strings, such as "
                   "\"health < 50\"");
    }
}

static double own_health(const wk_npc *npc)
{
    return stat_seen_by(npc, npc->id, npc_plugin_of(npc)->names.health).value;
}

static wk_value value_of_symbol(void *context, uint32_t symbol)
{
    const wk_npc *npc = context;
    if (symbol == SYMBOL_HEALTH) {
        return (wk_value){.type = WK_VALUE_NUMBER, .number = own_health(npc)};
    }
    return (wk_value){.type = WK_VALUE_BOOL, .boolean = npc->body->blocked};
}

static bool formula_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const formula *test = config;
    wk_evaluation evaluation = {.context = npc,
                                .value_of = value_of_symbol,
                                .random =
                                    test->expression->draws_random ? wk_npc_random(npc) : NULL};
    WK_FOUND(npc, "health is %g, blocked is %s", own_health(npc),
             npc->body->blocked ? "true" : "false");
    WK_WANTED(npc, "%s", wk_spelling(wk_plugin_of(npc), test->text));
    return wk_evaluate_expression(npc_plugin_of(npc)->assets, test->expression, &evaluation)
        .boolean;
}

void add_eval_sensor(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Eval", .help = "Matches while an expression is true.",
                  .config = WK_LAYOUT(formula, formula_fields), .build = build_formula,
                  .matches = formula_matches);
}
