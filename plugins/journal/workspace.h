/* The world of a replay, and the scratch folder that holds the packs and mods which it runs. What
 * fails here fails as wk_fail does. */
#ifndef JOURNAL_WORKSPACE_H
#define JOURNAL_WORKSPACE_H

#include "files.h"
#include "format.h"

#include <wildkin/server/observer.h>
#include <wildkin/server/tool.h>

typedef struct workspace {
    wk_plugin *plugin;
    wk_arena *arena;
    char *folder;
    wk_host *world;     /* NULL until the journal's beginning has been read */
    wk_map blobs;       /* journal_record *, by key */
    wk_list described;  /* record: what has been said of the world since its last change */
    wk_list inputs;     /* unpacked_input */
    uint32_t mod_count; /* for their files' names */
} workspace;

wk_status open_workspace(workspace *self, wk_plugin *plugin);
void close_workspace(workspace *self);

wk_status keep_blob(workspace *self, journal_record blob);
void describe_world(workspace *self, journal_record fact);
/* Opens the world or changes it, as the record and the facts before it say. */
wk_status change_world(workspace *self, journal_record change);

const char *text_of(workspace *self, journal_record written);

#endif
