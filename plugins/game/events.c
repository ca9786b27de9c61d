/* Any plugin's events, kept with their payloads as they are. */
#include "game.h"

enum { PAYLOAD_ALIGNMENT = 16 };

/* Each is followed by its payload. */
typedef struct kept_event {
    _Alignas(PAYLOAD_ALIGNMENT) uint64_t tick;
    wk_entity entity;
    wk_name type;
    uint32_t size; /* to the next */
} kept_event;

static void keep_event(wk_plugin *plugin, const wk_event *event)
{
    game *self = plugin->instance;
    const wk_event_type *type = wk_map_get(plugin, &self->event_types, event->type);
    if (!type) {
        return;
    }
    uint32_t payload = type->config.size;
    uint32_t size = (uint32_t)sizeof(kept_event) + payload + -payload % PAYLOAD_ALIGNMENT;
    kept_event *kept = enqueue(self, &self->session->events, size, "events");
    if (kept) {
        *kept = (kept_event){plugin->clock->tick, event->entity, event->type, size};
    }
    if (kept && payload > 0) {
        memcpy(kept + 1, event->payload, payload);
    }
}

static uint32_t take_events(wk_game *service, wk_game_event *events, size_t size, uint32_t capacity)
{
    game *self = game_of(service);
    queue *waiting = &self->session->events;
    settle_session(self);
    uint32_t count = 0;
    for (const kept_event *kept; count < capacity && (kept = first_in(waiting)); count++) {
        wk_game_event event = {kept->tick, wk_spelling(self->plugin, kept->type), kept->entity,
                               kept + 1};
        copy_shared((char *)events + count * size, size, &event, sizeof event);
        waiting->taken += kept->size;
    }
    return count;
}

static const char *spelling(wk_game *service, uint32_t name_or_text)
{
    return wk_spelling(game_of(service)->plugin, name_or_text);
}

static void choose_event(game *self, const char *wanted)
{
    wk_plugin *plugin = self->plugin;
    bool all = strcmp(wanted, "*") == 0;
    const wk_entry *named = wk_find_entry(plugin, "event", wanted);
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(plugin, "event", i)); i++) {
        if (all || entry == named) {
            wk_map_set(plugin, &self->event_types, wk_intern(plugin, entry->name),
                       (void *)entry->descriptor);
        }
    }
    if (!all && !named && plugin->change == WK_CHANGE_FIRST) {
        wk_log(plugin, WK_WARNING, "game.event: no loaded plugin has the event \"%s\"", wanted);
    }
}

void choose_events(game *self)
{
    for (uint32_t i = 0; i < self->settings.events.count; i++) {
        choose_event(self, wk_spelling(self->plugin, WK_ITEMS(wk_name, self->settings.events)[i]));
    }
}

void add_events(game *self)
{
    self->service.take_events = take_events;
    self->service.spelling = spelling;
    if (self->settings.events.count > 0) {
        WK_ADD_LISTENER(self->plugin, "*", keep_event);
    }
}
