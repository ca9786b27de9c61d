/* The action Attack: it aims, and then asks for an attack to start. */
#include "aim.h"

#include <wildkin/assets/checking.h>

typedef struct attack_config {
    wk_attack attack;
    wk_range pause;
    wk_range aiming_time;
    bool skip_aiming;
} attack_config;

static const wk_field attack_fields[] = {
    WK_ROOT_INTERACTION(
        attack_config, attack.root, "Attack",
        .help = "Left out, its weapon's or Default_Attack; with neither, attacking ends."),
    WK_CHOICE(attack_config, attack.type, "AttackType", .choices = WK_ALL_ATTACK_TYPES,
              .fallback_text = "Primary", .help = "Its kind, which an effect may forbid."),
    WK_NUMBER(attack_config, attack.charge_seconds, "ChargeFor", WK_AT_LEAST(0),
              .help = "Seconds to hold it: to charge a hit, or keep a guard up."),
    WK_RANGE(attack_config, pause, "AttackPauseRange", WK_AT_LEAST(0),
             .help = "Seconds from its end until another attack may start."),
    WK_RANGE(attack_config, aiming_time, "AimingTimeRange", WK_AT_LEAST(0),
             .help = "Seconds after which it strikes unaimed; with 0 it waits until aimed."),
    WK_BOOL(attack_config, attack.needs_sight, "LineOfSight",
            .help = "Whether it waits until it can see the target."),
    WK_BOOL(attack_config, attack.avoids_friends, "AvoidFriendlyFire", .fallback = true,
            .help = "Whether it waits while a friend is in the way."),
    WK_CHOICE(attack_config, attack.arc, "BallisticMode", .choices = "Short|Long|Random|Alternate",
              .fallback_text = "Short", .help = "Whether projectiles fly flat or are lobbed."),
    WK_NUMBER(attack_config, attack.cone_angle, "MeleeConeAngle", .fallback = 30, WK_ABOVE(0),
              WK_AT_MOST(360), .help = "The full angle within which it counts as aimed."),
    WK_BOOL(attack_config, attack.hurts_friends, "DamageFriendlies",
            .help = "Whether it hurts even those who take no damage from this NPC as a rule."),
    WK_BOOL(attack_config, skip_aiming, "SkipAiming", .help = "Whether it strikes at once."),
    WK_NUMBER(attack_config, attack.charge_distance, "ChargeDistance", WK_AT_LEAST(0),
              .help = "For a dash: it waits until the target is this near, and the way clear."),
    WK_INTERACTION_VARS(attack_config, attack.variables, "InteractionVars",
                        .format_type = "CodecObject",
                        .help = "Interactions by name, looked up before the role's."),
};

typedef struct attack_state {
    int32_t ticks_left;
} attack_state;

static const wk_field attack_state_fields[] = {
    WK_INT(attack_state, ticks_left, "ticks_left", WK_AT_LEAST(-2e9),
           .help = "Until it strikes unaimed."),
};

static void check_tagged(wk_reader *reader, const wk_interaction *named)
{
    combat *self = wk_plugin_reading(reader)->instance;
    const wk_interaction *root = resolve(self, named);
    const wk_json *written = wk_written(reader, "Attack");
    if (root && root->lacks_attack_tag && !(reader->has_placeholders && !written->string)) {
        wk_game_problem(
            reader, WK_WARNING, WK_INFO, wk_compute(reader, written), "no-effect",
            "the game does not run an attack whose root interaction lacks the tag; give "
            "it \"Tags\": {\"Attack\": [\"Melee\"]}");
    }
}

static void build_attack(wk_reader *reader, void *record)
{
    attack_config *config = record;
    config->attack.uses_weapon = true;
    bool checks_friends = config->attack.avoids_friends && wk_written(reader, "AvoidFriendlyFire");
    if (config->skip_aiming && (config->attack.needs_sight || checks_friends)) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "SkipAiming"), "conflict",
                   "with SkipAiming, LineOfSight and AvoidFriendlyFire must be false");
    } else if (config->skip_aiming && config->attack.avoids_friends) {
        wk_game_problem(
            reader, WK_WARNING, WK_INFO, wk_written(reader, "SkipAiming"), "conflict",
            "with SkipAiming, AvoidFriendlyFire must be false, and it is true by default");
    }
    if (reader->assets->checking && config->attack.root) {
        check_tagged(reader, config->attack.root);
    }
}

static wk_name passed_attack(const wk_info *info)
{
    return info->values.set & WK_PASSES_ATTACK ? info->values.attack : 0;
}

static bool only_cancels(wk_npc *npc, const attack_config *config, const wk_info *info)
{
    const combat *self = wk_instance_of(npc);
    return !config->attack.root && !passed_attack(info) &&
           !held_weapon(self, npc->id, config->attack.type) &&
           !default_attack(self, npc->id, config->attack.type);
}

static bool attack_ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    return only_cancels(npc, config, info) || can_attack(wk_instance_of(npc), npc);
}

static bool aiming_is_over(wk_npc *npc, const attack_config *config, attack_state *state,
                           const wk_attack *attack)
{
    wk_aiming aiming = aim_attack(wk_instance_of(npc), npc, attack);
    if (aiming != WK_TURNING || config->aiming_time.max == 0) {
        return aiming == WK_AIMED;
    }
    if (state->ticks_left == 0) {
        state->ticks_left =
            1 + nonzero_ticks(wk_random_in(wk_npc_random(npc), config->aiming_time));
    }
    return --state->ticks_left == 0;
}

static wk_progress attack_run(wk_npc *npc, const void *record, void *state, const wk_info *info)
{
    const attack_config *config = record;
    wk_attack attack = config->attack;
    attack.root_id = passed_attack(info);
    attack.target = info->entity;
    attack.position = info->position;
    attack.has_position = info->has & WK_ANYWHERE;
    if (!attack.has_position && !config->skip_aiming) {
        attack.target = aimed_at(wk_instance_of(npc), npc);
    }
    bool cancels = only_cancels(npc, config, info);
    if (cancels) {
        WK_FOUND(npc, "it names no Attack, and holds no item that has one of its AttackType");
    }
    /* The dead cannot turn, and may still lash out. */
    bool aims = !config->skip_aiming && !cancels && npc->creature->alive;
    if (aims && !aiming_is_over(npc, config, state, &attack)) {
        return WK_RUNNING;
    }
    ((attack_state *)state)->ticks_left = 0;
    attack.pause_seconds = wk_random_in(wk_npc_random(npc), config->pause);
    start_attack(wk_instance_of(npc), npc->id, &attack);
    return WK_DONE;
}

static void attack_notify(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)npc;
    (void)config;
    if (moment == WK_MOMENT_RESET) {
        ((attack_state *)state)->ticks_left = 0;
    }
}

void add_attack_action(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "Attack", .help = "Aims at the target, then starts an attack.",
                  .config = WK_LAYOUT(attack_config, attack_fields),
                  .state = WK_LAYOUT(attack_state, attack_state_fields), .build = build_attack,
                  .notify = attack_notify, .ready = attack_ready, .run = attack_run);
}
