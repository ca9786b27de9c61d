/* The SpawnNPC interaction. */
#include "chain.h"
#include "geometry.h"

#include <wildkin/instruction/roles.h>

enum { MOST_AT_ONCE = 100, FARTHEST_SEARCH = 64 };

typedef struct pool_entry {
    wk_name role;
    double weight;
    wk_range count;
} pool_entry;

#define COUNT_FIELD(record, name, about)                                                           \
    WK_RANGE(record, count, name, .fallback = 1, .fallback_max = 1, WK_BETWEEN(1, MOST_AT_ONCE),   \
             .help = (about))

static const wk_field pool_fields[] = {
    WK_NAME(pool_entry, role, "Id", .required = true, .not_empty = true, .help = "The role."),
    WK_NUMBER(pool_entry, weight, "Weight", .required = true, WK_ABOVE(0),
              .help = "How likely it is, beside the others."),
    COUNT_FIELD(pool_entry, "CountRange", "How many come when it is drawn."),
};
static const wk_layout pool_layout = WK_LAYOUT(pool_entry, pool_fields);

typedef struct summon_config {
    wk_name role;
    wk_list pool;
    wk_vec3 offset;
    double yaw;
    double chance;
    wk_range count;
    wk_range distance;
    wk_state state;
    double speed;
    int32_t search_steps;
    bool in_air;
    bool centred;
    bool needs_clearance;
} summon_config;

static const wk_field summon_fields[] = {
    WK_NAME(summon_config, role, "EntityId", .help = "The role."),
    WK_RECORD(summon_config, pool, "WeightedEntityIds", .list = true, .layout = &pool_layout,
              .help = "Roles to draw from, in place of that."),
    WK_VECTOR(summon_config, offset, "SpawnOffset", .help = "From the attacker; -Z is ahead."),
    WK_NUMBER(summon_config, yaw, "SpawnYawOffset", .help = "Turns it from the attacker's facing."),
    WK_NUMBER(summon_config, chance, "SpawnChance", .fallback = 1,
              .help = "How likely it is that any come."),
    COUNT_FIELD(summon_config, "SpawnCount", "How many come, or how many draws are made."),
    WK_RANGE(summon_config, distance, "DistanceRange", WK_AT_LEAST(0),
             .help = "How far each is scattered, in blocks."),
    WK_NAME(summon_config, state.main, "SpawnState",
            .help = "The state that they begin in, if their role has it."),
    WK_NAME(summon_config, state.sub, "SpawnSubState", .help = "With SpawnState: the sub-state."),
    WK_NUMBER(summon_config, speed, "SpawnVelocity",
              .help = "The speed at which each is thrown in some level direction."),
    WK_BOOL(summon_config, in_air, "AllowMidAirSpawn",
            .help = "They appear right there if there is room, and fall."),
    WK_BOOL(summon_config, centred, "CenterHitboxOnPosition",
            .help = "The place is that of their middle, not their feet."),
    WK_BOOL(summon_config, needs_clearance, "RequireFullCubeClearance", .fallback = true,
            .help = "In mid-air, any block is in the way, and not just a solid one."),
    WK_INT(summon_config, search_steps, "AlternateSpawnMaxSearchDistance", WK_AT_LEAST(0),
           .help = "Without room, it tries so many blocks back towards the attacker."),
};

static void build_summon(wk_reader *reader, void *record)
{
    const combat *self = wk_plugin_reading(reader)->instance;
    const summon_config *config = record;
    /* A server may read an interaction on any thread, where roles cannot be looked up. */
    if (!reader->assets->checking) {
        return;
    }
    if (config->role) {
        wk_check_role(self->instructions, reader, config->role, WK_WARNING,
                      wk_written(reader, "EntityId"));
    } else if (config->pool.count == 0) {
        wk_problem(reader, WK_WARNING, NULL, "no-effect",
                   "without EntityId or WeightedEntityIds, SpawnNPC spawns nobody");
    }
    const wk_json *written =
        config->pool.count ? wk_written(reader, "WeightedEntityIds")->child : NULL;
    for (uint32_t i = 0; i < config->pool.count && written; i++, written = written->next) {
        wk_check_role(self->instructions, reader, WK_ITEMS(pool_entry, config->pool)[i].role,
                      WK_WARNING, wk_json_member(reader, written, "Id"));
    }
}

