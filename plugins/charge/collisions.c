/* What a rush runs into, the sensors that tell of it, and the actions that act on it. */
#include "charge.h"

#include <wildkin/instruction/places.h>

/* How far the centre of a body that is touched may be from the charger's side. */
#define WIDEST_BODY 8.0
#define SKIN 1e-3
/* A controller halts before a wall that is this near, so blocks are met that much sooner. */
#define LOOK_AHEAD 1.0

void age_collisions(const charge_config *config, charge_state *charge)
{
    int32_t longest = nonzero_ticks(config->repeat_seconds);
    for (uint32_t i = charge->collisions.count; i-- > 0;) {
        if (++WK_ITEMS(collision, charge->collisions)[i].age >= longest) {
            wk_list_remove(&charge->collisions, sizeof(collision), i);
        }
    }
}

/* On someone, it runs where the charger is, so that knockback points away from there. */
static void run_on(wk_npc *npc, const wk_interaction *root, wk_spot met)
{
    const charge_plugin *self = wk_instance_of(npc);
    wk_remote_use use = {sizeof use, root, met.entity,
                         met.entity ? npc->body->position : met.position, .yaw = npc->body->yaw};
    wk_run_remotely(self->combat, npc->id, &use);
}

/* False if it has lately run into the same. */
static bool note_collision(wk_npc *npc, charge_state *charge, collision met,
                           const wk_interaction *response)
{
    for (uint32_t i = 0; i < charge->collisions.count; i++) {
        const collision *known = &WK_ITEMS(collision, charge->collisions)[i];
        if (known->entity == met.entity &&
            (met.entity || wk_distance(known->position, met.position) == 0)) {
            return false;
        }
    }
    *(collision *)wk_list_push(wk_plugin_of(npc), &charge->collisions, sizeof met) = met;
    if (response) {
        run_on(npc, response, (wk_spot){met.entity, met.position});
    }
    return true;
}

typedef struct sweep {
    wk_npc *npc;
    const charge_config *config;
    charge_state *charge;
    double step;
    bool met;
} sweep;

static bool meet_body(void *context, const wk_neighbour *other)
{
    sweep *swept = context;
    const wk_body *own = swept->npc->body;
    const wk_body *body = wk_body_of(swept->npc->world, other->entity);
    double along = wk_dot(other->offset, swept->charge->direction);
    wk_vec3 gap =
        wk_sub(other->offset, wk_scale(swept->charge->direction, fmin(along, swept->step)));
    bool is_player = body->kind == WK_BODY_PLAYER;
    if (along >= 0 && wk_length(wk_flatten(gap)) <= own->half_width + body->half_width &&
        gap.y < own->height && -gap.y < body->height &&
        !(is_player && wk_is_undetectable(swept->npc->world, other->entity))) {
        swept->met |= note_collision(swept->npc, swept->charge,
                                     (collision){other->entity, .position = body->position},
                                     is_player ? swept->config->on_player : swept->config->on_npc);
    }
    return true;
}

bool collide_with_bodies(wk_npc *npc, const charge_config *config, charge_state *charge,
                         double step)
{
    sweep swept = {npc, config, charge, step, false};
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = npc->body->position,
                      .range = step + fmax(npc->body->half_width, npc->body->height) + WIDEST_BODY,
                      .except = npc->id};
    wk_each_nearby(npc->world, &query, meet_body, &swept);
    return swept.met;
}

static bool is_in(const wk_npc *npc, const wk_asset_ref *set, wk_block block)
{
    return (set->id || set->data) && wk_block_in_set(npc->world, set, block);
}

/* Gives whether it may pass the block. */
static bool meet_block(wk_npc *npc, const charge_config *config, charge_state *charge, wk_cell cell)
{
    wk_block block = wk_block_at(npc->world, cell.x, cell.y, cell.z);
    bool breaks = is_in(npc, &config->removed_blocks, block);
    if (!breaks && !is_in(npc, &config->ignored_blocks, block)) {
        return false;
    }
    collision met = {0, wk_cell_centre(cell), .block = wk_block_type_of(npc->world, block)->name};
    if (note_collision(npc, charge, met, config->on_block) && breaks) {
        wk_emit(wk_plugin_of(npc), ((const charge_plugin *)wk_instance_of(npc))->smash_event,
                npc->id, &cell, sizeof cell);
    }
    return true;
}

bool collide_with_blocks(wk_npc *npc, const charge_config *config, charge_state *charge,
                         double step)
{
    if (!config->ignored_blocks.id && !config->removed_blocks.id) {
        return false;
    }
    wk_vec3 from = npc->body->position;
    wk_vec3 to = wk_add(from, wk_scale(charge->direction, step + LOOK_AHEAD));
    double reach = npc->body->half_width - SKIN;
    wk_cell low = wk_cell_of(
        wk_vec(fmin(from.x, to.x) - reach, fmin(from.y, to.y) + SKIN, fmin(from.z, to.z) - reach));
    wk_cell high =
        wk_cell_of(wk_vec(fmax(from.x, to.x) + reach, fmax(from.y, to.y) + npc->body->height - SKIN,
                          fmax(from.z, to.z) + reach));
    bool within = false;
    bool shut = false;
    for (int32_t x = low.x; x <= high.x; x++) {
        for (int32_t z = low.z; z <= high.z; z++) {
            for (int32_t y = low.y; y <= high.y; y++) {
                bool solid = wk_traits_at(npc->world, x, y, z) & WK_BLOCK_SOLID;
                bool passes = meet_block(npc, config, charge, (wk_cell){x, y, z});
                within |= solid && passes;
                shut |= solid && !passes;
            }
        }
    }
    return within && !shut;
}

