/* Parameters, and computing values from them. */
#ifndef ASSETS_READER_SCOPE_H
#define ASSETS_READER_SCOPE_H

#include <wildkin/assets.h>
#include <wildkin/assets/expression.h>

typedef struct parameter {
    const char *name;
    uint64_t hash;
    const wk_json *literal; /* stands where the value came from; NULL if it had an error */
    wk_value value;
} parameter;

struct wk_scope {
    const wk_scope *outer;
    parameter *parameters;
    uint32_t count;
    uint32_t uses; /* how often an expression has named one of them */
};

/* Evaluates the expression that the string `text` holds, as a literal standing at that string.
 * NULL, with an error, when it cannot be. */
const wk_json *compute_expression(wk_reader *reader, const wk_scope *scope, const wk_json *text);

/* False for what no expression can give: null, an object, or a list that is not uniform. */
bool value_of_literal(wk_reader *reader, const wk_json *literal, wk_value *value);
/* `entry` is a parameter of the reader's object; `override`, unless NULL, gives it its value. */
void check_parameter_used(wk_reader *reader, const wk_json *entry, const wk_json *override);

#endif
