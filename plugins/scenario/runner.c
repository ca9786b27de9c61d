/* Feeds one scenario file to a fresh world for each seed. */
#include "runner.h"
#include "words.h"

#include <support/clock.h>
#include <time.h>
#include <wildkin/server/guests.h>

#define MAX_QUOTED_REPLY 600

typedef struct attempt {
    wk_plugin *plugin;
    wk_host *world;
    failure failure;
} attempt;

/* What a line asks of its command's reply. */
typedef struct demand {
    const char *command;
    bool refused;
    const char *text; /* which the reply, or its error, must contain */
} demand;

static const char *ask(const attempt *run, const char *line)
{
    const char *reply = wk_guest_command(run->plugin, run->world, line);
    return reply ? reply : "{\"ok\":true}";
}

static const char *ask_about(const attempt *run, const char *command, wk_entity entity)
{
    char line[64];
    snprintf(line, sizeof line, "%s %llu", command, wk_entity_number(entity));
    return ask(run, line);
}

/* NULL if the scenario has unloaded this plugin. It holds until the next command. */
static scenario *guest_instance(const attempt *run)
{
    wk_plugin *counterpart = wk_guest_plugin(run->plugin, run->world);
    return counterpart ? counterpart->instance : NULL;
}

/* Reads "TEXT: COMMAND". A colon in the text is fine unless a space follows it. */
static demand read_demand(wk_plugin *plugin, const char *line)
{
    demand wanted = {.command = line, .text = ""};
    const char *expected = after_word(line, "expect");
    const char *error = expected ? after_word(expected, "error") : NULL;
    const char *text = expected && !error ? after_word(expected, "reply") : error;
    if (!text) {
        return wanted;
    }
    const char *colon = strstr(text, ": ");
    wanted.refused = error != NULL;
    wanted.command = colon ? skip_spaces(colon + 1) : NULL;
    wanted.text = wk_format(plugin, plugin->arena, "%.*s", colon ? (int)(colon - text) : 0, text);
    return wanted;
}

/* What is wrong with the reply, or NULL. */
static const char *fault_in_reply(wk_plugin *plugin, const demand *wanted, const char *text,
                                  const cJSON *reply)
{
    bool refused = !true_in(reply, "ok");
    const char *error = string_in(reply, "error");
    if (refused && !wanted->refused) {
        return wk_format(plugin, plugin->arena, "%s", error);
    }
    if (!refused && wanted->refused) {
        return "the command was not refused";
    }
    const char *searched = refused ? error : text;
    if (strstr(searched, wanted->text)) {
        return NULL;
    }
    return wk_format(plugin, plugin->arena, "the %s lacks %s: %.*s", refused ? "error" : "reply",
                     wanted->text, MAX_QUOTED_REPLY, searched);
}

/* A new entity is named in the reply's `id`, or first in its `ids`. */
static void note_new_entity(const attempt *run, const cJSON *reply)
{
    const cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(reply, "ids"), 0);
    const char *id = cJSON_IsString(first) ? first->valuestring : string_in(reply, "id");
    wk_plugin *counterpart = *id ? wk_guest_plugin(run->plugin, run->world) : NULL;
    if (counterpart) {
        find_actor(counterpart, id);
    }
}

/* `trace` refuses a player, which does no harm. */
static void trace_new_actors(const attempt *run)
{
    const scenario *self;
    for (uint32_t i = 0; (self = guest_instance(run)) && i < self->history->actors.count; i++) {
        actor *named = WK_ITEMS(actor *, self->history->actors)[i];
        if (!named->traced) {
            named->traced = true;
            ask_about(run, "trace", named->entity);
        }
    }
}

static void explain_subjects(attempt *run)
{
    wk_plugin *plugin = run->plugin;
    const scenario *self;
    for (uint32_t i = 0; (self = guest_instance(run)) && i < self->subject_count; i++) {
        wk_entity subject = self->subjects[i];
        const wk_body *body = wk_body_of(self->world, subject);
        if (!body || body->kind != WK_BODY_NPC) {
            continue;
        }
        char id[24];
        const char *name = actor_name(wk_guest_plugin(plugin, run->world), subject, id, sizeof id);
        explanation *subject_why = &run->failure.explanations[run->failure.explanation_count++];
        subject_why->name = wk_format(plugin, plugin->arena, "%s", name);
        subject_why->why = wk_format(plugin, plugin->arena, "%s", ask_about(run, "why", subject));
    }
}

/* The plugins' counts of coverage begin again from zero after such a command. */
static bool restarts_plugins(const char *command)
{
    const char *about_plugin = after_word(command, "plugin");
    const char *about_pack = after_word(command, "pack");
    return (about_plugin && !after_word(about_plugin, "list")) ||
           (about_pack && after_word(about_pack, "reload")) || after_word(command, "load");
}

static void run_line(test_session *session, attempt *run, script_line line)
{
    demand wanted = read_demand(run->plugin, line.text);
    run->failure.line = line;
    if (!wanted.command) {
        run->failure.message = "expected TEXT: COMMAND, with a colon and a space between them";
        return;
    }
    bool loses_counts = session->covering && restarts_plugins(wanted.command);
    cJSON *counts = loses_counts ? cJSON_Parse(ask(run, "coverage")) : NULL;
    const char *text = ask(run, wanted.command);
    cJSON *reply = cJSON_Parse(text);
    if (counts && true_in(reply, "ok")) {
        count_coverage(session, counts);
    }
    cJSON_Delete(counts);
    run->failure.message = fault_in_reply(run->plugin, &wanted, text, reply);
    note_new_entity(run, reply);
    cJSON_Delete(reply);
    if (!run->failure.message) {
        trace_new_actors(run);
    } else if (after_word(wanted.command, "expect")) {
        explain_subjects(run);
    }
}

