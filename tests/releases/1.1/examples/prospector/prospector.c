/* The smallest useful mod: one sensor, which finds a block and hands its position on. */
#include <wildkin/npc.h>

typedef struct ore_config {
    double range;
    wk_name block;
} ore_config;

static const wk_field ore_fields[] = {
    WK_NUMBER(ore_config, range, "Range", .fallback = 8, WK_ABOVE(0), WK_AT_MOST(32),
              .help = "How far to look, in blocks."),
    WK_NAME(ore_config, block, "Block", .required = true, .help = "The block to look for."),
};

static bool ore_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const ore_config *ore = config;
    return wk_find_block(npc, ore->block, ore->range, &found->position);
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_SENSOR(plugin, .name = "OreNearby", .help = "Finds the nearest block of a kind.",
                         .config = WK_LAYOUT(ore_config, ore_fields), .extension = true,
                         .provides = WK_POSITION, .matches = ore_matches);
}

WK_PLUGIN(.name = "prospector", .version = "1.0.0", .needs = "npc", .start = start);
