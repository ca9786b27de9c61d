/* Reads the files under Entity/Effects into terms. */
#include "effects.h"

#include "library.h"

#include <inttypes.h>

typedef struct resistance {
    double amount;
    int32_t calculation; /* the odd ones are shares */
} resistance;

static const wk_field resistance_fields[] = {
    WK_NUMBER(resistance, amount, "Amount", .help = "How much of the damage it takes away."),
    WK_CHOICE(resistance, calculation, "CalculationType",
              .choices = "Additive|Multiplicative|Flat|Percent", .fallback_text = "Additive",
              .help = "Additive and Flat are in points; the others are shares, where 1 is all."),
};

static const wk_layout resistance_layout = WK_LAYOUT(resistance, resistance_fields);

typedef struct resistances {
    wk_name type;
    wk_list items;
} resistances;

static const wk_field resistances_fields[] = {
    WK_NAME(resistances, type, "Type", .help = "The type of damage."),
    WK_RECORD(resistances, items, "Resistances", .list = true, .layout = &resistance_layout,
              .partial = true, .help = "What it takes away."),
};

static const wk_layout resistances_layout = WK_LAYOUT(resistances, resistances_fields);

typedef enum modifier_target { TARGET_MAX, TARGET_MIN, TARGET_CURRENT } modifier_target;

typedef struct modifier {
    double amount;
    int32_t is_factor;
    modifier_target target;
} modifier;

static const wk_field modifier_fields[] = {
    WK_NUMBER(modifier, amount, "Amount", .help = "Points to add, or a factor such as 1.15."),
    WK_CHOICE(modifier, is_factor, "CalculationType", .choices = "Additive|Multiplicative",
              .fallback_text = "Additive", .help = "Which of the two it is."),
    WK_CHOICE(modifier, target, "Target", .choices = "Max|Min|Current", .fallback_text = "Max",
              .help = "What it changes; any but Max is passed over, with a warning."),
};

static const wk_layout modifier_layout = WK_LAYOUT(modifier, modifier_fields);

typedef struct modifiers {
    wk_name stat;
    wk_list items;
} modifiers;

static const wk_field modifiers_fields[] = {
    WK_NAME(modifiers, stat, "Stat", .help = "The stat."),
    WK_RECORD(modifiers, items, "Modifiers", .list = true, .layout = &modifier_layout,
              .partial = true, .help = "What is done to it."),
};

static const wk_layout modifiers_layout = WK_LAYOUT(modifiers, modifiers_fields);

typedef struct movement_effects {
    bool rooted;
    bool cannot_sprint;
} movement_effects;

static const wk_field movement_fields[] = {
    WK_BOOL(movement_effects, rooted, "DisableAll", .help = "Whether it cannot move at all."),
    WK_BOOL(movement_effects, cannot_sprint, "DisableSprint",
            .inert = "it locks a key of the client, and commands give players their speed",
            .help = "Whether a player cannot sprint."),
};

static const wk_layout movement_layout = WK_LAYOUT(movement_effects, movement_fields);

typedef struct ability_effects {
    wk_list forbidden;
} ability_effects;

static const wk_field ability_fields[] = {
    WK_NAME(ability_effects, forbidden, "Disabled", .list = true,
            .help = "The kinds of attack that it cannot start, as in AttackType."),
};

static const wk_layout ability_layout = WK_LAYOUT(ability_effects, ability_fields);

typedef struct application {
    double speed;
    double knockback;
    movement_effects movement;
    ability_effects abilities;
} application;

static const wk_field application_fields[] = {
    WK_NUMBER(application, speed, "HorizontalSpeedMultiplier", .fallback = 1, WK_AT_LEAST(0),
              .help = "Scales its speed."),
    WK_NUMBER(application, knockback, "KnockbackMultiplier", .fallback = 1, WK_AT_LEAST(0),
              .help = "Scales the knockback that it takes."),
    WK_RECORD(application, movement, "MovementEffects", .layout = &movement_layout, .partial = true,
              .help = "Limits on moving."),
    WK_RECORD(application, abilities, "AbilityEffects", .layout = &ability_layout, .partial = true,
              .help = "Limits on attacking."),
};

static const wk_layout application_layout = WK_LAYOUT(application, application_fields);

typedef struct effect_file {
    effect effect;
    damage_calculator damage;
    double period;
    wk_list stats;
    value_type value_type;
    wk_list modifiers;
    wk_list resistances;
    bool invulnerable;
    application application;
    wk_name model;
    wk_name removal;
    bool harmful;
} effect_file;

