/* Items on the ground: the sensor DroppedItem, and the actions DropItem and PickUpItem. */
#include "inventory.h"
#include <support/facing.h>
#include <wildkin/assets/checking.h>

#define GRAVITY 24.0 /* as dropped items fall, in blocks a second each second */
#define MAX_PICKED_AT_ONCE 64

/* The state of both actions. Their "Delay" is a pause after each use. */
typedef struct handling {
    int64_t ready_tick;
    bool won;
} handling;

static const wk_field handling_fields[] = {
    WK_INT(handling, ready_tick, "ready_tick", .tick = true,
           .help = "The tick from which it may act again."),
    WK_BOOL(handling, won, "won", .help = "It has got an item, and not yet reported that."),
};

static bool has_paused(wk_npc *npc, const handling *state)
{
    int64_t left = state->ready_tick - (int64_t)wk_plugin_of(npc)->clock->tick;
    if (left > 0) {
        WK_FOUND(npc, "%.1f s of its Delay are left", (double)left * WK_TICK_SECONDS);
    }
    return left <= 0;
}

static void begin_pause(const wk_npc *npc, handling *state, wk_range delay)
{
    const wk_plugin *plugin = inventory_of(npc->npcs)->plugin;
    double ticks = fmin(wk_random_in(wk_npc_random(npc), delay) * WK_TICKS_PER_SECOND, INT32_MAX);
    state->ready_tick = (int64_t)plugin->clock->tick + llround(ticks);
}

typedef struct sighting_config {
    double range;
    double view_sector;
    bool needs_sight;
    wk_list items;
    uint32_t attitudes;
} sighting_config;

