/* How an NPC looks at present, and the call that lists them all. */
#include "game.h"

#include <wildkin/events.h>

/* An attack shows for at least so long, or a quick one could fall between two frames. */
enum { SHORTEST_ATTACK_TICKS = 8 };

typedef struct attack {
    int64_t started;
    bool running;
} attack;

static const wk_field attack_fields[] = {
    WK_INT(attack, started, "started", .help = "The tick in which its last attack began."),
    WK_BOOL(attack, running, "running", .help = "That attack has not ended."),
};

static void hear_attack_start(wk_plugin *plugin, const wk_event *event)
{
    const game *self = plugin->instance;
    attack *last =
        self->session->views.count ? wk_attach(plugin, self->attacks, event->entity) : NULL;
    if (last) {
        *last = (attack){(int64_t)plugin->clock->tick, true};
    }
}

static void hear_attack_end(wk_plugin *plugin, const wk_event *event)
{
    attack *last = wk_get(((const game *)plugin->instance)->attacks, event->entity);
    if (last) {
        last->running = false;
    }
}

static wk_game_pose pose_of(const game *self, wk_entity npc, const wk_body *body)
{
    static const wk_game_pose by_gait[] = {WK_POSE_IDLE, WK_POSE_WALK, WK_POSE_RUN,   WK_POSE_RUN,
                                           WK_POSE_JUMP, WK_POSE_FALL, WK_POSE_CLIMB, WK_POSE_FLY};
    const attack *last = wk_get(self->attacks, npc);
    int64_t tick = (int64_t)self->plugin->clock->tick;
    if (!wk_creature_of(self->npcs, npc)->alive) {
        return WK_POSE_DEAD;
    }
    if (body->unloaded || (size_t)body->gait >= WK_COUNT(by_gait)) {
        return WK_POSE_IDLE;
    }
    if (last && (last->running || tick - last->started <= SHORTEST_ATTACK_TICKS)) {
        return WK_POSE_ATTACK;
    }
    return body->in_fluid && !body->on_ground ? WK_POSE_SWIM : by_gait[body->gait];
}

/* Bodies move among whole blocks. This is from there to the true top of a carpet or a slab. */
static double height_correction(wk_world *world, wk_vec3 feet)
{
    const double rounding = 1e-6;
    wk_cell cell = wk_cell_of(wk_add(feet, wk_vec(0, rounding, 0)));
    uint32_t within = wk_traits_at(world, cell.x, cell.y, cell.z);
    if ((within & (WK_BLOCK_LOW | WK_BLOCK_SOLID)) == WK_BLOCK_LOW) {
        return wk_block_height(within);
    }
    uint32_t under = wk_traits_at(world, cell.x, cell.y - 1, cell.z);
    return under & WK_BLOCK_SOLID ? wk_block_height(under) - 1 : 0;
}

figure figure_of(game *self, wk_entity npc)
{
    const wk_creature *creature = wk_creature_of(self->npcs, npc);
    const wk_body *body = wk_body_of(self->world, npc);
    bool still = body->unloaded || ((const wk_mind *)wk_get(self->npcs->minds, npc))->dozing;
    figure shape = {
        .position = body->position,
        .velocity = still ? wk_vec(0, 0, 0) : body->velocity,
        .yaw = body->yaw,
        .pitch = body->pitch,
        .head_yaw = body->head_yaw,
        .head_pitch = body->head_pitch,
        .health = (float)creature->health,
        .max_health = (float)creature->max_health,
        .animation.pose = pose_of(self, npc, body),
        .style = {creature->role, creature->appearance, creature->name,
                  wk_held_item(self->npcs, npc, WK_MAIN_HAND), 2 * body->half_width, body->height},
    };
    shape.position.y += height_correction(self->world, body->position);
    for (size_t i = 0; i < WK_COUNT(shape.animation.layers); i++) {
        shape.animation.layers[i] = wk_animation_of(self->npcs, npc, (wk_animation_layer)i);
    }
    return shape;
}

wk_game_figure spell_out(const game *self, const figure *shape)
{
    wk_plugin *plugin = self->plugin;
    return (wk_game_figure){
        .pose = shape->animation.pose,
        .status_animation = wk_spelling(plugin, shape->animation.layers[WK_ANIMATION_STATUS]),
        .action_animation = wk_spelling(plugin, shape->animation.layers[WK_ANIMATION_ACTION]),
        .face_animation = wk_spelling(plugin, shape->animation.layers[WK_ANIMATION_FACE]),
        .role = wk_spelling(plugin, shape->style.role),
        .appearance = wk_spelling(plugin, shape->style.appearance),
        .name = wk_spelling(plugin, shape->style.name),
        .held_item = wk_spelling(plugin, shape->style.held_item),
        .position = shape->position,
        .velocity = shape->velocity,
        .yaw = shape->yaw,
        .pitch = shape->pitch,
        .head_yaw = shape->head_yaw,
        .head_pitch = shape->head_pitch,
        .width = shape->style.width,
        .height = shape->style.height,
        .health = shape->health,
        .max_health = shape->max_health,
    };
}

static wk_game_npc describe_npc(game *self, wk_entity id)
{
    const wk_creature *creature = wk_creature_of(self->npcs, id);
    const wk_body *body = wk_body_of(self->world, id);
    wk_npc npc;
    wk_state state = wk_open_npc(self->npcs, id, &npc) ? wk_current_state(&npc) : (wk_state){0};
    return (wk_game_npc){
        .id = id,
        .flock = creature->group,
        .role = wk_spelling(self->plugin, creature->role),
        .appearance = wk_spelling(self->plugin, creature->appearance),
        .state = wk_spelling(self->plugin, state.main),
        .substate = wk_spelling(self->plugin, state.sub),
        .position = body->position,
        .velocity = body->velocity,
        .yaw = body->yaw,
        .pitch = body->pitch,
        .head_yaw = body->head_yaw,
        .head_pitch = body->head_pitch,
        .health = (float)creature->health,
        .max_health = (float)creature->max_health,
        .gait = (wk_gait)body->gait,
        .alive = creature->alive,
    };
}

static uint32_t read_npcs(wk_game *service, wk_game_npc *npcs, size_t size, uint32_t capacity)
{
    game *self = game_of(service);
    const wk_component *minds = self->npcs->minds;
    uint32_t count = 0;
    for (uint32_t row = 0; row < minds->count; row++) {
        if (wk_puppet_of(self->npcs, minds->entities[row])) {
            continue;
        }
        if (count < capacity) {
            wk_game_npc npc = describe_npc(self, minds->entities[row]);
            copy_shared((char *)npcs + count * size, size, &npc, sizeof npc);
        }
        count++;
    }
    return count;
}

void add_figures(game *self)
{
    self->service.read_npcs = read_npcs;
    self->attacks = WK_ADD_COMPONENT(self->plugin, .name = "local:game_attack", .hidden = true,
                                     .help = "Its last attack, for a game's views.",
                                     .state = WK_LAYOUT(attack, attack_fields));
    WK_ADD_LISTENER(self->plugin, WK_EVENT_ATTACK_STARTED, hear_attack_start);
    WK_ADD_LISTENER(self->plugin, WK_EVENT_ATTACK_ENDED, hear_attack_end);
}
