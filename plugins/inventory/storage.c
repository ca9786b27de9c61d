/* The inventory itself: slots, stacking, and the service that other plugins use. */
#include "inventory.h"

const wk_field stack_fields[2] = {
    WK_NAME(wk_stack, item, "item", .help = "The item's id."),
    WK_INT(wk_stack, count, "count", .help = "How many."),
};
static const wk_layout stack_layout = WK_LAYOUT(wk_stack, stack_fields);

static const wk_field stored_fields[] = {
    WK_CHOICE(stored_stack, section, "section", .choices = "hotbar|off_hand|storage|armour",
              .help = "The part of the inventory."),
    WK_INT(stored_stack, slot, "slot", .help = "The slot there, from 0."),
    WK_NAME(stored_stack, stack.item, "item", .help = "The item's id."),
    WK_INT(stored_stack, stack.count, "count", .help = "How many."),
};
static const wk_layout stored_layout = WK_LAYOUT(stored_stack, stored_fields);

static const wk_field inventory_fields[] = {
    WK_RECORD(inventory, stacks, "items", .list = true, .layout = &stored_layout,
              .help = "The slots in use."),
    WK_RECORD(inventory, last_picked, "last_picked", .layout = &stack_layout,
              .help = "What it last picked up."),
    WK_INT(inventory, hotbar_slot, "hotbar_slot", .help = "The hotbar slot in hand, or -1."),
    WK_INT(inventory, off_hand_slot, "off_hand_slot", .fallback = NO_SLOT,
           .help = "The off-hand slot in hand, or -1."),
};

static const wk_field given_fields[] = {
    WK_NAME(wk_stack, item, "item", .help = "The item's id."),
    WK_INT(wk_stack, count, "count", .help = "How many it gets; negative for those it loses."),
};

static const wk_field hands_fields[] = {
    WK_NAME(wk_hands, main, "held", .help = "What is now in its main hand."),
    WK_NAME(wk_hands, off, "off_hand", .help = "What is now in its other hand."),
};

const equipment *equipment_of(const inventory_plugin *self, wk_entity entity)
{
    static const equipment of_players = {.storage_size = 36, .hotbar_size = 9, .off_hand_size = 4};
    static const equipment none = {0};
    const wk_role *role = wk_role_of(self->npcs, entity);
    if (role) {
        return wk_keys_of(role, self->inventory_keys);
    }
    return wk_player_of(self->world, entity) ? &of_players : &none;
}

int32_t section_size(const inventory_plugin *self, wk_entity entity, section part)
{
    const equipment *sizes = equipment_of(self, entity);
    const int32_t size_of[] = {sizes->hotbar_size, sizes->off_hand_size, sizes->storage_size,
                               ARMOUR_SLOTS};
    return size_of[part];
}

const wk_list *stacks_of(const inventory_plugin *self, wk_entity entity)
{
    static const wk_list none = {0};
    const inventory *carried = wk_get(self->inventories, entity);
    return carried ? &carried->stacks : &none;
}

static bool is_at(const stored_stack *stored, place where)
{
    return stored->section == where.section && stored->slot == where.slot;
}

wk_stack stack_at(const inventory_plugin *self, wk_entity entity, place where)
{
    const wk_list *stacks = stacks_of(self, entity);
    for (uint32_t i = 0; i < stacks->count; i++) {
        if (is_at(&WK_ITEMS(stored_stack, *stacks)[i], where)) {
            return WK_ITEMS(stored_stack, *stacks)[i].stack;
        }
    }
    return (wk_stack){0};
}

place held_place(const inventory_plugin *self, wk_entity entity, wk_hand hand)
{
    const inventory *carried = wk_get(self->inventories, entity);
    if (hand == WK_MAIN_HAND) {
        return (place){SECTION_HOTBAR, carried ? carried->hotbar_slot : 0};
    }
    return (place){SECTION_OFF_HAND,
                   carried ? carried->off_hand_slot : equipment_of(self, entity)->off_hand_slot};
}

