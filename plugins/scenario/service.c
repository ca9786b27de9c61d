/* The service "scenario": see <wildkin/scenario.h>. */
#include "runner.h"

#include <support/files.h>

static void find(wk_scenarios *service, const char *folder, wk_list *paths)
{
    wk_plugin *plugin = ((scenario *)service)->plugin;
    if (is_folder(folder) && find_scripts(plugin, folder, paths) != WK_OK) {
        wk_take_failure(plugin);
    }
}

static const char *run_file(wk_scenarios *service, const wk_scenario_run *run)
{
    wk_plugin *plugin = ((scenario *)service)->plugin;
    test_session session = {.plugin = plugin, .seeds = 1, .pass_rate = 100, .caller = run};
    outcome result = run_script(&session, run->path);
    const failure *first = &result.first_failure;
    return result.passed ? NULL
                         : wk_format(plugin, plugin->arena, "line %u: %s", first->line.number,
                                     first->message);
}

void offer_scenarios(wk_plugin *plugin)
{
    static const wk_scenarios_table table = {find, run_file};
    scenario *self = plugin->instance;
    self->service.table = &table;
    self->plugin = plugin;
    wk_offer(plugin, "scenario", 1, &self->service);
}
