/* Shops: each NPC's own stock, the actions that open it, and the command `trade`. */
#include "shop_files.h"
#include <support/streaks.h>

#include <stdlib.h>
#include <support/json_hash.h>
#include <wildkin/assets/expression.h>

#define SECONDS_PER_HOUR 3600.0
#define SECONDS_PER_DAY (24 * SECONDS_PER_HOUR)

typedef struct offer {
    wk_stack output;
    wk_list inputs; /* of wk_stack, each item once */
    int32_t stock;
} offer;

typedef struct shop {
    wk_name id;
    double restock_time; /* in game seconds; zero for never */
    wk_list offers;
} shop;

typedef struct shopkeeper {
    wk_list shops;
} shopkeeper;

/* The shop that a player has open. */
typedef struct customer {
    wk_entity keeper;
    wk_name shop;
    streak streak;
} customer;

static const wk_field price_fields[] = {
    WK_NAME(wk_stack, item, "item", .help = "What the player pays with."),
    WK_INT(wk_stack, count, "count", .help = "How many it costs."),
};
static const wk_layout price_layout = WK_LAYOUT(wk_stack, price_fields);

static const wk_field offer_fields[] = {
    WK_NAME(offer, output.item, "item", .help = "What the player gets."),
    WK_INT(offer, output.count, "count", .help = "How many."),
    WK_RECORD(offer, inputs, "price", .list = true, .layout = &price_layout,
              .help = "What the player pays."),
    WK_INT(offer, stock, "stock", .help = "How many more times the trade can be made."),
};
static const wk_layout offer_layout = WK_LAYOUT(offer, offer_fields);

static const wk_field shop_fields[] = {
    WK_RECORD(shop, offers, "offers", .list = true, .layout = &offer_layout,
              .help = "Its trades, numbered from 0."),
    WK_NAME(shop, id, "id", .help = "The shop's id."),
    WK_NUMBER(shop, restock_time, "restock_time", .date = true,
              .help = "When it is restocked; 0 for never."),
};
static const wk_layout shop_layout = WK_LAYOUT(shop, shop_fields);

static const wk_field shopkeeper_fields[] = {
    WK_RECORD(shopkeeper, shops, "shops", .list = true, .layout = &shop_layout,
              .help = "The shops that it has opened."),
};

static const wk_field customer_fields[] = {
    WK_ENTITY(customer, keeper, "keeper", .help = "The NPC."),
    WK_NAME(customer, shop, "shop", .help = "Which of its shops."),
    WK_INT(customer, streak.next_tick, "next_tick", .tick = true, .fallback = -1,
           .help = "The tick in which opening it again would be a repeat."),
};

static const wk_field opened_fields[] = {
    WK_ENTITY(wk_shop_event, player, "player", .help = "The customer."),
    WK_NAME(wk_shop_event, shop, "shop", .help = "The shop's id."),
    WK_TEXT(wk_shop_event, title, "title", .help = "The translation key of its title, or null."),
    WK_INT(wk_shop_event, offers, "offers", .help = "How many offers it has; `get` lists them."),
};

static const wk_field traded_fields[] = {
    WK_ENTITY(wk_shop_event, player, "player", .help = "Who traded."),
    WK_NAME(wk_shop_event, shop, "shop", .help = "In which shop."),
    WK_NAME(wk_shop_event, bought.item, "item", .help = "What the player got."),
    WK_INT(wk_shop_event, bought.count, "count", .help = "How many."),
};

static void add_to_price(wk_plugin *plugin, wk_list *price, wk_stack part)
{
    for (uint32_t i = 0; i < price->count; i++) {
        wk_stack *listed = &WK_ITEMS(wk_stack, *price)[i];
        if (listed->item == part.item) {
            listed->count = (int32_t)fmin((double)listed->count + part.count, INT32_MAX);
            return;
        }
    }
    if (part.item) {
        *(wk_stack *)wk_list_push(plugin, price, sizeof part) = part;
    }
}

