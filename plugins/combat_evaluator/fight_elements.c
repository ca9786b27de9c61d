/* The sensor CombatActionEvaluator and the action CombatAbility: how decisions reach the body. */
#include "fight.h"

static bool acts_on_another(const fight *current)
{
    return current->state->pending && current->state->plan.target != current->npc->id;
}

wk_passed_values wanted_position(const fight *current)
{
    const fight_state *state = current->state;
    bool planned = acts_on_another(current);
    wk_range distance =
        planned && state->plan.distance.max > 0 ? state->plan.distance : state->distance_after;
    wk_passed_values values = {.min_range = (float)distance.min,
                               .max_range = (float)distance.max,
                               .angle = (float)state->plan.angle};
    values.set |= distance.max > 0 ? WK_PASSES_MIN_RANGE | WK_PASSES_MAX_RANGE : 0;
    values.set |= planned && state->plan.has_angle ? WK_PASSES_ANGLE : 0;
    return values;
}

/* How near the target must be to count as in range. */
static double wanted_reach(const fight *current)
{
    const fight_state *state = current->state;
    const action_set *set = current_set(current);
    double reach = fmax(state->distance_after.max, set ? set->basic.range : 0);
    if (state->pending) {
        reach = acts_on_another(current) ? state->plan.distance.max : 0;
    }
    return reach > 0 ? reach : INFINITY;
}

typedef struct sensor_config {
    bool in_range;
    double deviation;
} sensor_config;

static const wk_field sensor_fields[] = {
    WK_BOOL(sensor_config, in_range, "TargetInRange", .required = true,
            .help = "Whether it matches when the target is in range, or when it is out."),
    WK_NUMBER(sensor_config, deviation, "AllowableDeviation", .fallback = 0.5, WK_ABOVE(0),
              .help = "How far beyond the range still counts as in it."),
};

static void build_sensor(wk_reader *reader, void *config)
{
    (void)config;
    wk_plugin *plugin = wk_plugin_reading(reader);
    fight_keys *keys =
        wk_keys_in_reading(reader, ((const evaluator *)plugin->instance)->fight_keys);
    wk_name main_state = wk_enclosing_state(reader).main;
    if (!keys) {
        return;
    }
    if (keys->main_state && main_state && keys->main_state != main_state) {
        wk_problem(reader, WK_ERROR, NULL, "wrong-context",
                   "the combat evaluator works in one main state, but its sensor stands under both "
                   "\"%s\" and \"%s\"; use sub-states",
                   wk_spelling(plugin, keys->main_state), wk_spelling(plugin, main_state));
    }
    keys->has_sensor = true;
    keys->main_state = main_state ? main_state : keys->main_state;
}

static bool sensor_matches(wk_npc *npc, const void *record, void *state, wk_info *found)
{
    (void)state;
    const sensor_config *config = record;
    fight current;
    if (!open_fight(npc, &current)) {
        WK_FOUND(npc, "the role has no CombatConfig");
        return false;
    }
    /* While it tends to itself, it still keeps an eye on the enemy. */
    wk_entity target =
        acts_on_another(&current) ? current.state->plan.target : basic_target_of(&current);
    if (!wk_found_entity(npc, target || !current.state->pending ? target : npc->id, found)) {
        WK_FOUND(npc, "it has no target");
        return false;
    }
    found->values = wanted_position(&current);
    double distance = wk_distance(found->position, npc->body->position);
    double reach = wanted_reach(&current) + config->deviation;
    WK_FOUND(npc, "the target is %.1f away", distance);
    if (isinf(reach)) {
        WK_WANTED(npc, "no action or basic attack sets a range, so any distance is in range");
    } else {
        WK_WANTED(npc, "%s %g", config->in_range ? "within" : "beyond", reach);
    }
    return (distance <= reach) == config->in_range;
}

static bool is_within_basic_range(const wk_npc *npc, const basic_attacks *basic,
                                  const wk_body *target)
{
    wk_vec3 line = wk_sub(target->position, npc->body->position);
    return wk_length(basic->level_distance ? wk_flatten(line) : line) - target->half_width <=
           basic->range;
}

