/* Objectives, which are sets of tasks done in turn, and the tasks that players have open. */
#include "interaction.h"

#include <wildkin/assets/expression.h>

#define MAX_REWARD_KINDS 64

typedef struct task_terms {
    wk_name id;
    wk_name type;
    int32_t count;
    wk_name animation;
} task_terms;

typedef struct task_set {
    wk_list tasks; /* of task_terms */
} task_set;

typedef struct completion {
    wk_asset_ref reward;
} completion;

typedef struct objective {
    wk_list sets;
    wk_list completions;
} objective;

static const wk_field terms_fields[] = {
    WK_NAME(task_terms, id, "TaskId", .help = "The name by which HasTask knows it."),
    WK_NAME(task_terms, type, "Type", .help = "Its kind, which names it if TaskId does not."),
    WK_INT(task_terms, count, "Count", .fallback = 1, WK_ABOVE(0),
           .help = "How many times it must be done."),
    WK_NAME(task_terms, animation, "AnimationIdToPlay", .help = "What the NPC plays then."),
};
static const wk_layout terms_layout = WK_LAYOUT(task_terms, terms_fields);

static const wk_field set_fields[] = {
    WK_RECORD(task_set, tasks, "Tasks", .list = true, .layout = &terms_layout,
              .help = "Tasks that are open together."),
};
static const wk_layout set_layout = WK_LAYOUT(task_set, set_fields);

static const wk_field completion_fields[] = {
    WK_DROP_LIST(completion, reward, "DropList", .help = "Items for the player."),
};
static const wk_layout completion_layout = WK_LAYOUT(completion, completion_fields);

static const wk_field objective_fields[] = {
    WK_RECORD(objective, sets, "TaskSets", .list = true, .layout = &set_layout,
              .help = "Its stages, in order."),
    WK_RECORD(objective, completions, "Completions", .list = true, .layout = &completion_layout,
              .help = "Its rewards."),
};

typedef struct open_task {
    wk_name id;
    wk_name objective;
    int32_t stage;
    int32_t remaining;
    wk_name animation;
} open_task;

typedef struct task_list {
    wk_list tasks; /* of open_task */
} task_list;

static const wk_field open_task_fields[] = {
    WK_NAME(open_task, id, "id", .help = "The task."),
    WK_NAME(open_task, objective, "objective", .help = "The objective that it is part of, if any."),
    WK_INT(open_task, stage, "stage", .help = "Which of that objective's sets, from 0."),
    WK_INT(open_task, remaining, "remaining", WK_AT_LEAST(0),
           .help = "How many more times it must be done."),
    WK_NAME(open_task, animation, "animation", .help = "What an NPC plays on completing it."),
};
static const wk_layout open_task_layout = WK_LAYOUT(open_task, open_task_fields);

static const wk_field task_list_fields[] = {
    WK_RECORD(task_list, tasks, "tasks", .list = true, .layout = &open_task_layout,
              .help = "What is still to do."),
};

static const wk_field objective_event_fields[] = {
    WK_NAME(wk_task_event, objective, "objective", .help = "The objective."),
    WK_ENTITY(wk_task_event, npc, "npc", .help = "The NPC that saw to it, or null."),
};

static const wk_field task_event_fields[] = {
    WK_NAME(wk_task_event, task, "task", .help = "The task."),
    WK_NAME(wk_task_event, objective, "objective", .help = "What it was part of, or null."),
    WK_ENTITY(wk_task_event, npc, "npc", .help = "The NPC that completed it, or null."),
};

/* The player's first task that has this id, or that belongs to this objective. */
static open_task *find_task(const interaction_plugin *self, wk_entity player, wk_name id,
                            wk_name part_of)
{
    const task_list *open = wk_get(self->tasks, player);
    for (uint32_t i = 0; open && i < open->tasks.count; i++) {
        open_task *task = &WK_ITEMS(open_task, open->tasks)[i];
        if (task->id == id || (part_of && task->objective == part_of)) {
            return task;
        }
    }
    return NULL;
}

static void assign(interaction_plugin *self, wk_entity player, open_task task)
{
    task_list *open = wk_attach(self->plugin, self->tasks, player);
    *(open_task *)wk_list_push(self->plugin, &open->tasks, sizeof task) = task;
}

static void reward(interaction_plugin *self, wk_entity player, const objective *file)
{
    for (uint32_t i = 0; i < file->completions.count; i++) {
        wk_stack loot[MAX_REWARD_KINDS];
        uint32_t kinds =
            wk_roll_drops(self->npcs, &WK_ITEMS(completion, file->completions)[i].reward,
                          wk_random_of(self->plugin, player), loot, WK_COUNT(loot));
        for (uint32_t j = 0; j < kinds; j++) {
            wk_hand_over(self->npcs, self->world, player, loot[j]);
        }
    }
}

