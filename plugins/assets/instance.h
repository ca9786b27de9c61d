/* One instance of the plugin: what its parts share. */
#ifndef ASSETS_INSTANCE_H
#define ASSETS_INSTANCE_H

#include "asset_tables.h"
#include "packs/library.h"
#include "problems.h"

#include <pthread.h>
#include <wildkin/assets/workspace.h>
#include <wildkin/command.h>

typedef struct assets_settings {
    wk_list packs;   /* wk_text */
    wk_list checked; /* wk_text */
    wk_text game;
} assets_settings;

typedef struct check_settings {
    wk_list silenced; /* wk_text */
    wk_text baseline;
} check_settings;

typedef struct assets_instance {
    wk_assets service;
    wk_workspace workspace;
    wk_plugin *plugin;
    assets_settings settings;
    check_settings check_settings;
    library *library;
    library *read_ahead; /* for the next instance; see reading.h */
    asset_table *tables; /* one for each asset kind, by its entry's index */
    uint32_t table_count;
    wk_map declared_types; /* by kind and name, and by name alone; fixed in ready */
    uint32_t revision;     /* rises with every change, and every attempt to reload the packs */
    wk_reply *review;      /* the answer to `pack problems` in this revision, once asked for */
    const char *review_text;
    wk_list old_drafts; /* of wk_arena *: those that have been replaced in this instance's time */
    bool is_reloading;
    char *refusal; /* of the last `pack reload`, until the packs are read anew */

    /* An asset may be first used on any thread, and reading one may read others. So this lock is
     * recursive, and covers parsing, `plugin->arena` and all that follows. */
    pthread_mutex_t lock;
    nesting nesting;
    problem_set problems;

    /* Only `check`, which has one thread, uses these. */
    file_usage *usage;    /* of the file at hand */
    wk_list dependencies; /* dependency */
    wk_list unknown_uses; /* unknown_use */
    wk_map used_names;    /* see reader/unused_parameters.c */
    wk_map client_names;  /* see check/client_names.c */
} assets_instance;

static inline assets_instance *instance_of(wk_assets *service)
{
    return (assets_instance *)service;
}

static inline wk_plugin *plugin_of(const wk_reader *reader)
{
    return instance_of(reader->assets)->plugin;
}

#endif
