#include "sections.h"

#include "core.h"

#include <strings.h>

static const wk_field server_fields[] = {
    WK_INT(server_settings, seed, "seed", .fallback = 1,
           .help = "Decides the terrain and every random draw."),
    WK_INT(server_settings, threads, "threads", WK_BETWEEN(0, 256),
           .help = "Threads that run a tick; 0 is one for each core."),
    WK_BOOL(server_settings, shuffle, "shuffle",
            .help = "Shuffle all rows in every tick, to expose code that depends on their order."),
};

static const wk_field plugin_fields[] = {
    WK_TEXT(plugin_settings, folders, "folder", .list = true, .path = true,
            .help = "Every .so in this folder is loaded."),
    WK_TEXT(plugin_settings, files, "load", .list = true, .path = true,
            .help = "A plugin that must load for the server to start."),
    WK_NAME(plugin_settings, disabled, "disable", .list = true,
            .help = "A plugin to leave out, with those that need it."),
    WK_BOOL(plugin_settings, watch, "watch", .help = "Take up mods and packs when they change."),
    WK_BOOL(plugin_settings, guard, "guard", .fallback = true,
            .help = "Disable a mod that crashes or hangs, and go on. Embedders must ask for it."),
    WK_NUMBER(plugin_settings, timeout, "timeout", .fallback = 3, WK_BETWEEN(0.1, 86400),
              .help = "Seconds that a mod's callback may compute before it counts as endless."),
    WK_BOOL(plugin_settings, keep_loaded, "keep_loaded",
            .help = "Never unload code, so that profilers and leak reports keep its symbols."),
};

static const wk_field log_fields[] = {
    WK_CHOICE(log_settings, level, "level", .choices = "debug|info|warning|error",
              .fallback_text = "info", .help = "The least level that is logged."),
};

/* A mod whose own defaults are wrong is a broken mod, and no fault of the operator's. */
static bool fill_section(wk_host *host, const parser *context, const section *wanted, void *record)
{
    if (wanted->defaults && !settings_fill(&(setting_list){0}, context, wanted, record)) {
        return false;
    }
    settings_bind_variables(&host->written, wanted);
    bool filled = settings_fill(&host->written, context, wanted, record);
    host->bad_setting |= !filled;
    return filled;
}

wk_status host_read_section(wk_host *host, wk_arena *arena, wk_list *sections,
                            const section *wanted)
{
    buffer problem = {0};
    parser context = {.names = host->names, .arena = arena, .problem = &problem};
    void *record = (void *)wanted->values;
    bool read = layout_check(wanted->layout, LAYOUT_OF_STATE, &problem) &&
                fill_section(host, &context, wanted, record);
    if (read) {
        size_t size = wanted->layout->size;
        section *noted = list_push(sections, sizeof(section));
        *noted = *wanted;
        noted->name = arena_string(arena, wanted->name);
        noted->layout = layout_copy(arena, wanted->layout);
        noted->values = wanted->record ? record : memcpy(arena_alloc(arena, size), record, size);
    } else {
        host_fail(host, "%s", buffer_text(&problem));
    }
    buffer_free(&problem);
    return read ? WK_OK : WK_FAILED;
}

wk_status wk_host_read_settings(wk_host *host, const char *name, const wk_layout *layout,
                                void *record)
{
    locale_t outer = uselocale(host->locale);
    section wanted = {.name = name, .layout = layout, .values = record, .record = record};
    wk_status status = host_read_section(host, host->arena, &host->sections, &wanted);
    uselocale(outer);
    return status;
}

wk_status host_read_own_settings(wk_host *host)
{
    const wk_layout server = WK_LAYOUT(server_settings, server_fields);
    const wk_layout plugins = WK_LAYOUT(plugin_settings, plugin_fields);
    const wk_layout logging = WK_LAYOUT(log_settings, log_fields);
    bool read = wk_host_read_settings(host, "server", &server, &host->server) == WK_OK &&
                wk_host_read_settings(host, "plugins", &plugins, &host->plugins) == WK_OK &&
                wk_host_read_settings(host, "log", &logging, &host->logging) == WK_OK;
    return read ? WK_OK : WK_FAILED;
}

/* Each goes after the last of its name, so that a section's keys are listed together. */
static void insert_sections(wk_list *sections, const wk_list *more, bool resident)
{
    for (uint32_t i = 0; i < more->count; i++) {
        section added = WK_ITEMS(section, *more)[i];
        added.resident = resident;
        uint32_t count = sections->count;
        list_push(sections, sizeof added);
        section *all = sections->items;
        uint32_t at = count;
        for (uint32_t index = 0; index < count; index++) {
            at = strcasecmp(all[index].name, added.name) == 0 ? index + 1 : at;
        }
        memmove(&all[at + 1], &all[at], (count - at) * sizeof added);
        all[at] = added;
    }
}

void host_list_sections(const wk_host *host, wk_list *sections)
{
    insert_sections(sections, &host->sections, false);
    for (uint32_t i = 0; i < host->generation->plugins.count; i++) {
        const hosted_plugin *reader = pointer_at(&host->generation->plugins, i);
        insert_sections(sections, &reader->sections,
                        reader->library && reader->library->info.resident);
    }
}

const wk_field *find_setting_field(const wk_list *sections, const setting *written,
                                   const section **reader)
{
    for (uint32_t i = 0; i < sections->count; i++) {
        const section *known = &WK_ITEMS(section, *sections)[i];
        for (uint32_t index = 0; index < known->layout->count; index++) {
            if (setting_is(written, known->name, known->layout->fields[index].name)) {
                *reader = known;
                return &known->layout->fields[index];
            }
        }
    }
    return NULL;
}

bool needs_restart(const section *known, const char *key)
{
    if (strcasecmp(known->name, "server") == 0) {
        return strcasecmp(key, "shuffle") != 0;
    }
    if (strcasecmp(known->name, "plugins") == 0) {
        return strcasecmp(key, "timeout") != 0;
    }
    return known->resident;
}

wk_status host_blame_setting(wk_host *host, const char *section_name, const char *key,
                             const char *value)
{
    const char *place = settings_place_of(&host->written, section_name, key, value);
    if (*place) {
        buffer reason = host->failure;
        host->failure = (buffer){0};
        host_fail(host, "%s: %s", place, buffer_text(&reason));
        host->bad_setting = true;
        buffer_free(&reason);
    }
    return WK_FAILED;
}
