/* Creatures, their life cycle and damage, and an NPC's steering and targets. Part of
 * <wildkin/npc.h>. */
#ifndef WILDKIN_NPC_CREATURES_H
#define WILDKIN_NPC_CREATURES_H

#include <wildkin/instruction.h>
#include <wildkin/world.h>

typedef struct wk_npcs wk_npcs;

typedef enum wk_attitude { WK_HOSTILE, WK_REVERED, WK_FRIENDLY, WK_IGNORE, WK_NEUTRAL } wk_attitude;

#define WK_ATTITUDES "Hostile|Revered|Friendly|Ignore|Neutral"

/* How a creature's balance departs from its role's; each is 1 at first. See wk_set_scales. */
typedef struct wk_scales {
    float damage; /* of what it deals; wk_hurt applies it */
    float speed;  /* of its top speed */
    float health; /* of its maximum */
} wk_scales;

/* What everyone may know of an NPC or a player. Written only serially, so any thread may read it.
 * Other plugins write `group` alone, and change the rest through calls. */
typedef struct wk_creature {
    wk_name role; /* zero for a player */
    int8_t variation;
    bool alive;
    bool parked;     /* its role cannot be built at present; its state waits, and takes no damage */
    bool despawning; /* see wk_despawn */
    double health;
    double max_health;
    wk_entity group; /* its flock, or whatever else a plugin gathers it into */
    wk_entity owner; /* who summoned it */
    wk_scales scales;
    wk_name appearance; /* its model */
    wk_text name;       /* what people call it */
} wk_creature;

/* The keys of a role that several plugins heed. See wk_common_keys_of. */
typedef struct wk_common_keys {
    int32_t max_health;
    bool invulnerable;
    double inertia;
    double knockback_scale;
    wk_asset_ref opaque_blocks; /* the block set that stops its sight */
    wk_asset_ref appearance;    /* its model */
    /* Since 1.1; a plugin's role keys may set it as they are built. Its NPCs are no creatures, as
     * an encounter is none: no search finds them and nothing moves them, but beacons reach them. */
    bool unseen;
} wk_common_keys;

/* What motions ask of the body in this tick. It is cleared before each think. */
typedef struct wk_steering {
    wk_vec3 velocity; /* as a share of top speed: length 1 is flat out, zero brakes */
    float yaw;        /* where to face if `turn` is set; otherwise along the velocity */
    float turn_speed; /* as a share of the controller's; zero means 1 */
    float head_yaw;   /* where to look if `look` is set; otherwise ahead */
    float head_pitch;
    float head_turn_speed;
    bool turn;
    bool look;
} wk_steering;

/* An attack's wish to be pointed somewhere, which holds for the next tick's motions too. */
typedef struct wk_aim {
    int64_t until_tick;
    float yaw;
    float pitch;
} wk_aim;

/* An NPC's private state that is not its role's. Only it reads this in think and move. */
typedef struct wk_mind {
    wk_steering steering;
    wk_aim aim;
    wk_vec3 impulse; /* a change of velocity that the next move takes up */
    wk_vec3 leash;
    bool dozing; /* it is far from players, and neither thinks nor moves in this tick */
    /* Since 1.1. The last tick in which a body motion kept the body from turning to `aim`, and it
     * had come as near to that as it would. */
    int64_t aim_blocked_tick;
} wk_mind;

typedef enum wk_damage_cause {
    WK_DAMAGE_COMBAT,
    WK_DAMAGE_DROWNING,
    WK_DAMAGE_ENVIRONMENT,
    WK_DAMAGE_OTHER
} wk_damage_cause;

#define WK_DAMAGE_CAUSES "combat|drowning|environment|other"

/* Asked for with wk_hurt. If it is not cancelled, WK_EVENT_DAMAGED follows with the amount dealt,
 * and WK_EVENT_DIED if it kills. Both have this payload, and the victim as their entity. */
typedef struct wk_damage {
    wk_entity victim;
    wk_entity attacker; /* or zero */
    double amount;
    wk_damage_cause cause;
    wk_vec3 knockback;  /* before the victim's KnockbackScale */
    wk_name type;       /* such as Physical or Fire; zero counts as Physical */
    bool hurts_friends; /* DisableDamageGroups and DisableDamageFlock do not stop it */
} wk_damage;

#define WK_EVENT_DAMAGED "damaged"
#define WK_EVENT_DIED "died"

