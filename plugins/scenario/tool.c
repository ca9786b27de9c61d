/* `wildkin test`: its arguments, and running each file that they name. */
#include "runner.h"

#define MAX_SEEDS 100000

typedef struct test_arguments {
    wk_list paths;
    int32_t seeds;
    double pass_rate;
    wk_text junit;
    wk_text plot;
    bool coverage;
} test_arguments;

static const wk_field test_fields[] = {
    WK_TEXT(test_arguments, paths, "path", .list = true, .required = true,
            .help = "Scenario files, or folders to search for them."),
    WK_INT(test_arguments, seeds, "seeds", .keyword = true, .fallback = 1, WK_BETWEEN(1, MAX_SEEDS),
           .help = "Run each scenario with this many seeds, counting up from --seed."),
    WK_NUMBER(test_arguments, pass_rate, "pass-rate", .keyword = true, .kind = "PERCENT",
              .fallback = 100, WK_ABOVE(0), WK_AT_MOST(100),
              .help = "The percentage of its seeds that a scenario must pass."),
    WK_TEXT(test_arguments, junit, "junit", .keyword = true, .kind = "FILE",
            .help = "Also write the results to this file, as JUnit XML."),
    WK_TEXT(test_arguments, plot, "plot", .keyword = true, .kind = "DIR",
            .help = "Draw each scenario's tracks into this folder, as SVG."),
    WK_BOOL(test_arguments, coverage, "coverage", .keyword = true,
            .help = "Report the instructions and element types that no scenario ran."),
};

static wk_exit run_all(wk_plugin *plugin, const wk_tool_call *call, const wk_list *paths)
{
    const test_arguments *arguments = call->arguments;
    bool as_text = strcmp(call->format, "text") == 0;
    test_session session = {
        .plugin = plugin,
        .seeds = (uint32_t)arguments->seeds,
        .pass_rate = arguments->pass_rate,
        .plot_folder = arguments->plot ? wk_spelling(plugin, arguments->plot) : NULL,
        .covering = arguments->coverage,
        .colour = call->colour,
    };
    for (uint32_t i = 0; i < paths->count; i++) {
        outcome result = run_script(&session, WK_ITEMS(const char *, *paths)[i]);
        *(outcome *)wk_list_push(plugin, &session.outcomes, sizeof result) = result;
        if (as_text) {
            print_outcome(stdout, &session, &result);
            fflush(stdout);
        }
    }
    if (as_text) {
        print_summary(stdout, &session);
    } else {
        print_json(stdout, &session);
    }
    if (arguments->junit && write_junit(&session, wk_spelling(plugin, arguments->junit)) != WK_OK) {
        session.output_problem = keep_failure(plugin);
    }
    if (session.output_problem) {
        wk_fail(plugin, "%s", session.output_problem);
    }
    bool failed = count_failed(&session) > 0 || session.output_problem;
    wk_list_free(plugin, &session.outcomes);
    wk_list_free(plugin, &session.coverage.instructions);
    wk_list_free(plugin, &session.coverage.elements);
    return failed ? WK_EXIT_FINDINGS : WK_EXIT_OK;
}

static wk_exit run_test(wk_plugin *plugin, const wk_tool_call *call)
{
    const test_arguments *arguments = call->arguments;
    wk_list paths = {0};
    wk_status status = WK_OK;
    for (uint32_t i = 0; i < arguments->paths.count && status == WK_OK; i++) {
        const char *path = wk_spelling(plugin, WK_ITEMS(wk_text, arguments->paths)[i]);
        status = find_scripts(plugin, path, &paths);
    }
    wk_exit code = status == WK_OK ? run_all(plugin, call, &paths) : WK_EXIT_USAGE;
    wk_list_free(plugin, &paths);
    return code;
}

void add_test_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "test", .help = "Runs scenario files.",
                .config = WK_LAYOUT(test_arguments, test_fields), .run = run_test);
}
