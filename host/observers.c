#include "observers.h"

#include "core.h"
#include "guard.h"
#include "registry.h"

typedef struct tidings {
    const wk_observer *observer;
    wk_plugin *plugin;
    const char *line;
    wk_sender sender;
    wk_change why;
} tidings;

static void tell_all(wk_host *host, const char *callback, guarded_fn *tell, tidings news)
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
    const tidings *news = argument;
    if (news->observer->before_command) {
        news->observer->before_command(news->plugin, news->line, news->sender);
    }
}

static void tell_of_coming_tick(void *argument)
{
    const tidings *news = argument;
    if (news->observer->before_tick) {
        news->observer->before_tick(news->plugin);
    }
}

static void tell_of_past_tick(void *argument)
{
    const tidings *news = argument;
    if (news->observer->after_tick) {
        news->observer->after_tick(news->plugin);
    }
}

static void tell_of_change(void *argument)
{
    const tidings *news = argument;
    if (news->observer->after_change) {
        news->observer->after_change(news->plugin, news->why);
    }
}

void observers_before_command(wk_host *host, const char *line)
{
    tell_all(host, "before_command", tell_of_command,
             (tidings){.line = line, .sender = host->sender});
}

void observers_before_tick(wk_host *host)
{
    tell_all(host, "before_tick", tell_of_coming_tick, (tidings){0});
}

void observers_after_tick(wk_host *host)
{
    tell_all(host, "after_tick", tell_of_past_tick, (tidings){0});
}

void observers_after_change(wk_host *host, wk_change why)
{
    tell_all(host, "after_change", tell_of_change, (tidings){.why = why});
}
