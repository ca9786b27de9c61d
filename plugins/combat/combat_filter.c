/* The filters by which an NPC notices attacks and effects. */
#include "chain.h"
#include "effects.h"

#include <float.h>

typedef enum combat_mode {
    MODE_RANGED,
    MODE_CHARGING,
    MODE_MELEE,
    MODE_BLOCKING,
    MODE_SEQUENCE,
    MODE_ATTACKING,
    MODE_ANY,
    MODE_NONE
} combat_mode;

typedef struct filter_config {
    const wk_interaction *sequence;
    wk_range elapsed;
    combat_mode mode;
} filter_config;

static const wk_field filter_fields[] = {
    WK_ROOT_INTERACTION(filter_config, sequence, "Sequence",
                        .help = "For Mode Sequence: the attack."),
    WK_RANGE(filter_config, elapsed, "TimeElapsedRange", .fallback_max = FLT_MAX, WK_AT_LEAST(0),
             .help = "Seconds since the attack began."),
    WK_CHOICE(filter_config, mode, "Mode", .fallback_text = "Attacking",
              .choices = "Ranged|Charging|Melee|Blocking|Sequence|Attacking|Any|None",
              .help = "What it must be doing."),
};

static void build_filter(wk_reader *reader, void *record)
{
    const filter_config *config = record;
    if (config->mode == MODE_SEQUENCE && (!config->sequence || !config->sequence->id)) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "Mode"), "missing-attribute",
                   "Mode Sequence needs the id of an attack under \"Sequence\"");
    }
}

static bool fits_mode(const filter_config *config, const chain *running)
{
    bool blocking = running->style == STYLE_BLOCK || running->guard;
    switch (config->mode) {
    case MODE_RANGED:
        return running->style == STYLE_RANGED;
    case MODE_CHARGING:
        return is_held(running) && !blocking;
    case MODE_MELEE:
        return running->style == STYLE_MELEE && !blocking;
    case MODE_BLOCKING:
        return blocking;
    case MODE_SEQUENCE:
        return running->origin.root_id == config->sequence->id;
    case MODE_ATTACKING:
        return !blocking;
    default:
        return config->mode == MODE_ANY;
    }
}

static bool filter_passes(wk_npc *npc, const void *record, void *state, wk_entity candidate)
{
    (void)state;
    const filter_config *config = record;
    const combat *self = wk_instance_of(npc);
    if (!is_attacking(&self->service, candidate)) {
        WK_FOUND(npc, "it is not attacking");
        return config->mode == MODE_NONE;
    }
    const chain *running = wk_get(self->chains, candidate);
    double elapsed = running->ticks * WK_TICK_SECONDS;
    WK_FOUND(npc, "it is %.1f s into the attack \"%s\"", elapsed,
             wk_spelling(self->plugin, running->origin.root));
    return fits_mode(config, running) && wk_in_range(elapsed, config->elapsed);
}

static bool is_interacting(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)config;
    (void)state;
    return is_attacking(wk_instance_of(npc), candidate);
}

typedef struct effect_test {
    wk_asset_ref effect;
} effect_test;

static const wk_field effect_fields[] = {
    WK_EFFECT(effect_test, effect, "EffectId", .required = true, .help = "The effect."),
};

static bool is_affected(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    return has_effect(wk_instance_of(npc), candidate, ((const effect_test *)config)->effect.id);
}

void add_combat_filter(wk_plugin *plugin)
{
    WK_ADD_FILTER(plugin, .name = "IsExecutingInteraction",
                  .help = "Takes those who are in any interaction, such as an attack.",
                  .passes = is_interacting);
    WK_ADD_FILTER(plugin, .name = "ExecutingInteraction",
                  .help =
                      "The same as IsExecutingInteraction, by the name in the game's patch notes.",
                  .passes = is_interacting);
    WK_ADD_FILTER(plugin, .name = "EntityEffect", .help = "Takes those who are under an effect.",
                  .config = WK_LAYOUT(effect_test, effect_fields), .passes = is_affected);
    WK_ADD_FILTER(plugin, .name = "Combat", .help = "Takes those who are attacking in a given way.",
                  .config = WK_LAYOUT(filter_config, filter_fields), .build = build_filter,
                  .passes = filter_passes);
}
