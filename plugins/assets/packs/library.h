/* The packs as they were when read. Successive instances of the plugin share one library, so a
 * change of code costs no reading and never meets a half-edited file. */
#ifndef ASSETS_PACKS_LIBRARY_H
#define ASSETS_PACKS_LIBRARY_H

#include "packs/store.h"
#include "json/document.h"

#define SOURCE_TREE_ROOT "src/main/resources/"
#define LAYOUT_HINT                                                                                \
    "a pack holds manifest.json and Server/ at its top, with roles under Server/NPC/Roles/"

typedef struct pack pack;

typedef struct pack_file {
    document document;
    const pack *pack;
    wk_name id;            /* zero until an asset table has needed it */
    file_contents as_read; /* parsing replaces the document's text */
    struct pack_file *read_before;
    struct pack_file *replaced; /* the earlier file with its id, which it hides */
    struct patch_use *patches;  /* in the order of applying */
    const wk_json *patched;     /* what readers get in place of the document's root, or NULL */
} pack_file;

/* A file that `check` was given, in place of its whole pack. */
typedef struct chosen_file {
    const char *path; /* from the pack's location */
    struct chosen_file *next;
} chosen_file;

struct pack {
    const char *given;    /* the path by which it was first added */
    const char *location; /* the folder or archive */
    const char *root;     /* within it, the folder of the manifest and of Server */
    const char *name;
    const char *identifier; /* "Group:Name"; NULL without a manifest that gives both */
    const char *mod;        /* the name of the mod that it came with, or NULL */
    bool checked;           /* `check` reports on it */
    chosen_file *chosen;    /* and, unless NULL, on these files alone */
    bool usable;
    bool in_set;         /* it was found in a folder of packs, where not all need be for us */
    bool for_game;       /* its manifest does not say "Target": "Wildkin" */
    bool is_game;        /* it is the game's own */
    uint32_t files_read; /* how many of its files some kind reads */
    pack_file *last_read;
    pack_file manifest;
    pack_file itself; /* stands for the whole pack in problems that have no file */

    /* While it is open. */
    store *store;
    wk_list files; /* stored_file, by path: every JSON file under Server */
};

/* The files of one folder, from all packs: the winner for each id, in order of id. */
typedef struct file_table {
    const char *folder;
    pack_file **files;
    uint32_t count;
    struct file_table *next;
} file_table;

typedef struct library {
    uint32_t users;
    wk_arena *arena;
    wk_list packs; /* pack *, in the order of loading */
    file_table *file_tables;
    wk_list patches;                  /* patch *, in the order of applying */
    const file_table *patched_tables; /* the newest that has met them; the rest follow it */
    uint64_t patch_steps;
    size_t bytes;
    uint64_t mods_key;       /* see mods.h */
    bool has_game;           /* the game's own pack is loaded, and no pack lacks a dependency */
    diagnostic *diagnostics; /* about packs, rather than the text of a file */
    wk_map by_source;        /* the address of a wk_source gives its pack_file */
    wk_map logged;           /* the keys of problems that the log has heard */
    wk_map drafts;   /* the address of a pack_file gives the arena of the text that stands for it */
    wk_map near_ids; /* a wk_suggestion by file table and missing id, since one is slow to find */
} library;

/* One spell of reading packs into a library. */
typedef struct loading {
    wk_plugin *plugin;
    library *library;
    wk_arena *scratch;
    bool overflowed; /* the library passed its limit, so file tables now come out empty */
} loading;

library *create_library(wk_plugin *plugin);
void release_library(wk_plugin *plugin, library *lib);

loading begin_loading(wk_plugin *plugin, library *lib);
void end_loading(loading *load);

/* Adds a pack, each in a folder of packs, or for `check` the pack around a file, unless it is
 * there. Fails, as wk_fail does, for one that a server cannot use. */
wk_status add_pack(loading *load, const char *location, bool checked);
/* Puts dependencies first, and otherwise keeps the order of adding. */
void order_packs(loading *load);
/* Reads the bytes of a folder under Server/ from every pack, unless they have been. */
const file_table *read_file_table(loading *load, const char *folder);
/* Notes checked packs whose files lie where no file table looks. */
void note_misplaced_files(loading *load);

/* Puts a file that no pack holds yet in its file table. NULL if no table reads that folder. */
pack_file *add_empty_file(wk_plugin *plugin, library *lib, const pack *owner, const char *path);

const file_table *find_file_table(const library *lib, const char *folder);
/* The index of the id's file; negative when absent. */
int64_t find_file_index(const file_table *files, const char *id);
/* NULL for a source that is no file of the library. */
const pack_file *file_of(wk_plugin *plugin, const library *lib, const wk_source *source);

/* How much of a file's whole path is that of its pack; zero if it lies in none. */
size_t length_of_pack_path(const char *path);
/* Whether `check` reports on the file. */
bool is_checked(const pack_file *file);
/* The game's Assets.zip in or under the folder of its installation; NULL if there is none. */
const char *find_game_pack(wk_plugin *plugin, wk_arena *arena, const char *folder);

/* For the files of this folder. */
wk_status add_one_pack(loading *load, const char *location, bool checked, pack **added);
/* Whether Server/ is in the folder, or under its src/main/resources. */
bool holds_server(store *from, const char *folder);
/* The same, or it has a manifest. */
bool holds_pack(store *from, const char *folder);
/* The same, of this folder or of one directly in it. */
bool wraps_pack(store *from, const char *folder);
bool open_pack(loading *load, pack *opened);
void read_pack_file(loading *load, pack *owner, const stored_file *stored, pack_file *file);
void read_manifest(loading *load, pack *owner);
/* The thing of this name, in any letter case, directly in `folder`; its path is NULL if absent. */
stored_file find_child(store *from, const char *folder, const char *name);
/* A NULL place means the whole pack. */
WK_PRINTF(6, 7)
void note_on_pack(loading *load, const pack *about, const wk_json *place, wk_level level,
                  const char *code, const char *format, ...);

#endif
