/* The registered types and their attributes, in the role format's own words. */
#ifndef ASSETS_TOOLS_LISTING_H
#define ASSETS_TOOLS_LISTING_H

#include <wildkin/assets.h>
#include <wildkin/command.h>

#define ROLE_KIND "Role"
#define ASSET_KIND "Asset"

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
    const wk_asset_kind *asset; /* when the kind is ASSET_KIND */
    wk_list attributes;         /* attribute */
} listed_type;

/* Gives listed_type items by kind and name: elements, roles, structures and asset kinds. */
wk_list list_types(wk_plugin *plugin);
void free_types(wk_plugin *plugin, wk_list *types);

/* The field as it is written in a file: a link takes the shape that its type declares. */
wk_field written_form(wk_plugin *plugin, wk_field field);

/* Such as "Double" or "AssetArray". */
const char *format_type(wk_plugin *plugin, const wk_field *field);
/* What an array holds or a reference leads to; NULL when the type says it all. */
const char *format_content(wk_plugin *plugin, const wk_field *field);
/* The default as JSON; NULL for a required field. */
const char *default_json(wk_plugin *plugin, const wk_field *field);
/* The words of "First|Second" as a JSON list. */
void put_words(wk_plugin *plugin, wk_reply *reply, const char *key, const char *words);

#endif
