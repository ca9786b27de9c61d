/* Riding. A rider is carried at the mount's anchor, and the mount goes where the rider walks. */
#include "interaction.h"
#include <support/facing.h>

#include <wildkin/assets/expression.h>

/* A rider who walks this fast, in blocks a second, has the mount go flat out. */
#define GALLOP_SPEED 7.0
#define SLOW_DOWN_DISTANCE 3.0
#define STOP_DISTANCE 0.5

static const wk_field mount_fields[] = {
    WK_NUMBER(wk_seat, anchor.x, "AnchorX", .required = true, .help = "The seat, to its right."),
    WK_NUMBER(wk_seat, anchor.y, "AnchorY", .required = true, .help = "The seat, above its feet."),
    WK_NUMBER(wk_seat, anchor.z, "AnchorZ", .required = true,
              .help = "The seat, towards its back."),
    WK_NAME(wk_seat, movement, "MovementConfig", .required = true,
            .help = "How the rider's client should handle it; sent in the event."),
};

static const wk_field seat_fields[] = {
    WK_ENTITY(wk_seat, mount, "mount", .help = "The NPC that is ridden."),
    WK_VECTOR(wk_seat, anchor, "anchor", .help = "The seat, in the mount's own frame."),
    WK_NAME(wk_seat, movement, "movement_config", .help = "How a client should handle the mount."),
};

typedef struct saddle_keys {
    bool can_be_ridden;
} saddle_keys;

typedef struct saddle {
    wk_entity rider;
} saddle;

static const wk_field saddle_fields[] = {
    WK_ENTITY(saddle, rider, "rider", .help = "The player on its back."),
};

/* NULL unless the entity is a running NPC whose role can be ridden. */
static saddle *saddle_of(interaction_plugin *self, wk_entity entity)
{
    return keys_state_of(self->npcs, entity, self->mount_keys);
}

static void dismount(interaction_plugin *self, wk_entity player)
{
    const wk_seat *held = wk_get(self->riders, player);
    if (!held) {
        return;
    }
    saddle *left = saddle_of(self, held->mount);
    if (left && left->rider == player) {
        *left = (saddle){0};
    }
    wk_halt_player(self->world, player);
    wk_emit(self->plugin, self->events.dismounted, player, held, sizeof *held);
    wk_detach(self->plugin, self->riders, player);
}

static void seat_rider(interaction_plugin *self, wk_entity player, const wk_seat *held)
{
    wk_world *world = self->world;
    const wk_body *mount = wk_body_of(world, held->mount);
    wk_place_body(world, player, beside_body(mount, held->anchor));
    wk_body_of(world, player)->yaw = mount->yaw;
}

static void build_mount(wk_reader *reader, void *config)
{
    require_interaction(reader, config);
    const interaction_plugin *self = wk_plugin_reading(reader)->instance;
    saddle_keys *keys = wk_keys_in_reading(reader, self->mount_keys);
    if (keys) {
        keys->can_be_ridden = true;
    }
}

static void apply_mount(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    wk_entity player = wk_interacting_player(npc);
    interaction_plugin *self = interaction_of(npc->npcs);
    saddle *back = wk_keys_state(npc, self->mount_keys);
    if (!back || back->rider || !wk_player_of(npc->world, player)) {
        return;
    }
    dismount(self, player);
    wk_halt_player(npc->world, player);
    back->rider = player;
    wk_seat *taken = wk_attach(self->plugin, self->riders, player);
    *taken = *(const wk_seat *)config;
    taken->mount = npc->id;
    seat_rider(self, player, taken);
    wk_emit(self->plugin, self->events.mounted, player, taken, sizeof *taken);
}

static bool can_be_ridden(const void *config)
{
    return ((const saddle_keys *)config)->can_be_ridden;
}

static wk_vec3 velocity_for_rider(const wk_npc *npc, wk_entity rider)
{
    wk_vec3 destination = npc->body->position;
    double pace = fmin(1, wk_walk_of(npc->world, rider, &destination) / GALLOP_SPEED);
    wk_vec3 way = wk_flatten(wk_sub(destination, npc->body->position));
    double distance = wk_length(way);
    pace = distance > STOP_DISTANCE ? fmin(pace, distance / SLOW_DOWN_DISTANCE) : 0;
    return wk_scale(wk_normalize(way), pace);
}

