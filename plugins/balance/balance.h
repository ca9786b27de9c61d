/* What the files of the `balance` plugin share. */
#ifndef BALANCE_BALANCE_H
#define BALANCE_BALANCE_H

#include <support/containers.h>
#include <wildkin/assets/workspace.h>
#include <wildkin/combat.h>
#include <wildkin/instruction/outline.h>

typedef struct balance_plugin {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_workspace *workspace;
    wk_world *world;
    wk_instructions *instructions;
    wk_outlines *outlines;
    wk_npcs *npcs;
    wk_combat *combat;
    wk_component *fighters;
    wk_name bare_hands;
    struct duel *duel; /* in a guest, while one is being fought */
} balance_plugin;

/* fighter.c */
void add_fighters(wk_plugin *plugin);
/* Has the player go for `target`, and after it for whoever attacks them. */
void begin_fighting(balance_plugin *self, wk_entity player, wk_entity target);

/* tool.c */
void add_balance_tool(wk_plugin *plugin);

#endif