static void add_offer(wk_plugin *plugin, shop *store, const trade *terms, wk_random *random)
{
    if (!terms->output.item) {
        return;
    }
    offer *added = wk_list_push(plugin, &store->offers, sizeof *added);
    uint32_t spread = (uint32_t)(terms->stock.max - terms->stock.min) + 1;
    added->output = terms->output;
    added->stock = (int32_t)terms->stock.min + (int32_t)wk_random_index(random, spread);
    for (uint32_t i = 0; i < terms->inputs.count; i++) {
        add_to_price(plugin, &added->inputs, WK_ITEMS(wk_stack, terms->inputs)[i]);
    }
}

/* By weight, and no trade twice. */
static void draw_from_pool(wk_plugin *plugin, shop *store, const trade_slot *slot,
                           wk_random *random)
{
    const trade *trades = slot->pool.items;
    wk_list marks = {0};
    wk_list_resize(plugin, &marks, sizeof(bool), slot->pool.count);
    bool *drawn = marks.items;
    for (int32_t pick = 0; pick < slot->picks; pick++) {
        double total = 0;
        uint32_t chosen = 0;
        for (uint32_t i = 0; i < slot->pool.count; i++) {
            double weight = drawn[i] ? 0 : trades[i].weight;
            total += weight;
            chosen = wk_random_unit(random) * total < weight ? i : chosen;
        }
        if (total > 0) {
            drawn[chosen] = true;
            add_offer(plugin, store, &trades[chosen], random);
        }
    }
    wk_list_free(plugin, &marks);
}

static double next_restocking(const shop_file *file, double now)
{
    double hour = file->restock_hour * SECONDS_PER_HOUR;
    double last_day = floor((now - hour) / SECONDS_PER_DAY);
    return file->refresh.days ? fmax(1, (last_day + file->refresh.days) * SECONDS_PER_DAY + hour)
                              : 0;
}

static void restock(const wk_npc *npc, shop *store, const shop_file *file)
{
    wk_plugin *plugin = wk_plugin_of(npc);
    for (uint32_t i = 0; i < store->offers.count; i++) {
        wk_list_free(plugin, &WK_ITEMS(offer, store->offers)[i].inputs);
    }
    store->offers.count = 0;
    for (uint32_t i = 0; i < file->slots.count; i++) {
        const trade_slot *slot = &WK_ITEMS(trade_slot, file->slots)[i];
        if (slot->type == SLOT_FIXED) {
            add_offer(plugin, store, &slot->fixed, wk_npc_random(npc));
        } else {
            draw_from_pool(plugin, store, slot, wk_npc_random(npc));
        }
    }
    store->restock_time = next_restocking(file, wk_sky_of(npc->world)->game_seconds);
}

static shop *find_shop(const interaction_plugin *self, wk_entity keeper, wk_name id)
{
    const shopkeeper *kept = wk_get(self->shops, keeper);
    for (uint32_t i = 0; kept && i < kept->shops.count; i++) {
        if (WK_ITEMS(shop, kept->shops)[i].id == id) {
            return &WK_ITEMS(shop, kept->shops)[i];
        }
    }
    return NULL;
}

static shop *stocked_shop(const wk_npc *npc, const wk_asset_ref *file)
{
    interaction_plugin *self = interaction_of(npc->npcs);
    shop *store = find_shop(self, npc->id, file->id);
    if (!store) {
        shopkeeper *kept = wk_attach(self->plugin, self->shops, npc->id);
        store = wk_list_push(self->plugin, &kept->shops, sizeof *store);
        store->id = file->id;
    }
    bool due =
        store->restock_time != 0 && wk_sky_of(npc->world)->game_seconds >= store->restock_time;
    if (file->data && (due || store->offers.count == 0)) {
        restock(npc, store, file->data);
    }
    return store;
}

typedef struct opening_config {
    wk_asset_ref shop;
} opening_config;

static const wk_field shop_opening_fields[] = {
    WK_ASSET(opening_config, shop, "Shop", .kind = "Shop", .required = true,
             .help = "A file under Shops."),
};

static const wk_field barter_opening_fields[] = {
    WK_ASSET(opening_config, shop, "Shop", .kind = "BarterShop", .required = true,
             .help = "A file under BarterShops."),
};

