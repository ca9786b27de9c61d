/* `wildkin new types`: drafts the declarations of a Java mod's types from how a pack uses them. */
#include "check/check.h"
#include "declared_types.h"
#include "reader/reader.h"
#include "text.h"

#include <errno.h>
#include <stdio.h>
#include <support/containers.h>
#include <support/escape.h>
#include <support/files.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wildkin/server/guests.h>

typedef struct types_arguments {
    wk_text pack;
} types_arguments;

static const wk_field types_fields[] = {
    WK_TEXT(types_arguments, pack, "PACK", .required = true,
            .help =
                "It gets a file under Server/" TYPES_FOLDER "; for an archive, that is printed."),
};

typedef struct drafted_attribute {
    const char *name;
    wk_json_type type; /* WK_JSON_NULL while it is only computed */
    bool mixed;
} drafted_attribute;

typedef struct drafted_type {
    const char *kind;
    const char *name;
    wk_list attributes; /* drafted_attribute */
} drafted_type;

static const wk_json *object_at(const wk_json *value, const unknown_use *use)
{
    if (value->line == use->line && value->column == use->column && json_member(value, "Type")) {
        return value;
    }
    const wk_json *found = NULL;
    for (const wk_json *child = value->child; child && !found; child = child->next) {
        found = object_at(child, use);
    }
    return found;
}

static bool is_common(wk_plugin *plugin, const char *kind, const char *key)
{
    const wk_layout *common = &find_element_kind(plugin, kind)->config;
    bool found = same_word(key, "Type") || same_word(key, "Comment");
    for (uint32_t i = 0; i < common->count && !found; i++) {
        wk_field field = wk_field_at(common, i);
        found = same_word(field.name, key) && (!field.extension || same_word(key, "Enabled"));
    }
    return found;
}

static void draft_attribute(wk_plugin *plugin, drafted_type *type, const wk_json *member)
{
    uint32_t i = 0;
    while (i < type->attributes.count &&
           !same_word(WK_ITEMS(drafted_attribute, type->attributes)[i].name, member->key)) {
        i++;
    }
    if (i == type->attributes.count) {
        *(drafted_attribute *)wk_list_push(plugin, &type->attributes, sizeof(drafted_attribute)) =
            (drafted_attribute){.name = member->key};
    }
    drafted_attribute *known = &WK_ITEMS(drafted_attribute, type->attributes)[i];
    if (!json_member(member, "Compute") && member->type != WK_JSON_NULL) {
        known->mixed |= known->type != WK_JSON_NULL && known->type != member->type;
        known->type = member->type;
    }
}

static drafted_type *find_draft(const wk_list *types, const char *kind, const char *name)
{
    for (uint32_t i = 0; i < types->count; i++) {
        drafted_type *each = &WK_ITEMS(drafted_type, *types)[i];
        if (same_word(each->kind, kind) && strcmp(each->name, name) == 0) {
            return each;
        }
    }
    return NULL;
}

static void draft_attributes(wk_plugin *plugin, drafted_type *type, const wk_json *object)
{
    for (const wk_json *member = object->child; member; member = member->next) {
        if (!is_common(plugin, type->kind, member->key)) {
            draft_attribute(plugin, type, member);
        }
    }
}

static void draft_use(wk_plugin *plugin, wk_list *types, const unknown_use *use)
{
    const wk_json *object = object_at(use->file->document.root, use);
    const wk_json *name = json_member(object, "Type");
    if (!name || !name->string) {
        return;
    }
    drafted_type *type = find_draft(types, use->kind, name->string);
    if (!type) {
        type = wk_list_push(plugin, types, sizeof *type);
        *type = (drafted_type){use->kind, .name = name->string};
    }
    draft_attributes(plugin, type, object);
}

static void put_type(wk_plugin *plugin, buffer *text, const drafted_type *type)
{
    buffer_format(text, "    {\n      \"Name\": ");
    append_json_string(text, type->name);
    buffer_format(text, ",\n      \"Kind\": \"%s\",\n", type->kind);
    if (strcmp(type->kind, "Sensor") == 0) {
        buffer_format(
            text, "      \"Provides\": [\"Player\", \"NPC\", \"Item\", \"Position\", \"Path\"],\n");
    }
    buffer_format(text, "      \"Attributes\": {");
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        const drafted_attribute *each = &WK_ITEMS(drafted_attribute, type->attributes)[i];
        const char *cursor = ATTRIBUTE_TYPES;
        const char *word = next_choice(plugin, plugin->arena, &cursor);
        for (int k = 0; !each->mixed && k < (int)each->type; k++) {
            word = next_choice(plugin, plugin->arena, &cursor);
        }
        buffer_format(text, "%s\n        ", i ? "," : "");
        append_json_string(text, each->name);
        buffer_format(text, ": { \"Type\": \"%s\" }", word);
    }
    buffer_format(text, "%s}\n    }", type->attributes.count ? "\n      " : "");
}

