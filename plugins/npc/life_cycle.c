/* Spawning, changing role, teleporting and removal: the table of creatures.h. */
#include "core.h"

#include <strings.h>

typedef struct carried_target {
    wk_name slot;
    wk_entity entity;
} carried_target;

static const wk_field life_event_fields[] = {
    WK_NAME(wk_life_event, role, "role", .help = "Its role; none for a player."),
    WK_VECTOR(wk_life_event, position, "position", .help = "Where it stood."),
};

static const wk_field role_change_fields[] = {
    WK_NAME(wk_life_event, former_role, "from", .help = "The role that it had."),
    WK_NAME(wk_life_event, role, "to", .help = "The role that it has now."),
    WK_VECTOR(wk_life_event, position, "position", .help = "Where it stood."),
};

static void emit_life_event(npc_plugin *self, wk_name type, wk_entity entity, wk_name former_role)
{
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    const wk_body *body = wk_body_of(self->world, entity);
    if (creature && body) {
        wk_life_event event = {creature->role, former_role, body->position};
        wk_emit(self->plugin, type, entity, &event, sizeof event);
    }
}

const wk_role *role_of(const npc_plugin *self, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    return creature ? running_role(self, creature) : NULL;
}

static const wk_role *find_role_of(wk_npcs *npcs, wk_entity entity)
{
    return role_of((const npc_plugin *)npcs, entity);
}

/* Gives the first variation, or fails with the role's problem. */
static const wk_role *role_or_fail(npc_plugin *self, wk_name id)
{
    const char *problem = "no role was named";
    const wk_role *role = id ? use_role(self, id, 0, &problem) : NULL;
    if (!role) {
        wk_fail(self->plugin, "%s", problem);
    }
    return role;
}

static wk_status require_role(wk_npcs *npcs, wk_name id, uint32_t variation)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const char *problem = NULL;
    if (!role_or_fail(self, id)) {
        return WK_FAILED;
    }
    bool built = use_role(self, id, variation % WK_ROLE_VARIATIONS, &problem);
    return built ? WK_OK : wk_fail(self->plugin, "%s", problem);
}

/* A variation whose draws break it is passed over for the first, which is known to build. */
static const wk_role *assign_role(npc_plugin *self, wk_entity entity, const wk_role *first)
{
    uint32_t variation = 0;
    if (first->varies) {
        variation = wk_random_index(wk_random_of(self->plugin, entity), WK_ROLE_VARIATIONS);
    }
    const char *problem = NULL;
    const wk_role *drawn = use_role(self, first->id, variation, &problem);
    wk_creature *creature = wk_creature_of(&self->service, entity);
    creature->role = first->id;
    creature->variation = (int8_t)(drawn ? variation : 0);
    creature->parked = false;
    creature->scales = (wk_scales){1, 1, 1};
    fit_health(self, entity);
    return drawn ? drawn : first;
}

void begin_role(npc_plugin *self, wk_entity entity, const wk_role *role)
{
    wk_npc npc;
    if (role && wk_attach(self->plugin, role->memory, entity) &&
        open_npc(&self->service, entity, &npc)) {
        wk_set_variation(role, npc.memory, (uint8_t)npc.creature->variation);
        wk_begin_role(&npc);
    }
}

void drop_role_memory(npc_plugin *self, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    const wk_role *role = running_role(self, creature);
    if (role && wk_get(role->memory, entity)) {
        wk_detach(self->plugin, role->memory, entity);
    } else {
        wk_drop_role_memory(self->instructions, creature->role, (uint8_t)creature->variation,
                            entity);
    }
}

static void tell_role_of_start(npc_plugin *self, wk_entity entity, wk_state state)
{
    wk_npc npc;
    tell_npc(self, entity, WK_MOMENT_SPAWNED);
    if ((state.main || state.sub) && open_npc(&self->service, entity, &npc)) {
        wk_set_state(&npc, state);
    }
}

static void give_model_and_name(npc_plugin *self, wk_entity entity, const wk_role *role)
{
    wear_model(self, entity, &values_of(self, role)->traits.appearance);
    wk_creature_of(&self->service, entity)->name = draw_name(self, role, entity);
}

static wk_entity spawn_one(npc_plugin *self, const wk_role *first, const wk_spawn_request *request)
{
    wk_plugin *plugin = self->plugin;
    wk_entity entity = wk_create_entity(plugin);
    if (!entity) {
        wk_fail(plugin, "the world has no room for another entity");
        return 0;
    }
    wk_add_body(self->world, entity, WK_BODY_NPC, request->position, request->yaw);
    wk_attach(plugin, self->service.creatures, entity);
    const wk_role *role = assign_role(self, entity, first);
    give_model_and_name(self, entity, role);

    life *own = wk_attach(plugin, self->service.minds, entity);
    own->mind.leash = request->position;
    own->lock_ticks = nearest_ticks(values_of(self, role)->lock_seconds);
    own->born = wk_sky_of(self->world)->game_seconds;
    if (values_of(self, role)->traits.unseen) {
        wk_attach(plugin, self->unseen, entity);
        wk_body_of(self->world, entity)->intangible = true;
    }
    bind_summon(self, entity, request->owner);
    hook_spawned(self, entity);
    begin_role(self, entity, role);
    emit_life_event(self, self->events.spawned, entity, 0);
    tell_role_of_start(self, entity, request->state);
    return entity;
}

