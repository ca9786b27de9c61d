/* The files that the editor has open, and copies of those that it could not open by itself. */
#include "lsp.h"

#include <limits.h>
#include <stdlib.h>
#include <support/files.h>
#include <support/text.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 16 << 20 };

/* An archive's file is copied to its own path under this folder. */
static const char *folder_of_copies(wk_arena *arena)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return cache && *cache ? arena_format(arena, "%s/wildkin/archives", cache)
                           : arena_format(arena, "%s/.cache/wildkin/archives", home ? home : "");
}

const char *uri_of_file(const server *self, const char *path, const char *text)
{
    const document *open = document_at(self, path);
    if (open || access(path, F_OK) == 0) {
        return open ? open->uri : uri_of_path(self->scratch, path);
    }
    const char *copy = arena_format(self->scratch, "%s%s", folder_of_copies(self->scratch), path);
    if (strstr(path, "/../")) {
        return NULL;
    }
    unlink(copy);
    bool written = write_text_file(copy, text) && chmod(copy, S_IRUSR) == 0;
    return written ? uri_of_path(self->scratch, copy) : NULL;
}

/* Packs are known by their real paths. The file, and the folders nearest to it, need not exist. */
static const char *real_path_of(wk_arena *arena, const char *path)
{
    char real[PATH_MAX];
    char *folder = arena_string(arena, path);
    for (char *slash = strrchr(folder, '/'); slash && slash > folder;
         slash = strrchr(folder, '/')) {
        *slash = '\0';
        if (realpath(folder, real)) {
            return arena_format(arena, "%s%s", real, path + strlen(folder));
        }
    }
    return path;
}

document *find_document(const server *self, const cJSON *parameters)
{
    const char *uri = string_in(field_in(parameters, "textDocument"), "uri");
    for (uint32_t i = 0; uri && i < self->documents.count; i++) {
        document *open = pointer_at(&self->documents, i);
        if (strcmp(open->uri, uri) == 0) {
            return open;
        }
    }
    return NULL;
}

document *document_at(const server *self, const char *path)
{
    for (uint32_t i = 0; i < self->documents.count; i++) {
        document *open = pointer_at(&self->documents, i);
        if (strcmp(open->path, path) == 0) {
            return open;
        }
    }
    return NULL;
}

static void take_edit(server *self, document *open, const cJSON *parameters)
{
    open->version = cJSON_GetNumberValue(field_in(field_in(parameters, "textDocument"), "version"));
    open->edited = open->is_draft;
    pointers_remove(&self->documents, open);
    pointers_push(&self->documents, open);
    note_edit(self);
}

static document *add_document(server *self, const char *uri, const char *path)
{
    const char *copies = folder_of_copies(self->scratch);
    document *open = allocate(sizeof *open);
    open->is_draft = strncmp(path, copies, strlen(copies)) != 0;
    open->uri = copy_string(uri);
    open->path =
        copy_string(open->is_draft ? real_path_of(self->scratch, path) : path + strlen(copies));
    pointers_push(&self->documents, open);
    return open;
}

void open_document(server *self, const cJSON *parameters)
{
    const cJSON *item = field_in(parameters, "textDocument");
    const char *path = path_of_uri(self->scratch, string_in(item, "uri"));
    if (!path || !string_in(item, "text")) {
        return;
    }
    document *open = find_document(self, parameters);
    open = open ? open : add_document(self, string_in(item, "uri"), path);
    buffer_truncate(&open->text, 0);
    buffer_add(&open->text, string_in(item, "text"));
    project_of(self, open);
    take_edit(self, open, parameters);
}

static void apply_change(document *open, const cJSON *range, const char *replacement)
{
    const char *text = buffer_text(&open->text);
    span old = {0, open->text.length};
    if (cJSON_IsObject(range)) {
        old = (span){offset_of_position(text, field_in(range, "start")),
                     offset_of_position(text, field_in(range, "end"))};
    }
    buffer changed = {0};
    buffer_append(&changed, text, old.start);
    buffer_add(&changed, replacement);
    buffer_add(&changed, text + (old.end > old.start ? old.end : old.start));
    buffer_free(&open->text);
    open->text = changed;
}

void change_document(server *self, const cJSON *parameters)
{
    document *open = find_document(self, parameters);
    const cJSON *changes = field_in(parameters, "contentChanges");
    if (!open || !cJSON_IsArray(changes)) {
        return;
    }
    for (const cJSON *each = changes->child; each; each = each->next) {
        if (string_in(each, "text")) {
            apply_change(open, field_in(each, "range"), string_in(each, "text"));
        }
    }
    take_edit(self, open, parameters);
}

void free_document(document *open)
{
    free(open->uri);
    free(open->path);
    buffer_free(&open->text);
    free_problems(&open->problems);
    free(open);
}

void close_document(server *self, const cJSON *parameters)
{
    document *open = find_document(self, parameters);
    if (!open) {
        return;
    }
    /* What was not saved is gone, for the files that use this one too. */
    const char *unused = NULL;
    char *saved = open->is_draft ? text_read_file(open->path, LARGEST_FILE, &unused) : NULL;
    if (saved) {
        apply_change(open, NULL, saved);
        take_edit(self, open, parameters);
        for (uint32_t i = 0; i < self->projects.count; i++) {
            current_world(self, pointer_at(&self->projects, i));
        }
    }
    free(saved);
    clear_diagnostics(self, open->uri);
    note_disk_change(self, NULL);
    pointers_remove(&self->documents, open);
    free_document(open);
}
