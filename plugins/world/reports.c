/* What the world tells: keys of `get` and `stats`, and the `look` command. */
#include "blocks/blocks.h"

#include <support/gaits.h>

typedef struct look_request {
    wk_vec3 position;
} look_request;

static const wk_field look_fields[] = {
    WK_VECTOR(look_request, position, "position", .required = true, .help = "Where to look."),
};

static void report_surroundings(wk_world *world, const wk_body *body, wk_reply *reply)
{
    const wk_vec3 half_a_block_up = {0, 0.5, 0};
    wk_put_object(reply, "surroundings");
    wk_put_name(reply, "block", block_name_at(world, wk_add(body->position, half_a_block_up)));
    wk_put_name(reply, "block_below",
                block_name_at(world, wk_sub(body->position, half_a_block_up)));
    wk_put_name(reply, "biome", wk_biome_at(world, body->position));
    wk_put_end(reply);
}

static void report_body(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const wk_body *body = wk_body_of(plugin->instance, entity);
    if (!body) {
        return;
    }
    wk_put_vector(reply, "position", body->position);
    wk_put_float(reply, "yaw", body->yaw);
    wk_put_vector(reply, "velocity", body->velocity);
    wk_put_object(reply, "body");
    wk_put_float(reply, "width", 2 * body->half_width);
    wk_put_float(reply, "height", body->height);
    wk_put_float(reply, "head_yaw", body->head_yaw);
    wk_put_string(reply, "gait", name_of_gait(body->gait));
    wk_put_bool(reply, "on_ground", body->on_ground);
    wk_put_bool(reply, "in_fluid", body->in_fluid);
    wk_put_bool(reply, "crouching", body->crouching);
    wk_put_bool(reply, "loaded", !body->unloaded);
    wk_put_end(reply);
    if (!body->unloaded) {
        report_surroundings(plugin->instance, body, reply);
    }
    const wk_player *player = wk_player_of(plugin->instance, entity);
    if (player) {
        wk_put_string(reply, "mode", player->mode == WK_CREATIVE ? "creative" : "adventure");
    }
}

static void report_world(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const world_plugin *self = plugin->instance;
    const wk_sky *sky = wk_sky_of(&self->service);
    wk_put_object(reply, "world");
    wk_put_number(reply, "day", sky->day);
    wk_put_number(reply, "hour", sky->hour);
    wk_put_number(reply, "moon_phase", sky->moon_phase);
    wk_put_name(reply, "weather", sky->weather);
    wk_put_number(reply, "players", self->service.players->count);
    wk_put_number(reply, "dropped_items", self->service.dropped->count);
    wk_put_number(reply, "cached_chunks", cached_chunk_count(self));
    wk_put_number(reply, "edited_chunks", edited_chunk_count(self));
    wk_put_end(reply);
}

static wk_status run_look(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_world *world = plugin->instance;
    wk_vec3 position = ((const look_request *)arguments)->position;
    if (require_within_world(plugin, position) != WK_OK) {
        return WK_FAILED;
    }
    wk_cell cell = wk_cell_of(position);
    wk_put_name(reply, "block", block_name_at(world, position));
    wk_put_number(reply, "ground", wk_ground_height(world, cell.x, cell.z));
    wk_put_name(reply, "biome", biome_at(world, position));
    wk_put_name(reply, "environment", environment_at(world, position));
    wk_put_number(reply, "light", wk_light_at(world, position).total);
    wk_put_bool(reply, "loaded", is_loaded(world, position));
    return WK_OK;
}

void add_reports(wk_plugin *plugin)
{
    WK_ADD_REPORTER(plugin, "get", report_body);
    WK_ADD_REPORTER(plugin, "stats", report_world);
    WK_ADD_COMMAND(plugin, .name = "look", .run = run_look, .read_only = true,
                   .help = "Tells the block, ground height, biome and light at a place.",
                   .config = WK_LAYOUT(look_request, look_fields));
}
