/* The side-by-side suite. docs/performance.md has its method and its results. */
#include "measure.h"
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FEW = 10000, MANY = 100000, PENNED = 2000, IN_ONE_FLOCK = 1000, KINDS = 300 };

/* Crowd is timed while even the nearest goal is still ahead. In Wilds, the first ticks go on spawn
 * locks and on making the terrain. */
enum { WARM_UP = 15, CROWD_TICKS = 100, WILDS_WARM_UP = 100, TICKS = 200 };

/* Enough to take in the next arranging of rows, 30 seconds after the first. */
enum { FURTHER_TICKS = 700 };

static timing time_and_close(const char *name, test_world *world, int warm_up, int ticks)
{
    timing taken = time_world(world, warm_up, ticks);
    close_world(world);
    add_phases(name, &taken);
    return taken;
}

static const char *in_nanoseconds(double cost)
{
    return text_of("%.0f ns", cost);
}

/* `times_faster` is the target, or zero for none. */
static void compare(const char *measure, double cost, const char *reference, double reference_cost,
                    int times_faster)
{
    if (reference_cost == 0) {
        add_result(measure, in_nanoseconds(cost), text_of("%s is absent", reference), NULL, false);
        return;
    }
    double ratio = reference_cost / cost;
    add_result(measure, in_nanoseconds(cost),
               text_of("%s, %.0f ns: %.2f times as fast", reference, reference_cost, ratio),
               times_faster ? text_of("at least %d times", times_faster) : NULL,
               ratio >= times_faster);
}

static void compare_costs(const char *measure, double cost, const char *reference,
                          double reference_cost, double most_times)
{
    double ratio = cost / reference_cost;
    add_result(measure, in_nanoseconds(cost),
               text_of("%s, %.1f ns: %.2f times the cost", reference, reference_cost, ratio),
               text_of("at most %g times", most_times), ratio <= most_times);
}

static void add_allocations(const char *name, const timing *taken)
{
    add_result(text_of("%s, allocations in a tick", name), text_of("%.0f", taken->allocations),
               text_of("mean %.1f", taken->mean_allocations), "none", taken->allocations == 0);
}

void bench_tree(void)
{
    timing taken = time_and_close("Tree", open_tree(FEW), WARM_UP, TICKS);
    compare_costs("Tree, think phase", taken.phases[THINK_PHASE], "a C switch",
                  time_switch(FEW, TICKS), 5);
}

void bench_crowd(void)
{
    timing taken = time_and_close("Crowd", open_crowd(FEW), WARM_UP, CROWD_TICKS);
    compare("Crowd", taken.cost, "DetourCrowd", time_detour(FEW, CROWD_TICKS, DETOUR_USUAL), 10);
    compare("Crowd", taken.cost, "DetourCrowd trimmed",
            time_detour(FEW, CROWD_TICKS, DETOUR_TRIMMED), 0);
    add_allocations("Crowd", &taken);
}

void bench_flock(void)
{
    timing taken = time_and_close("Flock", open_flocks(MANY), CROWD_TICKS, CROWD_TICKS);
    compare("Flock", taken.cost, "a plain C loop", time_flock_loop(MANY, CROWD_TICKS), 2);
    add_allocations("Flock", &taken);
}

/* Shows that the workload has the fights and the path finding that it should. */
static void describe_wilds(test_world *world)
{
    const cJSON *stats = ask(world, "stats");
    printf("%.0f of %d NPCs are left, after %.0f path searches\n", number_at(stats, "npcs"), MANY,
           number_at(stats, "paths.searches"));
}

static timing time_wilds_on_one_thread(void)
{
    double resident_before = resident_bytes();
    test_world *world = open_wilds(MANY, 1);
    timing taken = time_world(world, WILDS_WARM_UP, TICKS);
    double bytes = (resident_bytes() - resident_before) / MANY;
    describe_wilds(world);
    close_world(world);
    add_phases("Wilds", &taken);
    compare("Wilds", taken.cost, "DetourCrowd", time_detour(FEW, CROWD_TICKS, DETOUR_USUAL), 5);
    add_result("Wilds, memory per NPC", text_of("%.0f bytes", bytes), "terrain and grids included",
               "under 2 KB", bytes < 2048);
    add_allocations("Wilds", &taken);
    return taken;
}

