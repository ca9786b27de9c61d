/* Runs the interaction instruction for each player nearby, and takes their key presses. */
#include "interaction.h"

#include <wildkin/assets/expression.h>
#include <wildkin/instruction/roles.h>

typedef struct visit_keys {
    bool written;
} visit_keys;

typedef struct visits {
    wk_list visitors; /* of visitor, oldest player first */
    uint32_t current; /* within a pass: one more than the visitor's index */
} visits;

static const wk_field visitor_fields[] = {
    WK_ENTITY(visitor, player, "player", .help = "The player."),
    WK_BOOL(visitor, prompt.set, "prompted", .help = "SetInteractable has run for this player."),
    WK_BOOL(visitor, prompt.interactable, "interactable", .help = "The player may use the NPC."),
    WK_BOOL(visitor, prompt.shown, "show_prompt", .help = "The player is shown the key to press."),
    WK_TEXT(visitor, prompt.hint, "hint", .help = "What the player is told that it would do."),
    WK_BOOL(visitor, pressed, "pressed", .help = "The player's use of the NPC is waiting."),
    WK_NAME(visitor, context, "context", .help = "The context of that use."),
    WK_NAME(visitor, tool_context, "tool_context", .help = "That of the tool in their hand."),
};
static const wk_layout visitor_layout = WK_LAYOUT(visitor, visitor_fields);

static const wk_field visits_fields[] = {
    WK_RECORD(visits, visitors, "visitors", .list = true, .layout = &visitor_layout,
              .help = "The players within reach."),
};

static const wk_field prompt_event_fields[] = {
    WK_ENTITY(wk_prompt_event, player, "player", .help = "The player concerned."),
    WK_BOOL(wk_prompt_event, interactable, "interactable", .help = "Whether it may be used."),
    WK_BOOL(wk_prompt_event, shown, "show_prompt", .help = "Whether to show the key."),
    WK_TEXT(wk_prompt_event, hint, "hint", .help = "The translation key of the hint, or null."),
};

static const wk_field use_event_fields[] = {
    WK_ENTITY(wk_interacted_event, player, "player", .help = "Who used it."),
    WK_NAME(wk_interacted_event, context, "context",
            .help = "How, such as Shear; null for the plain key."),
};

visitor *current_visitor(const wk_npc *npc)
{
    visits *state = wk_keys_state(npc, interaction_of(npc->npcs)->interaction_keys);
    return state && state->current ? &WK_ITEMS(visitor, state->visitors)[state->current - 1] : NULL;
}

void require_interaction(wk_reader *reader, void *config)
{
    (void)config;
    wk_context context = wk_context_of(reader);
    if (context != WK_CONTEXT_INTERACTION && context != WK_CONTEXT_UNKNOWN) {
        wk_problem(reader, WK_ERROR, NULL, "wrong-context",
                   "%s works only inside InteractionInstruction", reader->thread->call.entry->name);
    }
}

static wk_visit visit_of(const wk_npc *npc)
{
    const visitor *guest = current_visitor(npc);
    if (guest) {
        return (wk_visit){guest->player, guest->context, guest->pressed};
    }
    const applied_visit *applying = &interaction_of(npc->npcs)->applying;
    return applying->npc == npc->id ? applying->visit : (wk_visit){0};
}

/* One NPC's events are delivered in order, so this tells the `apply` of each action that follows
 * which pass reached it. */
static void mark_pass(const wk_npc *npc, wk_visit visit)
{
    const interaction_plugin *self = interaction_of(npc->npcs);
    wk_emit(self->plugin, self->events.visit, npc->id, &visit, sizeof visit);
}

static void hear_of_pass(wk_plugin *plugin, const wk_event *event)
{
    instance_of(plugin)->applying =
        (applied_visit){event->entity, *(const wk_visit *)event->payload};
}

static visitor *admit(wk_plugin *plugin, visits *state, wk_entity player)
{
    wk_list *list = &state->visitors;
    uint32_t index = 0;
    while (index < list->count && WK_ITEMS(visitor, *list)[index].player < player) {
        index++;
    }
    if (index == list->count || WK_ITEMS(visitor, *list)[index].player != player) {
        visitor *gap = insert_at(plugin, list, sizeof *gap, index);
        *gap = (visitor){.player = player};
    }
    return &WK_ITEMS(visitor, *list)[index];
}

typedef struct visitor_scan {
    wk_plugin *plugin;
    visits *state;
} visitor_scan;

static bool mark_near(void *context, const wk_neighbour *player)
{
    const visitor_scan *call = context;
    admit(call->plugin, call->state, player->entity)->near = true;
    return true;
}

static void announce_prompt(const wk_npc *npc, const visitor *guest, prompt before)
{
    const interaction_plugin *self = interaction_of(npc->npcs);
    prompt now = guest->prompt;
    if (now.interactable != before.interactable || now.shown != before.shown ||
        now.hint != before.hint) {
        wk_prompt_event event = {guest->player, now.interactable, now.shown, now.hint};
        wk_emit(self->plugin, self->events.interactable_changed, npc->id, &event, sizeof event);
    }
}

static void serve_visitors(wk_npc *npc, const void *config, void *memory)
{
    (void)config;
    visits *state = memory;
    if (!wk_has_context(npc->instructions, npc->role, WK_CONTEXT_INTERACTION)) {
        return;
    }
    visitor_scan call = {wk_plugin_of(npc), state};
    wk_query reach = {
        .kinds = WK_BODY_PLAYER, .centre = npc->body->position, .range = INTERACTION_RANGE};
    wk_each_nearby(npc->world, &reach, mark_near, &call);
    for (uint32_t i = 0; i < state->visitors.count;) {
        visitor *guest = &WK_ITEMS(visitor, state->visitors)[i];
        prompt before = guest->prompt;
        if (guest->near) {
            state->current = ++i;
            mark_pass(npc, visit_of(npc));
            wk_run_context(npc, WK_CONTEXT_INTERACTION);
            state->current = 0;
            *guest = (visitor){.player = guest->player, .prompt = guest->prompt};
            announce_prompt(npc, guest, before);
        } else {
            guest->prompt = (prompt){0};
            announce_prompt(npc, guest, before);
            wk_list_remove(&state->visitors, sizeof *guest, i);
        }
    }
    if (state->visitors.count > 0) {
        mark_pass(npc, (wk_visit){0});
    }
}

