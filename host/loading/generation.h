/* One set of started plugins, with all that they have registered. A change builds a new generation
 * beside the running one, so a failure has nothing to undo and no plugin holds a stale pointer. */
#ifndef HOST_GENERATION_H
#define HOST_GENERATION_H

#include "library.h"
#include "state/store.h"

#include <wildkin/server/mods.h>
#include <wildkin/tick.h>

typedef struct generation generation;

typedef enum plugin_stage { STAGE_STARTING, STAGE_READYING, STAGE_RUNNING } plugin_stage;

/* What the guard saw when it cut a plugin short. */
typedef struct fault {
    const char *what;
    wk_call call;
    wk_entity entity;
    const char *story; /* all of it in words, once it has been named */
} fault;

typedef struct hosted_plugin {
    wk_plugin public; /* first, since plugins hold a pointer to it */
    wk_host *host;
    generation *generation;
    library *library; /* NULL for the host's own registrations */
    wk_entry self;    /* what start, ready and stop run as */
    plugin_stage stage;
    bool rejected;    /* it made a call that fails its load */
    wk_list entries;  /* wk_entry * */
    wk_list services; /* service */
    wk_list sections; /* section */
    fault fault;
} hosted_plugin;

typedef struct registry {
    const char *name;
    wk_list entries; /* wk_entry * */
    wk_map by_name;
    wk_map by_other_name; /* of types: "owner:name", and aliases */
} registry;

/* A declared component, and where its rows are. */
typedef struct binding {
    const wk_entry *entry;
    pool *rows;
    bool staged; /* the rows are this generation's own, until it is installed */
} binding;

/* Why a change failed, as far as one plugin is the cause. */
typedef struct blame {
    library *culprit; /* or NULL */
    bool waits;       /* it only lacks something that another plugin may bring */
} blame;

struct generation {
    wk_host *host;
    store *store;
    wk_arena *arena;
    wk_list libraries; /* library *, to be started in this order */
    wk_list replaced;  /* library *, retained: shipped ones that return if their stand-in goes */
    blame blame;
    bool outdated;           /* a mod has turned out to replace a plugin that was started too */
    wk_list plugins;         /* hosted_plugin *, in the order of their needs */
    wk_list registries;      /* registry * */
    wk_list bindings;        /* binding */
    wk_map binding_of_table; /* by the address of its fields: its index, from 1 */
    wk_list systems;         /* wk_entry *, in the order in which they run */
    wk_map routes;           /* by event name: see events.h */
    bool installed;
};

static inline hosted_plugin *plugin_of(wk_plugin *public)
{
    return (hosted_plugin *)public;
}

static inline wk_host *host_of(wk_plugin *public)
{
    return plugin_of(public)->host;
}

generation *generation_create(wk_host *host);

/* These fail as host_fail does, and fill in `blame`. */
wk_status generation_start(generation *next, wk_change why);
wk_status generation_ready(generation *next);
void generation_blame_mod(wk_plugin *caller, const wk_mod *mod, bool waits);

/* Makes a ready generation the running one, and retires the old. */
void generation_install(generation *next);
/* Stops and frees its plugins, but for residents that `survivor`, if any, has too. */
void generation_retire(generation *old, const generation *survivor);

hosted_plugin *generation_find_plugin(const generation *current, const char *name);
/* Appends its libraries and those that they replace, each retained. */
void generation_list_libraries(const generation *current, wk_list *libraries);

/* Fails the plugin's load, if it is loading, with this reason. */
WK_PRINTF(2, 3) wk_status plugin_reject(hosted_plugin *owner, const char *format, ...);

#endif
