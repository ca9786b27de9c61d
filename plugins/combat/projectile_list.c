/* The `projectiles` command, for maps. */
#include "projectile.h"

enum { MAX_LISTED = 500 };

typedef struct corners {
    wk_vec3 low;
    wk_vec3 high;
} corners;

static const wk_field corner_fields[] = {
    WK_NUMBER(corners, low.x, "x1", .required = true, .help = "The least X."),
    WK_NUMBER(corners, low.z, "z1", .required = true, .help = "The least Z."),
    WK_NUMBER(corners, high.x, "x2", .required = true, .help = "The greatest X."),
    WK_NUMBER(corners, high.z, "z2", .required = true, .help = "The greatest Z."),
};

static wk_status run_projectiles(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const wk_component *all = ((const combat *)plugin->instance)->projectiles;
    const corners *view = arguments;
    uint32_t listed = 0;
    wk_put_number(reply, "total", all->count);
    wk_put_list(reply, "projectiles");
    for (uint32_t row = 0; row < all->count && listed < MAX_LISTED; row++) {
        const projectile *shot = wk_row(all, row);
        wk_vec3 at = shot->position;
        if (at.x >= view->low.x && at.x <= view->high.x && at.z >= view->low.z &&
            at.z <= view->high.z) {
            wk_put_object(reply, NULL);
            wk_put_vector(reply, "position", at);
            wk_put_vector(reply, "velocity", shot->velocity);
            wk_put_end(reply);
            listed++;
        }
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_projectile_list(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "projectiles", .run = run_projectiles, .read_only = true,
                   .config = WK_LAYOUT(corners, corner_fields),
                   .help = "Counts the projectiles in flight, and lists those in a rectangle.");
}
