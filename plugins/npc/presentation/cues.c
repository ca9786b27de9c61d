/* What an NPC gives off: sounds, particles and speech. Each is an event. */
#include "core.h"
#include <support/facing.h>
#include <support/streaks.h>

#include <wildkin/assets/checking.h>
#include <wildkin/assets/expression.h>

#define VIEW_DISTANCE 75

typedef struct cue_config {
    staging stage;
    wk_name sound;
    wk_particle_event particles;
} cue_config;

static const wk_field sound_fields[] = {
    STAGING_FIELDS,
    WK_NAME(cue_config, sound, "SoundEventId", .format_type = "Asset", .required = true,
            .help = "The sound to play."),
};

static void build_sound(wk_reader *reader, void *config)
{
    build_staged(reader, config);
    wk_check_client_name(reader, WK_SOUND_EVENT, wk_written(reader, "SoundEventId"));
}

static const wk_field sound_event_fields[] = {
    WK_NAME(wk_sound_event, sound, "sound", .help = "The sound's id."),
    WK_VECTOR(wk_sound_event, position, "position", .help = "Where it comes from."),
};

static void apply_sound(wk_npc *npc, const void *config, const wk_info *info)
{
    const npc_plugin *self = npc_plugin_of(npc);
    const cue_config *played = config;
    wk_sound_event cue = {played->sound,
                          played->stage.at_sensor ? info->position : npc->body->position};
    wk_emit(self->plugin, self->events.sound, npc->id, &cue, sizeof cue);
}

static const wk_field particle_fields[] = {
    WK_NAME(cue_config, particles.system, "ParticleSystem", .format_type = "Asset",
            .required = true, .help = "What to show."),
    WK_NUMBER(cue_config, particles.range, "Range", .fallback = VIEW_DISTANCE, WK_ABOVE(0),
              .help = "From how far it can be seen."),
    WK_VECTOR(cue_config, particles.offset, "Offset",
              .help = "Where, from its feet, turning with it."),
    WK_NAME(cue_config, particles.node, "TargetNodeName",
            .help = "The part of the model to follow."),
    WK_NUMBER(cue_config, particles.scale, "Scale", .fallback = 1, WK_ABOVE(0),
              .help = "Multiplies their size."),
    WK_BOOL(cue_config, particles.detached, "IsDetachedFromModel",
            .help = "They stay behind when the model moves."),
    STAGING_FIELDS,
};

static const wk_field particle_event_fields[] = {
    WK_NAME(wk_particle_event, system, "system", .help = "The particle system's id."),
    WK_NAME(wk_particle_event, node, "node", .help = "The part of the model to follow, or null."),
    WK_NUMBER(wk_particle_event, range, "range", .help = "From how far it can be seen."),
    WK_VECTOR(wk_particle_event, offset, "offset", .help = "Where, in the NPC's own frame."),
    WK_VECTOR(wk_particle_event, position, "position", .help = "Where, in the world."),
    WK_NUMBER(wk_particle_event, scale, "scale", .help = "Multiplies their size."),
    WK_BOOL(wk_particle_event, detached, "detached", .help = "They do not follow the model."),
};

static void show_particles(const npc_plugin *self, wk_entity entity, wk_particle_event cue)
{
    const wk_body *body = wk_body_of(self->world, entity);
    if (cue.system && body) {
        cue.position = beside_body(body, cue.offset);
        cue.scale = cue.scale > 0 ? cue.scale : 1;
        wk_emit(self->plugin, self->events.particles, entity, &cue, sizeof cue);
    }
}

static void apply_particles(wk_npc *npc, const void *config, const wk_info *info)
{
    const npc_plugin *self = npc_plugin_of(npc);
    const cue_config *shown = config;
    if (!shown->stage.at_sensor) {
        show_particles(self, npc->id, shown->particles);
        return;
    }
    wk_particle_event cue = shown->particles;
    cue.position = wk_add(info->position, cue.offset);
    cue.detached = true;
    wk_emit(self->plugin, self->events.particles, npc->id, &cue, sizeof cue);
}

typedef struct life_particles {
    wk_particle_event at_spawning;
    wk_name at_death;
} life_particles;

static const wk_field life_particle_fields[] = {
    WK_NAME(life_particles, at_spawning.system, "SpawnParticles",
            .help = "The particle system shown when it spawns."),
    WK_VECTOR(life_particles, at_spawning.offset, "SpawnParticlesOffset",
              .help = "Where that is shown, from its feet, turning with it."),
    WK_NUMBER(life_particles, at_spawning.range, "SpawnViewDistance", .fallback = VIEW_DISTANCE,
              WK_ABOVE(0), .help = "From how far that can be seen."),
    WK_NAME(life_particles, at_spawning.node, "SpawnParticlesTargetNode",
            .help = "The part of the model at which that is shown."),
    WK_BOOL(life_particles, at_spawning.detached, "SpawnParticlesDetached", .fallback = true,
            .help = "It stays behind when the model moves."),
    WK_NAME(life_particles, at_death, "DeathParticles",
            .help = "The particle system shown when it dies."),
};

static const life_particles *life_particles_of(const npc_plugin *self, wk_entity entity)
{
    static const life_particles none = {0};
    const wk_role *role = role_of(self, entity);
    return role ? wk_keys_of(role, self->particle_keys) : &none;
}