static wk_name held_item(const wk_npcs *npcs, wk_entity entity, wk_hand hand)
{
    const inventory_plugin *self = inventory_of(npcs);
    const wk_puppet *puppet = wk_puppet_of(npcs, entity);
    if (puppet) {
        return hand == WK_MAIN_HAND ? puppet->held.item : 0;
    }
    bool carries = stacks_of(self, entity)->count > 0;
    return carries ? stack_at(self, entity, held_place(self, entity, hand)).item : 0;
}

int32_t find_slot(const inventory_plugin *self, wk_entity entity, section part, wk_name item)
{
    int32_t size = section_size(self, entity, part);
    for (int32_t slot = 0; slot < size; slot++) {
        if (stack_at(self, entity, (place){part, slot}).item == item) {
            return slot;
        }
    }
    return NO_SLOT;
}

static bool is_for_loot(section part)
{
    return part == SECTION_HOTBAR || part == SECTION_STORAGE;
}

int32_t free_slots(const inventory_plugin *self, wk_entity entity)
{
    const equipment *sizes = equipment_of(self, entity);
    const wk_list *stacks = stacks_of(self, entity);
    int32_t unused = sizes->hotbar_size + sizes->storage_size;
    for (uint32_t i = 0; i < stacks->count; i++) {
        const stored_stack *stored = &WK_ITEMS(stored_stack, *stacks)[i];
        unused -= is_for_loot(stored->section) &&
                  stored->slot < section_size(self, entity, stored->section);
    }
    return unused;
}

static int32_t saturated(int64_t count)
{
    return count < INT32_MAX ? (int32_t)count : INT32_MAX;
}

int32_t room_for(const inventory_plugin *self, wk_entity entity, wk_name item)
{
    int32_t limit = stack_limit(self, item);
    int64_t room = (int64_t)free_slots(self, entity) * limit;
    const wk_list *stacks = stacks_of(self, entity);
    for (uint32_t i = 0; i < stacks->count; i++) {
        const stored_stack *stored = &WK_ITEMS(stored_stack, *stacks)[i];
        if (stored->stack.item == item && stored->stack.count < limit &&
            is_for_loot(stored->section) &&
            stored->slot < section_size(self, entity, stored->section)) {
            room += limit - stored->stack.count;
        }
    }
    return saturated(room);
}

static int32_t count_items(const wk_npcs *npcs, wk_entity entity, wk_name item)
{
    const wk_puppet *puppet = wk_puppet_of(npcs, entity);
    if (puppet) {
        return puppet->held.item == item ? puppet->held.count : 0;
    }
    const wk_list *stacks = stacks_of(inventory_of(npcs), entity);
    int64_t count = 0;
    for (uint32_t i = 0; i < stacks->count; i++) {
        const stored_stack *stored = &WK_ITEMS(stored_stack, *stacks)[i];
        if (stored->stack.item == item && stored->section != SECTION_ARMOUR) {
            count += stored->stack.count;
        }
    }
    return saturated(count);
}

inventory *open_inventory(inventory_plugin *self, wk_entity entity)
{
    int32_t off_hand_slot = held_place(self, entity, WK_OFF_HAND).slot;
    inventory *carried = wk_attach(self->plugin, self->inventories, entity);
    carried->off_hand_slot = (int8_t)off_hand_slot;
    return carried;
}

void put_inventory(const inventory_plugin *self, wk_entity entity, wk_reply *reply)
{
    wk_put_field(reply, "inventory", &inventory_fields[0], stacks_of(self, entity));
}

static wk_hands hands_of(const inventory_plugin *self, wk_entity entity)
{
    return (wk_hands){held_item(self->npcs, entity, WK_MAIN_HAND),
                      held_item(self->npcs, entity, WK_OFF_HAND)};
}

static void announce_hands(const inventory_plugin *self, wk_entity entity, wk_hands before)
{
    wk_hands now = hands_of(self, entity);
    if (now.main != before.main || now.off != before.off) {
        wk_emit(self->plugin, self->events.held_changed, entity, &now, sizeof now);
    }
}

