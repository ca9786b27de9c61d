/* The values of the role format's expression language, and functions that plugins add to it. */
#ifndef WILDKIN_ASSETS_EXPRESSION_H
#define WILDKIN_ASSETS_EXPRESSION_H

#include <wildkin/assets.h>

typedef enum wk_value_type {
    WK_VALUE_NUMBER = 1,
    WK_VALUE_STRING,
    WK_VALUE_BOOL,
    WK_VALUE_ENTITY, /* in scenarios only */
    WK_VALUE_NUMBERS,
    WK_VALUE_STRINGS,
    WK_VALUE_BOOLS,
    WK_VALUE_EMPTY /* [], which fits any array */
} wk_value_type;

typedef struct wk_value {
    wk_value_type type;
    uint32_t count; /* of items */
    union {
        double number;
        const char *string;
        bool boolean;
        wk_entity entity;
        const struct wk_value *items;
    };
} wk_value;

#define WK_MAX_ARGUMENTS 4

/* A function for a scenario's `expect`, such as health(wolf). Serial; it changes nothing. */
typedef struct wk_function {
    WK_DESCRIPTOR_MEMBERS;
    wk_value_type arguments[WK_MAX_ARGUMENTS]; /* zero after the last */
    wk_value_type result;
    /* An entity argument may be gone. `result` has its type set; a string put in it must last
     * until the next tick, as a spelling does. */
    void (*call)(wk_plugin *plugin, const wk_value *arguments, wk_value *result);
    uint32_t optional; /* so many last arguments may be left out; each then has the type zero */
} wk_function;

#define WK_ADD_FUNCTION(plugin, ...) WK_ADD_ENTRY(plugin, "function", wk_function, __VA_ARGS__)

/* What an expression's identifiers and calls mean. Each returns false for a name it lacks. */
struct wk_symbols {
    void *context;
    /* While compiling: the identifier's type, and a number by which to ask for its value. */
    bool (*find)(void *context, const char *name, wk_value_type *type, uint32_t *symbol);
    /* While compiling: the candidates for "did you mean"; NULL past the end. Optional. */
    const char *(*name_at)(void *context, uint32_t index);
    bool functions; /* the registered wk_function entries may be called */
};

/* What an expression needs while it is evaluated. */
struct wk_evaluation {
    void *context;
    wk_value (*value_of)(void *context, uint32_t symbol);
    wk_random *random; /* for random() and randomInRange() */
    wk_arena *arena;   /* for arrays and joined strings; NULL if the expression makes none */
    /* Optional: hears each registered function's result, with the text of the call. */
    void (*observe)(void *context, const char *call, const wk_value *result);
};

struct wk_expression_error {
    uint32_t offset; /* in the text */
    const char *code;
    char message[256];
};

/* Compiled and typed; immutable, so any thread may evaluate it. See wk_compile_expression in
 * assets.h. */
struct wk_expression {
    wk_value_type type;
    bool draws_random;
    bool allocates;
};

/* Parses and types an expression into `arena`. On failure gives NULL and fills `error`. [serial] */
static inline const wk_expression *wk_compile_expression(wk_assets *assets, wk_arena *arena,
                                                         const char *text,
                                                         const wk_symbols *symbols,
                                                         wk_expression_error *error)
{
    return assets->table->compile(assets, arena, text, symbols, error);
}

/* Gives a value of the expression's type, whose strings and items last as long as its arenas.
 * Serial if the expression calls registered functions. [any] */
static inline wk_value wk_evaluate_expression(wk_assets *assets, const wk_expression *expression,
                                              const wk_evaluation *how)
{
    return assets->table->evaluate(expression, how);
}

#endif
