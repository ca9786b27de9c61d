/* Player and Mob: the sensors that search the NPC's surroundings for a creature. */
#include "search.h"

#include <support/actors.h>
#include <wildkin/instruction/places.h>

/* With UseProjectedDistance a search reaches its Range up and down too, but no less than this. */
#define LEAST_VERTICAL_REACH 8.0
/* How far beyond its Range a failed search looks, for `why`. */
#define EXPLAINING_REACH 64.0

#define SEARCH_FIELDS                                                                              \
    WK_NUMBER(search, min_range, "MinRange", WK_AT_LEAST(0),                                       \
              .help = "Entities nearer than this are passed over."),                               \
        WK_NUMBER(search, range, "Range", .required = true, WK_ABOVE(0),                           \
                  .help = "How far to look, in blocks."),                                          \
        WK_BOOL(search, lock, "LockOnTarget", .help = "Puts what it finds in LockedTargetSlot."),  \
        WK_TARGET_SLOT_READ(search, locked, "LockedTargetSlot", .fallback_text = "LockedTarget",   \
                            .not_empty = true,                                                     \
                            .help = "The slot that it locks, unlocks and tests."),                 \
        REBIND_FIELD(search),                                                                      \
        WK_BOOL(search, finds_all, "MultiTarget",                                                  \
                .help = "Hands every match to ForEach, the best first."),                          \
        WK_BOOL(search, auto_unlock, "AutoUnlockTarget",                                           \
                .help = "Empties that slot when its entity no longer matches."),                   \
        WK_BOOL(search, only_locked, "OnlyLockedTarget",                                           \
                .help = "Tests that slot's entity and no other."),                                 \
        WK_TARGET_SLOT_READ(search, ignored, "IgnoredTargetSlot", .not_empty = true,               \
                            .help = "A slot whose entity is passed over."),                        \
        WK_BOOL(search, projected, "UseProjectedDistance",                                         \
                .help = "Measures distance on the level, leaving height out."),                    \
        WK_ELEMENT(search, prioritiser, "Prioritiser", .kind = "ISensorEntityPrioritiser",         \
                   .help = "Ranks the candidates ahead of their distance."),                       \
        WK_ELEMENT(search, collector, "Collector", .kind = "ISensorEntityCollector",               \
                   .help = "Hears of every entity in range."),                                     \
        WK_ELEMENT(search, filters, "Filters", .kind = "IEntityFilter", .list = true,              \
                   .help = "Tests that an entity must pass.")

static const wk_field player_fields[] = {SEARCH_FIELDS};

static const wk_field mob_fields[] = {
    SEARCH_FIELDS,
    WK_BOOL(search, players, "GetPlayers", .help = "Looks for players."),
    WK_BOOL(search, npcs, "GetNPCs", .fallback = true, .help = "Looks for NPCs."),
    WK_BOOL(search, exclude_own_role, "ExcludeOwnType", .fallback = true,
            .help = "Passes over NPCs of its own role."),
};

/* One search in progress. */
typedef struct search_run {
    wk_npc *npc;
    const search *wanted;
    wk_entity ignored;
    bool collecting;
    wk_list *matches; /* of wk_spot; NULL unless it wants them all */
    wk_entity best;
    int32_t best_rank;
    double best_distance_squared;
    const char *refuser; /* while tracing: the filter that turned down the nearest */
    double refused_distance_squared;
} search_run;

/* They are the cheapest, and ordering them first keeps a mod's filter from ever seeing whether a
 * search was narrowed to a candidate set. */
static void put_role_filters_first(wk_list *list)
{
    const wk_element **filters = list->items;
    uint32_t placed = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const wk_element *filter = filters[i];
        if (goes_by_role(filter)) {
            memmove(filters + placed + 1, filters + placed, (i - placed) * sizeof *filters);
            filters[placed++] = filter;
        }
    }
}

static bool heeds_attitude(const search *wanted)
{
    bool heeds = wanted->prioritiser && goes_by_attitude(wanted->prioritiser);
    for (uint32_t i = 0; i < wanted->filters.count; i++) {
        heeds |= goes_by_attitude(WK_ITEMS(const wk_element *, wanted->filters)[i]);
    }
    return heeds;
}

static void build_mob(wk_reader *reader, void *config)
{
    search *wanted = config;
    const npc_plugin *self = wk_plugin_reading(reader)->instance;
    check_range_order(reader, wanted->min_range, wanted->range);
    wanted->heeds_dead = filters_heed_dead(reader);
    wanted->all = wanted->finds_all ? wk_claim_places(reader) : wanted->all;
    if (wanted->lock) {
        wk_claim_slot(reader, "target", wk_spelling(self->plugin, wanted->locked.name));
    }
    if (!wanted->players && !wanted->npcs) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "GetNPCs"), "conflict",
                   "Mob would look for nothing: set GetPlayers or GetNPCs to true");
    }
    put_role_filters_first(&wanted->filters);
    wanted->heeds_attitude = heeds_attitude(wanted);
    role_values *values = wk_keys_in_reading(reader, self->service.role_keys);
    if (values && wanted->npcs && !wanted->only_locked) {
        wanted->next = values->searches;
        values->searches = wanted;
    }
}

