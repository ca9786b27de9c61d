#include "wilds.h"

#include <math.h>

enum { FLOCK_SIZE = 5, BLOCKS_FOR_EACH = 16 };

void populate_wilds(test_world *world, int npcs)
{
    int flocks = npcs / FLOCK_SIZE;
    int side = (int)ceil(sqrt(flocks));
    double spacing = sqrt(FLOCK_SIZE * BLOCKS_FOR_EACH);
    for (int i = 0; i < flocks; i++) {
        int row = i / side;
        int column = i % side;
        bool hunts = (column + 3 * row) % 10 == 0;
        ask(world, "spawn %s %f 0 %f yaw %d flock %d", hunts ? "Wolf" : "Sheep", column * spacing,
            row * spacing, i * 37 % 360, FLOCK_SIZE);
    }
}

static double ground_at(test_world *world, int x, int z)
{
    return number_at(ask(world, "look %d 0 %d", x, z), "ground");
}

/* `command` takes a position, and `rest` follows that. */
static void put(test_world *world, const char *command, int x, int z, const char *rest)
{
    ask(world, "%s %d.5 %g %d.5 %s", command, x, ground_at(world, x, z), z, rest);
}

static void stage_village(test_world *world)
{
    static const char *const commands[] = {
        "fill 10 0 10 14 2 14 Planks",
        "fill 11 0 11 13 1 13 Empty",
        "fill 10 0 12 10 1 12 Door",
        "fill 4 0 18 4 0 18 Chest",
        "spawn Villager 12.5 0 12.5",
        "path round 6 0 6 18 0 6",
        "spawn Guard 6 0 6",
        "fill -12 -4 8 -4 -1 16 Water",
        "spawn Trout -8 -2 12 flock 3",
        "spawner marker Rookery 0 0 -2",
        "spawner suppressor Village 10 0 10",
    };
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++) {
        ask(world, "%s", commands[i]);
    }
}

/* The skeletons cannot get at him, so they all ask for paths. */
static void stage_siege(test_world *world)
{
    enum { BESIEGERS = 12, PATIENCE = 60 };
    double floor = ground_at(world, -60, -60);
    ask(world, "fill -62 %g -62 -58 %g -58 Glass", floor - 1, floor + 6);
    ask(world, "fill -61 %g -61 -59 %g -59 Empty", floor, floor + 2);
    ask(world, "player hermit -59.5 %g -59.5", floor);
    for (int i = 0; i < BESIEGERS; i++) {
        put(world, "spawn Skeleton", -66 + i, -52, "");
    }
    for (int i = 0; i < PATIENCE && number_at(ask(world, "stats"), "paths.waiting") < 2; i++) {
        ask(world, "step 1");
    }
}

void stage_showcase(test_world *world)
{
    stage_village(world);
    put(world, "spawn Sheep", -10, -14, "flock Herd");
    put(world, "spawn Sheep_Armed", -16, -18, "flock 2");
    put(world, "spawn Wolf", -10, -26, "flock Pack");
    put(world, "spawn Summoner", 60, 12, "");
    put(world, "spawn Barrow_King", 60, -8, "as king");
    put(world, "spawner beacon Graveyard", 50, 0, "");
    put(world, "player knight", 60, 2, "");
    put(world, "player runner", 50, -4, "");
    ask(world, "wear knight Armor_Mail");
    ask(world, "wear runner Armor_Mail");
    ask(world, "path road 0 0 0 50 0 -4");
    ask(world, "stroll runner road 5");
    ask(world, "step 50");
    ask(world, "damage king 200 by knight");
    ask(world, "step 30");
    stage_siege(world);
}
