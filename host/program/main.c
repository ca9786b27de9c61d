/* Finds the sub-command, among the program's own or the plugins', and runs it. */
#include "cli.h"

#include <limits.h>
#include <stdlib.h>
#include <support/words.h>
#include <unistd.h>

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

wk_exit start_host(wk_host *host)
{
    wk_exit status = wk_host_start(host);
    return status == WK_EXIT_OK ? status : complain(status, "%s", wk_host_error(host));
}

/* Reads the tool's arguments and format into `call`, or says what is wrong. */
static wk_exit prepare_call(wk_host *host, const command_line *line, const wk_tool *tool,
                            uint32_t name_words, wk_tool_call *call)
{
    const char *formats = tool->formats ? tool->formats : "text|json";
    char *format = arena_alloc(line->arena, CHOICE_SIZE);
    if (!choice_at(formats, line->format ? find_choice(formats, line->format) : 0, format,
                   CHOICE_SIZE)) {
        return complain(WK_EXIT_USAGE,
                        "--format must be one of %s, not \"%s\" (see wildkin %s --help)", formats,
                        line->format, tool->name);
    }
    call->format = format;
    call->colour = wants_colour(stdout);
    call->arguments =
        wk_host_parse_arguments(host, &tool->config, WK_ITEMS(char *, line->words) + name_words,
                                line->words.count - name_words);
    return call->arguments ? WK_EXIT_OK
                           : complain(WK_EXIT_USAGE, "%s (see wildkin %s --help)",
                                      wk_host_error(host), tool->name);
}

static wk_exit refuse_unknown(const char *word, const char *problem)
{
    wk_suggestion nearest = {.written = word};
    for (size_t i = 0; i < WK_COUNT(builtins) && !strchr(problem, '?'); i++) {
        suggest(&nearest, builtins[i]->tool.name);
    }
    buffer hint = {0};
    add_suggestion(&hint, &nearest);
    complain(WK_EXIT_USAGE, "%s%s (see wildkin --help)", problem, buffer_text(&hint));
    buffer_free(&hint);
    return WK_EXIT_USAGE;
}

/* For the first word of several tools, such as `new`. False if it is that of none. */
static bool print_family_help(wk_host *host, const char *word)
{
    size_t length = strlen(word);
    bool found = false;
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(wk_host_plugin(host), "tool", i)); i++) {
        if (strncmp(entry->name, word, length) == 0 && entry->name[length] == ' ') {
            fputs(found ? "\n" : "", stdout);
            print_tool_help(entry->descriptor);
            found = true;
        }
    }
    return found;
}

/* A tool is known only once the plugins have started, so one that wants an ini sets `again`. */
static wk_exit run_plugin_tool(wk_host *host, command_line *line, bool *again)
{
    uint32_t name_words;
    const char *word = pointer_at(&line->words, 0);
    const wk_entry *entry =
        wk_host_find_tool(host, line->words.items, line->words.count, &name_words);
    if (!entry) {
        return line->help && print_family_help(host, word)
                   ? WK_EXIT_OK
                   : refuse_unknown(word, wk_host_error(host));
    }
    const wk_tool *tool = entry->descriptor;
    if (line->help) {
        print_tool_help(tool);
        return WK_EXIT_OK;
    }
    *again = tool->looks_for_ini && line->config_files.count == 0 && find_config_file(line);
    wk_tool_call call = {0};
    wk_exit status = *again ? WK_EXIT_OK : prepare_call(host, line, tool, name_words, &call);
    if (*again || status != WK_EXIT_OK) {
        return status;
    }
    status = wk_host_run_tool(host, entry, &call);
    if (status != WK_EXIT_OK && *wk_host_error(host)) {
        fflush(stdout);
        complain(status, "%s", wk_host_error(host));
    }
    return status;
}

