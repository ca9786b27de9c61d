/* The findings. Each takes both an intent in the role's instructions, and its failure in play. */
#include "study.h"

/* Less than this, in blocks, is standing still. */
#define NOWHERE 0.3
#define LEAST_WRONG_WAY 2.0
/* Of its way, this share must lead straight to the player. Fleeing at random does not come near. */
#define STRAIGHTNESS 0.8
#define ARRIVAL_SLACK 1.5
#define MELEE_REACH 3.0

enum {
    LEAST_MISSES = 3,
    LEAST_MISSED_SHOTS = 10 /* an aimed shot may stray by chance */
};

static void judge_flight(const tick_report *tick)
{
    study *seen = tick->seen;
    /* A flier may need a wide turn. */
    bool flees = tick->player && ((is_type(tick->motion, "Flee") && tick->body->on_ground) ||
                                  (is_type(tick->motion, "Seek|Approach|Follow|MaintainDistance") &&
                                   is_flight(tick->state->spelling)));
    if (!flees) {
        seen->fleeing = (spell){0};
        return;
    }
    wk_vec3 toward = wk_normalize(wk_flatten(wk_sub(tick->player->position, tick->body->position)));
    seen->fleeing.progress += wk_dot(tick->stride, toward);
    seen->fleeing.moved += wk_length(wk_flatten(tick->stride));
    /* It may take a moment to turn round. */
    if (++seen->fleeing.ticks < SECOND || seen->fleeing.progress < LEAST_WRONG_WAY ||
        seen->fleeing.progress < STRAIGHTNESS * seen->fleeing.moved) {
        return;
    }
    add_finding(
        seen, "flees-toward", tick->motion->json, seen->at_hand,
        "%s runs toward the player in the state %s: %s", seen->role, tick->state->main,
        is_type(tick->motion, "Flee")
            ? "Flee runs from the place that its own sensor gives, within its DirectionJitter"
            : arena_format(seen->arena, "%s goes to its target, where Flee runs from it",
                           tick->motion->entry->name));
}

/* The instruction with an attack that was just tried, and whose sensor does not reach that far. */
static const node *attack_short_of(const study *seen, double distance)
{
    for (int32_t i = 0; i < (int32_t)seen->nodes.count; i++) {
        const node *each = node_at(seen, i);
        if (each->tally->last_tried == seen->ticks && attack_in(each) &&
            is_type(each->outline.sensor, "Player|Target") &&
            attribute_of(each->outline.sensor, "Range") < distance) {
            return each;
        }
    }
    return NULL;
}

static void judge_reach(const tick_report *tick)
{
    study *seen = tick->seen;
    bool has_arrived = tick->player && !seen->accounts[seen->at_hand].attacks &&
                       is_type(tick->motion, "Seek|Approach") &&
                       tick->motion_result == WK_RESULT_SUCCEEDED;
    double distance = has_arrived ? wk_distance(tick->player->position, tick->body->position) : 0;
    double stop = has_arrived ? attribute_of(tick->motion, "StopDistance") : 0;
    const node *attacker = has_arrived && distance <= stop + ARRIVAL_SLACK
                               ? attack_short_of(seen, fmin(distance, stop))
                               : NULL;
    seen->out_of_reach.ticks = attacker ? seen->out_of_reach.ticks + 1 : 0;
    if (attacker && seen->out_of_reach.ticks == LEAST_TRYING) {
        const wk_element *sensor = attacker->outline.sensor;
        add_finding(seen, "never-hits", tick->motion->json, seen->at_hand,
                    "%s never comes near enough to attack: this motion's StopDistance is %g, and "
                    "the attack's sensor at %s has a Range of %g",
                    seen->role, stop, line_of(seen, sensor->json, tick->motion->json),
                    attribute_of(sensor, "Range"));
    }
}

static void judge_aiming(const tick_report *tick)
{
    study *seen = tick->seen;
    bool waits = tick->player && is_type(tick->attack_action, "Attack") &&
                 tick->attack_result == WK_RESULT_RUNNING && seen->attacks.count == 0;
    seen->aiming.ticks = waits ? seen->aiming.ticks + 1 : 0;
    if (waits && seen->aiming.ticks == 2 * LEAST_TRYING) {
        add_finding(seen, "never-hits", tick->attack_action->json, seen->at_hand,
                    "%s never starts this attack on a player who stands in the open: %s",
                    seen->role, tick->attack_found);
    }
}

void judge_tick(const tick_report *tick)
{
    judge_flight(tick);
    judge_reach(tick);
    judge_aiming(tick);
}

static bool is_within(const study *seen, const node *inner, const node *outer)
{
    while (inner && inner != outer) {
        inner = parent_of(seen, inner);
    }
    return inner != NULL;
}

/* An instruction that does the same as a later one, or changes state, takes its place on purpose.
 */
static bool replaces(const study *seen, const node *blocker, bool attacks)
{
    for (int32_t i = 0; i < (int32_t)seen->nodes.count; i++) {
        const node *each = node_at(seen, i);
        bool alike = attacks ? attack_in(each) != NULL : each->tally->moved >= NOWHERE;
        if ((alike || exit_in(each, "")) && is_within(seen, each, blocker)) {
            return true;
        }
    }
    return false;
}

