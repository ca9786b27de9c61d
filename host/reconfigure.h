/* `config reload`, and which settings it can change. */
#ifndef HOST_RECONFIGURE_H
#define HOST_RECONFIGURE_H

#include "core.h"

void add_config_command(wk_plugin *self);

bool is_resident_section(const wk_host *host, const char *section_name);
bool needs_restart(const wk_host *host, const char *section_name, const char *key);

/* The value as its reader gets it: a path is resolved against the place where it was written. */
const char *resolved_value(const wk_host *host, wk_arena *arena, const setting *written);

#endif
