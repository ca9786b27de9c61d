/* Who may join whom, and the actions and commands that join and leave. */
#include "flocks.h"

#include <support/lists.h>

/* The bits of a `manner` of joining. */
enum { JOIN_FORCED = 1 << 0, JOIN_AT_ONCE = 1 << 1 };

const char *reason_to_refuse(const flocks *self, const flock *group, wk_entity entity)
{
    wk_name role = wk_creature_of(self->npcs, entity)->role;
    if (group->members.count >= (uint32_t)group->grow_size) {
        return "the flock has reached its MaxGrowSize";
    }
    if (role && holds_name(&group->blocked_roles, role)) {
        return "its role is among the flock's BlockedRoles";
    }
    if (role && !holds_name(&group->allowed_roles, role)) {
        return "its role is not in the FlockAllowedNPC of the flock's founder";
    }
    return NULL;
}

static const char *reason_it_cannot_join(const flocks *self, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(self->npcs, entity);
    const wk_player *player = wk_player_of(self->world, entity);
    if (!creature || !creature->alive) {
        return "only living NPCs and players can join a flock";
    }
    return player && player->mode != WK_ADVENTURE ? "a player must be in adventure mode" : NULL;
}

/* A player always leads. */
static int claim_to_lead(const flocks *self, wk_entity entity)
{
    const flock_keys *keys = flock_keys_of(self, entity);
    return wk_player_of(self->world, entity) ? 2 : keys && keys->can_lead;
}

/* What a join comes to: `newcomer` enters `flock`, or else a new one under `leader`. With no
 * newcomer, nothing is to be done. */
typedef struct joining {
    wk_entity newcomer;
    wk_entity flock;
    wk_entity leader;
    const char *refusal;
} joining;

static joining plan_existing(const flocks *self, wk_entity flock_id, wk_entity entity, bool forced)
{
    const char *reason =
        forced ? NULL : reason_to_refuse(self, wk_get(self->flocks, flock_id), entity);
    return reason ? (joining){.refusal = reason} : (joining){entity, flock_id, 0, NULL};
}

static joining plan_new(const flocks *self, wk_entity joiner, wk_entity other, bool forced)
{
    int own_claim = claim_to_lead(self, joiner);
    int other_claim = claim_to_lead(self, other);
    wk_entity leader = other_claim > own_claim ? other : joiner;
    wk_entity follower = other_claim > own_claim ? joiner : other;
    if (!forced && own_claim == 0 && other_claim == 0) {
        return (joining){.refusal = "neither role has FlockCanLead"};
    }
    const flock_keys *rules = forced ? NULL : flock_keys_of(self, leader);
    if (rules && !holds_name(&rules->allowed_roles, wk_creature_of(self->npcs, follower)->role)) {
        return (joining){.refusal = "the follower's role is not in the leader's FlockAllowedNPC"};
    }
    return (joining){follower, 0, leader, NULL};
}

/* It only reads, so any thread may ask. */
static joining plan_join(const flocks *self, wk_entity joiner, wk_entity other, bool forced)
{
    const char *unfit = reason_it_cannot_join(self, joiner);
    unfit = unfit ? unfit : reason_it_cannot_join(self, other);
    if (unfit || joiner == other) {
        return (joining){.refusal = unfit ? unfit : "nobody can join themselves"};
    }
    wk_entity own = flock_id_of(self, joiner);
    wk_entity theirs = flock_id_of(self, other);
    if (own && theirs) {
        return (joining){.refusal = own == theirs ? NULL : "both are in flocks already"};
    }
    if (own) {
        return plan_existing(self, own, other, forced);
    }
    return theirs ? plan_existing(self, theirs, joiner, forced)
                  : plan_new(self, joiner, other, forced);
}

/* Puts the two in one flock. Gives NULL, or why they cannot be. */
static const char *bring_together(flocks *self, wk_entity joiner, wk_entity other, uint32_t manner)
{
    joining plan = plan_join(self, joiner, other, manner & JOIN_FORCED);
    if (plan.leader) {
        const flock_keys *rules = flock_keys_of(self, plan.leader);
        plan.flock =
            found_flock(self, plan.leader, rules ? rules : flock_keys_of(self, plan.newcomer));
    }
    if (plan.newcomer) {
        add_member(self, plan.flock, plan.newcomer, manner & JOIN_AT_ONCE);
    }
    return plan.refusal;
}

typedef struct join_config {
    bool force;
} join_config;

