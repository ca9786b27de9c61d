#include "commands.h"

#include "forked.h"
#include "guard/faults.h"
#include "guard/guard.h"
#include "loading/absent.h"
#include "loading/discovery.h"
#include "loading/registry.h"
#include "observers.h"
#include "selectors.h"

#include <strings.h>
#include <support/words.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A smaller world is described in less time than a fork takes. */
enum { LEAST_ENTITIES_FOR_COPY = 200 };

typedef struct invocation {
    const wk_entry *entry;
    const void *arguments;
    wk_reply *reply;
    wk_status status;
    selection selection;
} invocation;

static void describe_unknown(const wk_list *entries, const char *first, const char *both,
                             buffer *problem)
{
    wk_suggestion nearest = {.written = first};
    wk_suggestion nearest_pair = {.written = both};
    size_t length = strlen(first);
    buffer family = {0};
    for (uint32_t i = 0; i < entries->count; i++) {
        const char *name = ((const wk_entry *)pointer_at(entries, i))->name;
        suggest(strchr(name, ' ') ? &nearest_pair : &nearest, name);
        if (strncasecmp(name, first, length) == 0 && name[length] == ' ') {
            buffer_format(&family, "%s%s", family.length ? ", " : "", name + length + 1);
        }
    }
    if (family.length > 0) {
        buffer_format(problem, "\"%.80s\" must be followed by one of: %s", first, family.bytes);
    } else {
        buffer_format(problem, "no command named \"%.80s\"", first);
        add_suggestion(problem, nearest.best ? &nearest : &nearest_pair);
    }
    buffer_free(&family);
}

const wk_entry *find_by_words(const generation *current, const char *registry_name,
                              char *const *words, uint32_t count, uint32_t *used, buffer *problem)
{
    buffer both = {0};
    buffer_format(&both, "%s %s", words[0], count > 1 ? words[1] : "");
    const wk_entry *entry = registry_find(current, registry_name, both.bytes);
    *used = entry ? 2 : 1;
    if (!entry) {
        entry = registry_find(current, registry_name, words[0]);
    }
    if (!entry) {
        describe_unknown(registry_entries(current, registry_name), words[0], both.bytes, problem);
        absent_explain_unknown(current->host, problem);
    }
    buffer_free(&both);
    return entry;
}

static const char *after_words(const char *line, uint32_t count)
{
    for (line = skip_spaces(line); count > 0; count--) {
        line = skip_spaces(skip_word(line));
    }
    return line;
}

/* Fills in the entry and its arguments, or leaves the arguments NULL and says why. */
static void interpret(wk_host *host, const parser *context, const char *line, invocation *call)
{
    wk_list words = {0};
    uint32_t used;
    bool quotes_close = split_words(line, context->arena, &words);
    call->entry = find_by_words(host->generation, "command", words.items, words.count, &used,
                                context->problem);
    const wk_command *command = call->entry ? call->entry->descriptor : NULL;
    if (command && command->local && host->sender == WK_REMOTE) {
        buffer_format(context->problem, "\"%s\" may not be sent over the network", command->name);
    } else if (command && command->raw) {
        call->arguments = trim(arena_string(context->arena, after_words(line, used)));
    } else if (command && !quotes_close) {
        buffer_add(context->problem, "a quote is left open");
    } else if (command) {
        buffer_format(context->problem, "%s: ", command->name);
        call->arguments = parse_arguments(context, &command->config, STYLE_COMMAND,
                                          WK_ITEMS(char *, words) + used, words.count - used);
        buffer_format(context->problem, " (usage: %s", command->name);
        describe_arguments(context->problem, &command->config, STYLE_COMMAND);
        buffer_add(context->problem, ")");
    }
    list_free(&words);
}

static void call_command(void *argument)
{
    invocation *call = argument;
    const wk_command *command = call->entry->descriptor;
    call->status = command->run(call->entry->owner, call->arguments, call->reply);
}

static wk_status run_once(wk_host *host, void *argument)
{
    invocation *call = argument;
    call->status = WK_FAILED;
    host_clear_failure(host);
    guard_entry(host, call->entry, "run", 0, call_command, call);
    return call->status == WK_OK ? WK_OK : host_fail(host, "%s failed", call->entry->name);
}

static wk_status run_for_all(wk_plugin *caller, const void *argument, wk_reply *reply)
{
    invocation *call = (invocation *)argument;
    bool read_only = ((const wk_command *)call->entry->descriptor)->read_only;
    return call->selection.word ? run_for_selection(host_of(caller), &call->selection, read_only,
                                                    run_once, call, reply)
                                : run_once(host_of(caller), call);
}

static bool is_for_copy(const wk_host *host, const invocation *call)
{
    const wk_command *command = call->entry->descriptor;
    return command->read_only && (command->traits & WK_COMMAND_PURE) &&
           (call->selection.word || (command->traits & WK_COMMAND_SLOW)) &&
           host->store->identities->rows.count > LEAST_ENTITIES_FOR_COPY;
}

static wk_status invoke(wk_host *host, invocation *call)
{
    wk_plugin *owner = call->entry->owner;
    host->deferred = NULL;
    wk_status status = is_for_copy(host, call) ? ask_copy(owner, run_for_all, call, call->reply)
                                               : run_for_all(owner, call, call->reply);
    if (status != WK_OK) {
        events_drop_queued(host);
        return WK_FAILED;
    }
    events_deliver(host);
    host_clear_failure(host);
    if (host->deferred && host->yielding) {
        return host_fail(host, "%s must wait for the step to end", call->entry->name);
    }
    bool goes_on = host->deferred && !host->skips_deferred;
    return goes_on ? host->deferred(host, host->deferred_argument, call->reply) : WK_OK;
}

