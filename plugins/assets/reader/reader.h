/* Reading JSON by field table. The table's functions have their contracts in the SDK. */
#ifndef ASSETS_READER_READER_H
#define ASSETS_READER_READER_H

#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>

/* An asset that is written inside a role is read as from a file of its own. */
static inline bool is_in_role(const wk_reader *reader)
{
    return reader->read_element != NULL;
}

/* The game has no rules for the attributes of a type that only Wildkin has. */
static inline bool is_in_extension(const wk_reader *reader)
{
    return reader->reserved[0] != NULL;
}

/* game_rules.c */
/* `value` is what `written` comes to once it is computed. */
void judge_shape(wk_reader *reader, const wk_field *field, const wk_json *written,
                 const wk_json *value);
/* Reports a word that differs from the proper one in letter case alone. */
void judge_spelling(wk_reader *reader, wk_level in_game, const wk_json *place, const char *written,
                    const char *proper);

/* plain_attributes.c: `written` is a Compute, in a role. */
void judge_computing(wk_reader *reader, const wk_field *field, const wk_json *written);

/* fields.c */
void begin_reading(wk_assets *service, wk_reader *reader, wk_arena *arena);
/* The member that has the field's name or else one of its aliases; NULL for none. */
const wk_json *member_for_field(wk_reader *reader, const wk_json *object, const wk_field *field);
/* shared_types.c: of the types with a claim to a name, that which `written` means; or NULL. */
const wk_entry *choose_among_rivals(wk_reader *reader, const wk_entry *first,
                                    const wk_json *written);
/* Reads a wrapper's object as the type beneath it, and leaves the wrapper its own keys. */
const wk_element *read_wrapped(wk_reader *reader, const wk_entry *wrapper, const wk_layout *common,
                               const wk_json **object);
void read_fields(wk_reader *reader, const wk_layout *layout, const wk_json *object, void *record);
void read_field(wk_reader *reader, const wk_field *field, const wk_json *value, void *member);
const wk_link_type *link_type_of(wk_plugin *plugin, const wk_field *field);
/* A copy that has no siblings. */
wk_json *copy_json(wk_reader *reader, const wk_json *value);
void report_wrong_type(wk_reader *reader, const wk_field *field, const wk_json *value,
                       const char *expected);
/* Counts against the reader a file that did not parse, whose root is given. */
void report_unparsed(wk_reader *reader, const wk_json *root);

/* values.c: the types that hold no other fields. */
void read_plain_value(wk_reader *reader, const wk_field *field, const wk_json *value, void *member);
void set_plain_default(wk_reader *reader, const wk_field *field, void *member);

/* duration.c: ISO 8601, such as PT1H30M. */
bool parse_duration(const char *text, double *seconds);

/* elements.c */
const wk_element_kind *find_element_kind(wk_plugin *plugin, const char *name);
const char *noun_of(wk_plugin *plugin, const char *kind);
const wk_entry *read_type(wk_reader *reader, const char *kind, const wk_json *object);
const void *read_config(wk_reader *reader, const wk_entry *type, const wk_json *object);
const wk_element *read_plain_element(wk_reader *reader, const char *kind, const wk_json *object);
/* Reads the record that the entry's `config` describes, and builds it. `kind` is an element's. */
const void *read_built(wk_reader *reader, const wk_entry *entry, wk_build_fn *build,
                       const wk_json *object, const wk_element_kind *kind);

/* keys.c */
void check_keys(wk_reader *reader, const wk_json *object, const wk_layout *const *layouts,
                uint32_t count);
/* `owner` is the type of an element, which then gets better hints; it may be NULL. */
void check_keys_of(wk_reader *reader, const wk_entry *owner, const wk_json *object,
                   const wk_layout *const *layouts, uint32_t count);

/* compute.c */
const wk_json *compute_value(wk_reader *reader, const wk_json *value);

/* scope.c */
const wk_scope *open_scope(wk_reader *reader, const wk_json *parameters, const wk_scope *outer,
                           const wk_json *const *overrides, uint32_t count);

#endif
