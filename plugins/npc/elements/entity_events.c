/* The blackboard of last tick's hits, deaths and interactions, which EntityEvent sensors share. */
#include "../core.h"
#include <support/actors.h>

#define ENTITY_EVENT_TYPES "Death|Interaction|Damage"

/* Events are chained by the strip of the world that they fall in, along X. */
#define STRIP_WIDTH 16.0
#define STRIPS 256

typedef struct entity_event {
    entity_event_type type;
    wk_name role; /* of the subject, which may be gone by the time that this is read */
    wk_name faction;
    wk_entity group;
    wk_vec3 position;
    wk_entity actor;
} entity_event;

typedef struct blackboard {
    wk_list entity_events;
} blackboard;

/* Links count from 1, so that zero ends a chain. */
typedef struct entity_event_index {
    uint32_t first[STRIPS];
    wk_list next;
} entity_event_index;

static const wk_field entity_event_fields[] = {
    WK_CHOICE(entity_event, type, "type", .choices = ENTITY_EVENT_TYPES, .help = "What happened."),
    WK_NAME(entity_event, role, "role", .help = "The role of whoever it happened to."),
    WK_NAME(entity_event, faction, "faction", .help = "That one's faction."),
    WK_ENTITY(entity_event, group, "group", .help = "That one's flock."),
    WK_VECTOR(entity_event, position, "position", .help = "Where that one stood."),
    WK_ENTITY(entity_event, actor, "actor", .help = "Who did it."),
};
static const wk_layout entity_event_layout = WK_LAYOUT(entity_event, entity_event_fields);

/* Saves know the list, and its component, by this older name. */
static const wk_field blackboard_fields[] = {
    WK_RECORD(blackboard, entity_events, "happenings", .list = true, .layout = &entity_event_layout,
              .help = "Those since the last think."),
};

static wk_list *entity_events_of(const npc_plugin *self)
{
    blackboard *board = wk_singleton(self->entity_events);
    return &board->entity_events;
}

void post_entity_event(npc_plugin *self, entity_event_type type, wk_entity subject, wk_entity actor)
{
    const wk_creature *creature = wk_creature_of(&self->service, subject);
    const wk_body *body = wk_body_of(self->world, subject);
    if (creature && body && actor) {
        entity_event *added = wk_list_push(self->plugin, entity_events_of(self), sizeof *added);
        *added = (entity_event){
            type,           creature->role, faction_of(&self->service, subject), creature->group,
            body->position, actor};
    }
}

static void hear_interaction(wk_plugin *plugin, const wk_event *event)
{
    const wk_interacted_event *use = event->payload;
    post_entity_event(plugin->instance, ENTITY_EVENT_INTERACTION, event->entity, use->player);
}

void find_roles_in_entity_events(npc_plugin *self)
{
    const wk_list *entity_events = entity_events_of(self);
    for (uint32_t i = 0; i < entity_events->count; i++) {
        make_live(self, WK_ITEMS(entity_event, *entity_events)[i].role);
    }
}

static uint32_t strip_of(double x)
{
    return (uint32_t)wk_floor(x / STRIP_WIDTH) % STRIPS;
}

static void index_entity_events(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    entity_event_index *index = self->entity_event_index;
    const wk_list *entity_events = entity_events_of(self);
    memset(index->first, 0, sizeof index->first);
    wk_list_resize(plugin, &index->next, sizeof(uint32_t), entity_events->count);
    for (uint32_t i = 0; i < entity_events->count; i++) {
        uint32_t *first =
            &index->first[strip_of(WK_ITEMS(entity_event, *entity_events)[i].position.x)];
        WK_ITEMS(uint32_t, index->next)[i] = *first;
        *first = i + 1;
    }
}

static void clear_entity_events(wk_plugin *plugin)
{
    entity_events_of(plugin->instance)->count = 0;
}

void free_entity_event_index(npc_plugin *self)
{
    if (self->entity_event_index) {
        wk_list_free(self->plugin, &self->entity_event_index->next);
    }
}

typedef struct watching {
    double range;
    actor_choice actors;
    wk_slot target;
    wk_asset_ref group;
    entity_event_type type;
    bool group_only;
    bool rebind;
} watching;

