/* For authors' tools: packs as files that are being edited, and problems as `check` tells them. The
 * plugin `assets` offers it. Paths are absolute, and lead on through an archive as through a
 * folder. All calls are serial, and all but the first are for a world, from ready on. Since 1.1. */
#ifndef WILDKIN_ASSETS_WORKSPACE_H
#define WILDKIN_ASSETS_WORKSPACE_H

#include <wildkin/assets.h>
#include <wildkin/command.h>

typedef struct wk_workspace wk_workspace;

typedef struct wk_location {
    const char *path;
    uint32_t line;   /* from 1; zero for a whole file or pack */
    uint32_t column; /* from 1, in characters */
} wk_location;

typedef struct wk_diagnostic {
    uint32_t size; /* sizeof(wk_diagnostic) */
    wk_level level;
    const char *code;
    const char *message;
    wk_location where;
    const wk_location *trail; /* the references that led there, the nearest first */
    uint32_t trail_length;
} wk_diagnostic;

/* A file of a pack. Members are only ever appended. */
typedef struct wk_pack_file {
    const char *path;
    const char *pack; /* the path of its pack's folder or archive */
    const wk_entry *kind;
    const wk_json *root; /* as from wk_asset_file */
    const char *text;    /* in UTF-8, with plain line feeds */
    bool checked;        /* a pack that the tool was asked about holds or patches it */
} wk_pack_file;

typedef void wk_diagnostic_fn(void *context, const wk_diagnostic *told);

/* Private: call the wrappers. */
typedef struct wk_workspace_table {
    wk_status (*pack_settings)(wk_workspace *, const char *location, wk_list *settings);
    const char *(*pack_at)(wk_workspace *, uint32_t index);
    const wk_pack_file *(*file_of)(wk_workspace *, const wk_source *);
    const wk_pack_file *(*file_at)(wk_workspace *, const char *path);
    bool (*set_draft)(wk_workspace *, const char *path, const char *text);
    bool (*check)(wk_workspace *, const char *path, wk_diagnostic_fn *, void *context);
    bool (*is_silenced)(wk_workspace *, const char *code);
    void (*print)(wk_workspace *, const wk_diagnostic *, const char *format, bool colour);
    void (*put)(wk_workspace *, const wk_diagnostic *, wk_reply *);
    const char *(*unusable)(wk_workspace *);
} wk_workspace_table;

struct wk_workspace {
    const wk_workspace_table *table; /* private */
};

/* It lasts until the caller stops. NULL, as for wk_service, unless the caller needs `assets`.
 * [serial] */
static inline wk_workspace *wk_workspace_service(wk_plugin *plugin)
{
    return (wk_workspace *)wk_service(plugin, "workspace", 1);
}

/* Appends to a list of strings the settings with which `check` opens a guest for this pack: those
 * of its wildkin.ini that load no code, and the pack itself. Such a guest collects problems, and
 * logs none. The strings last until the caller stops. A bad file fails as wk_fail does. [serial] */
static inline wk_status wk_add_pack_settings(wk_workspace *workspace, const char *location,
                                             wk_list *settings)
{
    return workspace->table->pack_settings(workspace, location, settings);
}

/* Why a pack could not be read at all, as a guest opens without it; otherwise NULL. It lasts until
 * the caller stops. [serial] */
static inline const char *wk_unusable_pack(wk_workspace *workspace)
{
    return workspace->table->unusable(workspace);
}

/* The packs' paths in the order of loading, Wildkin's own first; NULL past the end. [serial] */
static inline const char *wk_pack_at(wk_workspace *workspace, uint32_t index)
{
    return workspace->table->pack_at(workspace, index);
}

/* The file in which a value stands, parsed; it lasts until the caller stops. NULL for a source that
 * is no file. [serial] */
static inline const wk_pack_file *wk_pack_file_of(wk_workspace *workspace, const wk_source *source)
{
    return workspace->table->file_of(workspace, source);
}

/* Likewise by path, even if another pack's file hides it. [serial] */
static inline const wk_pack_file *wk_pack_file_at(wk_workspace *workspace, const char *path)
{
    return workspace->table->file_at(workspace, path);
}

/* Has a copy of `text` stand for the file, which need not exist yet. Nothing is written. Reset the
 * guest before any other use of it but another draft. False if no kind of asset is read from that
 * path. [serial] */
static inline bool wk_set_draft(wk_workspace *workspace, const char *path, const char *text)
{
    return workspace->table->set_draft(workspace, path, text);
}

/* Checks one file or, with a NULL path, all as `check` does. Visits every warning and
 * error that the world has met since it was opened or reset; each lasts for the visit. False if a
 * role that it checked is broken. Reset a guest that has been played in first, since it has not
 * read its files by the game's rules. [serial] */
static inline bool wk_check_files(wk_workspace *workspace, const char *path,
                                  wk_diagnostic_fn *visit, void *context)
{
    return workspace->table->check(workspace, path, visit, context);
}

/* Whether the settings leave this code out. [serial] */
static inline bool wk_is_silenced(wk_workspace *workspace, const char *code)
{
    return workspace->table->is_silenced(workspace, code);
}

/* Writes it to standard output as `check` would, in the format "text" or "github". [serial] */
static inline void wk_print_diagnostic(wk_workspace *workspace, const wk_diagnostic *told,
                                       const char *format, bool colour)
{
    workspace->table->print(workspace, told, format, colour);
}

/* Writes the keys of one of check's "diagnostics" into the open object. [serial] */
static inline void wk_put_diagnostic(wk_workspace *workspace, const wk_diagnostic *told,
                                     wk_reply *reply)
{
    workspace->table->put(workspace, told, reply);
}

#endif
