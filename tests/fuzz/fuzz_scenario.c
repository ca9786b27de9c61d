/* The input is a scenario file. It is read, and not run: fuzz_commands.c runs such lines. */
#include "fuzz.h"

#include "script.h"

#include <stdlib.h>

static wk_host *host;

void set_up(void)
{
    host = open_host("server.seed=1");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* Without separators, the paths that it looks for stay in the working folder. */
    char *text = text_from(bytes, size);
    for (size_t i = 0; i < size; i++) {
        text[i] = text[i] == '/' || text[i] == '\\' ? '_' : text[i];
    }
    put_file("input.scenario", text, size);
    free(text);

    /* The reader allocates in its plugin's arena, which would grow without end. */
    wk_plugin *plugin = plugin_named(host, "scenario");
    wk_arena *own = plugin->arena;
    plugin->arena = wk_arena_create(plugin);
    script file = read_script(plugin, "input.scenario");
    require(file.problem || file.lines.count > 0, "a file with no commands was accepted");
    free_script(plugin, &file);
    wk_arena_destroy(plugin, plugin->arena);
    plugin->arena = own;
    return 0;
}
