/* One tick of an NPC's life, and the serial calls into its role. */
#include "core.h"

#include <wildkin/server/locality.h>

/* Bytes of a role's memory. Most of a larger one belongs to states that the NPC is not in. */
#define MOST_FETCHED 1024U
/* With fewer NPCs, the ids and the indexes of their rows stay in the caches. */
#define FEWEST_OUT_OF_CACHE 20000U
#define IDS_AHEAD 16U

bool find_entity(const wk_npc *npc, wk_entity entity, wk_info *found)
{
    const wk_body *body = wk_body_of(npc->world, entity);
    if (!body || body->unloaded ||
        (body->kind == WK_BODY_PLAYER && wk_is_undetectable(npc->world, entity))) {
        return false;
    }
    found->entity = entity;
    found->position = body->position;
    if (body->kind == WK_BODY_ITEM) {
        found->has = WK_ITEM_TARGET;
    } else {
        found->has = body->kind == WK_BODY_PLAYER ? WK_PLAYER_TARGET : WK_NPC_TARGET;
    }
    return true;
}

/* wk_get checks a row's id. The ids are read too slowly for the processor to fetch them ahead. */
static inline void fetch_later_ids(const wk_component *component, wk_entity entity)
{
    uint32_t later = wk_likely_row(component, entity) + IDS_AHEAD;
    if (later < component->count) {
        wk_fetch(&component->entities[later]);
    }
}

/* What it takes to open the next NPCs, whose roles may not be this one's. */
static void fetch_for_opening(const npc_plugin *self, const wk_npc *npc)
{
    const wk_component *creatures = self->service.creatures;
    fetch_later_ids(npc->role->memory, npc->id);
    fetch_later_ids(self->world->bodies, npc->id);
    fetch_later_ids(self->service.minds, npc->id);
    /* Half as far ahead as rows are fetched, so this one has arrived. */
    uint32_t later = wk_likely_row(creatures, npc->id) + WK_ROWS_AHEAD / 2;
    const wk_role *role =
        later < creatures->count ? running_role(self, wk_row(creatures, later)) : NULL;
    if (role) {
        wk_fetch_index(role->memory, creatures->entities[later]);
    }
}

static inline bool open_creature(npc_plugin *self, wk_entity entity, wk_creature *creature,
                                 wk_npc *npc)
{
    const wk_role *role = running_role(self, creature);
    if (!role) {
        return false;
    }
    *npc = self->unopened;
    npc->id = entity;
    npc->thread = wk_this_thread(self->plugin);
    npc->role = role;
    npc->memory = wk_get(role->memory, entity);
    npc->body = wk_body_of(self->world, entity);
    npc->creature = creature;
    npc->mind = wk_get(self->service.minds, entity);
    bool whole = npc->memory && npc->body && npc->mind;
    if (whole && self->service.creatures->count >= FEWEST_OUT_OF_CACHE) {
        fetch_for_opening(self, npc);
    }
    return whole;
}

bool open_npc(wk_npcs *npcs, wk_entity entity, wk_npc *npc)
{
    wk_creature *creature = wk_creature_of(npcs, entity);
    return creature && open_creature((npc_plugin *)npcs, entity, creature, npc);
}

void *slot_memory_of(const npc_plugin *self, wk_entity entity, wk_name family, wk_name name)
{
    const wk_role *role = role_of(self, entity);
    char *memory = role ? wk_get(role->memory, entity) : NULL;
    uint32_t offset = memory ? wk_find_slot(role, family, name).offset : 0;
    return offset ? memory + offset : NULL;
}

const wk_role_state *role_state_of(npc_plugin *self, wk_entity entity)
{
    wk_npc npc;
    bool running = open_npc(&self->service, entity, &npc);
    return running ? wk_find_state(npc.role, wk_current_state(&npc)) : NULL;
}

/* The NPC becomes the entity at hand, so that a fault names it. */
static void run_guarded(npc_plugin *self, wk_entity entity, wk_task_fn *task, uint32_t word)
{
    wk_npc npc;
    if (open_npc(&self->service, entity, &npc)) {
        wk_entity outer = npc.thread->entity;
        __atomic_store_n(&npc.thread->entity, entity, __ATOMIC_RELAXED);
        wk_guard(self->plugin, task, word, &npc);
        __atomic_store_n(&npc.thread->entity, outer, __ATOMIC_RELAXED);
    }
}

static void notify_task(wk_plugin *plugin, uint32_t moment, void *npc)
{
    (void)plugin;
    wk_notify(npc, (wk_moment)moment);
}

void tell_npc(npc_plugin *self, wk_entity entity, wk_moment moment)
{
    run_guarded(self, entity, notify_task, moment);
}

static void stop_task(wk_plugin *plugin, uint32_t reason, void *npc)
{
    (void)plugin;
    wk_stop_motions(npc, (wk_stop_reason)reason);
}

void stop_motions(npc_plugin *self, wk_entity entity, wk_stop_reason reason)
{
    run_guarded(self, entity, stop_task, reason);
}

