/* Commands for an editor of packs: their problems as they lie on disk, and their role files. */
#ifndef ASSETS_EDITING_EDITING_H
#define ASSETS_EDITING_EDITING_H

#include "instance.h"

/* A role file as it would be after an edit. */
typedef struct draft {
    const char *id;
    const char *text;
} draft;

/* review.c */
void add_review(wk_plugin *plugin);
/* Fails, as wk_fail does, if the draft has an error or would cause one in another file. */
wk_status review_draft(assets_instance *self, const draft *edited);
/* The packs may have changed on disk, so the next `pack problems` must look again. */
void forget_review(assets_instance *self);
/* The instance keeps the library of `previous`, and so the reason why it could not be renewed. */
void inherit_refusal(assets_instance *self, const assets_instance *previous);

/* workspace.c */
void add_workspace(wk_plugin *plugin);
void free_old_drafts(assets_instance *self);

/* role_files.c */
void add_role_files(wk_plugin *plugin);
/* NULL when there is none. */
pack_file *role_file_named(const assets_instance *self, const char *id);

#endif
