/* `wildkin replay`. */
#ifndef JOURNAL_REPLAY_H
#define JOURNAL_REPLAY_H

#include <wildkin/plugin.h>

void add_replay_tool(wk_plugin *plugin);

#endif
