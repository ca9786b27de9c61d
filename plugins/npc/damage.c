/* Hits, deaths, and the record of them that the next think phase reads. */
#include "core.h"

static const wk_field damage_fields[] = {
    WK_ENTITY(wk_damage, victim, "victim", .help = "Who was hurt."),
    WK_ENTITY(wk_damage, attacker, "attacker", .help = "Who did it, if anyone."),
    WK_NUMBER(wk_damage, amount, "amount", .help = "Hit points."),
    WK_CHOICE(wk_damage, cause, "cause", .choices = WK_DAMAGE_CAUSES, .help = "What did it."),
    WK_VECTOR(wk_damage, knockback, "knockback", .help = "The push that came with it."),
    WK_NAME(wk_damage, type, "damage_type", .help = "Such as Fire; none counts as Physical."),
    WK_BOOL(wk_damage, hurts_friends, "hurts_friends", .help = "It lands even on friends."),
};

static const wk_field kill_fields[] = {
    WK_ENTITY(wk_kill_record, victim, "victim", .help = "Who was killed."),
    WK_VECTOR(wk_kill_record, position, "position", .help = "Where it fell."),
    WK_BYTES(wk_kill_record, slots, "slots", .help = "The killer's target slots that held it."),
};
static const wk_layout kill_layout = WK_LAYOUT(wk_kill_record, kill_fields);

static const wk_field record_fields[] = {
    WK_RECORD(wk_damage_record, wounds, "wounds", .list = true, .layout = &wound_layout,
              .help = "What it took, by source and type."),
    WK_NUMBER(wk_damage_record, taken[WK_DAMAGE_COMBAT], "combat", .help = "Taken from attacks."),
    WK_NUMBER(wk_damage_record, taken[WK_DAMAGE_DROWNING], "drowning",
              .help = "Taken for lack of breath."),
    WK_NUMBER(wk_damage_record, taken[WK_DAMAGE_ENVIRONMENT], "environment",
              .help = "Taken from its surroundings."),
    WK_NUMBER(wk_damage_record, taken[WK_DAMAGE_OTHER], "other", .help = "Taken otherwise."),
    WK_ENTITY(wk_damage_record, attacker, "attacker", .help = "Who struck the hardest hit."),
    WK_NUMBER(wk_damage_record, hardest_taken, "hardest_taken", .help = "How hard that was."),
    WK_ENTITY(wk_damage_record, friendly_attacker, "friendly_attacker",
              .help = "A friend who struck it, as a rule to no harm."),
    WK_NUMBER(wk_damage_record, dealt, "dealt", .help = "Dealt to others."),
    WK_ENTITY(wk_damage_record, victim, "victim", .help = "Who took its hardest hit."),
    WK_NUMBER(wk_damage_record, hardest_dealt, "hardest_dealt", .help = "How hard that was."),
    WK_RECORD(wk_damage_record, kills, "kills", .list = true, .layout = &kill_layout,
              .help = "Those that it killed."),
};

/* NULL for what is not a creature. */
static wk_damage_record *record_for(npc_plugin *self, wk_entity entity)
{
    if (!wk_creature_of(&self->service, entity)) {
        return NULL;
    }
    return wk_attach(self->plugin, self->service.damage_records, entity);
}

static void record_taken(npc_plugin *self, const wk_damage *damage, bool over_time)
{
    wk_damage_record *record = record_for(self, damage->victim);
    life *own = wk_get(self->service.minds, damage->victim);
    record->taken[damage->cause] += damage->amount;
    wk_wound_source source =
        damage->cause == WK_DAMAGE_COMBAT ? WK_WOUND_COMBAT : WK_WOUND_ENVIRONMENT;
    add_wound(self->plugin, &record->wounds,
              (wk_wound){over_time ? WK_WOUND_OVER_TIME : source, damage->type, damage->amount});
    if (damage->attacker && damage->amount > record->hardest_taken) {
        record->attacker = damage->attacker;
        record->hardest_taken = damage->amount;
    }
    if (own) {
        own->statistics.damage_taken += damage->amount;
    }
}

static void record_dealt(npc_plugin *self, const wk_damage *damage)
{
    wk_damage_record *record = record_for(self, damage->attacker);
    life *own = wk_get(self->service.minds, damage->attacker);
    if (!record) {
        return;
    }
    record->dealt += damage->amount;
    if (damage->amount > record->hardest_dealt) {
        record->victim = damage->victim;
        record->hardest_dealt = damage->amount;
    }
    if (own) {
        own->statistics.damage_dealt += damage->amount;
    }
}

/* The slots are emptied before the killer next thinks, so they are noted now. */
static uint64_t slots_holding_victim(npc_plugin *self, const wk_damage *hit)
{
    wk_npc killer;
    uint64_t slots = 0;
    if (!open_npc(&self->service, hit->attacker, &killer)) {
        return 0;
    }
    for (uint32_t i = 0; i < killer.role->target_count; i++) {
        slots |= *target_at(&killer, i) == hit->victim ? slot_bit(i) : 0;
    }
    return slots;
}

