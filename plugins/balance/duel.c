/* Fights one duel in a guest, and keeps its score. */
#include "duel.h"

#include <stdlib.h>
#include <support/creatures.h>
#include <wildkin/server/guests.h>

#define ROW_SPACING 2.0
#define SCATTER 0.5
/* Enough to be noticed, and too little to matter. */
#define PROVOCATION 1e-3

/* A duel in which nobody has been hurt for this long is a draw. */
enum { STALEMATE_TICKS = 30 * WK_TICKS_PER_SECOND, PROVOKING_TICKS = 2 * WK_TICKS_PER_SECOND };

/* One use of an ability. */
typedef struct use {
    uint32_t ability;
    bool has_hit;
} use;

/* Someone who takes part: one of those who began, or their summon. Uses count from 1. */
typedef struct combatant {
    wk_entity entity;
    int side;
    bool is_summon;
    uint32_t running_use;
    uint32_t credited_use; /* to which its damage goes: a shot may land after the next has begun */
} combatant;

typedef struct duel {
    balance_plugin *self;
    wk_host *guest;
    const matchup *who;
    outcome *result;
    wk_list combatants;
    wk_list uses;
    wk_map use_of_projectile;
    uint64_t last_hurt;
} duel;

ability *ability_named(wk_list *abilities, const char *name)
{
    for (uint32_t i = 0; i < abilities->count; i++) {
        if (strcmp(WK_ITEMS(ability, *abilities)[i].name, name) == 0) {
            return &WK_ITEMS(ability, *abilities)[i];
        }
    }
    ability *added = list_push(abilities, sizeof *added);
    added->name = copy_string(name);
    return added;
}

void free_outcome(outcome *result)
{
    for (int side = OURS; side < SIDES; side++) {
        for (uint32_t i = 0; i < result->abilities[side].count; i++) {
            free(WK_ITEMS(ability, result->abilities[side])[i].name);
        }
        list_free(&result->abilities[side]);
    }
    free(result->problem);
    *result = (outcome){0};
}

static duel *duel_in(const wk_plugin *plugin)
{
    return ((const balance_plugin *)plugin->instance)->duel;
}

static combatant *combatant_at(const duel *fight, uint32_t index)
{
    return &WK_ITEMS(combatant, fight->combatants)[index];
}

/* NULL outside a duel, and for a bystander. */
static combatant *combatant_of(duel *fight, wk_entity entity)
{
    for (uint32_t i = 0; fight && i < fight->combatants.count; i++) {
        if (combatant_at(fight, i)->entity == entity) {
            return combatant_at(fight, i);
        }
    }
    return NULL;
}

static use *use_at(const duel *fight, uint32_t number)
{
    return &WK_ITEMS(use, fight->uses)[number - 1];
}

static ability *ability_of(const duel *fight, const combatant *user, uint32_t number)
{
    return &WK_ITEMS(ability, fight->result->abilities[user->side])[use_at(fight, number)->ability];
}

static void begin_use(duel *fight, combatant *user, const char *name)
{
    wk_list *abilities = &fight->result->abilities[user->side];
    ability *used = ability_named(abilities, name);
    used->uses++;
    *(use *)list_push(&fight->uses, sizeof(use)) =
        (use){(uint32_t)(used - WK_ITEMS(ability, *abilities)), false};
    user->running_use = user->credited_use = fight->uses.count;
}

static void hear_attack(wk_plugin *plugin, const wk_event *event)
{
    combatant *user = combatant_of(duel_in(plugin), event->entity);
    wk_text id = ((const wk_attack_event *)event->payload)->attack;
    if (user) {
        begin_use(duel_in(plugin), user, id ? wk_spelling(plugin, id) : "(inline)");
    }
}

static void hear_swing(wk_plugin *plugin, const wk_event *event)
{
    combatant *user = combatant_of(duel_in(plugin), event->entity);
    if (user) {
        user->credited_use = user->running_use;
    }
}

static void hear_fallback(wk_plugin *plugin, const wk_event *event)
{
    const combatant *user = combatant_of(duel_in(plugin), event->entity);
    if (user && user->credited_use) {
        ability_of(duel_in(plugin), user, user->credited_use)->stood_in = true;
    }
}

static void hear_shot(wk_plugin *plugin, const wk_event *event)
{
    const combatant *user = combatant_of(duel_in(plugin), event->entity);
    if (user) {
        map_set(&duel_in(plugin)->use_of_projectile,
                ((const wk_projectile_event *)event->payload)->projectile,
                (void *)(uintptr_t)user->running_use);
    }
}

