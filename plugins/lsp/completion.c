/* Completion: attributes, types, choices, ids, states, slots and parameters. */
#include "shapes.h"

#include <support/fnv.h>
#include <support/json.h>
#include <support/words.h>
#include <wildkin/assets/reader.h>

/* The protocol's CompletionItemKind. */
typedef enum item_kind {
    ITEM_VARIABLE = 6,
    ITEM_CLASS = 7,
    ITEM_PROPERTY = 10,
    ITEM_VALUE = 12,
    ITEM_FILE = 17,
    ITEM_MEMBER = 20
} item_kind;

typedef struct offering {
    const request *asked;
    parsed_file file;
    wk_reply *reply;
    span replaced;
    const char *opening; /* what goes before and after a text, if it is not there yet */
    const char *closing;
    const char *range; /* `replaced`, as JSON */
    wk_map offered;
} offering;

typedef struct item {
    const char *label;
    item_kind kind;
    const char *help;
    const char *detail;
    bool first;
} item;

static void offer(offering *job, item each)
{
    uint64_t key = fnv64_folded(FNV64_BASIS, each.label);
    if (!*each.label || map_get(&job->offered, key)) {
        return;
    }
    map_set(&job->offered, key, job);
    wk_arena *arena = job->file.arena;
    bool bare = each.kind == ITEM_VALUE;
    wk_put_object(job->reply, NULL);
    wk_put_string(job->reply, "label", each.label);
    wk_put_number(job->reply, "kind", each.kind);
    if (each.help && *each.help) {
        wk_put_string(job->reply, "documentation", each.help);
    }
    if (each.detail) {
        wk_put_string(job->reply, "detail", each.detail);
    }
    wk_put_string(job->reply, "sortText", arena_format(arena, "%d%s", !each.first, each.label));
    wk_put_object(job->reply, "textEdit");
    wk_put_json(job->reply, "range", job->range);
    wk_put_string(job->reply, "newText",
                  bare ? each.label
                       : arena_format(arena, "%s%s%s", job->opening, each.label, job->closing));
    wk_put_end(job->reply);
    wk_put_end(job->reply);
}

static void offer_attributes(offering *job, const syntax *member)
{
    wk_list fields = attributes_of(&job->file, member->parent);
    for (uint32_t i = 0; i < fields.count; i++) {
        const wk_field *field = &WK_ITEMS(wk_field, fields)[i];
        const syntax *written = syntax_member(member->parent, field->name);
        if (!written || written == member) {
            offer(job,
                  (item){field->name, ITEM_PROPERTY, field->help,
                         field->required ? "required" : field->fallback_text, field->required});
        }
    }
    list_free(&fields);
}

static void offer_types(offering *job, const char *kind)
{
    const wk_entry *type = NULL;
    for (uint32_t i = 0; (type = wk_entry_at(job->file.world->plugin, kind, i)) != NULL; i++) {
        const wk_element_type *about = type->descriptor;
        offer(job, (item){type->name, ITEM_CLASS, about->help,
                          about->extension ? "only in Wildkin" : NULL, !about->extension});
    }
}

/* A variant refers to a role, and anything else to a component of its own class. */
static bool fits_reference(const offering *job, const syntax *reference, const wk_json *file)
{
    bool is_component = strcmp(text_named(file, "Type"), "Component") == 0;
    if (!has_key(reference, "Reference") || !reference->parent->parent) {
        return !is_component;
    }
    wk_field holder = field_of(&job->file, reference->parent);
    return is_component && (!holder.kind || strncmp(text_named(file, "Class"), holder.kind,
                                                    strlen(holder.kind)) == 0);
}

static void offer_ids(offering *job, const syntax *node, const char *kind_name)
{
    const lsp_plugin *world = job->file.world;
    const wk_entry *kind = wk_find_asset_kind(world->plugin, kind_name);
    bool of_roles = strcmp(kind_name, "Role") == 0;
    const char *id = NULL;
    for (uint32_t i = 0; (id = wk_asset_id_at(world->assets, kind, i)) != NULL; i++) {
        if (!of_roles || fits_reference(job, node, wk_asset_file(world->assets, kind, id))) {
            offer(job, (item){id, ITEM_FILE, .detail = kind_name});
        }
    }
}

static void offer_state(offering *job, const char *state)
{
    offer(job, (item){state, .kind = ITEM_MEMBER});
    offer(job, (item){arena_format(job->file.arena, "%.*s", (int)strcspn(state, "."), state),
                      .kind = ITEM_MEMBER});
}

