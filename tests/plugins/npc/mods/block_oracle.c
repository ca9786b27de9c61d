/* A mod that stands in for block_sensing: every block is found, straight ahead of the NPC. */
#include <wildkin/npc.h>

static bool find_block(wk_npc *npc, wk_name block, double range, wk_vec3 *position)
{
    (void)block;
    *position = wk_add(npc->body->position, wk_vec(0, 0, -range));
    return true;
}

static wk_status start(wk_plugin *plugin)
{
    return wk_provide_block_sensing(plugin, wk_npc_service(plugin),
                                    &(wk_block_sensing_table){.find_block = find_block});
}

WK_PLUGIN(.name = "block_oracle", .version = "1.0.0", .needs = "npc", .provides = "block_sensing",
          .start = start);
