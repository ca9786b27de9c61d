/* Flock assets, and spawning a leader with its mates. */
#include "flocks.h"

#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>
#include <wildkin/instruction/roles.h>

#define MATE_OFFSET 0.5
#define MATE_TURN 45.0

typedef enum sizing { SIZING_RANGE, SIZING_WEIGHTED } sizing;

typedef struct flock_asset {
    sizing type;
    wk_range size;
    int32_t min_size;
    wk_list weights; /* double */
    int32_t grow_size;
    wk_list blocked_roles; /* wk_name */
    double total_weight;
} flock_asset;

static const wk_field asset_fields[] = {
    WK_CHOICE(flock_asset, type, "Type", .choices = "Default|Weighted", .fallback_text = "Default",
              .help = "Whether Size, or MinSize and SizeWeights, decide how many spawn."),
    WK_RANGE(flock_asset, size, "Size", .fallback = 1, .fallback_max = 1,
             WK_BETWEEN(0, LARGEST_FLOCK), .help = "Each size in this range is as likely."),
    WK_INT(flock_asset, min_size, "MinSize", .fallback = 1, WK_BETWEEN(0, LARGEST_FLOCK),
           .help = "The size that the first weight stands for."),
    WK_NUMBER(flock_asset, weights, "SizeWeights", .list = true, WK_BETWEEN(0, 1e9),
              .help = "How likely each size is, from MinSize up."),
    WK_INT(flock_asset, grow_size, "MaxGrowSize", .fallback = DEFAULT_GROW_SIZE, WK_AT_LEAST(0),
           .help = "Nobody joins a flock that has this many."),
    WK_NAME(flock_asset, blocked_roles, "BlockedRoles", .list = true,
            .help = "Roles that may not join later."),
};

static void build_asset(wk_reader *reader, void *config)
{
    flock_asset *asset = config;
    for (uint32_t i = 0; i < asset->weights.count; i++) {
        asset->total_weight += WK_ITEMS(double, asset->weights)[i];
    }
    const wk_json *weights = wk_written(reader, "SizeWeights");
    if (asset->type == SIZING_WEIGHTED && asset->total_weight <= 0) {
        wk_problem(reader, WK_ERROR, weights, "out-of-range",
                   "a Weighted flock needs SizeWeights, at least one of them above 0");
    } else if (asset->type == SIZING_RANGE && weights) {
        wk_problem(reader, WK_WARNING, weights, "no-effect",
                   "SizeWeights has no effect without \"Type\": \"Weighted\"");
    }
}

static uint32_t draw_size(const flock_asset *asset, wk_random *random)
{
    if (asset->type == SIZING_RANGE) {
        uint32_t least = (uint32_t)fmax(asset->size.min, 1);
        uint32_t most = (uint32_t)fmax(asset->size.max, 1);
        return least + wk_random_index(random, most - least + 1);
    }
    const double *weights = asset->weights.items;
    double left = wk_random_unit(random) * asset->total_weight;
    uint32_t index = 0;
    while (index + 1 < asset->weights.count && left >= weights[index]) {
        left -= weights[index++];
    }
    uint32_t size = (uint32_t)asset->min_size + index;
    return size > 1 ? size : 1;
}

/* Every role is built before the first spawn, so that a broken one leaves no half of a flock. */
static const flock_keys *check_roles(wk_plugin *plugin, wk_name leader_role)
{
    const flocks *self = plugin->instance;
    const char *problem;
    const wk_role *role = wk_find_role(self->instructions, leader_role, 0, &problem);
    const flock_keys *keys = role ? wk_keys_of(role, self->role_keys) : NULL;
    for (uint32_t i = 0; role && i < keys->spawn_types.count; i++) {
        wk_name mate = WK_ITEMS(wk_name, keys->spawn_types)[i];
        role = wk_find_role(self->instructions, mate, 0, &problem);
    }
    if (!role) {
        wk_fail(plugin, "%s", problem);
        return NULL;
    }
    return keys;
}

/* Roles are built when first used, so a broken mate would go unheard of until a flock was due. */
/* Any role file will do, since the game's templates name themselves here by default. */
void check_mates(wk_reader *reader, void *config)
{
    const flocks *self = wk_plugin_reading(reader)->instance;
    const wk_entry *roles = wk_find_entry(self->plugin, "asset kind", "Role");
    const wk_list *mates = &((const flock_keys *)config)->spawn_types;
    for (uint32_t i = 0; i < mates->count; i++) {
        wk_name mate = WK_ITEMS(wk_name, *mates)[i];
        if (!wk_asset_file(self->assets, roles, wk_spelling(self->plugin, mate))) {
            wk_check_role(self->instructions, reader, mate, WK_ERROR,
                          wk_written(reader, "FlockSpawnTypes"));
        }
    }
    const wk_json *written = reader->assets->checking && mates->count
                                 ? wk_compute(reader, wk_written(reader, "FlockSpawnTypes"))
                                 : NULL;
    for (const wk_json *mate = written ? written->child : NULL; mate; mate = mate->next) {
        wk_depend_on(reader, roles, mate, WK_ERROR);
    }
}

