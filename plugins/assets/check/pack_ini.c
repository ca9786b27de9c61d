/* The wildkin.ini in a pack. The pack may be a stranger's, so only settings that load no code are
 * taken from it. The rest may be meant for a server that is run there. */
#include "check/check.h"
#include "text.h"

#include <limits.h>
#include <stdlib.h>
#include <support/ini.h>
#include <unistd.h>

static const struct {
    const char *key;
    bool is_path;
} allowed[] = {
    {"assets.pack", true},           {"assets.game", true},    {"check.baseline", true},
    {"instruction.stand_in", false}, {"check.silence", false},
};

typedef struct ini_reading {
    wk_plugin *plugin;
    wk_arena *arena;
    wk_list *settings;
} ini_reading;

static const char *take_entry(void *context, const ini_entry *entry)
{
    const ini_reading *job = context;
    const char *key = arena_format(job->arena, "%s.%s", entry->section, entry->key);
    for (size_t i = 0; i < WK_COUNT(allowed); i++) {
        if (same_word(key, allowed[i].key)) {
            bool is_path = allowed[i].is_path && *entry->value;
            add_setting(job->plugin, job->settings, allowed[i].key,
                        is_path ? ini_path(job->arena, entry->folder, entry->value) : entry->value);
            return NULL;
        }
    }
    return same_word(entry->section, "check") ? "[check] has the keys silence and baseline" : NULL;
}

/* The folder with the ini: the pack's own, or that of the repository around it. NULL if none. */
static const char *find_folder(wk_plugin *plugin, const char *location)
{
    char *folder = wk_alloc(plugin, plugin->arena, PATH_MAX + 1);
    if (!realpath(location, folder)) {
        return NULL;
    }
    if (!is_folder(folder) && has_suffix(folder, ".json")) {
        folder[length_of_pack_path(folder)] = '\0';
    }
    const char *path = wk_format(plugin, plugin->arena, "%s/wildkin.ini", folder);
    static const char sources[] = "/src/main/resources";
    if (access(path, F_OK) != 0 && has_suffix(folder, sources)) {
        folder[strlen(folder) - strlen(sources)] = '\0';
    } else if (access(path, F_OK) != 0) {
        folder = wk_format(plugin, plugin->arena, "%s%s", folder, sources);
    }
    path = wk_format(plugin, plugin->arena, "%s/wildkin.ini", folder);
    return access(path, F_OK) == 0 ? folder : NULL;
}

wk_status read_pack_ini(wk_plugin *plugin, const char *location, wk_list *settings)
{
    const char *folder = find_folder(plugin, location);
    if (!folder) {
        return WK_OK;
    }
    const char *path = wk_format(plugin, plugin->arena, "%s/wildkin.ini", folder);
    ini_reading job = {plugin, arena_create(), settings};
    buffer reason = {0};
    bool read = ini_read(&(ini_visitor){take_entry, NULL, &job}, path, path, &reason);
    wk_status status = read ? WK_OK : wk_fail(plugin, "%s", buffer_text(&reason));
    buffer_free(&reason);
    arena_destroy(job.arena);
    return status;
}
