/* TestProbe, which shows an author how far an NPC could go straight towards something. */
#include "motions/motion.h"

typedef struct probe_config {
    double x;
    double z;
    double distance;
    double snap_angle;
    bool avoids_harm;
    bool relaxed;
    uint32_t relaxations;
} probe_config;

static const wk_field probe_fields[] = {
    WK_NUMBER(probe_config, x, "AdjustX", .fallback = -1,
              .help = "Where in its block the probe starts along X; if negative, where it stands."),
    WK_NUMBER(probe_config, z, "AdjustZ", .fallback = -1, .help = "The same along Z."),
    WK_NUMBER(probe_config, distance, "AdjustDistance", .fallback = -1,
              .help = "The probe's length; if not positive, as far as the target."),
    WK_NUMBER(probe_config, snap_angle, "SnapAngle", .fallback = -1,
              .help = "If positive, the probe's heading is rounded to a multiple of this."),
    SAFETY_FIELDS(probe_config, false),
};

static const wk_field reading_fields[] = {
    WK_NUMBER(wk_probe_event, clear, "clear", .fallback = -1, .help = "How far the way is open."),
    WK_NUMBER(wk_probe_event, wanted, "wanted", .help = "The probe's length."),
    WK_NUMBER(wk_probe_event, yaw, "yaw", .help = "Its heading."),
};

static wk_progress steer_probe(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const probe_config *test = config;
    wk_probe_event *last = state;
    if (!has_place(info)) {
        return WK_DONE;
    }
    traveller who = traveller_of(npc);
    wk_vec3 start = feet_of(&who);
    start.x = test->x >= 0 ? floor(start.x) + test->x : start.x;
    start.z = test->z >= 0 ? floor(start.z) + test->z : start.z;
    wk_vec3 line = wk_flatten(wk_sub(info->position, start));
    wk_probe_event now = {.wanted = test->distance > 0 ? test->distance : wk_length(line),
                          .yaw = wk_yaw_of(line)};
    if (test->snap_angle > 0) {
        now.yaw -= remainder(now.yaw, test->snap_angle);
    }
    who.mover->intent.relaxations = (uint8_t)test->relaxations;
    mobility body = mobility_of(&who, test->avoids_harm, test->relaxed);
    now.clear = probe(&body, start, wk_heading(now.yaw), now.wanted, NULL);
    if (now.clear != last->clear || now.wanted != last->wanted || now.yaw != last->yaw) {
        wk_emit(who.movement->plugin, who.movement->probe_event, npc->id, &now, sizeof now);
        *last = now;
    }
    face_yaw(npc, now.yaw);
    report_nav(&who, now.clear < now.wanted ? WK_NAV_BLOCKED : WK_NAV_AT_GOAL);
    WK_FOUND(npc, "the way is open for %.1f", now.clear);
    WK_WANTED(npc, "%.1f", now.wanted);
    return WK_RUNNING;
}

void add_probing(wk_plugin *plugin)
{
    movement *self = plugin->instance;
    self->probe_event = WK_ADD_EVENT(plugin, .name = WK_EVENT_PROBED,
                                     .help = "A TestProbe motion's reading changed.",
                                     .config = WK_LAYOUT(wk_probe_event, reading_fields));
    WK_ADD_BODY_MOTION(plugin, .name = "TestProbe",
                       .help = "Stands, and reports how far it could go straight to the target.",
                       .config = WK_LAYOUT(probe_config, probe_fields),
                       .state = WK_LAYOUT(wk_probe_event, reading_fields), .steer = steer_probe);
}
