/* Terrain, a pure function of the seed and the settings.
 *
 * The noise is our own because stb_perlin has 256 seeds and repeats every 256 cells. */
#include "blocks.h"

/* Each use of the seed has its own salt. */
enum {
    SALT_LAND,
    SALT_HILLS,
    SALT_BUMPS,
    SALT_PEAKS,
    SALT_WARMTH,
    SALT_WOODS,
    SALT_TREE,
    SALT_ORE
};

enum {
    WATER_LEVEL = -1, /* the upper face of lakes */
    TREE_LINE = 20,
    SNOW_LINE = 32,
    SOIL_DEPTH = 4,
    PLOT_BITS = 3, /* at most one tree stands in each plot, with its whole crown */
    CROWN_RADIUS = 2,
    MEADOW_RADIUS = 24, /* round the origin the ground is level at y = 0, as in the flat world */
    MEADOW_BLEND = 48,
    SHARED_COLUMN_SLOTS = 256
};

static const double tree_chances[BIOME_COUNT] = {
    [BIOME_PLAINS] = 0.05, [BIOME_FOREST] = 0.7, [BIOME_TUNDRA] = 0.15};

typedef struct land {
    int32_t height;
    biome biome;
} land;

typedef struct tree {
    bool present;
    int32_t x;
    int32_t z;
    int32_t top; /* of the trunk */
} tree;

static wk_random stream_at(const world_plugin *self, int salt, int32_t x, int32_t z)
{
    return (wk_random){mix(self->plugin->clock->seed + ((uint64_t)salt << 56), chunk_key(x, z))};
}

static double lattice(const world_plugin *self, int salt, int32_t x, int32_t z)
{
    return (double)(stream_at(self, salt, x, z).state >> 11) * 0x1p-52 - 1;
}

static double smooth_step(double share)
{
    return share * share * (3 - 2 * share);
}

/* From -1 to 1, with features about `scale` blocks across. */
static double noise(const world_plugin *self, int salt, int32_t x, int32_t z, double scale)
{
    int32_t west = wk_floor(x / scale);
    int32_t north = wk_floor(z / scale);
    double east_share = smooth_step(x / scale - west);
    double south_share = smooth_step(z / scale - north);
    double rows[2];
    for (int32_t row = 0; row < 2; row++) {
        rows[row] = lattice(self, salt, west, north + row) * (1 - east_share) +
                    lattice(self, salt, west + 1, north + row) * east_share;
    }
    return rows[0] * (1 - south_share) + rows[1] * south_share;
}

/* From 0 in the meadow to 1 beyond it. */
static double wildness(int32_t x, int32_t z)
{
    double distance = sqrt((double)x * x + (double)z * z);
    return smooth_step(wk_clamp((distance - MEADOW_RADIUS) / MEADOW_BLEND, 0, 1));
}

static land land_at(const world_plugin *self, int32_t x, int32_t z)
{
    double wild = wildness(x, z);
    double peaks = fmax(0, noise(self, SALT_PEAKS, x, z, 310) - 0.45);
    double height = 5 + 9 * noise(self, SALT_LAND, x, z, 130) +
                    (4 + 20 * peaks) * noise(self, SALT_HILLS, x, z, 37) +
                    noise(self, SALT_BUMPS, x, z, 13) + 70 * peaks;
    land found = {wk_floor(height * wild * self->settings.relief + 0.5), BIOME_PLAINS};
    double warmth = wild * noise(self, SALT_WARMTH, x, z, 430);
    if (found.height < WATER_LEVEL) {
        found.biome = BIOME_LAKE;
    } else if (found.height > TREE_LINE) {
        found.biome = BIOME_MOUNTAINS;
    } else if (fabs(warmth) > 0.55) {
        found.biome = warmth > 0 ? BIOME_DESERT : BIOME_TUNDRA;
    } else if (wild * noise(self, SALT_WOODS, x, z, 90) > 0.25) {
        found.biome = BIOME_FOREST;
    }
    return found;
}

static tree plant_tree(const world_plugin *self, int32_t plot_x, int32_t plot_z)
{
    const int32_t plot_size = 1 << PLOT_BITS;
    const uint32_t room = (uint32_t)plot_size - 2 * CROWN_RADIUS;
    wk_random random = stream_at(self, SALT_TREE, plot_x, plot_z);
    tree planted = {0};
    planted.x = plot_x * plot_size + CROWN_RADIUS + (int32_t)wk_random_index(&random, room);
    planted.z = plot_z * plot_size + CROWN_RADIUS + (int32_t)wk_random_index(&random, room);
    land site = land_at(self, planted.x, planted.z);
    planted.top = site.height + 5 + (int32_t)wk_random_index(&random, 3);
    planted.present = wk_random_unit(&random) < tree_chances[site.biome] &&
                      site.height > WATER_LEVEL && wildness(planted.x, planted.z) > 0;
    return planted;
}

