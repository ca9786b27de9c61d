/* The flock plugin's state and role keys. */
#include "flocks.h"

static const wk_field member_fields[] = {
    WK_ENTITY(flock_member, entity, "entity"),
    WK_BOOL(flock_member, joining, "joining"),
};

static const wk_field damage_fields[] = {
    WK_ENTITY(shared_damage, attacker, "attacker"),
    WK_ENTITY(shared_damage, attacker_of_leader, "attacker_of_leader"),
    WK_ENTITY(shared_damage, victim, "victim"),
    WK_ENTITY(shared_damage, victim_of_leader, "victim_of_leader"),
    WK_ENTITY(shared_damage, any_victim, "any_victim"),
    WK_ENTITY(shared_damage, any_victim_of_leader, "any_victim_of_leader"),
    WK_NUMBER(shared_damage, taken, "taken"),
    WK_NUMBER(shared_damage, dealt, "dealt"),
};

static const wk_field hit_fields[] = {
    WK_ENTITY(hit, other, "other"),     WK_NUMBER(hit, amount, "amount"),
    WK_BOOL(hit, dealt, "dealt"),       WK_BOOL(hit, leader, "leader"),
    WK_BOOL(hit, friendly, "friendly"),
};

static const wk_layout member_layout = WK_LAYOUT(flock_member, member_fields);
static const wk_layout damage_layout = WK_LAYOUT(shared_damage, damage_fields);
static const wk_layout hit_layout = WK_LAYOUT(hit, hit_fields);

static const wk_field flock_fields[] = {
    WK_ENTITY(flock, leader, "leader"),
    WK_ENTITY(flock, interim_leader, "interim_leader"),
    WK_RECORD(flock, members, "members", .list = true, .layout = &member_layout),
    WK_INT(flock, grow_size, "grow_size", .fallback = INT32_MAX),
    WK_BOOL(flock, has_joiners, "has_joiners"),
    WK_NAME(flock, allowed_roles, "allowed_roles", .list = true),
    WK_NAME(flock, blocked_roles, "blocked_roles", .list = true),
    WK_RECORD(flock, hits, "blows", .list = true, .layout = &hit_layout),
    WK_RECORD(flock, damage, "damage", .layout = &damage_layout),
    WK_VECTOR(flock, kill_places, "kill_places", .list = true),
};

static const wk_field key_fields[] = {
    WK_NAME(flock_keys, spawn_types, "FlockSpawnTypes", .list = true, .format_type = "Array",
            .help = "The roles of the mates that spawn with it; its own if there are none."),
    WK_BOOL(flock_keys, spawn_types_random, "FlockSpawnTypesRandom",
            .help = "Draw those roles at random, rather than in turn."),
    WK_NAME(flock_keys, allowed_roles, "FlockAllowedNPC", .list = true,
            .help = "The roles that may later join a flock that it founds."),
    WK_BOOL(flock_keys, can_lead, "FlockCanLead",
            .help = "It may found a flock, and take over from a lost leader."),
    WK_NUMBER(flock_keys, alignment, "FlockWeightAlignment", .fallback = 1, WK_ABOVE(0),
              .help = "How strongly the Flock motion goes the way its mates go."),
    WK_NUMBER(flock_keys, separation, "FlockWeightSeparation", .fallback = 1, WK_ABOVE(0),
              .help = "How strongly the Flock motion keeps clear of its mates."),
    WK_NUMBER(flock_keys, cohesion, "FlockWeightCohesion", .fallback = 1, WK_ABOVE(0),
              .help = "How strongly the Flock motion makes for the middle of its mates."),
    WK_NUMBER(flock_keys, influence_range, "FlockInfluenceRange", .fallback = 10, WK_ABOVE(0),
              .help = "The Flock motion heeds the mates within this many blocks."),
    WK_BOOL(flock_keys, spares_mates, "DisableDamageFlock", .fallback = true,
            .help = "Its flock mates cannot hurt it."),
    WK_BOOL(flock_keys, corpse_stays, "CorpseStaysInFlock",
            .help = "When it dies, it stays a member until its body is removed."),
};

static bool has_mates(const void *config)
{
    return ((const flock_keys *)config)->spawn_types.count > 0;
}

static wk_status start(wk_plugin *plugin)
{
    flocks *self = plugin->instance;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->instructions = wk_instruction_service(plugin);
    self->npcs = wk_npc_service(plugin);
    self->world = wk_world_service(plugin);
    self->flocks =
        WK_ADD_COMPONENT(plugin, .name = "flock", .state = WK_LAYOUT(flock, flock_fields),
                         .help = "A flock's members, its rules and what it has been through.");
    self->role_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "flock", .help = "How it takes to flocks.",
                         .config = WK_LAYOUT(flock_keys, key_fields), .build = check_mates,
                         .wanted = has_mates, .notify = build_mates);
    add_membership(plugin);
    add_joining(plugin);
    add_spawning(plugin);
    add_damage(plugin);
    add_orders(plugin);
    add_sensors(plugin);
    add_steering(plugin);
    add_reports(plugin);
    add_arranging(plugin);
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    flocks *self = plugin->instance;
    wk_list_free(plugin, &self->order);
}

WK_PLUGIN(.name = "flock", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(flocks), .start = start, .stop = stop);
