/* The host's table of functions. Call them through the wrappers of the other headers, which state
 * the contracts. Members are only ever appended. */
#ifndef WILDKIN_DETAIL_HOST_TABLE_H
#define WILDKIN_DETAIL_HOST_TABLE_H

#include <stdarg.h>
#include <wildkin/fields.h>

typedef struct wk_arena wk_arena;
typedef struct wk_code wk_code;
typedef struct wk_component wk_component;
typedef struct wk_component_type wk_component_type;
typedef struct wk_entry wk_entry;
typedef struct wk_host wk_host;
typedef struct wk_map wk_map;
typedef struct wk_mod wk_mod;
typedef struct wk_parcel wk_parcel;
typedef struct wk_part wk_part;
typedef struct wk_random wk_random;
typedef struct wk_reply wk_reply;
typedef struct wk_snapshot wk_snapshot;
typedef struct wk_suggestion wk_suggestion;
typedef struct wk_thread wk_thread;

typedef void wk_task_fn(wk_plugin *plugin, uint32_t index, void *argument);

typedef void wk_setting_fn(void *context, const char *section, const char *key, const char *value);

typedef struct wk_host_table {
    /* plugin.h */
    const wk_entry *(*add_entry)(wk_plugin *, const char *registry, const void *descriptor);
    const wk_entry *(*find_entry)(wk_plugin *, const char *registry, const char *name);
    const wk_entry *(*entry_at)(wk_plugin *, const char *registry, uint32_t index);
    wk_status (*offer)(wk_plugin *, const char *service, uint32_t major, void *handle);
    void *(*service)(wk_plugin *, const char *service, uint32_t major);
    wk_status (*read_settings)(wk_plugin *, const char *section, const wk_layout *, void *record);
    wk_status (*fail)(wk_plugin *, const char *format, va_list);
    const char *(*take_failure)(wk_plugin *);
    void (*log)(wk_plugin *, wk_level, const char *format, va_list);
    const char *(*data_folder)(wk_plugin *);

    /* names.h */
    wk_name (*intern)(wk_plugin *, const char *text, bool keep_case);
    const char *(*spelling)(wk_plugin *, uint32_t name_or_text);
    int32_t (*find_choice)(const char *choices, const char *word);
    void (*suggest)(wk_suggestion *, const char *candidate);

    /* memory.h */
    wk_arena *(*arena_create)(void);
    void *(*arena_alloc)(wk_arena *, size_t size);
    char *(*arena_format)(wk_arena *, const char *format, va_list);
    void (*arena_destroy)(wk_arena *);
    void (*list_resize)(wk_list *, size_t item_size, uint32_t count);
    void (*list_free)(wk_list *);
    void *(*map_get)(const wk_map *, uint64_t key);
    void (*map_set)(wk_map *, uint64_t key, void *value);
    void (*map_free)(wk_map *);

    /* store.h */
    wk_component *(*add_component)(wk_plugin *, const wk_component_type *);
    wk_entity (*create)(wk_plugin *);
    wk_status (*destroy)(wk_plugin *, wk_entity);
    bool (*exists)(wk_plugin *, wk_entity);
    void *(*attach)(wk_plugin *, wk_component *, wk_entity);
    void (*detach)(wk_plugin *, wk_component *, wk_entity);
    void (*detach_named)(wk_plugin *, const char *component, wk_entity);
    wk_random *(*random_of)(wk_plugin *, wk_entity);
    wk_status (*set_label)(wk_plugin *, wk_entity, const char *label);
    const char *(*label_of)(wk_plugin *, wk_entity);
    wk_entity (*find_entity)(wk_plugin *, const char *id_or_label);
    void (*reset_record)(wk_plugin *, const wk_layout *, void *record);

    /* tick.h */
    void (*parallel)(wk_plugin *, uint32_t count, wk_task_fn *, void *argument);
    wk_thread *(*thread)(wk_plugin *);
    bool (*guard)(wk_plugin *, wk_task_fn *, uint32_t index, void *argument);
    void (*emit)(wk_plugin *, wk_name type, wk_entity, const void *payload, size_t size);

    /* command.h */
    void (*put_field)(wk_reply *, const char *key, const wk_field *, const void *value);
    void (*put_string)(wk_reply *, const char *key, const char *text);
    void (*put_json)(wk_reply *, const char *key, const char *json);
    void (*open)(wk_reply *, const char *key, bool is_list);
    void (*close)(wk_reply *);
    void (*report)(wk_plugin *, const char *topic, wk_entity, wk_reply *);
    wk_status (*step)(wk_plugin *, uint32_t ticks);
    wk_reply *(*reply_create)(wk_plugin *);
    const char *(*reply_text)(wk_reply *);
    void (*reply_destroy)(wk_reply *);

    /* assets/reader.h */
    bool (*check_bounds)(const wk_field *, double value, char *expected, size_t size);

    /* server/operator.h */
    wk_status (*run_command)(wk_plugin *, const char *line, wk_sender, const char **reply);
    const char *(*confine)(wk_plugin *, const char *path, const char *folder);
    void (*request_refresh)(wk_plugin *);

    /* server/observer.h */
    uint64_t (*hash)(wk_plugin *);
    const wk_thread *(*thread_at)(wk_plugin *, uint32_t index);
    bool (*code_at)(wk_plugin *, uint32_t index, wk_code *);
    void (*each_setting)(wk_plugin *, wk_setting_fn *, void *context);
    void (*set_fault_hint)(wk_plugin *, const char *hint);

    /* server/tool.h */
    void (*show_progress)(wk_plugin *, const char *what, uint64_t done, uint64_t total);

    /* server/snapshot.h */
    wk_snapshot *(*take_snapshot)(wk_plugin *);
    bool (*snapshot_part)(wk_snapshot *, uint32_t index, wk_part *);
    void (*free_snapshot)(wk_snapshot *);
    wk_status (*request_restore)(wk_plugin *, const wk_part *parts, uint32_t count);
    void (*pack)(wk_plugin *, const wk_list *entities, double date, wk_list *bytes);
    wk_status (*unpack)(wk_plugin *, const wk_parcel *, wk_list *entities);

    /* server/guests.h */
    wk_host *(*guest_open)(wk_plugin *, const char *const *settings, uint32_t count);
    const char *(*guest_command)(wk_host *, const char *line);
    wk_plugin *(*guest_plugin)(wk_host *, const char *name);
    void (*guest_configure)(wk_host *, const char *const *settings, uint32_t count);
    void (*guest_repeat)(wk_host *, const char *line, wk_sender);
    wk_status (*guest_run)(wk_plugin *, wk_host *, const char *line);
    wk_status (*guest_restore)(wk_plugin *, wk_host *, const wk_part *parts, uint32_t count);
    void (*guest_close)(wk_host *);

    /* server/locality.h */
    void (*arrange_rows)(wk_plugin *, const wk_entity *order, uint32_t count);
    void (*arrange_component)(wk_plugin *, wk_component *, const wk_entity *order, uint32_t count);

    /* server/settings.h */
    const char *(*setting_place)(wk_plugin *, const char *section, const char *key,
                                 const char *value);
    wk_status (*blame_setting)(wk_plugin *, const char *section, const char *key,
                               const char *value);

    /* server/guests.h, since 1.1 */
    wk_status (*guest_reset)(wk_host *, uint64_t seed);

    /* server/mods.h */
    void (*blame_mod)(wk_plugin *, const wk_mod *, bool waits);
    bool (*list_code_places)(wk_plugin *, wk_list *places);

    /* server/observer.h, since 1.1 */
    void (*put_description)(wk_plugin *, wk_entity, wk_reply *);
    void (*pause)(wk_plugin *);

    /* types.h */
    const wk_entry *(*override_type)(wk_plugin *, const char *kind, const void *descriptor,
                                     bool wraps);
    wk_status (*add_alias)(wk_plugin *, const char *kind, const char *alias, const char *name);

    /* server/operator.h, since 1.1 */
    bool (*keep_time)(wk_plugin *);
    wk_status (*ask_copy)(wk_plugin *, wk_status (*answer)(wk_plugin *, const void *, wk_reply *),
                          const void *argument, wk_reply *);
} wk_host_table;

#endif
