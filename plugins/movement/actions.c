/* Actions that change how the NPC moves. */
#include "mover.h"

typedef struct move_action {
    wk_name controller;
    wk_slot target;
    wk_range altitude;
    bool crouch;
} move_action;

static const wk_field controller_fields[] = {
    WK_NAME(move_action, controller, "MotionController", .required = true, .not_empty = true,
            .help = "The name or type of one of the role's controllers."),
};

static const wk_field crouch_fields[] = {
    WK_BOOL(move_action, crouch, "Crouch", .fallback = true, .help = "False to stand up."),
};

static const wk_field ignore_fields[] = {
    WK_TARGET_SLOT_READ(move_action, target, "TargetSlot", .required = true, .not_empty = true,
                        .help = "The slot whose entity it may walk right up to."),
};

static const wk_field altitude_fields[] = {
    WK_RANGE(move_action, altitude, "DesiredAltitudeRange", .required = true, WK_AT_LEAST(0),
             .help = "The heights over the ground that it prefers in this tick."),
};

static void build_set_controller(wk_reader *reader, void *config)
{
    wk_name name = ((const move_action *)config)->controller;
    const movement_keys *keys = keys_in_reading(reader);
    if (keys) {
        require_controller(reader, keys, name, "MotionController");
    }
}

static wk_progress set_controller(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    traveller who = traveller_of(npc);
    int32_t index = find_controller(who.keys, ((const move_action *)config)->controller);
    if (index >= 0) {
        switch_controller(&who, index);
    }
    return WK_DONE;
}

static wk_progress crouch(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    traveller_of(npc).mover->crouching = ((const move_action *)config)->crouch;
    return WK_DONE;
}

static wk_progress ignore_target(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    for (uint32_t i = 0; i < npc->role->target_count; i++) {
        if (npc->role->target_offsets[i] == ((const move_action *)config)->target.offset) {
            traveller_of(npc).mover->ignored_slot = i + 1;
        }
    }
    return WK_DONE;
}

static wk_progress set_altitude(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    intent *wish = &traveller_of(npc).mover->intent;
    wish->overrides_altitude = true;
    wish->altitude = ((const move_action *)config)->altitude;
    return WK_DONE;
}

static wk_progress recompute_path(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    (void)state;
    (void)info;
    journey *trip = &traveller_of(npc).mover->journey;
    if (trip->plan == PLAN_STRAIGHT) {
        forget_plan(trip);
    } else if (trip->plan != PLAN_NONE) {
        trip->wants_search = true;
    }
    return WK_DONE;
}

void add_actions(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "SetMotionController", .extension = true,
                  .help = "Changes to another of the role's controllers.",
                  .config = WK_LAYOUT(move_action, controller_fields),
                  .build = build_set_controller, .run = set_controller);
    WK_ADD_ACTION(plugin, .name = "Crouch", .help = "Crouches, or stands up again.",
                  .config = WK_LAYOUT(move_action, crouch_fields), .run = crouch);
    WK_ADD_ACTION(plugin, .name = "IgnoreForAvoidance",
                  .help = "Leaves a target out of avoidance and separation from now on.",
                  .config = WK_LAYOUT(move_action, ignore_fields), .run = ignore_target);
    WK_ADD_ACTION(plugin, .name = "OverrideAltitude",
                  .help = "Replaces a flyer's height band, for as long as it runs in every tick.",
                  .config = WK_LAYOUT(move_action, altitude_fields), .run = set_altitude);
    WK_ADD_ACTION(plugin, .name = "RecomputePath",
                  .help = "Plans its journey afresh, even if it is resting after failures.",
                  .run = recompute_path);
}
