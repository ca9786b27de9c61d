/* Tells how far apart the bodies in neighbouring rows are. */
#include <wildkin/command.h>
#include <wildkin/world.h>

static wk_status run_spread(wk_plugin *plugin, const void *config, wk_reply *reply)
{
    (void)config;
    const wk_component *bodies = wk_world_service(plugin)->bodies;
    double sum = 0;
    for (uint32_t row = 1; row < bodies->count; row++) {
        const wk_body *before = wk_row(bodies, row - 1);
        const wk_body *body = wk_row(bodies, row);
        sum += wk_distance(before->position, body->position);
    }
    wk_put_number(reply, "blocks", sum / bodies->count);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = "spread", .run = run_spread,
                          .help = "The mean distance from each body to the one in the next row.");
}

WK_PLUGIN(.name = "row_order", .version = "1.0.0", .needs = "world", .start = start);
