/* Elements that hold others, hand data on, and hear moments: instruction.h as a mod uses it. */
#include <wildkin/instruction/composite.h>
#include <wildkin/instruction/roles.h>
#include <wildkin/movement.h>

static void count(const wk_npc *npc, const char *counter, double amount)
{
    wk_add_to_counter(npc, wk_intern(wk_plugin_of(npc), counter), amount);
}

typedef struct holder {
    const wk_element *inner;
} holder;

static const wk_field action_fields[] = {
    WK_ELEMENT(holder, inner, "Action", .kind = "Action", .required = true, .help = "What to do."),
};

static const wk_field motion_fields[] = {
    WK_ELEMENT(holder, inner, "Motion", .kind = "BodyMotion", .required = true, .help = "How."),
};

static bool counted_ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    return wk_action_ready(npc, ((const holder *)config)->inner, info);
}

static wk_progress counted_run(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    count(npc, "runs", 1);
    return wk_action_run(npc, ((const holder *)config)->inner, info);
}

static void halved_start(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    wk_motion_start(npc, ((const holder *)config)->inner, info);
}

static wk_progress halved_steer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    wk_progress progress = wk_motion_steer(npc, ((const holder *)config)->inner, info);
    wk_steering_of(npc)->velocity = wk_scale(wk_steering_of(npc)->velocity, 0.5);
    return progress;
}

static void halved_stop(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    (void)state;
    wk_motion_stop(npc, ((const holder *)config)->inner, reason);
}

static void north_prepare(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)config;
    (void)info;
    count(npc, "offers", 1);
}

static void north_start(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    count(npc, "starts", 1);
}

static wk_progress north_steer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    wk_steering_of(npc)->velocity = wk_vec(0, 0, -1);
    return WK_RUNNING;
}

static void north_stop(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    (void)config;
    (void)state;
    (void)reason;
    count(npc, "stops", 1);
}

static bool scent_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    found->custom_type = wk_intern(wk_plugin_of(npc), "scent");
    found->custom[3] = 7;
    found->values.set = WK_PASSES_MAX_RANGE;
    found->values.max_range = 2;
    return true;
}

static void scent_done(wk_npc *npc, const void *config, void *state)
{
    (void)config;
    (void)state;
    count(npc, "done", 1);
}

static wk_progress sniff(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    if (info->custom_type == wk_intern(wk_plugin_of(npc), "scent")) {
        count(npc, "scent", info->custom[3]);
        count(npc, "range", info->values.set & WK_PASSES_MAX_RANGE ? info->values.max_range : 0);
    }
    return WK_DONE;
}

static void hear(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)config;
    (void)state;
    wk_log(wk_plugin_of(npc), WK_WARNING, "%s heard %d.", npc->element->entry->registry, moment);
}

static bool pass(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)npc;
    (void)config;
    (void)state;
    return candidate != 0;
}

static void collect(wk_npc *npc, const void *config, void *state, wk_entity entity, bool matched)
{
    (void)config;
    (void)state;
    (void)entity;
    count(npc, "collected", matched);
}

/* The most badly hurt comes first, and the unhurt not at all. */
static int32_t rank_by_health(wk_npc *npc, const void *config, wk_entity candidate)
{
    (void)config;
    const wk_creature *creature = wk_creature_of(npc->npcs, candidate);
    return creature->health < creature->max_health ? (int32_t)creature->health : -1;
}

static void describe_plinth(const void *config, wk_abilities *abilities)
{
    (void)config;
    abilities->top_speed = 1;
}

static void stay_put(wk_npc *npc, const void *config, void *state, const wk_drive *drive)
{
    (void)config;
    (void)state;
    (void)drive;
    npc->body->velocity = wk_vec(0, 0, 0);
}

typedef struct question {
    wk_entity who;
    wk_name first;
    wk_name second;
} question;

static const wk_field history_fields[] = {
    WK_ENTITY(question, who, "who", .required = true, .help = "An NPC."),
};

static wk_status tell_history(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_npc npc;
    if (!wk_open_npc(wk_npc_service(plugin), ((const question *)arguments)->who, &npc)) {
        return wk_fail(plugin, "that is no NPC");
    }
    wk_put_list(reply, "left");
    for (uint32_t i = 0; wk_past_state(&npc, i, NULL).main; i++) {
        int64_t tick = 0;
        wk_put_name(reply, NULL, wk_past_state(&npc, i, &tick).main);
        wk_put_number(reply, NULL, (double)tick);
    }
    wk_put_end(reply);
    return WK_OK;
}

static const wk_field compare_fields[] = {
    WK_NAME(question, first, "first", .required = true, .help = "A role."),
    WK_NAME(question, second, "second", .required = true, .help = "Another."),
};

static wk_status compare(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const question *asked = arguments;
    wk_instructions *instructions = wk_instruction_service(plugin);
    const char *problem = NULL;
    const wk_role *first = wk_find_role(instructions, asked->first, 0, &problem);
    const wk_role *second = first ? wk_find_role(instructions, asked->second, 0, &problem) : NULL;
    if (!second) {
        return wk_fail(plugin, "%s", problem);
    }
    wk_compare_roles(instructions, first, second, reply);
    wk_put_number(reply, "count", wk_compare_roles(instructions, first, second, NULL));
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "Counted", .help = "Counts the runs of an action.",
                  .config = WK_LAYOUT(holder, action_fields), .ready = counted_ready,
                  .run = counted_run);
    WK_ADD_BODY_MOTION(plugin, .name = "Halved", .help = "Runs a motion at half its speed.",
                       .config = WK_LAYOUT(holder, motion_fields), .start = halved_start,
                       .steer = halved_steer, .stop = halved_stop);
    WK_ADD_BODY_MOTION(plugin, .name = "North", .help = "Goes flat out.", .prepare = north_prepare,
                       .start = north_start, .steer = north_steer, .stop = north_stop,
                       .notify = hear);
    WK_ADD_HEAD_MOTION(plugin, .name = "North", .help = "Listens.", .steer = north_steer,
                       .notify = hear);
    WK_ADD_SENSOR(plugin, .name = "Scent", .help = "Hands on its own data.", .provides = WK_CUSTOM,
                  .matches = scent_matches, .done = scent_done, .notify = hear);
    WK_ADD_ACTION(plugin, .name = "Sniff", .help = "Counts that data.", .needs = WK_CUSTOM,
                  .run = sniff, .notify = hear);
    WK_ADD_FILTER(plugin, .name = "Anyone", .help = "Listens.", .passes = pass, .notify = hear);
    WK_ADD_COLLECTOR(plugin, .name = "Census", .help = "Listens.", .collect = collect,
                     .notify = hear);
    WK_ADD_PRIORITISER(plugin, .name = "Weakest", .help = "Prefers the hurt.",
                       .rank = rank_by_health, .notify = hear);
    WK_ADD_CONTROLLER(plugin, .name = "Plinth", .help = "Listens.", .describe = describe_plinth,
                      .move = stay_put, .notify = hear);
    WK_ADD_COMMAND(plugin, .name = "history", .help = "Lists the states that an NPC has left.",
                   .config = WK_LAYOUT(question, history_fields), .run = tell_history);
    return WK_ADD_COMMAND(plugin, .name = "compare", .help = "Compares two roles.",
                          .config = WK_LAYOUT(question, compare_fields), .run = compare);
}

WK_PLUGIN(.name = "caller_of_elements", .version = "1.0.0", .needs = "movement", .start = start);
