/* Field tables. A struct's members are declared once, and parsing, checking, help, schemas,
 * hashing, saving and migration all read that table:
 *
 *     static const wk_field ore_fields[] = {
 *         WK_NUMBER(ore_config, range, "Range", .fallback = 8, WK_ABOVE(0), .help = "How far."),
 *     };
 *
 * Tables are static and immutable. A table whose types do not fit its members fails the load.
 * In state, list every member: what is not listed is padding and is neither hashed nor kept.
 * Bounds on state are checked when it comes from a save or a parcel. */
#ifndef WILDKIN_FIELDS_H
#define WILDKIN_FIELDS_H

#include <string.h>
#include <wildkin/base.h>
#include <wildkin/detail/designators.h>

typedef enum wk_type {
    WK_TYPE_BOOL = 1, /* bool */
    WK_TYPE_INT,      /* a signed integer of 1, 2, 4 or 8 bytes; int32_t in a list */
    WK_TYPE_NUMBER,   /* double or float; double in a list */
    WK_TYPE_NAME,     /* wk_name */
    WK_TYPE_TEXT,     /* wk_text */
    WK_TYPE_ENTITY,   /* wk_entity */
    WK_TYPE_CHOICE,   /* an enum or int32_t: the index of one of `choices` */
    WK_TYPE_CHOICES,  /* uint32_t: bit i stands for choice i */
    WK_TYPE_RANGE,    /* wk_range */
    WK_TYPE_VECTOR,   /* wk_vec3 */
    WK_TYPE_RECORD,   /* a struct, described by `layout` */
    WK_TYPE_BYTES,    /* state only: bytes with no names, ids or padding among them */
    WK_TYPE_ASSET,    /* configuration only: wk_asset_ref, of the asset kind `kind` */
    WK_TYPE_ELEMENT,  /* configuration only: const wk_element *, from the registry `kind` */
    WK_TYPE_LINK      /* configuration only: what the link type `kind` makes of the value */
} wk_type;

typedef enum wk_bound { WK_UNBOUNDED, WK_INCLUSIVE, WK_EXCLUSIVE } wk_bound;

typedef struct wk_layout wk_layout;

typedef struct wk_field {
    const char *name;
    wk_type type;
    uint32_t offset;
    uint32_t size;
    const char *help;

    double fallback;           /* the default of a number or bool; a range's lower end */
    double fallback_max;       /* the upper end of a range's default */
    const char *fallback_text; /* the default of a name, choice or asset; several as "A|B" */
    double min;                /* bounds on numbers: set them with WK_ABOVE and the like */
    double max;
    wk_bound min_bound;
    wk_bound max_bound;

    const char *choices; /* "First|Second"; letter case is ignored */
    const char *kind;
    const wk_layout *layout;
    const char *inert;       /* why the value has no effect here; NULL when it has one */
    const char *format_type; /* for `elements`, where the role format has a word of its own */

    bool list; /* the member is a wk_list of this type */
    /* A list of records, written as an object. Each key fills the first field. Its value is an
     * object with the other fields or, when there is just one other, that field's own value. */
    bool keyed;
    bool required;
    bool not_empty;    /* a list or name that, when written, holds something */
    bool unordered;    /* a range whose first end may lie above its second */
    bool duration;     /* a number or range, written as ISO 8601 durations, held as seconds */
    bool or_minus_one; /* -1 is allowed beside the bounds */
    bool extension;    /* only Wildkin accepts it */
    bool keyword;      /* a command's "name VALUE", or a tool's "--name VALUE" */
    bool path;         /* a setting that names a file, relative to where it was written */
    bool partial;      /* a record whose object holds more than `layout` lists: no key warns */
    bool secret;       /* a setting whose value is never shown */
    /* State that holds a moment, and so is shifted when its entity moves to a world with another
     * clock: see server/snapshot.h. The field's default, and INT64_MAX, stand for "never" and stay.
     */
    bool tick; /* an integer on the scale of `clock->tick` */
    bool date; /* a number on the scale of the sky's `game_seconds` */

    /* A setting without which the state would mean something else, such as the terrain. Saves
     * carry its value, which beats the written one until `config reload` finds that changed. Not
     * for a secret, nor a resident plugin's setting. True or false; since 1.1. */
    int32_t defines_world;
    /* The names that it had, as "First|Second". An attribute may still be written so, and state
     * carries over from them. Since 1.1. */
    const char *aliases;
} wk_field;

/* Runs once for each record when the table's names, types, widths, choices or version have changed,
 * after fields have carried over by name. Read the old record with wk_record_member, since its
 * members may lie anywhere. Both last for the call only. It must depend on nothing else. */
typedef void wk_migrate_fn(void *record, const wk_layout *old_layout, const void *old_record);

struct wk_layout {
    uint32_t size;
    uint32_t count;
    uint32_t stride;  /* sizeof(wk_field) as the plugin saw it: walk with wk_field_at */
    uint32_t version; /* raise it to have `migrate` run though the fields look the same */
    const wk_field *fields;
    wk_migrate_fn *migrate;
};

