/* SearchRay and ResetSearchRays. */
#include "sensing.h"

#define RAY_FAMILY "search ray"

typedef struct ray_memory {
    bool found;
    wk_vec3 position;
    wk_name block;
    wk_vec3 origin;
    double yaw;
    int64_t retest_tick;
} ray_memory;

typedef struct search_ray {
    wk_slot memory;
    double angle;
    double range;
    wk_asset_ref set;
    double retest_angle;
    double retest_move;
    double throttle;
} search_ray;

typedef struct ray_reset {
    wk_list names;
} ray_reset;

static const wk_field memory_fields[] = {
    WK_BOOL(ray_memory, found, "found", .help = "The last ray hit a block of the set."),
    WK_VECTOR(ray_memory, position, "position", .help = "That block's centre."),
    WK_NAME(ray_memory, block, "block", .help = "What it was."),
    WK_VECTOR(ray_memory, origin, "origin", .help = "Where the last ray began."),
    WK_NUMBER(ray_memory, yaw, "yaw", .help = "Where it pointed."),
    WK_INT(ray_memory, retest_tick, "retest_tick", .tick = true,
           .help = "When it may be cast again unchanged."),
};

static const wk_field ray_fields[] = {
    WK_SLOT(search_ray, memory, "Name", .choices = RAY_FAMILY, .required = true, .not_empty = true,
            .help = "What it finds is kept under this name."),
    WK_NUMBER(search_ray, angle, "Angle", .required = true, WK_BETWEEN(-90, 90),
              .help = "Degrees below the level; a negative angle points up."),
    WK_NUMBER(search_ray, range, "Range", .required = true, WK_ABOVE(0), WK_AT_MOST(96),
              .help = "The ray's length, in blocks."),
    WK_BLOCK_SET(search_ray, set, "Blocks", .required = true, .help = "What it must hit."),
    WK_NUMBER(search_ray, retest_angle, "MinRetestAngle", .fallback = 5, WK_BETWEEN(0, 360),
              .help = "A turn of so many degrees casts a new ray at once."),
    WK_NUMBER(search_ray, retest_move, "MinRetestMove", .fallback = 1, WK_ABOVE(0),
              .help = "So does a move of so many blocks."),
    WK_NUMBER(search_ray, throttle, "ThrottleTime", .fallback = 0.5, WK_ABOVE(0),
              .help = "Seconds between rays otherwise."),
};

static const wk_field reset_fields[] = {
    WK_NAME(ray_reset, names, "Names", .list = true, .not_empty = true,
            .help = "The rays whose blocks to forget; all of them if it is left out."),
};

static bool is_due(const wk_npc *npc, const search_ray *search, const ray_memory *memory)
{
    return (int64_t)wk_plugin_of(npc)->clock->tick >= memory->retest_tick ||
           fabs(wk_wrap_angle(npc->body->head_yaw - memory->yaw)) > search->retest_angle ||
           wk_distance(wk_eyes_of(npc->body), memory->origin) >= search->retest_move;
}

static void cast(const wk_npc *npc, const search_ray *search, ray_memory *memory)
{
    double dip = search->angle * WK_RADIANS_PER_DEGREE;
    wk_vec3 way = wk_scale(wk_heading(npc->body->head_yaw), cos(dip));
    way.y = -sin(dip);
    wk_vec3 eyes = wk_eyes_of(npc->body);
    wk_ray ray = {eyes, wk_add(eyes, wk_scale(way, search->range)), WK_BLOCK_SOLID, &search->set};
    int64_t wait = wk_floor(search->throttle * WK_TICKS_PER_SECOND);
    *memory = (ray_memory){.origin = eyes,
                           .yaw = npc->body->head_yaw,
                           .retest_tick = (int64_t)wk_plugin_of(npc)->clock->tick + wait};
    wk_hit hit;
    if (wk_cast_ray(npc->world, &ray, &hit)) {
        memory->found = wk_block_in_set(npc->world, &search->set, hit.block);
        memory->position = wk_cell_centre(hit.cell);
        memory->block = wk_block_type_of(npc->world, hit.block)->name;
    }
}

/* A block that was hit is kept while it is unchanged and in range. */
static bool ray_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const search_ray *search = config;
    ray_memory *memory = wk_slot_memory(npc, search->memory);
    memory->found = memory->found && block_name_at(npc->world, memory->position) == memory->block &&
                    wk_distance(wk_eyes_of(npc->body), memory->position) <= search->range + 1;
    if (!memory->found && is_due(npc, search, memory)) {
        cast(npc, search, memory);
    }
    wk_plugin *plugin = wk_plugin_of(npc);
    WK_FOUND(npc, "the last ray hit %s",
             memory->block ? wk_spelling(plugin, memory->block) : "nothing");
    WK_WANTED(npc, "%s within %g", wk_spelling(plugin, search->set.id), search->range);
    found->position = memory->position;
    return memory->found;
}

static wk_progress reset_rays(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const wk_list *names = &((const ray_reset *)config)->names;
    for (uint32_t i = 0; i < npc->role->slot_count; i++) {
        const wk_role_slot *slot = &npc->role->slots[i];
        bool named = names->count == 0 || holds_name(names, slot->slot.name);
        if (named && slot->family == sensing_of(npc->npcs)->ray_family) {
            *(ray_memory *)wk_slot_memory(npc, slot->slot) = (ray_memory){0};
        }
    }
    return WK_DONE;
}

void add_search_rays(wk_plugin *plugin)
{
    instance_of(plugin)->ray_family = wk_intern(plugin, RAY_FAMILY);
    WK_ADD_SLOT_FAMILY(plugin, .name = RAY_FAMILY, .help = "What a SearchRay last hit.",
                       .state = WK_LAYOUT(ray_memory, memory_fields));
    WK_ADD_SENSOR(plugin, .name = "SearchRay", .matches = ray_matches, .provides = WK_POSITION,
                  .help = "Casts a ray from the eyes, and finds the block of a set that it hits.",
                  .config = WK_LAYOUT(search_ray, ray_fields));
    WK_ADD_ACTION(plugin, .name = "ResetSearchRays", .run = reset_rays,
                  .help = "Forgets the blocks that SearchRay sensors hit.",
                  .config = WK_LAYOUT(ray_reset, reset_fields));
}
