/* Follows the NPC of a study from tick to tick, and keeps count of what it does. */
#include "study.h"

#include <support/creatures.h>
#include <wildkin/server/observer.h>

/* So far may a body face from the player, in degrees, and still count as aimed. */
#define AIMED_WITHIN 10.0
#define THREAT_DISTANCE 4.0

/* NULL outside a study, and for an event of any entity but its NPC. */
static study *study_of(wk_plugin *plugin, wk_entity entity)
{
    study *seen = ((probe_plugin *)plugin->instance)->study;
    return seen && entity && entity == seen->scene->npc ? seen : NULL;
}

static void hear_attack(wk_plugin *plugin, const wk_event *event)
{
    study *seen = study_of(plugin, event->entity);
    if (seen) {
        seen->started = *(const wk_attack_event *)event->payload;
        seen->starts = true;
    }
}

static void hear_attack_end(wk_plugin *plugin, const wk_event *event)
{
    study *seen = study_of(plugin, event->entity);
    if (seen) {
        seen->lands |= ((const wk_attack_event *)event->payload)->hits > 0;
    }
}

static void hear_swing(wk_plugin *plugin, const wk_event *event)
{
    study *seen = study_of(plugin, event->entity);
    if (seen) {
        seen->strikes = true;
    }
}

static void hear_shot(wk_plugin *plugin, const wk_event *event)
{
    study *seen = study_of(plugin, event->entity);
    if (seen) {
        seen->strikes = seen->shoots = true;
    }
}

static void hear_impact(wk_plugin *plugin, const wk_event *event)
{
    study *seen = study_of(plugin, event->entity);
    if (seen) {
        seen->lands = true;
    }
}

static void hear_fallback(wk_plugin *plugin, const wk_event *event)
{
    study *seen = study_of(plugin, event->entity);
    if (seen) {
        seen->stands_in = seen->uses_fallbacks = true;
    }
}

static void hear_damage(wk_plugin *plugin, const wk_event *event)
{
    const wk_damage *damage = event->payload;
    study *seen = study_of(plugin, damage->attacker);
    if (seen && damage->victim == seen->scene->player) {
        seen->lands = true;
        seen->accounts[seen->at_hand].damage += damage->amount;
        seen->accounts[seen->at_hand].damage_events++;
    }
}

static void hear_death(wk_plugin *plugin, const wk_event *event)
{
    const wk_damage *damage = event->payload;
    study *seen = study_of(plugin, event->entity);
    if (!seen || seen->after_player) {
        return;
    }
    bool breathless = damage->cause == WK_DAMAGE_DROWNING;
    seen->accounts[seen->at_hand].fate = breathless ? "suffocates" : "dies";
    if (breathless && (seen->at_hand == ALONE || seen->at_hand == IN_ELEMENT)) {
        const wk_body *body = wk_body_of(seen->scene->self->world, event->entity);
        bool in_water = body && body->in_fluid;
        add_finding(
            seen, "cannot-spawn", NULL, seen->at_hand,
            "%s suffocates in %s, where its motion controller puts it; it needs \"%s\": true",
            seen->role, in_water ? "water" : "air", in_water ? "BreathesInWater" : "BreathesInAir");
    }
}

static void note_node(void *context, const wk_instruction_outline *outline)
{
    study *seen = context;
    uintptr_t parent = (uintptr_t)map_get(&seen->node_by_address, (uintptr_t)outline->parent);
    *(node *)list_push(&seen->nodes, sizeof(node)) =
        (node){*outline, .parent = (int32_t)parent - 1};
    void *number = (void *)(uintptr_t)seen->nodes.count;
    map_set(&seen->node_by_address, (uintptr_t)outline->id, number);
    if (outline->body_motion) {
        map_set(&seen->node_by_address, (uintptr_t)outline->body_motion, number);
    }
}

/* Every encounter has the same seed, so it builds the same variation, with the same instructions.
 */
static void take_outline(study *seen, const wk_npc *npc)
{
    seen->built = npc->role;
    seen->last_state = "";
    seen->last_position = npc->body->position;
    wk_each_instruction(seen->scene->self->outlines, npc->role, note_node, seen);
    if (!seen->tallies) {
        seen->tallies = arena_alloc(seen->arena, (seen->nodes.count + 1) * sizeof(tally));
    }
    for (uint32_t i = 0; i < seen->nodes.count; i++) {
        node_at(seen, (int32_t)i)->tally = &seen->tallies[i];
    }
}

