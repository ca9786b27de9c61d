/* A world for each pack that is being edited, in which the open documents stand for their files. */
#include "lsp.h"

#include <stdlib.h>
#include <support/files.h>
#include <support/guests.h>

static lsp_plugin *instance_in(const server *self, wk_host *world)
{
    return wk_guest_plugin(self->plugin, world)->instance;
}

wk_host *open_world(server *self, project *subject)
{
    const lsp_plugin *own = self->plugin->instance;
    wk_list settings = {0};
    for (uint32_t i = 0; i < self->settings.count; i++) {
        pointers_push(&settings, pointer_at(&self->settings, i));
    }
    bool understood = wk_add_pack_settings(own->workspace, subject->root, &settings) == WK_OK;
    wk_host *world = understood ? open_quiet_guest(self->plugin, &settings) : NULL;
    list_free(&settings);
    const char *failure = world ? NULL : wk_take_failure(self->plugin);
    if (failure && (!subject->failure || strcmp(subject->failure, failure) != 0)) {
        show_message(self, arena_format(self->scratch, "Wildkin cannot read %s: %s", subject->root,
                                        failure));
    }
    free(subject->failure);
    subject->failure = failure ? copy_string(failure) : NULL;
    return world;
}

void give_drafts(server *self, wk_host *world)
{
    for (uint32_t i = 0; i < self->documents.count; i++) {
        const document *open = pointer_at(&self->documents, i);
        if (open->is_draft) {
            wk_set_draft(instance_in(self, world)->workspace, open->path, buffer_text(&open->text));
        }
    }
    wk_guest_reset(self->plugin, world, self->plugin->clock->seed);
}

/* The last Server folder counts, since a pack may well lie in a game server's. */
static const char *root_of(wk_arena *arena, const char *path)
{
    const char *end = NULL;
    for (const char *at = strcasestr(path, "/Server/"); at; at = strcasestr(at + 1, "/Server/")) {
        end = at;
    }
    return end && has_extension(path, ".json")
               ? arena_format(arena, "%.*s", (int)(end - path), path)
               : NULL;
}

project *project_of(server *self, const document *open)
{
    const char *root = root_of(self->scratch, open->path);
    for (uint32_t i = 0; root && i < self->projects.count; i++) {
        project *known = pointer_at(&self->projects, i);
        bool shows_it = !open->is_draft && known->world &&
                        wk_pack_file_at(instance_in(self, known->world)->workspace, open->path);
        if (shows_it || strcmp(known->root, root) == 0) {
            return known;
        }
    }
    if (!root || !open->is_draft) {
        return NULL;
    }
    project *added = allocate(sizeof *added);
    added->root = copy_string(root);
    added->world = open_world(self, added);
    added->wants_survey = true;
    pointers_push(&self->projects, added);
    if (added->world) {
        give_drafts(self, added->world);
    }
    return added;
}

/* A document may lie beneath another project than its own, so each hears of every edit. */
void note_edit(server *self)
{
    for (uint32_t i = 0; i < self->projects.count; i++) {
        project *each = pointer_at(&self->projects, i);
        each->is_stale = each->lacks_edits = true;
    }
}

lsp_plugin *current_world(server *self, project *subject)
{
    if (!subject || !subject->world) {
        return NULL;
    }
    if (subject->lacks_edits) {
        give_drafts(self, subject->world);
    }
    subject->lacks_edits = false;
    return instance_in(self, subject->world);
}

void note_disk_change(server *self, const cJSON *parameters)
{
    (void)parameters;
    for (uint32_t i = 0; i < self->projects.count; i++) {
        ((project *)pointer_at(&self->projects, i))->wants_survey = true;
    }
}

void free_project(server *self, project *subject)
{
    if (subject->world) {
        wk_guest_close(self->plugin, subject->world);
    }
    if (subject->arena) {
        arena_destroy(subject->arena);
    }
    list_free(&subject->troubled);
    free(subject->failure);
    free(subject->root);
    free(subject);
}