static void stack_tree(column_builder *builder, const tree *nearby, int32_t x, int32_t z,
                       int32_t ground)
{
    int32_t spread = (x - nearby->x) * (x - nearby->x) + (z - nearby->z) * (z - nearby->z);
    if (!nearby->present || spread > CROWN_RADIUS * CROWN_RADIUS + 1) {
        return;
    }
    stack_layer(builder, WK_EMPTY_BLOCK, greater(ground, nearby->top + (spread <= 2)));
    stack_layer(builder, BLOCK_LEAVES, greater(ground, spread ? nearby->top - 2 : nearby->top));
    if (spread == 0) {
        stack_layer(builder, BLOCK_WOOD, ground);
    }
}

static void stack_soil(column_builder *builder, land site)
{
    if (site.biome == BIOME_DESERT || site.height <= WATER_LEVEL) {
        stack_layer(builder, BLOCK_SAND, site.height - SOIL_DEPTH);
    } else if (site.biome != BIOME_MOUNTAINS) {
        stack_layer(builder, site.biome == BIOME_TUNDRA ? BLOCK_SNOW : BLOCK_GRASS,
                    site.height - 1);
        stack_layer(builder, BLOCK_DIRT, site.height - SOIL_DEPTH);
    } else if (site.height > SNOW_LINE) {
        stack_layer(builder, BLOCK_SNOW, site.height - 1);
    }
}

/* Veins are two blocks each way, and begin just under the soil or, on mountains, in the open. */
static void stack_ore(column_builder *builder, int32_t x, int32_t z)
{
    enum { PATCHES_PER_VEIN = 24, DEEPEST_VEIN = 16, SHALLOWEST_GOLD = 12 };
    wk_random random = stream_at(builder->self, SALT_ORE, x >> 1, z >> 1);
    if (wk_random_index(&random, PATCHES_PER_VEIN) == 0) {
        int32_t depth = (int32_t)wk_random_index(&random, DEEPEST_VEIN);
        stack_layer(builder, BLOCK_STONE, builder->reached - depth);
        stack_layer(builder, depth < SHALLOWEST_GOLD ? BLOCK_ORE : BLOCK_GOLD_ORE,
                    builder->reached - 2);
    }
}

static void stack_wilds(column_builder *builder, land site, const tree *nearby, int32_t x,
                        int32_t z)
{
    int32_t surface = greater(site.height, WATER_LEVEL);
    stack_tree(builder, nearby, x, z, surface);
    stack_layer(builder, WK_EMPTY_BLOCK, surface);
    stack_layer(builder, BLOCK_WATER, site.height);
    stack_soil(builder, site);
    stack_ore(builder, x, z);
}

/* Depths count from the column's top, so most columns have the same layers as some other. If the
 * column just built does, it gives up its own. `seen` holds first layers, plus one. */
static void share_layers(wk_list *layers, wk_column *column, uint32_t *seen)
{
    const wk_layer *all = layers->items;
    uint64_t hash = 0;
    for (uint32_t i = column->first_layer; i < layers->count; i++) {
        hash = mix(hash, (uint32_t)all[i].depth << 16 | all[i].block);
    }
    uint32_t *slot = &seen[hash % SHARED_COLUMN_SLOTS];
    size_t size = (layers->count - column->first_layer) * sizeof(wk_layer);
    if (*slot && memcmp(&all[*slot - 1], &all[column->first_layer], size) == 0) {
        layers->count = column->first_layer;
        column->first_layer = *slot - 1;
    } else {
        *slot = column->first_layer + 1;
    }
}

void generate_tile(world_plugin *self, int32_t chunk_x, int32_t chunk_z, tile *made)
{
    uint32_t seen[SHARED_COLUMN_SLOTS] = {0};
    tree nearby = {0};
    for (int32_t index = 0; index < CHUNK_COLUMNS; index++) {
        int32_t x = chunk_x * WK_CHUNK_SIZE + index % WK_CHUNK_SIZE;
        int32_t z = chunk_z * WK_CHUNK_SIZE + index / WK_CHUNK_SIZE;
        column_builder builder = begin_column(self, &made->layers, WK_HIGHEST_Y);
        land site = {0, BIOME_PLAINS};
        if (self->settings.terrain == TERRAIN_GAME) {
            stack_layer(&builder, admitted_block(self, wk_intern(self->plugin, UNLOADED_BLOCK)),
                        NO_BOTTOM);
        } else if (self->settings.terrain == TERRAIN_FLAT) {
            stack_layer(&builder, WK_EMPTY_BLOCK, site.height);
            stack_soil(&builder, site);
        } else {
            if (index % (1 << PLOT_BITS) == 0) {
                nearby = plant_tree(self, x >> PLOT_BITS, z >> PLOT_BITS);
            }
            site = land_at(self, x, z);
            stack_wilds(&builder, site, &nearby, x, z);
        }
        stack_layer(&builder, BLOCK_STONE, NO_BOTTOM);
        share_layers(&made->layers, &builder.column, seen);
        made->columns[index] = builder.column;
        made->biomes[index] = (uint8_t)site.biome;
    }
}
