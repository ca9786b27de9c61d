/* What this plugin adds to `get`, `list`, `why`, `stats` and the report of a fault. */
#include "core.h"

#include <stdio.h>
#include <wildkin/server/observer.h>

const char *role_spelling(const npc_plugin *self, const wk_creature *creature)
{
    const wk_role *role = running_role(self, creature);
    if (role) {
        return role->spelling;
    }
    return creature->role ? wk_spelling(self->plugin, creature->role) : NULL;
}

/* Writes one slot under its name, or nothing if it is empty. */
typedef void put_slot_fn(wk_reply *reply, const char *name, const void *memory);

static void put_flag(wk_reply *reply, const char *name, const void *memory)
{
    wk_put_bool(reply, name, *(const bool *)memory);
}

static void put_target(wk_reply *reply, const char *name, const void *memory)
{
    const wk_entity *target = memory;
    if (*target) {
        wk_put_entity(reply, name, *target);
    }
}

static void put_position(wk_reply *reply, const char *name, const void *memory)
{
    const stored_position *place = memory;
    if (place->stored) {
        wk_put_vector(reply, name, place->position);
    }
}

static void put_alarm(wk_reply *reply, const char *name, const void *memory)
{
    const alarm_clock *alarm = memory;
    if (alarm->set) {
        wk_put_number(reply, name, alarm->due);
    }
}

static void put_slots(wk_reply *reply, const char *key, const wk_npc *npc, wk_name family,
                      put_slot_fn *put)
{
    wk_put_object(reply, key);
    for (uint32_t i = 0; npc && i < npc->role->slot_count; i++) {
        const wk_role_slot *slot = &npc->role->slots[i];
        if (slot->family == family) {
            put(reply, slot->spelling, npc->memory + slot->slot.offset);
        }
    }
    wk_put_end(reply);
}

static void put_numbers(wk_plugin *plugin, wk_reply *reply, const char *key, const wk_list *numbers)
{
    wk_put_object(reply, key);
    for (uint32_t i = 0; numbers && i < numbers->count; i++) {
        const named_number *number = &WK_ITEMS(named_number, *numbers)[i];
        wk_put_number(reply, wk_spelling(plugin, number->name), number->value);
    }
    wk_put_end(reply);
}