static const wk_field join_fields[] = {
    WK_BOOL(join_config, force, "ForceJoin",
            .help = "Join whatever the flock's size and whichever roles it allows."),
};

/* Many roles ask in every tick and are refused in every tick, which need not hold up the serial
 * phase. So a join is judged first by the flocks as the tick found them. */
static wk_progress ask_to_join(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const join_config *join = config;
    const flocks *self = wk_instance_of(npc);
    /* One that is in a flock may have asked to leave it, earlier in this tick. */
    bool may_have_left = flock_id_of(self, npc->id) != 0;
    if (may_have_left || plan_join(self, npc->id, info->entity, join->force).newcomer) {
        wk_apply_later(npc, info);
    }
    return WK_DONE;
}

static void apply_join(wk_npc *npc, const void *config, const wk_info *info)
{
    const join_config *join = config;
    bring_together(wk_instance_of(npc), npc->id, info->entity, join->force ? JOIN_FORCED : 0);
}

static void apply_leave(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)config;
    (void)info;
    leave_flock(wk_instance_of(npc), npc->id);
}

static void join_spawned(wk_plugin *plugin, wk_entity member, wk_entity other)
{
    bring_together(plugin->instance, member, other, JOIN_FORCED | JOIN_AT_ONCE);
}

typedef struct join_arguments {
    wk_entity who;
    wk_entity other;
    bool force;
} join_arguments;

static const wk_field join_argument_fields[] = {
    WK_ENTITY(join_arguments, who, "who", .required = true, .help = "An NPC or player."),
    WK_ENTITY(join_arguments, other, "other", .required = true, .help = "Whom it joins."),
    WK_BOOL(join_arguments, force, "force", .keyword = true, .help = "As ForceJoin does."),
};

static const wk_field member_argument_fields[] = {
    WK_ENTITY(join_arguments, who, "who", .required = true, .help = "A member of a flock."),
};

static wk_status run_join(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const join_arguments *given = arguments;
    uint32_t manner = JOIN_AT_ONCE | (given->force ? JOIN_FORCED : 0);
    const char *reason = bring_together(plugin->instance, given->who, given->other, manner);
    wk_put_entity(reply, "flock", flock_id_of(plugin->instance, given->who));
    return reason ? wk_fail(plugin, "they cannot join: %s", reason) : WK_OK;
}

wk_status refuse_loner(wk_plugin *plugin, wk_entity entity)
{
    return wk_fail(plugin, "entity %llu is in no flock", wk_entity_number(entity));
}

static wk_status run_leave(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_entity who = ((const join_arguments *)arguments)->who;
    wk_entity flock_id = flock_id_of(plugin->instance, who);
    wk_put_entity(reply, "flock", flock_id);
    leave_flock(plugin->instance, who);
    return flock_id ? WK_OK : refuse_loner(plugin, who);
}

static wk_status run_disband(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    flocks *self = plugin->instance;
    wk_entity who = ((const join_arguments *)arguments)->who;
    wk_entity flock_id = flock_id_of(self, who);
    if (!flock_id) {
        return refuse_loner(plugin, who);
    }
    wk_put_entity(reply, "flock", flock_id);
    dissolve_flock(self, flock_id);
    return WK_OK;
}

void add_joining(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "JoinFlock", .config = WK_LAYOUT(join_config, join_fields),
                  .needs = WK_LIVING_TARGET, .run = ask_to_join, .apply = apply_join,
                  .help = "Ends up in one flock with the target: its own, theirs or a new one.");
    WK_ADD_ACTION(plugin, .name = "LeaveFlock", .apply = apply_leave,
                  .help = "Leaves its flock, if it has one.");
    WK_ADD_NPC_HOOKS(plugin, .name = "flock joining", .join_group = join_spawned);
    WK_ADD_COMMAND(plugin, .name = "join", .run = run_join,
                   .config = WK_LAYOUT(join_arguments, join_argument_fields),
                   .help = "Puts two in one flock, by the rules of JoinFlock.");
    WK_ADD_COMMAND(plugin, .name = "leave", .run = run_leave,
                   .config = WK_LAYOUT(join_arguments, member_argument_fields),
                   .help = "Takes a member out of its flock.");
    WK_ADD_COMMAND(plugin, .name = "disband", .run = run_disband,
                   .config = WK_LAYOUT(join_arguments, member_argument_fields),
                   .help = "Removes the flock of this member, and so frees them all.");
}
