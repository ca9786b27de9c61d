/* The world of a replay, and the scratch folder that holds the packs and mods which it runs. What
 * fails here fails as wk_fail does. */
#ifndef JOURNAL_STAGE_H
#define JOURNAL_STAGE_H

#include "files.h"
#include "format.h"

#include <wildkin/server/observer.h>
#include <wildkin/server/tool.h>

typedef struct stage {
    wk_plugin *plugin;
    wk_arena *arena;
    char *folder;
    wk_host *world;     /* NULL until the journal's beginning has been read */
    wk_map blobs;       /* journal_record *, by key */
    wk_list described;  /* record: what has been said of the world since its last change */
    wk_list inputs;     /* staged_input */
    uint32_t mod_count; /* for their files' names */
} stage;

wk_status open_stage(stage *self, wk_plugin *plugin);
void close_stage(stage *self);

wk_status keep_blob(stage *self, journal_record blob);
void describe_world(stage *self, journal_record fact);
/* Opens the world or changes it, as the record and the facts before it say. */
wk_status change_world(stage *self, journal_record change);

const char *text_of(stage *self, journal_record written);

#endif
