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
