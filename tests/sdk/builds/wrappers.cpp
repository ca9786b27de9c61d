// Wraps one shipped type of each kind, and declares all of it in C++20, with members out of order.
#include <wildkin/combat.h>
#include <wildkin/evaluator.h>
#include <wildkin/instruction/composite.h>
#include <wildkin/types.h>

namespace
{

struct tally {
    int32_t ready;
    int32_t hits;
};

const wk_field tally_fields[] = {
    WK_INT(tally, ready, "ready"),
    WK_INT(tally, hits, "hits", WK_AT_LEAST(0), .help = "Interactions that were run."),
};

struct blindness {
    bool blind;
    wk_slot slot;
};

const wk_field blindness_fields[] = {
    WK_BOOL(blindness, blind, "Blind", .extension = true, .fallback = false, .help = "Sees none."),
    WK_TARGET_SLOT(blindness, slot, "Unused"),
};

struct wrappers {
    wk_component *tallies;
};

bool matches(wk_npc *npc, const void *config, void *, wk_info *found)
{
    if (static_cast<const blindness *>(config)->blind) {
        WK_FOUND(npc, "it is %s", "blind");
        return false;
    }
    return wk_sense(npc, wk_wrapped(config), found);
}

wk_progress steer_away(wk_npc *npc, const void *config, void *, const wk_info *info)
{
    wk_progress progress = wk_motion_steer(npc, wk_wrapped(config), info);
    wk_steering_of(npc)->velocity.x *= -1;
    return progress;
}

wk_outcome count_hit(wk_plugin *plugin, wk_use *use, const void *config)
{
    wk_component *tallies = static_cast<wrappers *>(plugin->instance)->tallies;
    static_cast<tally *>(wk_attach(plugin, tallies, use->user))->hits++;
    return wk_run_wrapped(plugin, use, wk_wrapped(config));
}

wk_status start(wk_plugin *plugin)
{
    const char *help = "A local, which the declaration captures.";
    static_cast<wrappers *>(plugin->instance)->tallies = WK_ADD_COMPONENT(
        plugin, .state = WK_LAYOUT(tally, tally_fields), .name = "tally", .help = help);
    WK_ADD_LISTENER(plugin, WK_EVENT_SPAWNED, ([](wk_plugin *, const wk_event *) {}));
    WK_WRAP(plugin, "Sensor", wk_sensor, .matches = matches, .name = "Player",
            .config = WK_LAYOUT(blindness, blindness_fields));
    WK_WRAP(plugin, "BodyMotion", wk_motion, .name = "Seek", .steer = steer_away);
    WK_WRAP(plugin, "Interaction", wk_interaction_type, .name = "DamageEntity", .run = count_hit);
    WK_WRAP(plugin, "Curve", wk_curve, .name = "Exponential",
            .value = ([](const void *config, double x) {
                return wk_curve_value(wk_wrapped(config), x) / 2;
            }));
    return WK_WRAP(plugin, "Condition", wk_condition, .name = "TargetDistance",
                   .input = ([](wk_npc *npc, const void *config, const wk_situation *now) {
                       return wk_condition_input(npc, wk_wrapped(config), now) + 2;
                   }));
}

} // namespace

WK_PLUGIN(.start = start, .name = "wrappers", .needs = "combat_evaluator, movement",
          .version = "1.0.0", .instance_size = sizeof(wrappers));
