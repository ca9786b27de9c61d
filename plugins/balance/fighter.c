/* The command `fight`: a player who closes in, and attacks with what they hold. They never dodge or
 * block, so they are a yardstick and no more. */
#include "balance.h"

#include <support/creatures.h>
#include <support/json.h>
#include <wildkin/assets/reader.h>

/* In blocks between the two bodies, and blocks a second. */
#define MELEE_GAP 1.2
#define SHOOTING_GAP 10.0
#define RUNNING_SPEED 5.5
/* In seconds. */
#define CHARGE_STEP 0.5
#define LONGEST_CHARGE 2.0
static const wk_range pause_between_attacks = {0.2, 0.5};

typedef struct fighter {
    wk_entity target;
    wk_name weapon; /* to which the next three belong */
    double charge;
    bool shoots;
    bool has_struck;
} fighter;

static const wk_field fighter_fields[] = {
    WK_ENTITY(fighter, target, "target", .help = "Whom they go for."),
    WK_NAME(fighter, weapon, "weapon", .help = "What they held at their last attack."),
    WK_NUMBER(fighter, charge, "charge", WK_BETWEEN(0, LONGEST_CHARGE),
              .help = "Seconds for which they have learnt to hold its attack."),
    WK_BOOL(fighter, shoots, "shoots", .help = "It shoots, so they keep their distance."),
    WK_BOOL(fighter, has_struck, "has_struck",
            .help = "Their last attack came to a swing or shot."),
};

static bool is_tagged_ranged(const balance_plugin *self, const wk_json *root)
{
    if (root && root->type == WK_JSON_STRING) {
        root = wk_asset_file(self->assets, wk_find_asset_kind(self->plugin, "RootInteraction"),
                             root->string);
    }
    const wk_json *tags = member_named(member_named(root, "Tags"), "Attack");
    for (const wk_json *tag = tags ? tags->child : NULL; tag; tag = tag->next) {
        if (tag->string && wk_find_choice(self->plugin, "Ranged", tag->string) == 0) {
            return true;
        }
    }
    return false;
}

static void attack(balance_plugin *self, wk_entity player, fighter *state, bool armed)
{
    /* A bow that is not drawn does nothing, so they learn how long to hold it. */
    state->charge = fmin(state->charge + (state->has_struck ? 0 : CHARGE_STEP), LONGEST_CHARGE);
    state->has_struck = true;
    wk_random *random = wk_random_of(self->plugin, player);
    wk_start_attack(self->combat, player,
                    &(wk_attack){.target = state->target,
                                 .charge_seconds = state->charge,
                                 .pause_seconds = wk_random_in(random, pause_between_attacks),
                                 .root_id = armed ? 0 : self->bare_hands,
                                 .uses_weapon = armed});
}

static void take_turn(balance_plugin *self, wk_entity player, fighter *state)
{
    wk_body *body = wk_body_of(self->world, player);
    const wk_body *other = wk_body_of(self->world, state->target);
    wk_name held = wk_held_item(self->npcs, player, WK_MAIN_HAND);
    const wk_json *root = held ? wk_item_interaction(self->npcs, held, "Primary") : NULL;
    if (held != state->weapon) {
        *state = (fighter){state->target, held, 0, is_tagged_ranged(self, root), true};
    }
    wk_vec3 line = wk_flatten(wk_sub(other->position, body->position));
    double gap = wk_length(line) - body->half_width - other->half_width;
    bool in_reach = gap <= (state->shoots ? SHOOTING_GAP : MELEE_GAP);
    wk_walk_player(self->world, player, other->position, in_reach ? 0 : RUNNING_SPEED);
    if (wk_length(line) > 0) {
        body->yaw = body->head_yaw = (float)wk_yaw_of(line);
    }
    if (in_reach && !wk_is_attacking(self->combat, player) &&
        wk_cooldown_left(self->combat, player, 0) == 0) {
        attack(self, player, state, root != NULL);
    }
}

