/* Flocks as `get`, `stats`, selectors and scenarios see them. */
#include "flocks.h"

#include <wildkin/assets/expression.h>
#include <wildkin/command.h>

static const char *status_of(const flock *group, wk_entity entity)
{
    if (entity == group->leader) {
        return "leader";
    }
    if (entity == group->interim_leader) {
        return "interim_leader";
    }
    for (uint32_t i = 0; group->has_joiners && i < group->members.count; i++) {
        if (member_at(group, i)->entity == entity && member_at(group, i)->joining) {
            return "joining";
        }
    }
    return "member";
}

static void report_flock(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const flock *group = flock_of(plugin->instance, entity);
    if (!group) {
        wk_put_json(reply, "flock", "null");
        return;
    }
    wk_put_object(reply, "flock");
    wk_put_entity(reply, "id", flock_id_of(plugin->instance, entity));
    wk_put_entity(reply, "leader", acting_leader(group));
    wk_put_number(reply, "size", group->members.count);
    wk_put_string(reply, "status", status_of(group, entity));
    wk_put_end(reply);
}

static void report_count(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const flocks *self = plugin->instance;
    wk_put_number(reply, "flocks", self->flocks->count);
}

typedef struct leaders_arguments {
    wk_list members; /* of wk_text, so that one who has just left the world is no error */
} leaders_arguments;

static const wk_field leaders_fields[] = {
    WK_TEXT(leaders_arguments, members, "who", .list = true, .required = true,
            .help = "A member of each flock."),
};

static wk_status run_leaders(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const wk_list *members = &((const leaders_arguments *)arguments)->members;
    wk_put_list(reply, "leaders");
    for (uint32_t i = 0; i < members->count; i++) {
        const char *who = wk_spelling(plugin, WK_ITEMS(wk_text, *members)[i]);
        const flock *group = flock_of(plugin->instance, wk_find_entity(plugin, who));
        wk_put_entity(reply, NULL, group ? acting_leader(group) : 0);
    }
    wk_put_end(reply);
    return WK_OK;
}

static void call_size(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const flock *group = flock_of(plugin->instance, arguments[0].entity);
    result->number = group ? group->members.count : 0;
}

static void call_leader(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const flock *group = flock_of(plugin->instance, arguments[0].entity);
    result->entity = group ? acting_leader(group) : 0;
}

static void call_status(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const flock *group = flock_of(plugin->instance, arguments[0].entity);
    result->string = group ? status_of(group, arguments[0].entity) : "";
}

static void call_member(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const flock *group = flock_of(plugin->instance, arguments[0].entity);
    double index = arguments[1].number;
    bool exists = group && index >= 0 && index < group->members.count;
    result->entity = exists ? member_at(group, (uint32_t)index)->entity : 0;
}

typedef struct flock_choice {
    wk_entity who;
} flock_choice;

static const wk_field choice_fields[] = {
    WK_ENTITY(flock_choice, who, "who", .required = true, .help = "A member, or the flock's id."),
};

static wk_status select_members(wk_plugin *plugin, const void *arguments, wk_list *selected)
{
    const flocks *self = plugin->instance;
    wk_entity who = ((const flock_choice *)arguments)->who;
    const flock *group = wk_get(self->flocks, who);
    group = group ? group : flock_of(self, who);
    if (!group) {
        return refuse_loner(plugin, who);
    }
    for (uint32_t i = 0; i < group->members.count; i++) {
        *(wk_entity *)wk_list_push(plugin, selected, sizeof(wk_entity)) =
            member_at(group, i)->entity;
    }
    return WK_OK;
}

void add_reports(wk_plugin *plugin)
{
    WK_ADD_SELECTOR(plugin, .name = "flock", .config = WK_LAYOUT(flock_choice, choice_fields),
                    .select = select_members, .help = "All the members of a flock.");
    WK_ADD_REPORTER(plugin, "get", report_flock);
    WK_ADD_REPORTER(plugin, "stats", report_count);
    WK_ADD_COMMAND(plugin, .name = "leaders", .run = run_leaders, .read_only = true,
                   .config = WK_LAYOUT(leaders_arguments, leaders_fields),
                   .help = "Tells who leads the flock of each of these; null for one in none.");
    WK_ADD_FUNCTION(plugin, .name = "flock_size", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_NUMBER, .call = call_size,
                    .help = "How many its flock has; 0 when it is in none.");
    WK_ADD_FUNCTION(plugin, .name = "leader", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_ENTITY, .call = call_leader,
                    .help = "Who leads its flock at present.");
    WK_ADD_FUNCTION(plugin, .name = "flock_status", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_STRING, .call = call_status,
                    .help = "joining, member, leader or interim_leader; empty in no flock.");
    WK_ADD_FUNCTION(plugin, .name = "mate", .arguments = {WK_VALUE_ENTITY, WK_VALUE_NUMBER},
                    .result = WK_VALUE_ENTITY, .call = call_member,
                    .help =
                        "The member of its flock with this index, from 0, in order of joining.");
}
