/* A sheep that looks out for wolves should not have to look at every sheep. Searches that can
 * accept only a few roles share a grid of just those creatures, and are skipped while there are
 * none. */
#include "search.h"

/* Below this many NPCs of a role, planning its searches costs more than it saves. */
#define FEWEST_SEARCHERS 32
/* A grid pays when it leaves out most creatures, and is searched often enough for its size. */
#define LEAST_THINNING 3
#define MOST_MEMBERS_FOR_A_SEARCHER 8

typedef struct candidate_sets {
    wk_list all;   /* of candidate_set * */
    wk_list roles; /* scratch */
} candidate_sets;

static bool may_find(const npc_plugin *self, const search *wanted, const wk_role *role,
                     const live_role *other)
{
    if (other->id ? wanted->exclude_own_role && other->id == role->id : !wanted->players) {
        return false;
    }
    for (uint32_t i = 0; i < wanted->filters.count; i++) {
        if (!may_admit(self, WK_ITEMS(const wk_element *, wanted->filters)[i], role, other)) {
            return false;
        }
    }
    return !wanted->prioritiser || may_admit(self, wanted->prioritiser, role, other);
}

static bool same_roles(const wk_list *first, const wk_list *second)
{
    return first->count == second->count &&
           (first->count == 0 ||
            memcmp(first->items, second->items, first->count * sizeof(live_role *)) == 0);
}

static candidate_set *choose_candidates(npc_plugin *self, const search *wanted, const wk_role *role)
{
    wk_plugin *plugin = self->plugin;
    candidate_sets *known = self->candidate_sets;
    known->roles.count = 0;
    for (uint32_t i = 0; i < self->live_roles.count; i++) {
        live_role *other = WK_ITEMS(live_role *, self->live_roles)[i];
        if (may_find(self, wanted, role, other)) {
            *(live_role **)wk_list_push(plugin, &known->roles, sizeof other) = other;
        }
    }
    for (uint32_t i = 0; i < known->all.count; i++) {
        if (same_roles(&WK_ITEMS(candidate_set *, known->all)[i]->roles, &known->roles)) {
            return WK_ITEMS(candidate_set *, known->all)[i];
        }
    }
    candidate_set *added = wk_alloc(plugin, plugin->arena, sizeof *added);
    added->roles = known->roles;
    known->roles = (wk_list){0};
    *(candidate_set **)wk_list_push(plugin, &known->all, sizeof added) = added;
    return added;
}

/* The rows of one variation of a role, or of the players; NULL when there are none. */
static const wk_component *holders_of(const npc_plugin *self, const live_role *live,
                                      uint32_t variation)
{
    if (!live->id) {
        return self->world->players;
    }
    const wk_role *role = live->variations[variation];
    return role ? role->memory : NULL;
}

static uint32_t programs_of(const live_role *live)
{
    const wk_role *first = live->variations[0];
    return !live->id || (first && first->serves_all_variations) ? 1 : WK_ROLE_VARIATIONS;
}

static void plan_searches(npc_plugin *self, const live_role *live, uint32_t variation)
{
    const wk_component *holders = holders_of(self, live, variation);
    if (!live->id || !holders || holders->count < FEWEST_SEARCHERS) {
        return;
    }
    const wk_role *role = live->variations[variation];
    for (search *wanted = values_of(self, role)->searches; wanted; wanted = wanted->next) {
        if (wanted->roles_known != self->live_roles.count) {
            wanted->candidates = choose_candidates(self, wanted, role);
            wanted->roles_known = self->live_roles.count;
        }
        wanted->candidates->searchers += holders->count;
        wanted->candidates_until = self->plugin->clock->tick + 1;
    }
}

/* Parked NPCs are in no role's rows, so a set that has any counts as everyone. */
static uint64_t population_of(const npc_plugin *self, const candidate_set *sought)
{
    uint64_t population = self->allegiances->count;
    for (uint32_t i = 0; i < sought->roles.count; i++) {
        const live_role *live = WK_ITEMS(live_role *, sought->roles)[i];
        population += live->parked ? self->service.creatures->count : 0;
        for (uint32_t variation = 0; variation < programs_of(live); variation++) {
            const wk_component *holders = holders_of(self, live, variation);
            population += holders ? holders->count : 0;
        }
    }
    return population;
}

