/* The components that every NPC has. */
#include "core.h"

static const wk_field scales_fields[] = {
    WK_NUMBER(wk_scales, damage, "damage", .fallback = 1, .help = "Scales the damage it deals."),
    WK_NUMBER(wk_scales, speed, "speed", .fallback = 1, .help = "Scales its top speed."),
    WK_NUMBER(wk_scales, health, "health", .fallback = 1, .help = "Scales its maximum health."),
};
static const wk_layout scales_layout = WK_LAYOUT(wk_scales, scales_fields);

static const wk_field creature_fields[] = {
    WK_NAME(wk_creature, role, "role", .help = "Its role; none for a player."),
    WK_INT(wk_creature, variation, "variation", .help = "Which draw of the role it has."),
    WK_BOOL(wk_creature, alive, "alive", .fallback = true, .help = "It has not died."),
    WK_BOOL(wk_creature, parked, "parked", .help = "Its role cannot be built at present."),
    WK_BOOL(wk_creature, despawning, "despawning", .help = "It has been asked to leave."),
    WK_NUMBER(wk_creature, health, "health", .fallback = PLAYER_HEALTH, WK_AT_LEAST(0),
              .help = "Hit points."),
    WK_NUMBER(wk_creature, max_health, "max_health", .fallback = PLAYER_HEALTH, WK_AT_LEAST(0),
              .help = "Hit points when whole."),
    WK_ENTITY(wk_creature, group, "group", .help = "Its flock."),
    WK_ENTITY(wk_creature, owner, "owner", .help = "Who summoned it."),
    WK_RECORD(wk_creature, scales, "scales", .layout = &scales_layout, .help = "Its balance."),
    WK_NAME(wk_creature, appearance, "appearance", .help = "Its model."),
    WK_TEXT(wk_creature, name, "name", .help = "What people call it."),
};

static const wk_field mark_fields[] = {
    WK_ENTITY(wk_mark, entity, "entity", .help = "Who is marked."),
    WK_NAME(wk_mark, type, "type", .help = "What kind of mark it is."),
    WK_INT(wk_mark, priority, "priority", .help = "Higher marks come first."),
    WK_INT(wk_mark, until_tick, "until_tick", .tick = true,
           .help = "The last tick in which it holds."),
    WK_VECTOR(wk_mark, position, "position", .help = "Where the entity was last known to be."),
    WK_VECTOR(wk_mark, velocity, "velocity", .help = "How it was moving then."),
};
static const wk_layout mark_layout = WK_LAYOUT(wk_mark, mark_fields);

static const wk_field override_fields[] = {
    WK_ENTITY(attitude_override, entity, "entity", .help = "Towards whom."),
    WK_INT(attitude_override, until_tick, "until_tick", .tick = true,
           .help = "The last tick in which it holds."),
    WK_CHOICE(attitude_override, attitude, "attitude", .choices = WK_ATTITUDES,
              .help = "The attitude until then."),
};
static const wk_layout override_layout = WK_LAYOUT(attitude_override, override_fields);

static const wk_field named_number_fields[] = {
    WK_NAME(named_number, name, "name", .help = "What is measured."),
    WK_NUMBER(named_number, value, "value", .help = "How much of it there is."),
};
static const wk_layout named_number_layout = WK_LAYOUT(named_number, named_number_fields);

static const wk_field stat_change_fields[] = {
    WK_NAME(stat_change, stat, "stat", .help = "The stat to change."),
    WK_BOOL(stat_change, add, "add", .help = "The value is added, not set."),
    WK_NUMBER(stat_change, value, "value", .help = "The value."),
};
static const wk_layout stat_change_layout = WK_LAYOUT(stat_change, stat_change_fields);