static uint32_t draw_count(wk_random *random, wk_range count)
{
    uint32_t choices = (uint32_t)count.max - (uint32_t)count.min + 1;
    return (uint32_t)count.min + (choices > 1 ? wk_random_index(random, choices) : 0);
}

static pool_entry draw_entry(const summon_config *config, wk_random *random)
{
    pool_entry drawn = {config->role, 0, {1, 1}};
    double total = 0;
    for (uint32_t i = 0; i < config->pool.count; i++) {
        pool_entry entry = WK_ITEMS(pool_entry, config->pool)[i];
        total += entry.weight;
        drawn = wk_random_unit(random) * total < entry.weight ? entry : drawn;
    }
    return drawn;
}

static bool has_room_in_air(const combat *self, const summon_config *config, wk_box box)
{
    for (int32_t y = wk_floor(box.feet.y); config->needs_clearance && y < box.feet.y + box.height;
         y++) {
        if (wk_block_at(self->world, wk_floor(box.feet.x), y, wk_floor(box.feet.z)) !=
            WK_EMPTY_BLOCK) {
            return false;
        }
    }
    return !(wk_box_traits(self->world, &box) & WK_BLOCK_SOLID);
}

static bool find_place(const combat *self, const summon_config *config, const wk_role *role,
                       wk_vec3 user, wk_vec3 *place)
{
    wk_box box = wk_model_box(self->world, wk_common_keys_of(self->npcs, role)->appearance.data);
    wk_vec3 back = wk_normalize(wk_flatten(wk_sub(user, *place)));
    wk_vec3 first = wk_add(*place, wk_vec(0, config->centred ? -box.height / 2 : 0, 0));
    for (int32_t step = 0; step <= config->search_steps && step <= FARTHEST_SEARCH; step++) {
        box.feet = *place = wk_add(first, wk_scale(back, step));
        if (wk_within_world(*place) &&
            (config->in_air ? has_room_in_air(self, config, box)
                            : wk_find_spot(self->npcs, role->id, place))) {
            return true;
        }
    }
    return false;
}

static wk_vec3 any_way(wk_random *random, double length)
{
    return length != 0 ? wk_scale(wk_heading(wk_random_between(random, -180, 180)), length)
                       : wk_vec(0, 0, 0);
}

static bool summon(const combat *self, const wk_use *use, const summon_config *config, wk_name id,
                   wk_random *random)
{
    const wk_role *role = id ? wk_find_role(self->instructions, id, 0, NULL) : NULL;
    wk_vec3 centre = wk_add(use->position, from_frame(frame_of(use->yaw, 0, 0), config->offset));
    wk_spawn_request request = {
        .role = id,
        .position = wk_add(centre, any_way(random, wk_random_in(random, config->distance))),
        .yaw = use->yaw + config->yaw,
        .state = config->state.main ? config->state : (wk_state){0},
        .owner = use->user,
    };
    bool placed = role && find_place(self, config, role, use->position, &request.position);
    wk_mind *mind = placed ? wk_get(self->npcs->minds, wk_spawn(self->npcs, &request, NULL)) : NULL;
    if (mind) {
        mind->impulse =
            any_way(random, config->speed * wk_common_keys_of(self->npcs, role)->inertia);
    }
    return mind != NULL;
}

static wk_outcome run_summon(wk_plugin *plugin, wk_use *use, const void *record)
{
    const summon_config *config = record;
    /* A spawn may move the stream that `use` points to. */
    wk_random random = {wk_random_bits(use->random)};
    chain_of(use)->struck = true;
    if (wk_random_unit(&random) >= config->chance) {
        return WK_GO_NEXT;
    }
    bool summoned = false;
    for (uint32_t draws = draw_count(&random, config->count); draws > 0; draws--) {
        pool_entry entry = draw_entry(config, &random);
        for (uint32_t left = draw_count(&random, entry.count); left > 0; left--) {
            summoned |= summon(plugin->instance, use, config, entry.role, &random);
        }
    }
    return summoned ? WK_GO_NEXT : WK_GO_FAILED;
}

void add_summon_interaction(wk_plugin *plugin)
{
    WK_ADD_INTERACTION(plugin, .name = "SpawnNPC", .help = "Summons NPCs, which the attacker owns.",
                       .config = WK_LAYOUT(summon_config, summon_fields), .build = build_summon,
                       .run = run_summon);
}