static void build_opening(wk_reader *reader, void *config)
{
    require_interaction(reader, config);
    name_inline_asset(reader, wk_written(reader, "Shop"), &((opening_config *)config)->shop);
}

static void open_shop(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    wk_entity player = wk_interacting_player(npc);
    const wk_asset_ref *file = &((const opening_config *)config)->shop;
    interaction_plugin *self = interaction_of(npc->npcs);
    customer *visit = wk_attach(self->plugin, self->customers, player);
    if (!visit) {
        return;
    }
    const shop *store = stocked_shop(npc, file);
    if (begins_streak(npc, &visit->streak) || visit->keeper != npc->id || visit->shop != file->id) {
        visit->keeper = npc->id;
        visit->shop = file->id;
        wk_shop_event event = {.player = player,
                               .shop = file->id,
                               .title = file->data ? ((const shop_file *)file->data)->title : 0,
                               .offers = (int32_t)store->offers.count};
        wk_emit(self->plugin, self->events.shop_opened, npc->id, &event, sizeof event);
    }
}

static shop *shop_open_to(const interaction_plugin *self, wk_entity player)
{
    const customer *visit = wk_get(self->customers, player);
    const wk_body *keeper = visit ? wk_body_of(self->world, visit->keeper) : NULL;
    const wk_body *body = wk_body_of(self->world, player);
    bool near =
        keeper && body && wk_distance(keeper->position, body->position) <= INTERACTION_RANGE;
    return near ? find_shop(self, visit->keeper, visit->shop) : NULL;
}

typedef struct trade_arguments {
    wk_entity player;
    wk_entity keeper;
    wk_name offer;
} trade_arguments;

static const wk_field trade_fields[] = {
    WK_ENTITY(trade_arguments, player, "player", .required = true, .help = "The customer."),
    WK_ENTITY(trade_arguments, keeper, "who", .required = true, .help = "Whose shop is open."),
    WK_NAME(trade_arguments, offer, "offer", .required = true,
            .help = "Its number, from 0, or the id of the item to get."),
};

/* NULL when the player can pay. */
static const wk_stack *unpaid_part(const interaction_plugin *self, wk_entity player,
                                   const offer *deal)
{
    for (uint32_t i = 0; i < deal->inputs.count; i++) {
        const wk_stack *part = &WK_ITEMS(wk_stack, deal->inputs)[i];
        if (wk_count_items(self->npcs, player, part->item) < part->count) {
            return part;
        }
    }
    return NULL;
}

/* Of several offers of one item, the first that can go ahead. */
static offer *find_offer(const interaction_plugin *self, shop *store, const trade_arguments *asked)
{
    const char *word = wk_spelling(self->plugin, asked->offer);
    offer *offers = store->offers.items;
    if (*word && word[strspn(word, "0123456789")] == '\0') {
        unsigned long long number = strtoull(word, NULL, 10);
        return number < store->offers.count ? &offers[number] : NULL;
    }
    offer *first = NULL;
    for (uint32_t i = 0; i < store->offers.count; i++) {
        if (offers[i].output.item != asked->offer) {
            continue;
        }
        if (offers[i].stock > 0 && !unpaid_part(self, asked->player, &offers[i])) {
            return &offers[i];
        }
        first = first ? first : &offers[i];
    }
    return first;
}

static wk_status check_offer(const interaction_plugin *self, wk_entity player, const offer *deal)
{
    wk_plugin *plugin = self->plugin;
    if (deal->stock <= 0) {
        return wk_fail(plugin, "%s is out of stock", wk_spelling(plugin, deal->output.item));
    }
    const wk_stack *part = unpaid_part(self, player, deal);
    if (part) {
        return wk_fail(plugin, "it costs %d %s, and the player has %d", part->count,
                       wk_spelling(plugin, part->item),
                       wk_count_items(self->npcs, player, part->item));
    }
    return WK_OK;
}

