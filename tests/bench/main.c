#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct benchmark {
    const char *name;
    void (*run)(void);
    const char *help;
} benchmark;

static const benchmark benchmarks[] = {
    {"tree", bench_tree, "10,000 NPCs choosing among 32 actions, beside a C switch"},
    {"crowd", bench_crowd, "10,000 walkers with separation, beside DetourCrowd"},
    {"flock", bench_flock, "100,000 in flocks of 8, beside a plain C loop"},
    {"wilds", bench_wilds, "100,000 sheep and wolves on hills: cost, threads, memory"},
    {"threads", bench_threads, "the same, on 1, 2, 4... threads, up to one for each core"},
    {"crush", bench_crush, "2,000 in one pen, and one flock of 1,000"},
    {"animals", bench_animals, "10,000 of the base pack's animals"},
    {"kinds", bench_kinds, "the memory of 300 kinds of base pack role"},
    {"checking", bench_checking, "`check` on a pack, on ten times its roles, and past its limits"},
    {"authors", bench_authors, "`probe`, `diff`, `balance` and `lsp` over the base pack"},
    {"clients", bench_clients, "10,000 NPCs with fifty HTTP clients, one of which never reads"},
    {"commands", bench_commands, "how late each command makes a tick of a server with 10,000 NPCs"},
    {"inspector", bench_inspector, "10,000 NPCs with and without an open inspector"},
    {"phases", bench_phases, "10,000 sheep and wolves: ns per NPC-tick, by phase"},
    {"reload", bench_reload, "how long a reload pauses 10,000 NPCs"},
    {"saves", bench_saves, "what saving and loading cost, as the world grows"},
    {"paths", bench_paths, "path nodes a second, on hills"},
    {"walkers", bench_walkers, "10,000 walkers with separation, on the flat and on hills"},
};

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double cpu_seconds(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

static void run(const benchmark *chosen)
{
    printf("\n== %s: %s\n", chosen->name, chosen->help);
    chosen->run();
    fflush(stdout);
}

static bool run_named(const char *name)
{
    for (size_t i = 0; i < WK_COUNT(benchmarks); i++) {
        if (strcmp(benchmarks[i].name, name) == 0) {
            run(&benchmarks[i]);
            return true;
        }
    }
    fprintf(stderr, "There is no benchmark \"%s\". There are:\n", name);
    for (size_t i = 0; i < WK_COUNT(benchmarks); i++) {
        fprintf(stderr, "  %-10s %s\n", benchmarks[i].name, benchmarks[i].help);
    }
    return false;
}

int main(int count, char **names)
{
    for (size_t i = 0; count == 1 && i < WK_COUNT(benchmarks); i++) {
        run(&benchmarks[i]);
    }
    for (int i = 1; i < count; i++) {
        if (!run_named(names[i])) {
            return 2;
        }
    }
    print_tables();
    return 0;
}
