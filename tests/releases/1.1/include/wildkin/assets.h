/* The `assets` plugin: packs, JSON with places, reading by field table, and problems.
 * Everything it gives out is immutable and lasts until the caller stops. */
#ifndef WILDKIN_ASSETS_H
#define WILDKIN_ASSETS_H

#include <wildkin/tick.h>

typedef struct wk_assets wk_assets;
typedef struct wk_evaluation wk_evaluation;
typedef struct wk_expression wk_expression;
typedef struct wk_expression_error wk_expression_error;
typedef struct wk_reader wk_reader;
typedef struct wk_symbols wk_symbols;
typedef struct wk_scope wk_scope; /* the parameters that a file's expressions see */

typedef enum wk_json_type {
    WK_JSON_NULL,
    WK_JSON_BOOL,
    WK_JSON_NUMBER,
    WK_JSON_STRING,
    WK_JSON_ARRAY,
    WK_JSON_OBJECT
} wk_json_type;

typedef struct wk_source {
    const char *id;   /* the file's name without .json */
    const char *path; /* from the pack's root */
    const char *pack;
} wk_source;

/* A JSON value and where it stands. Walk children with `child` and `next`. Members whose keys
 * begin with $ are left out, and no key occurs twice. */
typedef struct wk_json {
    wk_json_type type;
    uint32_t line; /* from 1; of the key when it has one */
    uint32_t column;
    uint32_t value_column; /* of a scalar on its key's line, else 0; problems point there */
    const wk_source *source;
    const char *key;
    const char *string;
    double number; /* 0 or 1 for a bool */
    const struct wk_json *child;
    const struct wk_json *next;
} wk_json;

/* What a WK_ASSET field holds. The value may be an id or the asset written inline. */
typedef struct wk_asset_ref {
    wk_name id;       /* zero when not written, or inline */
    const void *data; /* the kind's `config` record; NULL when missing, broken or a pattern */
} wk_asset_ref;

/* Runs after a record's fields are read without error: checks rules that span them with
 * wk_problem, and fills members derived from them. `wk_plugin_reading` is its owner. */
typedef void wk_build_fn(wk_reader *reader, void *config);

/* What `check` lists for a file under "roles". One that cannot be spawned is not listed. */
typedef enum wk_verdict { WK_VERDICT_UNLISTED, WK_VERDICT_OK, WK_VERDICT_BROKEN } wk_verdict;

/* A folder of JSON files in packs. Each is read, with its `Parent` merged in, when first needed. */
typedef struct wk_asset_kind {
    WK_DESCRIPTOR_MEMBERS;
    const char *folder; /* under Server/, such as "NPC/Flocks"; NULL if ids are never looked up */
    wk_build_fn *build;
    const char *elements; /* in place of `config`: each file is a wk_element of this registry */
    const char *fallback; /* what happens when one is missing; NULL makes that an error */
    bool partial;         /* the files hold more than the table lists, so unknown keys are fine */
    /* In place of a table, for a kind that its owner reads itself (roles): reports every problem
     * of one file, for `check`. Such an asset's record is its wk_json. `id`, under which the
     * verdict is listed, starts as the file's. */
    wk_verdict (*check)(wk_plugin *plugin, const wk_json *file, const char **id);
    /* Since 1.1. Only `check` calls it, for a file that was read without error, and never inside
     * another reading: so it may build roles and use other assets. It must leave `config` as it is.
     * The reader's `object` is the file, without what it inherits. */
    wk_build_fn *lint;
} wk_asset_kind;

#define WK_ADD_ASSET_KIND(plugin, ...)                                                             \
    WK_ADD_ENTRY(plugin, "asset kind", wk_asset_kind, __VA_ARGS__)

/* An element is an object whose "Type" picks an entry of a registry. The descriptors of all such
 * registries begin with these members. */
#define WK_ELEMENT_MEMBERS                                                                         \
    WK_DESCRIPTOR_MEMBERS;                                                                         \
    wk_layout state; /* what each NPC keeps for it; in roles only */                               \
    wk_build_fn *build;                                                                            \
    bool extension /* only Wildkin has it */

typedef struct wk_element_type {
    WK_ELEMENT_MEMBERS;
} wk_element_type;

/* One use of an element type, with its attributes read. */
typedef struct wk_element {
    const wk_entry *entry;
    const void *config;
    uint32_t state_offset; /* in the NPC's memory: see wk_element_state */
    const wk_json *json;
} wk_element;

/* One step on the way to a problem: "through Template_Wolf, line 12". */
typedef struct wk_trail {
    const wk_json *reference;
    const struct wk_trail *outer;
} wk_trail;

/* One reading, in progress, on one thread at a time. Start one with wk_reader_begin. */
struct wk_reader {
    wk_assets *assets;
    wk_thread *thread;
    wk_arena *arena;       /* holds all that is read */
    const wk_json *object; /* in a build callback: the object that was read */
    uint32_t errors;
    const char *first_error; /* "file:line:column: message", for a refusal to quote */
    bool partial;            /* unknown keys are fine */

