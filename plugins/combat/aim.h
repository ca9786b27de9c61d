/* Pointing attacks at things. */
#ifndef COMBAT_AIM_H
#define COMBAT_AIM_H

#include "chain.h"
#include "geometry.h"

#define AIM_TICKS 2 /* this one and the next */

/* Notes in a new chain where it is aimed, and how well. Serial. */
void take_aim(combat *self, wk_entity attacker, const wk_attack *attack, chain *running);

/* Keeps the attacker turned to its attack. Serial. */
void hold_aim(combat *self, wk_entity attacker, chain *running);

/* Whom the head motion Aim was given in this tick or the last; zero for nobody. */
wk_entity aimed_at(const combat *self, const wk_npc *npc);

#endif
