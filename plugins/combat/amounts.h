/* Amounts of damage or of a stat, as interactions and effects both write them. */
#ifndef COMBAT_AMOUNTS_H
#define COMBAT_AMOUNTS_H

#include "combat.h"

/* A number that a file gives for a stat or a type of damage. */
typedef struct named_amount {
    wk_name name;
    double amount;
} named_amount;

extern const wk_layout named_amount_layout;

#define NAMED_AMOUNTS(...)                                                                         \
    WK_RECORD(__VA_ARGS__, .list = true, .keyed = true, .layout = &named_amount_layout)

typedef enum value_type { VALUE_ABSOLUTE, VALUE_PERCENT } value_type;

#define VALUE_TYPE_FIELD(record, member)                                                           \
    WK_CHOICE(record, member, "ValueType", .choices = "Absolute|Percent",                          \
              .fallback_text = "Absolute",                                                         \
              .help = "Whether amounts are points, or percent of the maximum.")

typedef enum calculation { CALCULATE_ABSOLUTE, CALCULATE_PER_SECOND } calculation;

typedef struct damage_calculator {
    calculation type;
    wk_list amounts; /* of named_amount */
    double spread;
} damage_calculator;

extern const wk_layout damage_calculator_layout;

/* Adds to a stat, and tells of any healing. Serial. */
void change_stat(combat *self, wk_entity entity, wk_name stat, double amount, wk_entity source);
/* What `amount` comes to in points of the entity's stat. */
double stat_points(const combat *self, wk_entity entity, named_amount amount, value_type type);

#endif
