/* What roles can ask about flocks: three sensors, the Flock filter and the FlockSize condition. */
#include "flocks.h"

#include <wildkin/evaluator.h>

static const flock *flock_or_explain(wk_npc *npc)
{
    const flock *group = own_flock(npc);
    if (!group) {
        WK_FOUND(npc, "it is in no flock");
    }
    return group;
}

static bool leader_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    const flock *group = flock_or_explain(npc);
    if (!group || !wk_found_entity(npc, acting_leader(group), found)) {
        return false;
    }
    WK_FOUND(npc, "the leader is %.1f away", wk_distance(found->position, npc->body->position));
    return true;
}

typedef struct damage_config {
    bool leader_only;
} damage_config;

static const wk_field damage_fields[] = {
    WK_BOOL(damage_config, leader_only, "LeaderOnly", .fallback = true,
            .help = "Only hits to the leader count."),
};

static bool damage_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    bool leader_only = ((const damage_config *)config)->leader_only;
    const flock *group = flock_or_explain(npc);
    if (!group) {
        return false;
    }
    WK_FOUND(npc, "the flock took %g damage in the last tick", group->damage.taken);
    WK_WANTED(npc, leader_only ? "a hit to the leader" : "a hit to any member");
    wk_entity attacker = leader_only ? group->damage.attacker_of_leader : group->damage.attacker;
    return attacker && wk_found_entity(npc, attacker, found);
}

typedef enum striker { STRIKER_LEADER, STRIKER_SELF, STRIKER_FLOCK } striker;

typedef struct inflicted_config {
    striker by;
    bool friendly_fire;
} inflicted_config;

static const wk_field inflicted_fields[] = {
    WK_CHOICE(inflicted_config, by, "Target", .choices = "FlockLeader|Self|Flock",
              .fallback_text = "Self", .help = "Whose hits count."),
    WK_BOOL(inflicted_config, friendly_fire, "FriendlyFire",
            .help = "Hits to flock mates and friends count too."),
};

static wk_entity own_victim(const wk_npc *npc, bool friends_count)
{
    const wk_damage_record *record = wk_damage_record_of(npc->npcs, npc->id);
    wk_entity victim = record ? record->victim : 0;
    return victim && (friends_count || !is_friend(wk_instance_of(npc), npc, victim)) ? victim : 0;
}

static wk_entity victim_of(wk_npc *npc, const inflicted_config *wanted)
{
    if (wanted->by == STRIKER_SELF) {
        return own_victim(npc, wanted->friendly_fire);
    }
    const flock *group = flock_or_explain(npc);
    if (!group) {
        return 0;
    }
    const shared_damage *damage = &group->damage;
    if (wanted->by == STRIKER_LEADER) {
        return wanted->friendly_fire ? damage->any_victim_of_leader : damage->victim_of_leader;
    }
    return wanted->friendly_fire ? damage->any_victim : damage->victim;
}

static bool inflicted_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    WK_FOUND(npc, "no such hit in the last tick");
    wk_entity victim = victim_of(npc, config);
    if (victim) {
        WK_FOUND(npc, "entity %llu was hurt", wk_entity_number(victim));
    }
    return victim && wk_found_entity(npc, victim, found);
}

typedef enum standing { IS_LEADER, IS_FOLLOWER, IS_NOT_MEMBER, IS_MEMBER, IS_ANY } standing;
typedef enum player_standing { WITHOUT_PLAYER, WITH_PLAYER, ANY_PLAYERS } player_standing;

typedef struct filter_config {
    standing status;
    player_standing player_status;
    wk_range size;
    bool must_have_room;
    bool tests_size;
} filter_config;

static const wk_field filter_fields[] = {
    WK_CHOICE(filter_config, status, "FlockStatus",
              .choices = "Leader|Follower|NotMember|Member|Any", .fallback_text = "Any",
              .help = "The candidate's place in a flock."),
    WK_CHOICE(filter_config, player_status, "FlockPlayerStatus", .choices = "NotMember|Member|Any",
              .fallback_text = "Any", .help = "Whether a player is in the candidate's flock."),
    WK_RANGE(filter_config, size, "Size", .fallback_text = "",
             .help = "How many its flock must have; a loner has 1."),
    WK_BOOL(filter_config, must_have_room, "CheckCanJoin",
            .help = "The candidate's flock must be one that this NPC may join."),
};