static const wk_field sighting_fields[] = {
    WK_NUMBER(sighting_config, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far to look, in blocks."),
    WK_NUMBER(sighting_config, view_sector, "ViewSector", WK_BETWEEN(0, 360),
              .help = "The width of its view in degrees; 0 is all round."),
    WK_BOOL(sighting_config, needs_sight, "LineOfSight", .help = "Whether walls hide an item."),
    WK_ITEM(sighting_config, items, "Items", .list = true,
            .help = "Ids or patterns of items to look for."),
    WK_CHOICES(sighting_config, attitudes, "Attitudes",
               .choices = "Neutral|Ignore|Like|Love|Dislike",
               .help = "Also look for items about which it feels one of these."),
};

typedef struct search {
    wk_npc *npc;
    const void *config;
    const char *objection; /* to the last item turned down */
} search;

static bool is_sought(const wk_npc *npc, const sighting_config *sought, wk_name item)
{
    const inventory_plugin *self = inventory_of(npc->npcs);
    if (!sought->attitudes) {
        return sought->items.count == 0 || is_listed_item(self, &sought->items, item);
    }
    const equipment *keys = wk_keys_of(npc->role, self->inventory_keys);
    return is_listed_item(self, &sought->items, item) ||
           (sought->attitudes >> attitude_to_item(self, &keys->item_attitudes, item) & 1U);
}

static bool can_see(const wk_npc *npc, wk_vec3 offset)
{
    static const wk_vec3 off_the_ground = {0, 0.1, 0};
    wk_vec3 item = wk_add(wk_add(npc->body->position, offset), off_the_ground);
    return wk_line_of_sight(npc->world, wk_eyes_of(npc->body), item,
                            &wk_common_keys_of(npc->npcs, npc->role)->opaque_blocks);
}

static bool accept_sighting(void *context, const wk_neighbour *candidate)
{
    search *looking = context;
    const sighting_config *sought = looking->config;
    const wk_dropped *dropped = wk_dropped_of(looking->npc->world, candidate->entity);
    if (!dropped || !is_sought(looking->npc, sought, dropped->item)) {
        looking->objection = "an item in range is not of a kind that it looks for";
    } else if (!is_in_view(looking->npc->body, candidate->offset, sought->view_sector)) {
        looking->objection = "an item in range is outside its ViewSector";
    } else if (sought->needs_sight && !can_see(looking->npc, candidate->offset)) {
        looking->objection = "an item in range is out of sight";
    } else {
        return true;
    }
    return false;
}

static bool sees_item(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const sighting_config *sought = config;
    search looking = {npc, config, "no item is in range"};
    wk_query query = {.kinds = WK_BODY_ITEM, .centre = npc->body->position, .range = sought->range};
    wk_neighbour nearest;
    WK_WANTED(npc, "Range is %g", sought->range);
    if (!wk_nearest(npc->world, &query, accept_sighting, &looking, &nearest)) {
        WK_FOUND(npc, "%s", looking.objection);
        return false;
    }
    WK_FOUND(npc, "the nearest is %.1f away", sqrt(nearest.distance_squared));
    return wk_found_entity(npc, nearest.entity, found);
}

typedef struct throw_config {
    wk_range delay;
    wk_asset_ref item;
    wk_asset_ref drop_list;
    double speed;
    wk_range distance;
    wk_range sector;
    bool high;
} throw_config;

static const wk_field throw_fields[] = {
    WK_RANGE(throw_config, delay, "Delay", .fallback = 1, .fallback_max = 1, WK_AT_LEAST(0),
             .help = "The seconds that pass before it can drop again."),
    WK_ITEM(throw_config, item, "Item", .help = "The item to drop."),
    WK_DROP_LIST(throw_config, drop_list, "DropList", .help = "Or a drop list to draw from."),
    WK_NUMBER(throw_config, speed, "ThrowSpeed", .fallback = 1, WK_ABOVE(0),
              .help = "How fast each item leaves, in blocks a second."),
    WK_RANGE(throw_config, distance, "Distance", .fallback = 1, .fallback_max = 1, WK_AT_LEAST(0),
             .help = "How far away it should land, if that speed can reach."),
    WK_RANGE(throw_config, sector, "DropSector", WK_BETWEEN(-360, 360),
             .help = "The angles, from where it faces, between which it throws."),
    WK_BOOL(throw_config, high, "PitchHigh", .help = "Whether to lob it, or throw it flat."),
};

/* Speed squared for each block. The game's formula is not public, but it refuses 9.5 for one. */
#define THROW_EFFORT (9.5 * 9.5)

static void build_throw(wk_reader *reader, void *config)
{
    const throw_config *toss = config;
    bool has_item = toss->item.id || toss->item.data;
    bool has_list = toss->drop_list.id || toss->drop_list.data;
    bool names_either = wk_written(reader, "Item") || wk_written(reader, "DropList");
    if ((has_item && has_list) || !names_either) {
        wk_problem(reader, WK_ERROR, NULL, "conflict",
                   "DropItem needs either Item or DropList, and not both");
    }
    if (toss->speed * toss->speed <= THROW_EFFORT * toss->distance.max) {
        wk_game_problem(
            reader, WK_WARNING, WK_INFO, wk_written(reader, "ThrowSpeed"), "out-of-range",
            "the game refuses a ThrowSpeed that cannot carry the item its Distance, and "
            "%g is likely too little for %g",
            toss->speed, toss->distance.max);
    }
}

/* In radians: the pitch that lands so far away and so far below; 45 degrees if none can. */
static double pitch_to_reach(const throw_config *toss, double distance, double fall)
{
    double speed_squared = toss->speed * toss->speed;
    double slack = speed_squared * speed_squared -
                   GRAVITY * (GRAVITY * distance * distance - 2 * fall * speed_squared);
    if (slack < 0) {
        return WK_PI / 4;
    }
    return atan2(speed_squared + (toss->high ? sqrt(slack) : -sqrt(slack)), GRAVITY * distance);
}

static void throw_stack(inventory_plugin *self, wk_entity thrower, const throw_config *toss,
                        wk_stack stack)
{
    wk_world *world = self->world;
    const wk_body *body = wk_body_of(world, thrower);
    wk_random *random = wk_random_of(self->plugin, thrower);
    double yaw = body->head_yaw + wk_random_in(random, toss->sector);
    double pitch = pitch_to_reach(toss, wk_random_in(random, toss->distance), body->eye_height);
    wk_vec3 direction = wk_add(wk_scale(wk_heading(yaw), cos(pitch)), wk_vec(0, sin(pitch), 0));
    wk_drop_item(world, stack.item, stack.count, wk_eyes_of(body),
                 wk_scale(direction, toss->speed));
}

static bool can_throw(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)info;
    return has_paused(npc, state);
}

