/* Dropped items: they fall, slide to rest, and in time vanish. */
#include "bodies.h"

#define ITEM_SIZE 0.25F
#define SLIDE_KEPT 0.6     /* the share of its level speed that a resting item keeps each tick */
#define SLOWEST_SLIDE 0.01 /* blocks a second */

typedef struct drop_request {
    wk_name item;
    wk_vec3 position;
    int32_t count;
} drop_request;

static const wk_field dropped_fields[] = {
    WK_NAME(wk_dropped, item, "item", .help = "What it is."),
    WK_INT(wk_dropped, count, "count", WK_AT_LEAST(0), .help = "How many there are."),
    WK_INT(wk_dropped, dropped_tick, "dropped_tick", .tick = true, .help = "When it was dropped."),
};

static const wk_field request_fields[] = {
    WK_NAME(drop_request, item, "item", .required = true, .help = "What to drop."),
    WK_VECTOR(drop_request, position, "position", .required = true, .help = "Where it falls from."),
    WK_INT(drop_request, count, "count", .fallback = 1, WK_AT_LEAST(1), .help = "How many."),
};

wk_entity drop_item(wk_world *world, wk_name item, int32_t count, wk_vec3 position,
                    wk_vec3 velocity)
{
    world_plugin *self = instance_of(world);
    wk_entity entity = item && count > 0 ? wk_create_entity(self->plugin) : 0;
    if (!entity) {
        return 0;
    }
    wk_body *body = add_body(world, entity, WK_BODY_ITEM, position, 0);
    body->velocity = velocity;
    body->half_width = ITEM_SIZE / 2;
    body->height = ITEM_SIZE;
    body->eye_height = ITEM_SIZE / 2;
    wk_dropped *dropped = wk_attach(self->plugin, world->dropped, entity);
    *dropped = (wk_dropped){item, count, (int64_t)self->plugin->clock->tick};
    wk_emit(self->plugin, self->events.item_dropped, entity, dropped, sizeof *dropped);
    return entity;
}

int32_t take_dropped(wk_world *world, wk_entity entity, int32_t count)
{
    wk_dropped *dropped = wk_get(world->dropped, entity);
    if (!dropped || count < 1) {
        return 0;
    }
    if (count < dropped->count) {
        dropped->count -= count;
        return count;
    }
    int32_t all = dropped->count;
    wk_destroy_entity(instance_of(world)->plugin, entity);
    return all;
}

static void move_item(wk_plugin *plugin, wk_entity entity, void *row)
{
    world_plugin *self = plugin->instance;
    const wk_dropped *dropped = row;
    double age = (double)plugin->clock->tick + 1 - (double)dropped->dropped_tick;
    if (age >= self->settings.item_seconds * WK_TICKS_PER_SECOND) {
        wk_emit(plugin, self->events.item_expired, entity, dropped, sizeof *dropped);
    }
    wk_body *body = wk_body_of(&self->service, entity);
    if (!body || body->unloaded) {
        return;
    }
    move_under_gravity(&self->service, body, 0);
    if (body->on_ground || body->in_fluid) {
        double kept = wk_length(wk_flatten(body->velocity)) > SLOWEST_SLIDE ? SLIDE_KEPT : 0;
        body->velocity.x *= kept;
        body->velocity.z *= kept;
    }
}

static void expire_item(wk_plugin *plugin, const wk_event *event)
{
    take_dropped(plugin->instance, event->entity, INT32_MAX);
}

static wk_status run_drop(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const drop_request *request = arguments;
    if (require_within_world(plugin, request->position) != WK_OK) {
        return WK_FAILED;
    }
    wk_entity entity = drop_item(plugin->instance, request->item, request->count, request->position,
                                 wk_vec(0, 0, 0));
    if (!entity) {
        return wk_fail(plugin, "nothing was dropped: the item has no name, or the world is full");
    }
    wk_put_entity(reply, "id", entity);
    return WK_OK;
}

void add_dropped_items(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    const wk_layout layout = WK_LAYOUT(wk_dropped, dropped_fields);
    self->service.dropped = WK_ADD_COMPONENT(plugin, .name = "dropped", .state = layout,
                                             .help = "Items that lie in the world.");
    self->events.item_dropped = WK_ADD_EVENT(plugin, .name = WK_EVENT_ITEM_DROPPED,
                                             .config = layout, .help = "An item was dropped.");
    self->events.item_expired =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ITEM_EXPIRED, .config = layout, .apply = expire_item,
                     .help = "A dropped item lay too long, and vanished.");
    WK_ADD_SYSTEM(plugin, .name = "move items", .phase = WK_PHASE_MOVE, .each = move_item,
                  .over = self->service.dropped, .help = "Lets dropped items fall and expire.");
    WK_ADD_COMMAND(plugin, .name = "drop", .run = run_drop, .help = "Drops an item in the world.",
                   .config = WK_LAYOUT(drop_request, request_fields));
}
