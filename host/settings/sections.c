/* The ini sections that have been declared: the host's own, and finding keys that none has. */
#include "core.h"

#include "loading/roster.h"

#include <strings.h>
#include <support/words.h>

static const wk_field server_fields[] = {
    WK_INT(server_settings, seed, "seed", .fallback = 1,
           .help = "Decides the terrain and every random draw."),
    WK_INT(server_settings, threads, "threads", WK_BETWEEN(0, 256),
           .help = "Threads that run a tick; 0 is one for each core."),
    WK_TEXT(server_settings, script, "script", .path = true,
            .help = "A file of commands that `run` begins a new world with."),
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
    WK_CHOICE(log_settings, format, "format", .choices = "text|json", .fallback_text = "text",
              .help = "Lines for people, or one JSON object a line."),
};

wk_status host_read_section(wk_host *host, wk_arena *arena, wk_list *sections,
                            const section *wanted)
{
    buffer problem = {0};
    parser context = {.names = host->names, .arena = arena, .problem = &problem};
    void *record = (void *)wanted->values;
    bool read = layout_check(wanted->layout, LAYOUT_OF_STATE, &problem);
    if (read && !settings_fill(&host->written, &context, wanted->name, wanted->layout, record)) {
        host->bad_setting = true;
        read = false;
    }
    if (read) {
        size_t size = wanted->layout->size;
        *(section *)list_push(sections, sizeof(section)) = (section){
            .name = arena_string(arena, wanted->name),
            .layout = layout_copy(arena, wanted->layout),
            .values = memcpy(arena_alloc(arena, size), record, size),
        };
    } else {
        host_fail(host, "%s", buffer_text(&problem));
    }
    buffer_free(&problem);
    return read ? WK_OK : WK_FAILED;
}

wk_status host_read_own_settings(wk_host *host)
{
    const section own[] = {
        {"server", &(wk_layout)WK_LAYOUT(server_settings, server_fields), &host->server},
        {"plugins", &(wk_layout)WK_LAYOUT(plugin_settings, plugin_fields), &host->plugins},
        {"log", &(wk_layout)WK_LAYOUT(log_settings, log_fields), &host->logging},
    };
    for (size_t i = 0; i < WK_COUNT(own); i++) {
        if (host_read_section(host, host->arena, &host->sections, &own[i]) != WK_OK) {
            return WK_FAILED;
        }
    }
    return WK_OK;
}

static void append_sections(wk_list *sections, const wk_list *more)
{
    for (uint32_t i = 0; i < more->count; i++) {
        *(section *)list_push(sections, sizeof(section)) = WK_ITEMS(section, *more)[i];
    }
}

void host_list_sections(const wk_host *host, wk_list *sections)
{
    append_sections(sections, &host->sections);
    for (uint32_t i = 0; i < host->generation->plugins.count; i++) {
        const hosted_plugin *reader = pointer_at(&host->generation->plugins, i);
        append_sections(sections, &reader->sections);
    }
}

/* Says what is unknown about a setting, or leaves `message` empty. */
static void describe_unknown(const wk_list *sections, const setting *written, buffer *message)
{
    wk_suggestion nearest_section = {.written = written->section};
    wk_suggestion nearest_key = {.written = written->key};
    bool section_known = false;
    for (uint32_t i = 0; i < sections->count; i++) {
        const section *known = &WK_ITEMS(section, *sections)[i];
        suggest(&nearest_section, known->name);
        if (strcasecmp(known->name, written->section) != 0) {
            continue;
        }
        section_known = true;
        for (uint32_t field = 0; field < known->layout->count; field++) {
            if (strcasecmp(known->layout->fields[field].name, written->key) == 0) {
                return;
            }
            suggest(&nearest_key, known->layout->fields[field].name);
        }
    }
    if (section_known) {
        buffer_format(message, "[%s] has no key \"%s\"", written->section, written->key);
    } else {
        buffer_format(message, "no loaded plugin reads the section [%s]", written->section);
    }
    add_suggestion(message, section_known ? &nearest_key : &nearest_section);
}

void host_warn_of_unknown_settings(wk_host *host)
{
    wk_list sections = {0};
    buffer message = {0};
    host_list_sections(host, &sections);
    for (uint32_t i = 0; i < host->written.items.count; i++) {
        setting *written = &WK_ITEMS(setting, host->written.items)[i];
        buffer_truncate(&message, 0);
        if (!written->reported && !roster_find_absent(host, written->section)) {
            describe_unknown(&sections, written, &message);
        }
        if (message.length > 0) {
            host_log(host, WK_WARNING, "%s: %s", written->place, message.bytes);
            written->reported = true;
        }
    }
    buffer_free(&message);
    list_free(&sections);
}
