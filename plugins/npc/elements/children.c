/* Makes the NPCs of a Spawn action one by one, whatever their parent does meanwhile. */
#include "children.h"

/* A throw's peak above its higher end, as a share of its length. */
#define HIGH_ARC 0.45
#define LOW_ARC 0.12
#define LEAST_ARC 0.5
/* The default of the Walk controller. */
#define USUAL_GRAVITY 10.0

static const wk_field child_fields[] = {
    WK_INT(planned_child, due_tick, "due_tick", .tick = true, .help = "When it appears."),
    WK_NAME(planned_child, role, "role", .help = "Its role."),
    WK_NAME(planned_child, state.main, "state", .help = "The state that it begins in."),
    WK_NAME(planned_child, state.sub, "substate", .help = "The sub-state that it begins in."),
    WK_NAME(planned_child, group, "flock", .help = "The flock that it brings along."),
    WK_INT(planned_child, inline_group, "inline_flock",
           .help = "The action that holds that flock."),
    WK_NUMBER(planned_child, direction, "direction",
              .help = "Degrees from where its parent looks."),
    WK_NUMBER(planned_child, distance, "distance", .help = "Blocks from its parent."),
    WK_BOOL(planned_child, join_group, "join_flock", .help = "It joins its parent's flock."),
    WK_BOOL(planned_child, owned, "owned", .help = "It is its parent's summon."),
    WK_BOOL(planned_child, launched, "launched", .help = "It is thrown."),
    WK_BOOL(planned_child, high, "high", .help = "It is thrown in a high arc."),
    WK_BOOL(planned_child, placed, "placed", .help = "It appears away from its parent."),
    WK_VECTOR(planned_child, centre, "centre", .help = "Round where it then appears."),
    WK_VECTOR(planned_child, landing, "landing", .help = "Where it is thrown to."),
};
static const wk_layout child_layout = WK_LAYOUT(planned_child, child_fields);

static const wk_field queue_fields[] = {
    WK_RECORD(spawn_queue, children, "hatchlings", .list = true, .layout = &child_layout,
              .help = "The NPCs that it has yet to spawn."),
};

static wk_vec3 throw_velocity(wk_vec3 offset, bool high, double gravity)
{
    wk_vec3 level = wk_flatten(offset);
    double peak =
        fmax(offset.y, 0) + fmax(wk_length(level) * (high ? HIGH_ARC : LOW_ARC), LEAST_ARC);
    double rising = sqrt(2 * peak / gravity);
    double falling = sqrt(2 * (peak - offset.y) / gravity);
    return wk_add(wk_scale(level, 1 / (rising + falling)), wk_vec(0, gravity * rising, 0));
}

static void launch(npc_plugin *self, wk_entity entity, const planned_child *planned)
{
    wk_npc npc;
    if (open_npc(&self->service, entity, &npc)) {
        double gravity = hook_gravity(self, entity);
        wk_vec3 velocity = throw_velocity(wk_sub(planned->landing, npc.body->position),
                                          planned->high, gravity > 0 ? gravity : USUAL_GRAVITY);
        npc.mind->impulse = wk_scale(velocity, wk_common_keys_of(npc.npcs, npc.role)->inertia);
    }
}

static void spawn_child(npc_plugin *self, wk_entity parent, const planned_child *planned)
{
    wk_npc npc;
    if (!open_npc(&self->service, parent, &npc)) {
        return;
    }
    const wk_role *role = role_for_action(self, planned->role, &npc);
    double yaw = npc.body->head_yaw + planned->direction;
    wk_spawn_request request = {
        .role = planned->role,
        .position = wk_add(planned->placed ? planned->centre : npc.body->position,
                           wk_scale(wk_heading(yaw), planned->distance)),
        .yaw = yaw,
        .state = planned->state,
        .owner = planned->owned ? parent : 0,
        .group = planned->group,
        .group_asset = inline_group_of(self, npc.role, planned->inline_group),
    };
    if (!role || !hook_find_spot(self, role, &request.position)) {
        return;
    }
    wk_list ids = {0};
    wk_spawn(&self->service, &request, &ids);
    for (uint32_t i = 0; i < ids.count; i++) {
        if (planned->join_group) {
            hook_join_group(self, parent, WK_ITEMS(wk_entity, ids)[i]);
        }
        if (planned->launched) {
            launch(self, WK_ITEMS(wk_entity, ids)[i], planned);
        }
    }
    wk_list_free(self->plugin, &ids);
}

/* The index of the first that is due; the count if none is. */
static uint32_t first_due(const spawn_queue *waiting, int64_t tick)
{
    uint32_t index = 0;
    while (index < waiting->children.count &&
           WK_ITEMS(planned_child, waiting->children)[index].due_tick > tick) {
        index++;
    }
    return index;
}

void spawn_due_children(npc_plugin *self, wk_entity parent, int64_t tick)
{
    spawn_queue *waiting = NULL;
    while ((waiting = wk_get(self->spawn_queues, parent))) {
        uint32_t index = first_due(waiting, tick);
        if (index == waiting->children.count) {
            return;
        }
        planned_child planned = WK_ITEMS(planned_child, waiting->children)[index];
        wk_list_remove(&waiting->children, sizeof planned, index);
        if (waiting->children.count == 0) {
            wk_detach(self->plugin, self->spawn_queues, parent);
        }
        spawn_child(self, parent, &planned);
    }
}

void spawn_all_children(npc_plugin *self, wk_entity parent)
{
    spawn_due_children(self, parent, INT64_MAX);
}

static void watch_queue(wk_plugin *plugin, wk_entity parent, void *row)
{
    npc_plugin *self = plugin->instance;
    const spawn_queue *waiting = row;
    wk_npc npc;
    if (first_due(waiting, present_tick(self)) < waiting->children.count &&
        open_npc(&self->service, parent, &npc) && !npc.body->unloaded) {
        wk_emit(plugin, self->events.child_due, parent, NULL, 0);
    }
}

static void hear_child_due(wk_plugin *plugin, const wk_event *event)
{
    spawn_due_children(plugin->instance, event->entity, present_tick(plugin->instance));
}

void add_spawn_queues(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->spawn_queues =
        WK_ADD_COMPONENT(plugin, .name = "brood", .help = "The NPCs that it has yet to spawn.",
                         .state = WK_LAYOUT(spawn_queue, queue_fields));
    self->events.child_due =
        WK_ADD_EVENT(plugin, .name = "npc_child_due", .internal = true,
                     .help = "An NPC is due to spawn another.", .apply = hear_child_due);
    WK_ADD_SYSTEM(plugin, .name = "spawn children",
                  .help = "Finds the NPCs that are due to spawn others.", .phase = WK_PHASE_MOVE,
                  .over = self->spawn_queues, .each = watch_queue);
}
