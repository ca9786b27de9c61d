/* Beacons: named messages between NPCs. A role has a mailbox for each name that it listens for. */
#include "../core.h"

#include <support/actors.h>

typedef struct mailbox {
    wk_entity about; /* zero while it is empty */
    int64_t until_tick;
} mailbox;

static const wk_field mailbox_fields[] = {
    WK_ENTITY(mailbox, about, "about", .help = "The entity that the message carries."),
    WK_INT(mailbox, until_tick, "until_tick", .tick = true,
           .help = "The last tick in which it can be read."),
};

/* NULL unless the receiver is a running NPC that listens for the message. */
static mailbox *mailbox_of(const npc_plugin *self, wk_entity receiver, wk_name message)
{
    return slot_memory_of(self, receiver, self->names.mailbox, message);
}

bool send_message(wk_npcs *npcs, wk_entity receiver, wk_name message, wk_entity about,
                  double seconds)
{
    npc_plugin *self = (npc_plugin *)npcs;
    mailbox *box = mailbox_of(self, receiver, message);
    if (box) {
        double lasting = seconds < 0 ? seconds : fmax(seconds, WK_TICK_SECONDS);
        *box = (mailbox){about, last_tick_of(self, lasting)};
    }
    return box != NULL;
}

typedef struct listening {
    wk_slot mailbox;
    double range;
    wk_slot target;
    bool consume;
    bool rebind;
} listening;

static const wk_field listening_fields[] = {
    WK_SHARED_SLOT_READ(listening, mailbox, "Message", .choices = "mailbox", .required = true,
                        .not_empty = true, .help = "The message to listen for."),
    WK_NUMBER(listening, range, "Range", .fallback = 64, WK_ABOVE(0),
              .help = "How far away the entity that it carries may be, in blocks."),
    WK_TARGET_SLOT(listening, target, "TargetSlot", .not_empty = true,
                   .help = "A slot to put that entity in."),
    REBIND_FIELD(listening),
    WK_BOOL(listening, consume, "ConsumeMessage", .fallback = true,
            .help = "A match empties the mailbox."),
};

static bool beacon_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const listening *listen = config;
    const npc_plugin *self = npc_plugin_of(npc);
    mailbox *box = wk_slot_memory(npc, listen->mailbox);
    WK_WANTED(npc, "the message %s, about someone within %g",
              wk_spelling(self->plugin, listen->mailbox.name), listen->range);
    if (!box->about || box->until_tick < present_tick(self)) {
        WK_FOUND(npc, "its mailbox is empty");
        return false;
    }
    if (is_lost(self, box->about) || !find_entity(npc, box->about, found)) {
        WK_FOUND(npc, "the message is about someone who is gone");
        return false;
    }
    double distance = distance_to(npc, found->position);
    WK_FOUND(npc, "the message is about someone %.1f away", distance);
    if (distance > listen->range) {
        return false;
    }
    wk_set_target(npc, listen->target, box->about);
    if (listen->consume) {
        *box = (mailbox){0};
    }
    return true;
}

typedef struct sending {
    wk_name message;
    double seconds;
    wk_slot slot; /* Beacon: what to send. Notify: whom to send to. */
    double range;
    wk_list groups;
    int32_t count;
} sending;

#define MESSAGE_FIELDS                                                                             \
    WK_NAME(sending, message, "Message", .required = true, .not_empty = true,                      \
            .help = "The message to send."),                                                       \
        WK_NUMBER(sending, seconds, "ExpirationTime", .fallback = 1, WK_AT_LEAST(0),               \
                  .or_minus_one = true, .help = "Seconds for which it can be read; -1 for ever.")

static const wk_field beacon_fields[] = {
    MESSAGE_FIELDS,
    WK_NUMBER(sending, range, "Range", .fallback = 64, WK_ABOVE(0),
              .help = "How far it carries, in blocks."),
    WK_TAG_SET(sending, groups, "TargetGroups", .list = true, .required = true,
               .help = "The groups whose members get it."),
    WK_TARGET_SLOT_READ(sending, slot, "SendTargetSlot", .not_empty = true,
                        .help = "A slot whose entity the message carries, in place of the sender."),
    WK_INT(sending, count, "SendCount", .fallback = -1, WK_ABOVE(0), .or_minus_one = true,
           .help = "How many listeners get it, drawn at random; -1 for all."),
};

static const wk_field notify_fields[] = {
    MESSAGE_FIELDS,
    WK_TARGET_SLOT_READ(sending, slot, "UseTargetSlot", .not_empty = true,
                        .help = "A slot whose NPC gets it, in place of the sensor's target."),
};