static wk_progress run_throw(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    begin_pause(npc, state, ((const throw_config *)config)->delay);
    wk_apply_later(npc, info);
    return WK_DONE;
}

static void apply_throw(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const throw_config *toss = config;
    wk_stack loot[MAX_DROP_KINDS] = {{toss->item.id, 1}};
    uint32_t kinds =
        toss->item.id ? 1 : roll_drops(&toss->drop_list, wk_npc_random(npc), loot, WK_COUNT(loot));
    for (uint32_t i = 0; i < kinds; i++) {
        throw_stack(inventory_of(npc->npcs), npc->id, toss, loot[i]);
    }
}

typedef enum destination { TO_NOWHERE, TO_HOTBAR, TO_STORAGE } destination;

typedef struct pick_config {
    wk_range delay;
    double range;
    destination destination;
    bool hoover;
    wk_list items;
} pick_config;

static const wk_field pick_fields[] = {
    WK_RANGE(pick_config, delay, "Delay", .fallback = 1, .fallback_max = 1, WK_AT_LEAST(0),
             .help = "The seconds that pass before it can pick up again."),
    WK_NUMBER(pick_config, range, "Range", .fallback = 1, WK_ABOVE(0),
              .help = "How far it reaches beyond its body."),
    WK_CHOICE(pick_config, destination, "StorageTarget", .choices = "Destroy|Hotbar|Inventory",
              .fallback_text = "Hotbar", .help = "Where the item goes first; Destroy eats it."),
    WK_BOOL(pick_config, hoover, "Hoover",
            .help = "Whether to take every item in reach, and not the one that the sensor found."),
    WK_ITEM(pick_config, items, "Items", .list = true,
            .help = "With Hoover: ids or patterns of the items to take."),
};

static void build_pick(wk_reader *reader, void *config)
{
    wk_need(reader, ((const pick_config *)config)->hoover ? 0 : WK_ITEM_TARGET);
}

static bool accept_pick(void *context, const wk_neighbour *candidate)
{
    search *looking = context;
    const pick_config *pick = looking->config;
    const inventory_plugin *self = inventory_of(looking->npc->npcs);
    const wk_dropped *dropped = wk_dropped_of(looking->npc->world, candidate->entity);
    if (!dropped || (pick->hoover && pick->items.count > 0 &&
                     !is_listed_item(self, &pick->items, dropped->item))) {
        return false;
    }
    if (pick->destination != TO_NOWHERE && room_for(self, looking->npc->id, dropped->item) == 0) {
        looking->objection = "it has no room for the item";
        return false;
    }
    return true;
}

/* The body is looked up anew, since taking an item moves bodies about. */
static wk_entity item_to_pick(wk_npc *npc, const pick_config *pick, const wk_info *info)
{
    const wk_body *body = wk_body_of(npc->world, npc->id);
    search looking = {npc, pick, "no item is in reach"};
    wk_query reach = {
        .kinds = WK_BODY_ITEM, .centre = body->position, .range = pick->range + body->half_width};
    wk_neighbour item = {.entity = info->entity};
    const wk_body *sighted = wk_body_of(npc->world, info->entity);
    bool found = pick->hoover
                     ? wk_nearest(npc->world, &reach, accept_pick, &looking, &item)
                     : sighted && wk_distance(info->position, reach.centre) <= reach.range &&
                           accept_pick(&looking, &item);
    if (!found) {
        WK_FOUND(npc, "%s", looking.objection);
        WK_WANTED(npc, "Range is %g", pick->range);
    }
    return found ? item.entity : 0;
}

