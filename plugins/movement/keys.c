/* The role keys of movement, and each NPC's state for them. */
#include "mover.h"

#include <wildkin/assets/reader.h>

#define OVERRIDE_FIELD(member, name, about)                                                        \
    WK_CHOICE(movement_keys, member, name, .choices = "Default|On|Off",                            \
              .fallback_text = "Default", .help = (about))
#define PUSH_FIELD(member, name, usual, about)                                                     \
    WK_NUMBER(movement_keys, push.member, name, .fallback = (usual), WK_AT_LEAST(0),               \
              .help = (about))

static const wk_field key_fields[] = {
    WK_ELEMENT(movement_keys, controller_list, "MotionControllerList", .kind = "MotionController",
               .format_type = "ObjectRef", .list = true, .required = true, .not_empty = true,
               .help = "The ways in which it can move, such as [{\"Type\": \"Walk\"}]."),
    WK_NAME(movement_keys, initial_controller, "InitialMotionController", .not_empty = true,
            .help = "The name or type of the controller to begin with; any one if left out."),
    WK_BOOL(movement_keys, separates, "ApplySeparation",
            .help = "Whether nearby NPCs push it aside."),
    WK_NUMBER(movement_keys, separation_distance, "SeparationDistance", .fallback = 3, WK_ABOVE(0),
              .help = "How much room it wants between itself and other NPCs."),
    WK_NUMBER(movement_keys, separation_weight, "SeparationWeight", .fallback = 1, WK_AT_LEAST(0),
              .help = "How hard it is pushed, against its own steering."),
    WK_NUMBER(movement_keys, distance_near_target, "SeparationDistanceTarget", .fallback = 1,
              WK_AT_LEAST(0), .help = "The room that it makes do with close to its target."),
    WK_NUMBER(movement_keys, near_radius, "SeparationNearRadiusTarget", .fallback = 1, WK_ABOVE(0),
              .help = "Within this range of its target, SeparationDistanceTarget holds."),
    WK_NUMBER(movement_keys, far_radius, "SeparationFarRadiusTarget", .fallback = 5, WK_ABOVE(0),
              .help = "Beyond this range of its target, SeparationDistance holds."),
    WK_CHOICE(
        movement_keys, separation_mode, "SeparationMode", .choices = "Legacy|Push",
        .fallback_text = "Legacy",
        .help = "Legacy moves it even at rest; Push only bends its way, and less near its target."),
    WK_NUMBER(movement_keys, legacy_strength, "SeparationLegacySteeringStrength", .fallback = 0.5,
              WK_AT_LEAST(0),
              .help = "Legacy: the push of one neighbour at no distance, as a share of top speed."),
    PUSH_FIELD(strength, "SeparationPushSteeringStrength", 0.8, "Push: the same."),
    PUSH_FIELD(safe_share, "SeparationPushSafeDistanceMultiplier", 0.8,
               "Push: it wants no more room than this share of the way to its target."),
    PUSH_FIELD(falloff, "SeparationPushDistanceWeightDefault", 1,
               "Push: the higher, the sooner a neighbour's push fades with distance."),
    PUSH_FIELD(falloff_near_target, "SeparationPushDistanceWeightTarget", 8,
               "Push: the same within SeparationDistance of its target."),
    PUSH_FIELD(falloff_to_attackers, "SeparationPushDistanceWeightAttacker", 8,
               "Push: the same for a neighbour that is as near to the target too."),
    PUSH_FIELD(speed_power, "SeparationPushSpeedScale", 0.5,
               "Push: the lower, the more a weak push is raised."),
    OVERRIDE_FIELD(faces_push, "SeparationOverrideOrientation",
                   "With On, it faces the way that it is pushed."),
    OVERRIDE_FIELD(pushed_at_rest, "SeparationOverrideAlwaysSeparate",
                   "Whether it is pushed at rest, whatever the mode."),
    OVERRIDE_FIELD(ignores_distance, "SeparationOverrideNormalizeDistances",
                   "With On, every neighbour in range pushes as hard."),
    WK_BOOL(movement_keys, fall_check, "AvoidanceFallCheck",
            .inert = "the game no longer heeds it either",
            .help = "Once kept avoidance from edges."),
    WK_BOOL(movement_keys, avoids, "ApplyAvoidance",
            .help = "Whether it looks ahead for bodies that it would run into."),
    WK_CHOICE(movement_keys, avoidance_mode, "AvoidanceMode", .choices = "Evade|Slowdown|Any",
              .fallback_text = "Any", .help = "Whether it swerves, slows down, or does both."),
    WK_NUMBER(movement_keys, avoidance_strength, "EntityAvoidanceStrength", .fallback = 1,
              WK_AT_LEAST(0), .help = "How strongly it swerves or slows."),
    WK_NUMBER(movement_keys, collision_distance, "CollisionDistance", .fallback = 5, WK_ABOVE(0),
              .help = "How far ahead it looks for bodies."),
    WK_NUMBER(movement_keys, collision_falloff, "CollisionForceFalloff", .fallback = 2, WK_ABOVE(0),
              .help = "The higher, the later it reacts to a body ahead."),
    WK_NUMBER(movement_keys, collision_radius, "CollisionRadius", .fallback = -1,
              .help = "Its own radius for avoidance; if negative, that of its body."),
    WK_NUMBER(movement_keys, collision_view_angle, "CollisionViewAngle", .fallback = 320,
              WK_BETWEEN(0, 360), .help = "The sector in which it heeds bodies; 0 is all round."),
    WK_BOOL(movement_keys, stays_home, "StayInEnvironment",
            .help = "Whether it keeps to the environment in which it appeared."),
    WK_TEXT(movement_keys, environment_text, "AllowedEnvironments", .not_empty = true,
            .help = "The only environments or biomes that it enters, with commas between them."),
    WK_BOOL(movement_keys, breathes_air, "BreathesInAir", .fallback = true,
            .help = "Whether it can breathe with its head out of water."),
    WK_BOOL(movement_keys, breathes_water, "BreathesInWater",
            .help = "Whether it can breathe under water."),
    WK_BOOL(movement_keys, limits_head_pitch, "OverrideHeadPitchAngle", .fallback = true,
            .help = "Whether HeadPitchAngleRange applies."),
    WK_RANGE(movement_keys, head_pitch, "HeadPitchAngleRange", .fallback = -89, .fallback_max = 89,
             WK_BETWEEN(-90, 90), .help = "How far down and up it can look, in degrees."),
};

