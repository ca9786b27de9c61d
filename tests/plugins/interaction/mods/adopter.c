/* A mod whose NPCs remember who used them, by the player's lasting key. */
#include <wildkin/npc.h>

typedef struct adoption {
    wk_text owner;
} adoption;

typedef struct adopter {
    wk_component *adoptions;
} adopter;

static const wk_field adoption_fields[] = {
    WK_TEXT(adoption, owner, "owner", .help = "The key of its owner."),
};

/* It has no `run`, so this asks after every pass of the tick is over. */
static void adopt(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)config;
    (void)info;
    const adopter *self = wk_instance_of(npc);
    adoption *made = wk_attach(wk_plugin_of(npc), self->adoptions, npc->id);
    made->owner = wk_player_key(npc->world, wk_interacting_player(npc));
}

static bool is_owner(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    const adoption *made = wk_get(((const adopter *)wk_instance_of(npc))->adoptions, npc->id);
    wk_entity player = wk_interacting_player(npc);
    return made && player && wk_find_player(npc->world, made->owner) == player;
}

static wk_status start(wk_plugin *plugin)
{
    adopter *self = plugin->instance;
    self->adoptions = WK_ADD_COMPONENT(plugin, .name = "adoption", .help = "Whose it is.",
                                       .state = WK_LAYOUT(adoption, adoption_fields));
    WK_ADD_ACTION(plugin, .name = "Adopt", .help = "Makes the player its owner.", .apply = adopt);
    return WK_ADD_SENSOR(plugin, .name = "IsOwner", .help = "Matches for its owner.",
                         .matches = is_owner);
}

WK_PLUGIN(.name = "adopter", .version = "1.0.0", .needs = "interaction",
          .instance_size = sizeof(adopter), .start = start);
