/* What `get` and scenarios may ask of encounters and their members. */
#include "encounters.h"

#include <wildkin/assets/expression.h>

/* The oldest encounter that has the player as a member and shows that part; NULL if none does. */
static const encounter *shown_to(const encounters *self, wk_entity player, display part)
{
    const encounter *found = NULL;
    wk_entity oldest = 0;
    for (uint32_t row = 0; row < self->running->count; row++) {
        const encounter *fight = wk_row(self->running, row);
        wk_entity id = self->running->entities[row];
        bool shows = part == BOSS_BAR ? fight->bar.boss != 0
                                      : (part == MUSIC ? fight->music.id : fight->weather.id) != 0;
        for (uint32_t i = 0; shows && i < fight->members.count; i++) {
            if (WK_ITEMS(participant, fight->members)[i].player == player &&
                (!found || id < oldest)) {
                found = fight;
                oldest = id;
            }
        }
    }
    return found;
}

static void call_boss_bar(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const encounter *fight = shown_to(plugin->instance, arguments[0].entity, BOSS_BAR);
    result->entity = fight ? fight->bar.boss : 0;
}

static void call_music(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const encounter *fight = shown_to(plugin->instance, arguments[0].entity, MUSIC);
    result->string = fight ? wk_spelling(plugin, fight->music.id) : "";
}

static void call_weather(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const encounter *fight = shown_to(plugin->instance, arguments[0].entity, WEATHER);
    result->string = fight ? wk_spelling(plugin, fight->weather.id) : "";
}

static void call_members(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const encounter *fight =
        wk_get(((const encounters *)plugin->instance)->running, arguments[0].entity);
    result->number = fight ? fight->members.count : 0;
}

static void report(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const encounter *fight = wk_get(((const encounters *)plugin->instance)->running, entity);
    if (!fight) {
        return;
    }
    wk_put_object(reply, "encounter");
    wk_put_list(reply, "members");
    for (uint32_t i = 0; i < fight->members.count; i++) {
        wk_put_entity(reply, NULL, WK_ITEMS(participant, fight->members)[i].player);
    }
    wk_put_end(reply);
    wk_put_entity(reply, "boss", fight->bar.boss);
    wk_put_name(reply, "music", fight->music.id);
    wk_put_name(reply, "weather", fight->weather.id);
    wk_put_end(reply);
}

void add_reports(wk_plugin *plugin)
{
    WK_ADD_REPORTER(plugin, "get", report);
    WK_ADD_FUNCTION(plugin, .name = "members", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_NUMBER, .call = call_members,
                    .help = "How many players take part in an encounter.");
    WK_ADD_FUNCTION(plugin, .name = "boss_bar", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_ENTITY, .call = call_boss_bar,
                    .help = "Whose boss bar a player sees, or nobody.");
    WK_ADD_FUNCTION(plugin, .name = "encounter_music", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_STRING, .call = call_music,
                    .help = "What an encounter plays to a player, or \"\".");
    WK_ADD_FUNCTION(plugin, .name = "encounter_weather", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_STRING, .call = call_weather,
                    .help = "The weather that an encounter shows a player, or \"\".");
}
