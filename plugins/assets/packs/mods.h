#ifndef ASSETS_PACKS_MODS_H
#define ASSETS_PACKS_MODS_H

#include "packs/library.h"

/* It changes when a mod with a pack arrives, is upgraded or leaves. */
uint64_t key_of_mod_packs(wk_plugin *plugin);

/* Adds the running mods' packs. One that these lists of wk_text name too is read where it lies. */
wk_status add_mod_packs(loading *load, const wk_list *packs, const wk_list *checked);

/* Fails, and blames the mod, if its manifest asks for what is absent or of another version. */
wk_status require_dependencies(wk_plugin *plugin, const library *lib);

#endif