static node *node_of(const study *seen, const void *address)
{
    uintptr_t number = (uintptr_t)map_get(&seen->node_by_address, (uintptr_t)address);
    return number ? node_at(seen, (int32_t)number - 1) : NULL;
}

static void count_instruction(void *context, const void *id, bool matched)
{
    const tick_report *tick = context;
    study *seen = tick->seen;
    const node *tried = node_of(seen, id);
    if (!tried) {
        return;
    }
    tally *count = tried->tally;
    count->last_tried = seen->ticks;
    if (!matched && tick->player && is_type(tried->outline.body_motion, "Flee") &&
        is_flight(seen->last_state) &&
        wk_distance(tick->player->position, tick->body->position) < THREAT_DISTANCE) {
        count->steered_in = seen->at_hand;
        count->failed_to_flee++;
    }
    if (matched) {
        count->matched++;
        count->streak = count->last_matched + 1 == seen->ticks ? count->streak + 1 : 1;
        count->last_matched = seen->ticks;
        count->longest_in = count->streak > count->longest ? seen->at_hand : count->longest_in;
        count->longest = count->streak > count->longest ? count->streak : count->longest;
    }
}

static void note_element(void *context, const wk_element *element, wk_result result,
                         const char *found)
{
    tick_report *tick = context;
    const char *kind = element->entry->registry;
    if (strcmp(kind, "BodyMotion") == 0) {
        const node *owner = node_of(tick->seen, element);
        tick->steering = owner ? owner : tick->steering;
        if (!tick->motion || node_of(tick->seen, tick->motion)) {
            tick->motion = element;
            tick->motion_result = result;
        }
    } else if (strcmp(kind, "Action") == 0 && result != WK_RESULT_FAILED &&
               is_type(element, "Attack|CombatAbility")) {
        tick->attack_action = element;
        tick->attack_result = result;
        tick->attack_found = found;
    }
}

static void count_motion(const tick_report *tick)
{
    study *seen = tick->seen;
    if (!tick->steering) {
        return;
    }
    tally *count = tick->steering->tally;
    bool travelling = tick->motion_result == WK_RESULT_RUNNING && travels(tick->motion);
    count->steered_in = !count->steered || travelling ? seen->at_hand : count->steered_in;
    count->steered++;
    count->travelling += travelling;
    count->moved += wk_length(tick->stride);
    for (const node *each = tick->steering + 1; each < node_at(seen, (int32_t)seen->nodes.count);
         each++) {
        if (each->tally->last_matched == seen->ticks) {
            each->tally->outbid_by = (int32_t)(tick->steering - node_at(seen, 0));
        }
    }
}

static bool is_instructed(const study *seen, const wk_json *action)
{
    for (int32_t i = 0; i < (int32_t)seen->nodes.count; i++) {
        if (attack_in(node_at(seen, i)) == action) {
            return true;
        }
    }
    return false;
}

static int32_t find_attack(study *seen, const wk_json *place, const char *name)
{
    for (uint32_t i = 0; i < seen->attacks.count; i++) {
        const attack *known = &WK_ITEMS(attack, seen->attacks)[i];
        if (known->place.source == place->source && known->place.line == place->line &&
            known->place.column == place->column && strcmp(known->name, name) == 0) {
            return (int32_t)i;
        }
    }
    *(attack *)list_push(&seen->attacks, sizeof(attack)) =
        (attack){*place, arena_string(seen->arena, name), is_instructed(seen, place),
                 .nearest = INFINITY, .least_error = INFINITY};
    return (int32_t)seen->attacks.count - 1;
}

static void count_strike(const tick_report *tick, attack *used)
{
    wk_vec3 line = wk_sub(tick->player->position, tick->body->position);
    double error = fabs(wk_wrap_angle(wk_yaw_of(line) - tick->body->yaw));
    used->strikes++;
    used->unaimed += error > AIMED_WITHIN && !used->targeted;
    used->least_error = fmin(used->least_error, error);
    used->nearest = fmin(used->nearest, wk_length(line));
    used->struck_in = tick->seen->at_hand;
}

