/* The role keys about items, and the gear that an NPC gets with its role. */
#include "inventory.h"

#include <strings.h>
#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>

#define DRAWN_PREFIX "Droplist:"

static const wk_field equipment_fields[] = {
    WK_INT(equipment, storage_size, "InventorySize", WK_BETWEEN(0, 36),
           .help = "Its slots of storage, beside the hotbar."),
    WK_INT(equipment, hotbar_size, "HotbarSize", .fallback = 3, WK_BETWEEN(3, 8),
           .help = "Its slots for what the main hand can hold."),
    WK_INT(equipment, off_hand_size, "OffHandSlots", WK_BETWEEN(0, 4),
           .help = "Its slots for what the other hand can hold."),
    WK_ITEM(equipment, hotbar_items, "HotbarItems", .list = true,
            .help = "What its hotbar starts with; it holds the first."),
    WK_ITEM(equipment, off_hand_items, "OffHandItems", .list = true,
            .help = "What its off-hand slots start with."),
    WK_DROP_LIST(equipment, possible_items, "PossibleInventoryItems",
                 .help = "A drop list, drawn at spawning to fill its storage."),
    WK_INT(equipment, off_hand_slot, "DefaultOffHandSlot", .fallback = NO_SLOT,
           WK_BETWEEN(NO_SLOT, 4), .help = "The off-hand slot that it starts with in hand, or -1."),
    WK_ITEM(equipment, armour, "Armor", .list = true, .help = "What it wears."),
    WK_DROP_LIST(equipment, drop_list, "DropList", .help = "The loot that it leaves when killed."),
    WK_BOOL(equipment, drops_last_picked, "PickupDropOnDeath",
            .help = "Whether it also leaves its storage, and the last thing that it picked up."),
    WK_BOOL(equipment, drops_instantly, "DropDeathItemsInstantly", .fallback = true,
            .help = "Whether loot drops at death; if not, when the corpse goes."),
    WK_ASSET(equipment, item_attitudes, "ItemAttitudeGroup", .kind = "ItemAttitudeGroup",
             .help = "How it feels about items on the ground."),
};

/* The drop list that an entry such as "Droplist:Weapons" names; NULL for a plain item. */
static const char *list_named_by(wk_plugin *plugin, wk_name item)
{
    const char *id = item ? wk_spelling(plugin, item) : "";
    size_t length = strlen(DRAWN_PREFIX);
    return strncasecmp(id, DRAWN_PREFIX, length) == 0 ? id + length : NULL;
}

/* Makes such entries refer to their drop lists. */
static void link_drop_lists(wk_reader *reader, const char *key, wk_list *items)
{
    static const wk_field field = {.name = "Droplist",
                                   .type = WK_TYPE_ASSET,
                                   .size = sizeof(wk_asset_ref),
                                   .kind = "ItemDropList"};
    for (uint32_t i = 0; i < items->count; i++) {
        wk_asset_ref *entry = &WK_ITEMS(wk_asset_ref, *items)[i];
        const char *id = list_named_by(wk_plugin_reading(reader), entry->id);
        if (id) {
            wk_json written = *wk_written(reader, key);
            written.type = WK_JSON_STRING;
            written.string = id;
            written.child = NULL;
            wk_asset_ref list = {0};
            wk_read_field(reader, &field, &written, &list);
            entry->data = list.data;
        }
    }
}

enum { MOST_IN_GAME = 8 };

/* A role that lists more items than it has slots gets the slots, rather than lose the items. */
static void build_equipment(wk_reader *reader, void *config)
{
    equipment *keys = config;
    link_drop_lists(reader, "HotbarItems", &keys->hotbar_items);
    link_drop_lists(reader, "OffHandItems", &keys->off_hand_items);
    if (keys->hotbar_items.count > INT8_MAX || keys->off_hand_items.count > INT8_MAX) {
        wk_problem(reader, WK_ERROR, NULL, "out-of-range",
                   "HotbarItems and OffHandItems may list at most %d items", INT8_MAX);
    } else if (keys->hotbar_items.count > MOST_IN_GAME ||
               keys->off_hand_items.count > MOST_IN_GAME) {
        const char *key = keys->hotbar_items.count > MOST_IN_GAME ? "HotbarItems" : "OffHandItems";
        WK_GAME_REFUSES(reader, wk_written(reader, key), "out-of-range",
                        "%s may list at most %d items", key, MOST_IN_GAME);
    }
    if ((int32_t)keys->hotbar_items.count > keys->hotbar_size) {
        keys->hotbar_size = (int32_t)keys->hotbar_items.count;
    }
    if ((int32_t)keys->off_hand_items.count > keys->off_hand_size) {
        keys->off_hand_size = (int32_t)keys->off_hand_items.count;
    }
}

static bool starts_with_items(const void *config)
{
    const equipment *keys = config;
    return keys->hotbar_items.count || keys->off_hand_items.count || keys->armour.count ||
           keys->possible_items.data;
}

