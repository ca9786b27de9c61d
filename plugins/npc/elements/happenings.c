/* The blackboard of last tick's blows, deaths and interactions, which EntityEvent sensors share. */
#include "../core.h"
#include <support/actors.h>

#define HAPPENING_TYPES "Death|Interaction|Damage"

/* Happenings are chained by the strip of the world that they fall in, along X. */
#define STRIP_WIDTH 16.0
#define STRIPS 256

typedef struct happening {
    happening_type type;
    wk_name role; /* of the subject, which may be gone by the time that this is read */
    wk_name faction;
    wk_entity group;
    wk_vec3 position;
    wk_entity actor;
} happening;

typedef struct blackboard {
    wk_list happenings;
} blackboard;

/* Links count from 1, so that zero ends a chain. */
typedef struct happening_index {
    uint32_t first[STRIPS];
    wk_list next;
} happening_index;

static const wk_field happening_fields[] = {
    WK_CHOICE(happening, type, "type", .choices = HAPPENING_TYPES, .help = "What happened."),
    WK_NAME(happening, role, "role", .help = "The role of whoever it happened to."),
    WK_NAME(happening, faction, "faction", .help = "That one's faction."),
    WK_ENTITY(happening, group, "group", .help = "That one's flock."),
    WK_VECTOR(happening, position, "position", .help = "Where that one stood."),
    WK_ENTITY(happening, actor, "actor", .help = "Who did it."),
};
static const wk_layout happening_layout = WK_LAYOUT(happening, happening_fields);

static const wk_field blackboard_fields[] = {
    WK_RECORD(blackboard, happenings, "happenings", .list = true, .layout = &happening_layout,
              .help = "Those since the last think."),
};

static wk_list *happenings_of(const npc_plugin *self)
{
    blackboard *board = wk_singleton(self->happenings);
    return &board->happenings;
}

void post_happening(npc_plugin *self, happening_type type, wk_entity subject, wk_entity actor)
{
    const wk_creature *creature = wk_creature_of(&self->service, subject);
    const wk_body *body = wk_body_of(self->world, subject);
    if (creature && body && actor) {
        happening *added = wk_list_push(self->plugin, happenings_of(self), sizeof *added);
        *added = (happening){
            type,           creature->role, faction_of(&self->service, subject), creature->group,
            body->position, actor};
    }
}

static void hear_interaction(wk_plugin *plugin, const wk_event *event)
{
    const wk_interacted_event *use = event->payload;
    post_happening(plugin->instance, HAPPENING_INTERACTION, event->entity, use->player);
}

void find_roles_in_happenings(npc_plugin *self)
{
    const wk_list *happenings = happenings_of(self);
    for (uint32_t i = 0; i < happenings->count; i++) {
        make_live(self, WK_ITEMS(happening, *happenings)[i].role);
    }
}

static uint32_t strip_of(double x)
{
    return (uint32_t)wk_floor(x / STRIP_WIDTH) % STRIPS;
}

static void index_happenings(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    happening_index *index = self->happening_index;
    const wk_list *happenings = happenings_of(self);
    memset(index->first, 0, sizeof index->first);
    wk_list_resize(plugin, &index->next, sizeof(uint32_t), happenings->count);
    for (uint32_t i = 0; i < happenings->count; i++) {
        uint32_t *first = &index->first[strip_of(WK_ITEMS(happening, *happenings)[i].position.x)];
        WK_ITEMS(uint32_t, index->next)[i] = *first;
        *first = i + 1;
    }
}

static void clear_happenings(wk_plugin *plugin)
{
    happenings_of(plugin->instance)->count = 0;
}

void free_happening_index(npc_plugin *self)
{
    if (self->happening_index) {
        wk_list_free(self->plugin, &self->happening_index->next);
    }
}

typedef struct watching {
    double range;
    actor_choice actors;
    wk_slot target;
    wk_asset_ref group;
    happening_type type;
    bool flock_only;
} watching;

static const wk_field watching_fields[] = {
    WK_NUMBER(watching, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far away it may happen, in blocks."),
    WK_CHOICE(watching, actors, "SearchType", .choices = ACTOR_CHOICES,
              .fallback_text = "PlayerOnly", .help = "Whose deeds count, and whose come first."),
    WK_TARGET_SLOT(watching, target, "TargetSlot", .not_empty = true,
                   .help = "A slot to put the doer in."),
    WK_TAG_SET(watching, group, "NPCGroup", .required = true,
               .help = "The group whose members it must happen to."),
    WK_CHOICE(watching, type, "EventType", .choices = HAPPENING_TYPES, .fallback_text = "DAMAGE",
              .help = "What must happen."),
    WK_BOOL(watching, flock_only, "FlockOnly", .help = "It must happen to one of its own flock."),
};

typedef struct sighting {
    wk_entity actor;
    int32_t rank;
    double distance;
} sighting;

static bool concerns(const wk_npc *npc, const watching *watch, const happening *event)
{
    if (event->type != watch->type || event->actor == npc->id) {
        return false;
    }
    if (watch->flock_only && (!event->group || event->group != npc->creature->group)) {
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
    const happening_index *index = self->happening_index;
    for (uint32_t link = index->first[strip]; link;
         link = WK_ITEMS(uint32_t, index->next)[link - 1]) {
        const happening *event = &WK_ITEMS(happening, *happenings_of(self))[link - 1];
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
    uint32_t count = happenings_of(npc_plugin_of(npc))->count;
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

void add_happenings(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->happening_index = wk_alloc(plugin, plugin->arena, sizeof(happening_index));
    self->happenings = WK_ADD_COMPONENT(
        plugin, .name = "happenings", .singleton = true, .hidden = true,
        .help = "Blows, deaths and interactions that EntityEvent sensors have yet to see.",
        .state = WK_LAYOUT(blackboard, blackboard_fields));
    WK_ADD_SYSTEM(plugin, .name = "index happenings",
                  .help = "Sorts the last tick's happenings by place.", .phase = WK_PHASE_INDEX,
                  .run = index_happenings);
    WK_ADD_SYSTEM(plugin, .name = "clear happenings",
                  .help = "Forgets the happenings that have been seen.", .phase = WK_PHASE_MOVE,
                  .run = clear_happenings);
    WK_ADD_LISTENER(plugin, WK_EVENT_INTERACTED, hear_interaction);
    WK_ADD_SENSOR(plugin, .name = "EntityEvent",
                  .help = "Matches for one tick after one of a group nearby is hurt, killed or "
                          "spoken to, and finds who did it.",
                  .config = WK_LAYOUT(watching, watching_fields), .provides = WK_LIVING_TARGET,
                  .matches = event_matches);
}
