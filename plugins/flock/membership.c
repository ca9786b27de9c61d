/* Founding, leaving, electing and dissolving. A flock that loses a member is settled only after the
 * effects already queued, so that a message sent in that tick still finds the survivors. */
#include "flocks.h"

#include <support/creatures.h>
#include <wildkin/flock.h>

static const wk_field event_fields[] = {
    WK_ENTITY(wk_flock_event, flock, "flock", .help = "The flock's id."),
};

static void announce(flocks *self, wk_name type, wk_entity entity, wk_entity flock_id)
{
    wk_emit(self->plugin, type, entity, &(wk_flock_event){flock_id}, sizeof(wk_flock_event));
}

static void unsettle(flocks *self, wk_entity flock_id)
{
    if (flock_id) {
        announce(self, self->events.unsettled, flock_id, flock_id);
    }
}

void copy_names(wk_plugin *plugin, const wk_list *from, wk_list *to)
{
    for (uint32_t i = 0; i < from->count; i++) {
        *(wk_name *)wk_list_push(plugin, to, sizeof(wk_name)) = WK_ITEMS(wk_name, *from)[i];
    }
}

wk_entity found_flock(flocks *self, wk_entity leader, const flock_keys *rules)
{
    wk_entity flock_id = wk_create_entity(self->plugin);
    flock *group = wk_attach(self->plugin, self->flocks, flock_id);
    if (!group) {
        return 0;
    }
    group->leader = leader;
    if (rules) {
        copy_names(self->plugin, &rules->allowed_roles, &group->allowed_roles);
    }
    add_member(self, flock_id, leader, true);
    return flock_id;
}

static bool is_player(const flocks *self, wk_entity entity)
{
    return wk_player_of(self->world, entity) != NULL;
}

void add_member(flocks *self, wk_entity flock_id, wk_entity entity, bool at_once)
{
    flock *group = wk_get(self->flocks, flock_id);
    if (!group) {
        return;
    }
    flock_member *added = wk_list_push(self->plugin, &group->members, sizeof *added);
    *added = (flock_member){entity, .joining = !at_once && !is_player(self, entity)};
    group->has_joiners |= added->joining;
    wk_creature_of(self->npcs, entity)->group = flock_id;
    announce(self, self->events.joined, entity, flock_id);
    if (is_player(self, entity)) {
        unsettle(self, flock_id);
    }
}

void leave_flock(flocks *self, wk_entity entity)
{
    wk_entity flock_id = flock_id_of(self, entity);
    flock *group = wk_get(self->flocks, flock_id);
    if (!group) {
        return;
    }
    for (uint32_t i = 0; i < group->members.count; i++) {
        if (member_at(group, i)->entity == entity) {
            wk_list_remove(&group->members, sizeof(flock_member), i);
            break;
        }
    }
    group->leader = group->leader == entity ? 0 : group->leader;
    group->interim_leader = group->interim_leader == entity ? 0 : group->interim_leader;
    wk_creature_of(self->npcs, entity)->group = 0;
    announce(self, self->events.left, entity, flock_id);
    unsettle(self, flock_id);
}

void dissolve_flock(flocks *self, wk_entity flock_id)
{
    const flock *group = wk_get(self->flocks, flock_id);
    for (uint32_t i = 0; i < group->members.count; i++) {
        wk_entity entity = member_at(group, i)->entity;
        wk_creature *creature = wk_creature_of(self->npcs, entity);
        if (creature) {
            creature->group = 0;
            announce(self, self->events.left, entity, flock_id);
        }
    }
    announce(self, self->events.dissolved, flock_id, flock_id);
    wk_destroy_entity(self->plugin, flock_id);
}

static bool is_loaded(const flocks *self, wk_entity entity)
{
    const wk_body *body = wk_body_of(self->world, entity);
    return body && !body->unloaded;
}

static bool can_lead(const flocks *self, wk_entity entity)
{
    const flock_keys *keys = flock_keys_of(self, entity);
    return keys && keys->can_lead && is_alive(self->npcs, entity);
}

static bool can_stand_in(const flocks *self, wk_entity entity)
{
    return can_lead(self, entity) && is_loaded(self, entity);
}

