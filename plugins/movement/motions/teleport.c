/* The motion Teleport. */
#include "motions/motion.h"

#define TRIES_PER_TICK 4
/* One that keeps control after a jump waits this long before the next. */
#define REST_TICKS (WK_TICKS_PER_SECOND / 2)

typedef enum orientation { FACE_LIKE_TARGET, FACE_TARGET, FACE_AS_BEFORE } orientation;

typedef struct teleport_config {
    wk_range offset;
    double height_reach;
    double sector;
    orientation orientation;
} teleport_config;

typedef struct teleport_state {
    int32_t rest_ticks;
} teleport_state;

static const wk_field teleport_fields[] = {
    WK_RANGE(teleport_config, offset, "OffsetRange", WK_AT_LEAST(0),
             .help = "How far from the target it appears."),
    WK_NUMBER(teleport_config, height_reach, "MaxYOffset", .fallback = 5, WK_ABOVE(0),
              .help = "How far above or below the target it may appear, to find room."),
    WK_NUMBER(teleport_config, sector, "OffsetSector", WK_BETWEEN(0, 360),
              .help = "The sector, on its own side of the target, to appear in; 0 is all round."),
    WK_CHOICE(teleport_config, orientation, "Orientation",
              .choices = "UseTarget|TowardsTarget|Unchanged", .fallback_text = "Unchanged",
              .help = "The way that it faces afterwards."),
};

static const wk_field state_fields[] = {
    WK_INT(teleport_state, rest_ticks, "rest_ticks", WK_AT_LEAST(-2e9),
           .help = "Until it may jump again."),
};

static const wk_field arrival_fields[] = {
    WK_VECTOR(wk_teleport_event, position, "position", .help = "Where it appears."),
    WK_NUMBER(wk_teleport_event, yaw, "yaw", .help = "The way that it faces."),
};

static void build_teleport(wk_reader *reader, void *config)
{
    if (((teleport_config *)config)->orientation == FACE_LIKE_TARGET) {
        wk_need(reader, WK_ANY_TARGET);
    }
}

static double yaw_on_arrival(const wk_npc *npc, const teleport_config *teleport,
                             const wk_info *info, wk_vec3 position)
{
    const wk_body *target = body_found(npc, info);
    wk_vec3 line = wk_flatten(wk_sub(info->position, position));
    if (teleport->orientation == FACE_LIKE_TARGET && target) {
        return target->yaw;
    }
    return teleport->orientation == FACE_TARGET && wk_length(line) > SKIN ? wk_yaw_of(line)
                                                                          : npc->body->yaw;
}

static wk_progress steer_teleport(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const teleport_config *teleport = config;
    teleport_state *own = state;
    if (!has_place(info) || own->rest_ticks-- > 0) {
        return WK_DONE;
    }
    own->rest_ticks = 0;
    traveller who = traveller_of(npc);
    wk_random *random = random_of(&who);
    mobility body = mobility_of(&who, true, true);
    double own_side = yaw_along(wk_sub(npc->body->position, info->position));
    double spread = teleport->sector > 0 ? teleport->sector / 2 : 180;
    for (int32_t i = 0; i < TRIES_PER_TICK; i++) {
        wk_vec3 direction = wk_heading(own_side + wk_random_between(random, -spread, spread));
        wk_vec3 spot =
            wk_add(info->position, wk_scale(direction, wk_random_in(random, teleport->offset)));
        if (wk_within_world(spot) && find_height(&body, &spot, teleport->height_reach)) {
            wk_teleport_event jump = {spot, yaw_on_arrival(npc, teleport, info, spot)};
            wk_emit(who.movement->plugin, who.movement->teleport_event, npc->id, &jump,
                    sizeof jump);
            own->rest_ticks = REST_TICKS;
            return WK_DONE;
        }
    }
    WK_FOUND(npc, "no room near the target");
    WK_WANTED(npc, "MaxYOffset is %g", teleport->height_reach);
    return WK_RUNNING;
}

static void appear(wk_plugin *plugin, const wk_event *event)
{
    movement *self = plugin->instance;
    const wk_teleport_event *jump = event->payload;
    wk_body *body = wk_body_of(self->world, event->entity);
    if (body) {
        body->yaw = (float)jump->yaw;
        body->head_yaw = body->yaw;
        wk_teleport(self->npcs, event->entity, jump->position);
    }
}

void add_teleporting(wk_plugin *plugin)
{
    movement *self = plugin->instance;
    self->teleport_event = WK_ADD_EVENT(
        plugin, .name = WK_EVENT_TELEPORTED, .help = "An NPC's Teleport motion moved it.",
        .config = WK_LAYOUT(wk_teleport_event, arrival_fields), .apply = appear);
    WK_ADD_BODY_MOTION(plugin, .name = "Teleport", .needs = WK_ANYWHERE,
                       .help = "Appears at or near the target.",
                       .config = WK_LAYOUT(teleport_config, teleport_fields),
                       .state = WK_LAYOUT(teleport_state, state_fields), .build = build_teleport,
                       .steer = steer_teleport);
}
