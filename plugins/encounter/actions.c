/* The actions that only an encounter has. */
#include "encounters.h"

#include <wildkin/assets/checking.h>
#include <wildkin/instruction/roles.h>

static const wk_field bar_fields[] = {
    WK_TEXT(wk_boss_bar_event, name, "Name",
            .help = "A translation key; left out, the target's own name."),
    WK_BOOL(wk_boss_bar_event, hard_mode, "HardMode", .help = "Marks the bar as hard."),
};

static void build_bar(wk_reader *reader, void *config)
{
    require_encounter_instruction(reader, config);
    wk_check_client_name(reader, WK_TRANSLATION_KEY, wk_written(reader, "Name"));
}

static wk_progress show_bar(wk_npc *npc, wk_boss_bar_event bar)
{
    encounter *fight = encounter_of(npc);
    if (fight && (bar.boss != fight->bar.boss || bar.name != fight->bar.name ||
                  bar.hard_mode != fight->bar.hard_mode)) {
        fight->bar = bar;
        mark_stale(fight, BOSS_BAR);
    }
    return WK_DONE;
}

static wk_progress set_bar(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    wk_boss_bar_event bar = *(const wk_boss_bar_event *)config;
    const wk_creature *boss = wk_creature_of(npc->npcs, info->entity);
    bar.boss = info->entity;
    bar.name = bar.name || !boss ? bar.name : boss->name;
    return show_bar(npc, bar);
}

static wk_progress clear_bar(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    return show_bar(npc, (wk_boss_bar_event){0});
}

#define ID_FIELD(name, about)                                                                      \
    WK_NAME(wk_encounter_cue, id, name, .format_type = "Asset", .required = true,                  \
            .not_empty = true, .help = (about))

static const wk_field music_fields[] = {ID_FIELD("MusicContainer", "What to play.")};
static const wk_field reward_fields[] = {ID_FIELD("Reward", "What each gets.")};
static const wk_field weather_fields[] = {
    ID_FIELD("Weather", "What they see."),
    WK_NUMBER(wk_encounter_cue, seconds, "TransitionSeconds", .fallback = 2, WK_ABOVE(0),
              .help = "How long the sky takes to change, and to change back."),
};
static const wk_field audio_fields[] = {
    ID_FIELD("AudioState", "The axis, such as the music's intensity."),
    WK_NAME(wk_encounter_cue, value, "Value", .required = true, .not_empty = true,
            .help = "What it is set to."),
    WK_NUMBER(wk_encounter_cue, seconds, "FadeMs", .fallback = -1, WK_AT_LEAST(0),
              .or_minus_one = true, .help = "Milliseconds of the fade; -1 leaves it to the axis."),
    WK_NAME(wk_encounter_cue, curve, "Curve", .help = "The shape of that fade."),
};

/* A NULL cue takes it away, with the fade that brought it. */
static wk_progress show_cue(encounter *fight, display part, wk_encounter_cue *shown,
                            const wk_encounter_cue *cue)
{
    wk_encounter_cue wanted = cue ? *cue : (wk_encounter_cue){.seconds = shown->seconds};
    if (wanted.id != shown->id || wanted.value != shown->value) {
        *shown = wanted;
        mark_stale(fight, part);
    }
    return WK_DONE;
}

static wk_progress set_music(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    encounter *fight = encounter_of(npc);
    return fight ? show_cue(fight, MUSIC, &fight->music, config) : WK_DONE;
}

static wk_progress set_weather(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    encounter *fight = encounter_of(npc);
    return fight ? show_cue(fight, WEATHER, &fight->weather, config) : WK_DONE;
}

static wk_progress stop_music(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    return set_music(npc, NULL, state, info);
}

static wk_progress clear_weather(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    return set_weather(npc, NULL, state, info);
}

static void build_audio(wk_reader *reader, void *config)
{
    wk_encounter_cue *cue = config;
    require_encounter_instruction(reader, config);
    cue->seconds /= cue->seconds < 0 ? 1 : 1000;
}

static wk_progress set_audio(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const wk_encounter_cue *cue = config;
    encounter *fight = encounter_of(npc);
    if (!fight) {
        return WK_DONE;
    }
    uint32_t index = 0;
    while (index < fight->audio.count &&
           WK_ITEMS(wk_encounter_cue, fight->audio)[index].id != cue->id) {
        index++;
    }
    if (index == fight->audio.count) {
        *(wk_encounter_cue *)wk_list_push(wk_plugin_of(npc), &fight->audio, sizeof *cue) =
            (wk_encounter_cue){0};
    }
    return show_cue(fight, AUDIO, &WK_ITEMS(wk_encounter_cue, fight->audio)[index], cue);
}

