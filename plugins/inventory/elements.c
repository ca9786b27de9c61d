/* The actions Inventory and UseItem, and the filters Inventory and ItemInHand. */
#include "inventory.h"

typedef enum operation {
    OPERATION_ADD,
    OPERATION_REMOVE_HELD,
    OPERATION_SET_HOTBAR,
    OPERATION_EQUIP,
    OPERATION_CLEAR_HELD,
    OPERATION_EQUIP_OFF_HAND,
    OPERATION_REMOVE,
    OPERATION_EQUIP_HOTBAR,
    OPERATION_SET_OFF_HAND
} operation;

typedef struct change_config {
    operation operation;
    int32_t count;
    wk_asset_ref item;
    bool use_target;
    int32_t slot;
} change_config;

static const wk_field change_fields[] = {
    WK_CHOICE(change_config, operation, "Operation", .fallback_text = "Add",
              .choices = "Add|RemoveHeldItem|SetHotbar|Equip|ClearHeldItem|EquipOffHand|Remove|"
                         "EquipHotbar|SetOffHand",
              .help = "What to do."),
    WK_INT(change_config, count, "Count", .fallback = 1, WK_ABOVE(0),
           .help = "How many to add, remove or put in a slot."),
    WK_ITEM(change_config, item, "Item", .fallback_text = "",
            .help = "The item to add, remove, equip or put in a slot."),
    WK_BOOL(change_config, use_target, "UseTarget", .fallback = true,
            .help = "Whether to act on what the sensor found, and not on the NPC itself."),
    WK_INT(change_config, slot, "Slot",
           .help = "The hotbar or off-hand slot, from 0; equipping -1 empties the hand."),
};

static void build_change(wk_reader *reader, void *config)
{
    const change_config *change = config;
    wk_need(reader, change->use_target ? WK_LIVING_TARGET : 0);
    bool needs_item = change->operation == OPERATION_ADD || change->operation == OPERATION_REMOVE ||
                      change->operation == OPERATION_EQUIP;
    if (needs_item && !wk_written(reader, "Item")) {
        wk_problem(reader, WK_WARNING, NULL, "missing-attribute",
                   "this Operation does nothing without an Item");
    }
}

static void set_slot(inventory_plugin *self, wk_entity entity, section part,
                     const change_config *change)
{
    if (change->slot >= 0 && change->slot < section_size(self, entity, part)) {
        put_stack(self, entity, (place){part, change->slot},
                  (wk_stack){change->item.id, change->count});
    }
}

static void remove_held(inventory_plugin *self, wk_entity entity, int32_t count)
{
    place where = held_place(self, entity, WK_MAIN_HAND);
    wk_stack held = stack_at(self, entity, where);
    if (held.item) {
        put_stack(self, entity, where, (wk_stack){held.item, held.count - count});
    }
}

static void equip(inventory_plugin *self, wk_entity entity, wk_name item)
{
    int32_t armour_slot = armour_slot_of(self, item);
    if (armour_slot != NO_SLOT) {
        put_on(self, entity, item, armour_slot);
    } else if (item) {
        take_in_hand(self, entity, item, WK_MAIN_HAND);
    }
}

static void apply_change(wk_npc *npc, const void *config, const wk_info *info)
{
    const change_config *change = config;
    inventory_plugin *self = inventory_of(npc->npcs);
    wk_entity entity = change->use_target ? info->entity : npc->id;
    wk_stack stack = {change->item.id, change->count};
    if (!wk_creature_of(npc->npcs, entity)) {
        return;
    }
    switch (change->operation) {
    case OPERATION_ADD:
        wk_give_items(self->npcs, entity, stack);
        break;
    case OPERATION_REMOVE:
        wk_take_items(self->npcs, entity, stack);
        break;
    case OPERATION_REMOVE_HELD:
        remove_held(self, entity, change->count);
        break;
    case OPERATION_CLEAR_HELD:
        wk_hold_item(self->npcs, entity, WK_MAIN_HAND, NO_SLOT);
        break;
    case OPERATION_EQUIP:
        equip(self, entity, stack.item);
        break;
    case OPERATION_EQUIP_HOTBAR:
        wk_hold_item(self->npcs, entity, WK_MAIN_HAND, change->slot);
        break;
    case OPERATION_EQUIP_OFF_HAND:
        wk_hold_item(self->npcs, entity, WK_OFF_HAND, change->slot);
        break;
    case OPERATION_SET_HOTBAR:
        set_slot(self, entity, SECTION_HOTBAR, change);
        break;
    case OPERATION_SET_OFF_HAND:
        set_slot(self, entity, SECTION_OFF_HAND, change);
        break;
    }
}

typedef struct use_config {
    wk_list items;
    bool consume;
    double heal;
} use_config;

static const wk_field use_fields[] = {
    WK_ITEM(use_config, items, "Items", .list = true,
            .help = "Ids or patterns of carried items to use; if none, the item in hand."),
    WK_BOOL(use_config, consume, "Consume", .fallback = true,
            .help = "Whether one of the item is used up."),
    WK_NUMBER(use_config, heal, "Heal", WK_AT_LEAST(0), .help = "The health that it restores."),
};

