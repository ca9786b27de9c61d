/* What the files of the `combat` plugin share. */
#ifndef COMBAT_COMBAT_H
#define COMBAT_COMBAT_H

#include <support/creatures.h>
#include <support/ticks.h>
#include <wildkin/combat.h>
#include <wildkin/npc.h>

/* The core pack's stand-ins for what a pack refers to and does not have. */
typedef enum fallback {
    FALLBACK_MELEE,
    FALLBACK_RANGED,
    FALLBACK_BLOCK,
    FALLBACK_HIT,
    FALLBACK_COUNT
} fallback;

typedef struct combat_events {
    wk_name start;
    wk_name remote_use;
    wk_name step;
    wk_name impact;
    wk_name effects_due;
    wk_name started;
    wk_name ended;
    wk_name shown;
    wk_name swung;
    wk_name stood_in;
    wk_name blocked;
    wk_name healed;
    wk_name launched;
    wk_name projectile_hit;
    wk_name projectile_missed;
    wk_name effect_started;
    wk_name effect_ended;
    wk_name hinder_player;
} combat_events;

typedef struct combat_names {
    wk_name health;
    wk_name stamina;
    wk_name physical;
    wk_name projectile;
    wk_name aim;
    wk_name default_attack;
    wk_name default_damage;
    wk_name default_projectile;
} combat_names;

/* The plugin's instance, which begins with its service. */
typedef struct combat {
    wk_combat service;
    wk_plugin *plugin;
    wk_assets *assets;
    wk_world *world;
    wk_instructions *instructions;
    wk_npcs *npcs;

    wk_component *chains;
    wk_component *projectiles;
    wk_component *effects;
    wk_component *sites;
    const wk_entry *role_keys;
    const wk_entry *interaction_kind;
    const wk_entry *root_kind;
    const wk_entry *projectile_kind;
    const wk_entry *serial_type;
    const wk_entry *damage_type;
    const wk_entry *guard_type;
    combat_events events;
    combat_names names;

    /* Caches. Serial. */
    wk_map interactions;  /* those read so far, by key */
    wk_map variables;     /* likewise */
    wk_map references;    /* by id and namespace */
    wk_map weapons;       /* by item and type of attack */
    wk_map complaints;    /* the Replace interactions that have logged a missing variable */
    wk_list unresolved;   /* of wk_interaction *: references whose files are still to be read */
    wk_list new_branches; /* scratch for the interaction that is running */
    const wk_interaction *fallbacks[FALLBACK_COUNT];
} combat;

static inline combat *combat_of(wk_combat *service)
{
    return (combat *)service;
}

static inline int64_t current_tick(const combat *self)
{
    return (int64_t)self->plugin->clock->tick;
}

static inline double seconds_until(const combat *self, int64_t tick)
{
    return fmax(0, (double)(tick - current_tick(self)) * WK_TICK_SECONDS);
}

static inline bool is_summon_of(const combat *self, wk_entity summon, wk_entity owner)
{
    const wk_creature *creature = wk_creature_of(self->npcs, summon);
    return creature && creature->owner == owner;
}

/* Zero for damage that is no hit, such as drowning, unless it names a type. */
static inline wk_name damage_type_of(const combat *self, const wk_damage *damage)
{
    bool is_hit = damage->attacker || damage->cause == WK_DAMAGE_COMBAT;
    return damage->type || !is_hit ? damage->type : self->names.physical;
}

/* Scales what an NPC's motions have asked for in this tick, or a player's next step. Between think
 * and move. */
static inline void slow_down(const combat *self, wk_entity entity, double factor)
{
    wk_mind *mind = factor != 1 ? wk_get(self->npcs->minds, entity) : NULL;
    if (mind) {
        mind->steering.velocity = wk_scale(mind->steering.velocity, factor);
    } else if (factor != 1 && wk_player_of(self->world, entity)) {
        wk_emit(self->plugin, self->events.hinder_player, entity, &factor, sizeof factor);
    }
}

/* Like WK_ADD_INTERACTION, but gives the entry. */
#define ADD_KEPT_INTERACTION(plugin, ...)                                                          \
    wk_add_entry(plugin, "Interaction", WK_DESCRIBE(wk_interaction_type, __VA_ARGS__))

/* Whom an interaction acts on. */
typedef enum subject { SUBJECT_USER, SUBJECT_TARGET, SUBJECT_OWNER, SUBJECT_SELF } subject;

#define SUBJECT_FIELD(record, member, otherwise)                                                   \
    WK_CHOICE(record, member, "Entity", .choices = "User|Target|Owner|Self",                       \
              .fallback_text = (otherwise),                                                        \
              .help = "Whom it concerns: who was hit, or the attacker.")

/* The calls of <wildkin/combat.h>, but for those in effects.h. */
wk_aiming aim_attack(wk_combat *service, wk_npc *npc, const wk_attack *attack);
bool can_attack(wk_combat *service, wk_npc *npc);
void start_attack(wk_combat *service, wk_entity attacker, const wk_attack *attack);
bool is_attacking(const wk_combat *service, wk_entity entity);
double cooldown_left(const wk_combat *service, wk_entity entity, wk_name id);
void add_branch(wk_use *use, const wk_interaction *interaction, wk_entity target, bool wait);

void run_remotely(wk_combat *service, wk_entity user, const wk_remote_use *use);

void add_remote_uses(wk_plugin *plugin);
void add_summon_interaction(wk_plugin *plugin);
void add_library(wk_plugin *plugin);
void add_variables(wk_plugin *plugin);
void add_chains(wk_plugin *plugin);
void add_attacks(wk_plugin *plugin);
void add_commands(wk_plugin *plugin);
void add_attack_action(wk_plugin *plugin);
void add_combat_filter(wk_plugin *plugin);
void add_aim_motions(wk_plugin *plugin);
void add_projectiles(wk_plugin *plugin);
void add_projectile_files(wk_plugin *plugin);
void add_effects(wk_plugin *plugin);
void add_effect_files(wk_plugin *plugin);
void add_amounts(wk_plugin *plugin);
void add_flow_interactions(wk_plugin *plugin);
void add_combo_interactions(wk_plugin *plugin);
void add_condition_interactions(wk_plugin *plugin);
void add_selector_interaction(wk_plugin *plugin);
void add_damage_interactions(wk_plugin *plugin);
void add_guard_interaction(wk_plugin *plugin);
void add_entity_interactions(wk_plugin *plugin);
void add_dash_interaction(wk_plugin *plugin);
void add_launch_interactions(wk_plugin *plugin);

#endif