static void build_player(wk_reader *reader, void *config)
{
    search *wanted = config;
    wanted->players = true;
    build_mob(reader, config);
}

static double measure_squared(const search *wanted, wk_vec3 offset)
{
    wk_vec3 measured = wanted->projected ? wk_flatten(offset) : offset;
    return wk_dot(measured, measured);
}

static bool within_range(const search *wanted, double distance_squared)
{
    return distance_squared >= wanted->min_range * wanted->min_range &&
           distance_squared <= wanted->range * wanted->range;
}

static bool is_candidate(const search_run *run, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(run->npc->npcs, entity);
    if (!creature || !(creature->alive || run->wanted->heeds_dead) || entity == run->ignored) {
        return false;
    }
    if (!creature->role) {
        return run->wanted->players && !wk_is_undetectable(run->npc->world, entity);
    }
    return run->wanted->npcs &&
           !(run->wanted->exclude_own_role && creature->role == run->npc->role->id);
}

static int32_t rank_of(const search_run *run, wk_entity entity)
{
    const wk_element *element = run->wanted->prioritiser;
    if (!element) {
        return 0;
    }
    const wk_prioritiser *prioritiser = element->entry->descriptor;
    wk_thread *thread = run->npc->thread;
    wk_call outer = thread->call;
    int32_t rank = -1;
    if (wk_enter(thread, element->entry, "rank")) {
        rank = prioritiser->rank(run->npc, element->config, entity);
        wk_leave(thread, outer);
    }
    return rank;
}

static bool passes_filters(search_run *run, wk_entity entity, double distance_squared)
{
    const char *refuser = refusing_filter(run->npc, &run->wanted->filters, entity);
    if (refuser && (!run->refuser || distance_squared < run->refused_distance_squared)) {
        run->refuser = refuser;
        run->refused_distance_squared = distance_squared;
    }
    return !refuser;
}

static bool collector_is_wanted(wk_npc *npc, const wk_element *element)
{
    const wk_collector *collector = element->entry->descriptor;
    wk_call outer = npc->thread->call;
    bool wanted = false;
    if (wk_enter(npc->thread, element->entry, "wanted")) {
        wanted = !collector->wanted || collector->wanted(npc, element->config);
        wk_leave(npc->thread, outer);
    }
    return wanted;
}

static void collect(wk_npc *npc, const wk_element *element, wk_entity entity, bool matched)
{
    const wk_collector *collector = element->entry->descriptor;
    wk_call outer = npc->thread->call;
    if (wk_enter(npc->thread, element->entry, "collect")) {
        collector->collect(npc, element->config, wk_element_state(npc, element), entity, matched);
        wk_leave(npc->thread, outer);
    }
}

static bool would_lead(const search_run *run, wk_entity entity, int32_t rank,
                       double distance_squared)
{
    if (!run->best || rank != run->best_rank) {
        return !run->best || rank < run->best_rank;
    }
    if (distance_squared != run->best_distance_squared) {
        return distance_squared < run->best_distance_squared;
    }
    return entity < run->best;
}

/* Whether the entity matches and is the best so far. Filters, which may cast rays, come last. */
static bool consider(void *context, const wk_neighbour *neighbour)
{
    search_run *run = context;
    wk_entity entity = neighbour->entity;
    double distance_squared = measure_squared(run->wanted, neighbour->offset);
    if (!within_range(run->wanted, distance_squared)) {
        return false;
    }
    int32_t rank = is_candidate(run, entity) ? rank_of(run, entity) : -1;
    bool leads = rank >= 0 && would_lead(run, entity, rank, distance_squared);
    bool matched = (leads || (rank >= 0 && (run->collecting || run->matches))) &&
                   passes_filters(run, entity, distance_squared);
    if (run->collecting) {
        collect(run->npc, run->wanted->collector, entity, matched);
    }
    if (matched && run->matches) {
        wk_add_place(run->npc, run->matches,
                     (wk_spot){entity, wk_body_of(run->npc->world, entity)->position});
    }
    if (leads && matched) {
        run->best = entity;
        run->best_rank = rank;
        run->best_distance_squared = distance_squared;
    }
    return leads && matched;
}

static bool consider_each(void *context, const wk_neighbour *neighbour)
{
    consider(context, neighbour);
    return true;
}

