/* The commands that make, list and change NPCs. */
#include "core.h"

#include <stdio.h>

#define NAMES_SIZE 400

typedef struct arguments {
    wk_entity who;
    wk_entity other;
    wk_name role;
    wk_vec3 position;
    double number;
    wk_text label;
    wk_text word;
    wk_name slot;
    bool value;
    int32_t cause;
} arguments;

#define WHO WK_ENTITY(arguments, who, "who", .required = true, .help = "An id or a name.")

static wk_status require_running(npc_plugin *self, wk_entity entity, wk_npc *npc)
{
    if (open_npc(&self->service, entity, npc)) {
        return WK_OK;
    }
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    const char *problem = creature ? live_role_of(self, creature->role)->problem : NULL;
    if (problem) {
        wk_fail(self->plugin, "NPC %llu is parked, because %s", wk_entity_number(entity), problem);
    } else {
        wk_fail(self->plugin, "entity %llu is not an NPC", wk_entity_number(entity));
    }
    return WK_FAILED;
}

static void append_name(char names[NAMES_SIZE], const char *name)
{
    size_t length = strlen(names);
    snprintf(names + length, NAMES_SIZE - length, "%s%s", length ? ", " : "", name);
}

/* On failure its offset is zero, and the reason lists the slots that the role has. */
static wk_slot require_slot(npc_plugin *self, const wk_role *role, wk_name family, wk_name name)
{
    wk_slot slot = wk_find_slot(role, family, name);
    if (slot.offset) {
        return slot;
    }
    char names[NAMES_SIZE] = "";
    for (uint32_t i = 0; i < role->slot_count; i++) {
        if (role->slots[i].family == family) {
            append_name(names, role->slots[i].spelling);
        }
    }
    wk_fail(self->plugin, "the role %s has no %s named \"%s\"; it has %s", role->spelling,
            family == self->names.flag ? "flag" : "target slot", wk_spelling(self->plugin, name),
            names[0] ? names : "none");
    return slot;
}

static const wk_field spawn_fields[] = {
    WK_NAME(arguments, role, "role", .required = true, .help = "The role's id."),
    WK_VECTOR(arguments, position, "position", .required = true, .help = "Where its feet go."),
    WK_TEXT(arguments, label, "as", .keyword = true, .help = "A name for it, or for the leader."),
    WK_NUMBER(arguments, number, "yaw", .keyword = true, .help = "Where it faces, in degrees."),
    WK_TEXT(arguments, word, "flock", .keyword = true,
            .help = "A flock asset, or a number of NPCs."),
};

static wk_status read_group(wk_plugin *plugin, const char *word, wk_spawn_request *request)
{
    if (!word[0] || word[strspn(word, "+-.0123456789")] != '\0') {
        request->group = wk_intern(plugin, word);
        return WK_OK;
    }
    char *end = NULL;
    long size = strtol(word, &end, 10);
    if (*end || size < 1) {
        return wk_fail(plugin, "a flock's size is a whole number from 1 up, not %s", word);
    }
    /* How large a flock may be is for the plugin that spawns it to say. */
    request->group_size = size < INT32_MAX ? (int32_t)size : INT32_MAX;
    return WK_OK;
}

static wk_status run_spawn(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    const char *label = wk_spelling(plugin, given->label);
    wk_spawn_request request = {
        .role = given->role, .position = given->position, .yaw = given->number};
    if ((given->label && wk_set_label(plugin, 0, label) != WK_OK) ||
        read_group(plugin, wk_spelling(plugin, given->word), &request) != WK_OK) {
        return WK_FAILED;
    }
    wk_list ids = {0};
    wk_entity leader = wk_spawn(&self->service, &request, &ids);
    if (leader && given->label) {
        wk_set_label(plugin, leader, label);
    }
    wk_put_list(reply, "ids");
    for (uint32_t i = 0; i < ids.count; i++) {
        wk_put_entity(reply, NULL, WK_ITEMS(wk_entity, ids)[i]);
    }
    wk_put_end(reply);
    wk_list_free(plugin, &ids);
    return leader ? WK_OK : WK_FAILED;
}

static const wk_field list_fields[] = {
    WK_NAME(arguments, role, "role", .help = "Lists only the NPCs of this role."),
};