/* clang-format off */
#define WK_LAYOUT(record, table) WK_MIGRATING_LAYOUT(record, table, 0, NULL)
#ifndef WK_DETAIL_VALUE
#define WK_MIGRATING_LAYOUT(record, table, version, migrate) \
    {sizeof(record), WK_COUNT(table), sizeof(wk_field), version, table, migrate}

/* Each takes the struct, the member, the field's name, then any members of wk_field. */
#define WK_FIELD(of_type, record, member, ...) \
    {.type = (of_type), .offset = offsetof(record, member), \
     .size = sizeof(__typeof__(((record *)0)->member)), .name = __VA_ARGS__}
#else
#define WK_MIGRATING_LAYOUT(record, table, version, migrate) \
    (wk_layout{sizeof(record), WK_COUNT(table), sizeof(wk_field), version, table, migrate})
#define WK_FIELD(of_type, record, member, ...) \
    WK_DETAIL_VALUE([], wk_field, .type = (of_type), .offset = offsetof(record, member), \
                    .size = sizeof(((record *)0)->member), .name = __VA_ARGS__)
#endif
/* clang-format on */
#define WK_BOOL(...) WK_FIELD(WK_TYPE_BOOL, __VA_ARGS__)
#define WK_INT(...) WK_FIELD(WK_TYPE_INT, __VA_ARGS__)
#define WK_NUMBER(...) WK_FIELD(WK_TYPE_NUMBER, __VA_ARGS__)
#define WK_NAME(...) WK_FIELD(WK_TYPE_NAME, __VA_ARGS__)
#define WK_TEXT(...) WK_FIELD(WK_TYPE_TEXT, __VA_ARGS__)
#define WK_ENTITY(...) WK_FIELD(WK_TYPE_ENTITY, __VA_ARGS__)
#define WK_CHOICE(...) WK_FIELD(WK_TYPE_CHOICE, __VA_ARGS__)
#define WK_CHOICES(...) WK_FIELD(WK_TYPE_CHOICES, __VA_ARGS__)
#define WK_RANGE(...) WK_FIELD(WK_TYPE_RANGE, __VA_ARGS__)
#define WK_VECTOR(...) WK_FIELD(WK_TYPE_VECTOR, __VA_ARGS__)
#define WK_RECORD(...) WK_FIELD(WK_TYPE_RECORD, __VA_ARGS__)
#define WK_BYTES(...) WK_FIELD(WK_TYPE_BYTES, __VA_ARGS__)
#define WK_ASSET(...) WK_FIELD(WK_TYPE_ASSET, __VA_ARGS__)
#define WK_ELEMENT(...) WK_FIELD(WK_TYPE_ELEMENT, __VA_ARGS__)
#define WK_LINK(...) WK_FIELD(WK_TYPE_LINK, __VA_ARGS__)

#define WK_ABOVE(bound) .min = (bound), .min_bound = WK_EXCLUSIVE
#define WK_AT_LEAST(bound) .min = (bound), .min_bound = WK_INCLUSIVE
#define WK_BELOW(bound) .max = (bound), .max_bound = WK_EXCLUSIVE
#define WK_AT_MOST(bound) .max = (bound), .max_bound = WK_INCLUSIVE
#define WK_BETWEEN(low, high) WK_AT_LEAST(low), WK_AT_MOST(high)

/* A copy of one field, in which members that its plugin's SDK did not know are zero. [pure] */
static inline wk_field wk_field_at(const wk_layout *layout, uint32_t index)
{
    wk_field field;
    const char *start = (const char *)layout->fields + (size_t)index * layout->stride;
    memset(&field, 0, sizeof field);
    memcpy(&field, start, layout->stride < sizeof field ? layout->stride : sizeof field);
    return field;
}

/* The size of one item in a list of this field's type; zero for a configuration-only type. [pure]
 */
static inline uint32_t wk_item_size(const wk_field *field)
{
    switch (field->type) {
    case WK_TYPE_BOOL:
        return sizeof(bool);
    case WK_TYPE_INT:
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
    case WK_TYPE_CHOICE:
    case WK_TYPE_CHOICES:
        return sizeof(uint32_t);
    case WK_TYPE_NUMBER:
    case WK_TYPE_ENTITY:
        return sizeof(uint64_t);
    case WK_TYPE_RANGE:
        return sizeof(wk_range);
    case WK_TYPE_VECTOR:
        return sizeof(wk_vec3);
    case WK_TYPE_RECORD:
        return field->layout->size;
    case WK_TYPE_BYTES:
        return 1;
    default:
        return 0;
    }
}

/* The member of `record` that the field `name` describes; NULL unless it has this type and size.
 * [pure] */
static inline const void *wk_record_member(const wk_layout *layout, const void *record,
                                           const char *name, wk_type type, size_t size)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (field.type == type && field.size == size && strcmp(field.name, name) == 0) {
            return (const char *)record + field.offset;
        }
    }
    return NULL;
}

#endif