static bool comes_before(const stored_stack *stored, place where)
{
    return stored->section != where.section ? stored->section < where.section
                                            : stored->slot < where.slot;
}

void put_stack(inventory_plugin *self, wk_entity entity, place where, wk_stack stack)
{
    wk_hands before = hands_of(self, entity);
    wk_name replaced = stack_at(self, entity, where).item;
    wk_list *stacks = &open_inventory(self, entity)->stacks;
    uint32_t index = 0;
    while (index < stacks->count && comes_before(&WK_ITEMS(stored_stack, *stacks)[index], where)) {
        index++;
    }
    if (index < stacks->count && is_at(&WK_ITEMS(stored_stack, *stacks)[index], where)) {
        wk_list_remove(stacks, sizeof(stored_stack), index);
    }
    if (stack.item && stack.count > 0) {
        stored_stack *gap = insert_at(self->plugin, stacks, sizeof *gap, index);
        *gap = (stored_stack){where.section, where.slot, stack};
    }
    if (where.section == SECTION_ARMOUR) {
        refit_worn_stats(self, entity, replaced);
        refit_worn_stats(self, entity, stack.item);
    }
    announce_hands(self, entity, before);
}

static bool select_slot(wk_npcs *npcs, wk_entity entity, wk_hand hand, int32_t slot)
{
    inventory_plugin *self = inventory_of(npcs);
    if (slot < NO_SLOT || slot >= section_size(self, entity, (section)hand) ||
        !wk_creature_of(self->npcs, entity)) {
        return false;
    }
    if (slot != held_place(self, entity, hand).slot) {
        wk_hands before = hands_of(self, entity);
        inventory *carried = open_inventory(self, entity);
        *(hand == WK_MAIN_HAND ? &carried->hotbar_slot : &carried->off_hand_slot) = (int8_t)slot;
        announce_hands(self, entity, before);
    }
    return true;
}

/* Fills the section's slots that hold `present`, which is the item or nothing, from `left`. */
static void fill_slots(inventory_plugin *self, wk_entity entity, section part, wk_name present,
                       wk_stack *left)
{
    int32_t limit = stack_limit(self, left->item);
    int32_t size = section_size(self, entity, part);
    for (place where = {part, 0}; where.slot < size && left->count > 0; where.slot++) {
        wk_stack there = stack_at(self, entity, where);
        if (there.item == present && there.count < limit) {
            int32_t moved = left->count < limit - there.count ? left->count : limit - there.count;
            put_stack(self, entity, where, (wk_stack){left->item, there.count + moved});
            left->count -= moved;
        }
    }
}

/* A puppet's inventory is its owner's, who is told. */
static int32_t announce_given(const inventory_plugin *self, wk_entity entity, wk_stack stack)
{
    if (stack.item && stack.count != 0) {
        wk_emit(self->plugin, self->events.items_given, entity, &stack, sizeof stack);
    }
    return stack.item ? stack.count : 0;
}

int32_t store_items(inventory_plugin *self, wk_entity entity, wk_stack stack, section first)
{
    if (wk_puppet_of(self->npcs, entity)) {
        return stack.count > 0 ? announce_given(self, entity, stack) : 0;
    }
    section second = first == SECTION_HOTBAR ? SECTION_STORAGE : SECTION_HOTBAR;
    wk_stack left = stack;
    if (stack.item) {
        fill_slots(self, entity, first, stack.item, &left);
        fill_slots(self, entity, second, stack.item, &left);
        fill_slots(self, entity, first, 0, &left);
        fill_slots(self, entity, second, 0, &left);
    }
    return stack.count - left.count;
}

static int32_t give_items(wk_npcs *npcs, wk_entity entity, wk_stack stack)
{
    return store_items(inventory_of(npcs), entity, stack, SECTION_HOTBAR);
}

