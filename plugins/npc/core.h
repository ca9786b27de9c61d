/* What the files of the plugin's core share: roles in use, and each file's few entry points. */
#ifndef NPC_CORE_H
#define NPC_CORE_H

#include "npcs.h"
#include "records.h"

#include <limits.h>
#include <support/ticks.h>
#include <wildkin/instruction/roles.h>

/* Remembers a small answer for each live role. Any thread may fill it, since all would write the
 * same; roles that share an entry take turns. */
#define MEMO_ENTRIES 256
#define MEMO_ANSWER_BITS 4
typedef struct role_memo {
    uint32_t entries[MEMO_ENTRIES];
} role_memo;

/* The keys of a role that this plugin reads. */
typedef struct role_values {
    wk_common_keys traits; /* first, for wk_common_keys_of */
    wk_list display_names;
    wk_text name_key;
    wk_list harmless_groups;
    double death_seconds;
    double despawn_seconds;
    double lock_seconds;
    wk_attitude player_attitude;
    wk_attitude npc_attitude;
    wk_asset_ref attitudes;
    bool is_memory;
    wk_name memory_category;
    wk_text memory_name;
    int32_t memory_trigger;
    double memory_range;
    wk_list hidden_displays;
    bool fixed_knockback;
    bool always_hurt;
    bool heeds_dead;     /* it has an IsDead filter, so its target slots hold on to the dead */
    bool filter_on_dead; /* while reading: one has been built, and its sensor has not */

    role_memo *attitude_memo;
    struct search *searches;    /* of its entity sensors, chained */
    struct spawning *spawnings; /* of its Spawn actions, chained */
} role_values;

/* A role that some NPC has had since the plugin started. Players count as role zero. */
typedef struct live_role {
    wk_name id;
    uint32_t index;
    const char *spelling;
    const wk_role *variations[WK_ROLE_VARIATIONS]; /* NULL if not in use, or broken */
    const char *problem;                           /* why its NPCs are parked */
    uint32_t parked;
    bool failure_logged;
} live_role;

typedef enum entity_event_type {
    ENTITY_EVENT_DEATH,
    ENTITY_EVENT_INTERACTION,
    ENTITY_EVENT_DAMAGE
} entity_event_type;

static inline const role_values *values_of(const npc_plugin *self, const wk_role *role)
{
    return wk_keys_of(role, self->service.role_keys);
}

static inline life *life_of(const wk_npc *npc)
{
    return (life *)npc->mind;
}

/* The last tick of something that begins now and lasts for `seconds`, or WK_FOREVER. */
static inline int64_t last_tick_of(const npc_plugin *self, double seconds)
{
    return seconds < 0 ? INT64_MAX : present_tick(self) + nearest_ticks(seconds);
}

static inline double distance_to(const wk_npc *npc, wk_vec3 position)
{
    return wk_distance(npc->body->position, position);
}

static inline bool is_creative(const npc_plugin *self, wk_entity entity)
{
    const wk_player *player = wk_player_of(self->world, entity);
    return player && player->mode == WK_CREATIVE;
}

static inline wk_entity *target_at(const wk_npc *npc, uint32_t index)
{
    return (wk_entity *)(void *)(npc->memory + npc->role->target_offsets[index]);
}

/* For the `slots` of a kill. Slots beyond its width share bits with earlier ones. */
static inline uint64_t slot_bit(uint32_t index)
{
    return (uint64_t)1 << index % (sizeof(uint64_t) * CHAR_BIT);
}

/* Gone, or a dead creature. An item is neither while it lies there. */
static inline bool is_lost(const npc_plugin *self, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    return creature ? !creature->alive : !wk_entity_exists(self->plugin, entity);
}

/* Negative while there is none. */
static inline int32_t memo_answer(const role_memo *memo, const live_role *role)
{
    uint32_t entry = __atomic_load_n(&memo->entries[role->index % MEMO_ENTRIES], __ATOMIC_RELAXED);
    bool known = entry >> MEMO_ANSWER_BITS == role->index + 1;
    return known ? (int32_t)(entry & ((1U << MEMO_ANSWER_BITS) - 1)) : -1;
}

static inline void memo_keep(role_memo *memo, const live_role *role, int32_t answer)
{
    uint32_t entry = (role->index + 1) << MEMO_ANSWER_BITS | (uint32_t)answer;
    __atomic_store_n(&memo->entries[role->index % MEMO_ENTRIES], entry, __ATOMIC_RELAXED);
}

/* live_roles.c */
void add_live_roles(wk_plugin *plugin);
wk_status find_roles_in_use(npc_plugin *self);
void free_live_roles(npc_plugin *self);
/* Gives the role an entry, without building it. Serial. */
live_role *make_live(npc_plugin *self, wk_name id);
/* Builds the role and makes it live. Serial. NULL, with `problem` set, when it cannot be built. */
const wk_role *use_role(npc_plugin *self, wk_name id, uint32_t variation, const char **problem);
/* For an action about to use a role. NULL if it cannot be built, which the log says once. */
const wk_role *role_for_action(npc_plugin *self, wk_name id, const wk_npc *user);

