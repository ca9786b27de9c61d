/* Reads the files under Shops and BarterShops. */
#include "shop_files.h"

#define MAX_QUANTITY 1000000
#define MAX_PICKS 1000

static const wk_field goods_fields[] = {
    WK_NAME(wk_stack, item, "ItemId", .help = "The item."),
    WK_INT(wk_stack, count, "Quantity", .fallback = 1, WK_BETWEEN(1, MAX_QUANTITY),
           .help = "How many."),
};
static const wk_layout goods_layout = WK_LAYOUT(wk_stack, goods_fields);

static const wk_field trade_fields[] = {
    WK_RECORD(trade, output, "Output", .layout = &goods_layout, .help = "What the player gets."),
    WK_RECORD(trade, inputs, "Input", .list = true, .layout = &goods_layout,
              .help = "What the player pays."),
    WK_RANGE(trade, stock, "Stock", .fallback = 10, .fallback_max = 10, WK_BETWEEN(0, MAX_QUANTITY),
             .help = "How often it can be made between restockings: a number, or a range."),
    WK_NUMBER(trade, weight, "Weight", .fallback = 1, WK_AT_LEAST(0),
              .help = "How likely a pool is to pick it."),
};
static const wk_layout trade_layout = WK_LAYOUT(trade, trade_fields);

static const wk_field slot_fields[] = {
    WK_CHOICE(trade_slot, type, "Type", .choices = "Fixed|Pool", .fallback_text = "Fixed",
              .help = "Whether it is always the same, or drawn at each restocking."),
    WK_RECORD(trade_slot, fixed, "Trade", .layout = &trade_layout, .help = "A Fixed slot's trade."),
    WK_INT(trade_slot, picks, "SlotCount", .fallback = 1, WK_BETWEEN(0, MAX_PICKS),
           .help = "How many different trades a Pool offers."),
    WK_RECORD(trade_slot, pool, "Trades", .list = true, .layout = &trade_layout,
              .help = "What a Pool draws from."),
};
static const wk_layout slot_layout = WK_LAYOUT(trade_slot, slot_fields);

static const wk_field refresh_fields[] = {
    WK_INT(struct refresh_interval, days, "Days", WK_AT_LEAST(0),
           .help = "Game days between restockings; 0 for never."),
};
static const wk_layout refresh_layout = WK_LAYOUT(struct refresh_interval, refresh_fields);

static const wk_field shop_fields[] = {
    WK_TEXT(shop_file, title, "DisplayNameKey", .help = "The translation key of its title."),
    WK_RECORD(shop_file, refresh, "RefreshInterval", .layout = &refresh_layout,
              .help = "How often it is restocked."),
    WK_NUMBER(shop_file, restock_hour, "RestockHour", WK_BETWEEN(0, 24),
              .help = "The hour of the day at which that happens."),
    WK_RECORD(shop_file, slots, "TradeSlots", .list = true, .layout = &slot_layout,
              .help = "What it offers."),
};

void add_shop_files(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "BarterShop", .help = "Trades, for OpenBarterShop.",
                      .folder = "BarterShops", .config = WK_LAYOUT(shop_file, shop_fields),
                      .partial = true, .fallback = "the shop opens with nothing to offer");
    WK_ADD_ASSET_KIND(plugin, .name = "Shop", .help = "Trades, for OpenShop.", .folder = "Shops",
                      .config = WK_LAYOUT(shop_file, shop_fields), .partial = true,
                      .fallback = "the shop opens with nothing to offer");
}
