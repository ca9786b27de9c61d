/* A shop as its file describes it. */
#ifndef INTERACTION_SHOP_FILES_H
#define INTERACTION_SHOP_FILES_H

#include "interaction.h"

typedef struct trade {
    wk_stack output;
    wk_list inputs; /* of wk_stack */
    wk_range stock;
    double weight;
} trade;

typedef enum trade_slot_type { SLOT_FIXED, SLOT_POOL } trade_slot_type;

typedef struct trade_slot {
    trade_slot_type type;
    trade fixed;
    int32_t picks;
    wk_list pool; /* of trade */
} trade_slot;

typedef struct shop_file {
    wk_text title;
    struct refresh_interval {
        int32_t days;
    } refresh;
    double restock_hour;
    wk_list slots; /* of trade_slot */
} shop_file;

void add_shop_files(wk_plugin *plugin);

#endif