static wk_host *open_world(const test_session *session, script *file, uint64_t seed)
{
    wk_plugin *plugin = session->plugin;
    char seed_setting[48];
    snprintf(seed_setting, sizeof seed_setting, "server.seed=%llu", (unsigned long long)seed);
    uint32_t own_count = file->settings.count;
    *(const char **)wk_list_push(plugin, &file->settings, sizeof(const char *)) = seed_setting;
    if (session->covering) {
        *(const char **)wk_list_push(plugin, &file->settings, sizeof(const char *)) =
            "instruction.coverage=true";
    }
    wk_host *world = wk_guest_open(plugin, file->settings.items, file->settings.count);
    file->settings.count = own_count;
    if (world && file->parts.count > 0 &&
        wk_guest_restore(plugin, world, file->parts.items, file->parts.count) != WK_OK) {
        wk_fail(plugin, "its snapshot cannot be used: %s", wk_take_failure(plugin));
        wk_guest_close(plugin, world);
        return NULL;
    }
    return world;
}

static void plot(test_session *session, const attempt *run, const script *file)
{
    wk_plugin *counterpart = wk_guest_plugin(run->plugin, run->world);
    if (counterpart && write_plot(session, counterpart, file->path, run->failure.seed) != WK_OK) {
        session->output_problem = keep_failure(run->plugin);
    }
}

/* Roles that were never spawned count too, but building them all once for each file is enough. */
static void gather_coverage(test_session *session, const attempt *run, bool first)
{
    cJSON *reply = cJSON_Parse(ask(run, first ? "coverage all" : "coverage"));
    count_coverage(session, reply);
    cJSON_Delete(reply);
}

/* A world goes on without a mod that has faulted, and may well meet every expectation. */
static void fail_for_fault(attempt *run)
{
    cJSON *reply = cJSON_Parse(ask(run, "plugin list"));
    const char *story = "a mod has crashed or hung; see the log";
    const cJSON *each;
    cJSON_ArrayForEach(each, cJSON_GetObjectItemCaseSensitive(reply, "plugins"))
    {
        const char *status = string_in(each, "status");
        if (strcmp(status, "faulted") == 0 || strcmp(status, "failed") == 0) {
            story = string_in(each, "reason");
        }
    }
    run->failure.message = wk_format(run->plugin, run->plugin->arena, "%s", story);
    run->failure.faulted = true;
    cJSON_Delete(reply);
}

/* The plot is of the first run, unless a later one is the first to fail. */
static failure run_once(test_session *session, script *file, uint64_t seed, const outcome *so_far)
{
    attempt run = {session->plugin, open_world(session, file, seed), {.seed = seed}};
    if (!run.world) {
        run.failure.message = keep_failure(run.plugin);
        return run.failure;
    }
    if (session->caller && session->caller->begin) {
        session->caller->begin(session->caller->context, run.world);
    }
    bool tracking = session->plot_folder && so_far->failures == 0 && guest_instance(&run);
    if (tracking) {
        guest_instance(&run)->history->tracking = true;
    }
    const wk_plugin *counterpart = wk_guest_plugin(run.plugin, run.world);
    const wk_clock *clock = counterpart ? counterpart->clock : run.plugin->clock;
    for (uint32_t i = 0; i < file->lines.count && !run.failure.message && !clock->faults; i++) {
        run_line(session, &run, WK_ITEMS(script_line, file->lines)[i]);
    }
    if (clock->faults > 0) {
        fail_for_fault(&run);
    }
    if (tracking && (so_far->runs == 0 || run.failure.message)) {
        plot(session, &run, file);
    }
    if (session->covering) {
        gather_coverage(session, &run, so_far->runs == 0);
    }
    wk_guest_close(run.plugin, run.world);
    return run.failure;
}

static void record(outcome *result, const failure *run)
{
    result->runs++;
    if (!run->message) {
        return;
    }
    if (result->failures == 0 || (run->faulted && !result->first_failure.faulted)) {
        result->first_failure = *run;
    }
    if (result->failures < MAX_LISTED_SEEDS) {
        result->failed_seeds[result->failures] = run->seed;
    }
    result->failures++;
}

outcome run_script(test_session *session, const char *path)
{
    outcome result = {.path = path};
    double started = monotonic_seconds();
    script file = read_script(session->plugin, path);
    if (session->caller && session->caller->configure) {
        session->caller->configure(session->caller->context, &file.settings);
    }
    uint64_t first_seed = file.has_seed ? file.seed : session->plugin->clock->seed;
    if (file.problem) {
        record(&result,
               &(failure){.seed = first_seed, .line = file.problem_line, .message = file.problem});
    }
    for (uint32_t i = 0; i < session->seeds && !file.problem; i++) {
        failure run = run_once(session, &file, first_seed + i, &result);
        record(&result, &run);
        wk_show_progress(session->plugin, "seeds", i + 1, session->seeds);
    }
    free_script(session->plugin, &file);
    result.passed = !result.first_failure.faulted &&
                    100.0 * (result.runs - result.failures) >= session->pass_rate * result.runs;
    result.seconds = monotonic_seconds() - started;
    return result;
}
