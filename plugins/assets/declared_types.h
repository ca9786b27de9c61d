/* Types that exist only elsewhere, as in a Java mod, and are declared by a pack or a pattern. */
#ifndef ASSETS_DECLARED_TYPES_H
#define ASSETS_DECLARED_TYPES_H

#include "packs/library.h"

#define TYPES_FOLDER "Wildkin/Types"
/* In the order of WK_PLAYER_TARGET and the rest. */
#define FEATURES "Player|NPC|Item|Position|Path"
/* After the first, in the order of wk_json_type. */
#define ATTRIBUTE_TYPES "Any|Boolean|Number|String|List|Object"

/* A use of a type that nothing registers or declares, for `wildkin new types`. */
typedef struct unknown_use {
    const char *kind;
    const pack_file *file;
    uint32_t line; /* of its object, which may itself be gone with its role's arena */
    uint32_t column;
} unknown_use;

void add_type_files(wk_plugin *plugin);
/* In ready, once the asset tables are filled. */
void read_type_files(wk_assets *service);
bool is_declared_type(wk_assets *service, const char *kind, const char *name, uint32_t *provides);
/* Holds an element of a declared type to the attributes that its declaration lists, if any. */
void check_declared_attributes(wk_reader *reader, const char *kind, const char *name,
                               const wk_json *object);

#endif