/* The slot is read now, since a later action of this tick may change it. With an empty one the
 * action is done all the same, or a blocking list or a transition would wait for ever. */
static wk_progress post(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const sending *send = config;
    wk_info posted = {.entity = send->slot.offset ? wk_target(npc, send->slot) : info->entity};
    if (send->slot.offset && !posted.entity) {
        WK_FOUND(npc, "the slot %s is empty, so nothing is sent",
                 wk_spelling(wk_plugin_of(npc), send->slot.name));
    } else {
        wk_apply_later(npc, &posted);
    }
    return WK_DONE;
}

typedef struct audience {
    npc_plugin *self;
    const wk_broadcast *cast;
} audience;

static bool add_recipient(void *context, const wk_neighbour *candidate)
{
    const audience *sought = context;
    npc_plugin *self = sought->self;
    const wk_list *groups = sought->cast->groups;
    if ((!groups ||
         wk_in_any_tag_set(&self->service, groups, sought->cast->own_role, candidate->entity)) &&
        mailbox_of(self, candidate->entity, sought->cast->message)) {
        append_entity(self->plugin, &self->recipients, candidate->entity);
    }
    return true;
}

static void add_unseen_recipients(npc_plugin *self, const wk_broadcast *cast)
{
    for (uint32_t i = 0; i < self->unseen->count; i++) {
        wk_entity entity = self->unseen->entities[i];
        const wk_body *body = wk_body_of(self->world, entity);
        if (body && !body->unloaded && entity != cast->sender &&
            wk_distance(body->position, cast->centre) <= cast->range &&
            mailbox_of(self, entity, cast->message)) {
            append_entity(self->plugin, &self->recipients, entity);
        }
    }
}

static void keep_random_few(wk_list *entities, uint32_t count, wk_random *random)
{
    wk_entity *items = entities->items;
    sort_entities(entities);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t drawn = i + wk_random_index(random, entities->count - i);
        wk_entity kept = items[drawn];
        items[drawn] = items[i];
        items[i] = kept;
    }
    entities->count = count;
}

void broadcast_message(wk_npcs *npcs, const wk_broadcast *given)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const wk_creature *sender = wk_creature_of(npcs, given->sender);
    wk_query query = {.kinds = WK_BODY_NPC,
                      .centre = given->centre,
                      .range = given->range,
                      .except = given->sender};
    self->recipients.count = 0;
    wk_each_nearby(self->world, &query, add_recipient, &(audience){self, given});
    add_unseen_recipients(self, given);
    if (sender && given->count > 0 && (uint32_t)given->count < self->recipients.count) {
        keep_random_few(&self->recipients, (uint32_t)given->count,
                        wk_random_of(self->plugin, given->sender));
    }
    for (uint32_t i = 0; i < self->recipients.count; i++) {
        send_message(npcs, WK_ITEMS(wk_entity, self->recipients)[i], given->message, given->about,
                     given->seconds);
    }
}

static void send_beacon(wk_npc *npc, const void *config, const wk_info *info)
{
    const sending *send = config;
    broadcast_message(npc->npcs,
                      &(wk_broadcast){sizeof(wk_broadcast), .sender = npc->id,
                                      .own_role = npc->role->id,
                                      .about = send->slot.offset ? info->entity : npc->id,
                                      .message = send->message, .centre = npc->body->position,
                                      .range = send->range, .seconds = send->seconds,
                                      .groups = &send->groups, .count = send->count});
}

static void build_notify(wk_reader *reader, void *config)
{
    const sending *send = config;
    wk_need(reader, send->slot.name ? 0 : WK_NPC_TARGET);
}

static void send_notice(wk_npc *npc, const void *config, const wk_info *info)
{
    const sending *send = config;
    send_message(npc->npcs, info->entity, send->message, npc->id, send->seconds);
}

void add_messages(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = "mailbox", .help = "The latest message of one name.",
                       .state = WK_LAYOUT(mailbox, mailbox_fields));
    WK_ADD_SENSOR(plugin, .name = "Beacon",
                  .help = "Matches while a message waits, and finds the entity that it carries.",
                  .config = WK_LAYOUT(listening, listening_fields), .provides = WK_ANY_TARGET,
                  .matches = beacon_matches);
    WK_ADD_ACTION(plugin, .name = "Beacon",
                  .help = "Sends a message to the NPCs of some groups nearby.",
                  .config = WK_LAYOUT(sending, beacon_fields), .run = post, .apply = send_beacon);
    WK_ADD_ACTION(plugin, .name = "Notify", .help = "Sends a message to one NPC.",
                  .config = WK_LAYOUT(sending, notify_fields), .build = build_notify, .run = post,
                  .apply = send_notice);
}
