/* What the tests of loading share. */
#ifndef TESTS_MODS_H
#define TESTS_MODS_H

#include <string.h>
#include <unistd.h>

#include "harness.h"

/* A host with none of the simulation. */
#define BARE "plugins.disable=assets"

static inline void succeeds(run_result result)
{
    if (result.status != 0) {
        fail_msg("a program gave %d: %s%s", result.status, result.out, result.err);
    }
}

/* Writes into the same file if it exists, as cp does. */
static inline const char *copy_to(const char *from, const char *folder, const char *name)
{
    succeeds(run_shell("cp '%s' '%s/%s'", from, folder, name));
    return text_of("%s/%s", folder, name);
}

/* A key of the plugin's line in `plugin list`, or "absent". */
static inline const char *listed(test_world *world, const char *name, const char *key)
{
    const cJSON *plugins = json_at(ask(world, "plugin list"), "plugins");
    for (const cJSON *plugin = plugins->child; plugin; plugin = plugin->next) {
        if (strcmp(string_at(plugin, "name"), name) == 0) {
            return text_of("%s", string_at(plugin, key));
        }
    }
    return "absent";
}

static inline int count_in(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

/* Keeps the host's clock going until its log has said this so many times. */
static inline void await_log(test_world *world, const char *part, int times)
{
    enum { PATIENCE = 3000, PAUSE_MICROSECONDS = 10000 };
    for (int i = 0; count_in(log_of(world), part) < times; i++) {
        if (i == PATIENCE) {
            fail_msg("the log never said \"%s\" %d times:\n%s", part, times, log_of(world));
        }
        usleep(PAUSE_MICROSECONDS);
        wk_host_update(host_of(world));
    }
}

/* A role with these further members, written with ' for ". Gives the pack. */
static inline const char *write_role(const char *pack, const char *id, const char *members)
{
    write_file(pack, "manifest.json", quoted("{'Group': 'Test', 'Name': 'Mods'}"));
    write_file(pack, text_of("Server/NPC/Roles/%s.json", id),
               quoted(text_of("{'Type': 'Generic', 'NameTranslationKey': 'x', 'MaxHealth': 20, "
                              "'Appearance': 'Default', 'SpawnLockTime': 0, "
                              "'MotionControllerList': [{'Type': 'Walk'}], %s}",
                              members)));
    return pack;
}

#endif
