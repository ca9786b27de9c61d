/* Items, drop lists and inventories, as this plugin's own files see them. */
#ifndef INVENTORY_H
#define INVENTORY_H

#include <support/creatures.h>
#include <support/lists.h>

#define NO_SLOT (-1)
#define MAX_DROP_KINDS 64

typedef struct inventory_plugin {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_world *world;
    wk_npcs *npcs;
    wk_component *inventories;
    const wk_entry *inventory_keys;
    const wk_entry *item_kind;
    struct {
        wk_name held_changed;
        wk_name items_given;
        wk_name item_picked_up;
        wk_name item_used;
    } events;
    struct {
        wk_name health;
        wk_name physical;
    } names;
} inventory_plugin;

static inline inventory_plugin *instance_of(const wk_plugin *plugin)
{
    return plugin->instance;
}

static inline inventory_plugin *inventory_of(const wk_npcs *npcs)
{
    return instance_of(wk_provider_of(npcs, WK_PART_INVENTORY));
}

/* The first two are numbered as wk_hand. */
typedef enum section { SECTION_HOTBAR, SECTION_OFF_HAND, SECTION_STORAGE, SECTION_ARMOUR } section;

typedef struct place {
    section section;
    int32_t slot;
} place;

typedef struct stored_stack {
    section section;
    int32_t slot;
    wk_stack stack;
} stored_stack;

/* Only a creature that has carried something has one, and it lists only the slots in use. */
typedef struct inventory {
    wk_list stacks; /* of stored_stack, by section and slot */
    wk_stack last_picked;
    int8_t hotbar_slot;
    int8_t off_hand_slot;
} inventory;

/* The role keys. */
typedef struct equipment {
    int32_t storage_size;
    int32_t hotbar_size;
    int32_t off_hand_size;
    int32_t off_hand_slot;
    wk_list hotbar_items; /* of wk_asset_ref, like the two below */
    wk_list off_hand_items;
    wk_list armour;
    wk_asset_ref possible_items;
    wk_asset_ref drop_list;
    wk_asset_ref item_attitudes;
    bool drops_last_picked;
    bool drops_instantly;
} equipment;

typedef enum item_attitude {
    ITEM_NEUTRAL,
    ITEM_IGNORE,
    ITEM_LIKE,
    ITEM_LOVE,
    ITEM_DISLIKE,
    ITEM_ATTITUDE_COUNT
} item_attitude;

#define ARMOUR_SLOTS 4

extern const wk_field stack_fields[2];

void add_items(wk_plugin *plugin);
void add_drop_lists(wk_plugin *plugin);
wk_status add_inventories(wk_plugin *plugin);
void add_equipment(wk_plugin *plugin);
void add_armour(wk_plugin *plugin);
void add_loot(wk_plugin *plugin);
void add_inventory_elements(wk_plugin *plugin);
void add_dropped_item_elements(wk_plugin *plugin);
void add_inventory_commands(wk_plugin *plugin);
void add_scaling(wk_plugin *plugin);

/* items.c; any thread. */
int32_t stack_limit(const inventory_plugin *self, wk_name item);
item_attitude attitude_to_item(const inventory_plugin *self, const wk_asset_ref *attitudes,
                               wk_name item);
/* Whether a WK_ITEM list, of ids and patterns, takes the item. */
bool is_listed_item(const inventory_plugin *self, const wk_list *items, wk_name item);
const wk_json *item_interaction(const wk_npcs *npcs, wk_name item, const char *type);
const wk_json *item_variables(const wk_npcs *npcs, wk_name item);

/* armour.c. NO_SLOT for an item that is not armour. Any thread. */
int32_t armour_slot_of(const inventory_plugin *self, wk_name item);
/* After the item has been put on or taken off. Serial. */
void refit_worn_stats(inventory_plugin *self, wk_entity entity, wk_name item);

/* drop_lists.c */
uint32_t roll_drops(const wk_asset_ref *list, wk_random *random, wk_stack *stacks,
                    uint32_t capacity);

/* storage.c. What only reads serves on any thread; the rest is serial. */
const equipment *equipment_of(const inventory_plugin *self, wk_entity entity);
/* An empty list for a creature with no inventory. */
const wk_list *stacks_of(const inventory_plugin *self, wk_entity entity);
int32_t section_size(const inventory_plugin *self, wk_entity entity, section part);
wk_stack stack_at(const inventory_plugin *self, wk_entity entity, place where);
place held_place(const inventory_plugin *self, wk_entity entity, wk_hand hand);
/* NO_SLOT when that section has none of the item; an item of zero finds a free slot. */
int32_t find_slot(const inventory_plugin *self, wk_entity entity, section part, wk_name item);
/* Of the hotbar and the storage. */
int32_t free_slots(const inventory_plugin *self, wk_entity entity);
int32_t room_for(const inventory_plugin *self, wk_entity entity, wk_name item);
inventory *open_inventory(inventory_plugin *self, wk_entity entity);
/* Writes the list "inventory". */
void put_inventory(const inventory_plugin *self, wk_entity entity, wk_reply *reply);
/* Replaces what is there; a count of zero empties the slot. */
void put_stack(inventory_plugin *self, wk_entity entity, place where, wk_stack stack);
/* Adds as many as fit, trying that section first, and gives how many that was. */
int32_t store_items(inventory_plugin *self, wk_entity entity, wk_stack stack, section first);
/* Holds the item, making one if the creature has none. Nothing that it carries is lost. */
void take_in_hand(inventory_plugin *self, wk_entity entity, wk_name item, wk_hand hand);
/* Puts a piece of armour on, in the same way. */
void put_on(inventory_plugin *self, wk_entity entity, wk_name item, int32_t slot);

#endif
