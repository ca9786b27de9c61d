/* `wildkin show`: a role as it is after templates, and where each value came from. */
#include "inspect/expand.h"
#include "inspect/trace.h"

#include <stdio.h>
#include <wildkin/server/guests.h>
#include <wildkin/server/tool.h>

/* A scalar, or a list of them, under its path from the top of the role. */
typedef struct entry {
    const char *path;
    const char *text; /* as JSON */
    const wk_json *value;
    bool is_paired;
} entry;

typedef struct shown_role {
    builder build;
    const wk_json *tree;
    wk_list entries;
} shown_role;

static void put_value(wk_reply *reply, const char *key, const wk_json *value)
{
    if (value->type == WK_JSON_NUMBER) {
        wk_put_number(reply, key, value->number);
    } else if (value->type == WK_JSON_BOOL) {
        wk_put_bool(reply, key, value->number != 0);
    } else if (value->type == WK_JSON_STRING || value->type == WK_JSON_NULL) {
        wk_put_string(reply, key, value->type == WK_JSON_STRING ? value->string : NULL);
    } else {
        bool is_object = value->type == WK_JSON_OBJECT;
        (is_object ? wk_put_object : wk_put_list)(reply, key);
        for (const wk_json *child = value->child; child; child = child->next) {
            put_value(reply, is_object ? child->key : NULL, child);
        }
        wk_put_end(reply);
    }
}

/* The host's writer escapes text, which also keeps a pack's control characters off the terminal. */
static const char *as_json(builder *build, const wk_json *value)
{
    wk_reply *reply = wk_reply_create(build->plugin);
    put_value(reply, "", value);
    const char *start = strchr(wk_reply_text(reply), ':') + 1;
    start += strspn(start, " ");
    const char *text =
        wk_format(build->plugin, build->reader.arena, "%.*s", (int)strlen(start) - 1, start);
    wk_reply_destroy(reply);
    return text;
}

static const char *printable(builder *build, const char *words)
{
    char *copy = wk_format(build->plugin, build->reader.arena, "%s", words);
    for (char *letter = copy; *letter; letter++) {
        if ((unsigned char)*letter < ' ') {
            *letter = '?';
        }
    }
    return copy;
}

static bool is_one_entry(const wk_json *value)
{
    bool holds_more = value->type == WK_JSON_OBJECT && value->child;
    for (const wk_json *child = value->child; child; child = child->next) {
        holds_more |= child->child != NULL;
    }
    return !holds_more;
}

static void list_entries(shown_role *role, const char *path, const wk_json *value)
{
    builder *build = &role->build;
    wk_arena *arena = build->reader.arena;
    if (is_one_entry(value)) {
        APPEND(build, role->entries, entry) = (entry){path, as_json(build, value), .value = value};
        return;
    }
    uint32_t index = 0;
    for (const wk_json *child = value->child; child; child = child->next) {
        const char *inner = value->type == WK_JSON_OBJECT
                                ? wk_format(build->plugin, arena, "%s%s%s", path,
                                            path[0] ? "." : "", printable(build, child->key))
                                : wk_format(build->plugin, arena, "%s[%u]", path, index++);
        list_entries(role, inner, child);
    }
}

static const char *place_of(builder *build, const wk_json *value)
{
    return wk_format(build->plugin, build->reader.arena, "%s:%u",
                     printable(build, value->source->path), value->line);
}

static void print_tree(builder *build, const wk_json *parent, int indent)
{
    enum { PLACE_COLUMN = 60 };
    uint32_t index = 0;
    for (const wk_json *child = parent->child; child; child = child->next) {
        int width = parent->type == WK_JSON_OBJECT
                        ? printf("%*s%s:", indent, "", printable(build, child->key))
                        : printf("%*s[%u]", indent, "", index++);
        if (is_one_entry(child)) {
            width += printf(" %s", as_json(build, child));
            int gap = width < PLACE_COLUMN ? PLACE_COLUMN - width : 0;
            printf("%*s  %s\n", gap, "", place_of(build, child));
        } else {
            printf("\n");
            print_tree(build, child, indent + 2);
        }
    }
}

static void put_entry(wk_reply *reply, const char *key, const entry *shown)
{
    if (!shown) {
        wk_put_string(reply, key, NULL);
        return;
    }
    wk_put_object(reply, key);
    wk_put_string(reply, "path", shown->path);
    wk_put_json(reply, "value", shown->text);
    wk_put_string(reply, "file", shown->value->source->path);
    wk_put_number(reply, "line", shown->value->line);
    wk_put_end(reply);
}

static void show_role(shown_role *role, wk_reply *reply)
{
    if (!reply) {
        print_tree(&role->build, role->tree, 0);
        return;
    }
    put_value(reply, "role", role->tree);
    wk_put_list(reply, "values");
    for (uint32_t i = 0; i < role->entries.count; i++) {
        put_entry(reply, NULL, &WK_ITEMS(entry, role->entries)[i]);
    }
    wk_put_end(reply);
}

