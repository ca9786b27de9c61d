/* Reads amounts of damage or of a stat, and changes stats by them. */
#include "amounts.h"

static const wk_field named_amount_fields[] = {
    WK_NAME(named_amount, name, "Name", .help = "The stat, or the type of damage."),
    WK_NUMBER(named_amount, amount, "Amount", .help = "How much."),
};

const wk_layout named_amount_layout = WK_LAYOUT(named_amount, named_amount_fields);

static const wk_field calculator_fields[] = {
    WK_CHOICE(damage_calculator, type, "Type", .choices = "Absolute|Dps",
              .fallback_text = "Absolute",
              .help = "With Dps, the amounts are for each second of the RunTime."),
    NAMED_AMOUNTS(damage_calculator, amounts, "BaseDamage",
                  .help = "By type, such as Physical, how much."),
    WK_NUMBER(damage_calculator, spread, "RandomPercentageModifier", WK_BETWEEN(0, 1),
              .help = "The share by which it may be more or less."),
};

const wk_layout damage_calculator_layout = WK_LAYOUT(damage_calculator, calculator_fields);

static const wk_field healing_fields[] = {
    WK_NUMBER(wk_heal_event, amount, "amount", .help = "The health gained."),
    WK_ENTITY(wk_heal_event, source, "source", .help = "Who healed it."),
};

double stat_points(const combat *self, wk_entity entity, named_amount amount, value_type type)
{
    if (type == VALUE_ABSOLUTE) {
        return amount.amount;
    }
    return amount.amount / 100 * wk_stat_of(self->npcs, entity, amount.name).max;
}

void change_stat(combat *self, wk_entity entity, wk_name stat, double amount, wk_entity source)
{
    if (stat == self->names.health && amount < 0 && is_summon_of(self, source, entity)) {
        return;
    }
    double before = wk_stat_of(self->npcs, entity, stat).value;
    wk_set_stat(self->npcs, entity, stat, before + amount);
    wk_heal_event healed = {wk_stat_of(self->npcs, entity, stat).value - before, source};
    if (stat == self->names.health && healed.amount > 0) {
        wk_emit(self->plugin, self->events.healed, entity, &healed, sizeof healed);
    }
}

void add_amounts(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->events.healed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_HEALED, .help = "An attack or effect has healed it.",
                     .config = WK_LAYOUT(wk_heal_event, healing_fields));
}
