/* Sensors, actions, motions and filters as kinds of element. */
#ifndef INSTRUCTION_KINDS_H
#define INSTRUCTION_KINDS_H

#include "compile/builder.h"

/* What every element of a kind may have written beside its own attributes. */
typedef struct common_config {
    bool once;
    bool enabled;
    modifiers modifiers;
} common_config;

typedef enum family { SENSOR, ACTION, MOTION, FILTER } family;

/* The kinds whose descriptors begin like a wk_role_element, and which this plugin calls. */
typedef struct own_kind {
    const char *name;
    const char *noun;
    const char *help;
    family family;
    wk_layout common;
} own_kind;

/* NULL past the last. */
const own_kind *own_kind_at(uint32_t index);
/* NULL for a kind that another plugin calls, as `movement` does controllers. */
const own_kind *find_own_kind(const char *name);
/* `kind` and `type` may be NULL. */
common_config read_common(builder *build, const own_kind *kind, const wk_entry *type,
                          const wk_json *object);

/* wrappers.c: gives a wrapper what it takes from the element beneath it. */
void complete_wrapper(builder *build, family of, element *wrapper);

#endif
