/* The `expect` command: checks an expression now, or over a stretch of ticks. */
#include "scenario.h"
#include "words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <wildkin/assets/expression.h>

#define MAX_SECONDS 3600
#define MAX_FOUND_LENGTH 400
#define NOBODY "nobody"
#define NOBODY_SYMBOL MAX_SUBJECTS

typedef enum timing { TIMING_NOW, TIMING_WITHIN, TIMING_ALWAYS, TIMING_NEVER } timing;

typedef struct expectation {
    wk_plugin *plugin;
    wk_arena *arena;
    timing timing;
    uint32_t ticks;
    const wk_expression *expression;
    const char *found; /* each call's result, as text */
} expectation;

static const struct {
    const char *spellings;
    double ticks;
} units[] = {
    {"s|sec|secs|second|seconds", WK_TICKS_PER_SECOND},
    {"ms", WK_TICKS_PER_SECOND / 1000.0},
    {"m|min|minute|minutes", WK_TICKS_PER_SECOND * 60},
    {"t|tick|ticks", 1},
};

/* Zero if the word is no unit. */
static double ticks_in_unit(wk_plugin *plugin, const char *word)
{
    for (size_t i = 0; i < WK_COUNT(units); i++) {
        if (wk_find_choice(plugin, units[i].spellings, word) >= 0) {
            return units[i].ticks;
        }
    }
    return 0;
}

/* Gives what follows the duration, or NULL after failing the command. */
static const char *read_duration(expectation *check, const char *text)
{
    char *number_end;
    double amount = strtod(text, &number_end);
    const char *unit = skip_spaces(number_end);
    int length = 0;
    while (isalpha((unsigned char)unit[length])) {
        length++;
    }
    const char *word = wk_format(check->plugin, check->arena, "%.*s", length, unit);
    double ticks = amount * ticks_in_unit(check->plugin, word);
    if (!(ticks > 0)) {
        wk_fail(check->plugin, "expected a duration such as 2s, 500ms or 10t, found \"%.*s\"",
                (int)strcspn(text, " \t"), text);
        return NULL;
    }
    if (ticks > MAX_SECONDS * WK_TICKS_PER_SECOND) {
        wk_fail(check->plugin, "an expectation may last at most %ds", MAX_SECONDS);
        return NULL;
    }
    check->ticks = (uint32_t)fmax(1, round(ticks));
    return unit + length;
}

static const char *read_timing(expectation *check, const char *line)
{
    static const char *const words[] = {"now", "within", "always", "never"};
    for (size_t i = 0; i < WK_COUNT(words); i++) {
        const char *rest = after_word(line, words[i]);
        if (rest) {
            check->timing = (timing)i;
            return check->timing == TIMING_NOW ? rest : read_duration(check, rest);
        }
    }
    return line;
}

static bool find_symbol(void *context, const char *name, wk_value_type *type, uint32_t *symbol)
{
    wk_plugin *plugin = context;
    scenario *self = plugin->instance;
    wk_entity entity = find_actor(plugin, name);
    *type = WK_VALUE_ENTITY;
    if (!entity) {
        *symbol = NOBODY_SYMBOL;
        return strcasecmp(name, NOBODY) == 0;
    }
    uint32_t index = 0;
    while (index < self->subject_count && self->subjects[index] != entity) {
        index++;
    }
    if (index == MAX_SUBJECTS) {
        snprintf(self->complaint, sizeof self->complaint,
                 "an expectation may name at most %d entities", MAX_SUBJECTS);
        return false;
    }
    self->subjects[index] = entity;
    self->subject_count += index == self->subject_count;
    *symbol = index;
    return true;
}

static const char *symbol_name_at(void *context, uint32_t index)
{
    wk_plugin *plugin = context;
    const wk_list *actors = &((scenario *)plugin->instance)->history->actors;
    if (index < actors->count) {
        return wk_spelling(plugin, WK_ITEMS(actor *, *actors)[index]->label);
    }
    return index == actors->count ? NOBODY : NULL;
}

static wk_value symbol_value(void *context, uint32_t symbol)
{
    const scenario *self = ((expectation *)context)->plugin->instance;
    wk_entity entity = symbol == NOBODY_SYMBOL ? 0 : self->subjects[symbol];
    return (wk_value){.type = WK_VALUE_ENTITY, .entity = entity};
}

