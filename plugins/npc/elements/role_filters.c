/* The filters and the prioritiser that judge by attitude or group, and so mostly by role. */
#include "search.h"

#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>

#define LEFT_OUT (-1)

typedef struct attitude_set {
    uint32_t attitudes;
} attitude_set;

static const wk_field attitude_set_fields[] = {
    WK_CHOICES(attitude_set, attitudes, "Attitudes", .choices = WK_ATTITUDES, .required = true,
               .help = "The attitudes, of this NPC to the entity, that pass."),
};

static bool attitude_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const attitude_set *set = config;
    wk_attitude attitude = attitude_to(npc, candidate);
    WK_FOUND(npc, "its attitude is %s", attitude_word(attitude));
    return set->attitudes >> attitude & 1;
}

typedef struct attitude_order {
    wk_list attitudes;
} attitude_order;

static const wk_field attitude_order_fields[] = {
    WK_CHOICE(attitude_order, attitudes, "AttitudesByPriority", .choices = WK_ATTITUDES,
              .list = true, .required = true,
              .help = "Attitudes, the most pressing first; entities with any other are left out."),
};

static int32_t place_in_order(const attitude_order *order, wk_attitude attitude)
{
    for (uint32_t i = 0; i < order->attitudes.count; i++) {
        if (WK_ITEMS(int32_t, order->attitudes)[i] == (int32_t)attitude) {
            return (int32_t)i;
        }
    }
    return LEFT_OUT;
}

static int32_t rank_by_attitude(wk_npc *npc, const void *config, wk_entity candidate)
{
    return place_in_order(config, attitude_to(npc, candidate));
}

static int32_t rank_alike(wk_npc *npc, const void *config, wk_entity candidate)
{
    (void)npc;
    (void)config;
    (void)candidate;
    return 0;
}

static void collect_nothing(wk_npc *npc, const void *config, void *state, wk_entity entity,
                            bool matched)
{
    (void)npc;
    (void)config;
    (void)state;
    (void)entity;
    (void)matched;
}

typedef struct group_test {
    wk_list included;
    wk_list excluded;
    bool takes_nobody;
} group_test;

static const wk_field group_test_fields[] = {
    WK_TAG_SET(group_test, included, "IncludeGroups", .list = true,
               .help = "The entity must be in one of these groups."),
    WK_TAG_SET(group_test, excluded, "ExcludeGroups", .list = true,
               .help = "The entity must be in none of these groups."),
};

static void build_group_test(wk_reader *reader, void *config)
{
    group_test *test = config;
    if (!wk_written(reader, "IncludeGroups") && !wk_written(reader, "ExcludeGroups")) {
        wk_problem(reader, WK_ERROR, NULL, "missing-attribute",
                   "NPCGroup needs IncludeGroups or ExcludeGroups");
    }
    /* A template that is given no groups to include means nobody, not everybody. */
    test->takes_nobody = wk_written(reader, "IncludeGroups") && test->included.count == 0 &&
                         test->excluded.count == 0;
}

bool fits_groups(const wk_npc *npc, const wk_list *included, const wk_list *excluded,
                 wk_entity entity)
{
    return (included->count == 0 ||
            wk_in_any_tag_set(npc->npcs, included, npc->role->id, entity)) &&
           !wk_in_any_tag_set(npc->npcs, excluded, npc->role->id, entity);
}

static bool group_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    const group_test *test = config;
    bool fits =
        !test->takes_nobody && fits_groups(npc, &test->included, &test->excluded, candidate);
    if (!fits && wk_is_traced(npc)) {
        const wk_role *role = wk_role_of(npc->npcs, candidate);
        bool excluded = wk_in_any_tag_set(npc->npcs, &test->excluded, npc->role->id, candidate);
        WK_FOUND(npc, "%s is in %s", role ? role->spelling : "a player",
                 excluded ? "one of the ExcludeGroups" : "none of the IncludeGroups");
    }
    return fits;
}

static bool role_in_any(const wk_list *groups, const wk_role *role, const live_role *other)
{
    for (uint32_t i = 0; i < groups->count; i++) {
        if (role_in_group(&WK_ITEMS(wk_asset_ref, *groups)[i], role->id, other)) {
            return true;
        }
    }
    return false;
}

static bool is_of(const wk_element *element, const wk_field *fields)
{
    const wk_descriptor *descriptor = element->entry->descriptor;
    return descriptor->config.fields == fields;
}

bool goes_by_attitude(const wk_element *element)
{
    return is_of(element, attitude_set_fields) || is_of(element, attitude_order_fields);
}

bool goes_by_role(const wk_element *element)
{
    return goes_by_attitude(element) || is_of(element, group_test_fields);
}

bool may_admit(const npc_plugin *self, const wk_element *element, const wk_role *role,
               const live_role *other)
{
    if (is_of(element, attitude_set_fields)) {
        const attitude_set *set = element->config;
        return set->attitudes >> attitude_between_roles(self, role, other) & 1;
    }
    if (is_of(element, attitude_order_fields)) {
        return place_in_order(element->config, attitude_between_roles(self, role, other)) >= 0;
    }
    if (is_of(element, group_test_fields)) {
        const group_test *test = element->config;
        return !test->takes_nobody &&
               (test->included.count == 0 || role_in_any(&test->included, role, other)) &&
               !role_in_any(&test->excluded, role, other);
    }
    return true;
}

void add_role_filters(wk_plugin *plugin)
{
    WK_ADD_ELEMENT_KIND(plugin, .name = "ISensorEntityPrioritiser", .noun = "prioritiser",
                        .in_roles = true, .help = "Ranks the candidates of an entity sensor.");
    WK_ADD_ELEMENT_KIND(plugin, .name = "ISensorEntityCollector", .noun = "collector",
                        .in_roles = true, .help = "Hears of every entity that a sensor looks at.");
    WK_ADD_FILTER(plugin, .name = "Attitude",
                  .help = "Passes entities to which the NPC has certain attitudes.",
                  .config = WK_LAYOUT(attitude_set, attitude_set_fields),
                  .passes = attitude_passes);
    WK_ADD_FILTER(plugin, .name = "NPCGroup",
                  .help = "Passes entities by the groups that they are in.",
                  .config = WK_LAYOUT(group_test, group_test_fields), .build = build_group_test,
                  .passes = group_passes);
    WK_ADD_PRIORITISER(
        plugin, .name = "Attitude", .help = "Prefers entities by the NPC's attitude to them.",
        .config = WK_LAYOUT(attitude_order, attitude_order_fields), .rank = rank_by_attitude);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_prioritiser, .name = "ISensorEntityPrioritiser",
                 .rank = rank_alike);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_collector, .name = "ISensorEntityCollector",
                 .collect = collect_nothing);
}
