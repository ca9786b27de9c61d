#include "about.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <support/clock.h>
#include <unistd.h>
#include <wildkin/server/observer.h>
#include <xxhash.h>

world_id new_world_id(void)
{
    world_id id;
    int64_t now = clock_nanoseconds(CLOCK_REALTIME);
    snprintf(id.text, sizeof id.text, "%016" PRIx64,
             XXH3_64bits_withSeed(&now, sizeof now, (uint64_t)getpid()));
    return id;
}

static const fact *find_fact(const saved_world *world, const char *kind, const char *name)
{
    for (uint32_t i = 0; i < world->facts.count; i++) {
        const fact *each = &WK_ITEMS(fact, world->facts)[i];
        if (strcmp(each->kind, kind) == 0 && (!name || strcmp(each->name, name) == 0)) {
            return each;
        }
    }
    return NULL;
}

world_id world_id_of(const saved_world *saved)
{
    world_id id = new_world_id();
    const fact *world = find_fact(saved, "world", NULL);
    if (world) {
        snprintf(id.text, sizeof id.text, "%s", world->name);
    }
    return id;
}

static void add_fact(saved_world *world, const char *kind, const char *name, const char *version)
{
    *(fact *)list_push(&world->facts, sizeof(fact)) = (fact){
        kind, arena_string(world->arena, name), arena_string(world->arena, version ? version : "")};
}

static const char *text_in(const cJSON *manifest, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(manifest, key));
    return text ? text : "";
}

static void find_manifest(void *context, const char *path, const void *bytes, size_t size)
{
    cJSON **manifest = (cJSON **)context;
    if (!*manifest && strcasecmp(basename(path), "manifest.json") == 0) {
        *manifest = cJSON_ParseWithLength(bytes, size);
    }
}

/* A pack is known by its manifest, since its path differs from one machine or folder to the next.
 */
static void add_pack(wk_plugin *plugin, uint32_t index, void *argument)
{
    saved_world *world = argument;
    const wk_entry *entry = wk_entry_at(plugin, "input", index);
    const wk_input *input = entry->descriptor;
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    cJSON *manifest = NULL;
    if (input->each_file && wk_enter(thread, entry, "each_file")) {
        input->each_file(entry->owner, entry->name, find_manifest, (void *)&manifest);
        wk_leave(thread, outer);
    }
    const char *name = text_in(manifest, "Name");
    if (*name) {
        name = arena_format(world->arena, "%s:%s", text_in(manifest, "Group"), name);
    } else {
        name = basename(entry->name);
    }
    add_fact(world, "pack", *name ? name : entry->name, text_in(manifest, "Version"));
    cJSON_Delete(manifest);
}

saved_world describe_world(wk_plugin *plugin, const world_id *id)
{
    saved_world world = {.arena = arena_create()};
    add_fact(&world, "world", id->text, WILDKIN_VERSION);
    for (uint32_t i = 0; wk_entry_at(plugin, "input", i); i++) {
        wk_guard(plugin, add_pack, i, &world);
    }
    return world;
}

void report_differences(wk_plugin *plugin, const char *path, const saved_world *saved)
{
    saved_world running = describe_world(plugin, &(world_id){""});
    for (uint32_t i = 0; i < saved->facts.count; i++) {
        const fact *then = &WK_ITEMS(fact, saved->facts)[i];
        const fact *now = find_fact(&running, then->kind, then->name);
        if (strcmp(then->kind, "world") == 0 || (now && strcmp(now->version, then->version) == 0)) {
            continue;
        }
        bool upgraded = now && strverscmp(now->version, then->version) > 0;
        wk_log(plugin, upgraded ? WK_INFO : WK_WARNING,
               "%s was made with the %s %.200s%s%.80s, which is %s%s; its data is kept", path,
               then->kind, then->name, *then->version ? " " : "", then->version,
               now ? "now " : "not loaded", now ? now->version : "");
    }
    free_saved_world(&running);
}