static wk_exit show_overview(wk_host *host, const command_line *line)
{
    wk_list tools = {0};
    for (size_t i = 0; i < WK_COUNT(builtins); i++) {
        pointers_push(&tools, &builtins[i]->tool);
    }
    const wk_entry *entry;
    for (uint32_t i = 0; (entry = wk_entry_at(wk_host_plugin(host), "tool", i)); i++) {
        pointers_push(&tools, entry->descriptor);
    }
    print_overview(&tools);
    list_free(&tools);
    return line->help ? WK_EXIT_OK : WK_EXIT_USAGE;
}

static wk_exit dispatch(wk_host *host, command_line *line, const builtin *own, bool *again)
{
    if (read_log_settings(host) != WK_OK || read_server_settings(host) != WK_OK) {
        return complain(WK_EXIT_USAGE, "%s", wk_host_error(host));
    }
    wk_tool_call call = {0};
    wk_exit status = own ? prepare_call(host, line, &own->tool, 1, &call) : start_host(host);
    if (status != WK_EXIT_OK) {
        return status;
    }
    if (own) {
        return own->run(host, &call);
    }
    return line->words.count ? run_plugin_tool(host, line, again) : show_overview(host, line);
}

static void feed_watchdog(void)
{
    tell_supervisor("WATCHDOG=1");
}

static wk_host *create_host(const command_line *line, const builtin *own)
{
    wk_host_options options = {.size = sizeof options,
                               .settings = line->settings.items,
                               .setting_count = line->settings.count,
                               .log = log_to_terminal};
    const char **files = arena_alloc(line->arena, (line->config_files.count + 1) * sizeof *files);
    for (uint32_t i = 0; i < line->config_files.count; i++) {
        files[i] = pointer_at(&line->config_files, i);
    }
    wk_purpose purpose = own ? own->purpose : WK_FOR_TOOLS;
    bool watched = purpose == WK_FOR_SERVING && getenv("WATCHDOG_USEC");
    wk_program program = {.size = sizeof program,
                          .purpose = purpose,
                          .lean = !own && line->words.count > 0,
                          .config_files = files,
                          .environment = (const char *const *)environ,
                          .confirm = own ? own->confirm : NULL,
                          .show_progress = show_progress,
                          .heartbeat = watched ? feed_watchdog : NULL};
    char error[2 * PATH_MAX];
    wk_host *host = wk_host_create(&options, &program, error, sizeof error);
    if (!host) {
        complain(WK_EXIT_USAGE, "%s", error);
    }
    log_attach(host, purpose == WK_FOR_SERVING);
    return host;
}

static wk_exit run_in_host(command_line *line, const builtin *own)
{
    wk_host *host = create_host(line, own);
    if (!host) {
        return WK_EXIT_USAGE;
    }
    bool again = false;
    wk_exit status = dispatch(host, line, own, &again);
    if (wk_host_finish(host) != WK_OK && !again) {
        fflush(stdout);
        status =
            complain(status == WK_EXIT_OK ? WK_EXIT_FINDINGS : status, "%s", wk_host_error(host));
    }
    log_catch_up(true);
    log_attach(NULL, false);
    stop_on_signals(NULL, false);
    wk_host_close(host);
    return again ? run_in_host(line, own) : status;
}

static wk_exit run_command_line(command_line *line)
{
    const builtin *own = find_builtin(line);
    if (line->version) {
        printf("wildkin %s (SDK %d.%d)\n", WILDKIN_VERSION, WK_SDK_MAJOR, WK_SDK_MINOR);
        return WK_EXIT_OK;
    }
    if (own && line->help) {
        print_tool_help(&own->tool);
        return WK_EXIT_OK;
    }
    if (own && own->tool.looks_for_ini && line->config_files.count == 0) {
        find_config_file(line);
    }
    return run_in_host(line, own);
}

int main(int count, char **arguments)
{
    prepare_process();
    command_line line = {0};
    buffer problem = {0};
    wk_exit status = read_command_line(&line, count, arguments, &problem)
                         ? run_command_line(&line)
                         : complain(WK_EXIT_USAGE, "%s", problem.bytes);
    buffer_free(&problem);
    free_command_line(&line);
    return (int)finish_output(status);
}
