/* What NPCs and players carry: a second service of the `npc` plugin. Inventories change only
 * serially, so any thread may read any of them. An item is its id, and needs no file. Worn armour
 * lessens damage inside wk_hurt, so callers need not allow for it. */
#ifndef WILDKIN_INVENTORY_H
#define WILDKIN_INVENTORY_H

#include <wildkin/npc.h>

typedef struct wk_inventories wk_inventories;

typedef enum wk_hand { WK_MAIN_HAND, WK_OFF_HAND } wk_hand;

typedef struct wk_stack {
    wk_name item;
    int32_t count;
} wk_stack;

/* Attributes that name an item, or a drop list. The member of each is a wk_asset_ref. */
#define WK_ITEM(...) WK_ASSET(__VA_ARGS__, .kind = "Item")
#define WK_DROP_LIST(...) WK_ASSET(__VA_ARGS__, .kind = "ItemDropList")

/* Public, with a wk_stack. The entity of each is the NPC. */
#define WK_EVENT_ITEM_PICKED_UP "item_picked_up"
#define WK_EVENT_ITEM_USED "item_used"

typedef struct wk_inventories_table {
    wk_name (*held)(const wk_inventories *, wk_entity, wk_hand);
    bool (*select)(wk_inventories *, wk_entity, wk_hand, int32_t slot);
    int32_t (*count)(const wk_inventories *, wk_entity, wk_name item);
    int32_t (*give)(wk_inventories *, wk_entity, wk_stack);
    int32_t (*take)(wk_inventories *, wk_entity, wk_stack);
    const wk_json *(*interaction)(const wk_inventories *, wk_name item, const char *type);
    const wk_json *(*variables)(const wk_inventories *, wk_name item);
    uint32_t (*roll)(const wk_asset_ref *list, wk_random *, wk_stack *stacks, uint32_t capacity);
} wk_inventories_table;

struct wk_inventories {
    const wk_inventories_table *table;
};

static inline wk_inventories *wk_inventory_service(wk_plugin *plugin)
{
    return (wk_inventories *)wk_service(plugin, "inventory", 1);
}

/* Zero when that hand is empty. Any thread. */
static inline wk_name wk_held_item(const wk_inventories *inventories, wk_entity entity,
                                   wk_hand hand)
{
    return inventories->table->held(inventories, entity, hand);
}

/* Holds what is in that hotbar or off-hand slot, counted from 0; -1 empties the hand. False, and
 * nothing changes, when there is no such slot. Serial. */
static inline bool wk_select_slot(wk_inventories *inventories, wk_entity entity, wk_hand hand,
                                  int32_t slot)
{
    return inventories->table->select(inventories, entity, hand, slot);
}

/* How many it carries, not counting what it wears. Any thread. */
static inline int32_t wk_count_items(const wk_inventories *inventories, wk_entity entity,
                                     wk_name item)
{
    return inventories->table->count(inventories, entity, item);
}

/* Adds as many as fit, and gives how many that was. Serial. */
static inline int32_t wk_give_items(wk_inventories *inventories, wk_entity entity, wk_stack stack)
{
    return inventories->table->give(inventories, entity, stack);
}

/* Removes up to that many, and gives how many that was. Serial. */
static inline int32_t wk_take_items(wk_inventories *inventories, wk_entity entity, wk_stack stack)
{
    return inventories->table->take(inventories, entity, stack);
}

/* The item's root interaction of a type such as "Primary", as its file has it: an id, or the root
 * written inline. NULL when it has none. Any thread; it lasts until the caller stops. */
static inline const wk_json *wk_item_interaction(const wk_inventories *inventories, wk_name item,
                                                 const char *type)
{
    return inventories->table->interaction(inventories, item, type);
}

/* Likewise, the item's "InteractionVars". */
static inline const wk_json *wk_item_variables(const wk_inventories *inventories, wk_name item)
{
    return inventories->table->variables(inventories, item);
}

/* Draws from a WK_DROP_LIST, one stack for each kind of item, and gives how many. Any thread. */
static inline uint32_t wk_roll_drops(const wk_inventories *inventories, const wk_asset_ref *list,
                                     wk_random *random, wk_stack *stacks, uint32_t capacity)
{
    return inventories->table->roll(list, random, stacks, capacity);
}

#endif
