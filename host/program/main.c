/* Finds the sub-command, among the program's own or the plugins', and runs it. */
#include "cli.h"

#include "guard/guard.h"
#include "loading/registry.h"

#include <support/words.h>

static const builtin *const builtins[] = {&run_builtin, &batch_builtin, &config_builtin};

static const builtin *find_builtin(const command_line *line)
{
    for (size_t i = 0; line->words.count > 0 && i < WK_COUNT(builtins); i++) {
        if (strcmp(builtins[i]->tool.name, pointer_at(&line->words, 0)) == 0) {
            return builtins[i];
        }
    }
    return NULL;
}

/* Reads the tool's arguments and format into `call`, or says what is wrong. */
static bool prepare_call(wk_host *host, const command_line *line, const wk_tool *tool,
                         uint32_t name_words, wk_tool_call *call)
{
    buffer problem = {0};
    parser context = {.names = host->names, .arena = line->arena, .problem = &problem};
    const char *formats = tool->formats ? tool->formats : "text|json";
    char *format = arena_alloc(line->arena, CHOICE_SIZE);
    if (choice_at(formats, line->format ? find_choice(formats, line->format) : 0, format,
                  CHOICE_SIZE)) {
        call->arguments = parse_arguments(&context, &tool->config, STYLE_TOOL,
                                          WK_ITEMS(char *, line->words) + name_words,
                                          line->words.count - name_words);
    } else {
        buffer_format(&problem, "--format must be one of %s, not \"%s\"", formats, line->format);
    }
    if (!call->arguments) {
        buffer_format(&problem, " (see wildkin %s --help)", tool->name);
        complain(WK_EXIT_USAGE, problem.bytes);
    }
    call->format = format;
    call->colour = wants_colour(stdout);
    buffer_free(&problem);
    return call->arguments != NULL;
}

typedef struct tool_run {
    const wk_entry *entry;
    wk_tool_call call;
    wk_exit status;
} tool_run;

static void call_tool(void *argument)
{
    tool_run *run = argument;
    const wk_tool *tool = run->entry->descriptor;
    run->status = tool->run(run->entry->owner, &run->call);
}

static wk_exit refuse_unknown(const char *word, buffer *problem)
{
    wk_suggestion nearest = {.written = word};
    for (size_t i = 0; i < WK_COUNT(builtins) && !strchr(problem->bytes, '?'); i++) {
        suggest(&nearest, builtins[i]->tool.name);
    }
    add_suggestion(problem, &nearest);
    buffer_add(problem, " (see wildkin --help)");
    complain(WK_EXIT_USAGE, problem->bytes);
    buffer_free(problem);
    return WK_EXIT_USAGE;
}

static wk_exit run_in_host(const command_line *line, buffer *problem);

/* A tool is known only once the plugins have started, so one that wants an ini starts them anew. */
static wk_exit run_with_ini(const command_line *line, const char *ini)
{
    command_line again = *line;
    buffer problem = {0};
    again.config_file = ini;
    wk_exit status = run_in_host(&again, &problem);
    buffer_free(&problem);
    return status;
}

/* For the first word of several tools, such as `new`. False if it is that of none. */
static bool print_family_help(const wk_host *host, const char *word)
{
    const wk_list *entries = registry_entries(host->generation, "tool");
    size_t length = strlen(word);
    bool found = false;
    for (uint32_t i = 0; i < entries->count; i++) {
        const wk_entry *entry = pointer_at(entries, i);
        if (strncmp(entry->name, word, length) == 0 && entry->name[length] == ' ') {
            fputs(found ? "\n" : "", stdout);
            print_tool_help(entry->descriptor);
            found = true;
        }
    }
    return found;
}

static wk_exit run_plugin_tool(wk_host *host, const command_line *line)
{
    buffer problem = {0};
    uint32_t name_words;
    tool_run run = {.status = WK_EXIT_FINDINGS};
    run.entry = find_by_words(host->generation, "tool", line->words.items, line->words.count,
                              &name_words, &problem);
    if (!run.entry && line->help && print_family_help(host, pointer_at(&line->words, 0))) {
        buffer_free(&problem);
        return WK_EXIT_OK;
    }
    if (!run.entry) {
        return refuse_unknown(pointer_at(&line->words, 0), &problem);
    }
    if (line->help) {
        print_tool_help(run.entry->descriptor);
        return WK_EXIT_OK;
    }
    bool looks = ((const wk_tool *)run.entry->descriptor)->looks_for_ini && !line->config_file;
    const char *ini = looks ? find_config_file(line->arena, host->data_folder) : NULL;
    if (ini) {
        return run_with_ini(line, ini);
    }
    if (!prepare_call(host, line, run.entry->descriptor, name_words, &run.call)) {
        return WK_EXIT_USAGE;
    }
    host_clear_failure(host);
    guard_entry(host, run.entry, "run", 0, call_tool, &run);
    if (run.status != WK_EXIT_OK && host->failure.length > 0) {
        fflush(stdout);
        complain(run.status, host->failure.bytes);
    }
    return run.status;
}

static wk_exit show_overview(const wk_host *host, const command_line *line)
{
    wk_list tools = {0};
    const wk_list *entries = registry_entries(host->generation, "tool");
    for (size_t i = 0; i < WK_COUNT(builtins); i++) {
        pointers_push(&tools, &builtins[i]->tool);
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        pointers_push(&tools, ((const wk_entry *)pointer_at(entries, i))->descriptor);
    }
    print_overview(&tools);
    list_free(&tools);
    return line->help ? WK_EXIT_OK : WK_EXIT_USAGE;
}

static wk_exit dispatch(wk_host *host, const command_line *line, const builtin *own)
{
    if (own && line->help) {
        print_tool_help(&own->tool);
        return WK_EXIT_OK;
    }
    if (own) {
        wk_tool_call call = {0};
        bool understood = prepare_call(host, line, &own->tool, 1, &call);
        return understood ? own->run(host, &call) : WK_EXIT_USAGE;
    }
    if (host_start(host, false) != WK_OK) {
        return complain(WK_EXIT_USAGE, buffer_text(&host->failure));
    }
    return line->words.count ? run_plugin_tool(host, line) : show_overview(host, line);
}

static wk_exit run_in_host(const command_line *line, buffer *problem)
{
    const builtin *own = find_builtin(line);
    wk_host *host = NULL;
    wk_host_options options = {.settings = line->settings.items,
                               .setting_count = line->settings.count,
                               .config_file = line->config_file,
                               .log = log_to_terminal,
                               .log_context = &host};
    if (!options.config_file && own && own->tool.looks_for_ini) {
        options.config_file = find_config_file(line->arena, find_data_folder(line->arena));
    }
    host = host_create(&options, NULL, problem);
    if (host) {
        offer_progress(host);
    }
    wk_exit status = host ? dispatch(host, line, own) : complain(WK_EXIT_USAGE, problem->bytes);
    wk_host_close(host);
    log_catch_up(NULL, true);
    return status;
}

int main(int count, char **arguments)
{
    command_line line = {0};
    buffer problem = {0};
    wk_exit status = WK_EXIT_OK;
    if (!read_command_line(&line, count, arguments, &problem)) {
        status = complain(WK_EXIT_USAGE, problem.bytes);
    } else if (line.version) {
        printf("wildkin %s (SDK %d.%d)\n", WILDKIN_VERSION, WK_SDK_MAJOR, WK_SDK_MINOR);
    } else {
        status = run_in_host(&line, &problem);
    }
    buffer_free(&problem);
    free_command_line(&line);
    return (int)status;
}