static void hear_impact(wk_plugin *plugin, const wk_event *event)
{
    combatant *user = combatant_of(duel_in(plugin), event->entity);
    if (user) {
        wk_entity projectile = ((const wk_projectile_event *)event->payload)->projectile;
        user->credited_use =
            (uint32_t)(uintptr_t)map_get(&duel_in(plugin)->use_of_projectile, projectile);
    }
}

static void hear_damage(wk_plugin *plugin, const wk_event *event)
{
    duel *fight = duel_in(plugin);
    const wk_damage *damage = event->payload;
    const combatant *victim = combatant_of(fight, damage->victim);
    combatant *attacker = combatant_of(fight, damage->attacker);
    if (!victim || !attacker || victim->side == attacker->side || damage->amount <= PROVOCATION) {
        return;
    }
    fight->last_hurt = plugin->clock->tick;
    if (!attacker->credited_use) {
        begin_use(fight, attacker, "(other)");
    }
    ability *used = ability_of(fight, attacker, attacker->credited_use);
    used->damage += damage->amount;
    used->hits += !use_at(fight, attacker->credited_use)->has_hit;
    use_at(fight, attacker->credited_use)->has_hit = true;
}

static void hear_spawn(wk_plugin *plugin, const wk_event *event)
{
    duel *fight = duel_in(plugin);
    const wk_creature *creature = fight ? wk_creature_of(fight->self->npcs, event->entity) : NULL;
    const combatant *owner = creature ? combatant_of(fight, creature->owner) : NULL;
    if (owner) {
        combatant summon = {event->entity, owner->side, .is_summon = true};
        *(combatant *)list_push(&fight->combatants, sizeof summon) = summon;
    }
}

static bool hurts_friend(wk_plugin *plugin, const wk_damage *damage)
{
    const combatant *victim = combatant_of(duel_in(plugin), damage->victim);
    const combatant *attacker = combatant_of(duel_in(plugin), damage->attacker);
    return victim && attacker && victim->side != attacker->side;
}

void add_scoring(wk_plugin *plugin)
{
    WK_ADD_NPC_HOOKS(plugin, .name = "balance", .hurts_friend = hurts_friend,
                     .help = "Lets the two sides of a duel hurt each other, even if they are kin.");
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_STARTED, hear_attack);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_SWUNG, hear_swing);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_STOOD_IN, hear_fallback);
    WK_ADD_LISTENER(plugin, WK_EVENT_PROJECTILE_LAUNCHED, hear_shot);
    WK_ADD_LISTENER(plugin, WK_EVENT_PROJECTILE_HIT, hear_impact);
    WK_ADD_LISTENER(plugin, WK_EVENT_PROJECTILE_MISSED, hear_impact);
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
    WK_ADD_LISTENER(plugin, WK_EVENT_SPAWNED, hear_spawn);
}

/* A refusal becomes the duel's problem. */
WK_PRINTF(2, 3) static void command(duel *fight, const char *format, ...)
{
    buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&line, format, arguments);
    va_end(arguments);
    wk_plugin *plugin = fight->self->plugin;
    wk_guest_command(plugin, fight->guest, buffer_text(&line));
    const char *refusal = wk_take_failure(plugin);
    if (*refusal && !fight->result->problem) {
        fight->result->problem = copy_string(refusal);
    }
    buffer_free(&line);
}

static void equip(duel *fight, const char *player)
{
    if (fight->who->weapon) {
        command(fight, "hold %s \"%s\"", player, fight->who->weapon);
    }
    for (uint32_t i = 0; i < fight->who->armour.count; i++) {
        command(fight, "wear %s \"%s\"", player, (const char *)pointer_at(&fight->who->armour, i));
    }
}

/* The two sides stand in rows, and face each other. */
static void line_up(duel *fight, int side)
{
    wk_plugin *plugin = fight->self->plugin;
    const char *role = fight->who->roles[side];
    int32_t count = fight->who->counts[side];
    for (int32_t i = 0; i < count && !fight->result->problem; i++) {
        wk_random *random = wk_random_of(plugin, WK_WORLD_ENTITY);
        double x =
            (i - (count - 1) / 2.0) * ROW_SPACING + wk_random_between(random, -SCATTER, SCATTER);
        double z = (side == OURS ? 0.5 : -0.5) * fight->who->distance;
        int yaw = side == OURS ? 0 : 180;
        const char *label = wk_format(plugin, plugin->arena, "side%d_%d", side, i);
        if (role) {
            command(fight, "spawn \"%s\" %.2f 0 %.2f as %s yaw %d", role, x, z, label, yaw);
            /* A role that keeps to no flock refuses, which does no harm. */
            wk_guest_command(plugin, fight->guest,
                             i ? wk_format(plugin, plugin->arena, "join %s side%d_0", label, side)
                               : "");
        } else {
            command(fight, "player %s %.2f 0 %.2f yaw %d", label, x, z, yaw);
            equip(fight, label);
        }
        *(combatant *)list_push(&fight->combatants, sizeof(combatant)) =
            (combatant){wk_find_entity(plugin, label), .side = side};
    }
}

