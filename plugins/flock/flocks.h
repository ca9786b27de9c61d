/* What the flock plugin's files share. A flock is an entity without a body; each member's
 * `group` names it. Both are written only serially, so any NPC may read them as it thinks. */
#ifndef FLOCKS_H
#define FLOCKS_H

#include <wildkin/npc.h>

enum { DEFAULT_GROW_SIZE = 8, LARGEST_FLOCK = 10000 };

typedef struct flock_member {
    wk_entity entity;
    bool joining; /* it has its place, and is admitted as the next tick begins */
} flock_member;

/* What the flock went through in the last tick, which all its members see in this one. */
typedef struct shared_damage {
    wk_entity attacker; /* who did it the most harm */
    wk_entity attacker_of_leader;
    wk_entity victim; /* whom it did the most harm, friends aside */
    wk_entity victim_of_leader;
    wk_entity any_victim;
    wk_entity any_victim_of_leader;
    double taken;
    double dealt;
} shared_damage;

/* One hit of the present tick, which nobody sees yet. */
typedef struct hit {
    wk_entity other;
    double amount;
    bool dealt; /* by a member, rather than to one */
    bool leader;
    bool friendly;
} hit;

typedef struct flock {
    wk_entity leader;
    wk_entity interim_leader; /* stands in while the leader is unloaded */
    wk_list members;          /* flock_member */
    int32_t grow_size;
    bool has_joiners;
    wk_list allowed_roles; /* wk_name */
    wk_list blocked_roles; /* wk_name */
    wk_list hits;
    shared_damage damage;
    wk_list kill_places; /* wk_vec3, the latest last */
} flock;

typedef struct flock_keys {
    wk_list spawn_types; /* wk_name */
    bool spawn_types_random;
    wk_list allowed_roles; /* wk_name */
    bool can_lead;
    bool spares_mates;
    bool corpse_stays;
    double alignment;
    double separation;
    double cohesion;
    double influence_range;
} flock_keys;

typedef struct flocks {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_instructions *instructions;
    wk_npcs *npcs;
    wk_world *world;
    wk_component *flocks;
    const wk_entry *role_keys;
    wk_name target_family;
    wk_list order; /* of wk_entity: scratch for arranging.c */
    struct {
        wk_name joined;
        wk_name left;
        wk_name led;
        wk_name dissolved;
        wk_name unsettled;
        wk_name order;
    } events;
} flocks;

/* Zero when the entity is in no flock, or is gone. */
static inline wk_entity flock_id_of(const flocks *self, wk_entity member)
{
    const wk_creature *creature = wk_creature_of(self->npcs, member);
    return creature && wk_get(self->flocks, creature->group) ? creature->group : 0;
}

static inline flock *flock_of(const flocks *self, wk_entity member)
{
    const wk_creature *creature = wk_creature_of(self->npcs, member);
    return creature ? wk_get(self->flocks, creature->group) : NULL;
}

/* arranging.c; any thread. They start to fetch what the flocks after this one will need. */
void fetch_later_flocks(const flocks *self, const flock *group);
void fetch_later_mates(const flocks *self, const flock *group);

static inline flock *own_flock(const wk_npc *npc)
{
    const flocks *self = wk_instance_of(npc);
    flock *group = wk_get(self->flocks, npc->creature->group);
    /* One member is enough to look ahead. */
    if (group && group->leader == npc->id) {
        fetch_later_flocks(self, group);
    }
    return group;
}

static inline wk_entity acting_leader(const flock *group)
{
    return group->interim_leader ? group->interim_leader : group->leader;
}

static inline flock_member *member_at(const flock *group, uint32_t index)
{
    return &WK_ITEMS(flock_member, group->members)[index];
}

/* NULL for a player, or an NPC that is parked. */
static inline const flock_keys *flock_keys_of(const flocks *self, wk_entity entity)
{
    const wk_role *role = wk_role_of(self->npcs, entity);
    return role ? wk_keys_of(role, self->role_keys) : NULL;
}

/* membership.c; all serial. */
wk_entity found_flock(flocks *self, wk_entity leader, const flock_keys *rules);
void add_member(flocks *self, wk_entity flock_id, wk_entity entity, bool at_once);
void leave_flock(flocks *self, wk_entity entity);
void dissolve_flock(flocks *self, wk_entity flock_id);
void copy_names(wk_plugin *plugin, const wk_list *from, wk_list *to);

/* joining.c */
/* Why the flock would turn the entity away, or NULL. Any thread. */
const char *reason_to_refuse(const flocks *self, const flock *group, wk_entity entity);
/* Fails the running command, for one who is in no flock. */
wk_status refuse_loner(wk_plugin *plugin, wk_entity entity);

/* spawning.c: the `build` and the `notify` of the role keys. */
void check_mates(wk_reader *reader, void *config);
void build_mates(wk_npc *npc, const void *config, void *state, wk_moment moment);

/* damage.c; any thread. */
bool is_friend(const flocks *self, const wk_npc *npc, wk_entity other);

void add_membership(wk_plugin *plugin);
void add_joining(wk_plugin *plugin);
void add_spawning(wk_plugin *plugin);
void add_damage(wk_plugin *plugin);
void add_orders(wk_plugin *plugin);
void add_sensors(wk_plugin *plugin);
void add_steering(wk_plugin *plugin);
void add_reports(wk_plugin *plugin);
void add_arranging(wk_plugin *plugin);

#endif
