/* The interactions that test stats, effects and cooldowns, and those that set cooldowns. */
#include "chain.h"
#include "effects.h"

static wk_outcome outcome_of(bool passed)
{
    return passed ? WK_GO_NEXT : WK_GO_FAILED;
}

typedef struct stats_config {
    wk_list costs;
    value_type value_type;
    bool less_than;
    bool lenient;
} stats_config;

static const wk_field stats_fields[] = {
    NAMED_AMOUNTS(stats_config, costs, "Costs", .required = true,
                  .help = "The least that each stat must hold."),
    VALUE_TYPE_FIELD(stats_config, value_type),
    WK_BOOL(stats_config, less_than, "LessThan", .help = "Whether each must hold less instead."),
    WK_BOOL(stats_config, lenient, "Lenient", .help = "Whether anything above zero will do."),
};

static wk_outcome run_stats(wk_plugin *plugin, wk_use *use, const void *record)
{
    const combat *self = plugin->instance;
    const stats_config *config = record;
    for (uint32_t i = 0; i < config->costs.count; i++) {
        named_amount cost = WK_ITEMS(named_amount, config->costs)[i];
        double held = wk_stat_of(self->npcs, use->user, cost.name).value;
        bool enough = held >= stat_points(self, use->user, cost, config->value_type) ||
                      (config->lenient && held > 0);
        if (enough == config->less_than) {
            return WK_GO_FAILED;
        }
    }
    return WK_GO_NEXT;
}

typedef struct effect_config {
    wk_list effects;
    int32_t wants_none;
    subject who;
} effect_config;

static const wk_field effect_fields[] = {
    WK_NAME(effect_config, effects, "EntityEffectIds", .list = true, .required = true,
            .help = "The effects."),
    WK_CHOICE(effect_config, wants_none, "Match", .choices = "All|None", .fallback_text = "All",
              .help = "How many of them must be in force."),
    SUBJECT_FIELD(effect_config, who, "User"),
};

static wk_outcome run_effect(wk_plugin *plugin, wk_use *use, const void *record)
{
    const effect_config *config = record;
    uint32_t found = 0;
    for (uint32_t i = 0; i < config->effects.count; i++) {
        found += has_effect(plugin->instance, subject_of(use, config->who),
                            WK_ITEMS(wk_name, config->effects)[i]);
    }
    return outcome_of(found == (config->wants_none ? 0 : config->effects.count));
}

static const wk_field ready_fields[] = {
    WK_NAME(cooldown_config, id, "Id", .required = true, .help = "The cooldown that must be over."),
};

static wk_outcome run_ready(wk_plugin *plugin, wk_use *use, const void *config)
{
    (void)plugin;
    return outcome_of(
        cooldown_left(use->combat, use->user, ((const cooldown_config *)config)->id) == 0);
}

typedef struct trigger_config {
    cooldown_config cooldown;
} trigger_config;

static const wk_field trigger_fields[] = {
    WK_RECORD(trigger_config, cooldown, "Cooldown", .layout = &cooldown_layout, .partial = true,
              .required = true, .help = "Which cooldown, and for how long."),
};

static wk_outcome set_own_cooldown(combat *self, wk_use *use, wk_name id, double seconds)
{
    chain *users = wk_get(self->chains, use->user);
    if (users) {
        set_cooldown(self, users, id ? id : chain_of(use)->origin.root_id, nonzero_ticks(seconds));
    }
    return WK_GO_NEXT;
}

static wk_outcome run_trigger(wk_plugin *plugin, wk_use *use, const void *record)
{
    const trigger_config *config = record;
    return set_own_cooldown(plugin->instance, use, config->cooldown.id, config->cooldown.seconds);
}

static wk_outcome run_reset(wk_plugin *plugin, wk_use *use, const void *config)
{
    return set_own_cooldown(plugin->instance, use, ((const trigger_config *)config)->cooldown.id,
                            0);
}

void add_condition_interactions(wk_plugin *plugin)
{
    WK_ADD_INTERACTION(plugin, .name = "StatsCondition",
                       .help = "Fails unless the attacker's stats suffice.",
                       .config = WK_LAYOUT(stats_config, stats_fields), .run = run_stats);
    WK_ADD_INTERACTION(plugin, .name = "EffectCondition",
                       .help = "Fails unless effects are, or are not, in force.",
                       .config = WK_LAYOUT(effect_config, effect_fields), .run = run_effect);
    WK_ADD_INTERACTION(plugin, .name = "CooldownCondition", .help = "Fails while a cooldown lasts.",
                       .config = WK_LAYOUT(cooldown_config, ready_fields), .run = run_ready);
    WK_ADD_INTERACTION(plugin, .name = "TriggerCooldown", .help = "Starts a cooldown.",
                       .config = WK_LAYOUT(trigger_config, trigger_fields), .run = run_trigger);
    WK_ADD_INTERACTION(plugin, .name = "ResetCooldown", .help = "Ends a cooldown.",
                       .config = WK_LAYOUT(trigger_config, trigger_fields), .run = run_reset);
}
