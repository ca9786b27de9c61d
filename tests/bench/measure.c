#include "measure.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint64_t allocations;
static const char *results = "";
static const char *phase_rows = "";

/* These stand in for the C library's throughout the process, so they count the plugins' calls too.
 * The sanitizers have stand-ins of their own. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void *library_malloc(size_t size) __asm__("__libc_malloc");
void *library_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *library_realloc(void *memory, size_t size) __asm__("__libc_realloc");

static void *counted(void *memory)
{
    __atomic_fetch_add(&allocations, 1, __ATOMIC_RELAXED);
    return memory;
}

WK_EXPORT void *malloc(size_t size)
{
    return counted(library_malloc(size));
}

WK_EXPORT void *calloc(size_t nmemb, size_t size)
{
    return counted(library_calloc(nmemb, size));
}

WK_EXPORT void *realloc(void *ptr, size_t size)
{
    return counted(library_realloc(ptr, size));
}
#endif

double resident_bytes(void)
{
    malloc_trim(0);
    char line[256] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

typedef struct samples {
    double cpu[MOST_TICKS];
    double wall[MOST_TICKS];
    double allocations[MOST_TICKS];
    double phases[PHASES][MOST_TICKS];
} samples;

static void time_tick(test_world *world, samples *taken, int tick)
{
    uint64_t allocations_before = allocations;
    double cpu_start = cpu_seconds();
    double wall_start = wall_seconds();
    wk_host_update(host_of(world));
    taken->wall[tick] = wall_seconds() - wall_start;
    taken->cpu[tick] = cpu_seconds() - cpu_start;
    taken->allocations[tick] = (double)(allocations - allocations_before);
    const cJSON *laps = json_at(ask(world, "laps"), "laps");
    for (int phase = 0; phase < PHASES; phase++) {
        taken->phases[phase][tick] = cJSON_GetArrayItem(laps, phase)->valuedouble;
    }
}

timing time_world(test_world *world, int warm_up, int ticks)
{
    samples taken;
    timing summary = {0};
    ask(world, "step %d", warm_up);
    double npcs = number_at(ask(world, "stats"), "npcs");
    for (int tick = 0; tick < ticks; tick++) {
        time_tick(world, &taken, tick);
        summary.mean_allocations += taken.allocations[tick] / ticks;
    }
    /* Some may have died on the way. */
    double scale = 1e9 / ((npcs + number_at(ask(world, "stats"), "npcs")) / 2);
    size_t count = (size_t)ticks;
    summary.cost = median(taken.cpu, count) * scale;
    for (int phase = 0; phase < PHASES; phase++) {
        summary.phases[phase] = median(taken.phases[phase], count) * scale;
    }
    summary.median_ms = median(taken.wall, count) * 1000;
    summary.p99_ms = taken.wall[(count - 1) * 99 / 100] * 1000;
    summary.allocations = median(taken.allocations, count);
    return summary;
}

void add_result(const char *measure, const char *figure, const char *beside, const char *target,
                bool met)
{
    const char *verdict = met ? "yes" : "no";
    printf("%s: %s; %s\n", measure, figure, beside);
    fflush(stdout);
    results = text_of("%s| %s | %s | %s | %s | %s |\n", results, measure, figure, beside,
                      target ? target : "", target ? verdict : "");
}

void add_phases(const char *workload, const timing *taken)
{
    phase_rows = text_of("%s| %s |", phase_rows, workload);
    for (int phase = 0; phase < PHASES; phase++) {
        phase_rows = text_of("%s %.0f |", phase_rows, taken->phases[phase]);
    }
    phase_rows = text_of("%s %.0f |\n", phase_rows, taken->cost);
}

void print_tables(void)
{
    if (*results) {
        printf("\n| Measure | Wildkin | Beside | Target | Met |\n|---|---|---|---|---|\n%s",
               results);
        printf("\n| ns per NPC-tick | input | index | think | search | move | apply | tick |\n"
               "|---|---|---|---|---|---|---|---|\n%s",
               phase_rows);
    }
}
