#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wildkin/maths.h>

#define PACK "assets.pack=" SOURCE_DIR "/tests/plugins/flock/scenarios/pack"

/* The value that chi-square passes once in a thousand times, with three degrees of freedom. */
#define CHI_SQUARE_LIMIT 16.27

static double chi_square_of_sizes(const char *asset, const double shares[4])
{
    enum { SPAWNS = 10000, LEAST = 2 };
    test_world *world = open_world(PACK);
    double seen[4] = {0};
    for (int i = 0; i < SPAWNS; i++) {
        const cJSON *reply = ask(world, "spawn Ewe %d 0 0 flock %s", i * 3, asset);
        int size = cJSON_GetArraySize(json_at(reply, "ids"));
        assert_in_range(size, LEAST, LEAST + 3);
        seen[size - LEAST]++;
    }
    close_world(world);
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        double expected = shares[i] * SPAWNS;
        assert_true(expected > 0 || seen[i] == 0);
        sum += expected > 0 ? pow(seen[i] - expected, 2) / expected : 0;
    }
    print_message("%s: chi-square %.2f\n", asset, sum);
    return sum;
}

static void sizes_fit_their_weights(void **state)
{
    (void)state;
    assert_true(chi_square_of_sizes("Two_To_Five", (double[]){0.25, 0.25, 0.25, 0.25}) <
                CHI_SQUARE_LIMIT);
    assert_true(chi_square_of_sizes("Mostly_Three", (double[]){0.25, 0.6, 0, 0.15}) <
                CHI_SQUARE_LIMIT);
}

static wk_vec3 vector_of(const cJSON *entity, const char *key)
{
    const cJSON *list = json_at(entity, key);
    return wk_vec(number_at(list, "0"), number_at(list, "1"), number_at(list, "2"));
}

static void mates_appear_close_by_and_in_drawn_roles(void **state)
{
    (void)state;
    test_world *world = open_world(PACK);
    ask(world, "spawn Gambler 0 0 0 yaw 90 flock 200");
    const cJSON *entity;
    const char *previous = "";
    int repeats = 0;
    cJSON_ArrayForEach(entity, json_at(ask(world, "list"), "entities"))
    {
        assert_true(wk_length(vector_of(entity, "position")) <= 0.5);
        assert_true(fabs(number_at(entity, "yaw") - 90) <= 45);
        repeats += strcmp(previous, string_at(entity, "role")) == 0;
        previous = string_at(entity, "role");
    }
    assert_in_range(repeats, 70, 130);
    close_world(world);
}

typedef struct shape {
    double spread;  /* mean distance from the centre */
    double spacing; /* mean distance to the nearest mate */
    double drift;   /* the followers' mean velocity: how fast they carry each other along */
} shape;

enum { BOIDS = 8 };

static shape shape_now(test_world *world)
{
    wk_vec3 places[BOIDS];
    wk_vec3 centre = {0};
    wk_vec3 drift = {0};
    const cJSON *entities = json_at(ask(world, "list"), "entities");
    for (int i = 0; i < BOIDS; i++) {
        const cJSON *entity = cJSON_GetArrayItem(entities, i);
        places[i] = vector_of(entity, "position");
        centre = wk_add(centre, wk_scale(places[i], 1.0 / BOIDS));
        drift = i > 0 ? wk_add(drift, vector_of(entity, "velocity")) : drift;
    }
    shape now = {.drift = wk_length(drift) / (BOIDS - 1)};
    for (int i = 0; i < BOIDS; i++) {
        double nearest = INFINITY;
        for (int j = 0; j < BOIDS; j++) {
            nearest = i == j ? nearest : fmin(nearest, wk_distance(places[i], places[j]));
        }
        now.spread += wk_distance(places[i], centre) / BOIDS;
        now.spacing += nearest / BOIDS;
    }
    return now;
}