static const wk_field life_fields[] = {
    WK_VECTOR(life, mind.steering.velocity, "velocity",
              .help = "Asked for, as a share of top speed."),
    WK_NUMBER(life, mind.steering.yaw, "yaw", .help = "Where its body is asked to face."),
    WK_NUMBER(life, mind.steering.turn_speed, "turn_speed", .help = "How fast to turn there."),
    WK_NUMBER(life, mind.steering.head_yaw, "head_yaw", .help = "Where it is asked to look."),
    WK_NUMBER(life, mind.steering.head_pitch, "head_pitch", .help = "How far up to look."),
    WK_NUMBER(life, mind.steering.head_turn_speed, "head_turn_speed",
              .help = "How fast to look there."),
    WK_BOOL(life, mind.steering.turn, "turn", .help = "A facing was asked for."),
    WK_BOOL(life, mind.steering.look, "look", .help = "A look was asked for."),
    WK_INT(life, mind.aim.until_tick, "aim_until_tick", .tick = true,
           .help = "When its aim request lapses."),
    WK_NUMBER(life, mind.aim.yaw, "aim_yaw", .help = "Where an attack wants it pointed."),
    WK_NUMBER(life, mind.aim.pitch, "aim_pitch", .help = "How far up an attack wants it pointed."),
    WK_INT(life, mind.aim_blocked_tick, "aim_blocked_tick", .tick = true, .fallback = -2,
           .help = "When a body motion last kept it from turning to its aim."),
    WK_VECTOR(life, mind.impulse, "impulse", .help = "A push that its next move takes up."),
    WK_BOOL(life, mind.dozing, "dozing", .help = "It sat the last tick out."),
    WK_BOOL(life, far, "far", .help = "No player was near when it last looked."),
    WK_VECTOR(life, mind.leash, "leash", .help = "The point that it calls home."),
    WK_INT(life, lock_ticks, "lock_ticks", .help = "Ticks left before it first thinks."),
    WK_INT(life, despawn_delay, "despawn_delay", .help = "Ticks for which it will not despawn."),
    WK_INT(life, fade_ticks, "fade_ticks", .help = "Ticks left before its removal."),
    WK_BOOL(life, fading, "fading", .help = "It has died, or is playing its despawn."),
    WK_RECORD(life, marks, "marks", .list = true, .layout = &mark_layout,
              .help = "Whom it keeps in mind."),
    WK_RECORD(life, overrides, "overrides", .list = true, .layout = &override_layout,
              .help = "Passing attitudes to single entities."),
    WK_INT(life, statistics.ticks_alive, "ticks_alive", WK_BETWEEN(0, 1e15),
           .help = "Ticks that it has lived through."),
    WK_NUMBER(life, statistics.distance, "distance", .help = "Blocks travelled."),
    WK_NUMBER(life, statistics.damage_dealt, "damage_dealt", .help = "All damage dealt."),
    WK_NUMBER(life, statistics.damage_taken, "damage_taken", .help = "All damage taken."),
    WK_INT(life, statistics.kills, "kills", WK_BETWEEN(0, 2e9), .help = "How many it has killed."),
    WK_NUMBER(life, born, "born", .date = true, .help = "When it was spawned, in game seconds."),
    WK_RECORD(life, counters, "counters", .list = true, .layout = &named_number_layout,
              .help = "Statistics that mods keep."),
    WK_CHOICE(life, vulnerability, "vulnerability", .choices = "role|vulnerable|invulnerable",
              .help = "Whether it can be hurt, if not as its role says."),
    WK_BOOL(life, never_heals, "never_heals", .help = "Its health does not regenerate."),
    WK_RECORD(life, stat_changes, "stat_changes", .list = true, .layout = &stat_change_layout,
              .help = "Changes to its stats that others do not see yet."),
};

static const wk_field allegiance_fields[] = {
    WK_NAME(allegiance, faction, "faction", .help = "The faction that it has joined."),
    WK_BOOL(allegiance, summoner, "summoner", .help = "It has summoned others."),
};

static const wk_field adjustment_fields[] = {
    WK_NAME(max_adjustment, stat, "stat", .help = "The stat."),
    WK_NUMBER(max_adjustment, points, "points", .help = "Added to its maximum."),
    WK_NUMBER(max_adjustment, factor, "factor", .fallback = 1, .help = "Then scales it."),
    WK_NUMBER(max_adjustment, worn_points, "worn_points", .help = "Added by armour."),
    WK_NUMBER(max_adjustment, worn_share, "worn_share",
              .help = "The further share that armour adds."),
};
static const wk_layout adjustment_layout = WK_LAYOUT(max_adjustment, adjustment_fields);

static const wk_field stat_sheet_fields[] = {
    WK_RECORD(stat_sheet, adjustments, "adjustments", .list = true, .layout = &adjustment_layout,
              .help = "The stats whose maximum is not the usual one."),
    WK_RECORD(stat_sheet, values, "values", .list = true, .layout = &named_number_layout,
              .help = "The stats that have been changed, health aside."),
    WK_INT(stat_sheet, quiet_ticks, "quiet_ticks", .fallback = INT32_MAX,
           .help = "Ticks since it was last hurt."),
};

wk_status require_whole_creatures(npc_plugin *self)
{
    const wk_component *creatures = self->service.creatures;
    for (uint32_t row = 0; row < creatures->count; row++) {
        wk_entity entity = creatures->entities[row];
        bool is_npc = ((const wk_creature *)wk_row(creatures, row))->role != 0;
        if (!wk_body_of(self->world, entity) || (is_npc && !wk_get(self->service.minds, entity))) {
            return wk_fail(self->plugin, "creature %llu is damaged: it lacks a body or a mind",
                           wk_entity_number(entity));
        }
    }
    return WK_OK;
}

void add_records(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->service.creatures =
        WK_ADD_COMPONENT(plugin, .name = "creature", .hidden = true,
                         .help = "What everyone may know of an NPC or a player.",
                         .state = WK_LAYOUT(wk_creature, creature_fields));
    self->service.minds = WK_ADD_COMPONENT(plugin, .name = MIND_COMPONENT, .hidden = true,
                                           .help = "What an NPC keeps beside its role's memory.",
                                           .state = WK_LAYOUT(life, life_fields));
    self->allegiances = WK_ADD_COMPONENT(plugin, .name = "allegiance", .hidden = true,
                                         .help = "Ties to a faction, an owner or summons.",
                                         .state = WK_LAYOUT(allegiance, allegiance_fields));
    self->stats = WK_ADD_COMPONENT(plugin, .name = "stat_sheet", .hidden = true,
                                   .help = "Stats that have left their first values.",
                                   .state = WK_LAYOUT(stat_sheet, stat_sheet_fields));
}
