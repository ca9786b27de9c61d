/* The combat action types Ability, State and SelectBasicAttackTarget. */
#include "fight.h"

#include <wildkin/assets/checking.h>

#define FLANK_ANGLE 90
#define POSITION_TOLERANCE 35 /* degrees */
#define KEEP_SLOT (-2)

typedef struct weapon_slots {
    int32_t main_hand;
    int32_t off_hand;
} weapon_slots;

#define SLOT_FIELDS(record)                                                                        \
    WK_INT(record, slots.main_hand, "WeaponSlot", .fallback = KEEP_SLOT,                           \
           .help = "The hotbar slot to hold; -1 for none."),                                       \
        WK_INT(record, slots.off_hand, "OffhandSlot", .fallback = KEEP_SLOT,                       \
               .help = "The off-hand slot to hold; -1 for none.")

static void draw_weapons(wk_npc *npc, const weapon_slots *slots)
{
    const evaluator *self = wk_instance_of(npc);
    if (slots->main_hand != KEEP_SLOT || slots->off_hand != KEEP_SLOT) {
        wk_emit(wk_plugin_of(npc), self->weapon_event, npc->id, slots, sizeof *slots);
    }
}

static void select_slots(wk_plugin *plugin, const wk_event *event)
{
    const evaluator *self = plugin->instance;
    const weapon_slots *slots = event->payload;
    if (slots->main_hand != KEEP_SLOT) {
        wk_hold_item(self->npcs, event->entity, WK_MAIN_HAND, slots->main_hand);
    }
    if (slots->off_hand != KEEP_SLOT) {
        wk_hold_item(self->npcs, event->entity, WK_OFF_HAND, slots->off_hand);
    }
}

typedef enum positioning { STAND_ANYWHERE, STAND_IN_FRONT, STAND_BEHIND, STAND_BESIDE } positioning;

typedef struct ability_config {
    wk_state state;
    wk_attack attack;
    wk_range distance;
    weapon_slots slots;
    bool needs_aim;
    positioning positioning;
    bool position_first;
    double timeout;
} ability_config;

static const wk_field ability_fields[] = {
    WK_ROOT_INTERACTION(ability_config, attack.root, "Ability",
                        .help = "The attack; left out, that of its weapon."),
    WK_CHOICE(ability_config, attack.type, "AbilityType", .choices = WK_ALL_ATTACK_TYPES,
              .fallback_text = "Primary", .help = "Its kind, which an effect may forbid."),
    WK_RANGE(ability_config, distance, "AttackDistanceRange", WK_AT_LEAST(0),
             .help = "The distance to make for; it strikes once no further than that."),
    WK_NAME(ability_config, state.sub, "SubState",
            .help = "The sub-state to enter when it is chosen."),
    WK_INTERACTION_VARS(ability_config, attack.variables, "InteractionVars",
                        .help = "Looked up before the role's."),
    SLOT_FIELDS(ability_config),
    WK_NUMBER(ability_config, attack.charge_seconds, "ChargeFor", WK_AT_LEAST(0),
              .help = "Seconds to hold it."),
    WK_NUMBER(ability_config, attack.charge_distance, "ChargeDistance", WK_AT_LEAST(0),
              .help = "For a dash: it waits until the target is this near, and the way clear."),
    WK_BOOL(ability_config, needs_aim, "RequireAiming", .fallback = true,
            .help = "Whether it waits until aimed."),
    WK_BOOL(ability_config, attack.hurts_friends, "DamageFriendlies",
            .help = "Whether it hurts even those whom it spares as a rule."),
    WK_CHOICE(ability_config, positioning, "Positioning", .choices = "Any|Front|Behind|Flank",
              .fallback_text = "Any", .help = "Which side of the target to make for."),
    WK_BOOL(ability_config, position_first, "PositionFirst",
            .help = "Whether it waits until it stands there."),
    WK_NUMBER(ability_config, timeout, "FailureTimeout", .fallback = 10, WK_ABOVE(0),
              .help = "Seconds after which it gives up."),
};

