/* The types of the expression language's values: which agree, and what messages call them. */
#include "expression/expression.h"

wk_value_type array_type_of(wk_value_type item)
{
    switch (item) {
    case WK_VALUE_NUMBER:
        return WK_VALUE_NUMBERS;
    case WK_VALUE_STRING:
        return WK_VALUE_STRINGS;
    case WK_VALUE_BOOL:
        return WK_VALUE_BOOLS;
    default:
        return WK_VALUE_EMPTY;
    }
}

bool types_agree(wk_value_type a, wk_value_type b)
{
    bool arrays = is_array_type(a) && is_array_type(b);
    return a == b || (arrays && (a == WK_VALUE_EMPTY || b == WK_VALUE_EMPTY));
}

const char *type_words(wk_value_type type)
{
    static const char *const words[] = {
        [0] = "nothing",
        [WK_VALUE_NUMBER] = "a number",
        [WK_VALUE_STRING] = "text",
        [WK_VALUE_BOOL] = "true or false",
        [WK_VALUE_ENTITY] = "an entity",
        [WK_VALUE_NUMBERS] = "a list of numbers",
        [WK_VALUE_STRINGS] = "a list of texts",
        [WK_VALUE_BOOLS] = "a list of true and false",
        [WK_VALUE_EMPTY] = "a list",
    };
    return words[type < WK_COUNT(words) ? type : 0];
}