/* Never NULL for a creature's role. Any thread. */
static inline live_role *live_role_of(const npc_plugin *self, wk_name id)
{
    return id < self->live_by_name.count ? WK_ITEMS(live_role *, self->live_by_name)[id] : NULL;
}

/* NULL for a player, or an NPC that is parked. */
static inline const wk_role *running_role(const npc_plugin *self, const wk_creature *creature)
{
    const live_role *live = live_role_of(self, creature->role);
    return live ? live->variations[(uint8_t)creature->variation % WK_ROLE_VARIATIONS] : NULL;
}

/* presentation/animation_names.c, for an element with the attribute Animation. */
void check_animation_exists(wk_reader *reader, wk_name animation);

/* role_keys.c */
void add_role_keys(wk_plugin *plugin);
wk_text draw_name(npc_plugin *self, const wk_role *role, wk_entity entity);
/* For a build callback: reports an attribute that names no spawnable role. */
void check_role_exists(wk_reader *reader, wk_level level, const char *attribute, wk_name id);

/* records.c */
void add_records(wk_plugin *plugin);
/* For state from a file: all other code takes it that a creature has its other components. */
wk_status require_whole_creatures(npc_plugin *self);

/* think.c */
void add_thinking(wk_plugin *plugin);
bool open_npc(wk_npcs *npcs, wk_entity entity, wk_npc *npc);
/* Like wk_found_entity, and notes what kind of target it is. False too for an undetectable player.
 */
bool find_entity(const wk_npc *npc, wk_entity entity, wk_info *found);
/* NULL unless the entity is a running NPC. */
const wk_role_state *role_state_of(npc_plugin *self, wk_entity entity);
/* These two are serial, survive a faulting mod, and pass over what is not a running NPC. */
void tell_npc(npc_plugin *self, wk_entity entity, wk_moment moment);
void stop_motions(npc_plugin *self, wk_entity entity, wk_stop_reason reason);

/* throttling.c: whether the NPC sits this tick out. Once a think, if `far_interval` is above 1. */
bool is_throttled(const npc_plugin *self, const wk_npc *npc);

/* hooks.c: each calls the hooks of that name, and survives those that fault. */
wk_status hook_spawn_group(npc_plugin *self, const wk_spawn_request *request, wk_list *ids);
void hook_join_group(npc_plugin *self, wk_entity member, wk_entity other);
bool hook_find_spot(npc_plugin *self, const wk_role *role, wk_vec3 *position);
bool hook_hurts_friend(npc_plugin *self, wk_damage *damage);
bool hook_allow_damage(npc_plugin *self, wk_damage *damage);
bool hook_change_damage(npc_plugin *self, wk_damage *damage);
/* Zero when no hook knows. */
double hook_gravity(npc_plugin *self, wk_entity entity);
void hook_spawned(npc_plugin *self, wk_entity entity);
void hook_removing(npc_plugin *self, wk_entity entity);
bool hook_remove_group(npc_plugin *self, wk_entity entity);

/* providers.c */
void add_providers(wk_plugin *plugin);
wk_status provide_part(wk_npcs *npcs, wk_plugin *provider, wk_npc_part part, const void *table,
                       size_t size);
bool find_block(wk_npc *npc, wk_name block, double range, wk_vec3 *position);

/* life_cycle.c */
void add_life_cycle(wk_plugin *plugin);
/* Gives the NPC fresh memory in the role's start state, without telling its elements. */
void begin_role(npc_plugin *self, wk_entity entity, const wk_role *role);
/* Drops the memory of the role that the creature names, running or not. */
void drop_role_memory(npc_plugin *self, wk_entity entity);

/* damage.c */
void add_damage(wk_plugin *plugin);
/* For a living creature, a puppet too. */
void die_at_once(npc_plugin *self, wk_entity entity, wk_entity killer);

/* puppets.c */
void add_puppets(wk_plugin *plugin);
wk_puppet *set_puppet(wk_npcs *npcs, wk_entity entity, double health, double max_health);
void hurt(wk_npcs *npcs, wk_entity issuer, const wk_damage *damage);
void hurt_over_time(wk_npcs *npcs, wk_entity issuer, const wk_damage *damage);
void set_invulnerable(wk_npcs *npcs, wk_entity entity, bool invulnerable);
bool is_invulnerable(const wk_npcs *npcs, wk_entity entity);
void kill_creature(wk_npcs *npcs, wk_entity entity, wk_entity killer);

