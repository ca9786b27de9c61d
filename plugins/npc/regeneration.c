/* Stats that drift by themselves, as "Regenerating" in their files says. */
#include "stats.h"

#include <strings.h>

typedef enum regeneration_test {
    TEST_NEVER, /* it asks about something that no creature does here, such as gliding */
    TEST_ALWAYS,
    TEST_PLAYER,
    TEST_CREATIVE_PLAYER,
    TEST_UNHURT,
    TEST_SPRINTING,
    TEST_STAT
} regeneration_test;

typedef enum comparison { EQUAL, UNEQUAL, ABOVE, AT_LEAST, BELOW, AT_MOST } comparison;

typedef struct regeneration_condition {
    wk_name id;
    bool inverse;
    double delay;
    wk_name game_mode;
    wk_name stat;
    double amount;
    comparison comparison;
    regeneration_test test;
} regeneration_condition;

typedef struct regeneration {
    double interval;
    double amount;
    int32_t as_share;
    bool stop_at_zero;
    wk_list conditions;
    int32_t interval_ticks;
} regeneration;

static const wk_field condition_fields[] = {
    WK_NAME(regeneration_condition, id, "Id",
            .help = "Alive, Player, NoDamageTaken, Sprinting or Stat."),
    WK_BOOL(regeneration_condition, inverse, "Inverse", .help = "Holds when the test fails."),
    WK_NUMBER(regeneration_condition, delay, "Delay", .help = "NoDamageTaken: seconds unhurt."),
    WK_NAME(regeneration_condition, game_mode, "GameMode",
            .help = "Player: Creative, to ask for that mode."),
    WK_NAME(regeneration_condition, stat, "Stat", .help = "Stat: the stat to compare."),
    WK_NUMBER(regeneration_condition, amount, "Amount", .help = "Stat: what to compare it with."),
    WK_CHOICE(regeneration_condition, comparison, "Comparison", .choices = "Eq|Neq|Gt|Gte|Lt|Lte",
              .fallback_text = "Gte", .help = "Stat: how to compare."),
};
static const wk_layout condition_layout = WK_LAYOUT(regeneration_condition, condition_fields);

static const wk_field regeneration_fields[] = {
    WK_NUMBER(regeneration, interval, "Interval", .fallback = 1, WK_AT_LEAST(0),
              .help = "Seconds between steps."),
    WK_NUMBER(regeneration, amount, "Amount", .help = "The change at each step."),
    WK_CHOICE(regeneration, as_share, "RegenType", .choices = "Additive|Percentage",
              .fallback_text = "Additive",
              .help = "Percentage takes Amount as a share of the stat's span."),
    WK_BOOL(regeneration, stop_at_zero, "ClampAtZero", .help = "A step never goes below zero."),
    WK_RECORD(regeneration, conditions, "Conditions", .list = true, .layout = &condition_layout,
              .help = "All must hold for a step."),
};
const wk_layout regeneration_layout = WK_LAYOUT(regeneration, regeneration_fields);

static regeneration_test test_named(wk_plugin *plugin, const regeneration_condition *condition)
{
    static const regeneration_test tests[] = {TEST_ALWAYS, TEST_ALWAYS,    TEST_PLAYER,
                                              TEST_UNHURT, TEST_SPRINTING, TEST_STAT};
    int32_t index = wk_find_choice(plugin, "Alive|RegenHealth|Player|NoDamageTaken|Sprinting|Stat",
                                   wk_spelling(plugin, condition->id));
    regeneration_test test = index < 0 ? TEST_NEVER : tests[index];
    bool creative = strcasecmp(wk_spelling(plugin, condition->game_mode), "Creative") == 0;
    return test == TEST_PLAYER && creative ? TEST_CREATIVE_PLAYER : test;
}

void build_regenerations(wk_reader *reader, const wk_list *regenerations)
{
    for (uint32_t i = 0; i < regenerations->count; i++) {
        regeneration *rule = &WK_ITEMS(regeneration, *regenerations)[i];
        const wk_list *conditions = &rule->conditions;
        rule->interval_ticks = nearest_ticks(rule->interval);
        for (uint32_t j = 0; j < conditions->count; j++) {
            regeneration_condition *condition = &WK_ITEMS(regeneration_condition, *conditions)[j];
            condition->test = test_named(wk_plugin_reading(reader), condition);
        }
    }
}

/* Where no stat regenerates, a change of health needs no sheet. */
void watch_health(npc_plugin *self, wk_entity entity)
{
    if (self->regenerating_stats.count > 0) {
        wk_attach(self->plugin, self->stats, entity);
    }
}

static bool can_ever_hold(const regeneration *rule)
{
    for (uint32_t i = 0; i < rule->conditions.count; i++) {
        const regeneration_condition *condition =
            &WK_ITEMS(regeneration_condition, rule->conditions)[i];
        bool never = condition->test == TEST_NEVER || condition->test == TEST_CREATIVE_PLAYER;
        if (never && !condition->inverse) {
            return false;
        }
    }
    return true;
}

bool drifts_unchanged(const stat_type *type, bool is_health)
{
    bool full = is_health || type->first.value >= type->first.max;
    bool empty = !is_health && type->first.value <= type->first.min;
    for (uint32_t i = 0; i < type->regenerations.count; i++) {
        const regeneration *rule = &WK_ITEMS(regeneration, type->regenerations)[i];
        if ((rule->amount > 0 ? !full : rule->amount < 0 && !empty) && can_ever_hold(rule)) {
            return true;
        }
    }
    return false;
}