static wk_progress use_basic_attack(const fight *current, const basic_attacks *basic)
{
    wk_npc *npc = current->npc;
    fight_state *state = current->state;
    wk_combat *combat = current->evaluator->combat;
    wk_attack attack = {
        .variables = basic->variables, .target = basic_target_of(current), .avoids_friends = true};
    const wk_body *target = wk_body_of(npc->world, attack.target);
    if (!target || state->basic_cooldown > 0 || !is_within_basic_range(npc, basic, target) ||
        !wk_can_attack(combat, npc)) {
        state->basic_aiming_ticks = 0;
        return WK_DONE;
    }
    wk_aiming aiming = wk_aim_attack(combat, npc, &attack);
    if (aiming == WK_OBSTRUCTED ||
        (aiming == WK_TURNING &&
         state->basic_aiming_ticks++ * WK_TICK_SECONDS < basic->aiming_seconds)) {
        return WK_RUNNING;
    }
    wk_random *random = wk_npc_random(npc);
    uint32_t turn = basic->randomise ? wk_random_index(random, basic->roots.count)
                                     : (uint32_t)state->basic_turn % basic->roots.count;
    attack.root = WK_ITEMS(const wk_interaction *, basic->roots)[turn];
    wk_start_attack(combat, npc->id, &attack);
    state->basic_turn = (int32_t)turn + 1;
    state->basic_aiming_ticks = 0;
    state->basic_cooldown = wk_random_in(random, basic->cooldown);
    return WK_DONE;
}

static wk_progress perform(const fight *current, const action *pending)
{
    wk_npc *npc = current->npc;
    wk_progress progress = WK_DONE;
    wk_call outer = npc->thread->call;
    if (wk_enter(npc->thread, pending->type, "perform")) {
        progress = type_of(pending)->perform(npc, pending->config, &current->state->plan);
        wk_leave(npc->thread, outer);
    }
    if (progress == WK_DONE) {
        finish_action(current, pending);
        current->state->performing = true;
    }
    return progress;
}

static bool is_still_approaching(const fight *current)
{
    const wk_body *target = wk_body_of(current->npc->world, current->state->plan.target);
    return target && wk_distance(target->position, current->npc->body->position) >
                         wanted_reach(current) + RANGE_TOLERANCE;
}

/* The evaluator's turn gives up an action whose target is gone, but the death and interaction
 * instructions run without that turn, or before it. */
static const action *pending_action(const fight *current)
{
    fight_state *state = current->state;
    if (state->pending && !wk_body_of(current->npc->world, state->plan.target)) {
        state->pending = 0;
    }
    return find_action(&current->balancing->tactics, state->pending);
}

static wk_progress use_ability(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    fight current;
    if (!open_fight(npc, &current)) {
        return WK_DONE;
    }
    const action *pending = pending_action(&current);
    if (pending && type_of(pending)->perform && perform(&current, pending) == WK_DONE) {
        return WK_DONE;
    }
    const action_set *set = current_set(&current);
    if (!pending && !(set && set->basic.roots.count)) {
        WK_FOUND(npc, "no option is chosen, and this action set has no BasicAttacks");
    }
    bool has_gap = !current.state->performing && (!pending || is_still_approaching(&current));
    wk_progress basic = set && set->basic.roots.count && has_gap
                            ? use_basic_attack(&current, &set->basic)
                            : WK_DONE;
    return pending ? WK_RUNNING : basic;
}

void add_fight_elements(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "CombatActionEvaluator",
                  .help =
                      "Gives the combat evaluator's target, and passes down the distance to keep.",
                  .config = WK_LAYOUT(sensor_config, sensor_fields), .build = build_sensor,
                  .provides = WK_LIVING_TARGET, .matches = sensor_matches);
    WK_ADD_ACTION(plugin, .name = "CombatAbility", .run = use_ability,
                  .help = "Does what the combat evaluator has chosen, or else a basic attack.");
}
