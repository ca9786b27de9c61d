/* The field tables of a running attack. */
#include "chain.h"

static const wk_field origin_fields[] = {
    WK_ENTITY(origin, user, "user", .help = "The attacker."),
    WK_ENTITY(origin, owner, "owner", .help = "Who summoned the attacker."),
    WK_NAME(origin, role, "role", .help = "Its role at the time."),
    WK_INT(origin, variation, "variation", .help = "The variation of that role."),
    WK_NAME(origin, root_id, "root_id", .help = "The id of the attack."),
    WK_TEXT(origin, root, "root", .help = "The same, as it was spelt."),
    WK_INT(origin, variables, "variables", .help = "The key of the attack's variables."),
    WK_INT(origin, role_variables, "role_variables", .help = "The key of the role's variables."),
    WK_NAME(origin, item, "item", .help = "The weapon whose attack it is."),
    WK_CHOICE(origin, type, "type", .choices = WK_ALL_ATTACK_TYPES, .help = "The kind of attack."),
    WK_BOOL(origin, hurts_friends, "hurts_friends", .help = "Whether friends take its damage."),
};

const wk_layout origin_layout = WK_LAYOUT(origin, origin_fields);

static const wk_field marksmanship_fields[] = {
    WK_NUMBER(marksmanship, spread, "spread", .help = "How far a poor shot strays in 10 blocks."),
    WK_NUMBER(marksmanship, miss_chance, "miss_chance", .help = "How often a shot is poor."),
    WK_BOOL(marksmanship, leads, "leads", .help = "Whether it shoots ahead of a moving target."),
    WK_ENTITY(marksmanship, target, "target", .help = "Whom Aim was last given."),
    WK_INT(marksmanship, until_tick, "until_tick", .tick = true,
           .help = "When that target lapses."),
};

const wk_layout marksmanship_layout = WK_LAYOUT(marksmanship, marksmanship_fields);

static const wk_field branch_fields[] = {
    WK_INT(branch, key, "key", .help = "The key of its interaction."),
    WK_INT(branch, id, "id", .help = "Its number in this attack."),
    WK_INT(branch, caller, "caller", .help = "The branch that waits for it."),
    WK_INT(branch, waiting, "waiting", WK_AT_LEAST(-2e9),
           .help = "How many branches it waits for."),
    WK_INT(branch, ticks, "ticks", WK_BETWEEN(0, 2e9), .help = "Ticks since it began."),
    WK_CHOICE(branch, outcome, "outcome", .choices = "next|failed|running", .help = "How it went."),
    WK_BOOL(branch, due, "due", .help = "Whether it has still to run in this tick."),
    WK_NUMBER(branch, memory, "memory", .help = "What its type keeps."),
    WK_ENTITY(branch, target, "target", .help = "Who was hit."),
};

static const wk_field touch_fields[] = {
    WK_INT(touch, branch, "branch", .help = "The hit shape."),
    WK_ENTITY(touch, entity, "entity", .help = "Whom it touched."),
};

static const wk_field cooldown_fields[] = {
    WK_NAME(cooldown, id, "id", .help = "Its name."),
    WK_INT(cooldown, until_tick, "until_tick", .tick = true, .help = "When it is over."),
};

static const wk_field combo_fields[] = {
    WK_INT(combo, key, "key", .help = "The key of its ChainId, or else of the interaction."),
    WK_INT(combo, next, "next", .help = "The step that comes next."),
    WK_INT(combo, until_tick, "until_tick", .tick = true, .help = "When it starts over."),
};

static const wk_layout branch_layout = WK_LAYOUT(branch, branch_fields);
static const wk_layout touch_layout = WK_LAYOUT(touch, touch_fields);
static const wk_layout running_cooldown_layout = WK_LAYOUT(cooldown, cooldown_fields);
static const wk_layout combo_layout = WK_LAYOUT(combo, combo_fields);

static const wk_field chain_fields[] = {
    WK_RECORD(chain, branches, "branches", .list = true, .layout = &branch_layout,
              .help = "The interactions under way."),
    WK_RECORD(chain, touches, "touches", .list = true, .layout = &touch_layout,
              .help = "Whom its hit shapes have touched."),
    WK_RECORD(chain, origin, "origin", .layout = &origin_layout, .help = "Where it came from."),
    WK_CHOICE(chain, style, "style", .choices = ATTACK_STYLES, .help = "What sort it is."),
    WK_INT(chain, ticks, "ticks", WK_BETWEEN(0, 2e9), .help = "Ticks since it began."),
    WK_INT(chain, held_ticks, "held_ticks", WK_AT_LEAST(0), .help = "How long it is held."),
    WK_INT(chain, pause_ticks, "pause_ticks", .help = "The pause that is to follow it."),
    WK_INT(chain, last_branch, "last_branch", WK_BETWEEN(0, 2e9),
           .help = "The number of the newest branch."),
    WK_INT(chain, hits, "hits", WK_BETWEEN(0, 2e9),
           .help = "How often its hit shapes have touched someone."),
    WK_NUMBER(chain, speed, "speed", .fallback = 1, .help = "Scales the attacker's speed."),
    WK_ENTITY(chain, target, "target", .help = "Whom it is aimed at."),
    WK_VECTOR(chain, aim_point, "aim_point", .help = "Where it is aimed."),
    WK_NUMBER(chain, yaw, "yaw", .help = "The direction of its aim."),
    WK_NUMBER(chain, pitch, "pitch", .help = "How far up it is aimed."),
    WK_BOOL(chain, aims, "aims", .help = "Whether it is aimed at all."),
    WK_VECTOR(chain, dash_position, "dash_position", .help = "Where its dash had got to."),
    WK_NUMBER(chain, dash_speed, "dash_speed", .help = "How fast it set off."),
    WK_BOOL(chain, is_charge, "is_charge", .help = "Whether it keeps that speed up."),
    WK_BOOL(chain, dashing, "dashing", .help = "Whether it is flying at its aim."),
    WK_BOOL(chain, high_arc, "high_arc", .help = "Whether it lobs its projectiles."),
    WK_RECORD(chain, marksmanship, "marksmanship", .layout = &marksmanship_layout,
              .help = "How well it shoots."),
    WK_BOOL(chain, struck, "struck", .help = "Whether it has swung, shot or guarded."),
    WK_ENTITY(chain, wounded, "wounded", .help = "Who took its latest hit's damage."),
    WK_INT(chain, guard, "guard", .help = "The key of the guard that is up."),
    WK_BOOL(chain, guard_broken, "guard_broken", .help = "Whether a hit broke that guard."),
    WK_BOOL(chain, hurt, "hurt", .help = "Whether the attacker has been hurt during it."),
    WK_INT(chain, pause_until_tick, "pause_until_tick", .tick = true,
           .help = "When the next may start."),
    WK_RECORD(chain, cooldowns, "cooldowns", .list = true, .layout = &running_cooldown_layout,
              .help = "Named cooldowns."),
    WK_RECORD(chain, combos, "combos", .list = true, .layout = &combo_layout,
              .help = "How far each Chaining has got."),
};

const wk_layout chain_layout = WK_LAYOUT(chain, chain_fields);
