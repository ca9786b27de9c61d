/* The elements that read or change stats. */
#include "../core.h"

#include <wildkin/assets/expression.h>

typedef struct stat_setting {
    wk_asset_ref stat;
    double value;
    bool add;
} stat_setting;

static const wk_field setting_fields[] = {
    WK_STAT(stat_setting, stat, "Stat", .required = true, .help = "The stat to change."),
    WK_NUMBER(stat_setting, value, "Value", .required = true,
              .help = "Its new value, kept within its bounds."),
    WK_BOOL(stat_setting, add, "Add", .help = "Adds Value instead."),
};

static wk_progress change_stat(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const stat_setting *setting = config;
    stat_change *change =
        wk_list_push(wk_plugin_of(npc), &life_of(npc)->stat_changes, sizeof *change);
    *change = (stat_change){setting->stat.id, setting->add, setting->value};
    wk_apply_later(npc, info);
    return WK_DONE;
}

static void publish_stat(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const stat_setting *setting = config;
    double base = setting->add ? wk_stat_of(npc->npcs, npc->id, setting->stat.id).value : 0;
    life_of(npc)->stat_changes.count = 0;
    wk_set_stat(npc->npcs, npc->id, setting->stat.id, base + setting->value);
}

#define STAT_PARTS "Min|Max|Value"
typedef enum stat_part { STAT_MIN, STAT_MAX, STAT_VALUE } stat_part;

typedef struct stat_test {
    wk_asset_ref stat;
    stat_part part;
    wk_asset_ref whole;
    stat_part whole_part;
    wk_range range;
} stat_test;

static const wk_field test_fields[] = {
    WK_STAT(stat_test, stat, "Stat", .required = true, .help = "The stat to measure."),
    WK_CHOICE(stat_test, part, "StatTarget", .choices = STAT_PARTS, .required = true,
              .help = "Which of its numbers to take."),
    WK_STAT(stat_test, whole, "RelativeTo", .required = true, .help = "The stat to divide it by."),
    WK_CHOICE(stat_test, whole_part, "RelativeToTarget", .choices = STAT_PARTS, .required = true,
              .help = "Which of that one's numbers to take."),
    WK_RANGE(stat_test, range, "ValueRange", .required = true, WK_AT_LEAST(0),
             .help = "The ratios that pass."),
};

static double read_part(const wk_npc *npc, wk_entity entity, wk_name name, stat_part part)
{
    wk_stat stat = stat_seen_by(npc, entity, name);
    const double parts[] = {stat.min, stat.max, stat.value};
    return parts[part];
}

static bool stat_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const stat_test *test = config;
    double value = read_part(npc, candidate, test->stat.id, test->part);
    double whole = read_part(npc, candidate, test->whole.id, test->whole_part);
    WK_FOUND(npc, "%s is %g of %g", wk_spelling(wk_plugin_of(npc), test->stat.id), value, whole);
    WK_WANTED(npc, "a ratio of %g to %g", test->range.min, test->range.max);
    return whole != 0 && wk_in_range(value / whole, test->range);
}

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

void add_stat_elements(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "SetStat", .help = "Changes one of the NPC's stats.",
                  .config = WK_LAYOUT(stat_setting, setting_fields), .run = change_stat,
                  .apply = publish_stat);
    WK_ADD_FILTER(plugin, .name = "Stat",
                  .help = "Passes entities by the ratio of two numbers of their stats.",
                  .config = WK_LAYOUT(stat_test, test_fields), .passes = stat_passes);
    WK_ADD_SENSOR(plugin, .name = "Eval", .help = "Matches while an expression is true.",
                  .config = WK_LAYOUT(formula, formula_fields), .build = build_formula,
                  .matches = formula_matches);
}