static const char *value_text(const expectation *check, const wk_value *value)
{
    char id[24];
    switch (value->type) {
    case WK_VALUE_NUMBER:
        return wk_format(check->plugin, check->arena, "%.6g", value->number);
    case WK_VALUE_STRING:
        return wk_format(check->plugin, check->arena, "\"%s\"", value->string ? value->string : "");
    case WK_VALUE_BOOL:
        return value->boolean ? "true" : "false";
    case WK_VALUE_ENTITY:
        return wk_format(check->plugin, check->arena, "%s",
                         value->entity ? actor_name(check->plugin, value->entity, id, sizeof id)
                                       : NOBODY);
    default:
        return wk_format(check->plugin, check->arena, "a list of %u", value->count);
    }
}

static void note_result(void *context, const char *call, const wk_value *result)
{
    expectation *check = context;
    const char *item =
        wk_format(check->plugin, check->arena, "%s = %s", call, value_text(check, result));
    if (strlen(check->found) < MAX_FOUND_LENGTH && !strstr(check->found, item)) {
        check->found = wk_format(check->plugin, check->arena, "%s%s%s", check->found,
                                 *check->found ? ", " : ": ", item);
    }
}

/* The random stream is a throwaway, so that asking never changes the world. */
static bool is_true(expectation *check, bool observed)
{
    wk_plugin *plugin = check->plugin;
    wk_random random = {plugin->clock->seed + plugin->clock->tick};
    wk_evaluation evaluation = {.context = check,
                                .value_of = symbol_value,
                                .random = &random,
                                .arena = check->arena,
                                .observe = observed ? note_result : NULL};
    wk_assets *assets = ((scenario *)plugin->instance)->assets;
    return wk_evaluate_expression(assets, check->expression, &evaluation).boolean;
}

static wk_status fail_unmet(expectation *check, uint32_t ticks_run)
{
    static const char *const verdicts[] = {"not true", "still not true", "no longer true", "true"};
    is_true(check, true);
    if (ticks_run == 0) {
        return wk_fail(check->plugin, "%s%s", check->timing == TIMING_NEVER ? "true" : "not true",
                       check->found);
    }
    return wk_fail(check->plugin, "%s after %.4gs%s", verdicts[check->timing],
                   ticks_run * WK_TICK_SECONDS, check->found);
}

static wk_status watch(expectation *check, wk_reply *reply)
{
    wk_plugin *plugin = check->plugin;
    const scenario *self = plugin->instance;
    bool must_hold = check->timing != TIMING_WITHIN;
    for (uint32_t ticks_run = 0;; ticks_run++) {
        bool as_wanted = is_true(check, false) != (check->timing == TIMING_NEVER);
        bool last = ticks_run == check->ticks;
        if (self->complaint[0]) {
            return wk_fail(plugin, "%s", self->complaint);
        }
        if (!as_wanted && (must_hold || last)) {
            return fail_unmet(check, ticks_run);
        }
        if (as_wanted && (!must_hold || last)) {
            wk_put_number(reply, "tick", (double)plugin->clock->tick);
            return WK_OK;
        }
        if (wk_step(plugin, 1) != WK_OK) {
            return WK_FAILED;
        }
    }
}

static wk_status compile(expectation *check, const char *text)
{
    wk_plugin *plugin = check->plugin;
    const scenario *self = plugin->instance;
    if (!*text) {
        return wk_fail(plugin, "expected a condition, such as alive(sheep)");
    }
    wk_symbols symbols = {
        .context = plugin, .find = find_symbol, .name_at = symbol_name_at, .functions = true};
    wk_expression_error error = {0};
    check->expression = wk_compile_expression(self->assets, check->arena, text, &symbols, &error);
    if (!check->expression) {
        return wk_fail(plugin, "%s", self->complaint[0] ? self->complaint : error.message);
    }
    if (check->expression->type != WK_VALUE_BOOL) {
        return wk_fail(plugin, "the condition must be true or false; compare it with == or <");
    }
    return WK_OK;
}

/* Unlike other refusals, an unmet expectation leaves behind the ticks that it waited. */
static wk_status run_expect(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    scenario *self = plugin->instance;
    self->subject_count = 0;
    self->complaint[0] = '\0';
    expectation check = {.plugin = plugin, .arena = wk_arena_create(plugin), .found = ""};
    const char *text = read_timing(&check, skip_spaces(arguments));
    wk_status status = text ? compile(&check, skip_spaces(text)) : WK_FAILED;
    if (status == WK_OK) {
        status = watch(&check, reply);
    }
    wk_arena_destroy(plugin, check.arena);
    return status;
}

void add_expect(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "expect", .raw = true, .run = run_expect,
                   .help = "Checks [within|always|never DURATION] CONDITION, stepping as needed.");
}