/* Only the line's beginning is looked at, so that a huge one is refused quickly. */
static size_t longest_allowed(const wk_host *host, const char *line)
{
    const wk_list *entries = registry_entries(host->generation, "command");
    for (uint32_t i = 0; host->sender == WK_LOCAL && i < entries->count; i++) {
        const wk_command *command = ((const wk_entry *)pointer_at(entries, i))->descriptor;
        size_t length = strlen(command->name);
        if (command->local && command->raw && strncasecmp(line, command->name, length) == 0 &&
            line[length] == ' ') {
            return LONGEST_LOCAL_COMMAND;
        }
    }
    return LONGEST_COMMAND;
}

static wk_status execute(wk_host *host, const char *line, wk_reply *reply)
{
    bool is_long = strnlen(line, LONGEST_COMMAND + 1) > LONGEST_COMMAND;
    size_t longest = is_long ? longest_allowed(host, line) : LONGEST_COMMAND;
    if (is_long && strnlen(line, longest + 1) > longest) {
        return host_fail(host, "a command may have at most %zu characters", longest);
    }
    buffer problem = {0};
    invocation call = {.reply = reply};
    parser context = {host->names, host->store, arena_create(), &problem, &call.selection};
    interpret(host, &context, line, &call);
    if (!call.entry && start_deferred_plugins(host)) {
        buffer_truncate(&problem, 0);
        interpret(host, &context, line, &call);
    }
    bool is_heard =
        call.entry && call.arguments && !((const wk_command *)call.entry->descriptor)->read_only;
    if (is_heard) {
        observers_before_command(host, line);
    }
    wk_status status =
        call.arguments ? invoke(host, &call) : host_fail(host, "%s", buffer_text(&problem));
    if (is_heard) {
        observers_after_command(host, line, status == WK_OK ? NULL : buffer_text(&host->failure));
    }
    arena_destroy(context.arena);
    buffer_free(&problem);
    return status;
}

static void write_refusal(wk_host *host, const char *place)
{
    buffer error = {0};
    buffer_format(&error, "%s%s%s", place ? place : "", place ? ": " : "",
                  buffer_text(&host->failure));
    buffer_free(&host->failure);
    host->failure = error;
    wk_reply *reply = reply_begin(&host->reply, host->names);
    wk_put_bool(reply, "ok", false);
    wk_put_string(reply, "error", error.bytes);
}

static bool has_selector(const wk_list *words)
{
    bool found = false;
    for (uint32_t i = 0; i < words->count; i++) {
        found |= *(const char *)pointer_at(words, i) == '@';
    }
    return found;
}

/* A step must come out the same whoever is answered meanwhile, and its command may be on the
 * stack. Slow commands take turns, as only one at a time can keep the world ticking. */
static bool must_wait(const wk_host *host, const char *line)
{
    wk_arena *scratch = arena_create();
    wk_list words = {0};
    buffer unused = {0};
    uint32_t used;
    split_words(arena_format(scratch, "%.*s", LONGEST_COMMAND, line), scratch, &words);
    const wk_entry *entry =
        find_by_words(host->generation, "command", words.items, words.count, &used, &unused);
    const wk_command *command = entry ? entry->descriptor : NULL;
    bool slow = command && ((command->traits & WK_COMMAND_SLOW) || has_selector(&words));
    buffer_free(&unused);
    list_free(&words);
    arena_destroy(scratch);
    return command && (!command->read_only || (slow && host->pace.waiting));
}

command_result command_run(wk_host *host, const char *line, const char *place)
{
    line = skip_spaces(strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? line + 3 : line);
    if (!*line || *line == '#') {
        return (command_result){.ok = true};
    }
    if (host->yielding && must_wait(host, line)) {
        return (command_result){.ok = false};
    }
    locale_t outer = uselocale(host->locale);
    host_clear_failure(host);
    wk_reply *reply = reply_begin(&host->reply, host->names);
    wk_put_bool(reply, "ok", true);
    bool ok = execute(host, line, reply) == WK_OK;
    if (!ok) {
        write_refusal(host, place);
    }
    faults_settle(host);
    uselocale(outer);
    return (command_result){ok, reply_text(reply)};
}

typedef struct report_call {
    const wk_entry *entry;
    wk_entity entity;
    wk_reply *reply;
} report_call;

static void call_reporter(void *argument)
{
    const report_call *call = argument;
    const wk_reporter *reporter = call->entry->descriptor;
    reporter->write(call->entry->owner, call->entity, call->reply);
}

void run_reporters(const generation *current, const char *topic, wk_entity entity, wk_reply *reply)
{
    const wk_list *reporters = registry_entries(current, "reporter");
    for (uint32_t i = 0; i < reporters->count; i++) {
        report_call call = {pointer_at(reporters, i), entity, reply};
        reply_mark before = reply_get_mark(reply);
        if (strcmp(call.entry->name, topic) == 0 &&
            !guard_entry(current->host, call.entry, "write", entity, call_reporter, &call)) {
            reply_rewind(reply, before);
        }
    }
}
