/* What an NPC gives off: sounds, particles and speech. Each is an event. */
#include "facing.h"
#include "presentation.h"
#include "streaks.h"

#include "interaction/interaction.h"

#include <wildkin/assets/expression.h>

#define VIEW_DISTANCE 75

typedef struct sound_cue {
    wk_name sound;
    wk_vec3 position;
} sound_cue;

static const wk_field sound_fields[] = {
    WK_NAME(sound_cue, sound, "SoundEventId", .format_type = "Asset", .required = true,
            .help = "The sound to play."),
};

static const wk_field sound_event_fields[] = {
    WK_NAME(sound_cue, sound, "sound", .help = "The sound's id."),
    WK_VECTOR(sound_cue, position, "position", .help = "Where it comes from."),
};

static void apply_sound(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const npc_plugin *self = npc_plugin_of(npc);
    sound_cue cue = {((const sound_cue *)config)->sound, npc->body->position};
    wk_emit(self->plugin, self->events.sound, npc->id, &cue, sizeof cue);
}

typedef struct particle_cue {
    wk_name system;
    wk_name node;
    double range;
    wk_vec3 offset;
    wk_vec3 position;
} particle_cue;

static const wk_field particle_fields[] = {
    WK_NAME(particle_cue, system, "ParticleSystem", .format_type = "Asset", .required = true,
            .help = "What to show."),
    WK_NUMBER(particle_cue, range, "Range", .fallback = VIEW_DISTANCE, WK_ABOVE(0),
              .help = "From how far it can be seen."),
    WK_VECTOR(particle_cue, offset, "Offset", .help = "Where, from its feet, turning with it."),
    WK_NAME(particle_cue, node, "TargetNodeName", .help = "The part of the model to follow."),
};

static const wk_field particle_event_fields[] = {
    WK_NAME(particle_cue, system, "system", .help = "The particle system's id."),
    WK_NAME(particle_cue, node, "node", .help = "The part of the model to follow, or null."),
    WK_NUMBER(particle_cue, range, "range", .help = "From how far it can be seen."),
    WK_VECTOR(particle_cue, offset, "offset", .help = "Where, in the NPC's own frame."),
    WK_VECTOR(particle_cue, position, "position", .help = "Where, in the world."),
};

static void show_particles(const npc_plugin *self, wk_entity entity, particle_cue cue)
{
    const wk_body *body = wk_body_of(self->world, entity);
    if (cue.system && body) {
        cue.position = beside_body(body, cue.offset);
        wk_emit(self->plugin, self->events.particles, entity, &cue, sizeof cue);
    }
}

static void apply_particles(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    show_particles(npc_plugin_of(npc), npc->id, *(const particle_cue *)config);
}

typedef struct life_particles {
    particle_cue at_spawning;
    wk_name at_death;
} life_particles;

static const wk_field life_particle_fields[] = {
    WK_NAME(life_particles, at_spawning.system, "SpawnParticles",
            .help = "The particle system shown when it spawns."),
    WK_VECTOR(life_particles, at_spawning.offset, "SpawnParticlesOffset",
              .help = "Where that is shown, from its feet, turning with it."),
    WK_NUMBER(life_particles, at_spawning.range, "SpawnViewDistance", .fallback = VIEW_DISTANCE,
              WK_ABOVE(0), .help = "From how far that can be seen."),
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
    show_particles(self, event->entity, (particle_cue){.system = system, .range = VIEW_DISTANCE});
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

typedef struct speech {
    wk_text text;
    wk_entity listener;
    double range;
} speech;

static const wk_field speech_event_fields[] = {
    WK_TEXT(speech, text, "text", .help = "The words."),
    WK_ENTITY(speech, listener, "to", .help = "The player or target that it speaks to, or null."),
    WK_NUMBER(speech, range, "range", .help = "From how far it can be heard."),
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
    const visitor *guest = current_visitor(npc);
    if (!begins_streak(npc, state) && !(guest && guest->pressed)) {
        return WK_DONE;
    }
    speech *spoken = wk_slot_memory(npc, words->memory);
    *spoken = (speech){words->text, guest ? guest->player : info->entity, words->range};
    if (words->lines.count > 0) {
        uint32_t line = wk_random_index(wk_npc_random(npc), words->lines.count);
        spoken->text = WK_ITEMS(wk_text, words->lines)[line];
    }
    wk_emit(self->plugin, self->events.said, npc->id, spoken, sizeof *spoken);
    return WK_DONE;
}

static const speech *last_speech(wk_plugin *plugin, wk_entity entity)
{
    return slot_memory_of(plugin->instance, entity, wk_intern(plugin, "speech"),
                          wk_intern(plugin, "Say"));
}

static void report_speech(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const speech *spoken = last_speech(plugin, entity);
    if (spoken) {
        wk_put_name(reply, "said", spoken->text);
    }
}

static void call_said(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const speech *spoken = last_speech(plugin, arguments[0].entity);
    result->string = spoken ? wk_spelling(plugin, spoken->text) : "";
}

void add_cues(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->events.sound = WK_ADD_EVENT(plugin, .name = "sound", .help = "It makes a sound.",
                                      .config = WK_LAYOUT(sound_cue, sound_event_fields));
    self->events.particles =
        WK_ADD_EVENT(plugin, .name = "particles", .help = "It gives off particles.",
                     .config = WK_LAYOUT(particle_cue, particle_event_fields));
    self->events.said = WK_ADD_EVENT(plugin, .name = "said", .help = "It speaks.",
                                     .config = WK_LAYOUT(speech, speech_event_fields));
    self->particle_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "particles", .help = "What shows as it comes and goes.",
                         .config = WK_LAYOUT(life_particles, life_particle_fields));
    WK_ADD_LISTENER(plugin, WK_EVENT_SPAWNED, hear_spawning);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, hear_death);

    WK_ADD_ACTION(plugin, .name = "PlaySound", .help = "Makes a sound where it stands.",
                  .config = WK_LAYOUT(sound_cue, sound_fields),
                  .state = WK_LAYOUT(streak, streak_fields), .run = run_once_a_streak,
                  .apply = apply_sound);
    WK_ADD_ACTION(plugin, .name = "SpawnParticles", .help = "Shows particles beside it.",
                  .config = WK_LAYOUT(particle_cue, particle_fields),
                  .state = WK_LAYOUT(streak, streak_fields), .run = run_once_a_streak,
                  .apply = apply_particles);
    WK_ADD_SLOT_FAMILY(plugin, .name = "speech", .help = "What it last said.",
                       .state = WK_LAYOUT(speech, speech_event_fields));
    WK_ADD_ACTION(plugin, .name = "Say", .help = "Speaks a line of dialogue, or a taunt.",
                  .extension = true, .config = WK_LAYOUT(speech_config, speech_fields),
                  .state = WK_LAYOUT(streak, streak_fields), .build = build_speech,
                  .run = run_speech);
    WK_ADD_REPORTER(plugin, "get", report_speech);
    WK_ADD_FUNCTION(plugin, .name = "said", .help = "What it last said, or \"\".",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_STRING, .call = call_said);
}
