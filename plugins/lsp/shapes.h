/* What may stand where in a pack's file, from the plugins' field tables. */
#ifndef LSP_SHAPES_H
#define LSP_SHAPES_H

#include "lsp.h"

/* Values of `kind`, in fields of the type WK_TYPE_LINK, for what no table describes. */
#define MODIFY_KIND "modify"
#define PARAMETERS_KIND "parameters"
#define EXPRESSION_KIND "expression"
#define STATE_KIND "state"
#define SLOT_KIND "slot"
#define TYPE_KIND "type" /* `format_type` has the kind of element */

/* One file, parsed, with what is needed to tell its shapes. */
typedef struct parsed_file {
    const lsp_plugin *world;
    wk_arena *arena;
    const wk_entry *kind;
    const char *path;
    const char *text;
    const syntax *root;
} parsed_file;

parsed_file file_of_request(const request *asked);
/* Its `root` is NULL if there is no such asset. */
parsed_file parse_asset(const parsed_file *from, const char *kind, const char *id);
const char *id_of_file(const parsed_file *file);

/* The attributes that an object may have, as wk_field in their written form. Free the list. */
wk_list attributes_of(const parsed_file *file, const syntax *object);
/* The attribute whose value, or item, the node is. Its type is zero if that is unknown. */
wk_field field_of(const parsed_file *file, const syntax *node);
/* The same, but for a parameter's value it is the attribute in which that is first used. */
wk_field field_filled_by(const parsed_file *file, const syntax *node);
bool is_link(const wk_field *field, const char *kind);

/* The declaration of the parameter that a key under "Modify" sets, and the file that has it. */
const syntax *modified_parameter(const parsed_file *file, const syntax *member, parsed_file *owner);
/* The "Parameters" that an expression at this node sees; NULL if there are none. */
const syntax *parameters_around(const syntax *node);

#endif
