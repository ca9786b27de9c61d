/* The Wielding interaction: a shield or blade held up against hits. */
#include "amounts.h"
#include "chain.h"
#include "geometry.h"

/* A guard that nothing gives a length stays up for this long. */
#define DEFAULT_GUARD_TICKS WK_TICKS_PER_SECOND

typedef struct cover {
    wk_list damage;
    wk_list knockback;
    double angle;
    double angle_distance;
} cover;

static const wk_field cover_fields[] = {
    WK_NUMBER(cover, angle, "Angle", .help = "Round from its facing, where it covers."),
    WK_NUMBER(cover, angle_distance, "AngleDistance", .help = "Degrees to either side of that."),
    NAMED_AMOUNTS(cover, damage, "DamageModifiers",
                  .help = "By type, the share of damage that gets through."),
    NAMED_AMOUNTS(cover, knockback, "KnockbackModifiers", .help = "Likewise for knockback."),
};

static const wk_layout cover_layout = WK_LAYOUT(cover, cover_fields);

typedef struct stamina_cost {
    double value;
    int32_t in_points;
} stamina_cost;

static const wk_field cost_fields[] = {
    WK_NUMBER(stamina_cost, value, "Value", WK_AT_LEAST(0),
              .help = "The damage that costs one point of stamina."),
    WK_CHOICE(stamina_cost, in_points, "CostType", .choices = "MaxHealthPercentage|Damage",
              .fallback_text = "MaxHealthPercentage",
              .help = "Whether that is a share of its health, or points."),
};

static const wk_layout cost_layout = WK_LAYOUT(stamina_cost, cost_fields);

typedef struct guard_config {
    cover all_round;
    cover angled;
    stamina_cost cost;
} guard_config;

static const wk_field guard_fields[] = {
    NAMED_AMOUNTS(guard_config, all_round.damage, "DamageModifiers",
                  .help = "By type, the share of damage that gets through from any side."),
    NAMED_AMOUNTS(guard_config, all_round.knockback, "KnockbackModifiers",
                  .help = "Likewise for knockback."),
    WK_RECORD(guard_config, angled, "AngledWielding", .layout = &cover_layout,
              .help = "The same, for one side only."),
    WK_RECORD(guard_config, cost, "StaminaCost", .layout = &cost_layout,
              .help = "What blocking costs; without stamina the guard breaks, and this fails."),
};

static wk_outcome run_guard(wk_plugin *plugin, wk_use *use, const void *config)
{
    (void)plugin;
    (void)config;
    chain *running = chain_of(use);
    bool timed = running->held_ticks > 0 || use->run_ticks > 0;
    bool up =
        timed ? is_held(running) || use->ticks < use->run_ticks : use->ticks < DEFAULT_GUARD_TICKS;
    bool broken = running->guard_broken;
    running->struck = true;
    running->guard_broken = false;
    running->guard = up && !broken ? runner_of(use)->interaction->key : 0;
    if (broken) {
        return WK_GO_FAILED;
    }
    return up ? WK_GO_ON : WK_GO_NEXT;
}

static double share_of(const wk_list *shares, wk_name type)
{
    for (uint32_t i = 0; i < shares->count; i++) {
        if (WK_ITEMS(named_amount, *shares)[i].name == type) {
            return fmax(0, WK_ITEMS(named_amount, *shares)[i].amount);
        }
    }
    return 1;
}

static void take_cover(const cover *config, wk_name type, wk_damage *damage)
{
    damage->amount *= share_of(&config->damage, type);
    damage->knockback = wk_scale(damage->knockback, share_of(&config->knockback, type));
}

static void pay_stamina(combat *self, const stamina_cost *cost, wk_entity victim, double blocked)
{
    if (cost->value == 0) {
        return;
    }
    double unit =
        cost->value * (cost->in_points ? 1 : wk_creature_of(self->npcs, victim)->max_health);
    change_stat(self, victim, self->names.stamina, -blocked / unit, 0);
    if (wk_stat_of(self->npcs, victim, self->names.stamina).value <= 0) {
        chain *running = wk_get(self->chains, victim);
        running->guard_broken = true;
        running->guard = 0;
    }
}

bool guard_against(combat *self, wk_damage *damage)
{
    const chain *running = wk_get(self->chains, damage->victim);
    const wk_interaction *guard =
        running ? recall_interaction(self, &running->origin, running->guard) : NULL;
    if (!guard || guard->type != self->guard_type) {
        return true;
    }
    const guard_config *config = guard->config;
    const wk_body *attacker = wk_body_of(self->world, damage->attacker);
    wk_name type = damage_type_of(self, damage);
    double before = damage->amount;
    take_cover(&config->all_round, type, damage);
    if (attacker) {
        double bearing = bearing_of(wk_body_of(self->world, damage->victim), attacker->position);
        if (fabs(wk_wrap_angle(bearing - config->angled.angle)) <= config->angled.angle_distance) {
            take_cover(&config->angled, type, damage);
        }
    }
    wk_guard_event blocked = {damage->attacker, before - damage->amount};
    if (blocked.amount <= 0) {
        return true;
    }
    wk_emit(self->plugin, self->events.blocked, damage->victim, &blocked, sizeof blocked);
    pay_stamina(self, &config->cost, damage->victim, blocked.amount);
    return damage->amount > 0;
}

static const wk_field event_fields[] = {
    WK_ENTITY(wk_guard_event, attacker, "attacker", .help = "Who struck."),
    WK_NUMBER(wk_guard_event, amount, "amount", .help = "The damage that did not get through."),
};

void add_guard_interaction(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->events.blocked =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ATTACK_BLOCKED, .help = "Its guard has met a hit.",
                     .config = WK_LAYOUT(wk_guard_event, event_fields));
    self->guard_type = ADD_KEPT_INTERACTION(
        plugin, .name = "Wielding", .help = "Blocks hits for as long as the attack is held.",
        .config = WK_LAYOUT(guard_config, guard_fields), .run = run_guard);
}