static void judge_blocked(study *seen, const node *instruction)
{
    const wk_json *attack_action = seen->attacks.count ? NULL : attack_in(instruction);
    bool moves = travels(instruction->outline.body_motion);
    const node *blocker = moves || attack_action ? find_blocker(seen, instruction) : NULL;
    if (!blocker) {
        return;
    }
    const wk_json *place = blocker->outline.json;
    if (moves && !replaces(seen, blocker, false)) {
        const wk_element *motion = instruction->outline.body_motion;
        add_finding(seen, "never-moves", place, blocker->tally->longest_in,
                    "%s is kept from the %s at %s: this instruction matches first, and has no "
                    "\"Continue\"",
                    seen->role, motion->entry->name, line_of(seen, motion->json, place));
    } else if (attack_action && !replaces(seen, blocker, true)) {
        add_finding(seen, "never-hits", place, blocker->tally->longest_in,
                    "%s is kept from the Attack at %s: this instruction matches first, and has no "
                    "\"Continue\"",
                    seen->role, line_of(seen, attack_action, place));
    }
}

static bool has_moved(const study *seen)
{
    double moved = 0;
    for (uint32_t i = 0; i < seen->nodes.count; i++) {
        moved += seen->tallies[i].moved;
    }
    return moved >= NOWHERE;
}

static void judge_motion(study *seen, const node *instruction)
{
    const wk_element *motion = instruction->outline.body_motion;
    const wk_element *sensor = instruction->outline.sensor;
    const tally *count = instruction->tally;
    if (!travels(motion) || count->moved >= NOWHERE || count->matched < LEAST_TRYING) {
        return;
    }
    const wk_instruction_outline *rival = &node_at(seen, count->outbid_by)->outline;
    const wk_element *winner = needs_nobody(rival->sensor, false) ? rival->body_motion : NULL;
    if (count->travelling >= LEAST_TRYING) {
        add_finding(seen, "never-moves", motion->json, count->steered_in,
                    "%s tries to move by this %s for %u seconds, and gets nowhere; look at its "
                    "speed, and at the role's motion controller",
                    seen->role, motion->entry->name, count->travelling / SECOND);
    } else if (count->steered && is_type(motion, "Seek|Approach") &&
               is_type(sensor, "Player|Target|Mob") &&
               attribute_of(sensor, "Range") <= attribute_of(motion, "StopDistance") &&
               !has_moved(seen)) {
        add_finding(seen, "never-moves", motion->json, count->steered_in,
                    "%s has arrived before it sets off: this motion's StopDistance is %g, and its "
                    "sensor's Range only %g",
                    seen->role, attribute_of(motion, "StopDistance"),
                    attribute_of(sensor, "Range"));
    } else if (!count->steered && winner && !has_moved(seen)) {
        add_finding(seen, "never-moves", winner->json, count->longest_in,
                    "%s never moves: the first body motion of a tick wins, and this one comes "
                    "before the %s at %s",
                    seen->role, motion->entry->name, line_of(seen, motion->json, winner->json));
    }
}

static void judge_escape(study *seen, const node *instruction)
{
    for (int32_t i = 0; i < (int32_t)seen->nodes.count; i++) {
        if (node_at(seen, i)->tally->steered &&
            is_type(node_at(seen, i)->outline.body_motion, "Flee")) {
            return;
        }
    }
    const wk_instruction_outline *outline = &instruction->outline;
    if (outline->sensor) {
        add_finding(seen, "never-moves", outline->sensor->json, instruction->tally->steered_in,
                    "%s takes fright and never flees: this sensor does not match a player who "
                    "stands next to it, so the Flee at %s never runs",
                    seen->role, line_of(seen, outline->body_motion->json, outline->sensor->json));
    }
}

/* With no target, it hits only whoever happens to stand ahead. */
static bool is_never_aimed(const attack *used)
{
    return !used->targeted && used->is_instructed && !used->used_alone &&
           (used->shoots || used->nearest < MELEE_REACH) && used->unaimed >= LEAST_MISSES &&
           used->landings * 2 < used->strikes;
}

static void judge_attack(study *seen, const attack *used)
{
    const char *name = *used->name ? used->name : "this attack";
    /* A fallback's reach says nothing of the real attack's, which may be no more than a gesture. */
    if (used->stood_in && !used->shoots) {
        return;
    }
    if (is_never_aimed(used)) {
        add_finding(
            seen, "never-hits", &used->place, used->struck_in,
            "%s never aims %s: neither its own sensor nor an Aim gives it a target, so it goes "
            "straight ahead, and %u of %u missed the player",
            seen->role, name, used->strikes - used->landings, used->strikes);
    } else if (used->targeted && !used->stood_in && !used->landings &&
               used->strikes >= (used->shoots ? LEAST_MISSED_SHOTS : LEAST_MISSES)) {
        add_finding(seen, "never-hits", &used->place, used->struck_in,
                    "%s missed a player in the open with %s all %u times, from as near as %.1f "
                    "blocks, where it was at best %.0f degrees off",
                    seen->role, name, used->strikes, used->nearest, used->least_error);
    }
}

void judge_role(study *seen)
{
    for (int32_t i = 0; i < (int32_t)seen->nodes.count; i++) {
        judge_blocked(seen, node_at(seen, i));
        judge_motion(seen, node_at(seen, i));
        if (node_at(seen, i)->tally->failed_to_flee >= SECOND / 2) {
            judge_escape(seen, node_at(seen, i));
        }
    }
    for (uint32_t i = 0; i < seen->attacks.count; i++) {
        judge_attack(seen, &WK_ITEMS(attack, seen->attacks)[i]);
    }
}