static wk_status require_room(npc_plugin *self, int32_t group_size)
{
    int64_t total = (int64_t)self->service.minds->count + (group_size > 1 ? group_size : 1);
    if (total <= self->settings.limit) {
        return WK_OK;
    }
    if (!self->limit_logged) {
        self->limit_logged = true;
        wk_log(self->plugin, WK_WARNING, "spawns are being refused: npc.limit is %d",
               self->settings.limit);
    }
    return wk_fail(self->plugin, "that would make %lld NPCs, and npc.limit is %d", (long long)total,
                   self->settings.limit);
}

static wk_status admit(wk_npcs *npcs, const char *component, uint32_t rows, bool beyond_limit)
{
    npc_plugin *self = (npc_plugin *)npcs;
    wk_name id = 0;
    uint32_t variation = 0;
    if (wk_role_of_memory(self->instructions, component, &id, &variation)) {
        return require_role(npcs, id, variation);
    }
    bool counts = strcasecmp(component, MIND_COMPONENT) == 0 && !beyond_limit;
    return counts ? require_room(self, (int32_t)rows) : WK_OK;
}

static wk_entity spawn_group(npc_plugin *self, const wk_spawn_request *request, wk_list *ids)
{
    wk_list own_ids = {0};
    wk_list *all = ids ? ids : &own_ids;
    uint32_t first = all->count;
    bool spawned = hook_spawn_group(self, request, all) == WK_OK && all->count > first;
    wk_entity leader = spawned ? WK_ITEMS(wk_entity, *all)[first] : 0;
    wk_list_free(self->plugin, &own_ids);
    return leader;
}

static wk_entity spawn(wk_npcs *npcs, const wk_spawn_request *given, wk_list *ids)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const wk_role *role = role_or_fail(self, given->role);
    if (!role || require_in_world(self->plugin, given->position) != WK_OK ||
        require_room(self, given->group_size) != WK_OK) {
        return 0;
    }
    wk_spawn_request request = *given;
    request.yaw = isfinite(given->yaw) ? given->yaw : 0;
    if (request.group || request.group_asset || request.group_size > 1) {
        return spawn_group(self, &request, ids);
    }
    wk_entity entity = spawn_one(self, role, &request);
    if (entity && ids) {
        append_entity(self->plugin, ids, entity);
    }
    return entity;
}

static wk_status remove_creature(wk_npcs *npcs, wk_entity entity)
{
    npc_plugin *self = (npc_plugin *)npcs;
    if (!wk_creature_of(npcs, entity)) {
        return wk_fail(self->plugin, "there is no NPC or player %llu", wk_entity_number(entity));
    }
    stop_motions(self, entity, WK_STOP_REPLACED);
    tell_npc(self, entity, WK_MOMENT_REMOVED);
    hook_removing(self, entity);
    emit_life_event(self, self->events.removed, entity, 0);
    return wk_destroy_entity(self->plugin, entity);
}

static void collect_targets(npc_plugin *self, wk_entity entity, wk_list *carried)
{
    wk_npc npc;
    if (!open_npc(&self->service, entity, &npc)) {
        return;
    }
    for (uint32_t i = 0; i < npc.role->slot_count; i++) {
        const wk_role_slot *slot = &npc.role->slots[i];
        if (slot->family == self->names.target) {
            carried_target *target = wk_list_push(self->plugin, carried, sizeof *target);
            *target = (carried_target){slot->slot.name, wk_target(&npc, slot->slot)};
        }
    }
}

static void restore_targets(npc_plugin *self, wk_entity entity, const wk_list *carried)
{
    wk_npc npc;
    if (!open_npc(&self->service, entity, &npc)) {
        return;
    }
    for (uint32_t i = 0; i < carried->count; i++) {
        const carried_target *target = &WK_ITEMS(carried_target, *carried)[i];
        wk_set_target(&npc, wk_find_slot(npc.role, self->names.target, target->slot),
                      target->entity);
    }
}

static void end_role(npc_plugin *self, wk_entity entity)
{
    stop_motions(self, entity, WK_STOP_REPLACED);
    tell_npc(self, entity, WK_MOMENT_ROLE_CHANGED);
    drop_role_memory(self, entity);
    life *own = wk_get(self->service.minds, entity);
    own->mind.aim = (wk_aim){0};
    own->marks.count = 0;
    own->overrides.count = 0;
    own->stat_changes.count = 0;
    own->vulnerability = AS_ITS_ROLE;
    own->never_heals = false;
}

