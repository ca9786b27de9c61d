/* The `combat` plugin: starting attacks, entity effects, and new types of interaction.
 *
 * An attack is a chain of interactions. Each lasts its "RunTime" and then goes on to its "Next" or
 * its "Failed". Chains run serially, in the apply phase, in the order of their entities. */
#ifndef WILDKIN_COMBAT_H
#define WILDKIN_COMBAT_H

#include <wildkin/interaction_types.h>

typedef struct wk_interaction wk_interaction; /* immutable; it lasts until the caller stops */
typedef struct wk_interaction_vars
    wk_interaction_vars; /* likewise: what "Replace" looks up by name */

/* Attributes that hold an id or the thing written inline. The members are pointers to the types
 * above, NULL when not written, or lists of such pointers. */
#define WK_INTERACTION(...) WK_LINK(__VA_ARGS__, .kind = "interaction")
#define WK_ROOT_INTERACTION(...) WK_LINK(__VA_ARGS__, .kind = "root interaction")
#define WK_INTERACTION_VARS(...) WK_LINK(__VA_ARGS__, .kind = "interaction variables")

/* An attribute that names a file under Entity/Effects. Its member is a wk_asset_ref. */
#define WK_EFFECT(...) WK_ASSET(__VA_ARGS__, .kind = "EntityEffect")

/* Public events. The entity of each is the attacker. */
#define WK_EVENT_ATTACK_STARTED "attack_started"
#define WK_EVENT_ATTACK_ENDED "attack_ended"

typedef struct wk_attack_event {
    wk_text attack; /* the root's id; zero for one written inline */
    wk_entity target;
    int32_t hits; /* of its hit shapes; zero at the start */
} wk_attack_event;

/* The entity of these is the attacker too. */
#define WK_EVENT_ATTACK_SHOWN "attack_shown"               /* a wk_attack_cues */
#define WK_EVENT_PROJECTILE_LAUNCHED "projectile_launched" /* a wk_projectile_event */
#define WK_EVENT_PROJECTILE_HIT "projectile_hit"           /* a wk_projectile_event */
#define WK_EVENT_PROJECTILE_MISSED "projectile_missed"     /* a wk_projectile_event */

/* Internal, with no payload, and of the attacker; since 1.1. A hit shape or a blast goes out. */
#define WK_EVENT_ATTACK_SWUNG "attack_swung"
/* Likewise: a file of the core pack stands in for a part of the attack that no pack has. */
#define WK_EVENT_ATTACK_STOOD_IN "attack_stood_in"

/* What a client would show as a step of an attack begins. Either may be zero. */
typedef struct wk_attack_cues {
    wk_text animation;
    wk_text sound;
} wk_attack_cues;

typedef struct wk_projectile_event {
    wk_name id; /* of its file */
    wk_entity projectile;
    wk_entity victim; /* in a hit */
    wk_vec3 position;
    wk_vec3 velocity;
    double gravity; /* the speed that it gains downwards in a second */
} wk_projectile_event;

/* The entity of these is the one to whom it happens. */
#define WK_EVENT_ATTACK_BLOCKED "attack_blocked" /* a wk_guard_event */
#define WK_EVENT_HEALED "healed"                 /* a wk_heal_event */
#define WK_EVENT_EFFECT_STARTED "effect_started" /* a wk_effect_event */
#define WK_EVENT_EFFECT_ENDED "effect_ended"     /* a wk_effect_event */

typedef struct wk_guard_event {
    wk_entity attacker;
    double amount; /* the damage that did not get through */
} wk_guard_event;

typedef struct wk_heal_event {
    double amount;
    wk_entity source;
} wk_heal_event;

typedef struct wk_effect_event {
    wk_name effect;
    wk_entity source;
} wk_effect_event;

typedef enum wk_attack_type {
    WK_ATTACK_PRIMARY,
    WK_ATTACK_SECONDARY,
    WK_ATTACK_ABILITY_1,
    WK_ATTACK_ABILITY_2,
    WK_ATTACK_ABILITY_3,
    WK_ATTACK_ABILITY_4 /* since 1.1 */
} wk_attack_type;

#define WK_ATTACK_TYPES "Primary|Secondary|Ability1|Ability2|Ability3"
#define WK_ALL_ATTACK_TYPES WK_ATTACK_TYPES "|Ability4"

/* Which of the two flight curves a projectile takes. */
typedef enum wk_arc { WK_ARC_SHORT, WK_ARC_LONG, WK_ARC_RANDOM, WK_ARC_ALTERNATE } wk_arc;

typedef struct wk_attack {
    wk_attack_type type;
    const wk_interaction *root;
    const wk_interaction_vars *variables; /* looked up before the role's */
    wk_entity target;                     /* or zero */
    wk_vec3 position;                     /* to aim at when there is no target, if `has_position` */
    double charge_seconds;                /* how long it is held: a bow drawn, a shield raised */
    double charge_distance;               /* for a dash: so far must the way be clear */
    double pause_seconds;                 /* after it ends, before the next may start */
    double cone_angle; /* within which a melee attack counts as aimed; zero means 30 */
    wk_arc arc;
    wk_name root_id; /* in place of `root`, for an id that only turns up at run time */
    bool has_position;
    bool uses_weapon; /* with no root, that of the item in its hand, if it has one */
    bool needs_sight;
    bool avoids_friends;
    bool hurts_friends;
} wk_attack;

