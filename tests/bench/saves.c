#include "bench.h"
#include "wilds.h"

#include <stdio.h>
#include <sys/stat.h>

enum { ROUNDS = 5 };

static double milliseconds_for(test_world *world, const char *command, const char *file)
{
    double start = wall_seconds();
    ask(world, "%s %s", command, file);
    return (wall_seconds() - start) * 1000;
}

/* An autosave pauses the world only for the copy, which a save by command makes in the same way. */
static void measure(int npcs)
{
    const char *file = text_of("%s/world.db", scratch_folder());
    test_world *world = open_world(WILDS_PACK);
    populate_wilds(world, npcs);
    ask(world, "step 90");
    double pauses[ROUNDS];
    double saves[ROUNDS];
    double loads[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        saves[i] = milliseconds_for(world, "save", file);
        pauses[i] = number_at(ask(world, "stats"), "saves.last_pause_ms");
        loads[i] = milliseconds_for(world, "load", file);
    }
    struct stat info;
    stat(file, &info);
    printf("%6d NPCs: pause %.1f ms, whole save %.0f ms, load %.0f ms, file %.1f MB\n", npcs,
           median(pauses, ROUNDS), median(saves, ROUNDS), median(loads, ROUNDS),
           (double)info.st_size / 1e6);
    close_world(world);
}

void bench_saves(void)
{
    measure(10000);
    measure(30000);
    measure(100000);
}