static bool can_pick(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const handling *picking = state;
    return picking->won ||
           (has_paused(npc, picking) && (item_to_pick(npc, config, info) || wk_in_transition(npc)));
}

/* Others may reach for the same item in this tick, so the outcome is known only in the next. */
static wk_progress run_pick(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    handling *picking = state;
    /* A transition cannot wait for an item to come into reach. */
    if (picking->won || (wk_in_transition(npc) && !item_to_pick(npc, config, info))) {
        picking->won = false;
        return WK_DONE;
    }
    wk_apply_later(npc, info);
    return WK_RUNNING;
}

static bool pick_up(inventory_plugin *self, wk_entity picker, const pick_config *pick,
                    wk_entity item)
{
    const wk_dropped *dropped = wk_dropped_of(self->world, item);
    wk_stack picked = dropped ? (wk_stack){dropped->item, dropped->count} : (wk_stack){0};
    if (pick->destination != TO_NOWHERE) {
        section first = pick->destination == TO_HOTBAR ? SECTION_HOTBAR : SECTION_STORAGE;
        picked.count = store_items(self, picker, picked, first);
        if (picked.count > 0) {
            open_inventory(self, picker)->last_picked = picked;
        }
    }
    if (picked.count > 0) {
        wk_take_dropped(self->world, item, picked.count);
        wk_emit(self->plugin, self->events.item_picked_up, picker, &picked, sizeof picked);
    }
    return picked.count > 0;
}

static void apply_pick(wk_npc *npc, const void *config, const wk_info *info)
{
    const pick_config *pick = config;
    inventory_plugin *self = inventory_of(npc->npcs);
    int32_t picked = 0;
    if (pick->hoover) {
        while (picked < MAX_PICKED_AT_ONCE &&
               pick_up(self, npc->id, pick, item_to_pick(npc, pick, info))) {
            picked++;
        }
    } else {
        picked = pick_up(self, npc->id, pick, info->entity);
    }
    wk_npc reopened;
    if (picked > 0 && wk_open_npc(npc->npcs, npc->id, &reopened)) {
        handling *picking = wk_element_state(&reopened, npc->element);
        picking->won = true;
        begin_pause(npc, picking, pick->delay);
    }
}

static void notify_pick(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)npc;
    (void)config;
    if (moment == WK_MOMENT_RESET) {
        ((handling *)state)->won = false;
    }
}

void add_dropped_item_elements(wk_plugin *plugin)
{
    instance_of(plugin)->events.item_picked_up =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ITEM_PICKED_UP, .help = "An NPC picked items up.",
                     .config = WK_LAYOUT(wk_stack, stack_fields));
    WK_ADD_SENSOR(plugin, .name = "DroppedItem", .help = "Finds the nearest item on the ground.",
                  .config = WK_LAYOUT(sighting_config, sighting_fields), .provides = WK_ITEM_TARGET,
                  .matches = sees_item);
    WK_ADD_ACTION(plugin, .name = "DropItem", .help = "Throws a new item, or a drop list's yield.",
                  .config = WK_LAYOUT(throw_config, throw_fields),
                  .state = WK_LAYOUT(handling, handling_fields), .build = build_throw,
                  .ready = can_throw, .run = run_throw, .apply = apply_throw);
    WK_ADD_ACTION(plugin, .name = "PickUpItem", .help = "Takes items from the ground.",
                  .config = WK_LAYOUT(pick_config, pick_fields),
                  .state = WK_LAYOUT(handling, handling_fields), .build = build_pick,
                  .ready = can_pick, .run = run_pick, .apply = apply_pick, .notify = notify_pick);
}