/* Those with allegiances are in every grid, since their roles do not tell enough. */
static void add_members(const npc_plugin *self, candidate_set *sought, const wk_component *holders)
{
    bool takes_all = holders == self->allegiances || self->allegiances->count == 0;
    for (uint32_t row = 0; holders && row < holders->count; row++) {
        wk_entity entity = holders->entities[row];
        if (takes_all || !wk_get(self->allegiances, entity)) {
            WK_ITEMS(wk_entity, sought->members)[sought->members.count++] = entity;
        }
    }
}

static void fill_grid(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)argument;
    const npc_plugin *self = plugin->instance;
    candidate_set *sought = WK_ITEMS(candidate_set *, self->candidate_sets->all)[index];
    sought->population = sought->searchers ? population_of(self, sought) : 0;
    sought->gridded = sought->population > 0 &&
                      sought->population * LEAST_THINNING <= self->service.creatures->count &&
                      sought->population <= sought->searchers * MOST_MEMBERS_FOR_A_SEARCHER;
    if (!sought->gridded) {
        return;
    }
    wk_list_resize(plugin, &sought->members, sizeof(wk_entity), (uint32_t)sought->population);
    sought->members.count = 0;
    add_members(self, sought, self->allegiances);
    for (uint32_t i = 0; i < sought->roles.count; i++) {
        const live_role *live = WK_ITEMS(live_role *, sought->roles)[i];
        for (uint32_t variation = 0; variation < programs_of(live); variation++) {
            add_members(self, sought, holders_of(self, live, variation));
        }
    }
    if (!sought->grid) {
        sought->grid = wk_grid_create(self->world);
    }
    wk_grid_fill(self->world, sought->grid, sought->members.items, sought->members.count);
}

static void index_candidate_sets(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    const wk_list *all = &self->candidate_sets->all;
    if (!self->settings.group_grids) {
        return;
    }
    for (uint32_t i = 0; i < all->count; i++) {
        WK_ITEMS(candidate_set *, *all)[i]->searchers = 0;
    }
    for (uint32_t i = 0; i < self->live_roles.count; i++) {
        const live_role *live = WK_ITEMS(live_role *, self->live_roles)[i];
        for (uint32_t variation = 0; variation < programs_of(live); variation++) {
            plan_searches(self, live, variation);
        }
    }
    if (all->count > 0) {
        wk_parallel(plugin, all->count, fill_grid, NULL);
    }
}

const candidate_set *candidates_of(const wk_npc *npc, const search *wanted)
{
    const npc_plugin *self = npc_plugin_of(npc);
    bool usual = (!wanted->heeds_attitude || life_of(npc)->overrides.count == 0) &&
                 (self->allegiances->count == 0 || !wk_get(self->allegiances, npc->id));
    return usual && wanted->candidates_until > self->plugin->clock->tick ? wanted->candidates
                                                                         : NULL;
}

void free_candidate_sets(npc_plugin *self)
{
    candidate_sets *known = self->candidate_sets;
    if (!known) {
        return;
    }
    for (uint32_t i = 0; i < known->all.count; i++) {
        wk_list_free(self->plugin, &WK_ITEMS(candidate_set *, known->all)[i]->roles);
        wk_list_free(self->plugin, &WK_ITEMS(candidate_set *, known->all)[i]->members);
    }
    wk_list_free(self->plugin, &known->all);
    wk_list_free(self->plugin, &known->roles);
}

void add_candidate_sets(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->candidate_sets = wk_alloc(plugin, plugin->arena, sizeof(candidate_sets));
    WK_ADD_SYSTEM(plugin, .name = "index candidate sets",
                  .help = "Fills a grid for each small group that many NPCs search for.",
                  .phase = WK_PHASE_INDEX, .run = index_candidate_sets);
}
