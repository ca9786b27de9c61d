/* The Spawn action, which plans the children. */
#include "children.h"

#define FULL_CIRCLE 360

typedef struct spawning {
    double direction;
    double angle;
    bool fan_out;
    wk_range distance;
    wk_range count;
    wk_range delay;
    wk_name role;
    wk_asset_ref group;
    bool launched;
    bool high;
    double spread;
    bool join_group;
    wk_state state;
    bool owned;
    int32_t at_sensor;

    int32_t number; /* among its role's Spawn actions, from 1 */
    struct spawning *next;
} spawning;

static const wk_field spawning_fields[] = {
    WK_NUMBER(spawning, direction, "SpawnDirection", WK_BETWEEN(-180, 180),
              .help = "The middle of the arc, in degrees from where the NPC looks."),
    WK_NUMBER(spawning, angle, "SpawnAngle", .fallback = FULL_CIRCLE, WK_BETWEEN(0, FULL_CIRCLE),
              .help = "The width of the arc, in degrees."),
    WK_BOOL(spawning, fan_out, "FanOut",
            .help = "Spaces them evenly along the arc, not at random."),
    WK_RANGE(spawning, distance, "DistanceRange", .fallback = 1, .fallback_max = 1, WK_ABOVE(0),
             WK_AT_MOST(128), .help = "How far from the NPC they appear, in blocks."),
    WK_RANGE(spawning, count, "CountRange", .fallback = 5, .fallback_max = 5, WK_ABOVE(0),
             WK_AT_MOST(100), .help = "How many appear."),
    WK_RANGE(spawning, delay, "DelayRange", .fallback = 0.25, .fallback_max = 0.25, WK_AT_LEAST(0),
             .help = "Seconds from one to the next."),
    WK_NAME(spawning, role, "Kind", .required = true, .not_empty = true, .help = "Their role."),
    WK_SPAWN_GROUP(spawning, group, "Flock", .help = "A flock for each to bring along."),
    WK_BOOL(spawning, launched, "LaunchAtTarget", .help = "Throws them at what the sensor found."),
    WK_BOOL(spawning, high, "PitchHigh", .fallback = true,
            .help = "Throws in a high arc, not a flat one."),
    WK_NUMBER(spawning, spread, "LaunchSpread", WK_AT_LEAST(0),
              .help = "How far from the target they may land, in blocks."),
    WK_BOOL(spawning, join_group, "JoinFlock", .help = "They join the NPC's flock."),
    WK_NAME(spawning, state.main, "SpawnState", .not_empty = true,
            .help = "The state that they begin in, if their role has it."),
    WK_NAME(spawning, state.sub, "SpawnSubState", .not_empty = true,
            .help = "The sub-state that they begin in, likewise."),
    WK_CHOICE(spawning, at_sensor, "PositionSource", .choices = "Self|Sensor",
              .fallback_text = "Self",
              .help = "Whether they appear round the NPC, or round what the sensor found."),
    WK_BOOL(spawning, owned, "Owner", .extension = true,
            .help = "The NPC owns them: they defend it and never hurt it."),
};

static void build_spawning(wk_reader *reader, void *config)
{
    spawning *spawn = config;
    const npc_plugin *self = wk_plugin_reading(reader)->instance;
    /* Roles that ship with the game name kinds that do not exist, and must still run. */
    check_role_exists(reader, WK_WARNING, "Kind", spawn->role);
    wk_need(reader, spawn->launched || spawn->at_sensor ? WK_ANYWHERE : 0);
    role_values *values = wk_keys_in_reading(reader, self->service.role_keys);
    if (values) {
        spawn->next = values->spawnings;
        spawn->number = spawn->next ? spawn->next->number + 1 : 1;
        values->spawnings = spawn;
    }
}

const void *inline_group_of(const npc_plugin *self, const wk_role *role, int32_t number)
{
    for (const spawning *spawn = values_of(self, role)->spawnings; spawn; spawn = spawn->next) {
        if (spawn->number == number) {
            return spawn->group.data;
        }
    }
    return NULL;
}

static bool last_children_are_out(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const spawning *spawn = config;
    const spawn_queue *waiting = wk_get(npc_plugin_of(npc)->spawn_queues, npc->id);
    for (uint32_t i = 0; waiting && i < waiting->children.count; i++) {
        if (WK_ITEMS(planned_child, waiting->children)[i].role == spawn->role) {
            WK_FOUND(npc, "%u of its last children have yet to appear", waiting->children.count);
            return false;
        }
    }
    return true;
}

/* Where along the arc one of `count` stands, from -0.5 to 0.5. The ends of a full circle meet. */
static double place_on_arc(const spawning *spawn, uint32_t index, uint32_t count, wk_random *random)
{
    if (!spawn->fan_out) {
        return wk_random_unit(random) - 0.5;
    }
    if (spawn->angle == FULL_CIRCLE) {
        return (double)index / count;
    }
    return count > 1 ? (double)index / (count - 1) - 0.5 : 0;
}

static wk_vec3 scatter(wk_vec3 centre, double radius, wk_random *random)
{
    wk_vec3 direction = wk_heading(wk_random_between(random, 0, FULL_CIRCLE));
    return wk_add(centre, wk_scale(direction, radius * sqrt(wk_random_unit(random))));
}

static void plan_children(wk_npc *npc, const void *config, const wk_info *info)
{
    npc_plugin *self = npc_plugin_of(npc);
    const spawning *spawn = config;
    wk_random *random = wk_npc_random(npc);
    uint32_t fewest = (uint32_t)ceil(spawn->count.min);
    uint32_t count =
        fewest + wk_random_index(random, (uint32_t)fmax(spawn->count.max - fewest, 0) + 1);
    spawn_queue *waiting = wk_attach(self->plugin, self->spawn_queues, npc->id);
    double seconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        planned_child *planned = wk_list_push(self->plugin, &waiting->children, sizeof *planned);
        *planned = (planned_child){
            .due_tick = last_tick_of(self, seconds),
            .role = spawn->role,
            .state = spawn->state,
            .group = spawn->group.id,
            .inline_group = spawn->group.id || !spawn->group.data ? 0 : spawn->number,
            .join_group = spawn->join_group,
            .owned = spawn->owned,
            .launched = spawn->launched,
            .high = spawn->high,
            .placed = spawn->at_sensor,
            .centre = spawn->at_sensor ? info->position : wk_vec(0, 0, 0),
        };
        planned->direction =
            spawn->direction + spawn->angle * place_on_arc(spawn, i, count, random);
        planned->distance = wk_random_in(random, spawn->distance);
        planned->landing =
            spawn->launched ? scatter(info->position, spawn->spread, random) : wk_vec(0, 0, 0);
        seconds += wk_random_in(random, spawn->delay);
    }
    spawn_due_children(self, npc->id, present_tick(self));
}

void add_spawn_action(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "Spawn",
                  .help = "Spawns NPCs around this one, one after another.",
                  .config = WK_LAYOUT(spawning, spawning_fields), .build = build_spawning,
                  .ready = last_children_are_out, .apply = plan_children);
}