static wk_status run_list(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    const npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    const wk_component *creatures = self->service.creatures;
    wk_list listed = {0};
    for (uint32_t row = 0; row < creatures->count; row++) {
        const wk_creature *creature = wk_row(creatures, row);
        if (!given->role || creature->role == given->role) {
            append_entity(plugin, &listed, creatures->entities[row]);
        }
    }
    sort_entities(&listed);
    wk_put_list(reply, "entities");
    for (uint32_t i = 0; i < listed.count; i++) {
        wk_entity entity = WK_ITEMS(wk_entity, listed)[i];
        wk_put_object(reply, NULL);
        wk_report(plugin, "get", entity, reply);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    wk_list_free(plugin, &listed);
    return WK_OK;
}

/* The causes of wk_damage_cause, and one that stands for the default. */
enum { CAUSE_UNSTATED = WK_DAMAGE_OTHER + 1 };

static const wk_field damage_fields[] = {
    WHO,
    WK_NUMBER(arguments, number, "amount", .required = true, WK_AT_LEAST(0), .help = "Hit points."),
    WK_ENTITY(arguments, other, "by", .keyword = true, .help = "The attacker."),
    WK_CHOICE(arguments, cause, "cause", .keyword = true, .choices = WK_DAMAGE_CAUSES "|auto",
              .fallback_text = "auto",
              .help = "By default combat with an attacker, and other without."),
};

static wk_status run_damage(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    if (require_living(self->plugin, &self->service, given->who) != WK_OK ||
        (given->other && require_creature(self->plugin, &self->service, given->other) != WK_OK)) {
        return WK_FAILED;
    }
    wk_damage_cause implied = given->other ? WK_DAMAGE_COMBAT : WK_DAMAGE_OTHER;
    wk_damage damage = {.victim = given->who,
                        .attacker = given->other,
                        .amount = given->number,
                        .cause = given->cause == CAUSE_UNSTATED ? implied
                                                                : (wk_damage_cause)given->cause};
    hurt(&self->service, given->who, &damage);
    return WK_OK;
}

enum { PLAYERS_REACH = 4 };

static const wk_field hit_fields[] = {
    WK_ENTITY(arguments, other, "player", .required = true, .help = "Who strikes."),
    WHO,
    WK_NUMBER(arguments, number, "amount", .required = true, WK_BETWEEN(0, 1e9),
              .help = "Hit points."),
};

static wk_status run_hit(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    if (require_living_player(plugin, &self->service, given->other) != WK_OK ||
        require_living(plugin, &self->service, given->who) != WK_OK) {
        return WK_FAILED;
    }
    const wk_body *victim = wk_body_of(self->world, given->who);
    double distance =
        wk_distance(victim->position, wk_body_of(self->world, given->other)->position);
    if (distance > PLAYERS_REACH + victim->half_width) {
        return wk_fail(plugin, "the player is %.1f blocks away, and a hit reaches %d", distance,
                       PLAYERS_REACH);
    }
    wk_damage damage = {.victim = given->who,
                        .attacker = given->other,
                        .amount = given->number,
                        .cause = WK_DAMAGE_COMBAT};
    hurt(&self->service, given->who, &damage);
    return WK_OK;
}

static const wk_field who_fields[] = {WHO};

static wk_status run_kill(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    wk_status status = require_living(self->plugin, &self->service, given->who);
    if (status == WK_OK) {
        wk_kill(&self->service, given->who, 0);
    }
    return status;
}

static wk_status run_remove(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    return hook_remove_group(self, given->who) ? WK_OK
                                               : wk_remove_creature(&self->service, given->who);
}

static const wk_field target_fields[] = {
    WHO,
    WK_ENTITY(arguments, other, "other", .required = true, .help = "The target."),
    WK_NAME(arguments, slot, "slot", .fallback_text = "LockedTarget",
            .help = "The slot to put it in."),
};

static wk_status run_target(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    wk_npc npc;
    if (require_running(self, given->who, &npc) != WK_OK) {
        return WK_FAILED;
    }
    if (!wk_body_of(self->world, given->other) || is_lost(self, given->other)) {
        return wk_fail(plugin, "entity %llu is dead or has no body, so it cannot be a target",
                       wk_entity_number(given->other));
    }
    wk_slot slot = require_slot(self, npc.role, self->names.target, given->slot);
    wk_set_target(&npc, slot, given->other);
    return slot.offset ? WK_OK : WK_FAILED;
}

static const wk_field state_fields[] = {
    WHO,
    WK_TEXT(arguments, word, "state", .required = true, .help = "Main, Main.Sub or .Sub."),
};

static wk_state parse_state(wk_plugin *plugin, const char *text)
{
    char main[NAMES_SIZE];
    size_t length = strcspn(text, ".");
    snprintf(main, sizeof main, "%.*s", (int)length, text);
    return (wk_state){wk_intern(plugin, main),
                      text[length] ? wk_intern(plugin, text + length + 1) : 0};
}

static wk_status run_state(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    const arguments *given = parsed;
    const char *text = wk_spelling(plugin, given->word);
    wk_npc npc;
    if (require_running(plugin->instance, given->who, &npc) != WK_OK) {
        return WK_FAILED;
    }
    if (wk_set_state(&npc, parse_state(plugin, text))) {
        return WK_OK;
    }
    char names[NAMES_SIZE] = "";
    for (uint32_t i = 0; i < npc.role->state_count; i++) {
        append_name(names, npc.role->states[i].spelling);
    }
    return wk_fail(plugin, "the role %s has no state \"%s\"; it has %s", npc.role->spelling, text,
                   names);
}

static const wk_field flag_fields[] = {
    WHO,
    WK_NAME(arguments, slot, "name", .required = true, .help = "The flag."),
    WK_BOOL(arguments, value, "value", .required = true, .help = "true or false."),
};

static wk_status run_flag(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    wk_npc npc;
    if (require_running(self, given->who, &npc) != WK_OK) {
        return WK_FAILED;
    }
    bool *flag = wk_slot_memory(&npc, require_slot(self, npc.role, self->names.flag, given->slot));
    if (flag) {
        *flag = given->value;
    }
    return flag ? WK_OK : WK_FAILED;
}

static const wk_field role_fields[] = {
    WHO,
    WK_NAME(arguments, role, "role", .required = true, .help = "The role to take."),
};

static wk_status run_role(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    return wk_change_role(&self->service, given->who, given->role, (wk_state){0}, false);
}

static const wk_field teleport_fields[] = {
    WHO,
    WK_VECTOR(arguments, position, "position", .required = true, .help = "Where its feet go."),
};

static wk_status run_teleport(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    npc_plugin *self = plugin->instance;
    const arguments *given = parsed;
    if (require_creature(self->plugin, &self->service, given->who) != WK_OK ||
        require_in_world(self->plugin, given->position) != WK_OK) {
        return WK_FAILED;
    }
    wk_teleport(&self->service, given->who, given->position);
    return WK_OK;
}

void add_commands(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "spawn", .help = "Makes an NPC, or a flock.",
                   .config = WK_LAYOUT(arguments, spawn_fields), .run = run_spawn);
    WK_ADD_COMMAND(plugin, .name = "list", .help = "Shows the NPCs and players, the oldest first.",
                   .config = WK_LAYOUT(arguments, list_fields), .run = run_list, .read_only = true,
                   .traits = WK_COMMAND_PURE | WK_COMMAND_SLOW);
    WK_ADD_COMMAND(plugin, .name = "damage", .help = "Hurts an NPC or a player.",
                   .config = WK_LAYOUT(arguments, damage_fields), .run = run_damage);
    WK_ADD_COMMAND(plugin, .name = "hit",
                   .help = "Has a living player strike someone within 4 blocks.",
                   .config = WK_LAYOUT(arguments, hit_fields), .run = run_hit);
    WK_ADD_COMMAND(plugin, .name = "kill",
                   .help = "Kills an NPC or a player, even an invulnerable one.",
                   .config = WK_LAYOUT(arguments, who_fields), .run = run_kill);
    WK_ADD_COMMAND(plugin, .name = "remove",
                   .help = "Takes an NPC, a player or a flock out of the world at once.",
                   .config = WK_LAYOUT(arguments, who_fields), .run = run_remove);
    WK_ADD_COMMAND(plugin, .name = "target", .help = "Fills one of an NPC's target slots.",
                   .config = WK_LAYOUT(arguments, target_fields), .run = run_target);
    WK_ADD_COMMAND(plugin, .name = "state", .help = "Puts an NPC in a state.",
                   .config = WK_LAYOUT(arguments, state_fields), .run = run_state);
    WK_ADD_COMMAND(plugin, .name = "flag", .help = "Sets one of an NPC's flags.",
                   .config = WK_LAYOUT(arguments, flag_fields), .run = run_flag);
    WK_ADD_COMMAND(plugin, .name = "role", .help = "Gives an NPC another role.",
                   .config = WK_LAYOUT(arguments, role_fields), .run = run_role);
    WK_ADD_COMMAND(plugin, .name = "teleport", .help = "Puts an NPC or a player somewhere else.",
                   .config = WK_LAYOUT(arguments, teleport_fields), .run = run_teleport);
}
