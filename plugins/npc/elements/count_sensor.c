/* The Count sensor: how many creatures are near. */
#include "search.h"

typedef struct count_test {
    wk_range count;
    wk_range range;
    wk_list included;
    wk_list excluded;
} count_test;

static const wk_field count_fields[] = {
    WK_RANGE(count_test, count, "Count", .required = true, WK_BETWEEN(0, INT32_MAX),
             .help = "The fewest and the most that match."),
    WK_RANGE(count_test, range, "Range", .required = true, WK_AT_LEAST(0),
             .help = "Between what distances to count, in blocks."),
    WK_TAG_SET(count_test, included, "IncludeGroups", .list = true,
               .help = "Counts only members of these groups."),
    WK_TAG_SET(count_test, excluded, "ExcludeGroups", .list = true,
               .help = "Never counts members of these groups."),
};

typedef struct counting {
    const wk_npc *npc;
    const count_test *wanted;
    double enough; /* counting further cannot change the verdict */
    uint32_t count;
} counting;

static bool count_one(void *context, const wk_neighbour *neighbour)
{
    counting *sum = context;
    const count_test *wanted = sum->wanted;
    sum->count += neighbour->distance_squared >= wanted->range.min * wanted->range.min &&
                  fits_groups(sum->npc, &wanted->included, &wanted->excluded, neighbour->entity) &&
                  !wk_is_undetectable(sum->npc->world, neighbour->entity);
    return sum->count < sum->enough;
}

static bool count_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const count_test *wanted = config;
    bool bounded = wanted->count.max < npc->npcs->creatures->count;
    double enough = bounded ? wanted->count.max + 1 : wanted->count.min;
    counting sum = {npc, wanted, wk_is_traced(npc) ? INFINITY : enough, 0};
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = npc->body->position,
                      .range = wanted->range.max,
                      .except = npc->id};
    wk_each_nearby(npc->world, &query, count_one, &sum);
    WK_FOUND(npc, "%u are between %g and %g away", sum.count, wanted->range.min, wanted->range.max);
    WK_WANTED(npc, "Count is %g to %g", wanted->count.min, wanted->count.max);
    return wk_in_range(sum.count, wanted->count);
}

void add_count_sensor(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "Count",
                  .help = "Matches when the number of other creatures nearby is within bounds.",
                  .config = WK_LAYOUT(count_test, count_fields), .matches = count_matches);
}