static wk_progress grant_reward(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const encounters *self = wk_instance_of(npc);
    const encounter *fight = encounter_of(npc);
    wk_encounter_cue reward = *(const wk_encounter_cue *)config;
    for (uint32_t i = 0; fight && i < fight->members.count; i++) {
        reward.player = WK_ITEMS(participant, fight->members)[i].player;
        wk_emit(self->plugin, self->reward_event, npc->id, &reward, sizeof reward);
    }
    return WK_DONE;
}

typedef struct target_change {
    wk_name role;
    wk_state state;
    bool changes_looks;
    bool detaches;
    bool invulnerable;
} target_change;

static const wk_field role_fields[] = {
    WK_NAME(target_change, role, "Role", .format_type = "Asset", .required = true,
            .not_empty = true, .help = "The role that the target takes."),
    WK_BOOL(target_change, changes_looks, "ChangeAppearance", .fallback = true,
            .help = "It takes that role's model and name too."),
    WK_FOREIGN_STATE(target_change, state, "State",
                     .help = "The state that it begins in, if that role has it."),
    WK_BOOL(target_change, detaches, "DetachFromSpawning",
            .help = "World spawning and beacons no longer count it."),
};

static void build_role_change(wk_reader *reader, void *config)
{
    const encounters *self = wk_plugin_reading(reader)->instance;
    require_encounter_instruction(reader, config);
    wk_check_role(self->instructions, reader, ((const target_change *)config)->role, WK_ERROR,
                  wk_written(reader, "Role"));
}

static void change_role(wk_npc *npc, const void *config, const wk_info *info)
{
    const encounters *self = wk_instance_of(npc);
    const target_change *change = config;
    const wk_role *role = wk_find_role(self->instructions, change->role, 0, NULL);
    wk_state state = role && wk_find_state(role, change->state) ? change->state : (wk_state){0};
    if (wk_change_role(self->npcs, info->entity, change->role, state, !change->changes_looks) !=
        WK_OK) {
        wk_log(self->plugin, WK_DEBUG, "%s", wk_take_failure(self->plugin));
    } else if (change->detaches) {
        wk_emit(self->plugin, wk_intern(self->plugin, WK_EVENT_DETACHED), info->entity, NULL, 0);
    }
}

static const wk_field invulnerable_fields[] = {
    WK_BOOL(target_change, invulnerable, "Invulnerable", .required = true,
            .help = "Whether nothing can hurt the target."),
};

static void set_invulnerable(wk_npc *npc, const void *config, const wk_info *info)
{
    wk_set_invulnerable(npc->npcs, info->entity, ((const target_change *)config)->invulnerable);
}

#define ADD_ACTION(title, ...)                                                                     \
    WK_ADD_ACTION(plugin, .name = (title), .build = require_encounter_instruction, __VA_ARGS__)

void add_actions(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "SetEncounterBossBar",
                  .help = "Shows the members the target's health.",
                  .config = WK_LAYOUT(wk_boss_bar_event, bar_fields), .needs = WK_LIVING_TARGET,
                  .build = build_bar, .run = set_bar);
    ADD_ACTION("ClearEncounterBossBar", .help = "Takes the boss bar away.", .run = clear_bar);
    ADD_ACTION("StartEncounterMusic", .help = "Plays music to the members.",
               .config = WK_LAYOUT(wk_encounter_cue, music_fields), .run = set_music);
    ADD_ACTION("StopEncounterMusic", .help = "Gives the members their usual music back.",
               .run = stop_music);
    WK_ADD_ACTION(plugin, .name = "SetEncounterAudioState",
                  .help = "Sets one of the members' audio states.",
                  .config = WK_LAYOUT(wk_encounter_cue, audio_fields), .build = build_audio,
                  .run = set_audio);
    ADD_ACTION("SetEncounterWeather", .help = "Shows the members other weather.",
               .config = WK_LAYOUT(wk_encounter_cue, weather_fields), .run = set_weather);
    ADD_ACTION("ClearEncounterWeather", .help = "Gives the members their usual weather back.",
               .run = clear_weather);
    ADD_ACTION("GrantReward", .help = "Announces a reward for each member.",
               .config = WK_LAYOUT(wk_encounter_cue, reward_fields), .run = grant_reward);
    WK_ADD_ACTION(plugin, .name = "ChangeTargetRole", .help = "Gives the target another role.",
                  .config = WK_LAYOUT(target_change, role_fields), .needs = WK_NPC_TARGET,
                  .build = build_role_change, .apply = change_role);
    ADD_ACTION("SetTargetNPCInvulnerable", .help = "Shields the target, or ends that.",
               .config = WK_LAYOUT(target_change, invulnerable_fields), .needs = WK_NPC_TARGET,
               .apply = set_invulnerable);
}
