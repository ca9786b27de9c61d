#include "observers.h"

#include "core.h"
#include "guard/guard.h"
#include "loading/package.h"
#include "loading/registry.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct notification {
    const wk_observer *observer;
    wk_plugin *plugin;
    const char *line;
    const char *refusal;
    wk_sender sender;
    wk_change why;
} notification;

static void tell_all(wk_host *host, const char *callback, guarded_fn *tell, notification news)
{
    const wk_list *observers = registry_entries(host->generation, "observer");
    for (uint32_t i = 0; i < observers->count; i++) {
        const wk_entry *entry = pointer_at(observers, i);
        news.observer = entry->descriptor;
        news.plugin = entry->owner;
        guard_entry(host, entry, callback, 0, tell, &news);
    }
}

static void tell_of_command(void *argument)
{
    const notification *news = argument;
    if (news->observer->before_command) {
        news->observer->before_command(news->plugin, news->line, news->sender);
    }
}

static void tell_of_outcome(void *argument)
{
    const notification *news = argument;
    if (news->observer->after_command) {
        news->observer->after_command(news->plugin, news->line, news->refusal);
    }
}

static void tell_of_coming_tick(void *argument)
{
    const notification *news = argument;
    if (news->observer->before_tick) {
        news->observer->before_tick(news->plugin);
    }
}

static void tell_of_past_tick(void *argument)
{
    const notification *news = argument;
    if (news->observer->after_tick) {
        news->observer->after_tick(news->plugin);
    }
}

static void tell_of_change(void *argument)
{
    const notification *news = argument;
    if (news->observer->after_change) {
        news->observer->after_change(news->plugin, news->why);
    }
}

static void tell_of_refresh(void *argument)
{
    const notification *news = argument;
    if (news->observer->before_refresh) {
        news->observer->before_refresh(news->plugin);
    }
}

void observers_before_command(wk_host *host, const char *line)
{
    tell_all(host, "before_command", tell_of_command,
             (notification){.line = line, .sender = host->sender});
}

void observers_after_command(wk_host *host, const char *line, const char *refusal)
{
    /* An observer that fails or faults writes to the buffer that holds it. */
    char *kept = refusal ? copy_string(refusal) : NULL;
    tell_all(host, "after_command", tell_of_outcome, (notification){.line = line, .refusal = kept});
    free(kept);
}

void observers_before_tick(wk_host *host)
{
    tell_all(host, "before_tick", tell_of_coming_tick, (notification){0});
}

void observers_after_tick(wk_host *host)
{
    tell_all(host, "after_tick", tell_of_past_tick, (notification){0});
}

void observers_before_refresh(wk_host *host)
{
    tell_all(host, "before_refresh", tell_of_refresh, (notification){0});
}

void observers_after_change(wk_host *host, wk_change why)
{
    tell_all(host, "after_change", tell_of_change, (notification){.why = why});
}

uint64_t observer_hash(wk_plugin *caller)
{
    return store_hash(host_of(caller)->store, caller->clock->tick);
}

const wk_thread *observer_thread_at(wk_plugin *caller, uint32_t index)
{
    return &host_of(caller)->workers.workers[index].thread;
}

/* A package is one item. A replaced plugin is one too, so that a replay has it to return to. */
bool observer_code_at(wk_plugin *caller, uint32_t index, wk_code *code)
{
    const generation *current = host_of(caller)->generation;
    uint32_t running = current->libraries.count;
    for (uint32_t i = 0; i < running + current->replaced.count; i++) {
        const library *file = i < running ? pointer_at(&current->libraries, i)
                                          : pointer_at(&current->replaced, i - running);
        bool hidden = i >= running && libraries_find(&current->libraries, file->info.name);
        if (!file->follows && !hidden && index-- == 0) {
            const char *copy = file->package ? file->package->archive : file->private_path;
            *code = (wk_code){file->info.name, file->path, copy ? copy : "", !library_is_mod(file)};
            return true;
        }
    }
    return false;
}

/* `only` is the one section whose defaults to visit, or NULL for what was written. */
static void visit_layer(const wk_host *host, const wk_list *sections, const section *only,
                        wk_setting_fn *visit, void *context)
{
    const setting_list *layer = only ? only->defaults : &host->written;
    wk_arena *scratch = arena_create();
    for (uint32_t i = 0; layer && i < layer->items.count; i++) {
        const setting *written = &WK_ITEMS(setting, layer->items)[i];
        const section *reader;
        const wk_field *field = find_setting_field(sections, written, &reader);
        if (field && !field->secret && !reader->resident && (!only || reader == only) &&
            settings_layer_of(&host->written, reader, field->name) == layer) {
            visit(context, written->section, written->key,
                  field->path ? setting_as_path(scratch, written) : written->value);
        }
    }
    arena_destroy(scratch);
}

void observer_each_setting(wk_plugin *caller, wk_setting_fn *visit, void *context)
{
    wk_list sections = {0};
    host_list_sections(host_of(caller), &sections);
    for (uint32_t i = 0; i < sections.count; i++) {
        visit_layer(host_of(caller), &sections, &WK_ITEMS(section, sections)[i], visit, context);
    }
    visit_layer(host_of(caller), &sections, NULL, visit, context);
    list_free(&sections);
}

void observer_set_fault_hint(wk_plugin *caller, const char *hint)
{
    snprintf(host_of(caller)->fault_hint, LONGEST_FAULT_HINT, "%s%s", *hint ? "; " : "", hint);
}
