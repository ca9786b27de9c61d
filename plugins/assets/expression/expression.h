/* The expression language. Text is compiled to a typed tree, so evaluating it cannot fail. */
#ifndef ASSETS_EXPRESSION_EXPRESSION_H
#define ASSETS_EXPRESSION_EXPRESSION_H

#include <wildkin/assets.h>
#include <wildkin/assets/expression.h>

const wk_expression *compile_expression(wk_assets *service, wk_arena *arena, const char *text,
                                        const wk_symbols *symbols, wk_expression_error *error);
wk_value evaluate_expression(const wk_expression *expression, const wk_evaluation *evaluation);

static inline bool is_array_type(wk_value_type type)
{
    return type >= WK_VALUE_NUMBERS;
}

/* WK_VALUE_EMPTY for what no array can hold. */
wk_value_type array_type_of(wk_value_type item);
bool types_agree(wk_value_type a, wk_value_type b);
/* Such as "a list of numbers". */
const char *type_words(wk_value_type type);

#endif