static void count_attacks(const tick_report *tick)
{
    study *seen = tick->seen;
    if (seen->starts) {
        const char *name = wk_spelling(seen->scene->self->plugin, seen->started.attack);
        const wk_json *place = tick->attack_action ? tick->attack_action->json : seen->built->file;
        seen->attack_at_hand = find_attack(seen, place, name);
        seen->has_struck = seen->has_landed = false;
        seen->accounts[seen->at_hand].attacks += !seen->after_player;
    }
    if (seen->attack_at_hand == NO_NODE) {
        return;
    }
    attack *used = &WK_ITEMS(attack, seen->attacks)[seen->attack_at_hand];
    used->targeted |= seen->starts && tick->player && seen->started.target == seen->scene->player;
    used->used_alone |= seen->starts && seen->at_hand == ALONE;
    used->landings += seen->lands && !seen->has_landed;
    seen->has_landed |= seen->lands;
    used->shoots |= seen->shoots;
    used->stood_in |= seen->stands_in;
    if (seen->strikes && !seen->has_struck && tick->player) {
        seen->has_struck = true;
        count_strike(tick, used);
    }
}

static void keep_account(const tick_report *tick)
{
    account *story = &tick->seen->accounts[tick->seen->at_hand];
    story->moved += wk_length(tick->stride);
    story->end = tick->body->position;
    if (tick->player) {
        wk_vec3 toward = wk_normalize(wk_sub(tick->player->position, tick->body->position));
        story->closed_in += wk_dot(tick->stride, toward);
        story->gap = wk_distance(tick->player->position, tick->body->position);
    }
    for (uint32_t i = 0; i < story->states.count; i++) {
        if (strcmp(pointer_at(&story->states, i), tick->state->main) == 0) {
            return;
        }
    }
    pointers_push(&story->states, arena_string(tick->seen->arena, tick->state->main));
}

static void watch_npc(study *seen, const wk_npc *npc)
{
    const probe_plugin *self = seen->scene->self;
    wk_entity player = seen->scene->player;
    tick_report tick = {
        .seen = seen,
        .body = npc->body,
        .player = is_alive(self->npcs, player) ? wk_body_of(self->world, player) : NULL,
        .state = wk_find_state(npc->role, wk_current_state(npc)),
        .stride = wk_sub(npc->body->position, seen->last_position),
    };
    seen->last_position = npc->body->position;
    wk_visit_last_tick(self->outlines, npc->id,
                       WK_DESCRIBE(wk_tick_visitor, .context = &tick,
                                   .instruction = count_instruction, .element = note_element));
    seen->last_state = tick.state ? tick.state->spelling : "";
    count_motion(&tick);
    count_attacks(&tick);
    if (!seen->after_player && tick.state) {
        keep_account(&tick);
        judge_tick(&tick);
    }
}

static void after_tick(wk_plugin *plugin)
{
    const probe_plugin *self = plugin->instance;
    study *seen = self->study;
    if (!seen) {
        return;
    }
    seen->ticks++;
    account *story = &seen->accounts[seen->at_hand];
    wk_npc npc;
    bool present = wk_open_npc(self->npcs, seen->scene->npc, &npc);
    if (present && !seen->built && npc.role->id == wk_intern(plugin, seen->role)) {
        take_outline(seen, &npc);
    }
    if (present && npc.role == seen->built && npc.creature->alive) {
        watch_npc(seen, &npc);
    } else if (!story->fate && !seen->after_player) {
        story->fate =
            present ? arena_format(seen->arena, "becomes %s", npc.role->spelling) : "despawns";
    }
    seen->starts = seen->strikes = seen->shoots = seen->lands = seen->stands_in = false;
}

void add_watching(wk_plugin *plugin)
{
    WK_ADD_OBSERVER(plugin, .name = "probe", .help = "Follows the NPC that is being probed.",
                    .after_tick = after_tick);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_STARTED, hear_attack);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_ENDED, hear_attack_end);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_SWUNG, hear_swing);
    WK_ADD_LISTENER(plugin, WK_EVENT_PROJECTILE_LAUNCHED, hear_shot);
    WK_ADD_LISTENER(plugin, WK_EVENT_PROJECTILE_HIT, hear_impact);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_STOOD_IN, hear_fallback);
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, hear_death);
}
