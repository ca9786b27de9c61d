/* Binds the components that a generation declares to the store's pools. */
#ifndef HOST_COMPONENTS_H
#define HOST_COMPONENTS_H

#include "loading/generation.h"

/* Data whose layout has changed is migrated into a copy, which the store takes only on commit. */
wk_component *components_add(hosted_plugin *owner, const wk_component_type *type);
void components_commit(generation *installed);
void components_discard(generation *old);
/* The declaration that has this name, or had it; NULL for none. */
const wk_entry *components_find(const generation *current, const char *name);

#endif