static void build_filter(wk_reader *reader, void *config)
{
    filter_config *filter = config;
    filter->tests_size = filter->size.max > 0 || wk_written(reader, "Size");
}

static bool has_standing(const flock *group, wk_entity entity, standing wanted)
{
    switch (wanted) {
    case IS_LEADER:
        return group && acting_leader(group) == entity;
    case IS_FOLLOWER:
        return group && acting_leader(group) != entity;
    case IS_NOT_MEMBER:
        return !group;
    case IS_MEMBER:
        return group != NULL;
    default:
        return true;
    }
}

static uint32_t size_of(const flock *group)
{
    return group ? group->members.count : 1;
}

static void explain_filter(wk_npc *npc, const filter_config *filter, const flock *group,
                           wk_entity candidate)
{
    static const char *const standings[] = {"a leader", "a follower", "a loner", "a member",
                                            "anyone"};
    static const char *const company[] = {", with no player", ", with a player", ""};
    if (group) {
        WK_FOUND(npc, "it %s a flock of %u",
                 has_standing(group, candidate, IS_FOLLOWER) ? "follows in" : "leads",
                 size_of(group));
    } else {
        WK_FOUND(npc, "it is in no flock");
    }
    if (filter->tests_size) {
        WK_WANTED(npc, "%s%s; Size is %g to %g", standings[filter->status],
                  company[filter->player_status], filter->size.min, filter->size.max);
    } else {
        WK_WANTED(npc, "%s%s%s", standings[filter->status], company[filter->player_status],
                  filter->must_have_room ? ", in a flock that may be joined" : "");
    }
}

static bool filter_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const filter_config *filter = config;
    const flocks *self = wk_instance_of(npc);
    const flock *group = candidate == npc->id ? own_flock(npc) : flock_of(self, candidate);
    if (wk_is_traced(npc)) {
        explain_filter(npc, filter, group, candidate);
    }
    if (!has_standing(group, candidate, filter->status) ||
        (filter->tests_size && !wk_in_range(size_of(group), filter->size))) {
        return false;
    }
    /* A player always leads, so the leader alone tells whether there is one. */
    if (filter->player_status != ANY_PLAYERS &&
        (group && wk_player_of(self->world, group->leader)) !=
            (filter->player_status == WITH_PLAYER)) {
        return false;
    }
    return !filter->must_have_room || (group && !reason_to_refuse(self, group, npc->id));
}

static double size_input(wk_npc *npc, const void *config, const wk_situation *situation)
{
    (void)config;
    (void)situation;
    return size_of(own_flock(npc));
}

void add_sensors(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "FlockLeader", .provides = WK_LIVING_TARGET,
                  .matches = leader_matches, .help = "It is in a flock; finds the leader.");
    WK_ADD_SENSOR(plugin, .name = "FlockCombatDamage", .provides = WK_LIVING_TARGET,
                  .config = WK_LAYOUT(damage_config, damage_fields), .matches = damage_matches,
                  .help = "Its flock was struck in the last tick; finds the worst attacker.");
    WK_ADD_SENSOR(plugin, .name = "InflictedDamage", .provides = WK_LIVING_TARGET,
                  .config = WK_LAYOUT(inflicted_config, inflicted_fields),
                  .matches = inflicted_matches,
                  .help = "It or its flock hurt someone in the last tick; finds the worst hit.");
    WK_ADD_FILTER(plugin, .name = "Flock", .config = WK_LAYOUT(filter_config, filter_fields),
                  .build = build_filter, .passes = filter_passes,
                  .help = "Tests the candidate's flock, and its place in it.");
    WK_ADD_CONDITION(plugin, .name = "FlockSize", .input = size_input,
                     .help = "How many its flock has; 1 for a loner.");
}
