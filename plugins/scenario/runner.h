/* Running scenario files, and reporting on them. */
#ifndef SCENARIO_RUNNER_H
#define SCENARIO_RUNNER_H

#include "scenario.h"
#include "script.h"

#include <cJSON.h>
#include <stdio.h>
#include <wildkin/server/tool.h>

#define MAX_LISTED_SEEDS 10

/* An NPC that the failing line named, and the reply of its `why`. */
typedef struct explanation {
    const char *name;
    const char *why;
} explanation;

typedef struct failure {
    uint64_t seed;
    script_line line; /* numbered zero when the fault is the whole file's */
    const char *message;
    explanation explanations[MAX_SUBJECTS];
    uint32_t explanation_count;
    bool faulted; /* a mod crashed or hung, which no pass rate excuses */
} failure;

/* One file's result over all its seeds. */
typedef struct outcome {
    const char *path;
    uint32_t runs;
    uint32_t failures;
    bool passed; /* enough of the runs did */
    double seconds;
    failure first_failure;
    uint64_t failed_seeds[MAX_LISTED_SEEDS];
} outcome;

/* An instruction, or an element type, and how much use it saw in all runs together. */
typedef struct covered {
    const char *group; /* the pack, or the kind of element */
    const char *name;  /* the file, or the type */
    uint32_t line;
    uint32_t column;
    double tried;
    double ran;
    double failed; /* of a sensor's or filter's runs */
} covered;

typedef struct coverage {
    wk_list instructions; /* of covered, sorted and without repeats, like the one below */
    wk_list elements;
} coverage;

typedef struct test_session {
    wk_plugin *plugin;
    uint32_t seeds;
    double pass_rate;              /* per cent */
    const char *plot_folder;       /* or NULL */
    const wk_scenario_run *caller; /* or NULL */
    bool covering;
    bool colour;
    const char *output_problem; /* why a plot or report could not be written */
    wk_list outcomes;           /* of outcome */
    coverage coverage;
} test_session;

/* The reason that wk_fail was last given, in the plugin's arena. */
static inline const char *keep_failure(wk_plugin *plugin)
{
    return wk_format(plugin, plugin->arena, "%s", wk_take_failure(plugin));
}

outcome run_script(test_session *session, const char *path);

void count_coverage(test_session *session, const cJSON *reply);
void print_coverage(FILE *out, const coverage *totals);
void put_coverage(wk_reply *reply, const coverage *totals);

/* `world` is the plugin's counterpart in the world that ran the file. */
wk_status write_plot(test_session *session, wk_plugin *world, const char *path, uint64_t seed);

uint32_t count_failed(const test_session *session);
void print_outcome(FILE *out, const test_session *session, const outcome *result);
void print_summary(FILE *out, const test_session *session);
void print_json(FILE *out, const test_session *session);
wk_status write_junit(const test_session *session, const char *path);

/* A member of a reply: "" or zero when it is absent. */
static inline const char *string_in(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}

static inline double number_in(const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(member) ? member->valuedouble : 0;
}

static inline bool true_in(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(object, key));
}

#endif
