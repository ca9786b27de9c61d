/* The input is a pack's JSON file: its encoding, the scan, and the tree with places. */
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

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    wk_plugin *plugin = plugin_named(host, "assets");
    wk_arena *arena = wk_arena_create(plugin);
    char *text = text_from(bytes, size);
    document file = {.source = {"Input", "Input.json", "fuzz"}, .text = text, .size = size};
    parse_document(plugin, arena, &file);
    require(file.root, "a parsed file has no root");
    check_places(file.root);
    free(text);
    wk_arena_destroy(plugin, arena);
    return 0;
}