/* Gives how many types it holds. */
static uint32_t draft_file(assets_instance *self, buffer *text)
{
    wk_plugin *plugin = self->plugin;
    findings found = check_packs(self, false);
    free_findings(&found);
    wk_list types = {0};
    for (uint32_t i = 0; i < self->unknown_uses.count; i++) {
        draft_use(plugin, &types, &WK_ITEMS(unknown_use, self->unknown_uses)[i]);
    }
    uint32_t count = types.count;
    buffer_format(text, "{\n  \"Types\": [\n");
    for (uint32_t i = 0; i < count; i++) {
        put_type(plugin, text, &WK_ITEMS(drafted_type, types)[i]);
        buffer_format(text, "%s\n", i + 1 < count ? "," : "");
        wk_list_free(plugin, &WK_ITEMS(drafted_type, types)[i].attributes);
    }
    buffer_format(text, "  ]\n}\n");
    wk_list_free(plugin, &types);
    return count;
}

/* Named for the pack, as a later pack's file would hide one of the same name. It is never one that
 * is there, which its author may have edited. */
static const char *free_path(wk_plugin *plugin, const pack *owner)
{
    char *name = wk_format(plugin, plugin->arena, "%s", owner->name);
    for (char *letter = name; *letter; letter++) {
        *letter = is_letter(*letter) || is_digit(*letter) ? *letter : '_';
    }
    const char *stem = wk_format(plugin, plugin->arena, "%s/%sServer/" TYPES_FOLDER "/%s",
                                 owner->location, owner->root, name);
    const char *path = wk_format(plugin, plugin->arena, "%s.json", stem);
    for (int number = 2; access(path, F_OK) == 0; number++) {
        path = wk_format(plugin, plugin->arena, "%s_%d.json", stem, number);
    }
    return path;
}

static wk_exit deliver(wk_plugin *plugin, const pack *owner, const char *text, uint32_t count)
{
    if (!is_folder(owner->location) || owner->in_set) {
        fputs(text, stdout);
        return WK_EXIT_OK;
    }
    const char *path = free_path(plugin, owner);
    if (!make_parent_folders(path, ACCESSPERMS)) {
        wk_fail(plugin, "cannot write %s: %s", path, strerror(errno));
        return WK_EXIT_FINDINGS;
    }
    if (replace_file(plugin, plugin->arena, path, text) != WK_OK) {
        return WK_EXIT_FINDINGS;
    }
    printf("Declared %u type%s in %s\nRemove any that is a typing mistake, and trim what each "
           "sensor Provides.\n",
           count, plural(count), path);
    return WK_EXIT_OK;
}

static wk_exit draft_types(wk_plugin *plugin, assets_instance *self)
{
    buffer text = {0};
    uint32_t count = draft_file(self, &text);
    wk_exit result = WK_EXIT_OK;
    if (count > 0) {
        const pack *owner = WK_ITEMS(unknown_use, self->unknown_uses)->file->pack;
        result = deliver(plugin, owner, buffer_text(&text), count);
    } else {
        puts("Found no type to declare. `wildkin check` reports whatever else is wrong.");
    }
    buffer_free(&text);
    return result;
}

static wk_exit run_types(wk_plugin *plugin, const wk_tool_call *call)
{
    wk_text pack_path = ((const types_arguments *)call->arguments)->pack;
    wk_host *world = open_check_world(plugin, &(wk_list){.items = &pack_path, .count = 1});
    if (!world) {
        return WK_EXIT_FINDINGS;
    }
    wk_exit result = draft_types(plugin, wk_guest_plugin(plugin, world)->instance);
    wk_guest_close(plugin, world);
    return result;
}

void add_types_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "new types", .run = run_types, .formats = "text",
                .help = "Declares the types that a pack takes from a Java mod.",
                .config = WK_LAYOUT(types_arguments, types_fields));
}