/* The payload of the three events below. */
typedef struct wk_life_event {
    wk_name role;
    wk_name former_role; /* in WK_EVENT_ROLE_CHANGED */
    wk_vec3 position;
} wk_life_event;

#define WK_EVENT_SPAWNED "spawned"
#define WK_EVENT_REMOVED "removed" /* the entity is gone by the time it is heard */
#define WK_EVENT_ROLE_CHANGED "role_changed"
/* Internal, with no payload; since 1.1. What spawned the NPC should no longer count or dismiss it.
 */
#define WK_EVENT_DETACHED "npc_detached"

/* An attribute that names a group to spawn. Its member is a wk_asset_ref, whose `id` and `data` are
 * a request's `group` and `group_asset`. Whoever has the hook `spawn_group` adds that kind of
 * asset. */
#define WK_SPAWN_GROUP_KIND "Flock"
#define WK_SPAWN_GROUP(...) WK_ASSET(__VA_ARGS__, .kind = WK_SPAWN_GROUP_KIND)

typedef struct wk_spawn_request {
    wk_name role;
    wk_vec3 position;
    double yaw;
    wk_state state;          /* zero for the role's start state */
    wk_entity owner;         /* makes it a summon */
    wk_name group;           /* a flock asset, to bring mates along */
    int32_t group_size;      /* or their number, the first included */
    const void *group_asset; /* or a flock asset written inline */
} wk_spawn_request;

/* How a higher plugin takes part in NPCs' lives. Every callback is optional and serial. */
typedef struct wk_npc_hooks {
    WK_DESCRIPTOR_MEMBERS;
    /* Serves a request for a group: spawns each member with wk_spawn and appends its id to `ids`,
     * the leader first. On failure it has spawned none, and gives the reason with wk_fail. */
    wk_status (*spawn_group)(wk_plugin *plugin, const wk_spawn_request *request, wk_list *ids);
    /* Puts `other` in the group of `member`, as a Spawn with JoinFlock asks. */
    void (*join_group)(wk_plugin *plugin, wk_entity member, wk_entity other);
    /* Moves `position` to a nearby spot where this role can be; false if there is none. */
    bool (*find_spot)(wk_plugin *plugin, const wk_role *role, wk_vec3 *position);
    /* False cancels the damage. It only judges, since a later hook may still cancel it. */
    bool (*allow_damage)(wk_plugin *plugin, const wk_damage *damage);
    /* May change damage that every hook has allowed, as armour does; false if none of it lands. */
    bool (*change_damage)(wk_plugin *plugin, wk_damage *damage);
    /* The entity is about to be removed, and is still whole. */
    void (*removing)(wk_plugin *plugin, wk_entity entity);
    /* How fast the NPC gains speed in a fall, so that a throw can be aimed; zero if unknown. */
    double (*gravity)(wk_plugin *plugin, wk_entity entity);
    /* If `entity` is one of this plugin's groups: frees its members, destroys it and gives true. */
    bool (*remove_group)(wk_plugin *plugin, wk_entity entity);
    bool early; /* since 1.1: these run ahead of all hooks that do not say so */
    /* Since 1.1. True lets the damage land as `hurts_friends` does, as between sparring partners.
     */
    bool (*hurts_friend)(wk_plugin *plugin, const wk_damage *damage);
    /* Since 1.1. An NPC has been made while `source`, which may be zero, was the entity at hand. */
    void (*spawned)(wk_plugin *plugin, wk_entity entity, wk_entity source);
} wk_npc_hooks;

#define WK_ADD_NPC_HOOKS(plugin, ...) WK_ADD_ENTRY(plugin, "npc hooks", wk_npc_hooks, __VA_ARGS__)

/* The parts of this service that other plugins provide. While one has no provider, its calls answer
 * as if nobody carried anything, no player were near, and no block could be found. */
typedef enum wk_npc_part {
    WK_PART_INVENTORY,
    WK_PART_INTERACTION,
    WK_PART_BLOCK_SENSING
} wk_npc_part;

/* What a provider of block sensing implements; see wk_find_block. */
typedef struct wk_block_sensing_table {
    bool (*find_block)(wk_npc *, wk_name block, double range, wk_vec3 *position);
} wk_block_sensing_table;

