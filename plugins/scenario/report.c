/* The results as text, as JSON and as JUnit XML. */
#include "output.h"
#include "runner.h"

#include <stdlib.h>

#define GREEN "\033[32m"
#define RED "\033[1;31m"
#define PLAIN "\033[0m"

uint32_t count_failed(const test_session *session)
{
    uint32_t failed = 0;
    for (uint32_t i = 0; i < session->outcomes.count; i++) {
        failed += !WK_ITEMS(outcome, session->outcomes)[i].passed;
    }
    return failed;
}

static double pass_rate_of(const outcome *result)
{
    return 100.0 * (result->runs - result->failures) / result->runs;
}

static void print_labelled(FILE *out, const char *label, const char *text)
{
    if (*text) {
        fputs(label, out);
        write_plain(out, text);
    }
}

static void print_findings(FILE *out, const cJSON *element)
{
    print_labelled(out, ": ", string_in(element, "found"));
    print_labelled(out, "; ", string_in(element, "wanted"));
    fputc('\n', out);
}

/* An action or a motion, and how it fared. */
static void print_element(FILE *out, const cJSON *element)
{
    write_plain(out, string_in(element, "type"));
    print_labelled(out, ", ", string_in(element, "status"));
    print_findings(out, element);
}

static void print_tried(FILE *out, const cJSON *tried)
{
    int indent = 2 * (int)number_in(tried, "depth");
    fprintf(out, "      %*s%s ", indent, "", true_in(tried, "matched") ? "+" : "-");
    write_plain(out, string_in(tried, "file"));
    fprintf(out, ":%.0f", number_in(tried, "line"));
    print_labelled(out, "  ", string_in(tried, "sensor"));
    print_findings(out, tried);
    const cJSON *actions = cJSON_GetObjectItemCaseSensitive(tried, "actions");
    for (const cJSON *action = actions ? actions->child : NULL; action; action = action->next) {
        fprintf(out, "          %*s", indent, "");
        print_element(out, action);
    }
}

/* Any plugin may add to `why`, so what has no shape that is known here is shown as it came. */
static void print_other_key(FILE *out, const cJSON *member)
{
    bool empty = (cJSON_IsArray(member) || cJSON_IsObject(member)) && !member->child;
    if (empty || cJSON_IsNull(member) || strcmp(member->string, "ok") == 0) {
        return;
    }
    print_labelled(out, "      ", member->string);
    fputs(": ", out);
    if (*string_in(member, "type") && *string_in(member, "status")) {
        print_element(out, member);
        return;
    }
    char *json = cJSON_IsString(member) ? NULL : cJSON_PrintUnformatted(member);
    const char *text = json ? json : cJSON_GetStringValue(member);
    write_plain(out, text ? text : "");
    fputc('\n', out);
    cJSON_free(json);
}

static void print_explanation(FILE *out, const explanation *subject)
{
    print_labelled(out, "    why ", subject->name);
    fputc('\n', out);
    cJSON *why = cJSON_Parse(subject->why);
    for (const cJSON *member = why ? why->child : NULL; member; member = member->next) {
        if (strcmp(member->string, "instructions") != 0) {
            print_other_key(out, member);
            continue;
        }
        for (const cJSON *tried = member->child; tried; tried = tried->next) {
            print_tried(out, tried);
        }
    }
    cJSON_Delete(why);
}

static uint32_t listed_seeds(const outcome *result)
{
    return result->failures < MAX_LISTED_SEEDS ? result->failures : MAX_LISTED_SEEDS;
}

static void print_failure(FILE *out, const outcome *result)
{
    const failure *first = &result->first_failure;
    write_plain(out, result->path);
    if (first->line.number) {
        fprintf(out, ":%u", first->line.number);
        print_labelled(out, ": ", first->line.text);
    }
    print_labelled(out, "\n    ", first->message);
    fputc('\n', out);
    for (uint32_t i = 0; i < first->explanation_count; i++) {
        print_explanation(out, &first->explanations[i]);
    }
    if (result->runs > 1) {
        fputs("    failed with --seed", out);
        for (uint32_t i = 0; i < listed_seeds(result); i++) {
            fprintf(out, "%s %llu", i ? "," : "", (unsigned long long)result->failed_seeds[i]);
        }
        fputs(result->failures > MAX_LISTED_SEEDS ? " and more\n" : "\n", out);
    }
}

