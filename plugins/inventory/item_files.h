/* An item as its file describes it. */
#ifndef INVENTORY_ITEM_FILES_H
#define INVENTORY_ITEM_FILES_H

#include "inventory.h"

typedef struct tag_family {
    wk_name name;
    wk_list values; /* of wk_name */
} tag_family;

typedef enum calculation {
    CALCULATION_ADDITIVE,
    CALCULATION_MULTIPLICATIVE,
    CALCULATION_FLAT,
    CALCULATION_PERCENT
} calculation;

typedef struct modifier {
    double amount;
    calculation calculation;
} modifier;

typedef struct named_modifiers {
    wk_name name;
    wk_list modifiers;
} named_modifiers;

typedef struct armour_values {
    int32_t slot; /* zero for none, then the slots in order */
    double base_resistance;
    wk_list resistances; /* of named_modifiers, as is the next */
    wk_list stats;
} armour_values;

typedef struct item_asset {
    int32_t stack_limit;
    wk_list tags; /* of tag_family */
    armour_values armour;
    const wk_json *interactions;
    const wk_json *variables;
} item_asset;

/* Never NULL: an item with no file is a plain one. Any thread. */
const item_asset *item_asset_of(const inventory_plugin *self, wk_name item);

#endif
