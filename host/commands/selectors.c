#include "selectors.h"

#include "commands.h"
#include "guard/guard.h"
#include "loading/registry.h"
#include "state/snapshot.h"

#include <stdlib.h>
#include <strings.h>
#include <support/words.h>
#include <wildkin/command.h>
#include <wildkin/server/snapshot.h>

typedef struct search {
    const wk_entry *entry;
    const void *arguments;
    wk_list *selected;
    wk_status status;
} search;

static void refuse_name(const generation *current, const char *name, buffer *problem)
{
    const wk_list *entries = registry_entries(current, "selector");
    buffer_format(problem, "no selector named \"@%.80s\"", name);
    for (uint32_t i = 0; i < entries->count; i++) {
        buffer_add(problem, i == 0 ? "; there are " : " ");
        describe_selector(problem, pointer_at(entries, i));
    }
}

/* Reads "name:A,B" into `call`, or leaves its arguments NULL and says why. */
static void read_term(const wk_host *host, const parser *context, char *term, search *call)
{
    const char *name = strsep(&term, ":");
    call->entry = registry_find(host->generation, "selector", name);
    if (!call->entry) {
        refuse_name(host->generation, name, context->problem);
        return;
    }
    wk_list words = {0};
    while (term) {
        pointers_push(&words, strsep(&term, ","));
    }
    const wk_selector *selector = call->entry->descriptor;
    describe_selector(context->problem, call->entry);
    buffer_add(context->problem, ": ");
    call->arguments =
        parse_arguments(context, &selector->config, STYLE_COMMAND, words.items, words.count);
    list_free(&words);
}

static void call_selector(void *argument)
{
    search *call = argument;
    const wk_selector *selector = call->entry->descriptor;
    call->status = selector->select(call->entry->owner, call->arguments, call->selected);
}

static int oldest_first(const void *left, const void *right)
{
    wk_entity a = *(const wk_entity *)left;
    wk_entity b = *(const wk_entity *)right;
    return (a > b) - (a < b);
}

static wk_status match_term(wk_host *host, wk_arena *arena, char *term, wk_list *selected)
{
    buffer problem = {0};
    parser context = {
        .names = host->names, .store = host->store, .arena = arena, .problem = &problem};
    search call = {.selected = selected, .status = WK_FAILED};
    read_term(host, &context, term, &call);
    if (call.arguments) {
        guard_entry(host, call.entry, "select", 0, call_selector, &call);
        buffer_add(&problem, "it failed");
    }
    if (call.status != WK_OK) {
        host_fail(host, "%s", buffer_text(&problem));
    } else if (selected->count > 1) {
        qsort(selected->items, selected->count, sizeof(wk_entity), oldest_first);
    }
    buffer_free(&problem);
    return call.status;
}

static void keep_common(wk_list *selected, const wk_list *others)
{
    wk_entity *entities = selected->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < selected->count && others->count > 0; i++) {
        if (bsearch(&entities[i], others->items, others->count, sizeof(wk_entity), oldest_first)) {
            entities[kept++] = entities[i];
        }
    }
    selected->count = kept;
}

/* Each further term, as in @role:Sheep@near:Ash,10, narrows the selection. */
static wk_status match(wk_host *host, const char *word, wk_list *selected)
{
    wk_arena *arena = arena_create();
    char *rest = arena_string(arena, word + 1);
    wk_status status = match_term(host, arena, strsep(&rest, "@"), selected);
    while (rest && status == WK_OK) {
        wk_list others = {0};
        status = match_term(host, arena, strsep(&rest, "@"), &others);
        keep_common(selected, &others);
        list_free(&others);
    }
    arena_destroy(arena);
    if (status == WK_OK && selected->count == 0) {
        return host_fail(host, "%.200s matches nobody", word);
    }
    return status;
}

static wk_status go_back_to(wk_host *host, wk_snapshot *earlier, wk_reply *reply)
{
    wk_arena *arena = arena_create();
    wk_list parts = {0};
    for (wk_part part; snapshot_part(earlier, parts.count, &part);) {
        part.bytes = memcpy(arena_alloc(arena, part.size), part.bytes, part.size);
        *(wk_part *)list_push(&parts, sizeof part) = part;
    }
    wk_status status = snapshot_request_restore(host, parts.items, parts.count);
    list_free(&parts);
    arena_destroy(arena);
    return status == WK_OK ? host->deferred(host, NULL, reply) : status;
}

/* `earlier` is NULL when there is nothing to undo. */
static wk_status give_up(wk_host *host, wk_entity refused, wk_snapshot *earlier, wk_reply *reply)
{
    char *reason = copy_string(buffer_text(&host->failure));
    events_drop_queued(host);
    bool undone = !earlier || go_back_to(host, earlier, reply) == WK_OK;
    host_clear_failure(host);
    host_fail(host, "for entity %llu: %s; %s", wk_entity_number(refused), reason,
              undone ? "nothing has changed" : "what was done to older ones could not be undone");
    free(reason);
    return WK_FAILED;
}

/* A command that has nothing to say of an entity leaves no result for it. */
static wk_status run_for_one(wk_host *host, wk_entity entity, command_fn *run, void *call,
                             wk_reply *reply)
{
    reply_mark before = reply_get_mark(reply);
    wk_put_object(reply, NULL);
    wk_put_entity(reply, "who", entity);
    size_t bare_length = reply_get_mark(reply).length;
    wk_status status = run(host, call);
    if (reply_get_mark(reply).length == bare_length) {
        reply_rewind(reply, before);
    } else {
        wk_put_end(reply);
    }
    return status;
}

wk_status run_for_selection(wk_host *host, const selection *wanted, bool read_only, command_fn *run,
                            void *call, wk_reply *reply)
{
    wk_list selected = {0};
    wk_status status = match(host, wanted->word, &selected);
    bool may_undo = status == WK_OK && selected.count > 1 && !read_only;
    wk_snapshot *earlier = may_undo ? snapshot_take(host) : NULL;
    wk_put_number(reply, "selected", selected.count);
    wk_put_list(reply, "results");
    for (uint32_t i = 0; i < selected.count && status == WK_OK; i++) {
        wk_entity entity = *wanted->member = WK_ITEMS(wk_entity, selected)[i];
        bool exists = store_identity(host->store, entity) != NULL;
        if (exists && run_for_one(host, entity, run, call, reply) != WK_OK) {
            status = give_up(host, entity, i > 0 ? earlier : NULL, reply);
        }
    }
    wk_put_end(reply);
    if (earlier) {
        snapshot_free(earlier);
    }
    list_free(&selected);
    return status;
}
