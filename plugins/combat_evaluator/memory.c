/* The target memory, and the elements that fill it and ask about it. */
#include "fight.h"

uint32_t count_known(const fight_state *state, side of)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->memory.count; i++) {
        count += WK_ITEMS(acquaintance, state->memory)[i].side == of;
    }
    return count;
}

void count_acquaintances(const fight_state *state, wk_situation *situation)
{
    situation->hostiles = count_known(state, SIDE_HOSTILE);
    situation->friends = state->memory.count - situation->hostiles;
}

/* Where the entity is in the memory, or would go. */
static uint32_t place_of(const fight_state *state, wk_entity entity)
{
    uint32_t place = 0;
    while (place < state->memory.count &&
           WK_ITEMS(acquaintance, state->memory)[place].entity < entity) {
        place++;
    }
    return place;
}

bool remembers(const fight_state *state, wk_entity entity)
{
    uint32_t place = place_of(state, entity);
    return place < state->memory.count &&
           WK_ITEMS(acquaintance, state->memory)[place].entity == entity;
}

static double distance_to(const wk_npc *npc, wk_entity entity)
{
    const wk_body *body = wk_body_of(npc->world, entity);
    return body ? wk_distance(body->position, npc->body->position) : INFINITY;
}

/* A full memory gives up whoever is furthest, for someone nearer. */
static bool make_room(const fight *current, wk_entity entity, side as)
{
    wk_list *memory = &current->state->memory;
    if (count_known(current->state, as) < MOST_CANDIDATES) {
        return true;
    }
    double furthest = distance_to(current->npc, entity);
    uint32_t loser = memory->count;
    for (uint32_t i = 0; i < memory->count; i++) {
        const acquaintance *known = &WK_ITEMS(acquaintance, *memory)[i];
        double distance = known->side == as ? distance_to(current->npc, known->entity) : 0;
        if (distance > furthest) {
            furthest = distance;
            loser = i;
        }
    }
    if (loser == memory->count) {
        return false;
    }
    wk_list_remove(memory, sizeof(acquaintance), loser);
    return true;
}

static void remember(const fight *current, wk_entity entity, side as)
{
    fight_state *state = current->state;
    if (remembers(state, entity)) {
        wk_list_remove(&state->memory, sizeof(acquaintance), place_of(state, entity));
    }
    if (entity == current->npc->id || !make_room(current, entity, as)) {
        return;
    }
    uint32_t place = place_of(state, entity);
    wk_list_push(wk_plugin_of(current->npc), &state->memory, sizeof(acquaintance));
    acquaintance *slot = &WK_ITEMS(acquaintance, state->memory)[place];
    memmove(slot + 1, slot, (state->memory.count - 1 - place) * sizeof *slot);
    *slot =
        (acquaintance){entity, tick_after(current->npc, current->balancing->memory_seconds), as};
}

void forget_lost_targets(const fight *current)
{
    const wk_npc *npc = current->npc;
    wk_list *memory = &current->state->memory;
    for (uint32_t i = memory->count; i-- > 0;) {
        const acquaintance *known = &WK_ITEMS(acquaintance, *memory)[i];
        const wk_creature *creature = wk_creature_of(npc->npcs, known->entity);
        if (known->until_tick < tick_of(npc) || !creature || !creature->alive ||
            wk_body_of(npc->world, known->entity)->unloaded ||
            wk_is_undetectable(npc->world, known->entity)) {
            wk_list_remove(memory, sizeof *known, i);
        }
    }
}

wk_entity basic_target_of(const fight *current)
{
    const fight_state *state = current->state;
    wk_entity nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < state->memory.count; i++) {
        const acquaintance *known = &WK_ITEMS(acquaintance, state->memory)[i];
        if (known->side != SIDE_HOSTILE) {
            continue;
        }
        if (known->entity == state->basic_target) {
            return known->entity;
        }
        double distance = distance_to(current->npc, known->entity);
        if (distance < least) {
            least = distance;
            nearest = known->entity;
        }
    }
    return nearest;
}

static void collect(wk_npc *npc, const void *config, void *state, wk_entity entity, bool matched)
{
    (void)config;
    (void)state;
    fight current;
    if (!matched || !open_fight(npc, &current)) {
        return;
    }
    wk_attitude attitude = wk_attitude_to(npc, entity);
    wk_entity group = npc->creature->group;
    if (attitude == WK_HOSTILE) {
        remember(&current, entity, SIDE_HOSTILE);
    } else if (attitude == WK_FRIENDLY || attitude == WK_REVERED ||
               (group && wk_creature_of(npc->npcs, entity)->group == group)) {
        remember(&current, entity, SIDE_FRIENDLY);
    }
}

static bool has_memory(wk_npc *npc, const void *config)
{
    (void)config;
    fight current;
    return open_fight(npc, &current);
}

static wk_progress add_hostile(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    fight current;
    if (open_fight(npc, &current) && wk_creature_of(npc->npcs, info->entity)) {
        remember(&current, info->entity, SIDE_HOSTILE);
    }
    return WK_DONE;
}

static bool has_hostile(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    fight current;
    if (!open_fight(npc, &current)) {
        WK_FOUND(npc, "the role has no CombatConfig, and so no target memory");
        return false;
    }
    uint32_t count = count_known(current.state, SIDE_HOSTILE);
    WK_FOUND(npc, "enemies remembered: %u", count);
    WK_WANTED(npc, "at least 1");
    return count > 0;
}

void add_memory_elements(wk_plugin *plugin)
{
    WK_ADD_COLLECTOR(
        plugin, .name = "CombatTargets", .collect = collect, .wanted = has_memory,
        .help = "Puts the enemies and friends that its sensor matches in the target memory.");
    WK_ADD_ACTION(plugin, .name = "AddToHostileTargetMemory",
                  .help = "Remembers the target as an enemy.", .needs = WK_LIVING_TARGET,
                  .run = add_hostile);
    WK_ADD_SENSOR(plugin, .name = "HasHostileTargetMemory",
                  .help = "Matches while it remembers an enemy.", .matches = has_hostile);
}
