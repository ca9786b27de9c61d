/* `config reload`. */
#ifndef HOST_RECONFIGURE_H
#define HOST_RECONFIGURE_H

#include "core.h"

void add_config_command(wk_plugin *self);

#endif
