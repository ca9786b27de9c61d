/* Reading JSON oneself: for a plugin that adds a kind of element or a type of attribute, or that
 * reads whole files as `instruction` reads roles. Field tables serve every other. */
#ifndef WILDKIN_ASSETS_READER_H
#define WILDKIN_ASSETS_READER_H

#include <wildkin/assets.h>

/* Declares that the registry `name`, spelt as the format's kind, holds elements. `config` lists
 * the attributes that all of them take, such as "Once". */
typedef struct wk_element_kind {
    WK_DESCRIPTOR_MEMBERS;
    const char *noun;          /* for messages: "sensor" */
    const char *fallback_type; /* when "Type" is not written; NULL makes it required */
    const char *unknown_type;  /* stands in, with a warning, for a type that is not registered */
    bool in_roles; /* its types begin with WK_ROLE_ELEMENT_MEMBERS, and their `notify` is called */
    /* Since 1.1: the game's types, as "First|Second", for which `unknown_type` stands in. A pack
     * that is meant for the game is not at fault for using them. */
    const char *not_simulated;
} wk_element_kind;

#define WK_ADD_ELEMENT_KIND(plugin, ...)                                                           \
    WK_ADD_ENTRY(plugin, "element kind", wk_element_kind, __VA_ARGS__)

/* Lists in `elements` a part of the format that has a name but no "Type": WeightedAction, say. */
#define WK_ADD_STRUCTURE(plugin, ...) WK_ADD_ENTRY(plugin, "structure", wk_descriptor, __VA_ARGS__)

/* Reads the WK_LINK fields whose `kind` is `name`. */
typedef struct wk_link_type {
    WK_DESCRIPTOR_MEMBERS;
    uint32_t value_size;
    wk_type written_as;   /* for schemas and `elements`: WK_TYPE_NAME, WK_TYPE_RECORD... */
    const char *elements; /* likewise, when the value is one or a list of this element kind */
    /* `value` is as written or computed, the fallback text as a string, or NULL with neither. */
    void (*read)(wk_reader *reader, const wk_field *field, const wk_json *value, void *member);
} wk_link_type;

#define WK_ADD_LINK_TYPE(plugin, ...) WK_ADD_ENTRY(plugin, "link type", wk_link_type, __VA_ARGS__)

/* The winning file of that id, parsed; NULL when absent. A file that does not parse is reported,
 * and gives a WK_JSON_NULL that stands at the fault, with the message as its `string`. From ready
 * on. [serial] */
static inline const wk_json *wk_asset_file(wk_assets *assets, const wk_entry *kind, const char *id)
{
    return assets->table->file(assets, kind, id);
}

/* The kind's ids in sorted order; NULL past the end. [serial] */
static inline const char *wk_asset_id_at(wk_assets *assets, const wk_entry *kind, uint32_t index)
{
    return assets->table->id_at(assets, kind, index);
}

/* Fills a reader that puts what it reads into `arena`. It needs no ending. [serial] */
static inline void wk_reader_begin(wk_assets *assets, wk_reader *reader, wk_arena *arena)
{
    assets->table->begin(assets, reader, arena);
}

/* From now on its scopes go into `arena`, which need not outlast the reading. Since 1.1. [build] */
static inline void wk_put_scopes_in(wk_reader *reader, wk_arena *arena)
{
    reader->reserved[1] = arena;
}

/* Fills a zeroed record from the object's members and the defaults. Other keys are left alone.
 * [build] */
static inline void wk_read_fields(wk_reader *reader, const wk_layout *layout, const wk_json *object,
                                  void *record)
{
    reader->assets->table->read_fields(reader, layout, object, record);
}

/* The same for one member; a NULL value gives the default. [build] */
static inline void wk_read_field(wk_reader *reader, const wk_field *field, const wk_json *value,
                                 void *member)
{
    reader->assets->table->read_field(reader, field, value, member);
}

/* Warns of each key that none of the layouts lists, "Type" and comments aside. [build] */
static inline void wk_check_keys(wk_reader *reader, const wk_json *object,
                                 const wk_layout *const *layouts, uint32_t count)
{
    reader->assets->table->check_keys(reader, object, layouts, count);
}

/* The entry that the object's "Type" names; NULL, with an error, when there is none. [build] */
static inline const wk_entry *wk_read_type(wk_reader *reader, const char *kind,
                                           const wk_json *object)
{
    return reader->assets->table->read_type(reader, kind, object);
}

/* Reads an element's own attributes into the reader's arena, checks its keys and runs its build
 * callback. Compare the reader's `errors` before and after to learn whether that went well.
 * [build] */
static inline const void *wk_read_config(wk_reader *reader, const wk_entry *type,
                                         const wk_json *object)
{
    return reader->assets->table->read_config(reader, type, object);
}

/* The value itself or, for a {"Compute"}, its result in the reader's scope as a literal that stands
 * where the value came from. NULL, with an error, when it cannot be computed. [build] */
static inline const wk_json *wk_compute(wk_reader *reader, const wk_json *value)
{
    return reader->assets->table->resolve(reader, value);
}

/* Reads a "Parameters" object, or NULL, into a scope that also sees `outer`, if any. The members of
 * each of `overrides` ("Modify" objects; later ones win) are computed in the reader's present scope
 * and replace parameters of the same name. Keys that begin with _ are passed over. Without
 * `parameters`, messages name the file of `reader->object` as the one that lacks them. [build] */
static inline const wk_scope *wk_open_scope(wk_reader *reader, const wk_json *parameters,
                                            const wk_scope *outer, const wk_json *const *overrides,
                                            uint32_t count)
{
    return reader->assets->table->open_scope(reader, parameters, outer, overrides, count);
}

/* Whether `value` is within the field's bounds. If not, `expected` gets words like "above 0".
 * [pure] */
static inline bool wk_check_bounds(wk_plugin *plugin, const wk_field *field, double value,
                                   char *expected, size_t size)
{
    return plugin->host->check_bounds(field, value, expected, size);
}

#endif
