/* What the compiler makes and the evaluator walks. */
#ifndef ASSETS_EXPRESSION_TREE_H
#define ASSETS_EXPRESSION_TREE_H

#include "expression/expression.h"

typedef enum operation {
    OP_CONSTANT,
    OP_SYMBOL,
    OP_ARRAY,
    OP_CALL, /* of a registered function */

    OP_NEGATE,
    OP_NOT,
    OP_POWER,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_JOIN,
    OP_SUBTRACT,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,

    OP_MIN,
    OP_MAX,
    OP_IS_EMPTY,
    OP_RANDOM,
    OP_RANDOM_IN_RANGE,
    OP_MAKE_RANGE
} operation;

typedef struct term {
    operation operation;
    wk_value_type type;
    uint32_t count; /* of operands */
    uint32_t symbol;
    wk_value constant;
    const wk_entry *function;
    const char *text; /* of a call, as written */
    struct term *operands;
    struct term *next;
} term;

typedef struct compiled {
    wk_expression facts;
    wk_plugin *plugin;
    const term *root;
} compiled;

typedef struct compiler {
    wk_plugin *plugin;
    wk_arena *arena;
    const char *text;
    const char *at;
    const wk_symbols *symbols;
    wk_expression_error *error;
    wk_expression *facts;
    uint32_t terms;
    uint32_t nesting;
} compiler;

/* Each of these gives NULL once there is an error; the first error stands. */
WK_PRINTF(4, 5)
term *fail_at(compiler *work, const char *place, const char *code, const char *format, ...);
term *new_term(compiler *work, operation what, wk_value_type type);
term *parse_expression(compiler *work);
/* `start` is where the name stands; the cursor is after it. */
term *parse_name(compiler *work, const char *start, const char *name);

/* Moves past blanks and then past the token, if it stands there. */
bool take_token(compiler *work, const char *token);
/* The name at the cursor, which moves past it; NULL if none stands there. */
const char *scan_name(compiler *work);

#endif