/* Private: call the wrappers. */
typedef struct wk_npcs_table {
    bool (*open)(wk_npcs *, wk_entity, wk_npc *);
    const wk_role *(*role_of)(wk_npcs *, wk_entity);
    wk_entity (*spawn)(wk_npcs *, const wk_spawn_request *, wk_list *ids);
    wk_status (*remove)(wk_npcs *, wk_entity);
    void (*hurt)(wk_npcs *, wk_entity issuer, const wk_damage *);
    wk_attitude (*attitude)(const wk_npc *, wk_entity other);
    wk_status (*change_role)(wk_npcs *, wk_entity, wk_name role, wk_state, bool keep_appearance);
    void (*despawn)(wk_npcs *, wk_entity);
    void (*teleport)(wk_npcs *, wk_entity, wk_vec3 position);
    bool (*place)(wk_npcs *, wk_name role, wk_vec3 *position);
    bool (*find_block)(wk_npc *, wk_name block, double range, wk_vec3 *position);
    struct wk_puppet *(*set_puppet)(wk_npcs *, wk_entity, double health, double max_health);
    wk_status (*use_role)(wk_npcs *, wk_name role, uint32_t variation);
    wk_status (*provide)(wk_npcs *, wk_plugin *, wk_npc_part, const void *table, size_t size);
    wk_status (*admit)(wk_npcs *, const char *component, uint32_t rows, bool beyond_limit);
} wk_npcs_table;

struct wk_npcs {
    wk_component *creatures; /* for a system over all NPCs and players */
    wk_component *minds;     /* for one over NPCs alone; each row begins with a wk_mind */

    /* Private. */
    const wk_npcs_table *table;
    wk_component *damage_records;
    const wk_entry *role_keys;
    const struct wk_vitals_table *vitals;
    const struct wk_relations_table *relations;
    const struct wk_inventory_table *inventory;
    wk_component *puppets;
    const struct wk_interaction_table *interaction;
    const struct wk_presentation_table *presentation;
    wk_plugin *const *providers; /* by wk_npc_part */
};

/* The service of `npc`, which lasts until the caller stops. NULL, as for wk_service, unless the
 * caller needs that plugin. [serial] */
static inline wk_npcs *wk_npc_service(wk_plugin *plugin)
{
    return (wk_npcs *)wk_service(plugin, "npc", 1);
}

/* The plugin that provides a part, by which its table's functions find their `instance`; NULL if
 * there is none. From ready on. [any] */
static inline wk_plugin *wk_provider_of(const wk_npcs *npcs, wk_npc_part part)
{
    return npcs->providers[part];
}

/* Makes the caller the provider of wk_find_block, and offers the service "block_sensing". The table
 * is copied. Refused, as by wk_fail, if there is a provider already. [start] */
static inline wk_status wk_provide_block_sensing(wk_plugin *plugin, wk_npcs *npcs,
                                                 const wk_block_sensing_table *table)
{
    return npcs->table->provide(npcs, plugin, WK_PART_BLOCK_SENSING, table, sizeof *table);
}

/* For the `admit` of a wk_parcel of NPCs: builds the roles that they need, and refuses, as wk_fail
 * does, one that is broken or, unless `beyond_limit`, more NPCs than npc.limit. [serial] */
static inline wk_status wk_admit_component(wk_npcs *npcs, const char *component, uint32_t rows,
                                           bool beyond_limit)
{
    return npcs->table->admit(npcs, component, rows, beyond_limit);
}

/* A row, as from wk_get; NULL when the entity is gone, or is neither an NPC nor a player. [any] */
static inline wk_creature *wk_creature_of(const wk_npcs *npcs, wk_entity entity)
{
    return (wk_creature *)wk_get(npcs->creatures, entity);
}

/* Fills `npc` for use outside an element. False unless the entity is an NPC whose role is running.
 * It holds until the callback returns, and not beyond a spawn or removal. [npc] */
static inline bool wk_open_npc(wk_npcs *npcs, wk_entity entity, wk_npc *npc)
{
    return npcs->table->open(npcs, entity, npc);
}

/* Its role, which lasts until the caller stops; NULL for a player, or an NPC that is gone or
 * parked. [any] */
static inline const wk_role *wk_role_of(wk_npcs *npcs, wk_entity entity)
{
    return npcs->table->role_of(npcs, entity);
}

/* They last as long as the role. [pure] */
static inline const wk_common_keys *wk_common_keys_of(const wk_npcs *npcs, const wk_role *role)
{
    return (const wk_common_keys *)wk_keys_of(role, npcs->role_keys);
}

/* Builds a variation of a role, as must be done before NPCs that have it come out of a parcel. A
 * role that is broken or missing fails as wk_fail does. [serial] */
