/* Variables, in which dialogue and quests keep their place. An NPC's own are slots of its role. A
 * player's are on the player, where every NPC sees them. */
#include "interaction.h"

#include <wildkin/assets/expression.h>

typedef wk_variable variable;

static const wk_field variable_fields[] = {
    WK_NAME(variable, name, "name", .help = "The variable."),
    WK_NAME(variable, value, "value", .help = "Its word, or null."),
    WK_NUMBER(variable, number, "number", .help = "Its number."),
};
static const wk_layout variable_layout = WK_LAYOUT(variable, variable_fields);

typedef struct variable_list {
    wk_list variables;
} variable_list;

static const wk_field variable_list_fields[] = {
    WK_RECORD(variable_list, variables, "variables", .list = true, .layout = &variable_layout,
              .help = "Those that NPCs have set."),
};

typedef enum scope { SCOPE_SELF, SCOPE_PLAYER } scope;

/* The attributes of both elements. */
typedef struct variable_config {
    wk_name name;
    scope scope;
    wk_slot target;
    wk_name value;
    double number;
    double change;
    wk_range range;
    bool ends_with_state;

    wk_slot memory;
    bool has_value;
    bool has_number;
} variable_config;

#define VARIABLE_FIELDS                                                                            \
    WK_NAME(variable_config, name, "Name", .required = true, .not_empty = true,                    \
            .help = "The variable."),                                                              \
        WK_CHOICE(variable_config, scope, "Scope", .choices = "Self|Player",                       \
                  .fallback_text = "Self", .help = "Whether it is the NPC's or the player's."),    \
        WK_TARGET_SLOT(variable_config, target, "TargetSlot", .fallback_text = "LockedTarget",     \
                       .help = "Where the player is, outside InteractionInstruction.")

static const wk_field setting_fields[] = {
    VARIABLE_FIELDS,
    WK_NAME(variable_config, value, "Value", .help = "Its new word; \"\" clears that."),
    WK_NUMBER(variable_config, number, "Number", .help = "Its new number."),
    WK_NUMBER(variable_config, change, "Add", .help = "What to add to its number."),
    WK_BOOL(variable_config, ends_with_state, "ResetOnStateChange",
            .help = "The variable is unset whenever the NPC's state or sub-state changes."),
};

static const wk_field testing_fields[] = {
    VARIABLE_FIELDS,
    WK_NAME(variable_config, value, "Value", .help = "The word that it must hold; \"\" for none."),
    WK_RANGE(variable_config, range, "Range", .help = "Where its number, at first 0, must lie."),
};

static void build_variable(wk_reader *reader, void *config)
{
    variable_config *use = config;
    use->has_value = wk_written(reader, "Value") != NULL;
    use->has_number = wk_written(reader, "Number") || wk_written(reader, "Range");
    if (use->scope == SCOPE_SELF) {
        const char *name = wk_spelling(wk_plugin_reading(reader), use->name);
        use->memory = wk_claim_slot(reader, WK_VARIABLE_FAMILY, name);
    } else if (use->ends_with_state) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "ResetOnStateChange"), "conflict",
                   "ResetOnStateChange is for the NPC's own variables, not for a player's");
    }
}

static wk_entity player_meant(const wk_npc *npc, const variable_config *use)
{
    const visitor *guest = current_visitor(npc);
    return guest ? guest->player : wk_target(npc, use->target);
}

static variable *find_variable(const interaction_plugin *self, wk_entity owner, wk_name name)
{
    const variable_list *kept = wk_get(self->player_variables, owner);
    for (uint32_t i = 0; kept && i < kept->variables.count; i++) {
        if (WK_ITEMS(variable, kept->variables)[i].name == name) {
            return &WK_ITEMS(variable, kept->variables)[i];
        }
    }
    return NULL;
}

static void assign(variable *changed, const variable_config *use)
{
    changed->name = use->name;
    changed->value = use->has_value ? use->value : changed->value;
    changed->number = (use->has_number ? use->number : changed->number) + use->change;
}

static wk_progress run_setting(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const variable_config *use = config;
    if (use->scope == SCOPE_SELF) {
        assign(wk_slot_memory(npc, use->memory), use);
    } else {
        wk_apply_later(npc, &(wk_info){.entity = player_meant(npc, use)});
    }
    return WK_DONE;
}

static void apply_setting(wk_npc *npc, const void *config, const wk_info *info)
{
    const variable_config *use = config;
    interaction_plugin *self = interaction_of(npc->npcs);
    if (!wk_player_of(npc->world, info->entity)) {
        return;
    }
    variable *changed = find_variable(self, info->entity, use->name);
    if (!changed) {
        variable_list *kept = wk_attach(self->plugin, self->player_variables, info->entity);
        changed = wk_list_push(self->plugin, &kept->variables, sizeof *changed);
    }
    assign(changed, use);
}