static void hear_spawning(wk_plugin *plugin, const wk_event *event)
{
    const npc_plugin *self = plugin->instance;
    show_particles(self, event->entity, life_particles_of(self, event->entity)->at_spawning);
}

static void hear_death(wk_plugin *plugin, const wk_event *event)
{
    const npc_plugin *self = plugin->instance;
    wk_name system = life_particles_of(self, event->entity)->at_death;
    show_particles(self, event->entity,
                   (wk_particle_event){.system = system, .range = VIEW_DISTANCE});
}

typedef struct speech_config {
    wk_text text;
    wk_list lines; /* of wk_text */
    double range;
    wk_slot memory;
} speech_config;

static const wk_field speech_fields[] = {
    WK_TEXT(speech_config, text, "Text", .help = "What to say."),
    WK_TEXT(speech_config, lines, "Lines", .list = true,
            .help = "Or lines, of which it picks one."),
    WK_NUMBER(speech_config, range, "Range", .fallback = 20, WK_ABOVE(0),
              .help = "From how far it can be heard."),
};

static const wk_field speech_event_fields[] = {
    WK_TEXT(wk_speech_event, text, "text", .help = "The words."),
    WK_ENTITY(wk_speech_event, listener, "to",
              .help = "The player or target that it speaks to, or null."),
    WK_NUMBER(wk_speech_event, range, "range", .help = "From how far it can be heard."),
};

static void build_speech(wk_reader *reader, void *config)
{
    speech_config *words = config;
    if ((words->text != 0) == (words->lines.count > 0)) {
        wk_problem(reader, WK_ERROR, NULL, "conflict",
                   "Say needs either Text or Lines, and not both");
    }
    words->memory = wk_claim_slot(reader, "speech", "Say");
}

/* Each press of a player's key is answered, even in a streak. */
static wk_progress run_speech(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const speech_config *words = config;
    const npc_plugin *self = npc_plugin_of(npc);
    wk_visit visit = wk_visit_of(npc);
    if (!begins_streak(npc, state) && !visit.pressed) {
        return WK_DONE;
    }
    wk_speech_event *spoken = wk_slot_memory(npc, words->memory);
    *spoken =
        (wk_speech_event){words->text, visit.player ? visit.player : info->entity, words->range};
    if (words->lines.count > 0) {
        uint32_t line = wk_random_index(wk_npc_random(npc), words->lines.count);
        spoken->text = WK_ITEMS(wk_text, words->lines)[line];
    }
    wk_emit(self->plugin, self->events.said, npc->id, spoken, sizeof *spoken);
    return WK_DONE;
}

static const wk_speech_event *last_speech(wk_plugin *plugin, wk_entity entity)
{
    return slot_memory_of(plugin->instance, entity, wk_intern(plugin, "speech"),
                          wk_intern(plugin, "Say"));
}

static void report_speech(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const wk_speech_event *spoken = last_speech(plugin, entity);
    if (spoken) {
        wk_put_name(reply, "said", spoken->text);
    }
}

static void call_said(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const wk_speech_event *spoken = last_speech(plugin, arguments[0].entity);
    result->string = spoken ? wk_spelling(plugin, spoken->text) : "";
}

void add_cues(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->events.sound = WK_ADD_EVENT(plugin, .name = WK_EVENT_SOUND, .help = "It makes a sound.",
                                      .config = WK_LAYOUT(wk_sound_event, sound_event_fields));
    self->events.particles =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_PARTICLES, .help = "It gives off particles.",
                     .config = WK_LAYOUT(wk_particle_event, particle_event_fields));
    self->events.said = WK_ADD_EVENT(plugin, .name = WK_EVENT_SAID, .help = "It speaks.",
                                     .config = WK_LAYOUT(wk_speech_event, speech_event_fields));
    self->particle_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "particles", .help = "What shows as it comes and goes.",
                         .config = WK_LAYOUT(life_particles, life_particle_fields));
    WK_ADD_LISTENER(plugin, WK_EVENT_SPAWNED, hear_spawning);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, hear_death);

    WK_ADD_ACTION(plugin, .name = "PlaySound", .help = "Makes a sound where it stands.",
                  .config = WK_LAYOUT(cue_config, sound_fields), .build = build_sound,
                  .state = WK_LAYOUT(staged_state, staged_fields), .run = run_staged_once_a_streak,
                  .apply = apply_sound);
    WK_ADD_ACTION(plugin, .name = "SpawnParticles", .help = "Shows particles beside it.",
                  .config = WK_LAYOUT(cue_config, particle_fields), .build = build_staged,
                  .state = WK_LAYOUT(staged_state, staged_fields), .run = run_staged_once_a_streak,
                  .apply = apply_particles);
    WK_ADD_SLOT_FAMILY(plugin, .name = "speech", .help = "What it last said.",
                       .state = WK_LAYOUT(wk_speech_event, speech_event_fields));
    WK_ADD_ACTION(plugin, .name = "Say", .help = "Speaks a line of dialogue, or a taunt.",
                  .extension = true, .config = WK_LAYOUT(speech_config, speech_fields),
                  .state = WK_LAYOUT(streak, streak_fields), .build = build_speech,
                  .run = run_speech);
    WK_ADD_REPORTER(plugin, "get", report_speech);
    WK_ADD_FUNCTION(plugin, .name = "said", .help = "What it last said, or \"\".",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_STRING, .call = call_said);
}
