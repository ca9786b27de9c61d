/* The body component, and the models that give bodies their size. */
#include "bodies.h"

#include <float.h>

#define FARTHEST (2.0 * WK_WORLD_REACH) /* a body may stray past the rim */
#define GRAVITY 24.0                    /* blocks a second, each second */
#define FASTEST_FALL 50.0               /* blocks a second */
#define FLOATING_SPEED 1.5              /* blocks a second */
#define HEAD_TURN 45.0                  /* degrees to each side */
#define DEFAULT_EYE_SHARE (8.0 / 9)

enum { LARGEST_BODY = 64 };

typedef struct hit_box {
    wk_vec3 min;
    wk_vec3 max;
} hit_box;

struct wk_model {
    hit_box box;
    double eye_height;
    double min_scale;
    double max_scale;
    wk_range head_range;
};

static const wk_model default_model = {
    {{-0.3, 0, -0.3}, {0.3, 1.8, 0.3}}, 1.6, 1, 1, {-HEAD_TURN, HEAD_TURN}};

static const wk_field body_fields[] = {
    WK_VECTOR(wk_body, position, "position", WK_BETWEEN(-FARTHEST, FARTHEST),
              .help = "Where its feet are."),
    WK_VECTOR(wk_body, velocity, "velocity", WK_BETWEEN(-DBL_MAX, DBL_MAX),
              .help = "In blocks a second."),
    WK_NUMBER(wk_body, yaw, "yaw", WK_BETWEEN(-360, 360), .help = "Where the body faces."),
    WK_NUMBER(wk_body, pitch, "pitch", WK_BETWEEN(-360, 360), .help = "How far the body tilts."),
    WK_NUMBER(wk_body, head_yaw, "head_yaw", WK_BETWEEN(-360, 360),
              .help = "Where the head faces."),
    WK_NUMBER(wk_body, head_pitch, "head_pitch", WK_BETWEEN(-360, 360),
              .help = "How far the head tilts."),
    WK_NUMBER(wk_body, half_width, "half_width", WK_BETWEEN(0, LARGEST_BODY / 2.0),
              .help = "From its middle to each side."),
    WK_NUMBER(wk_body, height, "height", WK_BETWEEN(0, LARGEST_BODY),
              .help = "From its feet to its top."),
    WK_NUMBER(wk_body, eye_height, "eye_height", .help = "From its feet to its eyes."),
    WK_INT(wk_body, kind, "kind", .help = "1 for an NPC, 2 for a player, 4 for an item."),
    WK_INT(wk_body, gait, "gait", .help = "How it is moving."),
    WK_BOOL(wk_body, on_ground, "on_ground", .help = "It stands on a solid block."),
    WK_BOOL(wk_body, in_fluid, "in_fluid", .help = "It is in a fluid."),
    WK_BOOL(wk_body, crouching, "crouching", .help = "It is crouching."),
    WK_BOOL(wk_body, blocked, "blocked", .help = "Its last move hit an obstacle."),
    WK_BOOL(wk_body, unloaded, "unloaded", .help = "Its chunk is unloaded."),
    WK_BOOL(wk_body, intangible, "intangible", .help = "Neighbour queries pass it over."),
};

static const wk_field box_fields[] = {
    WK_VECTOR(hit_box, min, "Min", .help = "The lowest corner, from the feet."),
    WK_VECTOR(hit_box, max, "Max", .help = "The highest corner, from the feet."),
};
static const wk_layout box_layout = WK_LAYOUT(hit_box, box_fields);

/* Camera.Yaw.AngleRange: each level holds nothing else that matters here. */
static const wk_field angle_fields[] = {
    WK_NUMBER(wk_range, min, "Min", .fallback = -HEAD_TURN,
              .help = "Degrees to the right, as a negative number."),
    WK_NUMBER(wk_range, max, "Max", .fallback = HEAD_TURN, .help = "Degrees to the left."),
};
static const wk_layout angle_layout = WK_LAYOUT(wk_range, angle_fields);
static const wk_field yaw_fields[] = {
    {"AngleRange", WK_TYPE_RECORD, .size = sizeof(wk_range), .layout = &angle_layout,
     .help = "How far the head turns before the body follows."},
};
static const wk_layout yaw_layout = WK_LAYOUT(wk_range, yaw_fields);
static const wk_field camera_fields[] = {
    {"Yaw", WK_TYPE_RECORD, .size = sizeof(wk_range), .layout = &yaw_layout,
     .help = "How it turns from side to side."},
};
static const wk_layout camera_layout = WK_LAYOUT(wk_range, camera_fields);

static const wk_field model_fields[] = {
    WK_RECORD(wk_model, box, "HitBox", .layout = &box_layout, .help = "The space that it takes."),
    WK_NUMBER(wk_model, eye_height, "EyeHeight", .help = "From the feet to the eyes."),
    WK_NUMBER(wk_model, min_scale, "MinScale", .fallback = 1, WK_ABOVE(0),
              .help = "The smallest scale that a body may draw."),
    WK_NUMBER(wk_model, max_scale, "MaxScale", .fallback = 1, WK_ABOVE(0),
              .help = "The largest scale that a body may draw."),
    WK_RECORD(wk_model, head_range, "Camera", .layout = &camera_layout,
              .help = "How its head moves."),
};

/* Boxes do not turn with their bodies, so the width is the mean of the two level sides. */
static wk_box scaled_box(const wk_model *model, double scale)
{
    wk_vec3 size = wk_scale(wk_sub(model->box.max, model->box.min), scale);
    return (wk_box){.half_width = (size.x + size.z) / 4, .height = size.y};
}

wk_box model_box(const wk_model *model)
{
    model = model ? model : &default_model;
    return scaled_box(model, fmax(model->min_scale, model->max_scale));
}

