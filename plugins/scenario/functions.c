/* Functions that let a written scenario say exactly how a world was. */
#include "scenario.h"

#include <math.h>
#include <stdio.h>
#include <wildkin/assets/expression.h>

#define NEAR 0.01

static void call_near(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    (void)plugin;
    result->boolean = fabs(arguments[0].number - arguments[1].number) <= NEAR;
}

/* It becomes a subject, so that a failure explains it as it would one with a name. */
static void call_entity(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    scenario *self = plugin->instance;
    char id[32];
    snprintf(id, sizeof id, "%.17g", arguments[0].number);
    result->entity = wk_find_entity(plugin, id);
    uint32_t index = 0;
    while (index < self->subject_count && self->subjects[index] != result->entity) {
        index++;
    }
    if (result->entity && index == self->subject_count && index < MAX_SUBJECTS) {
        self->subjects[self->subject_count++] = result->entity;
    }
}

void add_functions(wk_plugin *plugin)
{
    WK_ADD_FUNCTION(plugin, .name = "near", .help = "Whether two numbers are within 0.01.",
                    .arguments = {WK_VALUE_NUMBER, WK_VALUE_NUMBER}, .result = WK_VALUE_BOOL,
                    .call = call_near);
    WK_ADD_FUNCTION(plugin, .name = "entity", .help = "The entity with this id, or nobody.",
                    .arguments = {WK_VALUE_NUMBER}, .result = WK_VALUE_ENTITY, .call = call_entity);
}
