/* The input is a pack's JSON file: its encoding, the scan, and the tree with places. Saved as
 * on Windows, it must give the same tree. */
#include "fuzz.h"

#include "json/document.h"

#include <stdlib.h>

static wk_host *host;

void set_up(void)
{
    host = open_host("server.seed=1");
}

static void check_places(const wk_json *value)
{
    for (; value; value = value->next) {
        require(value->line > 0 && value->column > 0, "a value has no place");
        require(value->type != WK_JSON_STRING || value->string, "a string has no text");
        check_places(value->child);
    }
}

static bool same_tree(const wk_json *first, const wk_json *second)
{
    for (; first && second; first = first->next, second = second->next) {
        bool same_place = first->line == second->line && first->column == second->column;
        bool same_value = first->type == second->type && first->number == second->number &&
                          same_text(first->string, second->string);
        if (!same_place || !same_value || !same_text(first->key, second->key) ||
            !same_tree(first->child, second->child)) {
            return false;
        }
    }
    return first == second;
}

static const wk_json *parse(wk_arena *arena, const char *text, size_t size)
{
    wk_plugin *plugin = plugin_named(host, "assets");
    document *file = wk_alloc(plugin, arena, sizeof *file);
    *file = (document){.source = {"Input", "Input.json", "fuzz"}, .text = text, .size = size};
    parse_document(plugin, arena, file);
    require(file->root, "a parsed file has no root");
    check_places(file->root);
    return file->root;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    wk_plugin *plugin = plugin_named(host, "assets");
    wk_arena *arena = wk_arena_create(plugin);
    char *text = text_from(bytes, size);
    char *resaved = as_windows_saves(bytes, size);
    const wk_json *root = parse(arena, text, size);
    require(!resaved || same_tree(root, parse(arena, resaved, strlen(resaved))),
            "it reads otherwise once saved on Windows");
    free(resaved);
    free(text);
    wk_arena_destroy(plugin, arena);
    return 0;
}
