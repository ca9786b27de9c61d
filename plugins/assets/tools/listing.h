/* The registered types and their attributes, in the role format's own words. */
#ifndef ASSETS_TOOLS_LISTING_H
#define ASSETS_TOOLS_LISTING_H

#include <wildkin/assets.h>
#include <wildkin/command.h>

#define ROLE_KIND "Role"
#define ASSET_KIND "Asset"
#define EVENT_KIND "Event"

/* Records may hold themselves, so `elements` follows them only so far. */
enum { MAX_LISTED_DEPTH = 4 };

typedef struct attribute {
    wk_field field;
    const char *plugin;
    bool common; /* every type of the kind has it */
} attribute;

typedef struct listed_type {
    const char *kind;
    const char *name;
    const char *plugin;
    const char *help;
    bool extension;
    bool is_event;              /* its attributes are the fields of its payload */
    const wk_asset_kind *asset; /* when the kind is ASSET_KIND */
    wk_list attributes;         /* attribute */
} listed_type;

typedef struct listing {
    wk_plugin *plugin;
    wk_arena *arena; /* for the words that describe it */
    wk_list types;   /* listed_type, by kind and name: elements, roles, structures, asset kinds */
} listing;

static inline const listed_type *type_at(const listing *all, uint32_t index)
{
    return &WK_ITEMS(listed_type, all->types)[index];
}

/* listing.c */
listing open_listing(wk_plugin *plugin);
/* Appends the public events, by name. */
void list_events(listing *all);
/* Keeps the types of this name or kind; "" keeps all. With none, it fails as wk_fail does. */
bool select_types(listing *all, const char *name);
void close_listing(listing *all);

/* pages.c */
void print_as_text(const listing *all, bool in_full);
void print_as_markdown(const listing *all);

/* forms.c */
/* The field as it is written in a file: a link takes the shape that its type declares. */
wk_field written_form(wk_plugin *plugin, wk_field field);

/* Such as "Double" or "AssetArray". */
const char *format_type(wk_plugin *plugin, const wk_field *field);
/* The type of a member of an event's payload, as its JSON has it: such as "number" or "entity". */
const char *payload_type(const wk_field *field);
/* What an array holds or a reference leads to; NULL when the type says it all. */
const char *format_content(wk_plugin *plugin, const wk_field *field);
/* The default as JSON; NULL for a required field. */
const char *default_json(const listing *all, const wk_field *field);
/* The words of "First|Second" as a JSON list. */
void put_words(const listing *all, wk_reply *reply, const char *key, const char *words);

#endif
