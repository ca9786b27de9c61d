/* Taming: feed a creature, and it follows you, defends you and remembers you after a restart.
 * It ships as one zip, with the role in pack/. */
#include <wildkin/npc.h>

/* A component, so that it outlasts any edit of the role. Ids differ each time that a player joins,
 * so it holds the owner's key. */
typedef struct bond {
    wk_text owner;
    int32_t meals;
} bond;

static const wk_field bond_fields[] = {
    WK_TEXT(bond, owner, "owner", .help = "The key of the player who tamed it."),
    WK_INT(bond, meals, "meals", .help = "How often it has been fed."),
};

typedef struct taming {
    wk_component *bonds;
    wk_world *world;
} taming;

typedef struct feed_config {
    wk_asset_ref food;
    int32_t meals;
} feed_config;

static const wk_field feed_fields[] = {
    WK_ITEM(feed_config, food, "Food", .required = true, .help = "What the player must hold."),
    WK_INT(feed_config, meals, "Meals", .fallback = 1, WK_AT_LEAST(1),
           .help = "Whoever gives this many is its owner."),
};

/* An `apply`, since it changes the player's inventory. */
static void feed(wk_npc *npc, const void *config, const wk_info *found)
{
    (void)found;
    const feed_config *wants = config;
    const taming *self = wk_instance_of(npc);
    wk_entity player = wk_interacting_player(npc);
    if (wk_held_item(npc->npcs, player, WK_MAIN_HAND) != wants->food.id) {
        return;
    }
    wk_take_items(npc->npcs, player, (wk_stack){wants->food.id, 1});
    bond *own = wk_attach(wk_plugin_of(npc), self->bonds, npc->id);
    own->meals++;
    if (!own->owner && own->meals >= wants->meals) {
        own->owner = wk_player_key(npc->world, player);
    }
}

/* Zero for a wild one, and while the owner is away. */
static wk_entity owner_of(const taming *self, wk_entity creature)
{
    const bond *own = wk_get(self->bonds, creature);
    return own && own->owner ? wk_find_player(self->world, own->owner) : 0;
}

/* A bite at an enemy would also catch an owner who stands beside them. */
static bool spares_owner(wk_plugin *plugin, const wk_damage *damage)
{
    return owner_of(plugin->instance, damage->attacker) != damage->victim;
}

static bool finds_owner(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    if (!wk_found_entity(npc, owner_of(wk_instance_of(npc), npc->id), found)) {
        WK_FOUND(npc, "no owner in the world");
        return false;
    }
    return true;
}

static bool finds_threat(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    wk_entity owner = owner_of(wk_instance_of(npc), npc->id);
    const wk_damage_record *hits = owner ? wk_damage_record_of(npc->npcs, owner) : NULL;
    if (!hits || !wk_found_entity(npc, hits->attacker, found)) {
        WK_FOUND(npc, "nobody has just hurt its owner");
        return false;
    }
    return true;
}

static wk_status start(wk_plugin *plugin)
{
    taming *self = plugin->instance;
    self->world = wk_world_service(plugin);
    self->bonds = WK_ADD_COMPONENT(plugin, .name = "taming_bond", .help = "Who has tamed it.",
                                   .state = WK_LAYOUT(bond, bond_fields));
    WK_ADD_NPC_HOOKS(plugin, .name = "taming", .allow_damage = spares_owner);
    WK_ADD_ACTION(plugin, .name = "TamingFeed", .help = "Eats from the interacting player's hand.",
                  .config = WK_LAYOUT(feed_config, feed_fields), .extension = true, .apply = feed);
    WK_ADD_SENSOR(plugin, .name = "TamingOwner", .help = "Finds its owner.", .extension = true,
                  .provides = WK_PLAYER_TARGET, .matches = finds_owner);
    return WK_ADD_SENSOR(plugin, .name = "TamingThreat", .help = "Finds whoever hurt its owner.",
                         .extension = true, .provides = WK_LIVING_TARGET, .matches = finds_threat);
}

WK_PLUGIN(.name = "taming", .version = "1.0.0", .needs = "npc, inventory, interaction",
          .instance_size = sizeof(taming), .start = start);
