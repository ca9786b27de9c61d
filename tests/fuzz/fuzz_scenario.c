/* The input is a scenario file. It is read, and not run: fuzz_commands.c runs such lines.
 * Saved as on Windows, it must give the same commands, settings and problem. */
#include "fuzz.h"

#include "script.h"

#include <stdlib.h>

static wk_host *host;

void set_up(void)
{
    host = open_host("server.seed=1");
}

static script read_bytes(wk_plugin *plugin, const char *bytes, size_t size)
{
    put_file("input.scenario", bytes, size);
    script file = read_script(plugin, "input.scenario");
    require(file.problem || file.lines.count > 0, "a file with no commands was accepted");
    return file;
}

static bool same_script(const script *first, const script *second)
{
    bool same = first->lines.count == second->lines.count && first->seed == second->seed &&
                first->settings.count == second->settings.count &&
                same_text(first->problem, second->problem);
    for (uint32_t i = 0; same && i < first->lines.count; i++) {
        script_line one = WK_ITEMS(script_line, first->lines)[i];
        script_line other = WK_ITEMS(script_line, second->lines)[i];
        same = one.number == other.number && same_text(one.text, other.text);
    }
    for (uint32_t i = 0; same && i < first->settings.count; i++) {
        same = same_text(WK_ITEMS(const char *, first->settings)[i],
                         WK_ITEMS(const char *, second->settings)[i]);
    }
    return same;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* Without separators, the paths that it looks for stay in the working folder. */
    char *text = text_from(bytes, size);
    for (size_t i = 0; i < size; i++) {
        text[i] = text[i] == '/' || text[i] == '\\' ? '_' : text[i];
    }
    char *resaved = as_windows_saves((const uint8_t *)text, size);

    /* The reader allocates in its plugin's arena, which would grow without end. */
    wk_plugin *plugin = plugin_named(host, "scenario");
    wk_arena *own = plugin->arena;
    plugin->arena = wk_arena_create(plugin);
    script file = read_bytes(plugin, text, size);
    if (resaved) {
        script again = read_bytes(plugin, resaved, strlen(resaved));
        require(same_script(&file, &again), "it reads otherwise once saved on Windows");
        free_script(plugin, &again);
    }
    free_script(plugin, &file);
    wk_arena_destroy(plugin, plugin->arena);
    plugin->arena = own;
    free(resaved);
    free(text);
    return 0;
}