/* stats.c */
void add_stats(wk_plugin *plugin);
void find_stats(npc_plugin *self);
/* Has the stats regenerate that do so without ever having been changed. Serial. */
void keep_drifting_stats(npc_plugin *self, wk_entity entity);
/* Gives the creature the maximum that its role and scale call for, keeping its share of it. */
void fit_health(const npc_plugin *self, wk_entity entity);
/* Like wk_stat_of, with what the NPC has done to its own stats in this tick. */
wk_stat stat_seen_by(const wk_npc *npc, wk_entity entity, wk_name stat);

/* regeneration.c */
void add_regeneration(wk_plugin *plugin);
/* The creature has just been hurt. Serial. */
void restart_regeneration(npc_plugin *self, wk_entity entity);

/* groups.c */
void add_groups(wk_plugin *plugin);
bool role_in_group(const wk_asset_ref *group, wk_name asker, const live_role *role);
bool faction_in_group(const wk_asset_ref *group, wk_name faction);
bool named_role_in_group(wk_npcs *npcs, const wk_asset_ref *group, wk_name role);
bool entity_in_group(const wk_npcs *npcs, const wk_asset_ref *group, wk_name asker,
                     wk_entity entity);

/* attitudes.c */
void add_attitudes(wk_plugin *plugin);
wk_attitude attitude_to(const wk_npc *npc, wk_entity other);
wk_attitude attitude_between_roles(const npc_plugin *self, const wk_role *role,
                                   const live_role *other);
const char *attitude_word(wk_attitude attitude);
wk_name faction_of(const wk_npcs *npcs, wk_entity entity);
void set_faction(wk_npcs *npcs, wk_entity entity, wk_name faction);
void override_attitude(const wk_npc *npc, wk_entity other, wk_attitude attitude, double seconds);
void expire_overrides(const wk_npc *npc);
void bind_summon(npc_plugin *self, wk_entity summon, wk_entity owner);
void rally_summons(npc_plugin *self, wk_entity owner, wk_entity attacker);

/* marks.c */
void add_marks(wk_plugin *plugin);
void set_mark(const wk_npc *npc, wk_entity entity, wk_name type, int32_t priority, double seconds);
const wk_list *marks_of(const wk_npc *npc);
void expire_marks(const wk_npc *npc);

/* messages.c */
void add_messages(wk_plugin *plugin);
bool send_message(wk_npcs *npcs, wk_entity receiver, wk_name message, wk_entity about,
                  double seconds);

void broadcast_message(wk_npcs *npcs, const wk_broadcast *given);

/* entity_events.c */
void add_entity_events(wk_plugin *plugin);
void find_roles_in_entity_events(npc_plugin *self);
void free_entity_event_index(npc_plugin *self);
void post_entity_event(npc_plugin *self, entity_event_type type, wk_entity subject,
                       wk_entity actor);

/* children.c and spawn_action.c */
void add_spawn_queues(wk_plugin *plugin);
void add_spawn_action(wk_plugin *plugin);
/* Spawns at once all that the NPC still has to spawn. Serial. */
void spawn_all_children(npc_plugin *self, wk_entity parent);

/* candidate_sets.c */
void add_candidate_sets(wk_plugin *plugin);
void free_candidate_sets(npc_plugin *self);

/* Shared by sensors that have MinRange and Range, or Filters. */
void check_range_order(wk_reader *reader, double min_range, double range);
void explain_range(wk_npc *npc, double min_range, double range);
/* NULL if the entity passes; otherwise the filter's name, which is known only while tracing. */
const char *refusing_filter(wk_npc *npc, const wk_list *filters, wk_entity entity);

/* For the build of a sensor with Filters: whether IsDead is among them, however deep. */
bool filters_heed_dead(wk_reader *reader);

/* The other families of elements. */
void add_entity_sensors(wk_plugin *plugin);
void add_count_sensor(wk_plugin *plugin);
void add_entity_filters(wk_plugin *plugin);
void add_role_filters(wk_plugin *plugin);
void add_damage_sensors(wk_plugin *plugin);
void add_position_elements(wk_plugin *plugin);
void add_position_sets(wk_plugin *plugin);
void add_time_elements(wk_plugin *plugin);
void add_life_actions(wk_plugin *plugin);
void add_target_elements(wk_plugin *plugin);
void add_stat_elements(wk_plugin *plugin);
void add_eval_sensor(wk_plugin *plugin);
void add_sky_sensors(wk_plugin *plugin);
void add_looks(wk_plugin *plugin);
void add_cues(wk_plugin *plugin);

/* commands.c, positions.c, selectors.c, reports.c, functions.c */
void add_commands(wk_plugin *plugin);
void add_positions(wk_plugin *plugin);
void add_selectors(wk_plugin *plugin);
void add_reports(wk_plugin *plugin);
/* NULL for a player. */
const char *role_spelling(const npc_plugin *self, const wk_creature *creature);
void add_functions(wk_plugin *plugin);

#endif
