/* The settings that define a world are state: a component "settings:SECTION" of the world's entity,
 * which saves and journals carry like any other. */
#ifndef HOST_WORLD_SETTINGS_H
#define HOST_WORLD_SETTINGS_H

#include "loading/generation.h"

/* `record` holds the section as the plugin has just read it. Its fields that are `defines_world`
 * get the world's own values, or become those. */
wk_status bind_world_settings(hosted_plugin *reader, void *record);

/* Warns if the settings give another seed than the restored world has. */
void warn_of_other_seed(wk_host *host);

#endif
