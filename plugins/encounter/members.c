/* The players who take part in an encounter, and telling each what they should be shown. */
#include "encounters.h"

#include <support/ticks.h>

#define PLAYER_FIELD(record) WK_ENTITY(record, player, "player", .help = "The member.")

static const wk_field bar_fields[] = {
    PLAYER_FIELD(wk_boss_bar_event),
    WK_ENTITY(wk_boss_bar_event, boss, "boss",
              .help = "Whose health it shows; null takes it away."),
    WK_TEXT(wk_boss_bar_event, name, "name", .help = "A translation key, or the boss's name."),
    WK_BOOL(wk_boss_bar_event, hard_mode, "hard_mode", .help = "It is marked as hard."),
};
static const wk_layout bar_layout = WK_LAYOUT(wk_boss_bar_event, bar_fields);

static const wk_field cue_fields[] = {
    PLAYER_FIELD(wk_encounter_cue),
    WK_NAME(wk_encounter_cue, id, "id",
            .help = "Of the asset; null for the usual music or weather."),
    WK_NAME(wk_encounter_cue, value, "value", .help = "Of an audio state; null for its usual one."),
    WK_NAME(wk_encounter_cue, curve, "curve", .help = "Of the fade, or null."),
    WK_NUMBER(wk_encounter_cue, seconds, "seconds",
              .help = "Of the fade; below 0, the client's own."),
};
static const wk_layout cue_layout = WK_LAYOUT(wk_encounter_cue, cue_fields);

static const wk_field member_fields[] = {
    PLAYER_FIELD(participant),
    WK_INT(participant, ticks_left, "ticks_left", WK_AT_LEAST(0), .help = "Until they lapse."),
    WK_CHOICES(participant, stale, "stale", .choices = "boss_bar|music|weather|audio",
               .help = "What they have yet to be sent."),
};
static const wk_layout member_layout = WK_LAYOUT(participant, member_fields);

static const wk_field encounter_fields[] = {
    WK_RECORD(encounter, members, "members", .list = true, .layout = &member_layout,
              .help = "The players who take part."),
    WK_RECORD(encounter, bar, "boss_bar", .layout = &bar_layout, .help = "The bar that they see."),
    WK_RECORD(encounter, music, "music", .layout = &cue_layout, .help = "What they hear."),
    WK_RECORD(encounter, weather, "weather", .layout = &cue_layout, .help = "Their sky."),
    WK_RECORD(encounter, audio, "audio", .list = true, .layout = &cue_layout,
              .help = "Their audio states."),
};

void mark_stale(encounter *fight, display changed)
{
    for (uint32_t i = 0; i < fight->members.count; i++) {
        WK_ITEMS(participant, fight->members)[i].stale |= 1U << changed;
    }
}

static void send_cue(const wk_npc *npc, display part, wk_encounter_cue cue, wk_entity player,
                     bool leaves)
{
    const encounters *self = wk_instance_of(npc);
    cue.player = player;
    cue.value = leaves ? 0 : cue.value;
    cue.id = leaves && part != AUDIO ? 0 : cue.id;
    wk_emit(self->plugin, self->display_events[part], npc->id, &cue, sizeof cue);
}

static void send_displays(const wk_npc *npc, const encounter *fight, wk_entity player,
                          uint32_t parts, bool leaves)
{
    const encounters *self = wk_instance_of(npc);
    if (parts & 1U << BOSS_BAR) {
        wk_boss_bar_event bar = leaves ? (wk_boss_bar_event){0} : fight->bar;
        bar.player = player;
        wk_emit(self->plugin, self->display_events[BOSS_BAR], npc->id, &bar, sizeof bar);
    }
    if (parts & 1U << MUSIC) {
        send_cue(npc, MUSIC, fight->music, player, leaves);
    }
    if (parts & 1U << WEATHER) {
        send_cue(npc, WEATHER, fight->weather, player, leaves);
    }
    for (uint32_t i = 0; parts & 1U << AUDIO && i < fight->audio.count; i++) {
        send_cue(npc, AUDIO, WK_ITEMS(wk_encounter_cue, fight->audio)[i], player, leaves);
    }
}