static wk_name item_to_use(const wk_npc *npc, const use_config *use)
{
    const inventory_plugin *self = inventory_of(npc->npcs);
    if (use->items.count == 0) {
        return wk_held_item(self->npcs, npc->id, WK_MAIN_HAND);
    }
    const wk_list *stacks = stacks_of(self, npc->id);
    for (uint32_t i = 0; i < stacks->count; i++) {
        const stored_stack *stored = &WK_ITEMS(stored_stack, *stacks)[i];
        if (stored->section != SECTION_ARMOUR &&
            is_listed_item(self, &use->items, stored->stack.item)) {
            return stored->stack.item;
        }
    }
    return 0;
}

static bool can_use(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    bool has_item = item_to_use(npc, config) != 0;
    if (!has_item) {
        WK_FOUND(npc, "it has no such item");
    }
    /* No instruction runs during a transition, so waiting there would be for ever. */
    return has_item || wk_in_transition(npc);
}

static void apply_use(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const use_config *use = config;
    inventory_plugin *self = inventory_of(npc->npcs);
    wk_stack used = {item_to_use(npc, use), use->consume};
    if (!used.item) {
        return;
    }
    wk_take_items(self->npcs, npc->id, used);
    if (use->heal > 0) {
        wk_set_stat(npc->npcs, npc->id, self->names.health, npc->creature->health + use->heal);
    }
    wk_emit(self->plugin, self->events.item_used, npc->id, &used, sizeof used);
}

typedef struct contents_config {
    wk_list items;
    wk_range count;
    wk_range free_slots;
} contents_config;

static const wk_field contents_fields[] = {
    WK_ITEM(contents_config, items, "Items", .list = true, .fallback_text = "*",
            .help = "Ids or patterns of the items to count."),
    WK_RANGE(contents_config, count, "CountRange", .fallback = 1, .fallback_max = INT32_MAX,
             WK_BETWEEN(0, INT32_MAX), .help = "How many of them it must carry."),
    WK_RANGE(contents_config, free_slots, "FreeSlotRange", .fallback_max = INT32_MAX,
             WK_BETWEEN(0, INT32_MAX), .help = "How many slots it must have free."),
};

static bool has_contents(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const contents_config *wanted = config;
    const inventory_plugin *self = inventory_of(npc->npcs);
    const wk_list *stacks = stacks_of(self, candidate);
    double count = 0;
    for (uint32_t i = 0; i < stacks->count; i++) {
        const stored_stack *stored = &WK_ITEMS(stored_stack, *stacks)[i];
        if (stored->section != SECTION_ARMOUR &&
            is_listed_item(self, &wanted->items, stored->stack.item)) {
            count += stored->stack.count;
        }
    }
    int32_t unused = free_slots(self, candidate);
    WK_FOUND(npc, "it carries %.0f, with %d slots free", count, unused);
    WK_WANTED(npc, "CountRange is %.0f to %.0f, FreeSlotRange %.0f to %.0f", wanted->count.min,
              wanted->count.max, wanted->free_slots.min, wanted->free_slots.max);
    return wk_in_range(count, wanted->count) && wk_in_range(unused, wanted->free_slots);
}

typedef enum which_hand { ONLY_OFF_HAND, ONLY_MAIN_HAND, EITHER_HAND } which_hand;

typedef struct in_hand_config {
    wk_list items;
    which_hand hand;
} in_hand_config;

static const wk_field in_hand_fields[] = {
    WK_ITEM(in_hand_config, items, "Items", .list = true, .required = true,
            .help = "Ids or patterns of items, one of which it must hold."),
    WK_CHOICE(in_hand_config, hand, "Hand", .choices = "OffHand|Main|Both", .fallback_text = "Both",
              .help = "The hand to look at; Both takes either."),
};

static bool has_in_hand(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const in_hand_config *wanted = config;
    const inventory_plugin *self = inventory_of(npc->npcs);
    wk_name main =
        wanted->hand == ONLY_OFF_HAND ? 0 : wk_held_item(self->npcs, candidate, WK_MAIN_HAND);
    wk_name off =
        wanted->hand == ONLY_MAIN_HAND ? 0 : wk_held_item(self->npcs, candidate, WK_OFF_HAND);
    WK_FOUND(npc, "it holds %s",
             main || off ? wk_spelling(self->plugin, main ? main : off) : "nothing");
    WK_WANTED(npc, "one of the %u Items", wanted->items.count);
    return is_listed_item(self, &wanted->items, main) || is_listed_item(self, &wanted->items, off);
}

void add_inventory_elements(wk_plugin *plugin)
{
    instance_of(plugin)->events.item_used = WK_ADD_EVENT(
        plugin, .name = WK_EVENT_ITEM_USED, .help = "An NPC used an item, and so many of it up.",
        .config = WK_LAYOUT(wk_stack, stack_fields));
    WK_ADD_ACTION(plugin, .name = "Inventory", .help = "Adds, removes or equips items.",
                  .config = WK_LAYOUT(change_config, change_fields), .build = build_change,
                  .apply = apply_change);
    WK_ADD_ACTION(plugin, .name = "UseItem", .help = "Uses a carried item, such as food.",
                  .extension = true, .config = WK_LAYOUT(use_config, use_fields), .ready = can_use,
                  .apply = apply_use);
    WK_ADD_FILTER(plugin, .name = "Inventory", .help = "Tests what it carries, and its free slots.",
                  .config = WK_LAYOUT(contents_config, contents_fields), .passes = has_contents);
    WK_ADD_FILTER(plugin, .name = "ItemInHand", .help = "Tests what it holds.",
                  .config = WK_LAYOUT(in_hand_config, in_hand_fields), .passes = has_in_hand);
}