static inline wk_status wk_use_role(wk_npcs *npcs, wk_name role, uint32_t variation)
{
    return npcs->table->use_role(npcs, role, variation);
}

/* Moves `position` to a nearby spot where the role can be; false if there is none. [serial] */
static inline bool wk_find_spot(wk_npcs *npcs, wk_name role, wk_vec3 *position)
{
    return npcs->table->place(npcs, role, position);
}

/* Makes an NPC, or a group, and gives the first. Every id is appended to `ids`, unless it is NULL.
 * On failure gives zero, and the reason as wk_fail does. [serial] */
static inline wk_entity wk_spawn(wk_npcs *npcs, const wk_spawn_request *request, wk_list *ids)
{
    return npcs->table->spawn(npcs, request, ids);
}

/* Removes an NPC or player at once. Refused for one that is gone. [serial] */
static inline wk_status wk_remove_creature(wk_npcs *npcs, wk_entity entity)
{
    return npcs->table->remove(npcs, entity);
}

/* Has an NPC leave in its own time: once it is not busy, any DelayDespawn has run out and its
 * DespawnAnimationTime has passed. Asking again changes nothing. [serial] */
static inline void wk_despawn(wk_npcs *npcs, wk_entity entity)
{
    npcs->table->despawn(npcs, entity);
}

/* Stops the old role and starts the new in `state`, or in its start state if that is zero. Place,
 * share of health and group carry over. A refusal, as wk_fail gives it, changes nothing.
 * [serial] */
static inline wk_status wk_change_role(wk_npcs *npcs, wk_entity entity, wk_name role,
                                       wk_state state, bool keep_appearance)
{
    return npcs->table->change_role(npcs, entity, role, state, keep_appearance);
}

/* Puts an NPC or player there, at rest; an NPC hears WK_MOMENT_TELEPORTED. [serial] */
static inline void wk_teleport(wk_npcs *npcs, wk_entity entity, wk_vec3 position)
{
    npcs->table->teleport(npcs, entity, position);
}

/* Queues damage. `issuer` is the entity at hand, as for wk_emit. [any] */
static inline void wk_hurt(wk_npcs *npcs, wk_entity issuer, const wk_damage *damage)
{
    npcs->table->hurt(npcs, issuer, damage);
}

/* What the NPC thinks of another NPC or a player. [npc] */
static inline wk_attitude wk_attitude_to(const wk_npc *npc, wk_entity other)
{
    return npc->npcs->table->attitude(npc, other);
}

/* Gives the centre of the nearest such block within `range`, at most 128, on the level and in
 * height. A long search runs later in the tick, under a shared budget, so it may say false at
 * first: keep asking. The NPC then keeps to that block until it changes or is out of range.
 * [think] */
static inline bool wk_find_block(wk_npc *npc, wk_name block, double range, wk_vec3 *position)
{
    return npc->npcs->table->find_block(npc, block, range, position);
}

/* What a motion writes to. [npc] */
static inline wk_steering *wk_steering_of(const wk_npc *npc)
{
    return &npc->mind->steering;
}

/* The memory of a slot of the family "variable", which the action SetVariable writes. */
typedef struct wk_variable {
    wk_name name; /* zero until it has been set */
    wk_name value;
    double number;
} wk_variable;

#define WK_VARIABLE_FAMILY "variable"

/* An attribute that names a target slot, whose memory is one wk_entity. */
#define WK_TARGET_SLOT(...) WK_SLOT(__VA_ARGS__, .choices = "target")

/* Zero when the slot is empty or was not named. [npc] */
static inline wk_entity wk_target(const wk_npc *npc, wk_slot slot)
{
    const wk_entity *target = (const wk_entity *)wk_slot_memory(npc, slot);
    return target ? *target : 0;
}

/* Does nothing for a slot that was not named. [npc] */
static inline void wk_set_target(const wk_npc *npc, wk_slot slot, wk_entity entity)
{
    wk_entity *target = (wk_entity *)wk_slot_memory(npc, slot);
    if (target) {
        *target = entity;
    }
}

/* Makes `entity` what a sensor found. False if it is gone. [npc] */
static inline bool wk_found_entity(const wk_npc *npc, wk_entity entity, wk_info *found)
{
    const wk_body *body = wk_body_of(npc->world, entity);
    if (!body) {
        return false;
    }
    found->entity = entity;
    found->position = body->position;
    return true;
}

#endif
