/* The ScaleToPlayers action: a boss grows with the party that faces it. */
#include "inventory.h"

#define SCALING_FAMILY "scaling"

typedef struct scaling {
    double range;
    double health;
    double damage;
    wk_list gear; /* of wk_asset_ref */
    double gear_weight;
    wk_slot applied;
} scaling;

/* What the last use added, so that the next replaces it and leaves other scales alone. */
typedef struct applied_scaling {
    double health;
    double damage;
} applied_scaling;

typedef struct party {
    const inventory_plugin *self;
    const wk_npc *npc;
    const scaling *config;
    int32_t players;
    int32_t pieces;
} party;

static const wk_field scaling_fields[] = {
    WK_NUMBER(scaling, range, "Range", .required = true, WK_ABOVE(0),
              .help = "Living players within this many blocks count, unless they are creative."),
    WK_NUMBER(scaling, health, "HealthPerPlayer", .fallback = 0.5, WK_BETWEEN(0, 100),
              .help = "The share of its health that each player after the first adds."),
    WK_NUMBER(scaling, damage, "DamagePerPlayer", WK_BETWEEN(0, 100),
              .help = "The share of its damage that each player after the first adds."),
    WK_ITEM(scaling, gear, "Gear", .list = true,
            .help = "Items that make a player count for more, when worn or held."),
    WK_NUMBER(scaling, gear_weight, "GearWeight", .fallback = 0.25, WK_BETWEEN(0, 100),
              .help = "Each piece of Gear counts as this much of a player."),
};

static const wk_field applied_fields[] = {
    WK_NUMBER(applied_scaling, health, "health", .help = "The share of health that was added."),
    WK_NUMBER(applied_scaling, damage, "damage", .help = "The share of damage that was added."),
};

static void build_scaling(wk_reader *reader, void *config)
{
    ((scaling *)config)->applied = wk_claim_slot(reader, SCALING_FAMILY, "players");
}

static void count_piece(party *counted, wk_entity player, place where)
{
    wk_name item = stack_at(counted->self, player, where).item;
    const wk_list *gear = &counted->config->gear;
    counted->pieces += item && gear->count > 0 && is_listed_item(counted->self, gear, item);
}

static bool count_player(void *context, const wk_neighbour *found)
{
    party *counted = context;
    const wk_player *player = wk_player_of(counted->npc->world, found->entity);
    if (player && player->mode == WK_ADVENTURE) {
        counted->players++;
        for (int32_t slot = 0; slot < ARMOUR_SLOTS; slot++) {
            count_piece(counted, found->entity, (place){SECTION_ARMOUR, slot});
        }
        count_piece(counted, found->entity, held_place(counted->self, found->entity, WK_MAIN_HAND));
        count_piece(counted, found->entity, held_place(counted->self, found->entity, WK_OFF_HAND));
    }
    return true;
}

static void scale_to_players(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const scaling *rule = config;
    party counted = {.self = inventory_of(npc->npcs), .npc = npc, .config = rule};
    wk_query query = {.kinds = WK_BODY_PLAYER, .centre = npc->body->position, .range = rule->range};
    wk_each_nearby(npc->world, &query, count_player, &counted);

    double extra = fmax(counted.players - 1 + counted.pieces * rule->gear_weight, 0);
    applied_scaling *before = wk_slot_memory(npc, rule->applied);
    applied_scaling now = {extra * rule->health, extra * rule->damage};
    wk_scales scales = npc->creature->scales;
    scales.health = (float)(scales.health * ((1 + now.health) / (1 + before->health)));
    scales.damage = (float)(scales.damage * ((1 + now.damage) / (1 + before->damage)));
    *before = now;
    wk_set_scales(npc->npcs, npc->id, scales);
}

void add_scaling(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = SCALING_FAMILY, .help = "What ScaleToPlayers has added.",
                       .state = WK_LAYOUT(applied_scaling, applied_fields));
    WK_ADD_ACTION(plugin, .name = "ScaleToPlayers", .extension = true,
                  .help = "Fits its health and damage to the players nearby and their gear.",
                  .config = WK_LAYOUT(scaling, scaling_fields), .build = build_scaling,
                  .apply = scale_to_players);
}
