#include <wildkin/npc.h>

/* The attributes that a role writes beside "Type": "@Name@Sees". */
typedef struct sees_config {
    double range;
} sees_config;

static const wk_field sees_fields[] = {
    WK_NUMBER(sees_config, range, "Range", .fallback = 8, WK_ABOVE(0), .help = "In blocks."),
};

/* Runs for many NPCs at once, on any thread: read the world, and write only `state` and `found`. */
static bool sees_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const sees_config *sees = config;
    wk_query query = {
        .kinds = WK_BODY_PLAYER, .centre = npc->body->position, .range = sees->range};
    wk_neighbour player;
    if (!wk_nearest(npc->world, &query, NULL, NULL, &player)) {
        WK_FOUND(npc, "no player within %g", query.range);
        return false;
    }
    return wk_found_entity(npc, player.entity, found);
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_SENSOR(plugin, .name = "@Name@Sees", .help = "Finds the nearest player.",
                         .config = WK_LAYOUT(sees_config, sees_fields), .extension = true,
                         .provides = WK_PLAYER_TARGET, .matches = sees_matches);
}

WK_PLUGIN(.name = "@name@", .version = "0.1.0", .needs = "npc", .start = start);
