/* The sub-commands that this plugin adds to the `wildkin` program. */
#ifndef ASSETS_TOOLS_TOOLS_H
#define ASSETS_TOOLS_TOOLS_H

#include <wildkin/server/tool.h>

void add_elements_tool(wk_plugin *plugin);
void add_schema_tool(wk_plugin *plugin);

#endif
