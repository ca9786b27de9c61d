/* The `scenario` plugin's files, for other tools to run and watch. Since 1.1. */
#ifndef WILDKIN_SCENARIO_H
#define WILDKIN_SCENARIO_H

#include <wildkin/plugin.h>

typedef struct wk_scenarios wk_scenarios;

typedef struct wk_scenario_run {
    uint32_t size; /* sizeof(wk_scenario_run) */
    const char *path;
    void *context;
    /* Optional. May change the list of strings with which the file's guest is about to be opened.
     */
    void (*configure)(void *context, wk_list *settings);
    /* Optional. The guest is open, and has run no command. It is closed when the file ends. */
    void (*begin)(void *context, wk_host *guest);
} wk_scenario_run;

/* Private: call the wrappers. */
typedef struct wk_scenarios_table {
    void (*find)(wk_scenarios *, const char *folder, wk_list *paths);
    const char *(*run)(wk_scenarios *, const wk_scenario_run *);
} wk_scenarios_table;

struct wk_scenarios {
    const wk_scenarios_table *table; /* private */
};

/* It lasts until the caller stops. NULL, as for wk_service, unless the caller needs `scenario`.
 * [serial] */
static inline wk_scenarios *wk_scenario_service(wk_plugin *plugin)
{
    return (wk_scenarios *)wk_service(plugin, "scenario", 1);
}

/* Appends the paths of the scenario files under a folder, sorted, to a list of strings. They last
 * until the caller stops. [serial] */
static inline void wk_find_scenarios(wk_scenarios *scenarios, const char *folder, wk_list *paths)
{
    scenarios->table->find(scenarios, folder, paths);
}

/* Runs one file as `wildkin test` does. Gives NULL if it passes, and otherwise why not, which lasts
 * until the caller stops. [serial] */
static inline const char *wk_run_scenario(wk_scenarios *scenarios, const wk_scenario_run *run)
{
    return scenarios->table->run(scenarios, run);
}

#endif