static void record_kill(npc_plugin *self, const wk_damage *hit, wk_vec3 position)
{
    wk_damage_record *record = record_for(self, hit->attacker);
    life *own = wk_get(self->service.minds, hit->attacker);
    if (record) {
        wk_kill_record *kill = wk_list_push(self->plugin, &record->kills, sizeof *kill);
        *kill = (wk_kill_record){hit->victim, position, slots_holding_victim(self, hit)};
    }
    if (own) {
        own->statistics.kills++;
    }
}

static void die(npc_plugin *self, wk_creature *creature, const wk_damage *hit)
{
    wk_body *body = wk_body_of(self->world, hit->victim);
    life *own = wk_get(self->service.minds, hit->victim);
    const wk_role *role = running_role(self, creature);
    creature->alive = false;
    creature->health = 0;
    if (own) {
        own->fading = true;
        own->fade_ticks = role ? nearest_ticks(values_of(self, role)->death_seconds) : 0;
        own->mind.aim = (wk_aim){0};
    }
    if (body) {
        body->intangible = true;
        record_kill(self, hit, body->position);
    }
    post_entity_event(self, ENTITY_EVENT_DEATH, hit->victim, hit->attacker);
    wk_emit(self->plugin, self->events.died, hit->victim, hit, sizeof *hit);
    stop_motions(self, hit->victim, WK_STOP_REPLACED);
}

static wk_damage fatal_damage(const wk_creature *creature, wk_entity entity, wk_entity killer)
{
    return (wk_damage){.victim = entity,
                       .attacker = killer,
                       .amount = creature->health,
                       .cause = killer ? WK_DAMAGE_COMBAT : WK_DAMAGE_OTHER};
}

void die_at_once(npc_plugin *self, wk_entity entity, wk_entity killer)
{
    wk_creature *creature = wk_creature_of(&self->service, entity);
    wk_damage hit = fatal_damage(creature, entity, killer);
    die(self, creature, &hit);
}

void kill_creature(wk_npcs *npcs, wk_entity entity, wk_entity killer)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const wk_creature *creature = wk_creature_of(npcs, entity);
    if (!creature || !creature->alive) {
        return;
    }
    if (wk_puppet_of(npcs, entity)) {
        wk_damage hit = fatal_damage(creature, entity, killer);
        wk_emit(self->plugin, self->events.damaged, entity, &hit, sizeof hit);
    } else {
        die_at_once(self, entity, killer);
    }
}

/* A summon spares its owner and its owner's other summons. */
static bool is_bound(const wk_creature *attacker, wk_entity victim_id, const wk_creature *victim)
{
    return attacker->owner && (attacker->owner == victim_id || attacker->owner == victim->owner);
}

static bool is_harmless(const npc_plugin *self, const wk_damage *damage, const wk_creature *victim)
{
    const wk_role *role = running_role(self, victim);
    return role && wk_in_any_tag_set(&self->service, &values_of(self, role)->harmless_groups,
                                     victim->role, damage->attacker);
}

void set_invulnerable(wk_npcs *npcs, wk_entity entity, bool invulnerable)
{
    life *own = wk_get(npcs->minds, entity);
    if (own) {
        own->vulnerability = invulnerable ? INVULNERABLE : VULNERABLE;
    }
}

bool is_invulnerable(const wk_npcs *npcs, wk_entity entity)
{
    const npc_plugin *self = (const npc_plugin *)npcs;
    const wk_creature *creature = wk_creature_of(npcs, entity);
    const wk_role *role = creature ? running_role(self, creature) : NULL;
    const life *own = role ? wk_get(npcs->minds, entity) : NULL;
    if (own && own->vulnerability != AS_ITS_ROLE) {
        return own->vulnerability == INVULNERABLE;
    }
    return role ? values_of(self, role)->traits.invulnerable
                : !creature || creature->parked || is_creative(self, entity);
}

/* Settles the amount, or gives false for a hit that does not land. */
static bool resolve_damage(npc_plugin *self, wk_damage *damage)
{
    const wk_creature *victim = wk_creature_of(&self->service, damage->victim);
    const wk_creature *attacker = wk_creature_of(&self->service, damage->attacker);
    if (!victim || !victim->alive || is_invulnerable(&self->service, damage->victim)) {
        return false;
    }
    bool same_group = attacker && attacker->group && attacker->group == victim->group;
    bool bound = attacker && is_bound(attacker, damage->victim, victim);
    bool harmless = attacker && is_harmless(self, damage, victim);
    bool spared = bound || (harmless && !damage->hurts_friends && !hook_hurts_friend(self, damage));
    damage->amount *= attacker ? attacker->scales.damage : 1;
    bool allowed = !spared && hook_allow_damage(self, damage);
    bool from_friend = bound || harmless || (same_group && !allowed);
    wk_damage_record *record = from_friend ? record_for(self, damage->victim) : NULL;
    if (record) {
        record->friendly_attacker = damage->attacker;
    }
    return allowed && hook_change_damage(self, damage) && isfinite(damage->amount) &&
           damage->amount >= 0 && (uint32_t)damage->cause <= WK_DAMAGE_OTHER;
}

