/* What NPCs and players carry. Part of <wildkin/npc.h>. Inventories change only
 * serially, so any thread may read any of them. An item is its id, and needs no file. Worn armour
 * lessens damage inside wk_hurt, so callers need not allow for it. The `inventory` plugin provides
 * all this, and a mod may in its place. */
#ifndef WILDKIN_NPC_INVENTORY_H
#define WILDKIN_NPC_INVENTORY_H

#include <wildkin/npc/creatures.h>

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

/* Its entity is the NPC or player, and its payload a wk_hands. */
#define WK_EVENT_HELD_CHANGED "held_changed"

typedef struct wk_hands {
    wk_name main; /* zero when empty, as is the other */
    wk_name off;
} wk_hands;

/* What a provider implements, each as its wrapper below says. Others call the wrappers. */
typedef struct wk_inventory_table {
    wk_name (*held)(const wk_npcs *, wk_entity, wk_hand);
    bool (*select)(wk_npcs *, wk_entity, wk_hand, int32_t slot);
    int32_t (*count)(const wk_npcs *, wk_entity, wk_name item);
    int32_t (*give)(wk_npcs *, wk_entity, wk_stack);
    int32_t (*take)(wk_npcs *, wk_entity, wk_stack);
    const wk_json *(*interaction)(const wk_npcs *, wk_name item, const char *type);
    const wk_json *(*variables)(const wk_npcs *, wk_name item);
    uint32_t (*roll)(const wk_asset_ref *list, wk_random *, wk_stack *stacks, uint32_t capacity);
} wk_inventory_table;

/* Makes the caller the provider of inventories, and offers the service "inventory". The table is
 * copied, and must be full. Refused, as by wk_fail, if there is a provider already. [start] */
static inline wk_status wk_provide_inventory(wk_plugin *plugin, wk_npcs *npcs,
                                             const wk_inventory_table *table)
{
    return npcs->table->provide(npcs, plugin, WK_PART_INVENTORY, table, sizeof *table);
}

/* Zero when that hand is empty. [any] */
static inline wk_name wk_held_item(const wk_npcs *npcs, wk_entity entity, wk_hand hand)
{
    return npcs->inventory->held(npcs, entity, hand);
}

/* Holds what is at that place of the hotbar or off-hand, counted from 0; -1 empties the hand.
 * False, and nothing changes, when there is no such place. [serial] */
static inline bool wk_hold_item(wk_npcs *npcs, wk_entity entity, wk_hand hand, int32_t slot)
{
    return npcs->inventory->select(npcs, entity, hand, slot);
}

/* How many it carries, not counting what it wears. [any] */
static inline int32_t wk_count_items(const wk_npcs *npcs, wk_entity entity, wk_name item)
{
    return npcs->inventory->count(npcs, entity, item);
}

/* Adds as many as fit, and gives how many that was. [serial] */
static inline int32_t wk_give_items(wk_npcs *npcs, wk_entity entity, wk_stack stack)
{
    return npcs->inventory->give(npcs, entity, stack);
}

/* Removes up to that many, and gives how many that was. [serial] */
static inline int32_t wk_take_items(wk_npcs *npcs, wk_entity entity, wk_stack stack)
{
    return npcs->inventory->take(npcs, entity, stack);
}

/* The item's root interaction of a type such as "Primary", as its file has it: an id, or the root
 * written inline. NULL when it has none. It lasts until the caller stops. [any] */
static inline const wk_json *wk_item_interaction(const wk_npcs *npcs, wk_name item,
                                                 const char *type)
{
    return npcs->inventory->interaction(npcs, item, type);
}

/* Likewise, the item's "InteractionVars". [any] */
static inline const wk_json *wk_item_interaction_vars(const wk_npcs *npcs, wk_name item)
{
    return npcs->inventory->variables(npcs, item);
}

/* Draws from a WK_DROP_LIST into `stacks`, one for each kind of item, and gives their number. Kinds
 * beyond `capacity` are left out. [any] */
static inline uint32_t wk_roll_drops(const wk_npcs *npcs, const wk_asset_ref *list,
                                     wk_random *random, wk_stack *stacks, uint32_t capacity)
{
    return npcs->inventory->roll(list, random, stacks, capacity);
}

/* Adds them all: what does not fit lands at the creature's feet. [serial] */
static inline void wk_hand_over(wk_npcs *npcs, wk_world *world, wk_entity entity, wk_stack stack)
{
    stack.count -= wk_give_items(npcs, entity, stack);
    const wk_body *body = wk_body_of(world, entity);
    if (body) {
        wk_drop_item(world, stack.item, stack.count, body->position, wk_vec(0, 0, 0));
    }
}

#endif