static wk_query query_for(const wk_npc *npc, const search *wanted)
{
    return (wk_query){
        .kinds = (wanted->npcs ? WK_BODY_NPC : 0U) | (wanted->players ? WK_BODY_PLAYER : 0U),
        .centre = npc->body->position,
        .range = wanted->projected ? hypot(wanted->range, fmax(wanted->range, LEAST_VERTICAL_REACH))
                                   : wanted->range,
        .except = npc->id,
    };
}

static void look_around(search_run *run)
{
    const search *wanted = run->wanted;
    const candidate_set *sought = run->collecting ? NULL : candidates_of(run->npc, wanted);
    if (sought && sought->population == 0) {
        return;
    }
    wk_query query = query_for(run->npc, wanted);
    query.grid = sought && sought->gridded ? sought->grid : NULL;
    if (run->collecting || run->matches || wanted->prioritiser || wanted->projected) {
        wk_each_nearby(run->npc->world, &query, consider_each, run);
    } else {
        wk_neighbour nearest;
        wk_nearest(run->npc->world, &query, consider, run, &nearest);
    }
}

static bool look_at(search_run *run, wk_entity entity)
{
    const wk_body *body = wk_body_of(run->npc->world, entity);
    if (!body || body->unloaded) {
        return false;
    }
    return consider(run,
                    &(wk_neighbour){.entity = entity,
                                    .offset = wk_sub(body->position, run->npc->body->position)});
}

static bool is_worth_naming(void *context, const wk_neighbour *neighbour)
{
    const search_run *run = context;
    const search *wanted = run->wanted;
    return is_candidate(run, neighbour->entity) &&
           (!wanted->only_locked || neighbour->entity == wk_target(run->npc, wanted->locked));
}

/* It runs no filter, so that tracing cannot change what happens. */
static void explain_failure(search_run *run)
{
    wk_npc *npc = run->npc;
    wk_query query = query_for(npc, run->wanted);
    wk_neighbour nearest;
    query.range += EXPLAINING_REACH;
    if (run->refuser) {
        WK_FOUND(npc, "one is %.1f away, but fails the filter %s",
                 sqrt(run->refused_distance_squared), run->refuser);
    } else if (run->wanted->only_locked && !wk_target(npc, run->wanted->locked)) {
        WK_FOUND(npc, "it has no locked target");
    } else if (!wk_nearest(npc->world, &query, is_worth_naming, run, &nearest)) {
        WK_FOUND(npc, "there is none within %g", query.range);
    } else if (within_range(run->wanted, measure_squared(run->wanted, nearest.offset))) {
        WK_FOUND(npc, "nearest is %.1f away, but its group or the attitude to it (%s) rules it out",
                 sqrt(measure_squared(run->wanted, nearest.offset)),
                 attitude_word(attitude_to(npc, nearest.entity)));
    } else {
        WK_FOUND(npc, "nearest is %.1f away", sqrt(measure_squared(run->wanted, nearest.offset)));
    }
}

static void explain(search_run *run)
{
    explain_range(run->npc, run->wanted->min_range, run->wanted->range);
    if (run->best) {
        WK_FOUND(run->npc, "nearest is %.1f away", sqrt(run->best_distance_squared));
    } else {
        explain_failure(run);
    }
}

static void put_best_first(const search_run *run)
{
    wk_spot *places = run->matches->items;
    for (uint32_t i = 1; i < run->matches->count; i++) {
        if (places[i].entity == run->best) {
            wk_spot first = places[0];
            places[0] = places[i];
            places[i] = first;
        }
    }
}

static bool search_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const search *wanted = config;
    search_run run = {.npc = npc, .wanted = wanted, .ignored = wk_target(npc, wanted->ignored)};
    if (wanted->auto_unlock || wanted->only_locked) {
        bool holds = look_at(&run, wk_target(npc, wanted->locked));
        if (!holds && wanted->auto_unlock) {
            wk_set_target(npc, wanted->locked, 0);
        }
    }
    if (!wanted->only_locked) {
        run.collecting = wanted->collector && collector_is_wanted(npc, wanted->collector);
        run.matches = wanted->finds_all ? wk_begin_places(npc, wanted->all, found) : NULL;
        look_around(&run);
    }
    if (wk_is_traced(npc)) {
        explain(&run);
    }
    if (run.matches) {
        put_best_first(&run);
    }
    if (run.best && wanted->lock) {
        wk_set_target(npc, wanted->locked, run.best);
    }
    return run.best && find_entity(npc, run.best, found);
}

void add_entity_sensors(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Player",
                  .help = "Finds the nearest player that passes its filters.",
                  .config = WK_LAYOUT(search, player_fields), .provides = WK_LIVING_TARGET,
                  .build = build_player, .matches = search_matches);
    WK_ADD_SENSOR(plugin, .name = "Mob",
                  .help = "Finds the nearest NPC, or player, that passes its filters.",
                  .config = WK_LAYOUT(search, mob_fields), .provides = WK_LIVING_TARGET,
                  .build = build_mob, .matches = search_matches);
}