static wk_status run_trade(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const trade_arguments *asked = arguments;
    interaction_plugin *self = plugin->instance;
    if (require_meeting(self, asked->player, asked->keeper) != WK_OK) {
        return WK_FAILED;
    }
    const customer *visit = wk_get(self->customers, asked->player);
    shop *store =
        visit && visit->keeper == asked->keeper ? shop_open_to(self, asked->player) : NULL;
    if (!store) {
        return wk_fail(plugin, "that NPC has opened no shop for the player: interact, then step");
    }
    offer *deal = find_offer(self, store, asked);
    if (!deal) {
        return wk_fail(plugin,
                       "no offer %s: the shop has %u, numbered from 0, and `get` lists them",
                       wk_spelling(plugin, asked->offer), store->offers.count);
    }
    if (check_offer(self, asked->player, deal) != WK_OK) {
        return WK_FAILED;
    }
    for (uint32_t i = 0; i < deal->inputs.count; i++) {
        wk_take_items(self->npcs, asked->player, WK_ITEMS(wk_stack, deal->inputs)[i]);
    }
    wk_hand_over(self->npcs, self->world, asked->player, deal->output);
    deal->stock--;
    wk_shop_event event = {.player = asked->player, .shop = store->id, .bought = deal->output};
    wk_emit(plugin, self->events.traded, asked->keeper, &event, sizeof event);
    wk_put_name(reply, "item", deal->output.item);
    wk_put_number(reply, "count", deal->output.count);
    wk_put_number(reply, "stock", deal->stock);
    return WK_OK;
}

static void report_shops(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const interaction_plugin *self = plugin->instance;
    const shopkeeper *kept = wk_get(self->shops, entity);
    const shop *store = shop_open_to(self, entity);
    if (kept) {
        wk_put_field(reply, "shops", &shopkeeper_fields[0], &kept->shops);
    }
    if (store) {
        wk_put_object(reply, "shop");
        wk_put_name(reply, "id", store->id);
        wk_put_entity(reply, "keeper", ((const customer *)wk_get(self->customers, entity))->keeper);
        wk_put_field(reply, "offers", &shop_fields[0], &store->offers);
        wk_put_end(reply);
    }
}

static void call_shop(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const shop *store = shop_open_to(plugin->instance, arguments[0].entity);
    result->string = store ? wk_spelling(plugin, store->id) : "";
}

void add_shops(wk_plugin *plugin)
{
    interaction_plugin *self = plugin->instance;
    add_shop_files(plugin);
    self->shops =
        WK_ADD_COMPONENT(plugin, .name = "shopkeeper", .help = "An NPC's stock.",
                         .state = WK_LAYOUT(shopkeeper, shopkeeper_fields), .hidden = true);
    self->customers =
        WK_ADD_COMPONENT(plugin, .name = "customer", .help = "The shop that a player has open.",
                         .state = WK_LAYOUT(customer, customer_fields), .hidden = true);
    self->events.shop_opened =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_SHOP_OPENED, .help = "It shows a player its wares.",
                     .config = WK_LAYOUT(wk_shop_event, opened_fields));
    self->events.traded =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_TRADED, .help = "A player traded with it.",
                     .config = WK_LAYOUT(wk_shop_event, traded_fields));
    WK_ADD_ACTION(plugin, .name = "OpenShop", .help = "Opens a shop for the player.",
                  .config = WK_LAYOUT(opening_config, shop_opening_fields), .build = build_opening,
                  .apply = open_shop);
    WK_ADD_ACTION(plugin, .name = "OpenBarterShop", .help = "Opens a barter shop for the player.",
                  .config = WK_LAYOUT(opening_config, barter_opening_fields),
                  .build = build_opening, .apply = open_shop);
    WK_ADD_COMMAND(plugin, .name = "trade", .help = "Takes up an offer of a shop that is open.",
                   .config = WK_LAYOUT(trade_arguments, trade_fields), .run = run_trade);
    WK_ADD_REPORTER(plugin, "get", report_shops);
    WK_ADD_FUNCTION(plugin, .name = "shop", .help = "The shop that a player has open, or \"\".",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_STRING, .call = call_shop);
}
