/* Opening the doors that a path leads through. */
#include "angles.h"
#include "mover.h"

/* How far ahead of its body it reaches for a door. */
#define DOOR_REACH 0.8
/* A door that will not stay open is tried only so often. */
#define TRY_TICKS 5

static bool is_shut_door(wk_world *world, wk_cell cell)
{
    const uint32_t shut = WK_BLOCK_DOOR | WK_BLOCK_SOLID;
    return (wk_traits_at(world, cell.x, cell.y, cell.z) & shut) == shut;
}

void open_doors_ahead(const traveller *who, wk_vec3 line)
{
    const wk_body *body = who->npc->body;
    if (((uint64_t)tick_of(who) + wk_entity_number(who->npc->id)) % TRY_TICKS != 0) {
        return;
    }
    wk_vec3 feet = feet_of(who);
    area cells = footprint(wk_add(feet, limit_length(line, DOOR_REACH)), body->half_width);
    /* One more layer than it fills, for a door at the top of a step. */
    int32_t top = wk_floor(feet.y + body->height - SKIN) + 1;
    for (int32_t z = cells.min_z; z <= cells.max_z; z++) {
        for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
            for (wk_cell cell = {x, layer_of(feet.y), z}; cell.y <= top; cell.y++) {
                if (is_shut_door(who->npc->world, cell)) {
                    wk_emit(who->movement->plugin, who->movement->door_event, who->npc->id, &cell,
                            sizeof cell);
                }
            }
        }
    }
}

/* Its other half, or another NPC, may have opened it since. */
static void open_door(wk_plugin *plugin, const wk_event *event)
{
    const movement *self = plugin->instance;
    wk_cell cell = *(const wk_cell *)event->payload;
    if (is_shut_door(self->world, cell)) {
        wk_use_block(self->world, cell, event->entity);
    }
}

void add_doors(wk_plugin *plugin)
{
    movement *self = plugin->instance;
    self->door_event = WK_ADD_EVENT(plugin, .name = "door_reached", .internal = true,
                                    .help = "An NPC's path has met a door.", .apply = open_door);
}