/* From the last slot backwards, so that what is in hand tends to go last. */
static int32_t take_items(wk_npcs *npcs, wk_entity entity, wk_stack stack)
{
    inventory_plugin *self = inventory_of(npcs);
    wk_puppet *puppet = wk_puppet_of(npcs, entity);
    if (puppet) {
        int32_t taken = (int32_t)wk_clamp(stack.count, 0, count_items(npcs, entity, stack.item));
        puppet->held.count -= taken;
        puppet->held.item = puppet->held.count > 0 ? puppet->held.item : 0;
        return -announce_given(self, entity, (wk_stack){stack.item, -taken});
    }
    const wk_list *stacks = stacks_of(self, entity);
    int32_t left = stack.count;
    for (uint32_t i = stacks->count; i > 0 && left > 0; i--) {
        stored_stack stored = WK_ITEMS(stored_stack, *stacks)[i - 1];
        if (stored.stack.item == stack.item && stored.section != SECTION_ARMOUR) {
            int32_t moved = left < stored.stack.count ? left : stored.stack.count;
            stored.stack.count -= moved;
            put_stack(self, entity, (place){stored.section, stored.slot}, stored.stack);
            left -= moved;
        }
    }
    return stack.count - left;
}

/* Moves a carried stack of the item, or else a new one, to a place, and stows what was there. */
static void bring_to(inventory_plugin *self, wk_entity entity, wk_name item, place where)
{
    wk_stack brought = {item, 1};
    const wk_list *stacks = stacks_of(self, entity);
    for (uint32_t i = 0; i < stacks->count; i++) {
        stored_stack stored = WK_ITEMS(stored_stack, *stacks)[i];
        if (stored.stack.item == item) {
            brought.count = where.section == SECTION_ARMOUR ? 1 : stored.stack.count;
            stored.stack.count -= brought.count;
            put_stack(self, entity, (place){stored.section, stored.slot}, stored.stack);
            break;
        }
    }
    wk_stack displaced = stack_at(self, entity, where);
    put_stack(self, entity, where, brought);
    wk_hand_over(self->npcs, self->world, entity, displaced);
}

void take_in_hand(inventory_plugin *self, wk_entity entity, wk_name item, wk_hand hand)
{
    if (held_item(self->npcs, entity, hand) == item) {
        return;
    }
    place where = {(section)hand, find_slot(self, entity, (section)hand, item)};
    if (where.slot == NO_SLOT) {
        where.slot = find_slot(self, entity, where.section, 0);
        if (where.slot == NO_SLOT) {
            where.slot = section_size(self, entity, where.section) - 1;
        }
        if (where.slot == NO_SLOT) {
            return;
        }
        bring_to(self, entity, item, where);
    }
    select_slot(self->npcs, entity, hand, where.slot);
}

void put_on(inventory_plugin *self, wk_entity entity, wk_name item, int32_t slot)
{
    place where = {SECTION_ARMOUR, slot};
    if (stack_at(self, entity, where).item != item) {
        bring_to(self, entity, item, where);
    }
}

wk_status add_inventories(wk_plugin *plugin)
{
    static const wk_inventory_table table = {
        .held = held_item,
        .select = select_slot,
        .count = count_items,
        .give = give_items,
        .take = take_items,
        .interaction = item_interaction,
        .variables = item_variables,
        .roll = roll_drops,
    };
    inventory_plugin *self = plugin->instance;

    self->inventories =
        WK_ADD_COMPONENT(plugin, .name = "inventory", .help = "What it carries.", .hidden = true,
                         .state = WK_LAYOUT(inventory, inventory_fields));
    self->events.held_changed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_HELD_CHANGED, .help = "It holds something else.",
                     .config = WK_LAYOUT(wk_hands, hands_fields));
    self->events.items_given = WK_ADD_EVENT(
        plugin, .name = WK_EVENT_ITEMS_GIVEN, .config = WK_LAYOUT(wk_stack, given_fields),
        .help = "A game's player or creature gets or loses items.");
    return wk_provide_inventory(plugin, self->npcs, &table);
}
