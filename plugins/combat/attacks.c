/* Starts attacks and cuts them short, and keeps their cooldowns. chain.c runs them. */
#include "aim.h"
#include "effects.h"

#define ITEM_HOLD_SECONDS 5

bool is_attacking(const wk_combat *service, wk_entity entity)
{
    const chain *running = wk_get(((const combat *)service)->chains, entity);
    return running && running->branches.count > 0;
}

double cooldown_left(const wk_combat *service, wk_entity entity, wk_name id)
{
    const combat *self = (const combat *)service;
    const chain *running = wk_get(self->chains, entity);
    if (!running) {
        return 0;
    }
    for (uint32_t i = 0; i < running->cooldowns.count; i++) {
        const cooldown *known = &WK_ITEMS(cooldown, running->cooldowns)[i];
        if (known->id == id) {
            return seconds_until(self, known->until_tick);
        }
    }
    return id ? 0 : seconds_until(self, running->pause_until_tick);
}

void set_cooldown(combat *self, chain *running, wk_name id, int32_t ticks)
{
    for (uint32_t i = running->cooldowns.count; i-- > 0;) {
        const cooldown *known = &WK_ITEMS(cooldown, running->cooldowns)[i];
        if (known->id == id || known->until_tick <= current_tick(self)) {
            wk_list_remove(&running->cooldowns, sizeof *known, i);
        }
    }
    if (id && ticks > 0) {
        cooldown *added = wk_list_push(self->plugin, &running->cooldowns, sizeof *added);
        *added = (cooldown){id, current_tick(self) + ticks};
    }
}

bool can_attack(wk_combat *service, wk_npc *npc)
{
    if (is_attacking(service, npc->id)) {
        WK_FOUND(npc, "its last attack is still running");
        return false;
    }
    double pause = cooldown_left(service, npc->id, 0);
    if (pause > 0) {
        WK_FOUND(npc, "pausing for %.1f s more", pause);
    }
    return pause == 0;
}

void start_attack(wk_combat *service, wk_entity attacker, const wk_attack *attack)
{
    const combat *self = combat_of(service);
    /* No event outlasts its tick, so the pointers in it are safe. */
    wk_emit(self->plugin, self->events.start, attacker, attack, sizeof *attack);
}

origin origin_of(combat *self, wk_entity attacker, const wk_attack *attack, wk_name item)
{
    const wk_creature *creature = wk_creature_of(self->npcs, attacker);
    return (origin){.user = attacker,
                    .owner = creature->owner,
                    .role = creature->role,
                    .variation = creature->variation,
                    .root_id = attack->root->id,
                    .root = attack->root->spelling,
                    .variables = key_of_variables(attack->variables),
                    .role_variables = key_of_variables(combat_keys_of(self, attacker)->variables),
                    .item = item,
                    .type = attack->type,
                    .hurts_friends = attack->hurts_friends};
}

static bool picks_high_arc(combat *self, wk_entity attacker, wk_arc arc, bool last_was_high)
{
    if (arc == WK_ARC_RANDOM) {
        return wk_random_index(wk_random_of(self->plugin, attacker), 2) == 1;
    }
    return arc == WK_ARC_ALTERNATE ? !last_was_high : arc == WK_ARC_LONG;
}

static void begin_attack(combat *self, wk_entity attacker, const wk_attack *attack, wk_name item)
{
    const wk_interaction *root = resolve(self, attack->root);
    cooldown_config wait = root ? root->cooldown : (cooldown_config){0};
    wait.id = wait.id ? wait.id : attack->root->id;
    if (wait.id && cooldown_left(&self->service, attacker, wait.id) > 0) {
        return;
    }
    chain *running = wk_attach(self->plugin, self->chains, attacker);
    *running = (chain){.branches = running->branches,
                       .touches = running->touches,
                       .cooldowns = running->cooldowns,
                       .combos = running->combos,
                       .origin = origin_of(self, attacker, attack, item),
                       .style = root ? root->style : STYLE_MELEE,
                       .held_ticks = nonzero_ticks(attack->charge_seconds),
                       .pause_ticks = nonzero_ticks(attack->pause_seconds),
                       .speed = 1,
                       .high_arc = picks_high_arc(self, attacker, attack->arc, running->high_arc)};
    set_cooldown(self, running, wait.id, nonzero_ticks(wait.seconds));
    take_aim(self, attacker, attack, running);
    wk_attack_event started = {running->origin.root, attack->target, 0};
    wk_emit(self->plugin, self->events.started, attacker, &started, sizeof started);
    begin_chain(self, attacker, attack->root, 0);
}

/* Gives the attack the root of the item in hand, or else the role's default. Gives that item. */
static wk_name use_weapon(combat *self, wk_entity attacker, wk_attack *attack)
{
    wk_name item = held_weapon(self, attacker, attack->type);
    attack->root = item ? weapon_of(self, item, attack->type)->root
                        : default_attack(self, attacker, attack->type);
    return item;
}