static wk_entity nearest_enemy(const duel *fight, const combatant *of)
{
    const wk_body *own = wk_body_of(fight->self->world, of->entity);
    wk_entity nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < fight->combatants.count; i++) {
        const combatant *other = combatant_at(fight, i);
        if (other->side == of->side || !is_alive(fight->self->npcs, other->entity)) {
            continue;
        }
        double distance =
            wk_distance(own->position, wk_body_of(fight->self->world, other->entity)->position);
        nearest = distance < least ? other->entity : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

/* Two roles may have no quarrel of their own, so each is made to hate the other, and feel a hit. */
static void provoke(duel *fight, const combatant *each, wk_npc *npc)
{
    for (uint32_t i = 0; i < fight->combatants.count; i++) {
        if (combatant_at(fight, i)->side != each->side) {
            wk_override_attitude(npc, combatant_at(fight, i)->entity, WK_HOSTILE,
                                 fight->who->most_ticks * WK_TICK_SECONDS);
        }
    }
    if (!each->running_use) {
        wk_hurt(npc->npcs, npc->id,
                &(wk_damage){npc->id, nearest_enemy(fight, each), .amount = PROVOCATION});
    }
}

static void urge_on(duel *fight, uint64_t tick)
{
    bool has_players = !fight->who->roles[THEIRS];
    for (uint32_t i = 0; i < fight->combatants.count; i++) {
        const combatant *each = combatant_at(fight, i);
        wk_npc npc;
        if (!is_alive(fight->self->npcs, each->entity)) {
            continue;
        }
        if (wk_player_of(fight->self->world, each->entity)) {
            begin_fighting(fight->self, each->entity, nearest_enemy(fight, each));
        } else if (!has_players && tick % PROVOKING_TICKS == 0 &&
                   wk_open_npc(fight->self->npcs, each->entity, &npc)) {
            provoke(fight, each, &npc);
        }
    }
}

/* The share of its health that a side has left. Summons do not keep it in the fight. */
static double health_of(const duel *fight, int side)
{
    double shares = 0;
    for (uint32_t i = 0; i < fight->combatants.count; i++) {
        const combatant *each = combatant_at(fight, i);
        if (each->side == side && !each->is_summon && is_alive(fight->self->npcs, each->entity)) {
            const wk_creature *creature = wk_creature_of(fight->self->npcs, each->entity);
            shares += creature->health / creature->max_health;
        }
    }
    return shares / fight->who->counts[side];
}

static void fight_out(duel *fight)
{
    wk_plugin *plugin = fight->self->plugin;
    double ours = 1;
    double theirs = 1;
    for (uint64_t tick = 0; ours > 0 && theirs > 0 && tick < (uint64_t)fight->who->most_ticks &&
                            tick < fight->last_hurt + STALEMATE_TICKS;
         tick++) {
        urge_on(fight, tick);
        wk_guest_command(plugin, fight->guest, "step");
        ours = health_of(fight, OURS);
        theirs = health_of(fight, THEIRS);
    }
    verdict decided = ours > 0 ? WIN : LOSS;
    fight->result->verdict = (ours > 0) == (theirs > 0) ? DRAW : decided;
    fight->result->health_left = fmax(ours, theirs);
    fight->result->seconds = (double)plugin->clock->tick * WK_TICK_SECONDS;
}

void fight_duel(wk_plugin *tool, wk_host *guest, const matchup *who, uint64_t seed, outcome *result)
{
    if (wk_guest_reset(tool, guest, seed) != WK_OK) {
        result->problem = copy_string("a plugin refuses to start in an empty world");
        return;
    }
    duel fight = {wk_guest_plugin(tool, guest)->instance, guest, who, .result = result};
    fight.self->duel = &fight;
    /* The older of two acts first in a tick, so the sides take turns at that. */
    int first = seed % 2 ? OURS : THEIRS;
    line_up(&fight, first);
    line_up(&fight, SIDES - 1 - first);
    if (!result->problem) {
        fight_out(&fight);
    }
    fight.self->duel = NULL;
    list_free(&fight.combatants);
    list_free(&fight.uses);
    map_free(&fight.use_of_projectile);
}