/* A piece with no file takes the first free slot, so that it still shows. */
static int32_t slot_to_wear(const inventory_plugin *self, wk_entity entity, wk_name item)
{
    int32_t slot = armour_slot_of(self, item);
    return slot != NO_SLOT ? slot : find_slot(self, entity, SECTION_ARMOUR, 0);
}

static wk_name item_to_issue(const inventory_plugin *self, wk_entity entity, section part,
                             const wk_asset_ref *entry)
{
    if (part == SECTION_ARMOUR || !list_named_by(self->plugin, entry->id)) {
        return entry->id;
    }
    wk_stack drawn[MAX_DROP_KINDS];
    return roll_drops(entry, wk_random_of(self->plugin, entity), drawn, WK_COUNT(drawn))
               ? drawn[0].item
               : 0;
}

/* Nothing may be dropped in a notify, so the stack waits in a slot beyond any role's storage until
 * `restow_items` finds it a place. */
static void set_aside(inventory_plugin *self, wk_entity entity, wk_stack stack)
{
    place beyond = {SECTION_STORAGE, INT8_MAX};
    while (stack_at(self, entity, beyond).item) {
        beyond.slot++;
    }
    put_stack(self, entity, beyond, stack);
}

static void issue(inventory_plugin *self, wk_entity entity, section part, const wk_list *items)
{
    for (uint32_t i = 0; i < items->count; i++) {
        wk_name item = item_to_issue(self, entity, part, &WK_ITEMS(wk_asset_ref, *items)[i]);
        place where = {part, part == SECTION_ARMOUR ? slot_to_wear(self, entity, item) : (int)i};
        if (item && where.slot != NO_SLOT) {
            wk_stack displaced = stack_at(self, entity, where);
            put_stack(self, entity, where, (wk_stack){item, 1});
            /* Of a role's own pieces for one part of the body, only the last is given. */
            wk_list earlier = {.items = items->items, .count = i};
            bool overruled =
                part == SECTION_ARMOUR && is_listed_item(self, &earlier, displaced.item);
            if (displaced.item && !overruled) {
                set_aside(self, entity, displaced);
            }
        }
    }
}

static void withdraw(inventory_plugin *self, wk_entity entity, section part, const wk_list *items)
{
    for (uint32_t i = 0; i < items->count; i++) {
        wk_name item = WK_ITEMS(wk_asset_ref, *items)[i].id;
        place where = {part, item ? find_slot(self, entity, part, item) : NO_SLOT};
        if (where.slot != NO_SLOT) {
            put_stack(self, entity, where,
                      (wk_stack){item, stack_at(self, entity, where).count - 1});
        }
    }
}

static void notify_equipment(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)state;
    const equipment *keys = config;
    inventory_plugin *self = inventory_of(npc->npcs);
    if (moment != WK_MOMENT_SPAWNED && moment != WK_MOMENT_ROLE_CHANGED) {
        return;
    }
    void (*change)(inventory_plugin *, wk_entity, section, const wk_list *) =
        moment == WK_MOMENT_SPAWNED ? issue : withdraw;
    change(self, npc->id, SECTION_HOTBAR, &keys->hotbar_items);
    change(self, npc->id, SECTION_OFF_HAND, &keys->off_hand_items);
    change(self, npc->id, SECTION_ARMOUR, &keys->armour);
    if (moment == WK_MOMENT_SPAWNED) {
        wk_stack loot[MAX_DROP_KINDS];
        uint32_t kinds =
            roll_drops(&keys->possible_items, wk_npc_random(npc), loot, WK_COUNT(loot));
        for (uint32_t i = 0; i < kinds; i++) {
            store_items(self, npc->id, loot[i], SECTION_STORAGE);
        }
    }
}

/* After a change of role, what lies in slots that the new role lacks is stowed again or dropped. */
static void restow_items(wk_plugin *plugin, const wk_event *event)
{
    inventory_plugin *self = plugin->instance;
    wk_entity entity = event->entity;
    const wk_list *stacks = stacks_of(self, entity);
    for (uint32_t i = 0; i < stacks->count;) {
        stored_stack stored = WK_ITEMS(stored_stack, *stacks)[i++];
        if (stored.slot >= section_size(self, entity, stored.section)) {
            put_stack(self, entity, (place){stored.section, stored.slot}, (wk_stack){0});
            wk_hand_over(self->npcs, self->world, entity, stored.stack);
            i = 0;
        }
    }
    int32_t off_hand_slot = equipment_of(self, entity)->off_hand_slot;
    wk_hold_item(self->npcs, entity, WK_MAIN_HAND, 0);
    wk_hold_item(self->npcs, entity, WK_OFF_HAND, off_hand_slot);
}

/* Early, so that whatever else hears of a spawn finds the NPC equipped. */
void add_equipment(wk_plugin *plugin)
{
    inventory_plugin *self = plugin->instance;
    self->inventory_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "inventory", .help = "What it carries, wears and drops.",
                         .config = WK_LAYOUT(equipment, equipment_fields), .build = build_equipment,
                         .wanted = starts_with_items, .notify = notify_equipment, .early = true);
    WK_ADD_LISTENER(plugin, WK_EVENT_ROLE_CHANGED, restow_items);
}
