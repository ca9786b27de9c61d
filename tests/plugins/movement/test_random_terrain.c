/* Properties that hold on any terrain, tried on seeded heaps of pillars and overhangs. */
#include "movement_test.h"

#define SIZE 12
#define HEIGHT 10
#define ARENAS 40
#define CLIMB 1
#define DROP 3

typedef struct spot {
    int x;
    int y;
    int z;
} spot;

typedef struct arena {
    test_world *world;
    wk_random random;
    bool solid[SIZE][HEIGHT][SIZE];
} arena;

static bool is_solid(const arena *place, int x, int y, int z)
{
    bool inside = x >= 0 && x < SIZE && z >= 0 && z < SIZE && y >= 0 && y < HEIGHT;
    return !inside || place->solid[x][y][z];
}

static int draw(arena *place, int count)
{
    return (int)wk_random_index(&place->random, (uint32_t)count);
}

static void fill_column(arena *place, int x, int z, int low, int high)
{
    ask(place->world, "fill %d %d %d %d %d %d Stone", x, low, z, x, high, z);
    for (int y = low; y <= high; y++) {
        place->solid[x][y][z] = true;
    }
}

static void build_arena(arena *place, uint64_t seed)
{
    *place = (arena){.world = place->world, .random = {seed}};
    ask(place->world, "fill -1 0 -1 %d %d %d Stone", SIZE, HEIGHT, SIZE);
    ask(place->world, "fill 0 0 0 %d %d %d Empty", SIZE - 1, HEIGHT - 1, SIZE - 1);
    int roughness = 3 + draw(place, 5);
    for (int x = 0; x < SIZE; x++) {
        for (int z = 0; z < SIZE; z++) {
            int height = draw(place, 10) < roughness ? 1 + draw(place, 5) : 0;
            if (height > 0) {
                fill_column(place, x, z, 0, height - 1);
            }
            if (draw(place, 8) == 0) {
                int roof = height + 1 + draw(place, 3);
                fill_column(place, x, z, roof, roof);
            }
        }
    }
}

static bool has_room(const arena *place, spot at)
{
    return !is_solid(place, at.x, at.y, at.z) && !is_solid(place, at.x, at.y + 1, at.z);
}

static spot draw_standing_spot(arena *place)
{
    for (;;) {
        spot at = {draw(place, SIZE), draw(place, 4), draw(place, SIZE)};
        if (has_room(place, at) && is_solid(place, at.x, at.y - 1, at.z)) {
            return at;
        }
    }
}

/* The rules of walking for a body one block wide and two high, written out afresh. */
static bool take_step(const arena *place, spot from, spot *to)
{
    if (!has_room(place, *to)) {
        to->y += CLIMB;
        return has_room(place, *to) && !is_solid(place, from.x, from.y + 2, from.z);
    }
    while (!is_solid(place, to->x, to->y - 1, to->z)) {
        to->y--;
    }
    return from.y - to->y <= DROP;
}

static bool breadth_first_finds(const arena *place, spot start, spot goal)
{
    static const spot sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    bool seen[SIZE][HEIGHT][SIZE] = {0};
    spot queue[SIZE * HEIGHT * SIZE] = {start};
    seen[start.x][start.y][start.z] = true;
    for (int head = 0, tail = 1; head < tail; head++) {
        for (size_t i = 0; i < WK_COUNT(sides); i++) {
            spot to = {queue[head].x + sides[i].x, queue[head].y, queue[head].z + sides[i].z};
            if (take_step(place, queue[head], &to) && !seen[to.x][to.y][to.z]) {
                seen[to.x][to.y][to.z] = true;
                queue[tail++] = to;
            }
        }
    }
    return seen[goal.x][goal.y][goal.z];
}

/* A null in place of a number, which is how a NaN is written, fails in number_at. */
static const cJSON *check_body(const arena *place, const char *who, double top_speed, wk_vec3 *last)
{
    const double skin = 1e-5;
    const cJSON *entity = json_at(ask(place->world, "get %s", who), "entity");
    wk_vec3 at = vector_in(entity, "position");
    double reach = number_at(entity, "body.width") / 2 - skin;
    double top = at.y + number_at(entity, "body.height") - skin;
    for (int x = (int)floor(at.x - reach); x <= (int)floor(at.x + reach); x++) {
        for (int z = (int)floor(at.z - reach); z <= (int)floor(at.z + reach); z++) {
            for (int y = (int)floor(at.y + skin); y <= (int)floor(top); y++) {
                if (is_solid(place, x, y, z)) {
                    fail_msg("%s is in a block at %g %g %g", who, at.x, at.y, at.z);
                }
            }
        }
    }
    double speed = wk_length(wk_flatten(wk_sub(at, *last))) * WK_TICKS_PER_SECOND;
    if (speed > top_speed + 1e-4) {
        fail_msg("%s goes at %g, above its %g", who, speed, top_speed);
    }
    assert_true(isfinite(number_at(entity, "yaw") + wk_length(vector_in(entity, "velocity"))));
    *last = at;
    return entity;
}

