/* Players and creatures whose life an embedding game owns. */
#include "core.h"

static const wk_field puppet_fields[] = {
    WK_NAME(wk_puppet, held.item, "held", .help = "What it holds."),
    WK_INT(wk_puppet, held.count, "held_count", .help = "How many of that."),
    WK_ENTITY(wk_puppet, attacker, "attacker", .help = "Who struck it last."),
};

static void revive(npc_plugin *self, wk_entity entity, wk_creature *creature)
{
    life *own = wk_get(self->service.minds, entity);
    creature->alive = true;
    wk_body_of(self->world, entity)->intangible = false;
    if (own) {
        own->fading = false;
    }
}

wk_puppet *set_puppet(wk_npcs *npcs, wk_entity entity, double health, double max_health)
{
    npc_plugin *self = (npc_plugin *)npcs;
    if (!wk_creature_of(npcs, entity) && !wk_player_of(self->world, entity)) {
        return NULL;
    }
    /* A player who has only just joined is no creature yet. */
    wk_creature *creature = wk_attach(self->plugin, npcs->creatures, entity);
    wk_puppet *puppet = wk_attach(self->plugin, npcs->puppets, entity);
    if (health > creature->health) {
        puppet->attacker = 0;
    }
    creature->max_health = fmax(max_health, health);
    if (health > 0) {
        creature->health = health;
        revive(self, entity, creature);
    } else if (creature->alive) {
        die_at_once(self, entity, puppet->attacker);
    }
    return wk_puppet_of(npcs, entity);
}

void add_puppets(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->service.puppets =
        WK_ADD_COMPONENT(plugin, .name = "puppet", .help = "Marks what an embedding game owns.",
                         .state = WK_LAYOUT(wk_puppet, puppet_fields));
}
