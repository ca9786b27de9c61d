/* Dealing with many NPCs at once, from outside. */
#ifndef NPC_CROWDS_H
#define NPC_CROWDS_H

#include <wildkin/plugin.h>

void add_positions(wk_plugin *plugin);
void add_selectors(wk_plugin *plugin);

#endif