static const wk_field watching_fields[] = {
    WK_NUMBER(watching, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far away it may happen, in blocks."),
    WK_CHOICE(watching, actors, "SearchType", .choices = ACTOR_CHOICES,
              .fallback_text = "PlayerOnly", .help = "Whose deeds count, and whose come first."),
    WK_TARGET_SLOT(watching, target, "TargetSlot", .not_empty = true,
                   .help = "A slot to put the doer in."),
    REBIND_FIELD(watching),
    WK_TAG_SET(watching, group, "NPCGroup", .required = true,
               .help = "The group whose members it must happen to."),
    WK_CHOICE(watching, type, "EventType", .choices = ENTITY_EVENT_TYPES, .fallback_text = "DAMAGE",
              .help = "What must happen."),
    WK_BOOL(watching, group_only, "FlockOnly", .help = "It must happen to one of its own flock."),
};

typedef struct sighting {
    wk_entity actor;
    int32_t rank;
    double distance;
} sighting;

static bool concerns(const wk_npc *npc, const watching *watch, const entity_event *event)
{
    if (event->type != watch->type || event->actor == npc->id) {
        return false;
    }
    if (watch->group_only && (!event->group || event->group != npc->creature->group)) {
        return false;
    }
    return role_in_group(&watch->group, npc->role->id,
                         live_role_of(npc_plugin_of(npc), event->role)) ||
           faction_in_group(&watch->group, event->faction);
}

static bool beats(const sighting *seen, const sighting *best)
{
    if (!best->actor || seen->rank != best->rank) {
        return !best->actor || seen->rank < best->rank;
    }
    return seen->distance != best->distance ? seen->distance < best->distance
                                            : seen->actor < best->actor;
}

static void search_strip(const wk_npc *npc, const watching *watch, uint32_t strip, sighting *best)
{
    const npc_plugin *self = npc_plugin_of(npc);
    const entity_event_index *index = self->entity_event_index;
    for (uint32_t link = index->first[strip]; link;
         link = WK_ITEMS(uint32_t, index->next)[link - 1]) {
        const entity_event *event = &WK_ITEMS(entity_event, *entity_events_of(self))[link - 1];
        sighting seen = {event->actor, 0, distance_to(npc, event->position)};
        if (seen.distance <= watch->range && concerns(npc, watch, event)) {
            seen.rank = rank_actor(npc, watch->actors, event->actor);
            *best = seen.rank >= 0 && beats(&seen, best) ? seen : *best;
        }
    }
}

static bool event_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const watching *watch = config;
    uint32_t count = entity_events_of(npc_plugin_of(npc))->count;
    double reach = fmin(watch->range, STRIPS * STRIP_WIDTH / 2);
    uint32_t strips = count ? (uint32_t)(2 * reach / STRIP_WIDTH) + 2 : 0;
    sighting best = {0};
    for (uint32_t i = 0; i < strips; i++) {
        search_strip(npc, watch, (strip_of(npc->body->position.x - reach) + i) % STRIPS, &best);
    }
    WK_WANTED(npc, "an event for the group %s within %g",
              wk_spelling(wk_plugin_of(npc), watch->group.id), watch->range);
    if (!best.actor || !find_entity(npc, best.actor, found)) {
        WK_FOUND(npc, "none of the last tick's %u events fits", count);
        return false;
    }
    WK_FOUND(npc, "it happened %.1f away", best.distance);
    wk_set_target(npc, watch->target, best.actor);
    return true;
}

void add_entity_events(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->entity_event_index = wk_alloc(plugin, plugin->arena, sizeof(entity_event_index));
    self->entity_events = WK_ADD_COMPONENT(
        plugin, .name = "happenings", .singleton = true, .hidden = true,
        .help = "Hits, deaths and interactions that EntityEvent sensors have yet to see.",
        .state = WK_LAYOUT(blackboard, blackboard_fields));
    WK_ADD_SYSTEM(plugin, .name = "index entity events",
                  .help = "Sorts the last tick's entity events by place.", .phase = WK_PHASE_INDEX,
                  .run = index_entity_events);
    WK_ADD_SYSTEM(plugin, .name = "clear entity events",
                  .help = "Forgets the entity events that have been seen.", .phase = WK_PHASE_MOVE,
                  .run = clear_entity_events);
    WK_ADD_LISTENER(plugin, WK_EVENT_INTERACTED, hear_interaction);
    WK_ADD_SENSOR(plugin, .name = "EntityEvent",
                  .help = "Matches for one tick after one of a group nearby is hurt, killed or "
                          "spoken to, and finds who did it.",
                  .config = WK_LAYOUT(watching, watching_fields), .provides = WK_LIVING_TARGET,
                  .matches = event_matches);
}