    /* For the reader of roles, which sets these as it follows references. */
    const wk_scope *scope;
    const wk_trail *trail;
    wk_random *random;
    bool drew_random;
    /* Equal for readings whose random expressions were the same, on the same input. */
    uint64_t draws;
    /* A template is being checked alone. Its parameters may be placeholders, so a computed value
     * that is empty or out of range still fails to be read, but is not reported. */
    bool has_placeholders;
    bool in_placeholder; /* private */
    void *context;
    /* Takes over WK_ELEMENT fields; NULL for an element that is disabled or wrong. */
    const wk_element *(*read_element)(wk_reader *reader, const char *kind, const wk_json *value);
    /* For `show`: hears each attribute's final value, NULL for a default, before it is read. */
    void (*observe)(wk_reader *reader, const wk_field *field, const wk_json *value);
    void *reserved[4]; /* private */
};

/* Private: call the wrappers. */
typedef struct wk_assets_table {
    const void *(*get)(wk_assets *, const wk_entry *kind, wk_name id);
    const wk_json *(*file)(wk_assets *, const wk_entry *kind, const char *id);
    const char *(*id_at)(wk_assets *, const wk_entry *kind, uint32_t index);
    void (*begin)(wk_assets *, wk_reader *, wk_arena *);
    void (*read_fields)(wk_reader *, const wk_layout *, const wk_json *object, void *record);
    void (*read_field)(wk_reader *, const wk_field *, const wk_json *value, void *member);
    void (*check_keys)(wk_reader *, const wk_json *object, const wk_layout *const *layouts,
                       uint32_t count);
    const wk_entry *(*read_type)(wk_reader *, const char *kind, const wk_json *object);
    const void *(*read_config)(wk_reader *, const wk_entry *type, const wk_json *object);
    const wk_json *(*member)(const wk_json *object, const char *key);
    const wk_json *(*resolve)(wk_reader *, const wk_json *value);
    const wk_scope *(*open_scope)(wk_reader *, const wk_json *parameters, const wk_scope *outer,
                                  const wk_json *const *overrides, uint32_t count);
    void (*problem)(wk_reader *, wk_level, const wk_json *place, const char *code,
                    const char *format, va_list);
    const wk_expression *(*compile)(wk_assets *, wk_arena *, const char *text, const wk_symbols *,
                                    wk_expression_error *);
    struct wk_value (*evaluate)(const wk_expression *, const wk_evaluation *);
    const wk_json *(*parse)(wk_assets *, wk_arena *, const char *bytes, size_t size);

    /* checking.h */
    void (*game_problem)(wk_reader *, wk_level in_game, wk_level here, const wk_json *place,
                         const char *code, const char *format, va_list);
    void (*depend_on)(wk_reader *, const wk_entry *kind, const wk_json *id, wk_level);
    void (*check_name)(wk_reader *, int kind, const wk_json *name);
    bool (*declared_type)(wk_assets *, const char *kind, const char *name, uint32_t *provides);
} wk_assets_table;

struct wk_assets {
    const wk_assets_table *table; /* private */
    /* Since 1.1; set from ready on. */
    bool checking; /* this world is one of `check`, so costly looks for mistakes are wanted */
    bool has_game; /* the game's own pack and every dependency are loaded: an absent id is absent */
};

/* The service of `assets`, which lasts until the caller stops. NULL, as for wk_service, unless the
 * caller needs that plugin. [serial] */
static inline wk_assets *wk_assets_service(wk_plugin *plugin)
{
    return (wk_assets *)wk_service(plugin, "assets", 1);
}

/* The entry of an asset kind, to keep from ready on; NULL when its plugin is absent. [any] */
static inline const wk_entry *wk_find_asset_kind(wk_plugin *plugin, const char *name)
{
    return wk_find_entry(plugin, "asset kind", name);
}

/* The asset's record, read now if this is its first use; NULL when missing or broken. From ready
 * on. For ids that only turn up at run time: in a table, use WK_ASSET. [any] */
static inline const void *wk_find_asset(wk_assets *assets, const wk_entry *kind, wk_name id)
{
    return assets->table->get(assets, kind, id);
}

/* The plugin that registered the running callback. [build] */
static inline wk_plugin *wk_plugin_reading(const wk_reader *reader)
{
    return reader->thread->call.entry->owner;
}

/* An object's member, its key in any letter case; NULL when absent or not an object. [build] */
static inline const wk_json *wk_json_member(wk_reader *reader, const wk_json *object,
                                            const char *key)
{
    return reader->assets->table->member(object, key);
}

/* The attribute as written, or NULL if it took its default. [build] */
static inline const wk_json *wk_written(wk_reader *reader, const char *attribute)
{
    return wk_json_member(reader, reader->object, attribute);
}

/* Reports a problem; WK_ERROR discards what is being read. `code` is a stable word such as
 * "out-of-range". A NULL place means the object at hand. Repeats at one place count once. WK_INFO,
 * with the code "not-portable", is heard only by `check --portable`. [build] */
WK_PRINTF(5, 6)
static inline void wk_problem(wk_reader *reader, wk_level level, const wk_json *place,
                              const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reader->assets->table->problem(reader, level, place, code, format, arguments);
    va_end(arguments);
}

/* Reads bytes as it would a pack's file, into `arena`. What is no JSON object gives a WK_JSON_NULL
 * at the place of the fault, with the reason as its `string`. Since 1.1. [serial] */
static inline const wk_json *wk_parse_json(wk_assets *assets, wk_arena *arena, const char *bytes,
                                           size_t size)
{
    return assets->table->parse(assets, arena, bytes, size);
}

#endif
