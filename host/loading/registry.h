/* Named registries of descriptors. The host reads only a descriptor's head. */
#ifndef HOST_REGISTRY_H
#define HOST_REGISTRY_H

#include "generation.h"

/* What an entry means to do about another of its name. */
typedef enum claim { CLAIM_NEW, CLAIM_OVERRIDE, CLAIM_WRAP } claim;

/* These two fail by rejecting the plugin. */
const wk_entry *registry_add(hosted_plugin *owner, const char *registry_name,
                             const void *descriptor, claim how);
wk_status registry_add_alias(hosted_plugin *owner, const char *kind, const char *alias,
                             const char *name);
/* Lists a resident's entries in the next generation too. */
wk_status registry_carry_over(generation *next, hosted_plugin *resident);
void registries_free(generation *old);

const wk_entry *registry_find(const generation *current, const char *registry_name,
                              const char *name);
/* A list of wk_entry *, empty if nobody has added to it. */
const wk_list *registry_entries(const generation *current, const char *registry_name);

#endif
