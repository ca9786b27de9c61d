/* Counts events, in all and for each labelled entity, and remembers labels. */
#include "scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <wildkin/assets/expression.h>

/* A server runs this plugin too, and its players come and go without end. */
enum { DEPARTED_KEPT = 1000 };

static history *history_of(const wk_plugin *plugin)
{
    return ((scenario *)plugin->instance)->history;
}

static void free_actor(wk_plugin *plugin, actor *known)
{
    wk_list_free(plugin, &known->events);
    free(known);
}

static void forget_long_departed(wk_plugin *plugin, history *seen)
{
    actor **all = (actor **)seen->actors.items;
    uint32_t departed = 0;
    for (uint32_t i = 0; i < seen->actors.count; i++) {
        departed += !wk_entity_exists(plugin, all[i]->entity);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < seen->actors.count; i++) {
        if (departed > DEPARTED_KEPT && !wk_entity_exists(plugin, all[i]->entity)) {
            wk_map_set(plugin, &seen->actor_of_entity, all[i]->entity, NULL);
            free_actor(plugin, all[i]);
            departed--;
        } else {
            all[kept++] = all[i];
        }
    }
    seen->actors.count = kept;
    seen->actors_at_next_clearing = 2 * kept;
}

static void forget_actor(wk_plugin *plugin, history *seen, actor *known)
{
    uint32_t index = 0;
    while (WK_ITEMS(actor *, seen->actors)[index] != known) {
        index++;
    }
    wk_list_remove(&seen->actors, sizeof(actor *), index);
    wk_map_set(plugin, &seen->actor_of_entity, known->entity, NULL);
    free_actor(plugin, known);
}

/* A `load` turns the ids back, so one that is on record may since have gone to another entity. */
static actor *recall_actor(wk_plugin *plugin, history *seen, wk_entity entity)
{
    actor *known = wk_map_get(plugin, &seen->actor_of_entity, entity);
    if (known && wk_entity_exists(plugin, entity) &&
        wk_intern_text(plugin, wk_label_of(plugin, entity)) != known->label) {
        forget_actor(plugin, seen, known);
        return NULL;
    }
    return known;
}

/* The entity's record, made now if it has a label; otherwise NULL. */
static actor *note_actor(wk_plugin *plugin, wk_entity entity)
{
    history *seen = history_of(plugin);
    actor *known = recall_actor(plugin, seen, entity);
    const char *label = known ? NULL : wk_label_of(plugin, entity);
    if (!label) {
        return known;
    }
    if (seen->actors.count >= seen->actors_at_next_clearing) {
        forget_long_departed(plugin, seen);
    }
    actor *added = calloc(1, sizeof *added);
    if (!added) {
        return NULL;
    }
    added->entity = entity;
    added->label = wk_intern_text(plugin, label);
    *(actor **)wk_list_push(plugin, &seen->actors, sizeof(actor *)) = added;
    wk_map_set(plugin, &seen->actor_of_entity, entity, added);
    return added;
}

wk_entity find_actor(wk_plugin *plugin, const char *label)
{
    wk_entity present = wk_find_entity(plugin, label);
    if (present) {
        note_actor(plugin, present);
        return present;
    }
    const wk_list *actors = &history_of(plugin)->actors;
    for (uint32_t i = actors->count; i > 0; i--) {
        const actor *former = WK_ITEMS(actor *, *actors)[i - 1];
        if (strcasecmp(wk_spelling(plugin, former->label), label) == 0) {
            wk_entity entity = former->entity;
            return recall_actor(plugin, history_of(plugin), entity) ? entity : 0;
        }
    }
    return 0;
}

const char *actor_name(wk_plugin *plugin, wk_entity entity, char *buffer, size_t size)
{
    const actor *known = note_actor(plugin, entity);
    if (known) {
        return wk_spelling(plugin, known->label);
    }
    snprintf(buffer, size, "%llu", wk_entity_number(entity));
    return buffer;
}

