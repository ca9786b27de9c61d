/* The actions that speak to parts of a game that Wildkin does not have. Each is an event. */
#include "encounters.h"

static const wk_field event_fields[] = {
    WK_NAME(wk_signal_event, id, "id", .help = "Of the signal, or the tag of the volumes."),
    WK_TEXT(wk_signal_event, key, "key", .help = "What the volumes are told."),
    WK_TEXT(wk_signal_event, value, "value", .help = "And its value."),
    WK_VECTOR(wk_signal_event, position, "position", .help = "Where it comes from."),
    WK_NUMBER(wk_signal_event, amount, "amount", .help = "The radius, or the timer's seconds."),
};

static const wk_field world_fields[] = {
    WK_NAME(wk_signal_event, id, "SignalId", .required = true, .not_empty = true,
            .help = "What the world's events wait for."),
};
static const wk_field volume_fields[] = {
    WK_NAME(wk_signal_event, id, "MatchTag", .help = "The tag of the volumes."),
    WK_NUMBER(wk_signal_event, amount, "Radius", WK_AT_LEAST(0),
              .help = "How far away they may be."),
    WK_TEXT(wk_signal_event, key, "SignalKey", .help = "What they are told."),
    WK_TEXT(wk_signal_event, value, "SignalValue", .help = "And its value."),
};
static const wk_field portal_fields[] = {
    WK_NUMBER(wk_signal_event, amount, "Seconds", .required = true,
              .help = "What is added; below 0, taken off."),
};

static void emit_signal(const wk_npc *npc, wk_name type, const wk_signal_event *written)
{
    wk_signal_event event = *written;
    event.position = npc->body->position;
    wk_emit(wk_plugin_of(npc), type, npc->id, &event, sizeof event);
}

static void signal_world(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    emit_signal(npc, ((const encounters *)wk_instance_of(npc))->world_signal, config);
}

static void signal_volumes(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    emit_signal(npc, ((const encounters *)wk_instance_of(npc))->volume_signal, config);
}

static void adjust_portal_timer(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    emit_signal(npc, ((const encounters *)wk_instance_of(npc))->portal_timer, config);
}

void add_signals(wk_plugin *plugin)
{
    static const wk_layout layout = WK_LAYOUT(wk_signal_event, event_fields);
    encounters *self = plugin->instance;
    self->world_signal = WK_ADD_EVENT(plugin, .name = WK_EVENT_WORLD_SIGNAL, .config = layout,
                                      .help = "An encounter signals the game's world events.");
    self->volume_signal = WK_ADD_EVENT(plugin, .name = WK_EVENT_VOLUME_SIGNAL, .config = layout,
                                       .help = "It signals the game's trigger volumes nearby.");
    self->portal_timer = WK_ADD_EVENT(plugin, .name = WK_EVENT_PORTAL_TIMER, .config = layout,
                                      .help = "An encounter changes the game's portal timer.");
    WK_ADD_ACTION(plugin, .name = "SignalWorldEvent", .help = "Sends the event world_signal.",
                  .config = WK_LAYOUT(wk_signal_event, world_fields), .build = require_encounter,
                  .apply = signal_world);
    WK_ADD_ACTION(plugin, .name = "SignalTaggedVolumes",
                  .help = "Sends the event volume_signal; volumes themselves are not simulated.",
                  .config = WK_LAYOUT(wk_signal_event, volume_fields), .apply = signal_volumes);
    WK_ADD_ACTION(plugin, .name = "AdjustPortalTimer",
                  .help = "Sends the event portal_timer; portals themselves are not simulated.",
                  .config = WK_LAYOUT(wk_signal_event, portal_fields),
                  .apply = adjust_portal_timer);
}
