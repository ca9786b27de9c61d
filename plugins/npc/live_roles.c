/* The roles in use. Each start of the plugin builds them again, and NPCs whose role no longer
 * builds are parked until it does. */
#include "core.h"

/* Before any other input system sees the NPCs. */
#define RECONCILE_ORDER (-1000)

live_role *make_live(npc_plugin *self, wk_name id)
{
    wk_plugin *plugin = self->plugin;
    live_role *live = live_role_of(self, id);
    if (live) {
        return live;
    }
    live = wk_alloc(plugin, plugin->arena, sizeof *live);
    live->id = id;
    live->index = self->live_roles.count;
    live->spelling = wk_spelling(plugin, id);
    *(live_role **)wk_list_push(plugin, &self->live_roles, sizeof live) = live;
    if (id >= self->live_by_name.count) {
        wk_list_resize(plugin, &self->live_by_name, sizeof live, id + 1);
    }
    WK_ITEMS(live_role *, self->live_by_name)[id] = live;
    return live;
}

const wk_role *use_role(npc_plugin *self, wk_name id, uint32_t variation, const char **problem)
{
    const live_role *live = live_role_of(self, id);
    if (live && live->variations[variation]) {
        return live->variations[variation];
    }
    const wk_role *role = wk_find_role(self->instructions, id, variation, problem);
    for (uint32_t i = 0; role && i < WK_ROLE_VARIATIONS; i++) {
        if (i == variation || role->serves_all_variations) {
            make_live(self, id)->variations[i] = role;
        }
    }
    return role;
}

const wk_role *role_for_action(npc_plugin *self, wk_name id, const wk_npc *user)
{
    const char *problem = NULL;
    const wk_role *role = use_role(self, id, 0, &problem);
    if (role) {
        return role;
    }
    live_role *live = make_live(self, id);
    if (!live->failure_logged) {
        live->failure_logged = true;
        wk_log(self->plugin, WK_WARNING, "%s needs another role, but %s", user->role->spelling,
               problem);
    }
    return NULL;
}

/* An edit or a new build may be refused for a running role's sake. A removal or a restore not. */
static bool would_break_running_role(const npc_plugin *self, const wk_creature *creature)
{
    const wk_plugin *plugin = self->plugin;
    if (plugin->change != WK_CHANGE_CODE && plugin->change != WK_CHANGE_REFRESH) {
        return false;
    }
    /* `parked` is only brought up to date by a tick, so the instance being replaced knows best. */
    return plugin->previous ? running_role(plugin->previous, creature) != NULL : !creature->parked;
}

static void warn_of_parked(const npc_plugin *self)
{
    const npc_plugin *previous = self->plugin->previous;
    for (uint32_t i = 0; i < self->live_roles.count; i++) {
        const live_role *live = WK_ITEMS(live_role *, self->live_roles)[i];
        const live_role *before = previous ? live_role_of(previous, live->id) : NULL;
        bool known = before && before->parked && self->plugin->change != WK_CHANGE_RESTORE;
        if (live->parked && !known) {
            wk_log(self->plugin, WK_WARNING, "%u %s parked, with state kept, because %s",
                   live->parked, live->parked == 1 ? "NPC is" : "NPCs are", live->problem);
        }
    }
}

wk_status find_roles_in_use(npc_plugin *self)
{
    const wk_component *creatures = self->service.creatures;
    make_live(self, 0);
    find_roles_in_entity_events(self);
    for (uint32_t row = 0; row < creatures->count; row++) {
        const wk_creature *creature = wk_row(creatures, row);
        uint32_t variation = (uint8_t)creature->variation % WK_ROLE_VARIATIONS;
        const char *problem = NULL;
        if (!creature->role || use_role(self, creature->role, variation, &problem)) {
            continue;
        }
        if (would_break_running_role(self, creature)) {
            return wk_fail(self->plugin, "a role in use would stop running: %s", problem);
        }
        live_role *live = make_live(self, creature->role);
        live->problem = problem;
        live->parked++;
    }
    warn_of_parked(self);
    return WK_OK;
}

static void park(npc_plugin *self, wk_entity entity, wk_creature *creature)
{
    wk_body *body = wk_body_of(self->world, entity);
    wk_mind *mind = wk_get(self->service.minds, entity);
    creature->parked = true;
    if (body && mind) {
        body->velocity = wk_vec(0, 0, 0);
        body->gait = WK_GAIT_IDLE;
        mind->steering = (wk_steering){0};
    }
}

/* An edit has given each variation a program of its own, and the memory lies with the first. Or it
 * is missing from a damaged save. */
static void restart_role(npc_plugin *self, wk_entity entity, wk_creature *creature)
{
    const char *problem = NULL;
    const wk_role *first = use_role(self, creature->role, 0, &problem);
    creature->variation = 0;
    if (!wk_get(first->memory, entity)) {
        begin_role(self, entity, first);
        tell_npc(self, entity, WK_MOMENT_SPAWNED);
    }
}

static void fit_to_role(npc_plugin *self, wk_entity entity)
{
    wk_creature *creature = wk_creature_of(&self->service, entity);
    const wk_role *role = running_role(self, creature);
    if (!role) {
        park(self, entity, creature);
        return;
    }
    bool woken = creature->parked;
    creature->parked = false;
    fit_health(self, entity);
    if (!wk_get(role->memory, entity)) {
        restart_role(self, entity, creature);
    } else if (woken) {
        tell_npc(self, entity, WK_MOMENT_LOADED);
    }
}

/* State cannot be written in `ready`, so what it found takes effect here. With nothing changed
 * this writes nothing. */
static void reconcile(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    if (self->reconciled) {
        return;
    }
    self->reconciled = true;
    const wk_component *minds = self->service.minds;
    wk_list changed = {0};
    for (uint32_t row = 0; row < minds->count; row++) {
        wk_entity entity = minds->entities[row];
        wk_creature *creature = wk_creature_of(&self->service, entity);
        const wk_role *role = creature ? running_role(self, creature) : NULL;
        void *memory = role ? wk_get(role->memory, entity) : NULL;
        if (memory) {
            wk_set_variation(role, memory, (uint8_t)creature->variation);
        }
        if (memory && !creature->parked) {
            fit_health(self, entity);
            keep_drifting_stats(self, entity);
        } else if (creature) {
            append_entity(plugin, &changed, entity);
        }
    }
    sort_entities(&changed);
    for (uint32_t i = 0; i < changed.count; i++) {
        fit_to_role(self, WK_ITEMS(wk_entity, changed)[i]);
    }
    wk_list_free(plugin, &changed);
}

void free_live_roles(npc_plugin *self)
{
    wk_list_free(self->plugin, &self->live_roles);
    wk_list_free(self->plugin, &self->live_by_name);
}

void add_live_roles(wk_plugin *plugin)
{
    WK_ADD_SYSTEM(
        plugin, .name = "reconcile roles", .phase = WK_PHASE_INPUT, .order = RECONCILE_ORDER,
        .help = "After a change, parks and wakes NPCs and fits their health to their roles.",
        .run = reconcile);
}