static shape mean_shape(const char *role, bool must_hold_together)
{
    enum { SECONDS = 120 };
    test_world *world = open_world(PACK);
    ask(world, "spawn %s 0 0 0 flock %d", role, BOIDS);
    ask(world, "step 150");
    shape mean = {0};
    for (int second = 0; second < SECONDS; second++) {
        ask(world, "step 30");
        shape now = shape_now(world);
        assert_true(!must_hold_together || (now.spacing > 0.7 && now.spread < 8));
        mean.spread += now.spread / SECONDS;
        mean.spacing += now.spacing / SECONDS;
        mean.drift += now.drift / SECONDS;
    }
    close_world(world);
    print_message("%s: spread %.2f, spacing %.2f, drift %.2f\n", role, mean.spread, mean.spacing,
                  mean.drift);
    return mean;
}

static void a_flock_holds_its_shape_and_each_weight_has_its_effect(void **state)
{
    (void)state;
    shape plain = mean_shape("Boid", true);
    assert_true(mean_shape("Boid_Cohesion", false).spread < plain.spread * 0.85);
    assert_true(mean_shape("Boid_Separation", false).spacing > plain.spacing * 1.2);
    assert_true(mean_shape("Boid_Alignment", false).drift > plain.drift * 1.2);
}

static void check_member(const cJSON *entities, const cJSON *entity)
{
    const char *flock_id = string_at(entity, "flock.id");
    int members = 0;
    int leaders = 0;
    int stand_ins = 0;
    bool leader_listed = false;
    const cJSON *other;
    cJSON_ArrayForEach(other, entities)
    {
        if (cJSON_IsNull(json_at(other, "flock")) ||
            strcmp(string_at(other, "flock.id"), flock_id) != 0) {
            continue;
        }
        members++;
        leaders += strcmp(string_at(other, "flock.status"), "leader") == 0;
        stand_ins += strcmp(string_at(other, "flock.status"), "interim_leader") == 0;
        leader_listed |= strcmp(string_at(other, "id"), string_at(entity, "flock.leader")) == 0 &&
                         cJSON_IsTrue(json_at(other, "alive"));
    }
    assert_int_equal(members, (int)number_at(entity, "flock.size"));
    assert_true(members >= 2 && leaders == 1 && stand_ins <= 1 && leader_listed);
}

/* The size comes from the flock's list and the count from the members' ids, so both ways agree. */
static void check_invariants(test_world *world)
{
    int flocks = (int)number_at(ask(world, "stats"), "flocks");
    const cJSON *entities = json_at(ask(world, "list"), "entities");
    const cJSON *entity;
    cJSON_ArrayForEach(entity, entities)
    {
        if (!cJSON_IsNull(json_at(entity, "flock"))) {
            check_member(entities, entity);
            flocks -= strcmp(string_at(entity, "flock.status"), "leader") == 0;
        }
    }
    assert_int_equal(flocks, 0);
}

/* Many of these are refused, which must leave things as they were. */
static const char *random_command(wk_random *random, uint32_t newest)
{
    static const char *const roles[] = {"Ewe", "Lamb", "Goat", "Mother"};
    static const char *const verbs[] = {"kill", "remove", "leave", "disband"};
    uint32_t who = newest - wk_random_index(random, newest < 40 ? newest : 40);
    uint32_t other = newest - wk_random_index(random, newest < 40 ? newest : 40);
    uint32_t pick = wk_random_index(random, 4);
    switch (wk_random_index(random, 9)) {
    case 0:
        return text_of("spawn %s %u 0 5 flock %u", roles[pick], who % 3 * 32 + 5, 1 + other % 4);
    case 1:
    case 2:
        return text_of("%s %u", verbs[pick], who);
    case 3:
        return text_of("chunk %s %u 0", pick % 2 ? "load" : "unload", who % 3 * 32);
    case 4:
        return text_of("step %u", 1 + pick * 5);
    case 5:
        return text_of("flag %u Force true", who);
    case 6:
        return text_of("target %u %u", who, other);
    default:
        return text_of("join %u %u%s", who, other, pick ? "" : " force");
    }
}

static void membership_survives_random_churn(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        wk_random random = {seed};
        test_world *world = open_world(PACK);
        ask(world, "player shepherd 0 0 0");
        uint32_t newest = 1;
        for (int i = 0; i < 250; i++) {
            const char *reply = wk_host_command(host_of(world), random_command(&random, newest));
            const char *ids = strstr(reply, "\"ids\":[\"");
            newest = ids ? (uint32_t)strtoul(ids + 8, NULL, 10) + 3 : newest;
            check_invariants(world);
        }
        close_world(world);
    }
}