/* The instructions still run, but the rider overrules their motions. */
static void obey_rider(wk_npc *npc, const void *config, void *state)
{
    (void)config;
    saddle *back = state;
    if (!back->rider) {
        return;
    }
    const wk_seat *held = wk_get(interaction_of(npc->npcs)->riders, back->rider);
    if (held && held->mount == npc->id) {
        *wk_steering_of(npc) = (wk_steering){.velocity = velocity_for_rider(npc, back->rider)};
    } else {
        *back = (saddle){0};
    }
}

static void carry_riders(wk_plugin *plugin)
{
    interaction_plugin *self = plugin->instance;
    for (uint32_t row = self->riders->count; row-- > 0;) {
        wk_entity player = self->riders->entities[row];
        const wk_seat *held = wk_row(self->riders, row);
        const saddle *back = saddle_of(self, held->mount);
        if (!back || back->rider != player || !is_alive(self->npcs, player) ||
            !is_alive(self->npcs, held->mount) || wk_body_of(self->world, held->mount)->unloaded) {
            dismount(self, player);
        } else {
            seat_rider(self, player, held);
        }
    }
}

static void hear_placing(wk_plugin *plugin, const wk_event *event)
{
    dismount(plugin->instance, event->entity);
}

typedef struct dismount_arguments {
    wk_entity player;
} dismount_arguments;

static const wk_field dismount_fields[] = {
    WK_ENTITY(dismount_arguments, player, "player", .required = true, .help = "The rider."),
};

static wk_status run_dismount(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    wk_entity player = ((const dismount_arguments *)arguments)->player;
    interaction_plugin *self = plugin->instance;
    if (!wk_get(self->riders, player)) {
        return wk_fail(plugin, "that is not a player who is riding");
    }
    dismount(self, player);
    return WK_OK;
}

static wk_entity mount_of(wk_plugin *plugin, wk_entity player)
{
    const wk_seat *held = wk_get(instance_of(plugin)->riders, player);
    return held ? held->mount : 0;
}

static void report_riding(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const saddle *back = saddle_of(plugin->instance, entity);
    if (back) {
        wk_put_entity(reply, "rider", back->rider);
    } else if (mount_of(plugin, entity)) {
        wk_put_entity(reply, "mount", mount_of(plugin, entity));
    }
}

static void call_mount(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->entity = mount_of(plugin, arguments[0].entity);
}

void add_mounts(wk_plugin *plugin)
{
    interaction_plugin *self = plugin->instance;
    self->riders = WK_ADD_COMPONENT(plugin, .name = "rider", .help = "A player's seat on a mount.",
                                    .state = WK_LAYOUT(wk_seat, seat_fields), .hidden = true);
    self->events.mounted =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_MOUNTED, .help = "A player gets on an NPC.",
                     .config = WK_LAYOUT(wk_seat, seat_fields));
    self->events.dismounted =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_DISMOUNTED, .help = "A rider gets off.",
                     .config = WK_LAYOUT(wk_seat, seat_fields));
    self->mount_keys = WK_ADD_ROLE_KEYS(
        plugin, .name = "mount", .help = "Lets a rider steer a role that has a Mount action.",
        .config = {.size = sizeof(saddle_keys)}, .state = WK_LAYOUT(saddle, saddle_fields),
        .wanted = can_be_ridden, .after = obey_rider, .early = true);
    WK_ADD_ACTION(plugin, .name = "Mount", .help = "Takes the player on its back.",
                  .config = WK_LAYOUT(wk_seat, mount_fields), .build = build_mount,
                  .apply = apply_mount);
    WK_ADD_SYSTEM(plugin, .name = "riders", .help = "Carries riders along with their mounts.",
                  .phase = WK_PHASE_APPLY, .run = carry_riders);
    WK_ADD_LISTENER(plugin, WK_EVENT_PLAYER_PLACED, hear_placing);
    WK_ADD_COMMAND(plugin, .name = "dismount", .help = "Has a rider get off.",
                   .config = WK_LAYOUT(dismount_arguments, dismount_fields), .run = run_dismount);
    WK_ADD_REPORTER(plugin, "get", report_riding);
    WK_ADD_FUNCTION(plugin, .name = "mount", .help = "What a player rides, or nobody.",
                    .arguments = {WK_VALUE_ENTITY}, .result = WK_VALUE_ENTITY, .call = call_mount);
}
