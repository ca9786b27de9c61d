/* Attacks from outside: the commands `attack` and `projectiles`, `get`, and scenarios. */
#include "projectile.h"

#include <wildkin/assets/expression.h>
#include <wildkin/assets/reader.h>

enum { MAX_LISTED = 500 };

static void put_cooldowns(const combat *self, const chain *running, wk_reply *reply)
{
    wk_put_object(reply, "cooldowns");
    for (uint32_t i = 0; running && i < running->cooldowns.count; i++) {
        const cooldown *known = &WK_ITEMS(cooldown, running->cooldowns)[i];
        if (known->until_tick > current_tick(self)) {
            wk_put_number(reply, wk_spelling(self->plugin, known->id),
                          seconds_until(self, known->until_tick));
        }
    }
    wk_put_end(reply);
}

static void report_attack(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const combat *self = plugin->instance;
    const chain *running = wk_get(self->chains, entity);
    if (!wk_creature_of(self->npcs, entity)) {
        return;
    }
    if (is_attacking(&self->service, entity)) {
        wk_put_object(reply, "attack");
        wk_put_name(reply, "id", running->origin.root);
        wk_put_entity(reply, "target", running->target);
        wk_put_number(reply, "seconds", running->ticks * WK_TICK_SECONDS);
        wk_put_bool(reply, "blocking", running->guard != 0);
        wk_put_end(reply);
    } else {
        wk_put_json(reply, "attack", "null");
    }
    wk_put_number(reply, "attack_pause", cooldown_left(&self->service, entity, 0));
    put_cooldowns(self, running, reply);
}

typedef struct attack_arguments {
    wk_entity who;
    wk_text root;
    wk_entity target;
    double charge;
} attack_arguments;

static const wk_field attack_fields[] = {
    WK_ENTITY(attack_arguments, who, "who", .required = true, .help = "An NPC or a player."),
    WK_TEXT(attack_arguments, root, "attack", .required = true, .help = "A root interaction."),
    WK_ENTITY(attack_arguments, target, "at", .keyword = true, .help = "Whom to face first."),
    WK_NUMBER(attack_arguments, charge, "charge", .keyword = true, WK_AT_LEAST(0),
              .help = "Seconds to hold it."),
};

static wk_status run_attack(wk_plugin *plugin, const void *given, wk_reply *reply)
{
    (void)reply;
    combat *self = plugin->instance;
    const attack_arguments *arguments = given;
    const char *id = wk_spelling(plugin, arguments->root);
    if (!is_alive(self->npcs, arguments->who)) {
        return wk_fail(plugin, "only a living NPC or player can attack");
    }
    if (is_attacking(&self->service, arguments->who)) {
        return wk_fail(plugin, "its last attack is still running");
    }
    if (!wk_asset_file(self->assets, self->root_kind, id)) {
        return wk_fail(plugin, "no pack has an attack named \"%s\" under Item/RootInteractions",
                       id);
    }
    wk_body *body = wk_body_of(self->world, arguments->who);
    const wk_body *target = wk_body_of(self->world, arguments->target);
    if (target && target != body) {
        body->yaw = (float)wk_yaw_of(wk_sub(target->position, body->position));
    }
    wk_attack attack = {.root = refer_to(self, id, true),
                        .target = arguments->target,
                        .charge_seconds = arguments->charge};
    start_attack(&self->service, arguments->who, &attack);
    return WK_OK;
}

static void call_attacking(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->boolean = is_attacking(plugin->instance, arguments[0].entity);
}

typedef struct corners {
    wk_vec3 low;
    wk_vec3 high;
} corners;

static const wk_field corner_fields[] = {
    WK_NUMBER(corners, low.x, "x1", .required = true, .help = "The least X."),
    WK_NUMBER(corners, low.z, "z1", .required = true, .help = "The least Z."),
    WK_NUMBER(corners, high.x, "x2", .required = true, .help = "The greatest X."),
    WK_NUMBER(corners, high.z, "z2", .required = true, .help = "The greatest Z."),
};

static wk_status run_projectiles(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const wk_component *all = ((const combat *)plugin->instance)->projectiles;
    const corners *view = arguments;
    uint32_t listed = 0;
    wk_put_number(reply, "total", all->count);
    wk_put_list(reply, "projectiles");
    for (uint32_t row = 0; row < all->count && listed < MAX_LISTED; row++) {
        const projectile *shot = wk_row(all, row);
        wk_vec3 at = shot->position;
        if (at.x >= view->low.x && at.x <= view->high.x && at.z >= view->low.z &&
            at.z <= view->high.z) {
            wk_put_object(reply, NULL);
            wk_put_vector(reply, "position", at);
            wk_put_vector(reply, "velocity", shot->velocity);
            wk_put_end(reply);
            listed++;
        }
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_commands(wk_plugin *plugin)
{
    WK_ADD_REPORTER(plugin, "get", report_attack);
    WK_ADD_COMMAND(plugin, .name = "attack", .help = "Has an NPC or a player start an attack.",
                   .config = WK_LAYOUT(attack_arguments, attack_fields), .run = run_attack);
    WK_ADD_FUNCTION(plugin, .name = "attacking", .help = "Whether an attack of theirs is running.",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_BOOL,
                    .call = call_attacking);
    WK_ADD_COMMAND(plugin, .name = "projectiles", .run = run_projectiles, .read_only = true,
                   .config = WK_LAYOUT(corners, corner_fields),
                   .help = "Counts the projectiles in flight, and lists those in a rectangle.");
}
