/* Reading lists of actions. */
#include "compile/builder.h"

#include <wildkin/assets/reader.h>

static int32_t priority_of(const void *item)
{
    return (*(const element *const *)item)->priority;
}

static void gather_actions(builder *build, const wk_json *value, wk_list *actions)
{
    visit opened;
    if (value->type == WK_JSON_ARRAY) {
        for (const wk_json *item = value->child; item; item = item->next) {
            const wk_element *action = read_element(&build->reader, "Action", item);
            if (action) {
                APPEND(build, *actions, const element *) = element_of(action);
            }
        }
    } else if (!is_reference(build, value)) {
        FAULT(build, value, "wrong-type",
              "Actions must be a list, as in [{\"Type\": ...}], or a Reference to an ActionList");
        skim(build, value);
    } else if ((value = open_reference(build, "ActionList", value, &opened))) {
        gather_actions(build, value, actions);
        close_reference(build, &opened);
    }
}

action_list read_actions(builder *build, const wk_json *value)
{
    wk_list actions = {0};
    if (value) {
        gather_actions(build, value, &actions);
    }
    sort_by_priority(build, &actions, sizeof(const element *), priority_of);
    return (action_list){.items = actions.items, .count = actions.count};
}

void arrange_actions(builder *build, action_list *list, bool blocking, bool atomic)
{
    list->atomic = atomic;
    list->is_plain = !blocking;
    for (uint32_t i = 0; i < list->count; i++) {
        const element *action = list->items[i];
        list->is_plain &= !action->latch.mask && !action->gate && !action->needs &&
                          !((const wk_action *)action->type)->ready;
    }
    if (!blocking || list->count == 0) {
        return;
    }
    list->cursor_offset = reserve_integer(build, sizeof(int16_t));
    reset_bytes(build, list->cursor_offset, sizeof(int16_t), BY_ANY_RESET);
    for (uint32_t i = 0; i < list->count; i++) {
        ((element *)list->items[i])->holds_list = true;
    }
}

static void read_action_list(wk_reader *reader, const wk_field *field, const wk_json *value,
                             void *member)
{
    if (builder_of(reader)) {
        *(action_list *)member = read_actions(builder_of(reader), value);
    } else {
        wk_problem(reader, WK_ERROR, value, "wrong-context", "%s may only be used in a role",
                   field->name);
    }
}

void add_action_lists(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "action list", .help = "A list of actions.",
                     .value_size = sizeof(action_list), .elements = "Action",
                     .read = read_action_list);
    WK_ADD_STRUCTURE(plugin, .name = "ActionList",
                     .help = "A list of actions, or a Reference to a component that holds one.");
}