static void knock_back(npc_plugin *self, const wk_damage *damage)
{
    wk_npc npc;
    if (isfinite(wk_length(damage->knockback)) && open_npc(&self->service, damage->victim, &npc)) {
        double scale = values_of(self, npc.role)->traits.knockback_scale;
        npc.mind->impulse = wk_add(npc.mind->impulse, wk_scale(damage->knockback, scale));
    }
}

static void deal_damage(wk_plugin *plugin, const wk_event *event)
{
    npc_plugin *self = plugin->instance;
    wk_damage damage = *(const wk_damage *)event->payload;
    if (!resolve_damage(self, &damage)) {
        return;
    }
    /* A hook may have killed or removed it. */
    wk_creature *victim = wk_creature_of(&self->service, damage.victim);
    if (!victim || !victim->alive) {
        return;
    }
    knock_back(self, &damage);
    if (damage.amount == 0) {
        return;
    }
    wk_puppet *puppet = wk_puppet_of(&self->service, damage.victim);
    if (puppet) {
        puppet->attacker = damage.attacker;
    } else {
        victim->health -= damage.amount;
    }
    record_taken(self, &damage, event->type == self->events.hurt_over_time);
    record_dealt(self, &damage);
    restart_regeneration(self, damage.victim);
    rally_summons(self, damage.victim, damage.attacker);
    post_entity_event(self, ENTITY_EVENT_DAMAGE, damage.victim, damage.attacker);
    wk_emit(plugin, self->events.damaged, damage.victim, &damage, sizeof damage);
    if (victim->health <= 0) {
        die(self, victim, &damage);
    }
}

void hurt(wk_npcs *npcs, wk_entity issuer, const wk_damage *damage)
{
    npc_plugin *self = (npc_plugin *)npcs;
    wk_emit(self->plugin, self->events.hurt, issuer, damage, sizeof *damage);
}

void hurt_over_time(wk_npcs *npcs, wk_entity issuer, const wk_damage *damage)
{
    npc_plugin *self = (npc_plugin *)npcs;
    wk_emit(self->plugin, self->events.hurt_over_time, issuer, damage, sizeof *damage);
}

/* Every think has seen the record by the move phase, and no hit of this tick has landed yet. */
static void clear_record(wk_plugin *plugin, wk_entity entity, void *row)
{
    (void)plugin;
    (void)entity;
    wk_damage_record *record = row;
    *record = (wk_damage_record){.kills = record->kills, .wounds = record->wounds};
    record->wounds.count = 0;
    record->kills.count = 0;
}

static bool is_blank(const wk_damage_record *record)
{
    double sum = record->dealt;
    for (size_t cause = 0; cause < WK_COUNT(record->taken); cause++) {
        sum += record->taken[cause];
    }
    return sum == 0 && !record->friendly_attacker && record->kills.count == 0;
}

static void drop_blank_records(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    wk_component *records = self->service.damage_records;
    for (uint32_t row = records->count; row-- > 0;) {
        if (is_blank(wk_row(records, row))) {
            wk_detach(plugin, records, records->entities[row]);
        }
    }
}

void add_damage(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->service.damage_records = WK_ADD_COMPONENT(
        plugin, .name = "damage_record", .help = "Damage taken and dealt since the last think.",
        .state = WK_LAYOUT(wk_damage_record, record_fields));
    self->events.hurt =
        WK_ADD_EVENT(plugin, .name = "npc_hurt", .internal = true, .help = "A hit on its way.",
                     .config = WK_LAYOUT(wk_damage, damage_fields), .apply = deal_damage);
    self->events.hurt_over_time =
        WK_ADD_EVENT(plugin, .name = "npc_hurt_over_time", .internal = true,
                     .help = "A dose of an effect on its way.",
                     .config = WK_LAYOUT(wk_damage, damage_fields), .apply = deal_damage);
    self->events.damaged =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_DAMAGED, .help = "An NPC or player has lost health.",
                     .config = WK_LAYOUT(wk_damage, damage_fields));
    self->events.died =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_DIED, .help = "An NPC or player has died.",
                     .config = WK_LAYOUT(wk_damage, damage_fields));
    WK_ADD_SYSTEM(plugin, .name = "clear damage records",
                  .help = "Forgets the damage that has been seen.", .phase = WK_PHASE_MOVE,
                  .over = self->service.damage_records, .each = clear_record);
    WK_ADD_SYSTEM(plugin, .name = "drop damage records",
                  .help = "Frees the records that are blank.", .phase = WK_PHASE_APPLY,
                  .run = drop_blank_records);
}
