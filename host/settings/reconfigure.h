/* `config reload`, and which settings it can change. */
#ifndef HOST_RECONFIGURE_H
#define HOST_RECONFIGURE_H

#include "core.h"

void add_config_command(wk_plugin *self);

bool is_resident_section(const wk_host *host, const char *section_name);
bool needs_restart(const wk_host *host, const char *section_name, const char *key);

/* NULL when no running plugin reads it. */
const wk_field *field_of_setting(const wk_host *host, const setting *written);

#endif