static const wk_field waypoint_fields[] = {
    WK_VECTOR(waypoint, position, "position", .help = "Where the feet pass."),
    WK_BOOL(waypoint, leap, "leap", .help = "It is reached by a leap over a gap."),
    WK_BOOL(waypoint, ladder, "ladder", .help = "It is on a ladder, or is reached from one."),
};

static const wk_layout waypoint_layout = WK_LAYOUT(waypoint, waypoint_fields);

static const wk_field mover_fields[] = {
    WK_INT(mover, controller, "controller", .help = "Which of the role's controllers is active."),
    WK_BOOL(mover, begun, "begun", .help = "Its first controller and its home are settled."),
    WK_BOOL(mover, crouching, "crouching", .help = "It means to crouch."),
    WK_BOOL(mover, submerged, "submerged", .help = "Its eyes are under water."),
    WK_BOOL(mover, harmed, "harmed", .help = "It is in or on a harmful block."),
    WK_NUMBER(mover, shove_x, "shove_x", .help = "Knockback that is left, along X."),
    WK_NUMBER(mover, shove_z, "shove_z", .help = "Knockback that is left, along Z."),
    WK_NUMBER(mover, stagger, "stagger", .help = "The share of speed lost to a hit from behind."),
    WK_INT(mover, stagger_ticks, "stagger_ticks", .help = "How long that still lasts."),
    WK_INT(mover, breathless_ticks, "breathless_ticks", .help = "Time without breath."),
    WK_INT(mover, harm_ticks, "harm_ticks", .help = "Time until blocks can hurt it again."),
    WK_NAME(mover, home, "home", .help = "The environment that it keeps to."),
    WK_INT(mover, ignored_slot, "ignored_slot", .help = "The target that avoidance passes over."),
    WK_INT(mover, backing_until, "backing_until", .tick = true,
           .help = "Until this tick it is backing away."),

    WK_INT(mover, walker.foothold.cells.min_x, "foothold_west", .help = "Safe columns begin here."),
    WK_INT(mover, walker.foothold.cells.min_z, "foothold_north", .help = "And here, along Z."),
    WK_INT(mover, walker.foothold.cells.max_x, "foothold_east", .help = "They end here."),
    WK_INT(mover, walker.foothold.cells.max_z, "foothold_south", .help = "And here, along Z."),
    WK_INT(mover, walker.foothold.stamp, "foothold_stamp", .help = "Their chunk's edits."),
    WK_INT(mover, walker.foothold.level, "foothold_level", .help = "Their height."),
    WK_BOOL(mover, walker.foothold.known, "foothold_known", .help = "It has a foothold."),
    WK_BOOL(mover, walker.foothold.even, "foothold_even", .help = "Each column bears it."),
    WK_NUMBER(mover, walker.stride_x, "stride_x", .help = "The speed of its legs along X."),
    WK_NUMBER(mover, walker.stride_z, "stride_z", .help = "The speed of its legs along Z."),
    WK_CHOICE(mover, walker.phase, "phase", .choices = "free|climbing|descending|leaping|on_ladder",
              .help = "What a walker is in the middle of."),
    WK_INT(mover, walker.departure, "departure", .help = "The level at which it last stood."),
    WK_NUMBER(mover, walker.drop, "drop", .help = "The depth of its descent."),
    WK_NUMBER(mover, walker.arc_time, "arc_time", .help = "Seconds since it jumped."),
    WK_NUMBER(mover, walker.arc_rise, "arc_rise", .help = "Seconds that the jump rises."),
    WK_NUMBER(mover, walker.arc_fall, "arc_fall", .help = "Seconds that the jump falls."),
    WK_NUMBER(mover, walker.hover_cycle, "hover_cycle", .help = "Where it is in its bobbing."),
    WK_NUMBER(mover, walker.lift, "lift", .help = "Its height above its footing."),
    WK_BOOL(mover, walker.standing, "standing", .help = "Its footing is on the ground."),
    WK_VECTOR(mover, walker.landing, "landing", .help = "Where its leap ends."),

    WK_INT(mover, journey.active_until, "journey_until", .tick = true,
           .help = "When the journey lapses."),
    WK_CHOICE(mover, journey.status, "nav", .choices = NAV_STATES, .fallback_text = "Init",
              .help = "How the journey stands."),
    WK_CHOICE(mover, journey.plan, "plan", .choices = "none|straight|path|failed",
              .help = "How it means to get there."),
    WK_CHOICE(mover, journey.outcome, "outcome", .choices = "found|no_path|gave_up",
              .help = "How the last search ended."),
    WK_BOOL(mover, journey.away, "away", .help = "It is leaving the goal behind."),
    WK_BOOL(mover, journey.wants_search, "wants_search", .help = "It is waiting for a path."),
    WK_INT(mover, journey.blocked_ticks, "blocked_ticks", .help = "Time spent against a wall."),
    WK_INT(mover, journey.failures, "failures", WK_AT_MOST(2e9),
           .help = "Searches in vain, in a row."),
    WK_INT(mover, journey.troubled_ticks, "troubled_ticks", .help = "Time without a whole path."),
    WK_INT(mover, journey.review_tick, "review_tick", .tick = true,
           .help = "When it next checks its plan."),
    WK_INT(mover, journey.search_tick, "search_tick", .tick = true,
           .help = "When it may search again."),
    WK_INT(mover, journey.retry_tick, "retry_tick", .tick = true,
           .help = "When it gets over a failure."),
    WK_INT(mover, journey.stamp, "journey_stamp", .help = "The edits that the plan knew of."),
    WK_VECTOR(mover, journey.sighted, "sighted", .help = "The goal as it was last given."),
    WK_NUMBER(mover, journey.goal_level, "goal_level", .help = "The ground under that."),
    WK_VECTOR(mover, journey.origin, "origin", .help = "Where it was when it planned."),
    WK_VECTOR(mover, journey.planned_goal, "planned_goal", .help = "Where the goal was then."),
    WK_NUMBER(mover, journey.cleared, "cleared", .help = "How far the straight way is known."),
    WK_INT(mover, journey.next, "next_waypoint", .help = "The waypoint that it is making for."),
    WK_RECORD(mover, journey.path, "path", .list = true, .layout = &waypoint_layout,
              .help = "The waypoints, from where it set out."),

    WK_NAME(mover, patrol.route, "patrol_route", .help = "The route that it patrols."),
    WK_NAME(mover, patrol.chained_from, "patrol_chain", .help = "Where a chain of routes began."),
    WK_INT(mover, patrol.node, "patrol_node", WK_AT_LEAST(0),
           .help = "The point that it is making for."),
    WK_INT(mover, patrol.tick, "patrol_tick", .tick = true,
           .help = "When it last followed the route."),
    WK_BOOL(mover, patrol.backward, "patrol_backward", .help = "It takes the points in reverse."),
};