static wk_progress begin_ability(wk_npc *npc, const void *record, wk_plan *plan)
{
    const ability_config *config = record;
    const wk_body *target = wk_body_of(npc->world, plan->target);
    if (config->state.sub) {
        wk_set_state(npc, config->state);
    }
    draw_weapons(npc, &config->slots);
    plan->distance = config->distance;
    plan->timeout = config->timeout;
    plan->has_angle = config->positioning != STAND_ANYWHERE && plan->target != npc->id;
    plan->angle = config->positioning == STAND_BEHIND ? 180 : 0;
    if (config->positioning == STAND_BESIDE) {
        plan->angle = copysign(FLANK_ANGLE, angle_round(npc, target));
    }
    return WK_RUNNING;
}

static bool is_in_position(wk_npc *npc, const ability_config *config, const wk_plan *plan)
{
    const wk_body *target = wk_body_of(npc->world, plan->target);
    double distance = wk_distance(target->position, npc->body->position);
    if (plan->distance.max > 0 && distance > plan->distance.max + RANGE_TOLERANCE) {
        WK_FOUND(npc, "the target is %.1f away", distance);
        WK_WANTED(npc, "AttackDistanceRange ends at %g", plan->distance.max);
        return false;
    }
    double error = fabs(wk_wrap_angle(angle_round(npc, target) - plan->angle));
    if (config->position_first && plan->has_angle && error > POSITION_TOLERANCE) {
        WK_FOUND(npc, "it has %.0f degrees still to go round the target", error);
        return false;
    }
    return true;
}

static wk_progress perform_ability(wk_npc *npc, const void *record, wk_plan *plan)
{
    const ability_config *config = record;
    wk_combat *combat = ((const evaluator *)wk_instance_of(npc))->combat;
    wk_attack attack = config->attack;
    attack.target = plan->target;
    attack.uses_weapon = true;
    attack.avoids_friends = !attack.hurts_friends;
    if (!is_in_position(npc, config, plan) || !wk_can_attack(combat, npc) ||
        (config->needs_aim && wk_aim_attack(combat, npc, &attack) != WK_AIMED)) {
        return WK_RUNNING;
    }
    wk_start_attack(combat, npc->id, &attack);
    return WK_DONE;
}

static const wk_field state_fields[] = {
    WK_NAME(wk_state, main, "State", .help = "The main state; left out, it stays in this one."),
    WK_NAME(wk_state, sub, "SubState", .help = "The sub-state; left out, the default one."),
};

static void build_state(wk_reader *reader, void *config)
{
    const wk_state *state = config;
    if (!state->main && !state->sub) {
        wk_problem(reader, WK_ERROR, NULL, "missing-attribute",
                   "a State action needs \"State\", \"SubState\" or both");
    }
}

static wk_progress begin_state(wk_npc *npc, const void *config, wk_plan *plan)
{
    (void)plan;
    wk_set_state(npc, *(const wk_state *)config);
    return WK_DONE;
}

/* Both configurations begin with their state. */
static wk_state state_entered(const void *config)
{
    return *(const wk_state *)config;
}

typedef struct select_config {
    weapon_slots slots;
} select_config;

static const wk_field select_fields[] = {SLOT_FIELDS(select_config)};

/* Whichever action is chosen against an enemy makes that one the target of basic attacks. */
static wk_progress begin_select(wk_npc *npc, const void *config, wk_plan *plan)
{
    (void)plan;
    draw_weapons(npc, &((const select_config *)config)->slots);
    return WK_DONE;
}

void add_combat_actions(wk_plugin *plugin)
{
    evaluator *self = plugin->instance;
    self->weapon_event =
        WK_ADD_EVENT(plugin, .name = "weapon_drawn", .help = "An action wants other slots held.",
                     .apply = select_slots, .internal = true);
    WK_ADD_COMBAT_ACTION(
        plugin, .name = "Ability", .help = "Closes in, aims, and starts an attack.",
        .config = WK_LAYOUT(ability_config, ability_fields), .begin = begin_ability,
        .perform = perform_ability, .enters = state_entered);
    WK_ADD_COMBAT_ACTION(plugin, .name = "State", .help = "Enters a state.",
                         .config = WK_LAYOUT(wk_state, state_fields), .build = build_state,
                         .begin = begin_state, .enters = state_entered);
    WK_ADD_COMBAT_ACTION(plugin, .name = "SelectBasicAttackTarget",
                         .help = "Picks whom basic attacks are for.",
                         .config = WK_LAYOUT(select_config, select_fields), .begin = begin_select);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_combat_action, .name = "CombatAction",
                 .config = WK_LAYOUT(select_config, select_fields), .begin = begin_select);
}
