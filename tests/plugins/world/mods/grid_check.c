/* Compares the neighbour queries with a search of every body, in think and in a command. */
#include <wildkin/command.h>
#include <wildkin/world.h>

enum { FEW = 4 };

typedef struct checker {
    wk_world *world;
    uint32_t checked;
    uint32_t wrong;
} checker;

static bool is_odd(void *context, const wk_neighbour *candidate)
{
    (void)context;
    return wk_entity_number(candidate->entity) % 2;
}

static bool count_one(void *count, const wk_neighbour *candidate)
{
    (void)candidate;
    ++*(uint32_t *)count;
    return true;
}

static bool queries_agree(wk_world *world, const wk_query *query)
{
    uint32_t in_range = 0;
    wk_neighbour best = {.distance_squared = INFINITY};
    for (uint32_t row = 0; row < world->bodies->count; row++) {
        const wk_body *body = wk_row(world->bodies, row);
        wk_vec3 offset = wk_sub(body->position, query->centre);
        wk_neighbour other = {world->bodies->entities[row], offset, wk_dot(offset, offset)};
        if (other.entity != query->except &&
            other.distance_squared <= query->range * query->range) {
            in_range++;
            bool tied = other.distance_squared == best.distance_squared;
            bool nearer =
                tied ? other.entity < best.entity : other.distance_squared < best.distance_squared;
            best = nearer && is_odd(NULL, &other) ? other : best;
        }
    }
    uint32_t visited = 0;
    wk_neighbour nearest = {0};
    wk_neighbour few[FEW];
    wk_each_nearby(world, query, count_one, &visited);
    wk_nearest(world, query, is_odd, NULL, &nearest);
    return visited == in_range && nearest.entity == best.entity &&
           (wk_nearby(world, query, few, FEW) > 0) == (in_range > 0);
}

static void check_all(wk_plugin *plugin)
{
    static const double ranges[] = {1.5, 16, 90, 1e9};
    checker *self = plugin->instance;
    const wk_component *bodies = self->world->bodies;
    for (uint32_t row = 0; row < bodies->count; row++) {
        wk_query query = {.kinds = WK_BODY_ITEM,
                          .centre = ((const wk_body *)wk_row(bodies, row))->position,
                          .range = ranges[row % WK_COUNT(ranges)],
                          .except = bodies->entities[row]};
        self->checked++;
        self->wrong += !queries_agree(self->world, &query);
        /* From beside the body too, where no body may have marked the place as worth a search. */
        query.centre = wk_add(query.centre, wk_scale(wk_heading(row * 45.0), 15.8));
        query.range = 15.9;
        query.except = 0;
        self->wrong += !queries_agree(self->world, &query);
    }
}

static wk_status run_check(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    const checker *self = plugin->instance;
    check_all(plugin);
    wk_put_number(reply, "checked", self->checked);
    wk_put_number(reply, "wrong", self->wrong);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    ((checker *)plugin->instance)->world = wk_world_service(plugin);
    WK_ADD_SYSTEM(plugin, .name = "check grids", .help = "Checks the grids in think.",
                  .phase = WK_PHASE_THINK, .run = check_all);
    return WK_ADD_COMMAND(plugin, .name = "check_grids", .help = "Checks the grids now.",
                          .run = run_check);
}

WK_PLUGIN(.name = "grid_check", .version = "1.0.0", .needs = "world",
          .instance_size = sizeof(checker), .start = start);