static void time_wilds_on_two_threads(const timing *one)
{
    test_world *world = open_wilds(MANY, 2);
    timing two = time_world(world, WILDS_WARM_UP, TICKS);
    timing later = time_and_close("Wilds, two threads, later", world, 1, FURTHER_TICKS);
    double gain = one->median_ms / two.median_ms;
    double spread = later.p99_ms / later.median_ms;
    add_result("Wilds, tick on two threads",
               text_of("%.1f ms, %.1f a second", two.median_ms, 1000 / two.median_ms),
               text_of("one thread, %.1f ms: %.2f times as fast", one->median_ms, gain),
               "at least 1.7 times", gain >= 1.7);
    add_result("Wilds, 99th-percentile tick", text_of("%.1f ms", later.p99_ms),
               text_of("median, %.1f ms: %.2f times", later.median_ms, spread), "at most 2 times",
               spread <= 2);
}

void bench_wilds(void)
{
    timing many = time_wilds_on_one_thread();
    timing few = time_and_close("Wilds, 10,000", open_wilds(FEW, 1), WILDS_WARM_UP, TICKS);
    compare_costs("Wilds, 100,000", many.cost, "10,000", few.cost, 1.5);
    time_wilds_on_two_threads(&many);
}

/* The wall time so far of the phases that are not shared out row by row. */
static double narrow_milliseconds(test_world *world)
{
    const cJSON *phases = json_at(ask(world, "stats"), "phase_ms");
    return number_at(phases, "input") + number_at(phases, "index") + number_at(phases, "apply");
}

/* Prints a row of the table, and gives the median tick. */
static double time_on_threads(int threads, double on_one)
{
    test_world *world = open_wilds(MANY, threads);
    ask(world, "step %d", WILDS_WARM_UP - 1);
    double narrow_before = narrow_milliseconds(world);
    timing taken = time_world(world, 1, TICKS);
    double narrow = (narrow_milliseconds(world) - narrow_before) / (TICKS + 1);
    printf("| %d | %.1f ms | %.1f | %.1f ms | %.1f ms | %s |\n", threads, taken.median_ms,
           threads == 1 ? 1 : on_one / taken.median_ms, taken.p99_ms, narrow,
           string_at(ask(world, "hash"), "hash"));
    close_world(world);
    return taken.median_ms;
}

void bench_threads(void)
{
    printf(
        "| Threads | Median tick | Speed-up | 99th percentile | Input, index and apply | Hash |\n"
        "|---|---|---|---|---|---|\n");
    double on_one = time_on_threads(1, 0);
    for (int threads = 2; threads <= sysconf(_SC_NPROCESSORS_ONLN); threads *= 2) {
        time_on_threads(threads, on_one);
    }
}

/* Were the cost quadratic, four times as many would each cost four times as much. */
static void compare_with_a_quarter(const char *name, test_world *(*open)(int), int npcs)
{
    timing whole = time_and_close(name, open(npcs), WARM_UP, TICKS);
    test_world *smaller = open(npcs / 4);
    compare_costs(name, whole.cost, "a quarter as many", time_world(smaller, WARM_UP, TICKS).cost,
                  2);
    close_world(smaller);
}

void bench_crush(void)
{
    compare_with_a_quarter("2,000 in one pen", open_pen, PENNED);
    compare_with_a_quarter("One flock of 1,000", open_one_flock, IN_ONE_FLOCK);
}

static const char *find_base_pack(void)
{
    const char *pack = getenv("WILDKIN_BASE_PACK");
    if (!pack) {
        printf("skipped: WILDKIN_BASE_PACK is not set\n");
    }
    return pack;
}

void bench_animals(void)
{
    const char *pack = find_base_pack();
    if (!pack) {
        return;
    }
    const char *name = "10,000 base pack animals";
    timing taken = time_and_close(name, open_base_animals(FEW, pack), WILDS_WARM_UP, TICKS);
    compare(name, taken.cost, "DetourCrowd", time_detour(FEW, CROWD_TICKS, DETOUR_USUAL), 2);
}

static void weigh_kinds(const char *pack, int npcs, int most_megabytes)
{
    test_world *world = open_base_kinds(npcs, KINDS, pack);
    ask(world, "step %d", WILDS_WARM_UP);
    double megabytes = resident_bytes() / 1e6;
    close_world(world);
    add_result(text_of("%d kinds of base role, %d NPCs", KINDS, npcs),
               text_of("%.0f MB", megabytes), "the whole process",
               text_of("at most %d MB", most_megabytes), megabytes <= most_megabytes);
}

void bench_kinds(void)
{
    const char *pack = find_base_pack();
    if (pack) {
        weigh_kinds(pack, 5000, 80);
        weigh_kinds(pack, 50000, 250);
    }
}
