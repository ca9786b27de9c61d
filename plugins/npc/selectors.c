/* The selectors that stand for NPCs, and the role ids that a console completes. */
#include "core.h"

#include <wildkin/command.h>

typedef struct criteria {
    wk_name name;
    wk_entity who;
    wk_vec3 centre;
    double radius;
} criteria;

typedef bool fits_fn(npc_plugin *self, wk_entity entity, const criteria *wanted);

static wk_status select_npcs(wk_plugin *plugin, const criteria *wanted, fits_fn *fits,
                             wk_list *selected)
{
    npc_plugin *self = plugin->instance;
    const wk_component *minds = self->service.minds;
    for (uint32_t row = 0; row < minds->count; row++) {
        if (!fits || fits(self, minds->entities[row], wanted)) {
            append_entity(plugin, selected, minds->entities[row]);
        }
    }
    return WK_OK;
}

static wk_status select_all(wk_plugin *plugin, const void *arguments, wk_list *selected)
{
    return select_npcs(plugin, arguments, NULL, selected);
}

static bool has_not_died(npc_plugin *self, wk_entity entity, const criteria *wanted)
{
    (void)wanted;
    return is_alive(&self->service, entity);
}

static wk_status select_alive(wk_plugin *plugin, const void *arguments, wk_list *selected)
{
    return select_npcs(plugin, arguments, has_not_died, selected);
}

static bool has_role(npc_plugin *self, wk_entity entity, const criteria *wanted)
{
    return wk_creature_of(&self->service, entity)->role == wanted->name;
}

static wk_status select_by_role(wk_plugin *plugin, const void *arguments, wk_list *selected)
{
    return select_npcs(plugin, arguments, has_role, selected);
}

static bool is_within(npc_plugin *self, wk_entity entity, const criteria *wanted)
{
    const wk_body *body = wk_body_of(self->world, entity);
    return body && entity != wanted->who &&
           wk_distance(body->position, wanted->centre) <= wanted->radius;
}

static wk_status select_at(wk_plugin *plugin, const void *arguments, wk_list *selected)
{
    return select_npcs(plugin, arguments, is_within, selected);
}

static wk_status select_near(wk_plugin *plugin, const void *arguments, wk_list *selected)
{
    const npc_plugin *self = plugin->instance;
    criteria wanted = *(const criteria *)arguments;
    const wk_body *body = wk_body_of(self->world, wanted.who);
    if (!body) {
        return wk_fail(plugin, "entity %llu has no body", wk_entity_number(wanted.who));
    }
    wanted.centre = body->position;
    return select_at(plugin, &wanted, selected);
}

static void report_roles(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    const npc_plugin *self = plugin->instance;
    const char *id;
    wk_put_list(reply, "role");
    for (uint32_t i = 0; (id = wk_role_id_at(self->instructions, i)); i++) {
        wk_put_string(reply, NULL, id);
    }
    wk_put_end(reply);
}

#define RADIUS                                                                                     \
    WK_NUMBER(criteria, radius, "radius", .required = true, WK_AT_LEAST(0), .help = "In blocks.")

static const wk_field role_fields[] = {
    WK_NAME(criteria, name, "role", .required = true, .help = "The role's id."),
};

static const wk_field near_fields[] = {
    WK_ENTITY(criteria, who, "who", .required = true, .help = "Who is at the centre."),
    RADIUS,
};

static const wk_field at_fields[] = {
    WK_VECTOR(criteria, centre, "centre", .required = true, .help = "The middle of the sphere."),
    RADIUS,
};

void add_selectors(wk_plugin *plugin)
{
    WK_ADD_SELECTOR(plugin, .name = "all", .select = select_all, .help = "Every NPC.");
    WK_ADD_SELECTOR(plugin, .name = "alive", .select = select_alive,
                    .help = "The NPCs that have not died.");
    WK_ADD_SELECTOR(plugin, .name = "role", .config = WK_LAYOUT(criteria, role_fields),
                    .select = select_by_role, .help = "The NPCs of a role.");
    WK_ADD_SELECTOR(plugin, .name = "near", .config = WK_LAYOUT(criteria, near_fields),
                    .select = select_near, .help = "The other NPCs round an entity.");
    WK_ADD_SELECTOR(plugin, .name = "at", .config = WK_LAYOUT(criteria, at_fields),
                    .select = select_at, .help = "The NPCs round a point.");
    WK_ADD_REPORTER(plugin, "names", report_roles);
}