static void a_broken_mate_leaves_no_half_built_flock(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "Server/NPC/Roles/Lamb.json", quoted("{'Type': 'Generic'}"));
    test_world *world = open_world(PACK, text_of("assets.pack=%s", pack));
    uint64_t before = hash_of(world);
    assert_contains(refusal(world, "spawn Mother 0 0 0 flock 3"), "Lamb");
    assert_int_equal(hash_of(world), before);
    close_world(world);
}

static void a_broken_mate_is_reported_before_any_flock_spawns(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "Server/NPC/Roles/Lamb.json", quoted("{'Type': 'Generic'}"));
    const char *ini = write_file(pack, "wildkin.ini", "");
    assert_contains(
        run_shell(PROGRAM " run --seconds 0 --config %s --set %s --pack %s 2>&1", ini, PACK, pack)
            .out,
        "Lamb.json:1");
    test_world *world = open_world(PACK, text_of("assets.pack=%s", pack));
    ask(world, "spawn Mother 0 0 0");
    assert_contains(log_of(world), "Lamb.json:1");
    close_world(world);
}

static void a_mate_is_named_by_its_id_whatever_its_file_is_called(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "Server/NPC/Roles/young.json",
               quoted("{'id': 'Kid', 'appearance': 'Default', 'health': 5}"));
    write_file(
        pack, "Server/NPC/Roles/Goat.json",
        quoted("{'id': 'Goat', 'appearance': 'Default', 'health': 9, 'FlockSpawnTypes': ['Kid']}"));
    write_file(
        pack, "Server/NPC/Roles/Ibex.json",
        quoted(
            "{'id': 'Ibex', 'appearance': 'Default', 'health': 9, 'FlockSpawnTypes': ['Kidd']}"));
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "spawn Goat 0 0 0 flock 3");
    assert_int_equal(number_at(ask(world, "get @role:Kid"), "selected"), 2);
    assert_contains(refusal(world, "spawn Ibex 0 0 0"), "did you mean \"Kid\"?");
    close_world(world);
}

static void the_rest_runs_without_flocks(void **state)
{
    (void)state;
    test_world *world = open_world(PACK, "plugins.disable=flock",
                                   "assets.pack=" SOURCE_DIR "/sdk/examples/orbit/pack",
                                   "plugins.load=" EXAMPLE_MOD("orbit"));
    assert_contains(refusal(world, "spawn Ewe 0 0 0"), "JoinFlock");
    assert_contains(refusal(world, "spawn Moth 0 0 0 flock 3"), "flock");
    ask(world, "spawn Moth 0 0 0 as moth");
    ask(world, "step 120");
    assert_true(wk_length(vector_of(json_at(ask(world, "get moth"), "entity"), "position")) > 1);
    close_world(world);
}

static void weights_count_from_a_least_size_of_zero(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Sizes'}"));
    write_file(pack, "Server/NPC/Flocks/Pair.json",
               quoted("{'Type': 'Weighted', 'MinSize': 0, 'SizeWeights': [0, 0, 1]}"));
    test_world *world = open_world(PACK, text_of("assets.pack=%s", pack));
    assert_int_equal(cJSON_GetArraySize(json_at(ask(world, "spawn Ewe 0 0 0 flock Pair"), "ids")),
                     2);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_fit_their_weights),
        cmocka_unit_test(mates_appear_close_by_and_in_drawn_roles),
        cmocka_unit_test(a_flock_holds_its_shape_and_each_weight_has_its_effect),
        cmocka_unit_test(membership_survives_random_churn),
        cmocka_unit_test(a_broken_mate_leaves_no_half_built_flock),
        cmocka_unit_test(a_broken_mate_is_reported_before_any_flock_spawns),
        cmocka_unit_test(a_mate_is_named_by_its_id_whatever_its_file_is_called),
        cmocka_unit_test(the_rest_runs_without_flocks),
        cmocka_unit_test(weights_count_from_a_least_size_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