wk_range model_head_range(const wk_model *model)
{
    wk_range written = (model ? model : &default_model)->head_range;
    return (wk_range){fmin(written.min, 0), fmax(written.max, 0)};
}

static void build_model(wk_reader *reader, void *config)
{
    wk_model *model = config;
    const wk_json *written = wk_written(reader, "HitBox");
    if (!written) {
        model->box = default_model.box;
    }
    wk_box box = model_box(model);
    if (box.half_width <= 0 || box.height <= 0 || 2 * box.half_width > LARGEST_BODY ||
        box.height > LARGEST_BODY) {
        wk_problem(reader, WK_WARNING, written, "out-of-range",
                   "a HitBox must be above 0 and at most %d blocks each way once scaled, and this "
                   "is %g by %g; it has the default size",
                   LARGEST_BODY, 2 * box.half_width, box.height);
        *model = default_model;
    } else if (!wk_written(reader, "EyeHeight")) {
        model->eye_height = scaled_box(model, 1).height * DEFAULT_EYE_SHARE;
    }
}

void size_body(wk_world *world, wk_entity entity, const wk_model *model)
{
    wk_body *body = wk_body_of(world, entity);
    if (!body) {
        return;
    }
    model = model ? model : &default_model;
    double scale = model->min_scale;
    if (model->max_scale != scale) {
        wk_random *random = wk_random_of(instance_of(world)->plugin, entity);
        scale = wk_random_between(random, model->min_scale, model->max_scale);
    }
    wk_box box = scaled_box(model, scale);
    body->half_width = (float)box.half_width;
    body->height = (float)box.height;
    body->eye_height = (float)(model->eye_height * scale);
}

/* Offsets in packs may be any size, and their sums infinite or not numbers at all. */
static double within_reach(double coordinate)
{
    return fmax(fmin(coordinate, WK_WORLD_REACH), -WK_WORLD_REACH);
}

static void set_down(world_plugin *self, wk_entity entity, wk_body *body, wk_vec3 position)
{
    const double probe = 1e-3;
    wk_world *world = &self->service;
    body->position =
        wk_vec(within_reach(position.x), within_reach(position.y), within_reach(position.z));
    body->velocity = wk_vec(0, 0, 0);
    body->gait = WK_GAIT_IDLE;
    body->blocked = false;
    wk_box box = wk_box_of(body);
    body->on_ground = wk_sweep_box(world, &box, wk_vec(0, -probe, 0), 0).on_ground;
    body->in_fluid = wk_box_traits(world, &box) & WK_BLOCK_FLUID;
    note_body_placed(self, entity);
}

wk_body *add_body(wk_world *world, wk_entity entity, uint32_t kind, wk_vec3 position, double yaw)
{
    world_plugin *self = instance_of(world);
    wk_body *body = wk_attach(self->plugin, world->bodies, entity);
    if (body) {
        float facing = (float)wk_wrap_angle(yaw);
        *body = (wk_body){.kind = (int8_t)kind, .yaw = facing, .head_yaw = facing};
        body->unloaded = kind != WK_BODY_PLAYER && !is_loaded(world, position);
        size_body(world, entity, NULL);
        set_down(self, entity, body, position);
    }
    return body;
}

void place_body(wk_world *world, wk_entity entity, wk_vec3 position)
{
    wk_body *body = wk_body_of(world, entity);
    if (body) {
        set_down(instance_of(world), entity, body, position);
        update_body_loading(instance_of(world), entity, body);
    }
}

void move_under_gravity(wk_world *world, wk_body *body, double step_height)
{
    wk_box box = wk_box_of(body);
    uint32_t traits = wk_box_traits(world, &box);
    body->in_fluid = traits & WK_BLOCK_FLUID;
    if (traits & WK_BLOCK_SOLID) {
        body->position.y = floor(body->position.y) + 1;
        body->velocity.y = 0;
        return;
    }
    wk_vec3 middle = wk_add(body->position, wk_vec(0, body->height / 2, 0));
    if (!body->in_fluid) {
        body->velocity.y = fmax(body->velocity.y - GRAVITY * WK_TICK_SECONDS, -FASTEST_FALL);
    } else if (wk_block_type_of(world, wk_block_around(world, middle))->traits & WK_BLOCK_FLUID) {
        body->velocity.y = FLOATING_SPEED;
    } else {
        body->velocity.y = body->on_ground ? -FLOATING_SPEED : 0;
    }
    double reach = body->on_ground || body->in_fluid ? step_height : 0;
    reach += body->in_fluid && step_height > 0 ? body->height / 2 : 0;
    wk_sweep moved = wk_sweep_box(world, &box, wk_scale(body->velocity, WK_TICK_SECONDS), reach);
    body->position = moved.feet;
    body->velocity.x = moved.hit_x ? 0 : body->velocity.x;
    body->velocity.y = moved.hit_y ? 0 : body->velocity.y;
    body->velocity.z = moved.hit_z ? 0 : body->velocity.z;
    body->on_ground = moved.on_ground;
    body->blocked = moved.hit_x || moved.hit_z;
}

void add_bodies(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->service.bodies = WK_ADD_COMPONENT(plugin, .name = "body", .hidden = true,
                                            .help = "Where an entity is, and how large.",
                                            .state = WK_LAYOUT(wk_body, body_fields));
    WK_ADD_ASSET_KIND(plugin, .name = "Model", .folder = "Models", .partial = true,
                      .help = "The size of a body; the rest of the file is for clients.",
                      .config = WK_LAYOUT(wk_model, model_fields), .build = build_model,
                      .fallback = "the body is 0.6 blocks wide and 1.8 high");
}