static wk_status change_role(wk_npcs *npcs, wk_entity entity, wk_name id, wk_state state,
                             bool keep_appearance)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const wk_creature *creature = wk_creature_of(npcs, entity);
    if (!creature || !creature->role || !creature->alive) {
        return wk_fail(self->plugin, "only a living NPC can change its role");
    }
    wk_name former = creature->role;
    const wk_role *role = role_or_fail(self, id);
    if (!role) {
        return WK_FAILED;
    }
    if (values_of(self, role)->traits.unseen != (wk_get(self->unseen, entity) != NULL)) {
        return wk_fail(self->plugin, "a creature cannot become an encounter, nor the reverse");
    }
    if (state.main && !wk_find_state(role, state)) {
        return wk_fail(self->plugin, "the role %s has no such state", role->spelling);
    }
    wk_list targets = {0};
    collect_targets(self, entity, &targets);
    end_role(self, entity);
    role = assign_role(self, entity, role);
    if (!keep_appearance) {
        give_model_and_name(self, entity, role);
    }
    begin_role(self, entity, role);
    restore_targets(self, entity, &targets);
    wk_list_free(self->plugin, &targets);
    emit_life_event(self, self->events.role_changed, entity, former);
    tell_role_of_start(self, entity, state);
    return WK_OK;
}

static void despawn(wk_npcs *npcs, wk_entity entity)
{
    wk_creature *creature = wk_creature_of(npcs, entity);
    if (creature && creature->role) {
        creature->despawning = true;
    }
}

static void teleport(wk_npcs *npcs, wk_entity entity, wk_vec3 position)
{
    npc_plugin *self = (npc_plugin *)npcs;
    if (wk_within_world(position)) {
        wk_place_body(self->world, entity, position);
        tell_npc(self, entity, WK_MOMENT_TELEPORTED);
    }
}

static bool find_spot(wk_npcs *npcs, wk_name id, wk_vec3 *position)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const char *problem = NULL;
    const wk_role *role = id ? use_role(self, id, 0, &problem) : NULL;
    return role && hook_find_spot(self, role, position);
}

static void remove_faded(wk_plugin *plugin, const wk_event *event)
{
    npc_plugin *self = plugin->instance;
    if (wk_creature_of(&self->service, event->entity)) {
        spawn_all_children(self, event->entity);
        remove_creature(&self->service, event->entity);
    }
}

/* A dead player who is placed again comes back whole. */
static void make_player_whole(wk_plugin *plugin, const wk_event *event)
{
    npc_plugin *self = plugin->instance;
    wk_body *body = wk_body_of(self->world, event->entity);
    if (!body || wk_puppet_of(&self->service, event->entity)) {
        return;
    }
    wk_creature *creature = wk_attach(plugin, self->service.creatures, event->entity);
    creature->name = wk_intern_text(plugin, wk_label_of(plugin, event->entity));
    if (!creature->alive) {
        creature->alive = true;
        creature->health = creature->max_health;
        body->intangible = false;
    }
}

void add_life_cycle(wk_plugin *plugin)
{
    static const wk_npcs_table table = {
        .open = open_npc,
        .role_of = find_role_of,
        .spawn = spawn,
        .remove = remove_creature,
        .hurt = hurt,
        .attitude = attitude_to,
        .change_role = change_role,
        .despawn = despawn,
        .teleport = teleport,
        .place = find_spot,
        .find_block = find_block,
        .set_puppet = set_puppet,
        .use_role = require_role,

        .provide = provide_part,
        .admit = admit,
    };
    npc_plugin *self = plugin->instance;
    self->service.table = &table;
    self->unseen =
        WK_ADD_COMPONENT(plugin, .name = "unseen", .hidden = true,
                         .help = "Marks an NPC that is no creature, such as an encounter.");
    self->events.detached = WK_ADD_EVENT(plugin, .name = WK_EVENT_DETACHED, .internal = true,
                                         .help = "An NPC is freed from what spawned it.");
    self->events.spawned =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_SPAWNED, .help = "An NPC has come into the world.",
                     .config = WK_LAYOUT(wk_life_event, life_event_fields));
    self->events.removed = WK_ADD_EVENT(plugin, .name = WK_EVENT_REMOVED,
                                        .help = "An NPC or player has left the world.",
                                        .config = WK_LAYOUT(wk_life_event, life_event_fields));
    self->events.role_changed = WK_ADD_EVENT(
        plugin, .name = WK_EVENT_ROLE_CHANGED, .help = "An NPC has taken another role.",
        .config = WK_LAYOUT(wk_life_event, role_change_fields));
    self->events.faded =
        WK_ADD_EVENT(plugin, .name = "npc_faded", .internal = true,
                     .help = "An NPC's death or despawn has played out.", .apply = remove_faded);
    WK_ADD_LISTENER(plugin, WK_EVENT_PLAYER_JOINED, make_player_whole);
    WK_ADD_LISTENER(plugin, WK_EVENT_PLAYER_PLACED, make_player_whole);
}
