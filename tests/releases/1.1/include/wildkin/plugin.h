/* What a plugin is, and how it adds to registries and finds services.
 *
 * Life cycle. Loading, unloading or reloading anything starts every plugin afresh beside the
 * running ones: `start` on each in the order of their needs, then `ready` on each. If one fails,
 * the new ones are stopped and nothing has changed. Otherwise they take over between two ticks
 * and the old ones are stopped. So a pointer got in start or ready holds until stop, and no plugin
 * ever rebinds by hand. In return: keep what must last in components, and no mutable globals. */
#ifndef WILDKIN_PLUGIN_H
#define WILDKIN_PLUGIN_H

#include <wildkin/detail/host_table.h>

/* Why the plugins are being started. Every change starts all of them afresh. */
typedef enum wk_change {
    WK_CHANGE_FIRST,   /* the host is opening */
    WK_CHANGE_CODE,    /* a plugin is loaded or reloaded */
    WK_CHANGE_REMOVAL, /* a plugin is unloaded or has faulted; nobody may refuse this */
    WK_CHANGE_REFRESH, /* files are to be read again */
    WK_CHANGE_RESTORE  /* the state was replaced by a saved one */
} wk_change;

/* Facts about the host, which it keeps up to date. A restore changes the tick and the seed. */
typedef struct wk_clock {
    uint64_t tick; /* ticks completed */
    uint64_t seed;
    uint32_t workers; /* threads that may run a phase; at least 1 */
    uint32_t faults;  /* how often a plugin has crashed or hung since the host opened */
    bool serving;     /* a server, as `wildkin run` is; not a batch, a tool or a test */
} wk_clock;

/* One plugin in one host, from start to stop. The host owns it; treat it as read-only. */
struct wk_plugin {
    const wk_host_table *host; /* private */
    const wk_clock *clock;
    const char *name;
    void *instance;  /* `instance_size` zeroed bytes, for caches and handles; never saved */
    void *previous;  /* in start and ready: the instance being replaced, if its code is the same */
    wk_arena *arena; /* freed after stop */
    wk_change change;
    int32_t faulted; /* private */
    void *context;   /* that of its wk_plugin_info. Since 1.1. */
};

typedef struct wk_plugin_info {
    uint32_t size;
    uint32_t instance_size;
    const char *name; /* lower-case letters, digits and underscores */
    const char *version;
    /* The services that must start first, as "npc, wind@2"; those that they need come too. Each
     * plugin provides the service of its own name. A major version may follow the @. */
    const char *needs;

    /* Registers, reads settings, finds services. State cannot be read yet. */
    wk_status (*start)(wk_plugin *plugin);
    /* Optional. Every registry is full, and state may be read but not written: build caches. */
    wk_status (*ready)(wk_plugin *plugin);
    /* Optional. Frees what start and ready made, even if they failed. State is out of reach. */
    void (*stop)(wk_plugin *plugin);

    /* For a plugin that holds sockets or threads: it is started once, hears `ready` after every
     * change, and needs a restart of the server in place of a reload. It may have no components
     * and no needs. */
    bool resident;

    /* Further services that it provides, written like `needs`. A mod that provides the service of a
     * shipped plugin, or has its name, runs in its place. Since 1.1. */
    const char *provides;
    /* Services that start first if anyone provides them, written like `needs`. Since 1.1. */
    const char *optional;
    /* For a plugin that a program gives to wk_host_open: any pointer of the program's, which each
     * callback finds in wk_plugin. Since 1.1. */
    void *context;
} wk_plugin_info;

/* The ELF note that lets the host read the SDK version before any of the file's code runs. */
typedef struct wk_detail_sdk_note {
    uint32_t name_size;
    uint32_t data_size;
    uint32_t type;
    char name[8];
    uint32_t major;
    uint32_t minor;
} wk_detail_sdk_note;

/* Write this once in a plugin, with members of wk_plugin_info. It defines the one export. */
#ifndef WK_DETAIL_VALUE
#define WK_PLUGIN(...)                                                                             \
    WK_EXPORT const wk_plugin_info *wk_plugin_entry(void);                                         \
    const wk_plugin_info *wk_plugin_entry(void)                                                    \
    {                                                                                              \
        static const wk_plugin_info info = {.size = sizeof(wk_plugin_info), __VA_ARGS__};          \
        return &info;                                                                              \
    }                                                                                              \
    __attribute__((used, section(".note.wildkin"),                                                 \
                   aligned(4))) static const wk_detail_sdk_note wk_plugin_note = {                 \
        8, 8, 1, "Wildkin", WK_SDK_MAJOR, WK_SDK_MINOR}
#else
#define WK_PLUGIN(...)                                                                             \
    WK_EXPORT const wk_plugin_info *wk_plugin_entry()                                              \
    {                                                                                              \
        static const wk_plugin_info info =                                                         \
            WK_DETAIL_VALUE([], wk_plugin_info, .size = sizeof(wk_plugin_info), __VA_ARGS__);      \
        return &info;                                                                              \
    }                                                                                              \
    [[gnu::used, gnu::section(".note.wildkin"),                                                    \
      gnu::aligned(4)]] static const wk_detail_sdk_note wk_plugin_note = {                         \
        8, 8, 1, "Wildkin", WK_SDK_MAJOR, WK_SDK_MINOR}
