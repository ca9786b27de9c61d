/* The command `positions`: who is in a rectangle, cheaply enough to be asked ten times a second. */
#include "core.h"

typedef struct view {
    double x1;
    double z1;
    double x2;
    double z2;
    int32_t limit;
} view;

static const wk_field view_fields[] = {
    WK_NUMBER(view, x1, "x1", .required = true, .help = "One corner."),
    WK_NUMBER(view, z1, "z1", .required = true, .help = "One corner."),
    WK_NUMBER(view, x2, "x2", .required = true, .help = "The opposite corner."),
    WK_NUMBER(view, z2, "z2", .required = true, .help = "The opposite corner."),
    WK_INT(view, limit, "limit", .keyword = true, .fallback = 2000, WK_ABOVE(0),
           .help = "Of more than this many, an even sample is given."),
};

/* By hand, since printing exact numbers would be most of the command's cost. */
static void put_hundredths(wk_reply *reply, double value)
{
    char text[sizeof "-92233720368547758.07"];
    char *at = text + sizeof text;
    long long rounded = llround(value * 100);
    unsigned long long rest =
        rounded < 0 ? -(unsigned long long)rounded : (unsigned long long)rounded;
    *--at = '\0';
    for (int digits = 0; digits < 3 || rest > 0; digits++, rest /= 10) {
        if (digits == 2) {
            *--at = '.';
        }
        *--at = (char)('0' + rest % 10);
    }
    if (rounded < 0) {
        *--at = '-';
    }
    wk_put_json(reply, NULL, at);
}

#define COLUMNS                                                                                    \
    "[\"id\",\"role\",\"x\",\"y\",\"z\",\"yaw\",\"health\",\"flock\",\"state\",\"label\"]"

static void put_row(npc_plugin *self, wk_entity entity, wk_reply *reply)
{
    const wk_creature *creature = wk_creature_of(&self->service, entity);
    const wk_body *body = wk_body_of(self->world, entity);
    const wk_role_state *state = role_state_of(self, entity);
    wk_put_list(reply, NULL);
    wk_put_entity(reply, NULL, entity);
    wk_put_string(reply, NULL, role_spelling(self, creature));
    put_hundredths(reply, body->position.x);
    put_hundredths(reply, body->position.y);
    put_hundredths(reply, body->position.z);
    put_hundredths(reply, body->yaw);
    put_hundredths(reply, creature->max_health > 0 ? creature->health / creature->max_health : 0);
    wk_put_entity(reply, NULL, creature->group);
    wk_put_string(reply, NULL, state ? state->spelling : NULL);
    wk_put_string(reply, NULL, wk_label_of(self->plugin, entity));
    wk_put_end(reply);
}

static void find_in_view(const npc_plugin *self, const view *given, wk_list *found)
{
    const wk_component *bodies = self->world->bodies;
    wk_range x = {fmin(given->x1, given->x2), fmax(given->x1, given->x2)};
    wk_range z = {fmin(given->z1, given->z2), fmax(given->z1, given->z2)};
    for (uint32_t row = 0; row < bodies->count; row++) {
        wk_vec3 at = ((const wk_body *)wk_row(bodies, row))->position;
        if (at.x >= x.min && at.x <= x.max && at.z >= z.min && at.z <= z.max &&
            wk_creature_of(&self->service, bodies->entities[row])) {
            append_entity(self->plugin, found, bodies->entities[row]);
        }
    }
}

/* Drawn by id, so that the same ones are shown from one answer to the next. The golden ratio
 * spreads consecutive ids evenly. */
static bool is_sampled(wk_entity entity, double share)
{
    return (double)(uint32_t)(wk_entity_number(entity) * 0x9E3779B9U) < share * 0x1p32;
}

/* Players and whoever has a name come first, since they are the ones that people look for. */
static void keep_sample(wk_plugin *plugin, wk_list *found, uint32_t limit)
{
    wk_entity *entities = found->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count && kept < limit; i++) {
        wk_entity entity = entities[i];
        if (wk_label_of(plugin, entity)) {
            entities[i] = entities[kept];
            entities[kept++] = entity;
        }
    }
    double share = (double)(limit - kept) / (found->count - kept);
    for (uint32_t i = kept; i < found->count && kept < limit; i++) {
        if (is_sampled(entities[i], share)) {
            entities[kept++] = entities[i];
        }
    }
    found->count = kept;
}

static wk_status run_positions(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    npc_plugin *self = plugin->instance;
    const view *given = arguments;
    wk_list found = {0};
    find_in_view(self, given, &found);
    wk_put_number(reply, "tick", (double)plugin->clock->tick);
    wk_put_number(reply, "total", found.count);
    if (found.count > (uint32_t)given->limit) {
        keep_sample(plugin, &found, (uint32_t)given->limit);
    }
    sort_entities(&found);
    wk_put_json(reply, "columns", COLUMNS);
    wk_put_list(reply, "entities");
    for (uint32_t i = 0; i < found.count; i++) {
        put_row(self, WK_ITEMS(wk_entity, found)[i], reply);
    }
    wk_put_end(reply);
    wk_list_free(plugin, &found);
    return WK_OK;
}

void add_positions(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "positions", .config = WK_LAYOUT(view, view_fields),
                   .run = run_positions, .read_only = true,
                   .help = "The NPCs and players in a rectangle, in brief.");
}