typedef enum wk_aiming {
    WK_AIMED,
    WK_TURNING,
    WK_OBSTRUCTED /* a wall or a friend is in the way, or a dash would fall short */
} wk_aiming;

/* A root interaction that runs at a place of its own, beside whatever its user is doing. */
typedef struct wk_remote_use {
    size_t size; /* sizeof(wk_remote_use) */
    const wk_interaction *root;
    wk_entity target; /* whom it counts as having hit, or zero */
    wk_vec3 position;
    double yaw;
    double pitch;
    double seconds; /* after which it is cut short; zero leaves it the usual limit */
} wk_remote_use;

/* Private: call the wrappers. */
typedef struct wk_combat_table {
    bool (*can_attack)(wk_combat *, wk_npc *);
    wk_aiming (*aim)(wk_combat *, wk_npc *, const wk_attack *);
    void (*start)(wk_combat *, wk_entity, const wk_attack *);
    bool (*is_attacking)(const wk_combat *, wk_entity);
    double (*cooldown)(const wk_combat *, wk_entity, wk_name);
    void (*give_effect)(wk_combat *, wk_entity, const wk_asset_ref *effect, wk_entity source);
    void (*clear_effect)(wk_combat *, wk_entity, const wk_asset_ref *effect);
    void (*branch)(wk_use *, const wk_interaction *, wk_entity target, bool wait);
    void (*run_remotely)(wk_combat *, wk_entity user, const wk_remote_use *);
    bool (*has_effect)(const wk_combat *, wk_entity, wk_name effect);
} wk_combat_table;

struct wk_combat {
    const wk_combat_table *table; /* private */
};

/* The service of `combat`, which lasts until the caller stops. NULL, as for wk_service, unless the
 * caller needs that plugin. [serial] */
static inline wk_combat *wk_combat_service(wk_plugin *plugin)
{
    return (wk_combat *)wk_service(plugin, "combat", 1);
}

/* False while the NPC's last attack, or the pause after it, lasts; `why` is told which. [think] */
static inline bool wk_can_attack(wk_combat *combat, wk_npc *npc)
{
    return combat->table->can_attack(combat, npc);
}

/* Asks the NPC's body to turn for this attack, and says how far it has got; `why` is told too. An
 * attack with neither target nor position is always aimed. [think] */
static inline wk_aiming wk_aim_attack(wk_combat *combat, wk_npc *npc, const wk_attack *attack)
{
    return combat->table->aim(combat, npc, attack);
}

/* Queues the attack, aimed or not. It is dropped if another is running by then, or if its cooldown
 * or an effect forbids it. With no root it ends the running one. `attacker` must be the entity at
 * hand, as for wk_emit. [any] */
static inline void wk_start_attack(wk_combat *combat, wk_entity attacker, const wk_attack *attack)
{
    combat->table->start(combat, attacker, attack);
}

/* Queues it. `user` answers for its damage, and must be the entity at hand, as for wk_emit. Since
 * 1.1. [any] */
static inline void wk_run_remotely(wk_combat *combat, wk_entity user, const wk_remote_use *use)
{
    combat->table->run_remotely(combat, user, use);
}

/* Whether the effect of that id is in force on it. Since 1.1. [any] */
static inline bool wk_has_effect(const wk_combat *combat, wk_entity entity, wk_name effect)
{
    return combat->table->has_effect(combat, entity, effect);
}

/* Whether an attack of its own is running. [any] */
static inline bool wk_is_attacking(const wk_combat *combat, wk_entity entity)
{
    return combat->table->is_attacking(combat, entity);
}

/* The seconds left of a named cooldown or, for name zero, of the pause between attacks. [any] */
static inline double wk_cooldown_left(const wk_combat *combat, wk_entity entity, wk_name cooldown)
{
    return combat->table->cooldown(combat, entity, cooldown);
}

/* Puts a WK_EFFECT on a living NPC or player; `source` answers for its damage, and may be zero. A
 * missing effect does nothing. [serial] */
static inline void wk_give_effect(wk_combat *combat, wk_entity entity, const wk_asset_ref *effect,
                                  wk_entity source)
{
    combat->table->give_effect(combat, entity, effect, source);
}

/* Ends the effect, if the entity has it. [serial] */
static inline void wk_clear_effect(wk_combat *combat, wk_entity entity, const wk_asset_ref *effect)
{
    combat->table->clear_effect(combat, entity, effect);
}

/* In an interaction's `run`: starts another, for the same target, and waits for its end.
 * [serial] */
static inline void wk_call_interaction(wk_use *use, const wk_interaction *interaction)
{
    use->combat->table->branch(use, interaction, use->target, true);
}

/* Likewise, for `target`, and without waiting. The attack lasts until every branch has ended.
 * [serial] */
static inline void wk_fork_interaction(wk_use *use, const wk_interaction *interaction,
                                       wk_entity target)
{
    use->combat->table->branch(use, interaction, target, false);
}

#endif