static const char *spawn_at(const arena *place, const char *role, spot at, wk_vec3 *position)
{
    *position = wk_vec(at.x + 0.5, at.y, at.z + 0.5);
    const cJSON *reply =
        ask(place->world, "spawn %s %g %d %g", role, position->x, at.y, position->z);
    return text_of("%s", string_at(reply, "ids.0"));
}

static void walks_to_the_goal(const arena *place, const char *who, wk_vec3 position)
{
    for (int tick = 0; tick < 40 * WK_TICKS_PER_SECOND; tick++) {
        const cJSON *entity = check_body(place, who, 5, &position);
        if (strcmp(string_at(entity, "navigation.state"), "At_Goal") == 0) {
            return;
        }
        ask(place->world, "step 1");
    }
    fail_msg("%s has a path, but is stuck at %g %g %g", who, position.x, position.y, position.z);
}

static void paths_are_found_exactly_when_there_is_one_and_can_be_walked(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Thorough",
               "'MotionControllerList': [{'Type': 'Walk', 'MaxWalkSpeed': 5, 'Acceleration': 10}],"
               "'Instructions': [{'Sensor': {'Type': 'Target'}, 'BodyMotion': {'Type': 'Seek',"
               "'StopDistance': 0.3, 'SlowDownDistance': 0.3, 'HeightDifference': [-0.5, 0.5],"
               "'UseSteering': false, 'UseBestPath': false, 'MaxPathLength': 99999,"
               "'MaxOpenNodes': 99999, 'MaxTotalNodes': 99999}}]");
    arena place = {.world = open_world(MOVEMENT_PACK, text_of("assets.pack=%s", pack),
                                       "movement.path_budget=1000000")};
    int counts[2] = {0};
    for (uint64_t seed = 1; seed <= ARENAS; seed++) {
        build_arena(&place, seed);
        for (int trial = 0; trial < 6; trial++) {
            spot start = draw_standing_spot(&place);
            spot goal = draw_standing_spot(&place);
            wk_vec3 position;
            const char *who = spawn_at(&place, "Thorough", start, &position);
            ask(place.world, "player goal %g %d %g", goal.x + 0.5, goal.y, goal.z + 0.5);
            ask(place.world, "target %s goal", who);
            ask(place.world, "step 1");
            const char *summary =
                string_at(ask(place.world, "get %s", who), "entity.navigation.summary");
            bool exists = breadth_first_finds(&place, start, goal);
            if (exists != (strstr(summary, "no path") == NULL)) {
                fail_msg("seed %d, trial %d: \"%s\"", (int)seed, trial, summary);
            }
            counts[exists]++;
            if (exists) {
                walks_to_the_goal(&place, who, position);
            }
            ask(place.world, "remove %s", who);
        }
    }
    assert_true(counts[false] > ARENAS && counts[true] > ARENAS);
    close_world(place.world);
}

static void no_body_enters_a_block_or_exceeds_its_speed(void **state)
{
    (void)state;
    static const struct {
        const char *role;
        double top_speed;
    } kinds[] = {{"Rover", 5},          {"Aloof", 5},           {"Aloof", 5}, {"Coward", 5},
                 {"Seeker_Leaping", 5}, {"Seeker_Hovering", 5}, {"Bat", 8},   {"Dancer", 5}};
    arena place = {.world = open_world(MOVEMENT_PACK)};
    for (uint64_t seed = 100; seed < 106; seed++) {
        build_arena(&place, seed);
        const char *who[WK_COUNT(kinds)];
        wk_vec3 positions[WK_COUNT(kinds)];
        ask(place.world, "player goal 0 0 0");
        for (size_t i = 0; i < WK_COUNT(kinds); i++) {
            who[i] = spawn_at(&place, kinds[i].role, draw_standing_spot(&place), &positions[i]);
            ask(place.world, "target %s goal", who[i]);
        }
        for (int tick = 0; tick < 300; tick++) {
            if (tick % 60 == 0) {
                spot goal = draw_standing_spot(&place);
                ask(place.world, "player goal %g %d %g", goal.x + 0.5, goal.y, goal.z + 0.5);
            }
            ask(place.world, "step 1");
            for (size_t i = 0; i < WK_COUNT(kinds); i++) {
                check_body(&place, who[i], kinds[i].top_speed, &positions[i]);
            }
        }
        for (size_t i = 0; i < WK_COUNT(kinds); i++) {
            ask(place.world, "remove %s", who[i]);
        }
    }
    close_world(place.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_found_exactly_when_there_is_one_and_can_be_walked),
        cmocka_unit_test(no_body_enters_a_block_or_exceeds_its_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