static void put_marks(wk_reply *reply, const wk_list *marks)
{
    wk_put_list(reply, "marks");
    for (uint32_t i = 0; i < marks->count; i++) {
        const wk_mark *mark = &WK_ITEMS(wk_mark, *marks)[i];
        wk_put_object(reply, NULL);
        wk_put_entity(reply, "entity", mark->entity);
        wk_put_name(reply, "type", mark->type);
        wk_put_number(reply, "priority", mark->priority);
        wk_put_number(reply, "until_tick",
                      mark->until_tick < INT64_MAX ? (double)mark->until_tick : INFINITY);
        wk_put_vector(reply, "position", mark->position);
        wk_put_vector(reply, "velocity", mark->velocity);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void put_life(wk_plugin *plugin, wk_reply *reply, const life *own)
{
    wk_put_vector(reply, "leash", own->mind.leash);
    put_marks(reply, &own->marks);
    wk_put_object(reply, "attitude_overrides");
    for (uint32_t i = 0; i < own->overrides.count; i++) {
        const attitude_override *override = &WK_ITEMS(attitude_override, own->overrides)[i];
        char id[sizeof "18446744073709551615"];
        snprintf(id, sizeof id, "%llu", wk_entity_number(override->entity));
        wk_put_string(reply, id, attitude_word(override->attitude));
    }
    wk_put_end(reply);
    wk_put_object(reply, "statistics");
    wk_put_number(reply, "ticks_alive", (double)own->statistics.ticks_alive);
    wk_put_number(reply, "distance", own->statistics.distance);
    wk_put_number(reply, "damage_dealt", own->statistics.damage_dealt);
    wk_put_number(reply, "damage_taken", own->statistics.damage_taken);
    wk_put_number(reply, "kills", (double)own->statistics.kills);
    put_numbers(plugin, reply, "counters", &own->counters);
    wk_put_end(reply);
}

/* `npc` is NULL for a player, and for an NPC that is parked. */
static void put_role_memory(const npc_plugin *self, wk_reply *reply, const wk_npc *npc)
{
    const wk_role_state *state = npc ? wk_find_state(npc->role, wk_current_state(npc)) : NULL;
    wk_put_string(reply, "state", state ? state->spelling : NULL);
    put_slots(reply, "flags", npc, self->names.flag, put_flag);
    put_slots(reply, "targets", npc, self->names.target, put_target);
    if (npc) {
        put_slots(reply, "positions", npc, self->names.position, put_position);
        put_slots(reply, "alarms", npc, self->names.alarm, put_alarm);
        wk_put_name(reply, "name_key", values_of(self, npc->role)->name_key);
    }
}

static void report_entity(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    npc_plugin *self = plugin->instance;
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    if (!creature) {
        return;
    }
    const stat_sheet *sheet = wk_get(self->stats, entity);
    const life *own = wk_get(self->service.minds, entity);
    wk_npc npc;
    wk_put_string(reply, "role", role_spelling(self, creature));
    wk_put_name(reply, "name", creature->name);
    wk_put_number(reply, "health", creature->health);
    wk_put_number(reply, "max_health", creature->max_health);
    wk_put_bool(reply, "alive", creature->alive);
    put_role_memory(self, reply, open_npc(&self->service, entity, &npc) ? &npc : NULL);
    put_numbers(plugin, reply, "stats", sheet ? &sheet->values : NULL);
    wk_put_name(reply, "faction", faction_of(&self->service, entity));
    if (own) {
        wk_put_bool(reply, "parked", !running_role(self, creature));
        wk_put_bool(reply, "despawning", creature->despawning);
        wk_put_entity(reply, "owner", creature->owner);
        wk_put_name(reply, "appearance", creature->appearance);
        put_life(plugin, reply, own);
    }
}

static const char *reason_for_not_thinking(npc_plugin *self, wk_entity entity,
                                           const wk_creature *creature)
{
    wk_npc npc;
    if (!open_npc(&self->service, entity, &npc)) {
        return live_role_of(self, creature->role)->problem;
    }
    if (npc.body->unloaded) {
        return "its chunk is unloaded";
    }
    if (life_of(&npc)->fading) {
        return creature->alive ? "it is despawning" : "it is dead";
    }
    return life_of(&npc)->lock_ticks > 0 ? "its SpawnLockTime has not passed" : NULL;
}

static void report_idleness(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    npc_plugin *self = plugin->instance;
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    const char *reason = creature ? reason_for_not_thinking(self, entity, creature) : NULL;
    if (reason) {
        wk_put_string(reply, "not_thinking", reason);
    }
}

/* `why` knows nothing itself of an NPC whose role does not run. */
static void report_parking(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    npc_plugin *self = plugin->instance;
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    if (creature && creature->role && !running_role(self, creature)) {
        wk_put_string(reply, "role", role_spelling(self, creature));
        wk_put_bool(reply, "parked", true);
    }
}

static void report_totals(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const npc_plugin *self = plugin->instance;
    const wk_component *creatures = self->service.creatures;
    uint32_t parked = 0;
    for (uint32_t row = 0; row < creatures->count; row++) {
        const wk_creature *creature = wk_row(creatures, row);
        parked += creature->role && !running_role(self, creature);
    }
    wk_put_number(reply, "npcs", self->service.minds->count);
    wk_put_number(reply, "parked", parked);
}

static const char *role_name_of(wk_plugin *plugin, wk_entity entity)
{
    const npc_plugin *self = plugin->instance;
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    return creature && creature->role ? role_spelling(self, creature) : NULL;
}

static void report_fault(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const char *role = role_name_of(plugin, entity);
    if (role) {
        wk_put_string(reply, "role", role);
    }
}

void add_reports(wk_plugin *plugin)
{
    WK_ADD_REPORTER(plugin, "get", report_entity);
    WK_ADD_REPORTER(plugin, "get", report_idleness);
    WK_ADD_REPORTER(plugin, "why", report_parking);
    WK_ADD_REPORTER(plugin, "why", report_idleness);
    WK_ADD_REPORTER(plugin, "stats", report_totals);
    WK_ADD_REPORTER(plugin, "fault", report_fault);
    WK_ADD_COST_TABLE(plugin, .name = "roles", .help = "What each role costs.",
                      .group_of = role_name_of);
}
