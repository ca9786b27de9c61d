/* Files that shape a world, so that a journal can keep them for its replay. */
#ifndef WILDKIN_INPUT_H
#define WILDKIN_INPUT_H

#include <wildkin/plugin.h>

/* `path` is relative to the input's folder, or "" for an input that is one file. */
typedef void wk_file_fn(void *context, const char *path, const void *bytes, size_t size);

/* `name` is a path exactly as a setting gave it. In a replay that setting names a copy, which holds
 * just the files that `each_file` visited. */
typedef struct wk_input {
    WK_DESCRIPTOR_MEMBERS;
    /* Visits each file with the bytes that the plugin read, whatever the disk has now. Serial. */
    void (*each_file)(wk_plugin *plugin, const char *name, wk_file_fn *visit, void *context);
} wk_input;

#define WK_ADD_INPUT(plugin, ...) WK_REGISTER(plugin, "input", wk_input, __VA_ARGS__)

#endif
