/* Showing a command's JSON reply to a person. The console adds the presenter named "text". */
#ifndef WILDKIN_PRESENTER_H
#define WILDKIN_PRESENTER_H

#include <wildkin/plugin.h>

typedef struct wk_presenter {
    WK_DESCRIPTOR_MEMBERS;
    /* Writes to standard output, with no control character of the reply's own. Serial. */
    void (*present)(wk_plugin *plugin, const char *reply);
} wk_presenter;

#define WK_ADD_PRESENTER(plugin, ...) WK_REGISTER(plugin, "presenter", wk_presenter, __VA_ARGS__)

#endif
