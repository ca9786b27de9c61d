/* What scenarios can ask about NPCs and players. One that is gone gives "", 0, false or nobody. */
#include "core.h"

#include <wildkin/assets/expression.h>

static const wk_creature *creature_in(wk_plugin *plugin, const wk_value *arguments)
{
    static const wk_creature gone = {0};
    const wk_creature *creature = wk_creature_of(plugin->instance, arguments[0].entity);
    return creature ? creature : &gone;
}

static const wk_role_state *state_in(wk_plugin *plugin, const wk_value *arguments)
{
    static const wk_role_state none = {.main = "", .sub = ""};
    const wk_role_state *state = role_state_of(plugin->instance, arguments[0].entity);
    return state ? state : &none;
}

static void give_state(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = state_in(plugin, arguments)->main;
}

static void give_substate(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = state_in(plugin, arguments)->sub;
}

static void give_role(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const char *spelling = role_spelling(plugin->instance, creature_in(plugin, arguments));
    result->string = spelling ? spelling : "";
}

static void give_name(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = wk_spelling(plugin, creature_in(plugin, arguments)->name);
}

static void give_health(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = creature_in(plugin, arguments)->health;
}

static void give_alive(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->boolean = creature_in(plugin, arguments)->alive;
}

static void give_exists(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->boolean = wk_entity_exists(plugin, arguments[0].entity);
}

static void give_owner(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->entity = creature_in(plugin, arguments)->owner;
}

static void give_faction(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = wk_spelling(plugin, faction_of(plugin->instance, arguments[0].entity));
}

static void give_flag(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const npc_plugin *self = plugin->instance;
    wk_name name = wk_intern(plugin, arguments[1].string);
    const bool *flag = slot_memory_of(self, arguments[0].entity, self->names.flag, name);
    result->boolean = flag && *flag;
}

static void give_target(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const npc_plugin *self = plugin->instance;
    wk_name slot = wk_intern(plugin, arguments[1].type ? arguments[1].string : "LockedTarget");
    const wk_entity *target = slot_memory_of(self, arguments[0].entity, self->names.target, slot);
    result->entity = target ? *target : 0;
}

static void give_stat(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number =
        wk_stat_of(plugin->instance, arguments[0].entity, wk_intern(plugin, arguments[1].string))
            .value;
}

static void give_attitude(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_npc npc;
    bool running = open_npc(plugin->instance, arguments[0].entity, &npc);
    result->string = running ? attitude_word(attitude_to(&npc, arguments[1].entity)) : "";
}

/* Counts the living NPCs of a role, and finds the one that was made last. */
static uint32_t survey(wk_plugin *plugin, const char *role_id, wk_entity *newest)
{
    const npc_plugin *self = plugin->instance;
    const wk_component *creatures = self->service.creatures;
    wk_name role = wk_intern(plugin, role_id);
    uint32_t count = 0;
    *newest = 0;
    for (uint32_t row = 0; role && row < creatures->count; row++) {
        const wk_creature *creature = wk_row(creatures, row);
        if (creature->alive && creature->role == role) {
            count++;
            *newest = creatures->entities[row] > *newest ? creatures->entities[row] : *newest;
        }
    }
    return count;
}

static void give_count(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_entity newest = 0;
    result->number = survey(plugin, arguments[0].string, &newest);
}

static void give_newest(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    survey(plugin, arguments[0].string, &result->entity);
}

#define WHO WK_VALUE_ENTITY
#define TEXT WK_VALUE_STRING

static const wk_function functions[] = {
    {.name = "state",
     .help = "An NPC's main state.",
     .arguments = {WHO},
     .result = TEXT,
     .call = give_state},
    {.name = "substate",
     .help = "An NPC's sub-state.",
     .arguments = {WHO},
     .result = TEXT,
     .call = give_substate},
    {.name = "role",
     .help = "An NPC's role.",
     .arguments = {WHO},
     .result = TEXT,
     .call = give_role},
    {.name = "name",
     .help = "A creature's display name.",
     .arguments = {WHO},
     .result = TEXT,
     .call = give_name},
    {.name = "health",
     .help = "A creature's hit points.",
     .arguments = {WHO},
     .result = WK_VALUE_NUMBER,
     .call = give_health},
    {.name = "alive",
     .help = "Whether a creature is there and has not died.",
     .arguments = {WHO},
     .result = WK_VALUE_BOOL,
     .call = give_alive},
    {.name = "exists",
     .help = "Whether it has not been removed.",
     .arguments = {WHO},
     .result = WK_VALUE_BOOL,
     .call = give_exists},
    {.name = "owner",
     .help = "Who summoned an NPC.",
     .arguments = {WHO},
     .result = WHO,
     .call = give_owner},
    {.name = "faction",
     .help = "A creature's faction.",
     .arguments = {WHO},
     .result = TEXT,
     .call = give_faction},
    {.name = "flag",
     .help = "One of an NPC's flags.",
     .arguments = {WHO, TEXT},
     .result = WK_VALUE_BOOL,
     .call = give_flag},
    {.name = "target",
     .help = "What a target slot holds; LockedTarget, unless one is named.",
     .arguments = {WHO, TEXT},
     .optional = 1,
     .result = WHO,
     .call = give_target},
    {.name = "stat",
     .help = "One of a creature's stats.",
     .arguments = {WHO, TEXT},
     .result = WK_VALUE_NUMBER,
     .call = give_stat},
    {.name = "attitude",
     .help = "An NPC's attitude to another creature.",
     .arguments = {WHO, WHO},
     .result = TEXT,
     .call = give_attitude},
    {.name = "count",
     .help = "How many living NPCs have a role.",
     .arguments = {TEXT},
     .result = WK_VALUE_NUMBER,
     .call = give_count},
    {.name = "newest",
     .help = "The living NPC of a role that was made last.",
     .arguments = {TEXT},
     .result = WHO,
     .call = give_newest},
};

void add_functions(wk_plugin *plugin)
{
    for (size_t i = 0; i < WK_COUNT(functions); i++) {
        wk_function function = functions[i];
        function.size = sizeof function;
        wk_add_entry(plugin, "function", &function);
    }
}