/* Opens the first set from `stage` on that has tasks; with none left, the objective is complete. */
static void advance(interaction_plugin *self, wk_entity player, wk_task_event cause, uint32_t stage)
{
    const objective *file = wk_find_asset(self->assets, self->objective_kind, cause.objective);
    for (; file && stage < file->sets.count; stage++) {
        const wk_list *tasks = &WK_ITEMS(task_set, file->sets)[stage].tasks;
        for (uint32_t i = 0; i < tasks->count; i++) {
            const task_terms *terms = &WK_ITEMS(task_terms, *tasks)[i];
            wk_name id = terms->id ? terms->id : terms->type;
            assign(self, player,
                   (open_task){id ? id : cause.objective, cause.objective, (int32_t)stage,
                               terms->count, terms->animation});
        }
        if (tasks->count > 0) {
            return;
        }
    }
    if (file) {
        reward(self, player, file);
    }
    wk_emit(self->plugin, self->events.objective_completed, player, &cause, sizeof cause);
}

static void start_objective(interaction_plugin *self, wk_entity player, wk_name id, wk_entity npc)
{
    if (!wk_player_of(self->world, player) || find_task(self, player, 0, id)) {
        return;
    }
    wk_task_event event = {.objective = id, .npc = npc};
    wk_emit(self->plugin, self->events.objective_started, player, &event, sizeof event);
    if (wk_find_asset(self->assets, self->objective_kind, id)) {
        advance(self, player, event, 0);
    } else {
        assign(self, player, (open_task){.id = id, .objective = id, .remaining = 1});
    }
}

static void complete_task(interaction_plugin *self, wk_entity player, wk_name id, wk_entity npc)
{
    open_task *task = find_task(self, player, id, 0);
    if (!task || --task->remaining > 0) {
        return;
    }
    wk_task_event event = {task->objective, npc, id};
    uint32_t next_stage = (uint32_t)task->stage + 1;
    wk_list *tasks = &((task_list *)wk_get(self->tasks, player))->tasks;
    wk_list_remove(tasks, sizeof *task, (uint32_t)(task - WK_ITEMS(open_task, *tasks)));
    wk_emit(self->plugin, self->events.task_completed, player, &event, sizeof event);
    if (event.objective && !find_task(self, player, 0, event.objective)) {
        advance(self, player, event, next_stage);
    }
}

typedef struct start_config {
    wk_asset_ref objective;
} start_config;

static const wk_field start_fields[] = {
    WK_ASSET(start_config, objective, "Objective", .kind = "Objective", .required = true,
             .help = "The id of a file under Objective/Objectives."),
};

static void build_start(wk_reader *reader, void *config)
{
    require_interaction(reader, config);
    if (!((const start_config *)config)->objective.id) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "Objective"), "wrong-type",
                   "Objective must be an id, since players' progress is kept under it");
    }
}

static void apply_start(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    wk_entity player = wk_interacting_player(npc);
    const start_config *start = config;
    start_objective(interaction_of(npc->npcs), player, start->objective.id, npc->id);
}

typedef struct has_task_config {
    wk_list ids; /* of wk_name */
} has_task_config;

static const wk_field has_task_fields[] = {
    WK_NAME(has_task_config, ids, "TasksById", .list = true, .required = true, .not_empty = true,
            .help = "Tasks, one of which the player must have."),
};

static bool has_task(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const wk_list *ids = &((const has_task_config *)config)->ids;
    visitor *guest = current_visitor(npc);
    for (uint32_t i = 0; guest && i < ids->count; i++) {
        if (find_task(interaction_of(npc->npcs), guest->player, WK_ITEMS(wk_name, *ids)[i], 0)) {
            guest->task = WK_ITEMS(wk_name, *ids)[i];
            return true;
        }
    }
    WK_FOUND(npc, "the player has none of TasksById");
    return false;
}

typedef struct complete_config {
    wk_animation_layer layer;
    wk_slot layer_memory;
    wk_name animation;
    bool plays;
} complete_config;

static const wk_field complete_fields[] = {
    WK_ANIMATION_LAYER(complete_config, layer, "Slot", .required = true,
                       .help = "The layer of animation."),
    WK_NAME(complete_config, animation, "Animation",
            .help = "What to play, if the task names no animation of its own."),
    WK_BOOL(complete_config, plays, "PlayAnimation", .fallback = true,
            .help = "Whether to play anything."),
};

static void build_complete(wk_reader *reader, void *config)
{
    require_interaction(reader, config);
    complete_config *complete = config;
    const wk_npcs *npcs = instance_of(wk_plugin_reading(reader))->npcs;
    complete->layer_memory = wk_claim_animation_layer(npcs, reader, complete->layer);
}

