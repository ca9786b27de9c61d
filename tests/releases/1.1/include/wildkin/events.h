/* Every public event of the shipped plugins, with its payload; `wildkin elements` lists them too.
 * Anyone may listen to any of them, without needing the plugin that sends it. An event that has no
 * WK_EVENT_ constant is marked `internal`, and is private to its plugin. */
#ifndef WILDKIN_EVENTS_H
#define WILDKIN_EVENTS_H

#include <wildkin/combat.h>
#include <wildkin/encounter.h>
#include <wildkin/evaluator.h>
#include <wildkin/flock.h>
#include <wildkin/game/reports.h>
#include <wildkin/instruction/roles.h>
#include <wildkin/movement.h>
#include <wildkin/npc.h>
#include <wildkin/transfer.h>

#endif
