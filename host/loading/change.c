#include "change.h"

#include "absent.h"
#include "core.h"
#include "observers.h"
#include "order.h"
#include "package.h"
#include "services.h"

wk_status refuse_resident(wk_host *host, const library *code)
{
    return host_fail(host, "plugin %s holds connections: restart the server to change it",
                     code->info.name);
}

static wk_status keep_residents(const generation *running, const generation *next)
{
    for (uint32_t i = 0; i < running->libraries.count; i++) {
        const library *code = pointer_at(&running->libraries, i);
        if (code->info.resident && libraries_find(&next->libraries, code->info.name) != code) {
            return refuse_resident(running->host, code);
        }
    }
    return WK_OK;
}

/* One that returned to a running world would open in the middle of it, and resume a save. */
static void drop_replaced_residents(generation *next)
{
    for (uint32_t i = next->replaced.count; i-- > 0;) {
        library *code = pointer_at(&next->replaced, i);
        if (code->info.resident) {
            pointers_remove(&next->replaced, code);
            library_release(code);
        }
    }
}

static bool is_running(const generation *current, const library *code)
{
    return current && libraries_find(&current->libraries, code->info.name) == code;
}

/* One line for each plugin that arrives; at the start, only for those that replace another. */
static void announce(const generation *old, const generation *next, const library *code)
{
    buffer replaced = {0};
    for (uint32_t i = 0; i < next->replaced.count; i++) {
        const char *name = ((const library *)pointer_at(&next->replaced, i))->info.name;
        if (find_provider(&next->libraries, name) == code) {
            buffer_format(&replaced, "%s%s",
                          replaced.length ? " and " : ", which replaces the shipped plugin ", name);
        }
    }
    const library *before = old ? libraries_find(&old->libraries, code->info.name) : NULL;
    bool returns = old && libraries_find(&old->replaced, code->info.name) == code;
    bool again = before && library_is_mod(before) == library_is_mod(code);
    if (returns) {
        host_log(next->host, WK_INFO, "the shipped plugin %s runs again", code->info.name);
    } else if (old ? before || library_is_mod(code) || !next->host->defers
                   : replaced.length && !next->host->parent) {
        host_log(next->host, WK_INFO, "%s %s %s%s", again ? "reloaded" : "loaded", code->info.name,
                 code->info.version, buffer_text(&replaced));
    }
    buffer_free(&replaced);
}

static wk_status prepare(generation *next, wk_change why, const wk_list *libraries)
{
    wk_host *host = next->host;
    host_clear_failure(host);
    bool prepared = packages_restore(host, libraries) == WK_OK &&
                    order_libraries(next, libraries, NULL) == WK_OK &&
                    (why != WK_CHANGE_CODE || keep_residents(host->generation, next) == WK_OK) &&
                    generation_start(next, why) == WK_OK &&
                    (!host->has_world || generation_ready(next) == WK_OK);
    return prepared ? WK_OK : WK_FAILED;
}

static wk_status try_change(wk_host *host, wk_change why, const wk_list *libraries, blame *found)
{
    generation *next = generation_create(host);
    if (prepare(next, why, libraries) != WK_OK) {
        bool outdated = next->outdated;
        *found = next->blame;
        generation_retire(next, host->generation);
        return outdated ? try_change(host, why, libraries, found) : WK_FAILED;
    }
    for (uint32_t i = 0; i < next->libraries.count; i++) {
        if (!is_running(host->generation, pointer_at(&next->libraries, i))) {
            announce(host->generation, next, pointer_at(&next->libraries, i));
        }
    }
    drop_replaced_residents(next);
    generation_install(next);
    observers_after_change(host, why);
    return WK_OK;
}

/* A tick would leave behind the state that the new generation has copied. */
wk_status change_or_blame(wk_host *host, wk_change why, const wk_list *libraries, blame *found)
{
    host->pace.holds++;
    wk_status status = try_change(host, why, libraries, found);
    host->pace.holds--;
    return status;
}

wk_status change_plugins(wk_host *host, wk_change why, const wk_list *libraries)
{
    return change_or_blame(host, why, libraries, &(blame){0});
}

wk_status change_first(wk_host *host, wk_list *libraries, bool with_world)
{
    host->has_world = with_world;
    blame found;
    while (change_or_blame(host, WK_CHANGE_FIRST, libraries, &found) != WK_OK) {
        if (!found.culprit || found.culprit->origin != ORIGIN_FOUND || host->bad_setting) {
            return WK_FAILED;
        }
        const char *reason = buffer_text(&host->failure);
        host_log(host, WK_ERROR, "%s is left out: %s", found.culprit->path, reason);
        absent_set_aside(host, libraries, found.culprit,
                         found.waits ? ABSENT_WAITING : ABSENT_FAILED, reason);
    }
    return WK_OK;
}

wk_status change_refresh(wk_host *host, const void *unused, wk_reply *reply)
{
    (void)unused;
    (void)reply;
    observers_before_refresh(host);
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &libraries);
    wk_status status = change_plugins(host, WK_CHANGE_REFRESH, &libraries);
    libraries_release(&libraries);
    return status;
}