static wk_progress run_complete(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const complete_config *complete = config;
    const visitor *guest = current_visitor(npc);
    const open_task *task =
        guest ? find_task(interaction_of(npc->npcs), guest->player, guest->task, 0) : NULL;
    if (!task) {
        WK_FOUND(npc, "no HasTask sensor has found a task in this pass");
        return WK_DONE;
    }
    wk_name animation = task->animation ? task->animation : complete->animation;
    if (complete->plays && animation) {
        wk_play_animation(npc, complete->layer_memory, animation);
    }
    wk_apply_later(npc, &(wk_info){.entity = guest->player, .custom_type = guest->task});
    return WK_DONE;
}

static void apply_complete(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)config;
    complete_task(interaction_of(npc->npcs), info->entity, info->custom_type, npc->id);
}

typedef struct task_arguments {
    wk_entity player;
    wk_name id;
    bool done;
} task_arguments;

static const wk_field task_argument_fields[] = {
    WK_ENTITY(task_arguments, player, "player", .required = true, .help = "Whose task it is."),
    WK_NAME(task_arguments, id, "task", .required = true, .help = "The task's id."),
    WK_BOOL(task_arguments, done, "done", .keyword = true, .help = "Count it as done once."),
};

static wk_status run_task(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const task_arguments *asked = arguments;
    interaction_plugin *self = plugin->instance;
    if (require_living_player(self->plugin, self->npcs, asked->player) != WK_OK) {
        return WK_FAILED;
    }
    if ((find_task(self, asked->player, asked->id, 0) != NULL) != asked->done) {
        return wk_fail(plugin, "the player %s task %s", asked->done ? "has no" : "already has the",
                       wk_spelling(plugin, asked->id));
    }
    if (asked->done) {
        complete_task(self, asked->player, asked->id, 0);
    } else {
        assign(self, asked->player, (open_task){.id = asked->id, .remaining = 1});
    }
    return WK_OK;
}

static void report_tasks(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const task_list *open = wk_get(instance_of(plugin)->tasks, entity);
    if (open) {
        wk_put_field(reply, "tasks", &task_list_fields[0], &open->tasks);
    }
}

static void call_has_task(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_name id = wk_intern(plugin, arguments[1].string);
    result->boolean = find_task(plugin->instance, arguments[0].entity, id, 0) != NULL;
}

void add_tasks(wk_plugin *plugin)
{
    interaction_plugin *self = plugin->instance;
    self->tasks = WK_ADD_COMPONENT(plugin, .name = "tasks", .help = "A player's open tasks.",
                                   .state = WK_LAYOUT(task_list, task_list_fields), .hidden = true);
    self->events.objective_started = WK_ADD_EVENT(
        plugin, .name = WK_EVENT_OBJECTIVE_STARTED, .help = "A player takes on an objective.",
        .config = WK_LAYOUT(wk_task_event, objective_event_fields));
    self->events.objective_completed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_OBJECTIVE_COMPLETED, .help = "Its last task is done.",
                     .config = WK_LAYOUT(wk_task_event, objective_event_fields));
    self->events.task_completed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_TASK_COMPLETED, .help = "A player's task is done.",
                     .config = WK_LAYOUT(wk_task_event, task_event_fields));
    WK_ADD_ASSET_KIND(plugin, .name = "Objective", .help = "Tasks for a player, and rewards.",
                      .folder = "Objective/Objectives", .partial = true,
                      .config = WK_LAYOUT(objective, objective_fields),
                      .fallback = "it counts as one task of the same name");
    WK_ADD_ACTION(plugin, .name = "StartObjective", .help = "Gives the player an objective.",
                  .config = WK_LAYOUT(start_config, start_fields), .build = build_start,
                  .apply = apply_start);
    WK_ADD_SENSOR(plugin, .name = "HasTask", .help = "Matches if the player has one of some tasks.",
                  .config = WK_LAYOUT(has_task_config, has_task_fields),
                  .build = require_interaction, .matches = has_task);
    WK_ADD_ACTION(plugin, .name = "CompleteTask", .help = "Completes the task that HasTask found.",
                  .config = WK_LAYOUT(complete_config, complete_fields), .build = build_complete,
                  .run = run_complete, .apply = apply_complete);
    WK_ADD_COMMAND(plugin, .name = "task", .help = "Gives a player a task, or completes it.",
                   .config = WK_LAYOUT(task_arguments, task_argument_fields), .run = run_task);
    WK_ADD_REPORTER(plugin, "get", report_tasks);
    WK_ADD_FUNCTION(plugin, .name = "has_task", .help = "Whether a player has a task open.",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_BOOL,
                    .call = call_has_task);
}