static void show_difference(builder *build, const entry *old, const entry *new, wk_reply *reply)
{
    if (reply) {
        wk_put_object(reply, NULL);
        wk_put_string(reply, "path", old ? old->path : new->path);
        put_entry(reply, "from", old);
        put_entry(reply, "to", new);
        wk_put_end(reply);
        return;
    }
    if (old) {
        printf("- %s: %s  %s\n", old->path, old->text, place_of(build, old->value));
    }
    if (new) {
        printf("+ %s: %s  %s\n", new->path, new->text, place_of(build, new->value));
    }
}

/* Gives how many there are. */
static uint32_t show_differences(shown_role *first, shown_role *second, wk_reply *reply)
{
    wk_plugin *plugin = first->build.plugin;
    entry *olds = first->entries.items;
    entry *news = second->entries.items;
    wk_map by_path = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < second->entries.count; i++) {
        wk_map_set(plugin, &by_path, wk_intern(plugin, news[i].path), &news[i]);
    }
    if (reply) {
        wk_put_list(reply, "differences");
    }
    for (uint32_t i = 0; i < first->entries.count; i++) {
        entry *new = wk_map_get(plugin, &by_path, wk_intern(plugin, olds[i].path));
        if (!new || strcmp(new->text, olds[i].text) != 0) {
            show_difference(&first->build, &olds[i], new, reply);
            count++;
        }
        if (new) {
            new->is_paired = true;
        }
    }
    for (uint32_t i = 0; i < second->entries.count; i++) {
        if (!news[i].is_paired) {
            show_difference(&first->build, NULL, &news[i], reply);
            count++;
        }
    }
    if (reply) {
        wk_put_end(reply);
    }
    wk_map_free(plugin, &by_path);
    return count;
}

/* Gives the reason when it cannot be expanded. */
static const char *expand_file(shown_role *role, engine *self, wk_arena *arena, const wk_json *file)
{
    begin_builder(&role->build, self, arena, file, 0);
    role->tree = expand_role(&role->build, file);
    if (!role->tree || role->build.reader.errors > 0) {
        return role->build.reader.first_error ? role->build.reader.first_error : "it is disabled";
    }
    list_entries(role, "", role->tree);
    return NULL;
}

uint32_t compare_roles(wk_instructions *service, const wk_role *first, const wk_role *second,
                       wk_reply *reply)
{
    engine *self = (engine *)service;
    wk_arena *arena = wk_arena_create(self->plugin);
    wk_reply *unread = wk_reply_create(self->plugin);
    shown_role from = {0};
    shown_role to = {0};
    expand_file(&from, self, arena, first->file);
    expand_file(&to, self, arena, second->file);
    uint32_t count = show_differences(&from, &to, reply ? reply : unread);
    wk_reply_destroy(unread);
    wk_arena_destroy(self->plugin, arena);
    return count;
}

/* Gives the reason when it cannot be shown. */
static const char *load_role(shown_role *role, engine *self, const char *id)
{
    const char *problem = NULL;
    const wk_json *file = find_role_file(self, id, &problem);
    if (!file) {
        return problem;
    }
    problem = parse_failure(self, self->plugin->arena, file);
    if (problem) {
        return problem;
    }
    if (type_of_file(self, file) == FILE_COMPONENT) {
        return wk_format(self->plugin, self->plugin->arena,
                         "%s is a component; show a role that uses it", id);
    }
    return expand_file(role, self, self->plugin->arena, file);
}

typedef struct show_arguments {
    wk_text role;
    wk_text other;
} show_arguments;

static const wk_field show_fields[] = {
    WK_TEXT(show_arguments, role, "role", .required = true, .help = "A role or template."),
    WK_TEXT(show_arguments, other, "diff", .keyword = true, .kind = "OTHER",
            .help = "Show only how this other role differs from it."),
};

static wk_exit run_show(wk_plugin *plugin, const wk_tool_call *call)
{
    const show_arguments *asked = call->arguments;
    wk_host *world = wk_guest_open(plugin, NULL, 0);
    if (!world) {
        return WK_EXIT_FINDINGS;
    }
    engine *self = wk_guest_plugin(plugin, world)->instance;
    shown_role first = {0};
    shown_role second = {0};
    const char *problem = load_role(&first, self, wk_spelling(plugin, asked->role));
    if (!problem && asked->other) {
        problem = load_role(&second, self, wk_spelling(plugin, asked->other));
    }
    wk_reply *reply =
        !problem && strcmp(call->format, "json") == 0 ? wk_reply_create(plugin) : NULL;
    if (problem) {
        wk_fail(plugin, "%s", problem);
    } else if (asked->other) {
        show_differences(&first, &second, reply);
    } else {
        show_role(&first, reply);
    }
    if (reply) {
        puts(wk_reply_text(reply));
        wk_reply_destroy(reply);
    }
    wk_guest_close(plugin, world);
    return problem ? WK_EXIT_FINDINGS : WK_EXIT_OK;
}

void add_show(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "show", .config = WK_LAYOUT(show_arguments, show_fields),
                .help =
                    "Prints a role with its templates resolved, and where each value came from.",
                .run = run_show);
}
