/* Inventories from outside: the commands give, take, hold and wear, `get`, and scenarios. */
#include "inventory.h"

#include <wildkin/assets/expression.h>

#define MAX_GIVEN 1000000

typedef struct transfer {
    wk_entity who;
    wk_name item;
    int32_t count;
} transfer;

static const wk_field transfer_fields[] = {
    WK_ENTITY(transfer, who, "who", .required = true, .help = "An NPC or a player."),
    WK_NAME(transfer, item, "item", .required = true, .help = "The item's id."),
    WK_INT(transfer, count, "count", .fallback = 1, WK_BETWEEN(1, MAX_GIVEN), .help = "How many."),
};

static void put_count(const inventory_plugin *self, const transfer *moved, wk_reply *reply)
{
    wk_put_number(reply, "count", wk_count_items(self->npcs, moved->who, moved->item));
}

static wk_status run_give(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const transfer *given = arguments;
    inventory_plugin *self = plugin->instance;
    if (require_living(self->plugin, self->npcs, given->who) != WK_OK) {
        return WK_FAILED;
    }
    int32_t room = room_for(self, given->who, given->item);
    if (room < given->count) {
        return wk_fail(plugin, "there is room for only %d %s", room,
                       wk_spelling(plugin, given->item));
    }
    wk_give_items(self->npcs, given->who, (wk_stack){given->item, given->count});
    put_count(self, given, reply);
    return WK_OK;
}

static wk_status run_take(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const transfer *taken = arguments;
    inventory_plugin *self = plugin->instance;
    int32_t carried = wk_count_items(self->npcs, taken->who, taken->item);
    if (carried < taken->count) {
        return wk_fail(plugin, "it carries only %d %s", carried, wk_spelling(plugin, taken->item));
    }
    wk_take_items(self->npcs, taken->who, (wk_stack){taken->item, taken->count});
    put_count(self, taken, reply);
    return WK_OK;
}

typedef struct fitting {
    wk_entity who;
    wk_name item;
    bool off_hand;
} fitting;

static const wk_field hold_fields[] = {
    WK_ENTITY(fitting, who, "who", .required = true, .help = "A player, or an NPC."),
    WK_NAME(fitting, item, "item", .required = true, .help = "The item's id, or \"nothing\"."),
    WK_BOOL(fitting, off_hand, "offhand", .keyword = true, .help = "Use the other hand."),
};

static const wk_field wear_fields[] = {
    WK_ENTITY(fitting, who, "who", .required = true, .help = "A player, or an NPC."),
    WK_NAME(fitting, item, "item", .required = true, .help = "The id of a piece of armour."),
};

static wk_status run_hold(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const fitting *held = arguments;
    inventory_plugin *self = plugin->instance;
    wk_hand hand = held->off_hand ? WK_OFF_HAND : WK_MAIN_HAND;
    if (require_living(self->plugin, self->npcs, held->who) != WK_OK) {
        return WK_FAILED;
    }
    if (section_size(self, held->who, (section)hand) == 0) {
        return wk_fail(plugin, "its role has no slots for that hand");
    }
    if (wk_find_choice(plugin, "nothing|none|empty", wk_spelling(plugin, held->item)) >= 0) {
        wk_hold_item(self->npcs, held->who, hand, NO_SLOT);
    } else {
        take_in_hand(self, held->who, held->item, hand);
    }
    wk_put_name(reply, "held", wk_held_item(self->npcs, held->who, hand));
    return WK_OK;
}

static wk_status run_wear(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const fitting *worn = arguments;
    inventory_plugin *self = plugin->instance;
    int32_t slot = armour_slot_of(self, worn->item);
    if (require_living(self->plugin, self->npcs, worn->who) != WK_OK) {
        return WK_FAILED;
    }
    if (slot == NO_SLOT) {
        return wk_fail(plugin, "no pack has an item %s with an Armor.ArmorSlot",
                       wk_spelling(plugin, worn->item));
    }
    put_on(self, worn->who, worn->item, slot);
    return WK_OK;
}

static void report_hands(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const inventory_plugin *self = plugin->instance;
    if (wk_creature_of(self->npcs, entity)) {
        wk_put_name(reply, "held", wk_held_item(self->npcs, entity, WK_MAIN_HAND));
        wk_put_name(reply, "off_hand", wk_held_item(self->npcs, entity, WK_OFF_HAND));
        put_inventory(self, entity, reply);
    }
}

static void call_held(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_name item = wk_held_item(instance_of(plugin)->npcs, arguments[0].entity, WK_MAIN_HAND);
    result->string = wk_spelling(plugin, item);
}

static void call_off_hand(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    wk_name item = wk_held_item(instance_of(plugin)->npcs, arguments[0].entity, WK_OFF_HAND);
    result->string = wk_spelling(plugin, item);
}

static int32_t count_if_it_fits(const inventory_plugin *self, const char *pattern, wk_stack stack)
{
    const char *id = wk_spelling(self->plugin, stack.item);
    return wk_pattern_matches(self->world, pattern, id) ? stack.count : 0;
}

static void call_items(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    const inventory_plugin *self = plugin->instance;
    const wk_list *stacks = stacks_of(self, arguments[0].entity);
    result->number = 0;
    for (uint32_t i = 0; i < stacks->count; i++) {
        wk_stack stack = WK_ITEMS(stored_stack, *stacks)[i].stack;
        result->number += count_if_it_fits(self, arguments[1].string, stack);
    }
}

void add_inventory_commands(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "give", .help = "Puts items in someone's inventory.",
                   .config = WK_LAYOUT(transfer, transfer_fields), .run = run_give);
    WK_ADD_COMMAND(plugin, .name = "take", .help = "Removes items from someone's inventory.",
                   .config = WK_LAYOUT(transfer, transfer_fields), .run = run_take);
    WK_ADD_COMMAND(plugin, .name = "hold",
                   .help = "Puts an item in hand, making one if none is carried.",
                   .config = WK_LAYOUT(fitting, hold_fields), .run = run_hold);
    WK_ADD_COMMAND(plugin, .name = "wear", .help = "Puts armour on, making it if none is carried.",
                   .config = WK_LAYOUT(fitting, wear_fields), .run = run_wear);
    WK_ADD_REPORTER(plugin, "get", report_hands);
    WK_ADD_FUNCTION(plugin, .name = "held", .help = "The item in its main hand, or \"\".",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_STRING, .call = call_held);
    WK_ADD_FUNCTION(plugin, .name = "off_hand", .help = "The item in its other hand, or \"\".",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_STRING,
                    .call = call_off_hand);
    WK_ADD_FUNCTION(plugin, .name = "items",
                    .help = "How many items it carries or wears that fit an id or pattern.",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_NUMBER,
                    .call = call_items);
}
