/* Named registries of descriptors. The host reads only a descriptor's head. */
#ifndef HOST_REGISTRY_H
#define HOST_REGISTRY_H

#include "generation.h"

/* Gives NULL after rejecting the plugin. */
const wk_entry *registry_add(hosted_plugin *owner, const char *registry_name,
                             const void *descriptor);
/* Lists a resident's entries in the next generation too. */
wk_status registry_carry_over(generation *next, hosted_plugin *resident);
void registries_free(generation *old);

const wk_entry *registry_find(const generation *current, const char *registry_name,
                              const char *name);
/* A list of wk_entry *, empty if nobody has added to it. */
const wk_list *registry_entries(const generation *current, const char *registry_name);

#endif
