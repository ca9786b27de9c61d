#include "workloads.h"

#include "wilds.h"

#define BENCH_PACK "assets.pack=" SOURCE_DIR "/tests/bench/pack"
#define open_timed_world(...)                                                                      \
    open_world("plugins.guard=true", "plugins.load=" TEST_MOD("stopwatch"), __VA_ARGS__)

enum { PLAYERS = 100, HERD_SIZE = 5, NPCS_IN_A_PENNED_BLOCK = 2 };

trip draw_trip(wk_random *random, double side)
{
    wk_vec3 start = draw_place(random, side);
    wk_vec3 way = wk_heading(wk_random_between(random, -180, 180));
    return (trip){start, wk_add(start, wk_scale(way, wk_random_between(random, 15, 30)))};
}

static wk_vec3 on_the_ground(test_world *world, wk_vec3 place)
{
    const cJSON *column = ask(world, "look %.0f 0 %.0f", floor(place.x), floor(place.z));
    return wk_vec(place.x, number_at(column, "ground"), place.z);
}

/* Gives the id of the first, which lasts until the next reply. */
static const char *spawn(test_world *world, const char *role, wk_vec3 place, int count)
{
    const char *format = count > 1 ? "spawn %s %f %f %f flock %d" : "spawn %s %f %f %f";
    return string_at(ask(world, format, role, place.x, place.y, place.z, count), "ids.0");
}

static void send_walker(test_world *world, trip way)
{
    const char *id = spawn(world, "Walker", way.goal, 1);
    ask(world, "teleport %s %f 0 %f", id, way.start.x, way.start.z);
}

static void add_players(test_world *world, wk_random *random, double side)
{
    for (int i = 0; i < PLAYERS; i++) {
        wk_vec3 start = on_the_ground(world, draw_place(random, side));
        wk_vec3 goal = on_the_ground(world, draw_place(random, side));
        ask(world, "player p%d %f %f %f", i, start.x, start.y, start.z);
        ask(world, "walk p%d %f %f %f", i, goal.x, goal.y, goal.z);
    }
}

test_world *open_tree(int npcs)
{
    test_world *world = open_timed_world(BENCH_PACK);
    wk_random random = {0};
    for (int i = 0; i < npcs; i++) {
        spawn(world, "Decider", draw_place(&random, field_side(npcs)), 1);
    }
    return world;
}

test_world *open_crowd(int npcs)
{
    test_world *world = open_timed_world(BENCH_PACK);
    wk_random random = {0};
    for (int i = 0; i < npcs; i++) {
        send_walker(world, draw_trip(&random, field_side(npcs)));
    }
    return world;
}

test_world *open_flocks(int npcs)
{
    test_world *world = open_timed_world(BENCH_PACK);
    wk_random random = {0};
    for (int i = 0; i < npcs / FLOCK_SIZE; i++) {
        spawn(world, has_hostile_leader(i) ? "Raider" : "Boid",
              draw_place(&random, field_side(npcs)), FLOCK_SIZE);
    }
    return world;
}

test_world *open_wilds(int npcs, int threads)
{
    test_world *world =
        open_timed_world(WILDS_PACK, "world.terrain=hills", text_of("server.threads=%d", threads));
    wk_random random = {0};
    for (int i = 0; i < npcs / HERD_SIZE; i++) {
        wk_vec3 place = on_the_ground(world, draw_place(&random, field_side(npcs)));
        spawn(world, i % 10 == 0 ? "Wolf" : "Sheep", place, HERD_SIZE);
    }
    add_players(world, &random, field_side(npcs));
    return world;
}

/* The walkers all make for places on the far side of the crush. */
test_world *open_pen(int npcs)
{
    test_world *world = open_timed_world(BENCH_PACK);
    wk_random random = {0};
    int side = (int)sqrt((double)npcs / NPCS_IN_A_PENNED_BLOCK);
    ask(world, "fill -2 0 -2 %d 3 %d Stone", side + 1, side + 1);
    ask(world, "fill -1 0 -1 %d 3 %d Empty", side, side);
    for (int i = 0; i < npcs; i++) {
        wk_vec3 start = draw_place(&random, side);
        send_walker(world, (trip){start, wk_sub(wk_vec(side, 0, side), start)});
    }
    return world;
}

test_world *open_one_flock(int npcs)
{
    test_world *world = open_timed_world(BENCH_PACK);
    spawn(world, "Raider", wk_vec(0, 0, 0), npcs);
    return world;
}

test_world *open_base_animals(int npcs, const char *pack)
{
    static const char *const roles[] = {"Sheep", "Cow",  "Pig",      "Chicken", "Horse",
                                        "Goat",  "Boar", "Deer_Doe", "Rabbit",  "Wolf_Black"};
    test_world *world = open_timed_world(text_of("assets.pack=%s", pack), "world.terrain=hills");
    wk_random random = {0};
    for (int i = 0; i < npcs; i++) {
        wk_vec3 place = on_the_ground(world, draw_place(&random, field_side(npcs)));
        spawn(world, roles[(size_t)i % WK_COUNT(roles)], place, 1);
    }
    add_players(world, &random, field_side(npcs));
    return world;
}

/* The first kinds by name, less the pack's own tests. */
static int list_kinds(const char *pack, const char **kinds, int most)
{
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    int count = 0;
    const cJSON *roles = json_at(ask(world, "names"), "role");
    for (const cJSON *role = roles->child; role && count < most; role = role->next) {
        if (strncmp(role->valuestring, "Test_", strlen("Test_")) != 0) {
            kinds[count++] = text_of("%s", role->valuestring);
        }
    }
    close_world(world);
    return count;
}

test_world *open_base_kinds(int npcs, int kinds, const char *pack)
{
    const char **roles = test_calloc((size_t)kinds, sizeof *roles);
    assert_int_equal(list_kinds(pack, roles, kinds), kinds);
    test_world *world = open_timed_world(text_of("assets.pack=%s", pack), "world.terrain=hills");
    wk_random random = {0};
    for (int i = 0; i < npcs; i++) {
        wk_vec3 place = on_the_ground(world, draw_place(&random, field_side(npcs)));
        spawn(world, roles[i % kinds], place, 1);
    }
    test_free((void *)roles);
    add_players(world, &random, field_side(npcs));
    return world;
}
