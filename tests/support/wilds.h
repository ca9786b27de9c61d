/* A standard crowd from the showcase pack, for tests and benchmarks. */
#ifndef TESTS_WILDS_H
#define TESTS_WILDS_H

#include "harness.h"

#define WILDS_PACK ("assets.pack=" SOURCE_DIR "/assets/wilds")

/* Spawns `npcs` in flocks of five on a square of flat ground, one NPC to 16 square blocks. Every
 * tenth flock is a wolf pack, and the rest are sheep. */
void populate_wilds(test_world *world, int npcs);

#define HILLS "world.terrain=hills"

/* Fills a world on HILLS with every creature of the showcase, spawners and players, and runs it
 * until fights are under way. Give the world SCARCE_PATHS, and searches will be waiting too. */
void stage_showcase(test_world *world);

#define WILDLIFE "spawning.world=true"
#define SCARCE_PATHS "movement.path_budget=40"

#endif
