/* Who gets the name of a type that several plugins add: the rules of <wildkin/types.h>. */
#ifndef HOST_TYPE_NAMES_H
#define HOST_TYPE_NAMES_H

#include "registry.h"

bool holds_types(const char *registry_name);
/* Makes the entry known by its names. False, with the reason as host_fail gives it. */
bool name_type(generation *current, registry *kind, wk_entry *entry, claim how);
wk_status alias_type(hosted_plugin *owner, registry *kind, const char *alias, const char *name);

#endif