/* Each reads only where the others stand, so the order of the rows does not matter. */
static void run_fighters(wk_plugin *plugin)
{
    balance_plugin *self = plugin->instance;
    for (uint32_t row = 0; row < self->fighters->count; row++) {
        wk_entity player = self->fighters->entities[row];
        fighter *state = wk_row(self->fighters, row);
        if (is_alive(self->npcs, player) && is_alive(self->npcs, state->target)) {
            take_turn(self, player, state);
        } else if (state->target) {
            state->target = 0;
            wk_halt_player(self->world, player);
        }
    }
}

static fighter *fighter_of(wk_plugin *plugin, wk_entity entity)
{
    return wk_get(((const balance_plugin *)plugin->instance)->fighters, entity);
}

static void hear_damage(wk_plugin *plugin, const wk_event *event)
{
    const wk_damage *damage = event->payload;
    fighter *state = fighter_of(plugin, event->entity);
    if (state && !state->target && damage->attacker != event->entity) {
        state->target = damage->attacker;
    }
}

static void hear_attack(wk_plugin *plugin, const wk_event *event)
{
    fighter *state = fighter_of(plugin, event->entity);
    if (state) {
        state->has_struck = false;
    }
}

static void hear_swing(wk_plugin *plugin, const wk_event *event)
{
    fighter *state = fighter_of(plugin, event->entity);
    if (state) {
        state->has_struck = true;
    }
}

static void hear_shot(wk_plugin *plugin, const wk_event *event)
{
    fighter *state = fighter_of(plugin, event->entity);
    if (state) {
        state->has_struck = state->shoots = true;
    }
}

void begin_fighting(balance_plugin *self, wk_entity player, wk_entity target)
{
    bool is_new = !wk_get(self->fighters, player);
    fighter *state = wk_attach(self->plugin, self->fighters, player);
    state->target = target;
    state->has_struck |= is_new;
}

typedef struct fight_arguments {
    wk_entity player;
    wk_entity target;
    bool off;
} fight_arguments;

static const wk_field fight_fields[] = {
    WK_ENTITY(fight_arguments, player, "player", .required = true, .help = "Who is to fight."),
    WK_ENTITY(fight_arguments, target, "who", .help = "Whom to go for first."),
    WK_BOOL(fight_arguments, off, "off", .keyword = true, .help = "Stop fighting."),
};

static wk_status run_fight(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    balance_plugin *self = plugin->instance;
    const fight_arguments *asked = arguments;
    if (require_living_player(plugin, self->npcs, asked->player) != WK_OK ||
        (asked->target && require_living(plugin, self->npcs, asked->target) != WK_OK)) {
        return WK_FAILED;
    }
    if (asked->target == asked->player) {
        return wk_fail(plugin, "a player cannot fight themselves");
    }
    const fighter *state = fighter_of(plugin, asked->player);
    if (state && state->target) {
        wk_halt_player(self->world, asked->player);
    }
    if (asked->off) {
        wk_detach(plugin, self->fighters, asked->player);
    } else {
        begin_fighting(self, asked->player, asked->target);
    }
    return WK_OK;
}

void add_fighters(wk_plugin *plugin)
{
    balance_plugin *self = plugin->instance;
    self->fighters =
        WK_ADD_COMPONENT(plugin, .name = "fighter", .help = "A player who fights back.",
                         .state = WK_LAYOUT(fighter, fighter_fields));
    WK_ADD_SYSTEM(plugin, .name = "fighting players", .phase = WK_PHASE_INPUT, .run = run_fighters,
                  .help = "Steers the players who fight.");
    WK_ADD_COMMAND(plugin, .name = "fight", .config = WK_LAYOUT(fight_arguments, fight_fields),
                   .help = "Has a player close in and attack with what they hold, and fight back "
                           "from then on.",
                   .run = run_fight);
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_STARTED, hear_attack);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_SWUNG, hear_swing);
    WK_ADD_LISTENER(plugin, WK_EVENT_PROJECTILE_LAUNCHED, hear_shot);
}