static event_count *find_count(const wk_list *counts, wk_name type)
{
    for (uint32_t i = 0; i < counts->count; i++) {
        if (WK_ITEMS(event_count, *counts)[i].type == type) {
            return &WK_ITEMS(event_count, *counts)[i];
        }
    }
    return NULL;
}

static void count_one(wk_plugin *plugin, wk_list *counts, wk_name type)
{
    event_count *counter = find_count(counts, type);
    if (!counter) {
        counter = wk_list_push(plugin, counts, sizeof *counter);
        counter->type = type;
    }
    counter->count++;
}

static void hear_event(wk_plugin *plugin, const wk_event *event)
{
    count_one(plugin, &history_of(plugin)->events, event->type);
    actor *subject = note_actor(plugin, event->entity);
    if (subject) {
        count_one(plugin, &subject->events, event->type);
    }
}

/* A misspelt type would count zero for ever, and `expect never` would pass on it. */
static void complain_unless_public(wk_plugin *plugin, const char *type)
{
    wk_suggestion suggestion = {.written = type};
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, "event", i)); i++) {
        if (((const wk_event_type *)entry->descriptor)->internal) {
            continue;
        }
        if (strcasecmp(entry->name, type) == 0) {
            return;
        }
        wk_suggest(plugin, &suggestion, entry->name);
    }
    scenario *self = plugin->instance;
    if (suggestion.best) {
        snprintf(self->complaint, sizeof self->complaint,
                 "no event type named \"%.60s\"; did you mean \"%.60s\"?", type, suggestion.best);
    } else {
        snprintf(self->complaint, sizeof self->complaint, "no event type named \"%.60s\"", type);
    }
}

static double count_of(wk_plugin *plugin, const wk_list *counts, const char *type)
{
    const event_count *counter = counts ? find_count(counts, wk_intern(plugin, type)) : NULL;
    if (!counter) {
        complain_unless_public(plugin, type);
        return 0;
    }
    return (double)counter->count;
}

static void call_event(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->number = count_of(plugin, &history_of(plugin)->events, arguments[0].string);
}

static void call_event_of(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const actor *subject = note_actor(plugin, arguments[0].entity);
    if (!subject && arguments[0].entity) {
        scenario *self = plugin->instance;
        snprintf(self->complaint, sizeof self->complaint,
                 "event_of counts only for entities that have a label");
    }
    result->number = count_of(plugin, subject ? &subject->events : NULL, arguments[1].string);
}

static void call_tick(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    (void)arguments;
    result->number = (double)plugin->clock->tick;
}

void add_history(wk_plugin *plugin)
{
    scenario *self = plugin->instance;
    const scenario *previous = plugin->previous;
    self->history = previous ? previous->history : calloc(1, sizeof(history));
    if (!self->history) {
        abort();
    }
    self->history->holders++;

    WK_ADD_LISTENER(plugin, "*", hear_event);
    WK_ADD_FUNCTION(plugin, .name = "event", .help = "How many events of a type there have been.",
                    .arguments = {WK_VALUE_STRING}, .result = WK_VALUE_NUMBER, .call = call_event);
    WK_ADD_FUNCTION(plugin, .name = "event_of",
                    .help = "How many events of a type a labelled entity has had.",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_NUMBER,
                    .call = call_event_of);
    WK_ADD_FUNCTION(plugin, .name = "tick", .help = "How many ticks have run.",
                    .result = WK_VALUE_NUMBER, .call = call_tick);
}

void release_history(wk_plugin *plugin)
{
    history *seen = history_of(plugin);
    if (!seen || --seen->holders > 0) {
        return;
    }
    for (uint32_t i = 0; i < seen->actors.count; i++) {
        free_actor(plugin, WK_ITEMS(actor *, seen->actors)[i]);
    }
    wk_list_free(plugin, &seen->actors);
    wk_list_free(plugin, &seen->events);
    wk_map_free(plugin, &seen->actor_of_entity);
    free_tracks(plugin, seen);
    free(seen);
}