static void offer_states_in(offering *job, const parsed_file *file, const syntax *typed)
{
    for (const syntax *node = file->root; node; node = next_in_tree(node)) {
        bool names_one = has_key(node, "State") || has_key(node, "StartState") ||
                         has_key(node->parent, "_ImportStates") ||
                         has_key(node->parent, "_ExportStates");
        if (names_one && node != typed && node->type == SYNTAX_STRING) {
            offer_state(job, node->value.text);
        }
    }
}

static void offer_states(offering *job, const syntax *typed)
{
    enum { LONGEST_CHAIN = 8 };
    parsed_file file = job->file;
    for (int i = 0; file.root && i < LONGEST_CHAIN; i++) {
        offer_states_in(job, &file, typed);
        file = parse_asset(&file, "Role", syntax_text(file.root, "Reference"));
    }
}

/* The names that the file gives to other slots of the same family. */
static void offer_slots(offering *job, const syntax *typed, const wk_field *slot)
{
    offer(job, (item){slot->fallback_text ? slot->fallback_text : "", .kind = ITEM_MEMBER});
    for (const syntax *node = job->file.root; node; node = next_in_tree(node)) {
        bool may_be = node != typed && node->type == SYNTAX_STRING &&
                      (strstr(node->key.text, "Name") || strstr(node->key.text, "Slot"));
        wk_field field = may_be ? field_of(&job->file, node) : (wk_field){0};
        if (field.choices && is_link(&field, SLOT_KIND) &&
            strcmp(field.choices, slot->choices) == 0) {
            offer(job, (item){node->value.text, .kind = ITEM_MEMBER});
        }
    }
}

static void offer_parameters(offering *job, const syntax *node)
{
    const syntax *parameters = parameters_around(node);
    for (const syntax *each = parameters ? parameters->child : NULL; each; each = each->next) {
        if (each->type == SYNTAX_OBJECT) {
            offer(job,
                  (item){each->key.text, ITEM_VARIABLE, .help = syntax_text(each, "Description")});
        }
    }
}

static void offer_values(offering *job, const syntax *node, const wk_field *field)
{
    char word[CHOICE_SIZE];
    if (field->type == WK_TYPE_BOOL) {
        offer(job, (item){"true", .kind = ITEM_VALUE});
        offer(job, (item){"false", .kind = ITEM_VALUE});
    } else if (field->type == WK_TYPE_CHOICE || field->type == WK_TYPE_CHOICES) {
        for (int32_t i = 0; choice_at(field->choices, i, word, sizeof word); i++) {
            offer(job, (item){word, .kind = ITEM_MEMBER});
        }
    } else if (field->type == WK_TYPE_ASSET) {
        offer_ids(job, node, field->kind);
    } else if (is_link(field, TYPE_KIND)) {
        offer_types(job, field->format_type);
    } else if (is_link(field, STATE_KIND)) {
        offer_states(job, node);
    } else if (is_link(field, SLOT_KIND)) {
        offer_slots(job, node, field);
    } else if (is_link(field, EXPRESSION_KIND)) {
        offer_parameters(job, node);
    }
}

/* A string that is not closed yet seems to hold the rest of its line, which must stay. */
static void choose_replaced(offering *job, const token *typed, bool is_expression)
{
    size_t offset = job->asked->at.offset;
    bool is_whole = typed->closed && !strpbrk(typed->text, "{}[],:");
    job->replaced = (span){*typed->text || typed->quoted ? typed->inner.start : offset, offset};
    job->replaced.end = is_whole ? typed->inner.end : offset;
    job->replaced.end =
        job->replaced.end < job->replaced.start ? job->replaced.start : job->replaced.end;
    job->opening = typed->quoted ? "" : "\"";
    job->closing = typed->quoted && is_whole ? "" : "\"";
    if (is_expression && typed->quoted) {
        job->replaced = identifier_at(job->file.text, offset);
        job->closing = "";
    }
    wk_reply *range = wk_reply_create(job->asked->self->plugin);
    put_range(range, "", job->file.text, job->replaced);
    const char *json = strchr(wk_reply_text(range), ':') + 1;
    job->range = arena_format(job->file.arena, "%.*s", (int)strlen(json) - 1, json);
    wk_reply_destroy(range);
}

void answer_completion(const request *asked, wk_reply *reply)
{
    const syntax *node = asked->at.node;
    offering job = {asked, file_of_request(asked), .reply = reply};
    wk_put_object(reply, "result");
    wk_put_bool(reply, "isIncomplete", false);
    wk_put_list(reply, "items");
    if (asked->at.on_key) {
        choose_replaced(&job, &node->key, false);
        offer_attributes(&job, node);
    } else {
        wk_field field = field_filled_by(&job.file, node);
        choose_replaced(&job, &node->value, is_link(&field, EXPRESSION_KIND));
        offer_values(&job, node, &field);
    }
    map_free(&job.offered);
}
