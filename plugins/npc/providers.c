/* The parts of the service that other plugins provide, and what answers while none does. */
#include "core.h"

static wk_name nothing_held(const wk_npcs *npcs, wk_entity entity, wk_hand hand)
{
    (void)npcs, (void)entity, (void)hand;
    return 0;
}

static bool no_slot(wk_npcs *npcs, wk_entity entity, wk_hand hand, int32_t slot)
{
    (void)npcs, (void)entity, (void)hand, (void)slot;
    return false;
}

static int32_t none_carried(const wk_npcs *npcs, wk_entity entity, wk_name item)
{
    (void)npcs, (void)entity, (void)item;
    return 0;
}

static int32_t none_moved(wk_npcs *npcs, wk_entity entity, wk_stack stack)
{
    (void)npcs, (void)entity, (void)stack;
    return 0;
}

static const wk_json *no_variables(const wk_npcs *npcs, wk_name item)
{
    (void)npcs, (void)item;
    return NULL;
}

static const wk_json *no_interaction(const wk_npcs *npcs, wk_name item, const char *type)
{
    (void)npcs, (void)item, (void)type;
    return NULL;
}

static uint32_t no_drops(const wk_asset_ref *list, wk_random *random, wk_stack *stacks,
                         uint32_t capacity)
{
    (void)list, (void)random, (void)stacks, (void)capacity;
    return 0;
}

static wk_visit no_visit(const wk_npc *npc)
{
    (void)npc;
    return (wk_visit){0};
}

static wk_status refuse_use(wk_npcs *npcs, wk_entity player, wk_entity npc, wk_name context)
{
    (void)player, (void)npc, (void)context;
    return wk_fail(((npc_plugin *)npcs)->plugin, "no plugin provides the service \"interaction\"");
}

bool find_block(wk_npc *npc, wk_name block, double range, wk_vec3 *position)
{
    const wk_block_sensing_table *sensing = &npc_plugin_of(npc)->block_sensing;
    return sensing->find_block && sensing->find_block(npc, block, range, position);
}

/* A table from an older SDK is shorter, and leaves the later calls with their empty answers. */
wk_status provide_part(wk_npcs *npcs, wk_plugin *provider, wk_npc_part part, const void *table,
                       size_t size)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const struct {
        const char *service;
        void *table;
        size_t size;
    } parts[] = {{"inventory", &self->inventory, sizeof self->inventory},
                 {"interaction", &self->interaction, sizeof self->interaction},
                 {"block_sensing", &self->block_sensing, sizeof self->block_sensing}};
    if (self->providers[part]) {
        return wk_fail(provider, "%s provides the service \"%s\" already",
                       self->providers[part]->name, parts[part].service);
    }
    self->providers[part] = provider;
    memcpy(parts[part].table, table, size < parts[part].size ? size : parts[part].size);
    return wk_offer(provider, parts[part].service, 1, npcs);
}

void add_providers(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->inventory = (wk_inventory_table){.held = nothing_held,
                                           .select = no_slot,
                                           .count = none_carried,
                                           .give = none_moved,
                                           .take = none_moved,
                                           .interaction = no_interaction,
                                           .variables = no_variables,
                                           .roll = no_drops};
    self->interaction = (wk_interaction_table){.visit = no_visit, .interact = refuse_use};
    self->service.inventory = &self->inventory;
    self->service.interaction = &self->interaction;
    self->service.providers = self->providers;
}
