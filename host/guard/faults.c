#include "faults.h"

#include "commands/commands.h"
#include "loading/absent.h"
#include "loading/change.h"

#include <stdio.h>

void describe_call(wk_call call, char *words, size_t size)
{
    if (call.entry == &plugin_of(call.entry->owner)->self) {
        snprintf(words, size, "%s of plugin %s", call.callback, call.entry->name);
    } else {
        snprintf(words, size, "%s of %s \"%s\"", call.callback, call.entry->registry,
                 call.entry->name);
    }
}

void faults_record(hosted_plugin *culprit, const fault *seen)
{
    if (!__atomic_exchange_n(&culprit->public.faulted, 1, __ATOMIC_RELAXED)) {
        culprit->fault = *seen;
        __atomic_fetch_add(&culprit->host->clock.faults, 1, __ATOMIC_RELAXED);
        __atomic_store_n(&culprit->host->faults_to_settle, true, __ATOMIC_RELAXED);
    }
}

/* The reporters' {"role":"Wolf"} reads as (role Wolf). */
static void describe_entity(const generation *current, wk_entity entity, buffer *words)
{
    wk_host *host = current->host;
    const identity *known = store_identity(host->store, entity);
    buffer_format(words, ", for entity %llu", wk_entity_number(entity));
    if (known && known->label) {
        buffer_format(words, " \"%s\"", host_text(host, known->label));
    }
    json_writer writer = {0};
    run_reporters(current, "fault", entity, reply_begin(&writer, host->names));
    const char *json = reply_text(&writer.public);
    for (const char *at = strcmp(json, "{}") == 0 ? "" : json; *at; at++) {
        const char *mark = strchr("{}:,\"", *at);
        static const char *const spoken[] = {
            ['{'] = " (", ['}'] = ")", [':'] = " ", [','] = ", ", ['"'] = ""};
        buffer_add(words, mark ? spoken[(int)*mark] : (char[]){*at, '\0'});
    }
    reply_free(&writer);
}

static void name_fault(const generation *current, hosted_plugin *culprit)
{
    fault *seen = &culprit->fault;
    char call[LONGEST_CALL];
    describe_call(seen->call, call, sizeof call);
    buffer words = {0};
    buffer_format(&words, "plugin %s %s in %s", culprit->public.name, seen->what, call);
    seen->story = ""; /* a reporter that faults comes back here */
    if (seen->entity > WK_WORLD_ENTITY && current->installed) {
        describe_entity(current, seen->entity, &words);
    }
    buffer_add(&words, current->installed ? current->host->fault_hint : "");
    seen->story = arena_string(culprit->public.arena, words.bytes);
    buffer_free(&words);

    /* It will hear no stop, so threads or handlers of its own may still need its code. */
    culprit->library->pinned = true;
    host_fail(current->host, "%s", seen->story);
    if (current->installed) {
        host_log(current->host, WK_ERROR, "%s", seen->story);
    }
}

void faults_name(const generation *current)
{
    for (uint32_t i = 0; current->host->faults_to_settle && i < current->plugins.count; i++) {
        hosted_plugin *member = pointer_at(&current->plugins, i);
        if (member->public.faulted && !member->fault.story) {
            name_fault(current, member);
        }
    }
}

hosted_plugin *faults_find(const generation *current)
{
    for (uint32_t i = 0; i < current->plugins.count; i++) {
        hosted_plugin *member = pointer_at(&current->plugins, i);
        if (member->public.faulted) {
            return member;
        }
    }
    return NULL;
}

void faults_hand_on(const hosted_plugin *leaving, const generation *survivor)
{
    hosted_plugin *heir = generation_find_plugin(survivor, leaving->public.name);
    if (leaving->public.faulted && leaving->generation->installed && heir &&
        heir->library == leaving->library) {
        faults_record(heir,
                      &(fault){.story = arena_string(heir->public.arena, leaving->fault.story)});
    }
}

static void disable(wk_host *host, wk_list *libraries, library *code, const char *story)
{
    host_log(host, WK_WARNING, "plugin %s is disabled until it is loaded again", code->info.name);
    absent_set_aside(host, libraries, code, ABSENT_FAULTED, story);
}

/* The others start afresh to leave it out, and a mod that fails at that must go too. */
static void remove_faulted(wk_host *host)
{
    wk_list libraries = {0};
    generation_list_libraries(host->generation, &libraries);
    for (uint32_t i = host->generation->plugins.count; i-- > 0;) {
        const hosted_plugin *member = pointer_at(&host->generation->plugins, i);
        if (member->public.faulted) {
            disable(host, &libraries, member->library, member->fault.story);
        }
    }
    blame found;
    while (change_or_blame(host, WK_CHANGE_REMOVAL, &libraries, &found) != WK_OK) {
        const char *reason = buffer_text(&host->failure);
        host_log(host, found.waits ? WK_WARNING : WK_ERROR, "%s%s", reason,
                 found.waits ? ", so it waits" : "");
        if (found.waits) {
            absent_set_aside(host, &libraries, found.culprit, ABSENT_WAITING, reason);
        } else if (library_is_mod(found.culprit)) {
            disable(host, &libraries, found.culprit, reason);
        } else {
            host->faults_to_settle = false;
            break;
        }
    }
    libraries_release(&libraries);
}

void faults_settle(wk_host *host)
{
    if (!host->faults_to_settle || this_worker(host)->thread.call.entry) {
        return;
    }
    buffer standing = host->failure;
    host->failure = (buffer){0};
    while (host->faults_to_settle) {
        host->faults_to_settle = false;
        if (faults_find(host->generation)) {
            remove_faulted(host);
        }
    }
    buffer_free(&host->failure);
    host->failure = standing;
}