void build_mates(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)state;
    const wk_list *mates = &((const flock_keys *)config)->spawn_types;
    for (uint32_t i = 0; moment == WK_MOMENT_SPAWNED && i < mates->count; i++) {
        wk_find_role(npc->instructions, WK_ITEMS(wk_name, *mates)[i], 0, NULL);
    }
}

static wk_spawn_request plan_mate(flocks *self, const wk_spawn_request *first,
                                  const flock_keys *keys, uint32_t index, wk_random *random)
{
    wk_spawn_request mate = *first;
    uint32_t types = keys->spawn_types.count;
    if (types > 0) {
        uint32_t pick = keys->spawn_types_random ? wk_random_index(random, types) : index % types;
        mate.role = WK_ITEMS(wk_name, keys->spawn_types)[pick];
    }
    const wk_role *role = wk_find_role(self->instructions, mate.role, 0, NULL);
    if (!wk_find_state(role, mate.state)) {
        mate.state = (wk_state){0};
    }
    mate.yaw += wk_random_between(random, -MATE_TURN, MATE_TURN);
    wk_vec3 away = wk_heading(wk_random_between(random, -180, 180));
    wk_vec3 spot =
        wk_add(first->position, wk_scale(away, MATE_OFFSET * sqrt(wk_random_unit(random))));
    wk_vec3 placed = spot;
    if (wk_find_spot(self->npcs, mate.role, &placed) && wk_distance(placed, spot) < 1e-6) {
        mate.position = spot;
    }
    return mate;
}

static void remove_spawned(flocks *self, wk_list *ids, uint32_t first)
{
    while (ids->count > first) {
        wk_remove_creature(self->npcs, WK_ITEMS(wk_entity, *ids)[--ids->count]);
    }
}

static void form_flock(flocks *self, const wk_entity *members, uint32_t count,
                       const flock_asset *asset)
{
    wk_entity flock_id = found_flock(self, members[0], flock_keys_of(self, members[0]));
    flock *group = wk_get(self->flocks, flock_id);
    if (group && asset) {
        group->grow_size = asset->grow_size;
        copy_names(self->plugin, &asset->blocked_roles, &group->blocked_roles);
    }
    for (uint32_t i = 1; i < count; i++) {
        add_member(self, flock_id, members[i], true);
    }
}

static wk_status find_asset(flocks *self, const wk_spawn_request *request,
                            const flock_asset **asset)
{
    *asset = request->group_asset;
    if (!*asset && request->group) {
        *asset =
            wk_find_asset(self->assets, wk_find_asset_kind(self->plugin, "Flock"), request->group);
    }
    if (!*asset && request->group) {
        return wk_fail(self->plugin, "no flock asset named \"%s\" can be read from NPC/Flocks",
                       wk_spelling(self->plugin, request->group));
    }
    if (request->group_size > LARGEST_FLOCK) {
        return wk_fail(self->plugin, "a flock may spawn with at most %d members", LARGEST_FLOCK);
    }
    return WK_OK;
}

static wk_status spawn_flock(wk_plugin *plugin, const wk_spawn_request *request, wk_list *ids)
{
    flocks *self = plugin->instance;
    const flock_asset *asset;
    const flock_keys *keys = check_roles(plugin, request->role);
    if (!keys || find_asset(self, request, &asset) != WK_OK) {
        return WK_FAILED;
    }
    wk_spawn_request single = *request;
    single.group = 0;
    single.group_size = 0;
    single.group_asset = NULL;
    uint32_t first = ids->count;
    wk_entity leader = wk_spawn(self->npcs, &single, ids);
    if (!leader) {
        return WK_FAILED;
    }
    wk_random random = {wk_random_bits(wk_random_of(plugin, leader))};
    uint32_t size = asset ? draw_size(asset, &random) : (uint32_t)request->group_size;
    for (uint32_t i = 1; i < size; i++) {
        wk_spawn_request mate = plan_mate(self, &single, keys, i - 1, &random);
        if (!wk_spawn(self->npcs, &mate, ids)) {
            remove_spawned(self, ids, first);
            return WK_FAILED;
        }
    }
    if (size > 1) {
        form_flock(self, WK_ITEMS(wk_entity, *ids) + first, size, asset);
    }
    return WK_OK;
}

void add_spawning(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "Flock", .folder = "NPC/Flocks", .build = build_asset,
                      .config = WK_LAYOUT(flock_asset, asset_fields),
                      .fallback = "the NPC spawns alone",
                      .help = "How many spawn together, and who may join them later.");
    WK_ADD_NPC_HOOKS(plugin, .name = "flock spawning", .spawn_group = spawn_flock);
}
