#include "hooks.h"

#include "commands/commands.h"
#include "guard/guard.h"
#include "loading/registry.h"

typedef struct hook_call {
    const wk_entry *entry;
    void (*callback)(wk_plugin *);
    wk_status status;
} hook_call;

static const wk_operator *operator_of(const wk_entry *entry)
{
    return entry->descriptor;
}

static void call_open(void *argument)
{
    hook_call *call = argument;
    const wk_operator *self = operator_of(call->entry);
    call->status = self->open ? self->open(call->entry->owner) : WK_OK;
}

static void call_begin(void *argument)
{
    hook_call *call = argument;
    const wk_operator *self = operator_of(call->entry);
    call->status = self->begin ? self->begin(call->entry->owner) : WK_OK;
}

static void call_callback(void *argument)
{
    const hook_call *call = argument;
    call->callback(call->entry->owner);
}

static bool run_hook(wk_host *host, const char *name, guarded_fn *function, hook_call *call)
{
    bool outer = host->in_hook;
    host->in_hook = true;
    bool survived = guard_entry(host, call->entry, name, 0, function, call);
    host->in_hook = outer;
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

static wk_status begin_all(wk_host *host, const wk_list *entries, wk_status (*confirm)(wk_host *))
{
    host_clear_failure(host);
    if (confirm && confirm(host) != WK_OK) {
        return WK_FAILED;
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        hook_call call = {.entry = pointer_at(entries, i), .status = WK_FAILED};
        host_clear_failure(host);
        run_hook(host, "begin", call_begin, &call);
        if (call.status != WK_OK) {
            return host_fail(host, "plugin %s failed to begin", call.entry->owner->name);
        }
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        hook_call call = {.entry = pointer_at(entries, i)};
        call.callback = operator_of(call.entry)->started;
        if (call.callback) {
            run_hook(host, "started", call_callback, &call);
        }
    }
    return WK_OK;
}

wk_status hooks_open(wk_host *host, wk_status (*confirm)(wk_host *))
{
    wk_list entries = {0};
    list_operators(host, &entries);
    for (uint32_t i = 0; i < host->hooks.count; i++) {
        pointers_remove(&entries, pointer_at(&host->hooks, i));
    }
    host->next_yield = monotonic_seconds() + WK_TICK_SECONDS;
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < entries.count; i++) {
        hook_call call = {.entry = pointer_at(&entries, i), .status = WK_FAILED};
        host_clear_failure(host);
        run_hook(host, "open", call_open, &call);
        if (call.status == WK_OK) {
            pthread_mutex_lock(&host->log_lock);
            pointers_push(&host->hooks, call.entry);
            pthread_mutex_unlock(&host->log_lock);
        } else {
            status = host_fail(host, "plugin %s failed to open", call.entry->owner->name);
        }
    }
    status = status == WK_OK ? begin_all(host, &entries, confirm) : status;
    list_free(&entries);
    return status;
}

void hooks_forget(wk_host *host, const wk_plugin *leaving)
{
    pthread_mutex_lock(&host->log_lock);
    for (uint32_t i = host->hooks.count; i-- > 0;) {
        const wk_entry *entry = pointer_at(&host->hooks, i);
        if (entry->owner == leaving) {
            pointers_remove(&host->hooks, entry);
        }
    }
    pthread_mutex_unlock(&host->log_lock);
}

/* `member` is the offset of a callback in wk_operator. */
static void run_each(wk_host *host, const char *name, size_t member)
{
    for (uint32_t i = 0; i < host->hooks.count; i++) {
        hook_call call = {.entry = pointer_at(&host->hooks, i)};
        memcpy(&call.callback, (const char *)call.entry->descriptor + member, sizeof call.callback);
        if (call.callback) {
            run_hook(host, name, call_callback, &call);
        }
    }
}

void hooks_catch_up(wk_host *host)
{
    run_each(host, "catch_up", offsetof(wk_operator, catch_up));
}

void hooks_poll(wk_host *host)
{
    host->next_yield = monotonic_seconds() + WK_TICK_SECONDS;
    run_each(host, "poll", offsetof(wk_operator, poll));
}

/* What the host holds for the command that is running, which those within it must leave alone. */
typedef struct command_state {
    json_writer reply;
    buffer confined;
    deferred_fn *deferred;
    const void *deferred_argument;
    wk_sender sender;
} command_state;

static command_state exchange_command_state(wk_host *host, command_state next)
{
    command_state former = {host->reply, host->confined, host->deferred, host->deferred_argument,
                            host->sender};
    host->reply = next.reply;
    host->confined = next.confined;
    host->deferred = next.deferred;
    host->deferred_argument = next.deferred_argument;
    host->sender = next.sender;
    return former;
}

void hooks_give_turn(wk_host *host)
{
    command_state outer = exchange_command_state(host, (command_state){0});
    host->yielding = true;
    run_each(host, "during_step", offsetof(wk_operator, during_step));
    host->yielding = false;
    command_state inner = exchange_command_state(host, outer);
    reply_free(&inner.reply);
    buffer_free(&inner.confined);
    host_clear_failure(host);
    host->next_yield = monotonic_seconds() + WK_TICK_SECONDS;
}

void hooks_yield(wk_host *host)
{
    if (host->hooks.count > 0 && !host->yielding && monotonic_seconds() >= host->next_yield) {
        hooks_give_turn(host);
    }
}

wk_status hooks_close(wk_host *host)
{
    buffer reasons = {0};
    host->closing = true;
    while (host->hooks.count > 0) {
        pthread_mutex_lock(&host->log_lock);
        const wk_entry *entry = pointer_at(&host->hooks, --host->hooks.count);
        pthread_mutex_unlock(&host->log_lock);
        hook_call call = {entry, operator_of(entry)->close, WK_OK};
        host_clear_failure(host);
        if (call.callback) {
            run_hook(host, "close", call_callback, &call);
        }
        if (host->failure.length > 0) {
            buffer_format(&reasons, "%s%s", reasons.length ? "; " : "", host->failure.bytes);
        }
    }
    list_free(&host->hooks);
    buffer_free(&host->failure);
    host->failure = reasons;
    return reasons.length > 0 ? WK_FAILED : WK_OK;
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
    /* A command that is refused while the world ends is its sender's failure alone. */
    if (host->closing) {
        host_clear_failure(host);
    }
    return result.ok ? WK_OK : WK_FAILED;
}