void print_outcome(FILE *out, const test_session *session, const outcome *result)
{
    const char *colour = result->passed ? GREEN : RED;
    fprintf(out, "%s%s%s  ", session->colour ? colour : "", result->passed ? "pass" : "FAIL",
            session->colour ? PLAIN : "");
    write_plain(out, result->path);
    if (result->runs > 1) {
        fprintf(out, "  %u of %u seeds (%.4g%%)", result->runs - result->failures, result->runs,
                pass_rate_of(result));
    }
    fputc('\n', out);
    if (!result->passed) {
        print_failure(out, result);
    }
}

void print_summary(FILE *out, const test_session *session)
{
    if (session->covering) {
        print_coverage(out, &session->coverage);
    }
    uint32_t failed = count_failed(session);
    fprintf(out, "\n%u passed, %u failed\n", session->outcomes.count - failed, failed);
}

static void put_failure(wk_reply *reply, const failure *first)
{
    wk_put_object(reply, "failure");
    wk_put_number(reply, "seed", (double)first->seed);
    wk_put_number(reply, "line", first->line.number);
    wk_put_string(reply, "command", first->line.text);
    wk_put_string(reply, "message", first->message);
    wk_put_object(reply, "why");
    for (uint32_t i = 0; i < first->explanation_count; i++) {
        wk_put_json(reply, first->explanations[i].name, first->explanations[i].why);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}

static void put_outcome(wk_reply *reply, const outcome *result)
{
    wk_put_object(reply, NULL);
    wk_put_string(reply, "file", result->path);
    wk_put_string(reply, "status", result->passed ? "passed" : "failed");
    wk_put_number(reply, "runs", result->runs);
    wk_put_number(reply, "pass_rate", pass_rate_of(result));
    wk_put_list(reply, "failed_seeds");
    for (uint32_t i = 0; i < listed_seeds(result); i++) {
        wk_put_number(reply, NULL, (double)result->failed_seeds[i]);
    }
    wk_put_end(reply);
    if (result->failures > 0) {
        put_failure(reply, &result->first_failure);
    }
    wk_put_end(reply);
}

void print_json(FILE *out, const test_session *session)
{
    wk_reply *reply = wk_reply_create(session->plugin);
    uint32_t failed = count_failed(session);
    wk_put_number(reply, "passed", session->outcomes.count - failed);
    wk_put_number(reply, "failed", failed);
    wk_put_list(reply, "scenarios");
    for (uint32_t i = 0; i < session->outcomes.count; i++) {
        put_outcome(reply, &WK_ITEMS(outcome, session->outcomes)[i]);
    }
    wk_put_end(reply);
    if (session->covering) {
        put_coverage(reply, &session->coverage);
    }
    fprintf(out, "%s\n", wk_reply_text(reply));
    wk_reply_destroy(reply);
}

static void write_junit_failure(FILE *out, const outcome *result)
{
    char *details = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&details, &size);
    if (memory) {
        print_failure(memory, result);
        fclose(memory);
    }
    fputs("      <failure message=\"", out);
    write_xml(out, result->first_failure.message);
    fputs("\">", out);
    write_xml(out, details ? details : "");
    fputs("</failure>\n", out);
    free(details);
}

static void write_junit_case(FILE *out, const outcome *result)
{
    fputs("    <testcase classname=\"scenarios\" name=\"", out);
    write_xml(out, result->path);
    fputs("\" file=\"", out);
    write_xml(out, result->path);
    fprintf(out, "\" time=\"%.3f\">\n", result->seconds);
    if (!result->passed) {
        write_junit_failure(out, result);
    }
    if (result->runs > 1) {
        fprintf(out, "      <system-out>passed %u of %u seeds</system-out>\n",
                result->runs - result->failures, result->runs);
    }
    fputs("    </testcase>\n", out);
}

wk_status write_junit(const test_session *session, const char *path)
{
    FILE *out = open_output(session->plugin, path);
    if (!out) {
        return WK_FAILED;
    }
    const outcome *outcomes = session->outcomes.items;
    double seconds = 0;
    for (uint32_t i = 0; i < session->outcomes.count; i++) {
        seconds += outcomes[i].seconds;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", out);
    fprintf(out,
            "  <testsuite name=\"wildkin\" tests=\"%u\" failures=\"%u\" errors=\"0\" "
            "time=\"%.3f\">\n",
            session->outcomes.count, count_failed(session), seconds);
    for (uint32_t i = 0; i < session->outcomes.count; i++) {
        write_junit_case(out, &outcomes[i]);
    }
    fputs("  </testsuite>\n</testsuites>\n", out);
    return close_output(session->plugin, out, path);
}
