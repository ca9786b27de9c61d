/* The mods that a host runs, and the files that they come from. All of it is since 1.1. */
#ifndef WILDKIN_SERVER_MODS_H
#define WILDKIN_SERVER_MODS_H

#include <wildkin/plugin.h>

/* The registry "mod" has one of these for each running mod, under the name of its first plugin. The
 * host fills it before any plugin starts. */
struct wk_mod {
    WK_DESCRIPTOR_MEMBERS;
    const char *version;
    const char *path; /* the .so, folder or zip, as it was given */
    /* The host's own copy of a folder or zip, as a zip that never changes; NULL for a .so. */
    const char *archive;
};

/* Makes this mod the cause of the failure that the running start or ready is about to report, so
 * that a server can start without it. One that `waits` is tried again after each later load.
 * [serial] */
static inline void wk_blame_mod(wk_plugin *plugin, const wk_mod *mod, bool waits)
{
    plugin->host->blame_mod(plugin, mod, waits);
}

/* A mod's folder or zip, on its way in. The host owns it, and it lasts for the call. */
typedef struct wk_unpacking {
    uint32_t size;
    const char *folder;  /* the mod, if it is a folder: write `archive` from it first */
    const char *archive; /* the mod as a zip */
    const char *target;  /* an absent folder, for defaults.ini and the files of plugins/ */
    wk_arena *arena;     /* for the two results */
    const char *identifier;
    const char *version;
} wk_unpacking;

/* The provider of the service "unpacker" adds the one named "zip". The host starts that plugin and
 * those that it needs for the call alone, with no ready. */
typedef struct wk_unpacker {
    WK_DESCRIPTOR_MEMBERS;
    /* It runs none of the mod's code. A reason given with wk_fail follows the mod's path. */
    wk_status (*unpack)(wk_plugin *plugin, wk_unpacking *job);
} wk_unpacker;

typedef enum wk_place_kind {
    WK_PLACE_OF_PLUGIN,   /* the file or folder of a plugin that runs, or would if it could */
    WK_PLACE_OF_DISABLED, /* that of one which the settings leave out */
    WK_PLACE_OF_MODS      /* a mods folder */
} wk_place_kind;

/* A place that code comes from. The path lasts until the next command. */
typedef struct wk_place {
    const char *path;
    wk_place_kind kind;
} wk_place;

/* Appends a wk_place for each, and gives whether `plugins.watch` is on. The caller frees the list.
 * Once the operators have begun to open. [serial] */
static inline bool wk_list_code_places(wk_plugin *plugin, wk_list *places)
{
    return plugin->host->list_code_places(plugin, places);
}

#endif