static uint32_t displays_in_use(const encounter *fight)
{
    return (fight->bar.boss ? 1U << BOSS_BAR : 0) | (fight->music.id ? 1U << MUSIC : 0) |
           (fight->weather.id ? 1U << WEATHER : 0) | (fight->audio.count ? 1U << AUDIO : 0);
}

void update_members(wk_npc *npc, const void *config, void *state)
{
    (void)config;
    (void)state;
    encounter *fight = encounter_of(npc);
    if (!fight) {
        return;
    }
    if (fight->bar.boss && !wk_creature_of(npc->npcs, fight->bar.boss)) {
        fight->bar = (wk_boss_bar_event){0};
        mark_stale(fight, BOSS_BAR);
    }
    participant *members = fight->members.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fight->members.count; i++) {
        participant each = members[i];
        bool leaves = each.ticks_left == 0;
        send_displays(npc, fight, each.player, each.stale | (leaves ? displays_in_use(fight) : 0),
                      leaves);
        if (!leaves) {
            members[kept++] = (participant){each.player, each.ticks_left - 1, 0};
        }
    }
    fight->members.count = kept;
}

void dismiss_members(wk_npc *npc)
{
    encounter *fight = encounter_of(npc);
    for (uint32_t i = 0; fight && i < fight->members.count; i++) {
        WK_ITEMS(participant, fight->members)[i].ticks_left = 0;
    }
    update_members(npc, NULL, NULL);
}

typedef struct collector_config {
    double seconds;
} collector_config;

static const wk_field collector_fields[] = {
    WK_NUMBER(collector_config, seconds, "RememberFor", .fallback = 0.5, WK_ABOVE(0),
              .help = "Seconds for which a player stays one after the last match."),
};

static void collect(wk_npc *npc, const void *config, void *state, wk_entity entity, bool matched)
{
    (void)state;
    encounter *fight = encounter_of(npc);
    if (!fight || !matched || !wk_player_of(npc->world, entity)) {
        return;
    }
    uint32_t index = 0;
    while (index < fight->members.count &&
           WK_ITEMS(participant, fight->members)[index].player != entity) {
        index++;
    }
    if (index == fight->members.count) {
        *(participant *)wk_list_push(wk_plugin_of(npc), &fight->members, sizeof(participant)) =
            (participant){entity, 0, displays_in_use(fight)};
    }
    participant *known = &WK_ITEMS(participant, fight->members)[index];
    int32_t ticks = nonzero_ticks(((const collector_config *)config)->seconds);
    known->ticks_left = ticks > known->ticks_left ? ticks : known->ticks_left;
}

void add_members(wk_plugin *plugin)
{
    encounters *self = plugin->instance;
    self->running = WK_ADD_COMPONENT(plugin, .name = "encounter",
                                     .state = WK_LAYOUT(encounter, encounter_fields),
                                     .help = "An encounter's members, and what they are shown.");
    self->display_events[BOSS_BAR] =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_BOSS_BAR, .config = bar_layout,
                     .help = "A member's boss bar changes.");
    self->display_events[MUSIC] =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ENCOUNTER_MUSIC, .config = cue_layout,
                     .help = "A member's music changes.");
    self->display_events[WEATHER] =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ENCOUNTER_WEATHER, .config = cue_layout,
                     .help = "A member's weather changes.");
    self->display_events[AUDIO] =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ENCOUNTER_AUDIO, .config = cue_layout,
                     .help = "One of a member's audio states changes.");
    self->reward_event =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_REWARD, .config = cue_layout,
                     .help = "A member has earned a reward, for the game to hand out.");
    WK_ADD_COLLECTOR(plugin, .name = "EncounterMembers",
                     .help = "Makes the players that match members of the encounter.",
                     .config = WK_LAYOUT(collector_config, collector_fields),
                     .build = require_encounter_instruction, .collect = collect);
}
