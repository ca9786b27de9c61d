/* The input is an expression. What compiles is evaluated, and must have the type it promised. */
#include "fuzz.h"

#include <stdlib.h>
#include <wildkin/assets.h>
#include <wildkin/assets/expression.h>
#include <wildkin/maths.h>

static wk_host *host;

static const wk_value numbers[] = {{WK_VALUE_NUMBER, .number = 2}, {WK_VALUE_NUMBER, .number = -1}};
static const wk_value strings[] = {{WK_VALUE_STRING, .string = "Wolf"}};
static const wk_value values[] = {
    {WK_VALUE_NUMBER, .number = 1e308},
    {WK_VALUE_STRING, .string = "Sheep"},
    {WK_VALUE_BOOL, .boolean = true},
    {WK_VALUE_ENTITY, .entity = 0},
    {WK_VALUE_NUMBERS, WK_COUNT(numbers), .items = numbers},
    {WK_VALUE_STRINGS, WK_COUNT(strings), .items = strings},
    {WK_VALUE_EMPTY, .items = NULL},
};

void set_up(void)
{
    host = open_host("server.seed=1");
}

/* Every name means something, by its first letter, so that the seeds compile. */
static bool find(void *context, const char *name, wk_value_type *type, uint32_t *symbol)
{
    (void)context;
    *symbol = (uint32_t)((unsigned char)*name % WK_COUNT(values));
    *type = values[*symbol].type;
    return *name != '_';
}

static wk_value value_of(void *context, uint32_t symbol)
{
    (void)context;
    return values[symbol];
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    wk_plugin *plugin = plugin_named(host, "scenario");
    wk_assets *assets = wk_assets_service(plugin);
    wk_arena *arena = wk_arena_create(plugin);
    char *text = text_from(bytes, size);
    wk_symbols symbols = {.find = find, .functions = true};
    wk_expression_error error = {0};
    const wk_expression *compiled = wk_compile_expression(assets, arena, text, &symbols, &error);
    if (compiled) {
        wk_evaluation evaluation = {
            .value_of = value_of, .random = &(wk_random){1}, .arena = arena};
        wk_value result = wk_evaluate_expression(assets, compiled, &evaluation);
        require(result.type == compiled->type || result.type >= WK_VALUE_NUMBERS,
                "the result has another type");
    } else {
        require(error.offset <= size && *error.message, "the error has no place or no words");
    }
    free(text);
    wk_arena_destroy(plugin, arena);
    return 0;
}
