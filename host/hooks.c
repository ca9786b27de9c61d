#include "hooks.h"

#include "commands/commands.h"
#include "guard/guard.h"
#include "loading/registry.h"

typedef struct operator_call {
    const wk_entry *entry;
    void (*callback)(wk_plugin *);
    wk_status status;
} operator_call;

static const wk_operator *operator_of(const wk_entry *entry)
{
    return entry->descriptor;
}

static void call_open(void *argument)
{
    operator_call *call = argument;
    const wk_operator *self = operator_of(call->entry);
    call->status = self->open ? self->open(call->entry->owner) : WK_OK;
}

static void call_callback(void *argument)
{
    const operator_call *call = argument;
    call->callback(call->entry->owner);
}

static bool run_as_operator(wk_host *host, const char *name, guarded_fn *function,
                            operator_call *call)
{
    host->in_hook = true;
    bool survived = guard_entry(host, call->entry, name, 0, function, call);
    host->in_hook = false;
    return survived;
}

/* A command may replace the generation, so this keeps the entries that the residents own. */
static void list_operators(const wk_host *host, wk_list *entries)
{
    for (uint32_t i = 0; i < host->generation->plugins.count; i++) {
        const hosted_plugin *member = pointer_at(&host->generation->plugins, i);
        bool resident = member->library && member->library->info.resident;
        for (uint32_t index = 0; resident && index < member->entries.count; index++) {
            const wk_entry *entry = pointer_at(&member->entries, index);
            if (strcmp(entry->registry, "operator") == 0) {
                pointers_push(entries, entry);
            }
        }
    }
}

wk_status hooks_open(wk_host *host)
{
    wk_list entries = {0};
    list_operators(host, &entries);
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < entries.count; i++) {
        operator_call call = {.entry = pointer_at(&entries, i), .status = WK_FAILED};
        host_clear_failure(host);
        run_as_operator(host, "open", call_open, &call);
        if (call.status == WK_OK) {
            pthread_mutex_lock(&host->log_lock);
            pointers_push(&host->hooks, call.entry);
            pthread_mutex_unlock(&host->log_lock);
        } else {
            status = host_fail(host, "plugin %s failed to open", call.entry->owner->name);
        }
    }
    list_free(&entries);
    return status;
}

void hooks_poll(wk_host *host)
{
    for (uint32_t i = 0; i < host->hooks.count; i++) {
        const wk_entry *entry = pointer_at(&host->hooks, i);
        operator_call call = {entry, operator_of(entry)->poll, WK_OK};
        if (call.callback) {
            run_as_operator(host, "poll", call_callback, &call);
        }
    }
}

void hooks_close(wk_host *host)
{
    while (host->hooks.count > 0) {
        pthread_mutex_lock(&host->log_lock);
        const wk_entry *entry = pointer_at(&host->hooks, --host->hooks.count);
        pthread_mutex_unlock(&host->log_lock);
        operator_call call = {entry, operator_of(entry)->close, WK_OK};
        if (call.callback) {
            run_as_operator(host, "close", call_callback, &call);
        }
    }
    list_free(&host->hooks);
}

void hooks_around_log(const wk_host *host, bool before)
{
    for (uint32_t i = 0; host && i < host->hooks.count; i++) {
        const wk_entry *entry = pointer_at(&host->hooks, i);
        if (operator_of(entry)->around_log) {
            operator_of(entry)->around_log(entry->owner, before);
        }
    }
}

wk_status hooks_run_command(wk_host *host, const char *line, wk_sender sender, const char **reply)
{
    if (!host->in_hook) {
        *reply = "{\"ok\":false,\"error\":\"only an operator's callback may run commands\"}";
        return host_fail(host, "only an operator's callback may run commands");
    }
    host->in_hook = false;
    host->sender = sender;
    command_result result = command_run(host, line, NULL);
    host->sender = WK_LOCAL;
    host->in_hook = true;
    *reply = result.json;
    return result.ok ? WK_OK : WK_FAILED;
}