static void describe_controller(wk_reader *reader, const wk_element *element, controller *entry)
{
    const wk_controller *type = element->entry->descriptor;
    entry->element = element;
    /* As written, since a stand-in's entry is named for its kind. */
    const wk_json *written = wk_json_member(reader, element->json, "Type");
    entry->type_name =
        wk_intern(wk_plugin_reading(reader),
                  written && written->string ? written->string : element->entry->name);
    wk_call outer = reader->thread->call;
    if (!type->describe || !type->move) {
        wk_problem(reader, WK_ERROR, element->json, "broken-type",
                   "the controller %s of the plugin %s lacks `describe` or `move`", type->name,
                   element->entry->owner->name);
    } else if (wk_enter(reader->thread, element->entry, "describe")) {
        type->describe(element->config, &entry->can);
        wk_leave(reader->thread, outer);
    }
    if (!entry->can.name) {
        entry->can.name = entry->type_name;
    }
}

static void build_controllers(wk_reader *reader, movement_keys *keys)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    uint32_t count = keys->controller_list.count;
    controller *list = wk_alloc(plugin, reader->arena, (count + 1) * sizeof *list);
    keys->controllers = list;
    if (count == 0) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "MotionControllerList"), "empty-value",
                   "MotionControllerList needs a controller, such as {\"Type\": \"Walk\"}");
    }
    for (uint32_t i = 0; i < count; i++) {
        describe_controller(reader, WK_ITEMS(const wk_element *, keys->controller_list)[i],
                            &list[i]);
        if (find_controller(keys, list[i].can.name) != (int32_t)i) {
            wk_problem(reader, WK_WARNING, list[i].element->json, "duplicate-id",
                       "two controllers are called %s; give one a Name of its own",
                       wk_spelling(plugin, list[i].can.name));
        }
    }
    if (keys->initial_controller) {
        require_controller(reader, keys, keys->initial_controller, "InitialMotionController");
    }
}

