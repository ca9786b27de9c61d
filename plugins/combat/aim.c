/* Turns an attacker towards its target: before the attack starts, and while it runs. */
#include "aim.h"

#define DEFAULT_CONE 30.0
#define DASH_CONE 10.0

static bool find_aim_point(const combat *self, const wk_body *own, const wk_attack *attack,
                           wk_vec3 *point)
{
    const wk_body *target = wk_body_of(self->world, attack->target);
    *point = target ? point_to_hit(target, wk_eyes_of(own).y) : attack->position;
    return target ? target != own : attack->has_position;
}

static wk_aim aim_along(const combat *self, const wk_body *own, wk_vec3 line)
{
    double yaw = wk_length(wk_flatten(line)) < TOUCHING ? own->yaw : wk_yaw_of(line);
    return (wk_aim){current_tick(self) + AIM_TICKS, (float)yaw, (float)pitch_of(line)};
}

typedef struct line_of_fire {
    wk_npc *npc;
    wk_entity target;
    wk_vec3 from;
    wk_vec3 to;
} line_of_fire;

static bool is_friend_across(void *context, const wk_neighbour *candidate)
{
    const line_of_fire *line = context;
    const wk_body *body = wk_body_of(line->npc->world, candidate->entity);
    double share = line_meets_body(line->from, line->to, body, 0);
    /* One that it stands inside, as happens in a crowd, is not in the way. */
    if (candidate->entity == line->target || share == 0 || share > 1) {
        return false;
    }
    wk_attitude attitude = wk_attitude_to(line->npc, candidate->entity);
    return attitude == WK_FRIENDLY || attitude == WK_REVERED;
}

static bool any_friend_in_line(line_of_fire *line)
{
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = wk_scale(wk_add(line->from, line->to), 0.5),
                      .range = wk_distance(line->from, line->to) / 2 + line->npc->body->height,
                      .except = line->npc->id};
    wk_neighbour found;
    return wk_nearest(line->npc->world, &query, is_friend_across, line, &found);
}

static bool dash_is_clear(wk_npc *npc, const wk_attack *attack, wk_vec3 line)
{
    const double step_height = 1.05;
    wk_vec3 way = wk_flatten(line);
    if (wk_length(way) > attack->charge_distance) {
        WK_FOUND(npc, "the target is %.1f away", wk_length(way));
        WK_WANTED(npc, "ChargeDistance is %g", attack->charge_distance);
        return false;
    }
    wk_box box = wk_box_of(npc->body);
    wk_sweep sweep = wk_sweep_box(npc->world, &box, way, step_height);
    if (sweep.hit_x || sweep.hit_z) {
        WK_FOUND(npc, "a block is in the way of its charge");
    }
    return !sweep.hit_x && !sweep.hit_z;
}

static bool way_is_clear(wk_npc *npc, const wk_attack *attack, wk_vec3 point)
{
    line_of_fire line = {npc, attack->target, wk_eyes_of(npc->body), point};
    const wk_asset_ref *opaque = &wk_common_keys_of(npc->npcs, npc->role)->opaque_blocks;
    if (attack->needs_sight && !wk_line_of_sight(npc->world, line.from, point, opaque)) {
        WK_FOUND(npc, "no line of sight");
        return false;
    }
    if (attack->avoids_friends && any_friend_in_line(&line)) {
        WK_FOUND(npc, "a friend is in the way");
        return false;
    }
    return attack->charge_distance == 0 || dash_is_clear(npc, attack, wk_sub(point, line.from));
}

wk_aiming aim_attack(wk_combat *service, wk_npc *npc, const wk_attack *attack)
{
    const combat *self = combat_of(service);
    wk_vec3 point;
    if (!find_aim_point(self, npc->body, attack, &point)) {
        return WK_AIMED;
    }
    npc->mind->aim = aim_along(self, npc->body, wk_sub(point, wk_eyes_of(npc->body)));
    if (!way_is_clear(npc, attack, point)) {
        return WK_OBSTRUCTED;
    }
    double cone = attack->cone_angle > 0 ? attack->cone_angle : DEFAULT_CONE;
    cone = attack->charge_distance > 0 ? fmin(cone, DASH_CONE) : cone;
    double error = fabs(wk_wrap_angle(npc->mind->aim.yaw - npc->body->yaw));
    /* Waiting would be for ever, so it strikes the way that it faces. */
    bool cannot_turn = npc->mind->aim_blocked_tick + 1 >= current_tick(self);
    if (error > cone / 2 && !cannot_turn) {
        WK_FOUND(npc, "not aimed yet: %.0f degrees off", error);
        WK_WANTED(npc, "within %g degrees", cone / 2);
        return WK_TURNING;
    }
    return WK_AIMED;
}

static void follow_target(const combat *self, const wk_body *own, chain *running)
{
    const wk_body *target = wk_body_of(self->world, running->target);
    if (target) {
        running->aim_point = point_to_hit(target, wk_eyes_of(own).y);
    }
    wk_aim aim = aim_along(self, own, wk_sub(running->aim_point, wk_eyes_of(own)));
    running->yaw = aim.yaw;
    running->pitch = aim.pitch;
}

/* NULL in a role with no Aim. */
static const marksmanship *marksmanship_of(const combat *self, const wk_npc *npc)
{
    return wk_slot_memory(npc, wk_find_slot(npc->role, self->names.aim, self->names.aim));
}

wk_entity aimed_at(const combat *self, const wk_npc *npc)
{
    const marksmanship *skill = marksmanship_of(self, npc);
    return skill && current_tick(self) < skill->until_tick ? skill->target : 0;
}

void take_aim(combat *self, wk_entity attacker, const wk_attack *attack, chain *running)
{
    const wk_body *own = wk_body_of(self->world, attacker);
    running->target = attack->target;
    running->is_charge = attack->charge_distance > 0;
    running->aims = find_aim_point(self, own, attack, &running->aim_point);
    if (running->aims) {
        follow_target(self, own, running);
    }
    wk_npc npc;
    if (wk_open_npc(self->npcs, attacker, &npc)) {
        const marksmanship *skill = marksmanship_of(self, &npc);
        running->marksmanship = skill ? *skill : (marksmanship){0};
    }
}

/* A swing is committed once it is let go, so that it can be dodged; a bow or shield follows. */
void hold_aim(combat *self, wk_entity attacker, chain *running)
{
    wk_mind *mind = wk_get(self->npcs->minds, attacker);
    if (!running->aims) {
        return;
    }
    if (running->style != STYLE_MELEE || is_held(running)) {
        follow_target(self, wk_body_of(self->world, attacker), running);
    }
    if (mind && running->dashing) {
        guide_dash(self, attacker, mind, running);
    }
    if (mind) {
        mind->aim =
            (wk_aim){current_tick(self) + AIM_TICKS, (float)running->yaw, (float)running->pitch};
    }
}
