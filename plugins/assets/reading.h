/* Which packs a library is read from, and reading them ahead of a reload. */
#ifndef ASSETS_READING_H
#define ASSETS_READING_H

#include "instance.h"

/* Opens the packs that the settings and the mods name. Fails as wk_fail does. */
wk_status find_packs(const assets_instance *self, loading *load);

/* Where the world can tick meanwhile, the packs are read before a refresh begins. */
void add_read_ahead(wk_plugin *plugin);
/* In `ready`: what the previous instance has read, if those are the packs now wanted; or NULL. */
library *library_read_ahead(const assets_instance *self);
void drop_read_ahead(assets_instance *self);

#endif
