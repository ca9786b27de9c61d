/* Decides from its bytes alone whether a file can be a plugin, before any of its code runs. */
#ifndef HOST_ELF_CHECK_H
#define HOST_ELF_CHECK_H

#include <support/containers.h>

#define PLUGIN_ENTRY_SYMBOL "wk_plugin_entry"

/* On refusal, `problem` gets words that follow the file's name. */
bool check_elf(const char *path, uint32_t *sdk_minor, buffer *problem);

/* Edits a copy that has passed. g++ marks inline variables and the statics of inline functions as
 * unique in the process, so a new build would run with the old one's. */
void weaken_unique_symbols(const char *path);

#endif
