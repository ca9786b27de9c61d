/* Decides from its bytes alone whether a file can be a plugin, before any of its code runs. */
#ifndef HOST_ELF_CHECK_H
#define HOST_ELF_CHECK_H

#include <support/containers.h>

#define PLUGIN_ENTRY_SYMBOL "wk_plugin_entry"

/* On refusal, `problem` gets words that follow the file's name. */
bool check_elf(const char *path, buffer *problem);

#endif