static void forget_lost_entities(const npc_plugin *self, const wk_npc *npc)
{
    for (uint32_t i = 0; i < npc->role->target_count; i++) {
        wk_entity *target = target_at(npc, i);
        if (*target && is_lost(self, *target) &&
            !(values_of(self, npc->role)->heeds_dead && wk_entity_exists(self->plugin, *target))) {
            *target = 0;
        }
    }
    if (life_of(npc)->marks.count) {
        expire_marks(npc);
    }
    if (life_of(npc)->overrides.count) {
        expire_overrides(npc);
    }
}

static void begin_despawn_if_free(const npc_plugin *self, wk_npc *npc)
{
    life *own = life_of(npc);
    if (own->fading || own->despawn_delay > 0 || wk_is_busy(npc)) {
        return;
    }
    own->fading = true;
    own->fade_ticks = nearest_ticks(values_of(self, npc->role)->despawn_seconds);
    wk_stop_motions(npc, WK_STOP_REPLACED);
}

static void fade(const npc_plugin *self, wk_npc *npc)
{
    life *own = life_of(npc);
    bool over = own->fade_ticks <= 1;
    own->fade_ticks -= !over;
    if (!npc->creature->alive) {
        wk_run_context(npc, WK_CONTEXT_DEATH);
    }
    /* Last, so that what the death instruction has just asked for still finds the NPC. */
    if (over) {
        wk_emit(self->plugin, self->events.faded, npc->id, NULL, 0);
    }
}

static void count_tick(const wk_npc *npc)
{
    life *own = life_of(npc);
    own->statistics.ticks_alive += npc->creature->alive;
    own->statistics.distance += wk_length(npc->body->velocity) * WK_TICK_SECONDS;
    own->despawn_delay -= own->despawn_delay > 0;
}

static void fetch_ahead(const npc_plugin *self, const wk_npc *npc)
{
    uint32_t stride = npc->role->memory->stride;
    wk_entity later = wk_entity_ahead(self->service.creatures, npc->creature);
    wk_fetch_index(self->service.creatures, later);
    wk_fetch_index(self->service.minds, later);
    wk_fetch_index(self->world->bodies, later);
    wk_fetch_index(npc->role->memory, later);
    wk_fetch_index(self->service.damage_records, later);
    wk_fetch_ahead(self->service.creatures, npc->creature, sizeof(wk_creature));
    wk_fetch_ahead(self->service.minds, npc->mind, offsetof(life, born));
    wk_fetch_ahead(self->world->bodies, npc->body, sizeof(wk_body));
    wk_fetch_ahead(npc->role->memory, npc->memory, stride < MOST_FETCHED ? stride : MOST_FETCHED);
}

static void think(wk_plugin *plugin, wk_entity entity, void *creature)
{
    npc_plugin *self = plugin->instance;
    wk_npc npc;
    if (!open_creature(self, entity, creature, &npc)) {
        return;
    }
    life *own = life_of(&npc);
    fetch_ahead(self, &npc);
    own->mind.steering = (wk_steering){0};
    if (npc.body->unloaded) {
        return;
    }
    own->mind.dozing = wk_puppet_of(&self->service, entity) ||
                       (self->settings.far_interval > 1 && is_throttled(self, &npc));
    if (own->mind.dozing) {
        return;
    }
    count_tick(&npc);
    forget_lost_entities(self, &npc);
    if (npc.creature->despawning) {
        begin_despawn_if_free(self, &npc);
    }
    if (own->fading) {
        fade(self, &npc);
    } else if (own->lock_ticks > 0) {
        own->lock_ticks--;
    } else {
        wk_think(&npc);
    }
}

static void hear_unloaded(wk_plugin *plugin, const wk_event *event)
{
    stop_motions(plugin->instance, event->entity, WK_STOP_REPLACED);
    tell_npc(plugin->instance, event->entity, WK_MOMENT_UNLOADED);
}

static void hear_loaded(wk_plugin *plugin, const wk_event *event)
{
    tell_npc(plugin->instance, event->entity, WK_MOMENT_LOADED);
}

static void apply_action_effect(wk_plugin *plugin, const wk_event *event)
{
    npc_plugin *self = plugin->instance;
    wk_npc npc;
    if (open_npc(&self->service, event->entity, &npc)) {
        wk_apply_action(&npc, event->payload);
    }
}

static void stop_all_motions(wk_plugin *plugin, const wk_event *event)
{
    (void)event;
    npc_plugin *self = plugin->instance;
    const wk_component *minds = self->service.minds;
    for (uint32_t row = 0; row < minds->count; row++) {
        stop_motions(self, minds->entities[row], WK_STOP_RELOAD);
    }
}

void add_thinking(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->unopened = (wk_npc){.instructions = self->instructions,
                              .npcs = &self->service,
                              .world = self->world,
                              .locate = find_entity};
    WK_ADD_SYSTEM(plugin, .name = "think", .help = "Runs each NPC's role for one tick.",
                  .phase = WK_PHASE_THINK, .over = self->service.creatures, .each = think);
    WK_ADD_LISTENER(plugin, WK_EVENT_BODY_UNLOADED, hear_unloaded);
    WK_ADD_LISTENER(plugin, WK_EVENT_BODY_LOADED, hear_loaded);
    WK_ADD_LISTENER(plugin, WK_EVENT_APPLY_ACTION, apply_action_effect);
    WK_ADD_LISTENER(plugin, WK_EVENT_HANDOVER, stop_all_motions);
}