static wk_entity oldest_that(const flocks *self, const flock *group,
                             bool (*qualifies)(const flocks *, wk_entity))
{
    wk_entity oldest = 0;
    for (uint32_t i = 0; i < group->members.count; i++) {
        const flock_member *member = member_at(group, i);
        if (!member->joining && (!oldest || member->entity < oldest) &&
            qualifies(self, member->entity)) {
            oldest = member->entity;
        }
    }
    return oldest;
}

static wk_entity elect(const flocks *self, const flock *group)
{
    if (is_player(self, group->leader)) {
        return group->leader;
    }
    wk_entity player = oldest_that(self, group, is_player);
    if (player) {
        return player;
    }
    return is_alive(self->npcs, group->leader) ? group->leader : oldest_that(self, group, can_lead);
}

static void settle(wk_plugin *plugin, const wk_event *event)
{
    flocks *self = plugin->instance;
    flock *group = wk_get(self->flocks, event->entity);
    if (!group) {
        return;
    }
    wk_entity former = acting_leader(group);
    group->leader = elect(self, group);
    if (!group->leader || group->members.count < 2) {
        dissolve_flock(self, event->entity);
        return;
    }
    bool present = is_loaded(self, group->leader);
    group->interim_leader = present ? 0 : oldest_that(self, group, can_stand_in);
    if (acting_leader(group) != former) {
        announce(self, self->events.led, acting_leader(group), event->entity);
    }
}

static void admit_joiners(wk_plugin *plugin, wk_entity flock_id, void *row)
{
    flock *group = row;
    if (!group->has_joiners) {
        return;
    }
    for (uint32_t i = 0; i < group->members.count; i++) {
        member_at(group, i)->joining = false;
    }
    group->has_joiners = false;
    unsettle(plugin->instance, flock_id);
}

static void hear_death(wk_plugin *plugin, const wk_event *event)
{
    flocks *self = plugin->instance;
    const flock_keys *keys = flock_keys_of(self, event->entity);
    if (keys && keys->corpse_stays) {
        unsettle(self, flock_id_of(self, event->entity));
    } else {
        leave_flock(self, event->entity);
    }
}

static void hear_loading(wk_plugin *plugin, const wk_event *event)
{
    unsettle(plugin->instance, flock_id_of(plugin->instance, event->entity));
}

static void hear_mode(wk_plugin *plugin, const wk_event *event)
{
    const wk_player *player = event->payload;
    if (player->mode != WK_ADVENTURE) {
        leave_flock(plugin->instance, event->entity);
    }
}

static void before_removal(wk_plugin *plugin, wk_entity entity)
{
    leave_flock(plugin->instance, entity);
}

static bool remove_flock(wk_plugin *plugin, wk_entity entity)
{
    flocks *self = plugin->instance;
    bool is_flock = wk_get(self->flocks, entity) != NULL;
    if (is_flock) {
        dissolve_flock(self, entity);
    }
    return is_flock;
}

static wk_name add_event(wk_plugin *plugin, const char *name, const char *help)
{
    return WK_ADD_EVENT(plugin, .name = name, .help = help,
                        .config = WK_LAYOUT(wk_flock_event, event_fields));
}

void add_membership(wk_plugin *plugin)
{
    flocks *self = plugin->instance;
    self->events.joined = add_event(plugin, WK_EVENT_FLOCK_JOINED, "It has joined a flock.");
    self->events.left = add_event(plugin, WK_EVENT_FLOCK_LEFT, "It has left its flock.");
    self->events.led = add_event(plugin, WK_EVENT_FLOCK_LED, "It has taken over as leader.");
    self->events.dissolved = add_event(plugin, WK_EVENT_FLOCK_DISSOLVED, "This flock is no more.");
    self->events.unsettled =
        WK_ADD_EVENT(plugin, .name = "flock_unsettled", .internal = true, .apply = settle);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, hear_death);
    WK_ADD_LISTENER(plugin, WK_EVENT_BODY_UNLOADED, hear_loading);
    WK_ADD_LISTENER(plugin, WK_EVENT_BODY_LOADED, hear_loading);
    WK_ADD_LISTENER(plugin, WK_EVENT_MODE_CHANGED, hear_mode);
    WK_ADD_NPC_HOOKS(plugin, .name = "flock membership", .removing = before_removal,
                     .remove_group = remove_flock);
    WK_ADD_SYSTEM(plugin, .name = "flock admission", .phase = WK_PHASE_INPUT, .over = self->flocks,
                  .each = admit_joiners, .help = "Admits those who joined in the last tick.");
}