static void note_instruction(wk_reader *reader, void *config)
{
    ((visit_keys *)config)->written = wk_written(reader, "InteractionInstruction") != NULL;
}

static bool has_instruction(const void *config)
{
    return ((const visit_keys *)config)->written;
}

wk_status require_meeting(const interaction_plugin *self, wk_entity player, wk_entity npc)
{
    if (require_living_player(self->plugin, self->npcs, player) != WK_OK ||
        require_living(self->plugin, self->npcs, npc) != WK_OK) {
        return WK_FAILED;
    }
    const wk_body *body = wk_body_of(self->world, npc);
    if (!wk_role_of(self->npcs, npc) || body->unloaded) {
        return wk_fail(self->plugin, "that is not an NPC whose role is running");
    }
    double distance = wk_distance(body->position, wk_body_of(self->world, player)->position);
    if (distance > INTERACTION_RANGE) {
        return wk_fail(self->plugin, "the NPC is %.1f blocks away, and a player reaches %g",
                       distance, INTERACTION_RANGE);
    }
    return WK_OK;
}

typedef struct interact_arguments {
    wk_entity player;
    wk_entity npc;
    wk_name context;
} interact_arguments;

static const wk_field interact_fields[] = {
    WK_ENTITY(interact_arguments, player, "player", .required = true, .help = "Who presses."),
    WK_ENTITY(interact_arguments, npc, "who", .required = true, .help = "The NPC."),
    WK_NAME(interact_arguments, context, "context", .help = "A tool's way of use, such as Shear."),
};

static wk_status interact(wk_npcs *npcs, wk_entity player, wk_entity used, wk_name context)
{
    interaction_plugin *self = interaction_of(npcs);
    wk_plugin *plugin = self->plugin;
    wk_npc npc;
    if (require_meeting(self, player, used) != WK_OK || !wk_open_npc(npcs, used, &npc)) {
        return WK_FAILED;
    }
    if (wk_is_busy(&npc)) {
        return wk_fail(plugin, "the NPC is busy: %s is one of its BusyStates",
                       wk_spelling(plugin, wk_current_state(&npc).main));
    }
    if (wk_has_context(npc.instructions, npc.role, WK_CONTEXT_INTERACTION)) {
        visitor *guest = admit(plugin, wk_keys_state(&npc, self->interaction_keys), player);
        guest->pressed = true;
        guest->context = context;
        wk_name tool = wk_held_item(npcs, player, WK_MAIN_HAND);
        guest->tool_context = context ? 0 : context_of_tool(self, tool);
    }
    wk_interacted_event event = {player, context};
    wk_emit(plugin, self->events.interacted, used, &event, sizeof event);
    return WK_OK;
}

static wk_status run_interact(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const interact_arguments *use = arguments;
    return interact(instance_of(plugin)->npcs, use->player, use->npc, use->context);
}

static const visits *visits_of(wk_plugin *plugin, wk_entity entity)
{
    interaction_plugin *self = plugin->instance;
    return keys_state_of(self->npcs, entity, self->interaction_keys);
}

static void report_visitors(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const visits *state = visits_of(plugin, entity);
    if (state) {
        wk_put_field(reply, "visitors", &visits_fields[0], &state->visitors);
    }
}

static void call_interactable(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const visits *state = visits_of(plugin, arguments[0].entity);
    result->boolean = false;
    for (uint32_t i = 0; state && i < state->visitors.count; i++) {
        const visitor *guest = &WK_ITEMS(visitor, state->visitors)[i];
        result->boolean |= guest->player == arguments[1].entity && guest->prompt.interactable;
    }
}

wk_status add_visits(wk_plugin *plugin)
{
    interaction_plugin *self = plugin->instance;
    self->events.visit =
        WK_ADD_EVENT(plugin, .name = "interaction_pass", .internal = true,
                     .help = "The actions that follow ran for this player.", .apply = hear_of_pass);
    self->events.interacted =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_INTERACTED, .help = "A player has used it.",
                     .config = WK_LAYOUT(wk_interacted_event, use_event_fields));
    self->events.interactable_changed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_INTERACTABLE_CHANGED,
                     .help = "What a player can do with it has changed.",
                     .config = WK_LAYOUT(wk_prompt_event, prompt_event_fields));
    self->interaction_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "interaction", .help = "Runs its InteractionInstruction.",
                         .config = {.size = sizeof(visit_keys)},
                         .state = WK_LAYOUT(visits, visits_fields), .build = note_instruction,
                         .wanted = has_instruction, .before = serve_visitors, .early = true);
    WK_ADD_COMMAND(plugin, .name = "interact", .help = "Has a player use an NPC.",
                   .config = WK_LAYOUT(interact_arguments, interact_fields), .run = run_interact);
    WK_ADD_REPORTER(plugin, "get", report_visitors);
    WK_ADD_FUNCTION(plugin, .name = "interactable", .help = "Whether an NPC lets a player use it.",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_ENTITY}, .result = WK_VALUE_BOOL,
                    .call = call_interactable);
    return wk_provide_interaction(plugin, self->npcs,
                                  &(wk_interaction_table){.visit = visit_of, .interact = interact});
}
