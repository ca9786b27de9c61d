/* Finds what a tool does to an NPC: the first ContextualUseNPC step among its interactions. */
#include "interaction.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

/* Interactions may refer to each other in a circle. */
enum { MOST_FILES = 64, DEEPEST = 64 };

typedef struct search {
    const interaction_plugin *self;
    int files_left;
} search;

static const char *text_under(const wk_json *object, const char *key)
{
    for (const wk_json *member = object->child; member; member = member->next) {
        if (member->key && member->type == WK_JSON_STRING && strcasecmp(member->key, key) == 0) {
            return member->string;
        }
    }
    return NULL;
}

static const wk_json *follow(search *state, const char *kind_name, const char *id)
{
    const wk_entry *kind = wk_find_asset_kind(state->self->plugin, kind_name);
    const wk_json *file = kind ? wk_asset_file(state->self->assets, kind, id) : NULL;
    return file && state->files_left-- > 0 ? file : NULL;
}

/* `kind` is that of the file which an id in this place names. */
static const char *find_context(search *state, const wk_json *json, const char *kind, int depth)
{
    if (json && json->type == WK_JSON_STRING) {
        json = follow(state, kind, json->string);
    }
    if (!json || depth == DEEPEST) {
        return NULL;
    }
    const char *type = text_under(json, "Type");
    if (type && strcasecmp(type, "ContextualUseNPC") == 0) {
        return text_under(json, "Context");
    }
    const char *found = NULL;
    for (const wk_json *child = json->child; child && !found; child = child->next) {
        if (!child->key ||
            wk_find_choice(state->self->plugin, "Interactions|Next|Failed", child->key) >= 0) {
            found = find_context(state, child, "Interaction", depth + 1);
        }
    }
    return found;
}

wk_name context_of_tool(const interaction_plugin *self, wk_name item)
{
    static const char *const buttons[] = {"Primary", "Secondary"};
    search state = {self, MOST_FILES};
    for (size_t i = 0; i < WK_COUNT(buttons); i++) {
        const wk_json *root = wk_item_interaction(self->npcs, item, buttons[i]);
        const char *context = find_context(&state, root, "RootInteraction", 0);
        if (context && *context) {
            return wk_intern(self->plugin, context);
        }
    }
    return 0;
}