static void smash_block(wk_plugin *plugin, const wk_event *event)
{
    const charge_plugin *self = plugin->instance;
    wk_set_block(self->world, *(const wk_cell *)event->payload, wk_intern(plugin, "Empty"),
                 event->entity);
}

typedef struct collision_test {
    wk_slot memory;
    wk_slot found;
    wk_asset_ref blocks;
    bool players;
    bool npcs;
    bool exclude_own_role;
} collision_test;

static const wk_field body_test_fields[] = {
    WK_BOOL(collision_test, players, "GetPlayers", .fallback = true, .help = "Counts players."),
    WK_BOOL(collision_test, npcs, "GetNPCs", .fallback = true, .help = "Counts NPCs."),
    WK_BOOL(collision_test, exclude_own_role, "ExcludeOwnType",
            .help = "Passes over NPCs of its own role."),
};

static const wk_field block_test_fields[] = {
    WK_BLOCK_SET(collision_test, blocks, "BlockFilter", .help = "Counts only these blocks."),
};

static void build_test(wk_reader *reader, void *config)
{
    collision_test *test = config;
    test->memory = claim_charge_state(reader);
    test->found = wk_claim_places(reader);
}

static bool counts(const wk_npc *npc, const collision_test *test, const collision *met,
                   bool of_blocks)
{
    if (of_blocks) {
        wk_block block = 0;
        return !met->entity &&
               (!test->blocks.id || (wk_find_block_type(npc->world, met->block, &block) &&
                                     is_in(npc, &test->blocks, block)));
    }
    const wk_creature *creature = wk_creature_of(npc->npcs, met->entity);
    return creature && (creature->role ? test->npcs && !(test->exclude_own_role &&
                                                         creature->role == npc->role->id)
                                       : test->players);
}

static bool find_collisions(wk_npc *npc, const collision_test *test, wk_info *found, bool of_blocks)
{
    const charge_state *charge = wk_slot_memory(npc, test->memory);
    wk_list *places = wk_begin_places(npc, test->found, found);
    for (uint32_t i = 0; i < charge->collisions.count; i++) {
        const collision *met = &WK_ITEMS(collision, charge->collisions)[i];
        if (met->age == 0 && counts(npc, test, met, of_blocks)) {
            wk_add_place(npc, places, (wk_spot){met->entity, met->position});
        }
    }
    WK_FOUND(npc, "it ran into %u in the last tick", places->count);
    if (places->count == 0) {
        return false;
    }
    found->position = WK_ITEMS(wk_spot, *places)[0].position;
    return of_blocks || npc->locate(npc, WK_ITEMS(wk_spot, *places)[0].entity, found);
}

static bool find_bodies(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    return find_collisions(npc, config, found, false);
}

static bool find_blocks(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    return find_collisions(npc, config, found, true);
}

typedef struct response {
    const wk_interaction *root;
} response;

static const wk_field response_fields[] = {
    WK_ROOT_INTERACTION(response, root, "Interaction", .required = true, .help = "What runs."),
};

static wk_progress respond(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    wk_spot single;
    wk_list places = wk_places_found(npc, info, &single);
    for (uint32_t i = 0; i < places.count; i++) {
        run_on(npc, ((const response *)config)->root, WK_ITEMS(wk_spot, places)[i]);
    }
    return WK_DONE;
}

void add_collisions(wk_plugin *plugin)
{
    charge_plugin *self = plugin->instance;
    self->smash_event = WK_ADD_EVENT(plugin, .name = "charge_smash", .internal = true,
                                     .apply = smash_block, .help = "A rush breaks a block.");
    WK_ADD_SENSOR(plugin, .name = "ChargeEntityCollisions",
                  .help = "Finds those whom its Charge has just run into.",
                  .config = WK_LAYOUT(collision_test, body_test_fields),
                  .provides = WK_LIVING_TARGET, .build = build_test, .matches = find_bodies);
    WK_ADD_SENSOR(plugin, .name = "ChargeBlockCollisions",
                  .help = "Finds the blocks that its Charge has just entered.",
                  .config = WK_LAYOUT(collision_test, block_test_fields), .provides = WK_POSITION,
                  .build = build_test, .matches = find_blocks);
    WK_ADD_ACTION(plugin, .name = "EntityHitInteraction",
                  .help = "Runs a root interaction on each one that the sensor found.",
                  .config = WK_LAYOUT(response, response_fields), .needs = WK_LIVING_TARGET,
                  .run = respond);
    WK_ADD_ACTION(plugin, .name = "BlockHitInteraction",
                  .help = "Runs a root interaction at each block that the sensor found.",
                  .config = WK_LAYOUT(response, response_fields), .needs = WK_POSITION,
                  .run = respond);
}
