/* Running the program for its JSON, and searching the result. */
#ifndef TESTS_COMPAT_H
#define TESTS_COMPAT_H

#include "harness.h"

#include <string.h>

/* The caller deletes it. */
static inline cJSON *json_from(const char *arguments)
{
    run_result result = run_shell(PROGRAM " %s --format json", arguments);
    cJSON *json = cJSON_Parse(result.out);
    if (!json) {
        fail_msg("wildkin %s printed no JSON:\n%s", arguments, result.err);
    }
    return json;
}

static inline bool says(const cJSON *object, const char *key, const char *text)
{
    return strcmp(string_at(object, key), text) == 0;
}

/* The item of a list of element types that has the same kind and name as `like`, or NULL. */
static inline const cJSON *same_type_in(const cJSON *list, const cJSON *like)
{
    for (const cJSON *type = list->child; type; type = type->next) {
        if (says(type, "name", string_at(like, "name")) &&
            says(type, "kind", string_at(like, "kind"))) {
            return type;
        }
    }
    return NULL;
}

#endif
