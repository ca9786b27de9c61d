/* The Flock body motion: cohesion, separation, alignment, and a pull towards the leader. */
#include "flocks.h"

/* A larger flock is sampled through the neighbour grid, so that its cost stays linear. */
enum { MOST_MATES_HEEDED = 16 };

#define LEADER_WEIGHT 0.5
/* Unit vectors alone set no scale: the inward pulls would win at any spacing and press the flock
 * into a point. So they fade as the nearest mate comes within this many blocks. */
#define ELBOW_ROOM 3.0
/* Below this mean speed, in blocks a second, alignment fades, so that a flock can come to rest. */
#define DRIFTING_SPEED 4.0

typedef struct influence {
    wk_vec3 offsets;
    wk_vec3 push;
    wk_vec3 velocities;
    double nearest_squared;
    uint32_t mates;
} influence;

static inline void heed(influence *sum, const wk_body *own, const wk_body *mate, double range)
{
    wk_vec3 offset = wk_sub(mate->position, own->position);
    double squared = wk_dot(offset, offset);
    if (squared > range * range || mate->unloaded || mate->intangible) {
        return;
    }
    sum->offsets = wk_add(sum->offsets, offset);
    sum->velocities = wk_add(sum->velocities, mate->velocity);
    sum->nearest_squared = squared < sum->nearest_squared ? squared : sum->nearest_squared;
    sum->mates++;
    if (squared > 1e-12) {
        sum->push = wk_sub(sum->push, wk_scale(offset, 1 / (squared * sqrt(squared))));
    }
}

static void heed_members(const wk_npc *npc, const flock *group, double range, influence *sum)
{
    /* The last member looks ahead, since a leader seldom has this motion. */
    uint32_t count = group->members.count;
    if (count > 0 && member_at(group, count - 1)->entity == npc->id) {
        fetch_later_mates(wk_instance_of(npc), group);
    }
    for (uint32_t i = 0; i < count; i++) {
        const wk_body *mate = wk_body_of(npc->world, member_at(group, i)->entity);
        if (mate && mate != npc->body) {
            heed(sum, npc->body, mate, range);
        }
    }
}

static void heed_neighbours(const wk_npc *npc, double range, influence *sum)
{
    wk_neighbour near[MOST_MATES_HEEDED];
    wk_query query = {WK_BODY_NPC, npc->body->position, range, .except = npc->id};
    uint32_t count = wk_nearby(npc->world, &query, near, MOST_MATES_HEEDED);
    for (uint32_t i = 0; i < count; i++) {
        if (wk_creature_of(npc->npcs, near[i].entity)->group == npc->creature->group) {
            heed(sum, npc->body, wk_body_of(npc->world, near[i].entity), range);
        }
    }
}

static inline wk_vec3 weighted(wk_vec3 direction, double weight)
{
    return wk_scale(wk_normalize(direction), weight);
}

static wk_progress steer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    const flock *group = own_flock(npc);
    if (!group) {
        WK_FOUND(npc, "it is in no flock");
        return WK_DONE;
    }
    const flocks *self = wk_instance_of(npc);
    const flock_keys *keys = wk_keys_of(npc->role, self->role_keys);
    influence sum = {.nearest_squared = ELBOW_ROOM * ELBOW_ROOM};
    if (group->members.count <= MOST_MATES_HEEDED + 1) {
        heed_members(npc, group, keys->influence_range, &sum);
    } else {
        heed_neighbours(npc, keys->influence_range, &sum);
    }
    const wk_body *leader = wk_body_of(npc->world, acting_leader(group));
    wk_vec3 to_leader = leader ? wk_sub(leader->position, npc->body->position) : wk_vec(0, 0, 0);
    wk_vec3 inward =
        wk_add(weighted(sum.offsets, keys->cohesion), weighted(to_leader, LEADER_WEIGHT));
    wk_vec3 drift = wk_scale(sum.velocities, sum.mates ? 1.0 / sum.mates : 0);
    double haste = fmin(wk_length(drift) / DRIFTING_SPEED, 1);

    wk_vec3 wish = wk_scale(inward, sqrt(sum.nearest_squared) / ELBOW_ROOM);
    wish = wk_add(wish, weighted(sum.push, keys->separation));
    wish = wk_add(wish, weighted(drift, keys->alignment * haste));
    wk_steering *steering = wk_steering_of(npc);
    steering->velocity = wk_dot(wish, wish) > 1 ? wk_normalize(wish) : wish;
    steering->turn = drift.x * drift.x + drift.z * drift.z > 0.01;
    steering->yaw = steering->turn ? (float)wk_yaw_of(drift) : 0;
    WK_FOUND(npc, "%u mates within %g", sum.mates, keys->influence_range);
    return WK_RUNNING;
}

void add_steering(wk_plugin *plugin)
{
    WK_ADD_BODY_MOTION(plugin, .name = "Flock", .steer = steer,
                       .help = "Moves with its flock, by the role's Flock weights.");
}
