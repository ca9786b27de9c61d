/* Go to definition, and references. */
#include "symbols.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

enum { MOST_REFERENCES = 2000 };

static const char *text_in(const parsed_file *file, span range)
{
    return arena_format(file->arena, "%.*s", (int)(range.end - range.start),
                        file->text + range.start);
}

/* Where the kind is not known, as in another plugin's part of a file, any asset of that id will do.
 */
static parsed_file find_asset(const parsed_file *from, const char *kind, const char *id)
{
    parsed_file found = parse_asset(from, kind ? kind : "Role", id);
    const wk_entry *other = NULL;
    for (uint32_t i = 0;
         !kind && !found.root && (other = wk_entry_at(from->world->plugin, "asset kind", i)); i++) {
        found = parse_asset(from, other->name, id);
    }
    return found;
}

static bool is_same_state(const char *written, const char *name)
{
    size_t length = strlen(name);
    return strncasecmp(written, name, length) == 0 && (!written[length] || written[length] == '.');
}

/* The sensor that tests it, since what lies under that is the state. */
static const syntax *find_state(const parsed_file *file, const char *name)
{
    for (const syntax *node = file->root; node; node = next_in_tree(node)) {
        if (has_key(node, "State") && has_key(node->parent, "Sensor") &&
            is_same_state(node->value.text, name)) {
            return node;
        }
    }
    return NULL;
}

static symbol symbol_of_value(const parsed_file *file, const syntax *node, size_t offset)
{
    wk_field field = field_filled_by(file, node);
    symbol found = {SYMBOL_NONE, node->value.text, node->value.inner, .owner = *file};
    if (is_link(&field, EXPRESSION_KIND)) {
        found.mention =
            identifier_at(file->text, offset < found.mention.start ? found.mention.start : offset);
        found.name = text_in(file, found.mention);
        found.declaration = syntax_member(parameters_around(node), found.name);
        found.kind = found.declaration ? SYMBOL_PARAMETER : SYMBOL_NONE;
    } else if (is_link(&field, STATE_KIND)) {
        found.declaration = find_state(file, found.name);
        found.kind = SYMBOL_STATE;
    } else if (field.type == WK_TYPE_ASSET || field.type == WK_TYPE_NAME ||
               field.type == WK_TYPE_TEXT || !field.type) {
        found.owner = find_asset(file, field.type == WK_TYPE_ASSET ? field.kind : NULL, found.name);
        found.kind = found.owner.root ? SYMBOL_ASSET : SYMBOL_NONE;
    }
    return found;
}

symbol symbol_at(const request *asked)
{
    parsed_file file = file_of_request(asked);
    const syntax *node = asked->at.node;
    if (!asked->at.on_key) {
        return node->type == SYNTAX_STRING ? symbol_of_value(&file, node, asked->at.offset)
                                           : (symbol){0};
    }
    symbol found = {SYMBOL_NONE, node->key.text, node->key.inner, .owner = file};
    found.declaration =
        has_key(node->parent, "Parameters") ? node : modified_parameter(&file, node, &found.owner);
    found.kind = found.declaration && *found.name ? SYMBOL_PARAMETER : SYMBOL_NONE;
    return found;
}

typedef struct listing {
    const request *asked;
    wk_reply *reply;
    uint32_t count;
} listing;

static void put_location(listing *list, const parsed_file *file, span range)
{
    const char *uri = list->count++ < MOST_REFERENCES
                          ? uri_of_file(list->asked->self, file->path, file->text)
                          : NULL;
    if (uri) {
        wk_put_object(list->reply, NULL);
        wk_put_string(list->reply, "uri", uri);
        put_range(list->reply, "range", file->text, range);
        wk_put_end(list->reply);
    }
}

static void put_definition(listing *list, const symbol *found)
{
    if (found->kind == SYMBOL_ASSET) {
        put_location(list, &found->owner, (span){0, 0});
    } else if (found->declaration) {
        const syntax *node = found->declaration;
        put_location(list, &found->owner,
                     found->kind == SYMBOL_STATE ? node->value.inner : node->key.inner);
    }
}

