/* The `npc` plugin, and the one header that most mods need. With those below it brings in the
 * host's calls, assets.h, world.h and instruction.h. Start reading at instruction/elements.h. */
#ifndef WILDKIN_NPC_H
#define WILDKIN_NPC_H

#include <wildkin/npc/creatures.h>
#include <wildkin/npc/interaction.h>
#include <wildkin/npc/inventory.h>
#include <wildkin/npc/presentation.h>
#include <wildkin/npc/puppets.h>
#include <wildkin/npc/relations.h>
#include <wildkin/npc/vitals.h>

#endif