static void build_keys(wk_reader *reader, void *config)
{
    movement_keys *keys = config;
    wk_plugin *plugin = wk_plugin_reading(reader);
    build_controllers(reader, keys);
    if (!keys->breathes_air && !keys->breathes_water) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "BreathesInAir"), "cannot-breathe",
                   "BreathesInAir and BreathesInWater are both false; make one of them true");
    }
    keys->amphibious =
        find_medium(keys, WK_MEDIUM_GROUND) >= 0 && find_medium(keys, WK_MEDIUM_WATER) >= 0;
    keys->environments =
        split_names(plugin, reader->arena, wk_spelling(plugin, keys->environment_text));
    double sector = keys->collision_view_angle;
    keys->collision_view_cosine = sector > 0 ? cos(sector / 2 * WK_RADIANS_PER_DEGREE) : -1;
    if (!keys->limits_head_pitch) {
        keys->head_pitch = (wk_range){-90, 90};
    }
}

static void notify_mover(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)config;
    mover *own = state;
    traveller who = traveller_of(npc);
    if (moment == WK_MOMENT_SPAWNED && !own->begun) {
        begin_moving(&who);
    } else if (moment == WK_MOMENT_TELEPORTED) {
        own->walker = (walker){0};
        own->shove_x = 0;
        own->shove_z = 0;
        forget_plan(&own->journey);
    }
}

void add_keys(wk_plugin *plugin)
{
    movement *self = plugin->instance;
    WK_ADD_ELEMENT_KIND(plugin, .name = "MotionController", .noun = "motion controller",
                        .in_roles = true, .help = "Turns an NPC's steering into movement.");
    WK_ADD_STRUCTURE(plugin, .name = "HashMap",
                     .help = "The format's name for the list of a role's controllers.");
    self->keys = WK_ADD_ROLE_KEYS(
        plugin, .name = "movement", .help = "How an NPC moves, breathes and keeps clear of others.",
        .config = WK_LAYOUT(movement_keys, key_fields), .state = WK_LAYOUT(mover, mover_fields),
        .build = build_keys, .notify = notify_mover, .after = steer_round_others);
}