void answer_definition(const request *asked, wk_reply *reply)
{
    symbol found = symbol_at(asked);
    wk_put_list(reply, "result");
    if (found.kind != SYMBOL_NONE) {
        put_definition(&(listing){asked, .reply = reply}, &found);
    }
}

static void put_uses_in_expression(listing *list, const parsed_file *file, span text,
                                   const char *name)
{
    for (size_t at = text.start; at < text.end; at++) {
        span word = identifier_at(file->text, at);
        if (word.start == at && strcasecmp(text_in(file, word), name) == 0) {
            put_location(list, file, word);
        }
        at = word.end > at ? word.end : at;
    }
}

static bool names_asset(const parsed_file *file, const syntax *node, const symbol *wanted)
{
    if (node->type != SYNTAX_STRING || strcasecmp(node->value.text, wanted->name) != 0) {
        return false;
    }
    wk_field field = field_filled_by(file, node);
    return field.type == WK_TYPE_ASSET ? strcmp(field.kind, wanted->owner.kind->name) == 0
                                       : field.type != WK_TYPE_LINK && field.type != WK_TYPE_CHOICE;
}

static void put_references_in(listing *list, const parsed_file *file, const symbol *wanted)
{
    bool is_owner = strcmp(file->path, wanted->owner.path) == 0;
    const char *owner_id = id_of_file(&wanted->owner);
    for (const syntax *node = file->root; node; node = next_in_tree(node)) {
        if (wanted->kind == SYMBOL_ASSET && names_asset(file, node, wanted)) {
            put_location(list, file, node->value.inner);
        } else if (wanted->kind == SYMBOL_STATE && node->type == SYNTAX_STRING &&
                   node != wanted->declaration && is_same_state(node->value.text, wanted->name)) {
            wk_field field = field_of(file, node);
            if (is_link(&field, STATE_KIND)) {
                put_location(list, file, node->value.inner);
            }
        } else if (wanted->kind == SYMBOL_PARAMETER && is_owner && has_key(node, "Compute")) {
            put_uses_in_expression(list, file, node->value.inner, wanted->name);
        } else if (wanted->kind == SYMBOL_PARAMETER && has_key(node, wanted->name) &&
                   has_key(node->parent, "Modify") &&
                   strcasecmp(syntax_text(node->parent->parent, "Reference"), owner_id) == 0) {
            put_location(list, file, node->key.inner);
        }
    }
}

static void put_references_everywhere(listing *list, const symbol *wanted)
{
    const lsp_plugin *world = list->asked->world;
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(world->plugin, "asset kind", i)) != NULL; i++) {
        const char *id = NULL;
        bool may_have = wanted->kind == SYMBOL_ASSET || kind == wanted->owner.kind;
        for (uint32_t j = 0; may_have && (id = wk_asset_id_at(world->assets, kind, j)) != NULL;
             j++) {
            const wk_json *root = wk_asset_file(world->assets, kind, id);
            const wk_pack_file *file = wk_pack_file_of(world->workspace, root->source);
            if (file && strcasestr(file->text, wanted->name)) {
                parsed_file parsed = parse_asset(&wanted->owner, kind->name, id);
                put_references_in(list, &parsed, wanted);
            }
        }
    }
}

void answer_references(const request *asked, wk_reply *reply)
{
    listing list = {asked, .reply = reply};
    symbol wanted = symbol_at(asked);
    if (wanted.kind == SYMBOL_NONE) {
        wanted = (symbol){SYMBOL_ASSET, .owner = file_of_request(asked)};
        wanted.name = id_of_file(&wanted.owner);
    }
    wk_put_list(reply, "result");
    if (cJSON_IsTrue(field_in(field_in(asked->parameters, "context"), "includeDeclaration"))) {
        put_definition(&list, &wanted);
    }
    if (wanted.kind == SYMBOL_STATE) {
        put_references_in(&list, &wanted.owner, &wanted);
    } else {
        put_references_everywhere(&list, &wanted);
    }
}