void restart_regeneration(npc_plugin *self, wk_entity entity)
{
    watch_health(self, entity);
    stat_sheet *sheet = wk_get(self->stats, entity);
    if (sheet) {
        sheet->quiet_ticks = 0;
    }
}

static bool compare(double value, comparison how, double amount)
{
    const bool results[] = {value == amount, value != amount, value > amount,
                            value >= amount, value < amount,  value <= amount};
    return results[how];
}

static bool test_holds(const npc_plugin *self, wk_entity entity, const stat_sheet *sheet,
                       const regeneration_condition *condition)
{
    const wk_body *body = wk_body_of(self->world, entity);
    switch (condition->test) {
    case TEST_ALWAYS:
        return true;
    case TEST_PLAYER:
        return body && body->kind == WK_BODY_PLAYER;
    case TEST_CREATIVE_PLAYER:
        return is_creative(self, entity);
    case TEST_UNHURT:
        return sheet->quiet_ticks >= nearest_ticks(condition->delay);
    case TEST_SPRINTING:
        return body && body->gait == WK_GAIT_SPRINTING;
    case TEST_STAT:
        return compare(stat_of(&self->service, entity, condition->stat).value,
                       condition->comparison, condition->amount);
    default:
        return false;
    }
}

static bool steps_now(const npc_plugin *self, const regeneration *rule)
{
    return rule->interval_ticks <= 1 || present_tick(self) % rule->interval_ticks == 0;
}

static bool conditions_hold(const npc_plugin *self, wk_entity entity, const stat_sheet *sheet,
                            const regeneration *rule)
{
    for (uint32_t i = 0; i < rule->conditions.count; i++) {
        const regeneration_condition *condition =
            &WK_ITEMS(regeneration_condition, rule->conditions)[i];
        if (test_holds(self, entity, sheet, condition) == condition->inverse) {
            return false;
        }
    }
    return true;
}

/* The stat's value after the steps that are due in this tick. */
static double regenerated(const npc_plugin *self, wk_entity entity, const stat_sheet *sheet,
                          wk_name name, const wk_list *rules)
{
    wk_stat stat = stat_of(&self->service, entity, name);
    for (uint32_t i = 0; i < rules->count; i++) {
        const regeneration *rule = &WK_ITEMS(regeneration, *rules)[i];
        bool has_room = rule->amount > 0 ? stat.value < stat.max : stat.value > stat.min;
        if (has_room && steps_now(self, rule) && conditions_hold(self, entity, sheet, rule)) {
            double step = rule->amount * (rule->as_share ? stat.max - stat.min : 1);
            double least = rule->stop_at_zero ? fmax(stat.min, fmin(stat.value, 0)) : stat.min;
            stat.value = wk_clamp(stat.value + step, least, stat.max);
        }
    }
    return stat.value;
}

typedef struct stepping_stat {
    wk_name name;
    const wk_list *rules;
} stepping_stat;

static void set_regenerated_health(npc_plugin *self, wk_entity entity, wk_creature *creature,
                                   double health)
{
    if (health >= creature->health) {
        const life *own = wk_get(self->service.minds, entity);
        bool fixed = wk_puppet_of(&self->service, entity) || (own && own->never_heals);
        creature->health = fixed ? creature->health : health;
    } else {
        wk_damage drain = {
            .victim = entity, .amount = creature->health - health, .cause = WK_DAMAGE_OTHER};
        hurt(&self->service, entity, &drain);
    }
}

static void regenerate(wk_plugin *plugin, wk_entity entity, void *row)
{
    npc_plugin *self = plugin->instance;
    stat_sheet *sheet = row;
    wk_creature *creature = wk_creature_of(&self->service, entity);
    const wk_body *body = wk_body_of(self->world, entity);
    if (!creature || !creature->alive || creature->parked || !body || body->unloaded) {
        return;
    }
    sheet->quiet_ticks += sheet->quiet_ticks < INT32_MAX;
    for (uint32_t i = 0; i < self->stepping_stats.count; i++) {
        const stepping_stat *due = &WK_ITEMS(stepping_stat, self->stepping_stats)[i];
        named_number *stat = find_number(&sheet->values, due->name);
        if (due->name == self->names.health) {
            set_regenerated_health(self, entity, creature,
                                   regenerated(self, entity, sheet, due->name, due->rules));
        } else if (stat) {
            stat->value = regenerated(self, entity, sheet, due->name, due->rules);
        }
    }
}

/* Most rules step a few times a second, so most ticks have little to do. */
static void find_stepping_stats(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->stepping_stats.count = 0;
    for (uint32_t i = 0; i < self->regenerating_stats.count; i++) {
        wk_name name = WK_ITEMS(wk_name, self->regenerating_stats)[i];
        const wk_list *rules = &stat_type_of(self, name)->regenerations;
        bool steps = false;
        for (uint32_t j = 0; j < rules->count; j++) {
            steps |= steps_now(self, &WK_ITEMS(regeneration, *rules)[j]);
        }
        if (steps) {
            *(stepping_stat *)wk_list_push(plugin, &self->stepping_stats, sizeof(stepping_stat)) =
                (stepping_stat){name, rules};
        }
    }
}

void add_regeneration(wk_plugin *plugin)
{
    const npc_plugin *self = plugin->instance;
    WK_ADD_SYSTEM(plugin, .name = "regenerate",
                  .help = "Lets changed stats drift as their files say.", .phase = WK_PHASE_APPLY,
                  .run = find_stepping_stats, .over = self->stats, .each = regenerate);
}