static const wk_field effect_fields[] = {
    WK_NUMBER(effect_file, effect.duration, "Duration", WK_AT_LEAST(0),
              .help = "Seconds that it lasts."),
    WK_BOOL(effect_file, effect.infinite, "Infinite", .help = "Whether it lasts until cleared."),
    WK_CHOICE(effect_file, effect.overlap, "OverlapBehavior", .choices = "Overwrite|Extend|Ignore",
              .fallback_text = "Ignore", .help = "What giving it a second time does."),
    WK_RECORD(effect_file, damage, "DamageCalculator", .layout = &damage_calculator_layout,
              .partial = true, .help = "The damage of each dose."),
    WK_NUMBER(effect_file, period, "DamageCalculatorCooldown", WK_AT_LEAST(0),
              .help = "Seconds between doses; with 0 there is one, at the start."),
    NAMED_AMOUNTS(effect_file, stats, "StatModifiers", .help = "What each dose adds to stats."),
    VALUE_TYPE_FIELD(effect_file, value_type),
    WK_RECORD(effect_file, modifiers, "RawStatModifiers", .list = true, .keyed = true,
              .layout = &modifiers_layout, .help = "By stat, how its maximum changes meanwhile."),
    WK_RECORD(effect_file, resistances, "DamageResistance", .list = true, .keyed = true,
              .layout = &resistances_layout, .help = "By type of damage, how much less it takes."),
    WK_BOOL(effect_file, invulnerable, "Invulnerable", .help = "Whether it takes no damage."),
    WK_RECORD(effect_file, application, "ApplicationEffects", .layout = &application_layout,
              .partial = true, .help = "What holds for as long as it lasts."),
    WK_NAME(effect_file, model, "ModelChange",
            .inert = "a body keeps the size of its own model, and nothing here draws it",
            .help = "The model that it looks like meanwhile."),
    WK_NAME(effect_file, removal, "RemovalBehavior",
            .inert = "clearing an effect always ends it at once", .help = "How it is taken away."),
    WK_BOOL(effect_file, harmful, "Debuff",
            .inert = "effects are cleared and tested by id, never by whether they harm",
            .help = "Whether it counts as harmful."),
};

typedef struct term_list {
    wk_plugin *plugin;
    wk_list terms;
} term_list;

static term *add_term(term_list *list, term_kind kind, wk_name name, double amount)
{
    term *added = wk_list_push(list->plugin, &list->terms, sizeof *added);
    added->kind = kind;
    added->value = (named_amount){name, amount};
    return added;
}

static void add_doses(term_list *list, const effect_file *file, term_kind kind,
                      const wk_list *amounts)
{
    for (uint32_t i = 0; i < amounts->count; i++) {
        named_amount dose = WK_ITEMS(named_amount, *amounts)[i];
        term *added = add_term(list, kind, dose.name, dose.amount);
        added->period = nonzero_ticks(file->period);
        added->spread = file->damage.spread;
    }
}

static void add_resistances(term_list *list, const resistances *against)
{
    for (uint32_t i = 0; i < against->items.count; i++) {
        resistance one = WK_ITEMS(resistance, against->items)[i];
        add_term(list, one.calculation % 2 ? TERM_RESIST_SHARE : TERM_RESIST_POINTS, against->type,
                 one.amount);
    }
}

static void add_modifiers(wk_reader *reader, term_list *list, const modifiers *of)
{
    for (uint32_t i = 0; i < of->items.count; i++) {
        modifier one = WK_ITEMS(modifier, of->items)[i];
        if (one.target == TARGET_MAX) {
            add_term(list, one.is_factor ? TERM_MAX_FACTOR : TERM_MAX_POINTS, of->stat, one.amount);
        } else {
            wk_problem(
                reader, WK_WARNING, wk_written(reader, "RawStatModifiers"), "no-effect",
                "only the Target \"Max\" has an effect; StatModifiers changes a stat's value");
        }
    }
}

static void add_application(term_list *list, const application *lasting)
{
    if (lasting->speed != 1 || lasting->movement.rooted) {
        add_term(list, TERM_SPEED, 0, lasting->movement.rooted ? 0 : lasting->speed);
    }
    if (lasting->knockback != 1) {
        add_term(list, TERM_KNOCKBACK, 0, lasting->knockback);
    }
    for (uint32_t i = 0; i < lasting->abilities.forbidden.count; i++) {
        wk_name type = WK_ITEMS(wk_name, lasting->abilities.forbidden)[i];
        add_term(
            list, TERM_FORBID, 0,
            wk_find_choice(list->plugin, WK_ALL_ATTACK_TYPES, wk_spelling(list->plugin, type)));
    }
}

static void build_effect(wk_reader *reader, void *record)
{
    effect_file *file = record;
    wk_plugin *plugin = wk_plugin_reading(reader);
    term_list list = {.plugin = plugin};
    add_term(&list, TERM_PRESENCE, 0, 0);
    add_doses(&list, file, TERM_DAMAGE, &file->damage.amounts);
    add_doses(&list, file, file->value_type == VALUE_PERCENT ? TERM_STAT_PERCENT : TERM_STAT,
              &file->stats);
    for (uint32_t i = 0; i < file->modifiers.count; i++) {
        add_modifiers(reader, &list, &WK_ITEMS(modifiers, file->modifiers)[i]);
    }
    for (uint32_t i = 0; i < file->resistances.count; i++) {
        add_resistances(&list, &WK_ITEMS(resistances, file->resistances)[i]);
    }
    if (file->invulnerable) {
        add_term(&list, TERM_INVULNERABLE, 0, 0);
    }
    add_application(&list, &file->application);

    size_t size = list.terms.count * sizeof(term);
    file->effect.terms = memcpy(wk_alloc(plugin, reader->arena, size), list.terms.items, size);
    file->effect.term_count = list.terms.count;
    wk_list_free(plugin, &list.terms);
    uint32_t key = (uint32_t)((uint64_t)key_of_json(reader, reader->object) >> 32);
    file->effect.inline_id =
        wk_intern(plugin, wk_format(plugin, reader->arena, "Inline_%08" PRIx32, key));
}

void add_effect_files(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "EntityEffect", .folder = "Entity/Effects",
                      .help =
                          "Something that befalls an entity for a time: poison, a stun, healing.",
                      .config = WK_LAYOUT(effect_file, effect_fields), .build = build_effect,
                      .partial = true, .fallback = "it has no effect");
}