/* An attack that is named outright still looks its variables up in the weapon in hand. */
static wk_name lender_of_variables(const combat *self, wk_entity attacker, wk_attack_type type)
{
    wk_name item = wk_held_item(self->npcs, attacker, WK_MAIN_HAND);
    return item && (uint32_t)type <= WK_ATTACK_ABILITY_4 &&
                   wk_item_interaction_vars(self->npcs, item)
               ? item
               : 0;
}

static void hear_start(wk_plugin *plugin, const wk_event *event)
{
    combat *self = plugin->instance;
    wk_attack attack = *(const wk_attack *)event->payload;
    if (attack.root_id) {
        attack.root = refer_to(self, wk_spelling(plugin, attack.root_id), true);
    }
    if (!wk_creature_of(self->npcs, event->entity)) {
        return;
    }
    wk_name item = !attack.root && attack.uses_weapon
                       ? use_weapon(self, event->entity, &attack)
                       : lender_of_variables(self, event->entity, attack.type);
    if (!attack.root) {
        end_chain(self, event->entity);
    } else if (!is_attacking(&self->service, event->entity) &&
               !effects_forbid(self, event->entity, attack.type)) {
        begin_attack(self, event->entity, &attack, item);
    }
}

/* Food and potions are taken by holding the secondary button. An attack gives way to the item. */
static void hear_item_used(wk_plugin *plugin, const wk_event *event)
{
    combat *self = plugin->instance;
    wk_name item = ((const wk_stack *)event->payload)->item;
    wk_attack use = {.charge_seconds = ITEM_HOLD_SECONDS};
    use.type =
        has_attack(self, item, WK_ATTACK_SECONDARY) ? WK_ATTACK_SECONDARY : WK_ATTACK_PRIMARY;
    use.root = has_attack(self, item, use.type) ? weapon_of(self, item, use.type)->root : NULL;
    if (!use.root || !resolve(self, use.root) || !is_alive(self->npcs, event->entity) ||
        effects_forbid(self, event->entity, use.type)) {
        return;
    }
    const chain *running = wk_get(self->chains, event->entity);
    if (!is_attacking(&self->service, event->entity) || running->origin.item != item ||
        running->origin.root_id != use.root->id) {
        end_chain(self, event->entity);
        begin_attack(self, event->entity, &use, item);
    }
}

static void hear_interruption(wk_plugin *plugin, const wk_event *event)
{
    end_chain(plugin->instance, event->entity);
}

static void hear_death(wk_plugin *plugin, const wk_event *event)
{
    combat *self = plugin->instance;
    end_chain(self, event->entity);
    clear_all_effects(self, event->entity);
    wk_attack last = {.root = combat_keys_of(self, event->entity)->death};
    if (last.root) {
        begin_attack(self, event->entity, &last, 0);
    }
}

static void hear_damage(wk_plugin *plugin, const wk_event *event)
{
    const combat *self = plugin->instance;
    chain *running = wk_get(self->chains, event->entity);
    if (running) {
        running->hurt = true;
    }
}

static const wk_field event_fields[] = {
    WK_TEXT(wk_attack_event, attack, "attack", .help = "The id of the root interaction."),
    WK_ENTITY(wk_attack_event, target, "target", .help = "Whom it was aimed at."),
    WK_INT(wk_attack_event, hits, "hits", .help = "How often its hit shapes touched someone."),
};

void add_attacks(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->events.start = WK_ADD_EVENT(plugin, .name = "attack_request", .apply = hear_start,
                                      .help = "Someone wants to attack.", .internal = true);
    self->events.started =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ATTACK_STARTED, .help = "An attack has begun.",
                     .config = WK_LAYOUT(wk_attack_event, event_fields));
    self->events.ended = WK_ADD_EVENT(plugin, .name = WK_EVENT_ATTACK_ENDED,
                                      .help = "An attack is over, or was cut short.",
                                      .config = WK_LAYOUT(wk_attack_event, event_fields));
    self->events.swung = WK_ADD_EVENT(plugin, .name = WK_EVENT_ATTACK_SWUNG, .internal = true,
                                      .help = "A hit shape or a blast goes out.");
    self->events.stood_in = WK_ADD_EVENT(plugin, .name = WK_EVENT_ATTACK_STOOD_IN, .internal = true,
                                         .help = "A fallback takes the place of a missing file.");
    WK_ADD_LISTENER(plugin, WK_EVENT_ITEM_USED, hear_item_used);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, hear_death);
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
    WK_ADD_LISTENER(plugin, WK_EVENT_ROLE_CHANGED, hear_interruption);
    WK_ADD_LISTENER(plugin, WK_EVENT_BODY_UNLOADED, hear_interruption);
}