static void notify_setting(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)state;
    const variable_config *use = config;
    if (use->ends_with_state && moment == WK_MOMENT_STATE_CHANGED) {
        *(variable *)wk_slot_memory(npc, use->memory) = (variable){0};
    }
}

static bool holds(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const variable_config *use = config;
    const interaction_plugin *self = interaction_of(npc->npcs);
    const variable *kept = use->scope == SCOPE_SELF
                               ? wk_slot_memory(npc, use->memory)
                               : find_variable(self, player_meant(npc, use), use->name);
    variable now = kept ? *kept : (variable){0};
    WK_FOUND(npc, "%s holds \"%s\" and %g", wk_spelling(self->plugin, use->name),
             wk_spelling(self->plugin, now.value), now.number);
    if (use->has_value && now.value != use->value) {
        WK_WANTED(npc, "Value is \"%s\"", wk_spelling(self->plugin, use->value));
        return false;
    }
    if (use->has_number && !wk_in_range(now.number, use->range)) {
        WK_WANTED(npc, "Range is %g to %g", use->range.min, use->range.max);
        return false;
    }
    return use->has_value || use->has_number || now.name;
}

/* A player's variables, or the set ones of an NPC; NULL past the end. */
static const variable *variable_at(wk_plugin *plugin, wk_entity entity, uint32_t index)
{
    interaction_plugin *self = plugin->instance;
    wk_npc npc;
    if (!wk_open_npc(self->npcs, entity, &npc)) {
        const variable_list *kept = wk_get(self->player_variables, entity);
        return kept && index < kept->variables.count ? &WK_ITEMS(variable, kept->variables)[index]
                                                     : NULL;
    }
    for (uint32_t i = 0; i < npc.role->slot_count; i++) {
        const wk_role_slot *slot = &npc.role->slots[i];
        const variable *kept = wk_slot_memory(&npc, slot->slot);
        if (slot->family == self->variable_family && kept->name && index-- == 0) {
            return kept;
        }
    }
    return NULL;
}

static void report_variables(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    if (!variable_at(plugin, entity, 0)) {
        return;
    }
    wk_put_object(reply, "variables");
    const variable *kept;
    for (uint32_t i = 0; (kept = variable_at(plugin, entity, i)); i++) {
        wk_put_object(reply, wk_spelling(plugin, kept->name));
        wk_put_name(reply, "value", kept->value);
        wk_put_number(reply, "number", kept->number);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static variable variable_asked(wk_plugin *plugin, const wk_value *arguments)
{
    wk_name name = wk_intern(plugin, arguments[1].string);
    const variable *kept;
    for (uint32_t i = 0; (kept = variable_at(plugin, arguments[0].entity, i)); i++) {
        if (kept->name == name) {
            return *kept;
        }
    }
    return (variable){0};
}

static void call_value(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = wk_spelling(plugin, variable_asked(plugin, arguments).value);
}

static void call_number(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = variable_asked(plugin, arguments).number;
}

void add_variables(wk_plugin *plugin)
{
    interaction_plugin *self = plugin->instance;
    self->variable_family = wk_intern(plugin, WK_VARIABLE_FAMILY);
    self->player_variables =
        WK_ADD_COMPONENT(plugin, .name = "variables", .help = "What NPCs have noted of a player.",
                         .state = WK_LAYOUT(variable_list, variable_list_fields), .hidden = true);
    WK_ADD_SLOT_FAMILY(plugin, .name = WK_VARIABLE_FAMILY, .help = "An NPC's own variables.",
                       .state = WK_LAYOUT(variable, variable_fields));
    WK_ADD_ACTION(plugin, .name = "SetVariable", .help = "Changes a variable's word or number.",
                  .extension = true, .config = WK_LAYOUT(variable_config, setting_fields),
                  .build = build_variable, .run = run_setting, .apply = apply_setting,
                  .notify = notify_setting);
    WK_ADD_SENSOR(plugin, .name = "Variable",
                  .help = "Tests a variable's word or number; with neither, that it has been set.",
                  .extension = true, .config = WK_LAYOUT(variable_config, testing_fields),
                  .build = build_variable, .matches = holds);
    WK_ADD_REPORTER(plugin, "get", report_variables);
    WK_ADD_FUNCTION(plugin, .name = "variable", .help = "The word in someone's variable, or \"\".",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_STRING,
                    .call = call_value);
    WK_ADD_FUNCTION(plugin, .name = "variable_number", .help = "The number in someone's variable.",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_NUMBER,
                    .call = call_number);
}
