/* Light, worked out when asked for. It travels in straight lines and fades with distance. */
#include "blocks.h"

enum { FULL_LIGHT = 100, SKY_REACH = 8, GLOW_REACH = 15 };

static bool is_open_to_sky(wk_world *world, wk_cell cell)
{
    const wk_chunk *holder = wk_chunk_at(world, cell.x, cell.z);
    const wk_column *column = wk_column_in(holder, cell.x, cell.z);
    const wk_layer *layer = &holder->layers[column->first_layer];
    for (int32_t top = column->top; top > cell.y; layer++) {
        if (wk_block_type_of(world, layer->block)->traits & WK_BLOCK_OPAQUE) {
            return false;
        }
        top = layer->depth == WK_BOTTOMLESS ? NO_BOTTOM : column->top - layer->depth;
    }
    return true;
}

/* Under a roof, daylight comes in from the nearest open column in a straight line. */
static double sky_light(wk_world *world, wk_cell cell)
{
    static const int32_t ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    if (is_open_to_sky(world, cell)) {
        return FULL_LIGHT;
    }
    int32_t nearest = SKY_REACH;
    for (size_t way = 0; way < WK_COUNT(ways); way++) {
        for (int32_t steps = 0; steps < nearest; steps++) {
            wk_cell along = {cell.x + ways[way][0] * steps, cell.y, cell.z + ways[way][1] * steps};
            if (wk_traits_at(world, along.x, along.y, along.z) & WK_BLOCK_OPAQUE) {
                break;
            }
            nearest = is_open_to_sky(world, along) ? steps : nearest;
        }
    }
    return FULL_LIGHT * (1 - (double)nearest / SKY_REACH);
}

static void add_glow(wk_world *world, wk_cell lit, wk_cell source, wk_vec3 glow, wk_light *light)
{
    wk_ray ray = {wk_cell_centre(lit), wk_cell_centre(source), WK_BLOCK_OPAQUE, NULL};
    wk_vec3 left = wk_scale(glow, 1 - wk_distance(ray.from, ray.to) / GLOW_REACH);
    if (left.x <= light->red && left.y <= light->green && left.z <= light->blue) {
        return;
    }
    wk_hit hit;
    if (!cast_ray(world, &ray, &hit) || memcmp(&hit.cell, &source, sizeof source) == 0) {
        light->red = fmax(light->red, left.x);
        light->green = fmax(light->green, left.y);
        light->blue = fmax(light->blue, left.z);
    }
}

/* Terrain has nothing that glows, so only edits are searched. */
static void add_chunk_glow(world_plugin *self, const chunk *holder, wk_cell lit, wk_light *light)
{
    const chunk_edits *edited = edits_of_chunk(self, holder->view.x, holder->view.z);
    for (uint32_t i = 0; i < edited->edits.count; i++) {
        const edit *one = &WK_ITEMS(edit, edited->edits)[i];
        wk_cell source = {holder->view.x * WK_CHUNK_SIZE + one->column % WK_CHUNK_SIZE,
                          greater(one->bottom, lesser(lit.y, one->top - 1)),
                          holder->view.z * WK_CHUNK_SIZE + one->column / WK_CHUNK_SIZE};
        if (wk_distance(wk_cell_centre(lit), wk_cell_centre(source)) < GLOW_REACH) {
            wk_vec3 glow = asset_of_block(self, admitted_block(self, one->block))->glow;
            add_glow(&self->service, lit, source, glow, light);
        }
    }
}

void measure_light(wk_world *world, wk_vec3 position, wk_light *light)
{
    wk_cell cell = wk_cell_of(position);
    *light = (wk_light){.sky = sky_light(world, cell)};
    light->sunlight = light->sky * wk_sky_of(world)->sunlight;
    const int32_t last = WK_CHUNK_SIZE - 1;
    for (int32_t z = cell.z - GLOW_REACH; z <= cell.z + GLOW_REACH; z = (z | last) + 1) {
        for (int32_t x = cell.x - GLOW_REACH; x <= cell.x + GLOW_REACH; x = (x | last) + 1) {
            const chunk *holder = chunk_at(instance_of(world), x, z);
            if (holder->glows) {
                add_chunk_glow(instance_of(world), holder, cell, light);
            }
        }
    }
    light->total = fmax(fmax(light->sunlight, light->red), fmax(light->green, light->blue));
}