#endif

/* Every descriptor begins with these members. A descriptor with no table leaves `config` zero. */
#define WK_DESCRIPTOR_MEMBERS                                                                      \
    uint32_t size;                                                                                 \
    const char *name;                                                                              \
    const char *help;                                                                              \
    wk_layout config

typedef struct wk_descriptor {
    WK_DESCRIPTOR_MEMBERS;
} wk_descriptor;

/* One registration. The host owns it until its owner stops. */
struct wk_entry {
    wk_plugin *owner;
    const char *registry;
    const char *name;
    const void *descriptor; /* a copy, in which members beyond the owner's `size` read as zero */
    uint32_t index;         /* its place in the registry, from 0 */

    /* For types that share a name: see types.h. Since 1.1, and final from ready on. */
    const char *spelling;   /* what finds this one for certain: `name`, or else "owner:name" */
    const wk_entry *hidden; /* the one that it overrides or wraps */
    const wk_entry *rival;  /* the next mod's with an equal claim to the name */
    bool wraps;
};

/* Adds a copy of `descriptor` to a registry, whether or not anyone reads it. What it points to, but
 * for its name, must last until stop. Gives NULL when the name is taken or the table is wrong. The
 * load then fails with the reason, whatever start returns, so a run of registrations needs no
 * checks. [start] */
static inline const wk_entry *wk_add_entry(wk_plugin *plugin, const char *registry,
                                           const void *descriptor)
{
    return plugin->host->add_entry(plugin, registry, descriptor);
}

static inline wk_status wk_detail_added(const wk_entry *entry)
{
    return entry ? WK_OK : WK_FAILED;
}

/* A descriptor with its size filled in, which lasts until the end of its block. */
#ifdef WK_DETAIL_VALUE
#define WK_DESCRIBE(type, ...) /* in C++ it lasts only until the end of the statement */           \
    wk_detail_address(WK_DETAIL_VALUE([&], type, .size = sizeof(type), __VA_ARGS__))
#else
#define WK_DESCRIBE(type, ...) (&(const type){.size = sizeof(type), __VA_ARGS__})
#endif

/* Describes and adds in one step, and gives a wk_status. Each registry has its own WK_ADD_ macro
 * that does the same. */
#define WK_ADD_ENTRY(plugin, registry, type, ...)                                                  \
    wk_detail_added(wk_add_entry(plugin, registry, WK_DESCRIBE(type, __VA_ARGS__)))

/* Looks up by name, in any letter case, and a type also as "owner:name"; NULL when absent. From
 * ready on. [any] */
static inline const wk_entry *wk_find_entry(wk_plugin *plugin, const char *registry,
                                            const char *name)
{
    return plugin->host->find_entry(plugin, registry, name);
}

/* Walks a registry in the order of registration; NULL past the end. From ready on. [any] */
static inline const wk_entry *wk_entry_at(wk_plugin *plugin, const char *registry, uint32_t index)
{
    return plugin->host->entry_at(plugin, registry, index);
}

/* Offers `handle`, by custom a struct that begins with a table of functions, to the plugins that
 * need this one. The handle must last until stop. [start] */
static inline wk_status wk_offer(wk_plugin *plugin, const char *service, uint32_t major,
                                 void *handle)
{
    return plugin->host->offer(plugin, service, major, handle);
}

/* A service of this plugin or of one that it needs; it lasts until stop. Otherwise gives NULL, and
 * in start or ready fails the load with the reason, unless it is `optional`. [serial] */
static inline void *wk_service(wk_plugin *plugin, const char *service, uint32_t major)
{
    return plugin->host->service(plugin, service, major);
}

/* Declares an ini section and fills `record` from defaults, file and command line. `layout` is
 * copied and lists last until stop. A bad value fails the load, with its place. [start] */
static inline wk_status wk_read_settings(wk_plugin *plugin, const char *section,
                                         const wk_layout *layout, void *record)
{
    return plugin->host->read_settings(plugin, section, layout, record);
}

/* Gives the reason why the running start, ready, command or tool fails, and returns WK_FAILED. The
 * first reason stands. [serial] */
WK_PRINTF(2, 3) static inline wk_status wk_fail(wk_plugin *plugin, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    /* In brackets, since test frameworks have a macro of this name. */
    wk_status status = (plugin->host->fail)(plugin, format, arguments);
    va_end(arguments);
    return status;
}

/* Withdraws the reason given so far, for a caller that reports it in its own way and goes on; ""
 * when there is none. It lasts until the next call of this function. [serial] */
static inline const char *wk_take_failure(wk_plugin *plugin)
{
    return plugin->host->take_failure(plugin);
}

/* Writes one line to the log. [any] */
WK_PRINTF(3, 4)
static inline void wk_log(wk_plugin *plugin, wk_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    plugin->host->log(plugin, level, format, arguments);
    va_end(arguments);
}

/* The folder of Wildkin's shipped data, which holds `assets` and `templates`. The path lasts as
 * long as the host. [any] */
static inline const char *wk_data_folder(wk_plugin *plugin)
{
    return plugin->host->data_folder(plugin);
}

#endif
