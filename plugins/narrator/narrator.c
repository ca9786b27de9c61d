/* Tells what the creatures do, as sentences in the log. Off unless the ini asks for it. */
#include <stdio.h>
#include <wildkin/events.h>

typedef struct narrator_settings {
    bool enabled;
    int32_t lines_per_second;
} narrator_settings;

/* Something that was told in the present second. */
typedef struct told {
    wk_entity subject;
    uint64_t topic;
} told;

enum { TOLD_CAPACITY = 32 };

typedef struct narrator {
    narrator_settings settings;
    wk_npcs *npcs;
    uint64_t second;
    int32_t lines; /* told in that second */
    told recent[TOLD_CAPACITY];
    uint32_t recent_count;
} narrator;

typedef struct phrase {
    char text[96];
} phrase;

static const wk_field settings_fields[] = {
    WK_BOOL(narrator_settings, enabled, "enabled", .help = "Log what the creatures do."),
    WK_INT(narrator_settings, lines_per_second, "lines_per_second", .fallback = 8, WK_AT_LEAST(1),
           .help = "In a busy second, what comes after this many lines goes untold."),
};

static phrase name_of(wk_plugin *plugin, wk_entity entity)
{
    const narrator *self = plugin->instance;
    const wk_role *role = wk_role_of(self->npcs, entity);
    const char *label = wk_label_of(plugin, entity);
    phrase name;
    if (label) {
        snprintf(name.text, sizeof name.text, "%s%s%s", label, role ? " the " : "",
                 role ? role->spelling : "");
    } else {
        snprintf(name.text, sizeof name.text, "%s #%llu", role ? role->spelling : "Someone",
                 wk_entity_number(entity));
    }
    return name;
}

static void begin_second_if_new(wk_plugin *plugin)
{
    narrator *self = plugin->instance;
    uint64_t second = plugin->clock->tick / WK_TICKS_PER_SECOND;
    if (second != self->second) {
        self->second = second;
        self->lines = 0;
        self->recent_count = 0;
    }
}

static bool may_speak(wk_plugin *plugin)
{
    narrator *self = plugin->instance;
    begin_second_if_new(plugin);
    return ++self->lines <= self->settings.lines_per_second;
}

/* A herd that bolts is one line, and so are a second's hits on one victim. */
static bool is_news(wk_plugin *plugin, wk_entity subject, uint64_t topic)
{
    narrator *self = plugin->instance;
    begin_second_if_new(plugin);
    for (uint32_t i = 0; i < self->recent_count; i++) {
        if (self->recent[i].subject == subject && self->recent[i].topic == topic) {
            return false;
        }
    }
    if (self->recent_count < TOLD_CAPACITY) {
        self->recent[self->recent_count++] = (told){subject, topic};
    }
    return may_speak(plugin);
}

/* Sub-states change too often to be worth telling. */
static void tell_state(wk_plugin *plugin, const wk_event *event)
{
    const narrator *self = plugin->instance;
    const wk_state_change *change = event->payload;
    const char *from = wk_spelling(plugin, change->from);
    const char *to = wk_spelling(plugin, change->to);
    int length = (int)strcspn(to, ".");
    wk_npc npc;
    if (strncmp(from, to, (size_t)length + 1) == 0 ||
        !wk_open_npc(self->npcs, event->entity, &npc) ||
        !is_news(plugin, npc.creature->group ? npc.creature->group : npc.id, change->to)) {
        return;
    }
    wk_slot locked_target = {.offset = npc.role->target_offsets[0]};
    wk_entity target = wk_target(&npc, locked_target);
    if (target) {
        wk_log(plugin, WK_INFO, "%s turns to %.*s, with its eye on %s",
               name_of(plugin, event->entity).text, length, to, name_of(plugin, target).text);
    } else {
        wk_log(plugin, WK_INFO, "%s turns to %.*s", name_of(plugin, event->entity).text, length,
               to);
    }
}

static void tell_damage(wk_plugin *plugin, const wk_event *event)
{
    const narrator *self = plugin->instance;
    const wk_damage *damage = event->payload;
    const wk_creature *victim = wk_creature_of(self->npcs, damage->victim);
    if (!victim || !victim->alive || !damage->attacker || !is_news(plugin, damage->victim, 0)) {
        return;
    }
    wk_log(plugin, WK_INFO, "%s hits %s for %.0f, leaving %.0f of %.0f",
           name_of(plugin, damage->attacker).text, name_of(plugin, damage->victim).text,
           damage->amount, victim->health, victim->max_health);
}

static void tell_death(wk_plugin *plugin, const wk_event *event)
{
    const wk_damage *damage = event->payload;
    if (!may_speak(plugin)) {
        return;
    }
    if (damage->attacker) {
        wk_log(plugin, WK_INFO, "%s kills %s", name_of(plugin, damage->attacker).text,
               name_of(plugin, damage->victim).text);
    } else {
        wk_log(plugin, WK_INFO, "%s dies", name_of(plugin, damage->victim).text);
    }
}

static void tell_leader(wk_plugin *plugin, const wk_event *event)
{
    if (may_speak(plugin)) {
        wk_log(plugin, WK_INFO, "%s now leads its flock", name_of(plugin, event->entity).text);
    }
}

static void tell_speech(wk_plugin *plugin, const wk_event *event)
{
    const wk_speech_event *speech = event->payload;
    if (may_speak(plugin)) {
        wk_log(plugin, WK_INFO, "%s says \"%s\"", name_of(plugin, event->entity).text,
               wk_spelling(plugin, speech->text));
    }
}

static void tell_summons(wk_plugin *plugin, const wk_event *event)
{
    const narrator *self = plugin->instance;
    const wk_creature *creature = wk_creature_of(self->npcs, event->entity);
    if (creature && creature->owner && may_speak(plugin)) {
        wk_log(plugin, WK_INFO, "%s summons %s", name_of(plugin, creature->owner).text,
               name_of(plugin, event->entity).text);
    }
}

static void tell_block_use(wk_plugin *plugin, const wk_event *event)
{
    const wk_block_event *use = event->payload;
    if (use->by && is_news(plugin, use->by, use->block)) {
        wk_log(plugin, WK_INFO, "%s uses the %s", name_of(plugin, use->by).text,
               wk_spelling(plugin, use->block));
    }
}

static wk_status start(wk_plugin *plugin)
{
    narrator *self = plugin->instance;
    self->npcs = wk_npc_service(plugin);
    wk_read_settings(plugin, "narrator", &(wk_layout)WK_LAYOUT(narrator_settings, settings_fields),
                     &self->settings);
    if (self->settings.enabled) {
        WK_ADD_LISTENER(plugin, WK_EVENT_STATE_CHANGED, tell_state);
        WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, tell_damage);
        WK_ADD_LISTENER(plugin, WK_EVENT_DIED, tell_death);
        WK_ADD_LISTENER(plugin, WK_EVENT_FLOCK_LED, tell_leader);
        WK_ADD_LISTENER(plugin, WK_EVENT_SAID, tell_speech);
        WK_ADD_LISTENER(plugin, WK_EVENT_SPAWNED, tell_summons);
        WK_ADD_LISTENER(plugin, WK_EVENT_BLOCK_USED, tell_block_use);
    }
    return WK_OK;
}

WK_PLUGIN(.name = "narrator", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(narrator), .start = start);
