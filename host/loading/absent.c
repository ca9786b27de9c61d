#include "absent.h"

#include "core.h"

#include <stdlib.h>
#include <strings.h>

absent_plugin *absent_find(const wk_host *host, const char *name)
{
    for (uint32_t i = 0; i < host->absent.count; i++) {
        absent_plugin *known = &WK_ITEMS(absent_plugin, host->absent)[i];
        if (strcasecmp(known->name, name) == 0) {
            return known;
        }
    }
    return NULL;
}

void absent_forget(wk_host *host, const char *name)
{
    absent_plugin *known = absent_find(host, name);
    if (!known) {
        return;
    }
    if (known->waiting) {
        library_release(known->waiting);
    }
    free(known->name);
    free(known->version);
    free(known->path);
    free(known->reason);
    uint32_t index = (uint32_t)(known - WK_ITEMS(absent_plugin, host->absent));
    wk_list_remove(&host->absent, sizeof *known, index);
}

void absent_note(wk_host *host, const absent_plugin *described)
{
    absent_plugin copy = *described;
    copy.name = copy_string(described->name);
    copy.version = copy_string(described->version);
    copy.path = copy_string(described->path);
    copy.reason = copy_string(described->reason);
    copy.waiting = described->waiting ? library_retain(described->waiting) : NULL;
    absent_forget(host, copy.name);
    *(absent_plugin *)list_push(&host->absent, sizeof copy) = copy;
}

void absent_note_all(wk_host *host, const wk_list *libraries, absence status, const char *reason)
{
    for (uint32_t i = 0; i < libraries->count; i++) {
        library *code = pointer_at(libraries, i);
        absent_note(host, &(absent_plugin){.name = (char *)code->info.name,
                                           .version = (char *)code->info.version,
                                           .path = code->path,
                                           .origin = code->origin,
                                           .status = status,
                                           .reason = (char *)reason,
                                           .waiting = status == ABSENT_WAITING ? code : NULL});
    }
}

void absent_set_aside(wk_host *host, wk_list *libraries, const library *code, absence status,
                      const char *reason)
{
    wk_list taken = {0};
    libraries_take(libraries, code, &taken);
    absent_note_all(host, &taken, status, reason);
    libraries_release(&taken);
}

void absent_free(wk_host *host)
{
    while (host->absent.count > 0) {
        absent_forget(host, WK_ITEMS(absent_plugin, host->absent)[0].name);
    }
    list_free(&host->absent);
}

bool absent_owns_section(wk_host *host, const char *section_name, const char *place)
{
    absent_plugin *known = absent_find(host, section_name);
    if (known && known->status == ABSENT_UNAVAILABLE && !known->reported && !host->defers) {
        known->reported = true;
        host_log(host, WK_WARNING, "%s: [%s] has no effect, as its plugin is left out: %s", place,
                 known->name, known->reason);
    }
    return known != NULL;
}

void absent_explain_unknown(const wk_host *host, buffer *problem)
{
    for (uint32_t i = 0; i < host->absent.count; i++) {
        const absent_plugin *known = &WK_ITEMS(absent_plugin, host->absent)[i];
        if (known->status == ABSENT_UNAVAILABLE) {
            buffer_format(problem, "; plugin %s is left out: %s", known->name, known->reason);
        }
    }
}
