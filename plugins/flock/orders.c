/* FlockBeacon, FlockState and FlockTarget. An order is addressed to the flock, not sent through its
 * issuer, so it arrives even if the issuer is removed earlier in the tick. */
#include "flocks.h"

typedef struct order_config {
    wk_name message;
    wk_slot slot;
    double seconds;
    bool to_self;
    bool to_leader_only;
    bool clear;
    wk_state state;
} order_config;

typedef struct order order;
typedef void obey_fn(flocks *self, const order *given, wk_entity member, bool is_leader);

struct order {
    obey_fn *obey;
    const order_config *config;
    wk_entity issuer;
    wk_entity flock;
    wk_entity about;
};

static void deliver(wk_plugin *plugin, const wk_event *event)
{
    flocks *self = plugin->instance;
    const order *given = event->payload;
    const flock *group = wk_get(self->flocks, given->flock);
    for (uint32_t i = 0; group && i < group->members.count; i++) {
        wk_entity member = member_at(group, i)->entity;
        given->obey(self, given, member, member == acting_leader(group));
    }
}

static wk_progress issue(wk_npc *npc, obey_fn *obey, const order_config *config, wk_entity about)
{
    flocks *self = wk_instance_of(npc);
    order given = {obey, config, npc->id, npc->creature->group, about};
    if (given.flock) {
        wk_emit(self->plugin, self->events.order, npc->id, &given, sizeof given);
    } else {
        WK_FOUND(npc, "it is in no flock");
    }
    return WK_DONE;
}

static const wk_field beacon_fields[] = {
    WK_NAME(order_config, message, "Message", .required = true, .not_empty = true,
            .help = "What the members' Beacon sensors listen for."),
    WK_TARGET_SLOT_READ(order_config, slot, "SendTargetSlot", .not_empty = true,
                        .help = "The message carries this target, in place of the sender."),
    WK_NUMBER(order_config, seconds, "ExpirationTime", .fallback = 1, WK_AT_LEAST(0),
              .or_minus_one = true, .help = "Seconds for which it can be heard; -1 is for good."),
    WK_BOOL(order_config, to_self, "SendToSelf", .fallback = true,
            .help = "The sender gets it too."),
    WK_BOOL(order_config, to_leader_only, "SendToLeaderOnly", .help = "Only the leader gets it."),
};

static void receive_message(flocks *self, const order *given, wk_entity member, bool is_leader)
{
    const order_config *beacon = given->config;
    bool addressed =
        beacon->to_leader_only ? is_leader : beacon->to_self || member != given->issuer;
    if (addressed) {
        wk_send_message(self->npcs, member, beacon->message, given->about, beacon->seconds);
    }
}

static wk_progress run_beacon(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const order_config *beacon = config;
    wk_entity about = beacon->slot.offset ? wk_target(npc, beacon->slot) : npc->id;
    return about ? issue(npc, receive_message, beacon, about) : WK_DONE;
}

static const wk_field state_fields[] = {
    WK_FOREIGN_STATE(order_config, state, "State", .required = true,
                     .help = "The state to enter, for those whose role has it."),
};

static bool open_follower(flocks *self, wk_entity member, bool is_leader, wk_npc *npc)
{
    return !is_leader && wk_open_npc(self->npcs, member, npc) && npc->creature->alive;
}

static void enter_state(flocks *self, const order *given, wk_entity member, bool is_leader)
{
    wk_npc follower;
    if (open_follower(self, member, is_leader, &follower)) {
        wk_set_state(&follower, given->config->state);
    }
}

static wk_progress run_state(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    return issue(npc, enter_state, config, 0);
}

static const wk_field target_fields[] = {
    WK_BOOL(order_config, clear, "Clear", .help = "Empty the slot instead."),
    WK_TARGET_SLOT(order_config, slot, "TargetSlot", .fallback_text = "LockedTarget",
                   .not_empty = true, .help = "The slot to set, for those whose role has it."),
};

static void build_target(wk_reader *reader, void *config)
{
    if (((const order_config *)config)->clear) {
        wk_need(reader, 0);
    }
}

static void take_target(flocks *self, const order *given, wk_entity member, bool is_leader)
{
    wk_npc follower;
    if (member != given->about && open_follower(self, member, is_leader, &follower)) {
        wk_slot slot = wk_find_slot(follower.role, self->target_family, given->config->slot.name);
        wk_set_target(&follower, slot, given->about);
    }
}

static wk_progress run_target(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const order_config *target = config;
    return issue(npc, take_target, target, target->clear ? 0 : info->entity);
}

void add_orders(wk_plugin *plugin)
{
    flocks *self = plugin->instance;
    self->target_family = wk_intern(plugin, "target");
    self->events.order =
        WK_ADD_EVENT(plugin, .name = "flock_order", .internal = true, .apply = deliver);
    WK_ADD_ACTION(plugin, .name = "FlockBeacon", .config = WK_LAYOUT(order_config, beacon_fields),
                  .run = run_beacon, .help = "Sends a message to its flock, at any distance.");
    WK_ADD_ACTION(plugin, .name = "FlockState", .config = WK_LAYOUT(order_config, state_fields),
                  .run = run_state, .help = "Puts every member but the leader in a state.");
    WK_ADD_ACTION(plugin, .name = "FlockTarget", .config = WK_LAYOUT(order_config, target_fields),
                  .needs = WK_LIVING_TARGET, .build = build_target, .run = run_target,
                  .help = "Gives the target to every member but the leader.");
}
