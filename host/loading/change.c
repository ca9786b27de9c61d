#include "change.h"

#include "core.h"
#include "guard/faults.h"
#include "observers.h"
#include "roster.h"
#include "watcher.h"

#include <stdlib.h>

typedef struct ordering {
    wk_host *host;
    const wk_list *libraries;
    wk_list ordered;
    wk_list path; /* the chain of needs being followed */
    library *culprit;
} ordering;

static wk_status refuse_cycle(ordering *order, library *repeated)
{
    buffer cycle = {0};
    for (uint32_t i = 0; i < order->path.count; i++) {
        const library *link = pointer_at(&order->path, i);
        if (cycle.length > 0 || link == repeated) {
            buffer_format(&cycle, "%s -> ", link->info.name);
        }
    }
    order->culprit = repeated;
    host_fail(order->host, "these plugins need each other in a cycle: %s%s", buffer_text(&cycle),
              repeated->info.name);
    buffer_free(&cycle);
    return WK_FAILED;
}

static wk_status place_after_needs(ordering *order, library *code)
{
    if (libraries_find(&order->ordered, code->info.name)) {
        return WK_OK;
    }
    if (libraries_find(&order->path, code->info.name)) {
        return refuse_cycle(order, code);
    }
    pointers_push(&order->path, code);
    char name[PLUGIN_NAME_SIZE];
    for (uint32_t i = 0; library_need_at(code, i, name); i++) {
        library *needed = libraries_find(order->libraries, name);
        if (!needed) {
            order->culprit = code;
            return host_fail(order->host, "plugin %s needs %s, which is not loaded",
                             code->info.name, name);
        }
        if (place_after_needs(order, needed) != WK_OK) {
            return WK_FAILED;
        }
    }
    order->path.count--;
    pointers_push(&order->ordered, code);
    return WK_OK;
}

static int shipped_first_then_by_name(const void *left, const void *right)
{
    const library *a = *(library *const *)left;
    const library *b = *(library *const *)right;
    int by_origin = (a->origin != ORIGIN_SHIPPED) - (b->origin != ORIGIN_SHIPPED);
    return by_origin ? by_origin : strcmp(a->info.name, b->info.name);
}

/* The order depends on the set alone, so a world runs the same whichever was loaded first. */
static wk_status order_by_needs(ordering *order)
{
    wk_list sorted = {0};
    for (uint32_t i = 0; i < order->libraries->count; i++) {
        pointers_push(&sorted, pointer_at(order->libraries, i));
    }
    if (sorted.count > 1) {
        qsort(sorted.items, sorted.count, sizeof(library *), shipped_first_then_by_name);
    }
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < sorted.count; i++) {
        status = place_after_needs(order, pointer_at(&sorted, i));
    }
    list_free(&sorted);
    list_free(&order->path);
    return status;
}

static wk_status attempt(wk_host *host, wk_change why, const wk_list *libraries, bool with_world,
                         library **culprit)
{
    ordering order = {.host = host, .libraries = libraries};
    generation *next = generation_create(host);
    host_clear_failure(host);
    wk_status status = order_by_needs(&order);
    *culprit = order.culprit;
    if (status == WK_OK) {
        status = generation_start(next, &order.ordered, why, culprit);
    }
    if (status == WK_OK && with_world) {
        status = generation_ready(next, culprit);
    }
    if (status == WK_OK) {
        generation_install(next);
        observers_after_change(host, why);
        watcher_refresh(host);
    } else {
        const hosted_plugin *faulted = faults_find(next);
        *culprit = faulted ? faulted->library : *culprit;
        generation_retire(next, host->generation);
    }
    list_free(&order.ordered);
    return status;
}

wk_status change_or_blame(wk_host *host, wk_change why, const wk_list *libraries, library **culprit)
{
    return attempt(host, why, libraries, true, culprit);
}

wk_status change_plugins(wk_host *host, wk_change why, const wk_list *libraries)
{
    library *culprit;
    return attempt(host, why, libraries, true, &culprit);
}

wk_status change_first(wk_host *host, wk_list *libraries, bool with_world)
{
    library *culprit;
    while (attempt(host, WK_CHANGE_FIRST, libraries, with_world, &culprit) != WK_OK) {
        if (!culprit || culprit->origin != ORIGIN_FOUND || host->bad_setting) {
            return WK_FAILED;
        }
        host_log(host, WK_ERROR, "%s is left out: %s", culprit->path, buffer_text(&host->failure));
        if (roster_lacks_needs(libraries, culprit)) {
            roster_note_waiting(host, culprit, buffer_text(&host->failure));
        } else {
            roster_note_absent(host, culprit, "failed", buffer_text(&host->failure));
        }
        libraries_remove(libraries, culprit);
    }
    return WK_OK;
}

wk_status change_refresh(wk_host *host, const void *unused, wk_reply *reply)
{
    (void)unused;
    (void)reply;
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &libraries);
    wk_status status = change_plugins(host, WK_CHANGE_REFRESH, &libraries);
    libraries_release(&libraries);
    return status;
}
