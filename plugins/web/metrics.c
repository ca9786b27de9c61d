/* The reply of `stats` in Prometheus's text format, so that whatever a plugin or a mod reports
 * there can be graphed. */
#include "web.h"

#include <cJSON.h>
#include <ctype.h>
#include <stdio.h>

enum { NAME_SIZE = 160 };

typedef struct page {
    wk_plugin *plugin;
    wk_list text;
} page;

typedef struct metric_name {
    char text[NAME_SIZE];
} metric_name;

static metric_name join(const char *outer, const char *key)
{
    metric_name name;
    snprintf(name.text, sizeof name.text, "%s_%s", outer, key);
    for (char *at = name.text; *at; at++) {
        *at = isalnum((unsigned char)*at) ? *at : '_';
    }
    return name;
}

static void put_type(page *out, const char *name, const char *type)
{
    append_format(out->plugin, &out->text, "# TYPE %s %s\n", name, type);
}

static void put_label(page *out, const char *key, const char *value)
{
    append_format(out->plugin, &out->text, "%s=\"", key);
    for (; *value; value++) {
        append_text(out->plugin, &out->text, strchr("\\\"\n", *value) ? "\\" : "");
        append_bytes(out->plugin, &out->text, *value == '\n' ? "n" : value, 1);
    }
    append_text(out->plugin, &out->text, "\"");
}

static void put_single(page *out, const char *name, const char *type, double value)
{
    put_type(out, name, type);
    append_format(out->plugin, &out->text, "%s %.15g\n", name, value);
}

/* Milliseconds by key, as seconds by label. */
static void put_times(page *out, const char *name, const char *type, const char *label,
                      const cJSON *times)
{
    put_type(out, name, type);
    for (const cJSON *time = times->child; time; time = time->next) {
        append_format(out->plugin, &out->text, "%s{", name);
        put_label(out, label, time->string);
        append_format(out->plugin, &out->text, "} %.9g\n", time->valuedouble / 1000);
    }
}

/* One number of each record in a list, labelled with the record's texts. */
static void put_column(page *out, const char *name, const cJSON *records, const char *key)
{
    put_type(out, name, "gauge");
    for (const cJSON *record = records->child; record; record = record->next) {
        const cJSON *number = cJSON_GetObjectItemCaseSensitive(record, key);
        if (!cJSON_IsNumber(number)) {
            continue;
        }
        const char *separator = "";
        append_format(out->plugin, &out->text, "%s{", name);
        for (const cJSON *member = record->child; member; member = member->next) {
            if (cJSON_IsString(member)) {
                append_text(out->plugin, &out->text, separator);
                put_label(out, join("", member->string).text + 1, member->valuestring);
                separator = ",";
            }
        }
        append_format(out->plugin, &out->text, "} %.15g\n", number->valuedouble);
    }
}

static void put_value(page *out, const char *outer, const cJSON *value)
{
    metric_name name = join(outer, value->string);
    if (cJSON_IsNumber(value) || cJSON_IsBool(value)) {
        put_single(out, name.text, "gauge", cJSON_IsTrue(value) ? 1 : value->valuedouble);
    } else if (cJSON_IsObject(value)) {
        for (const cJSON *member = value->child; member; member = member->next) {
            put_value(out, name.text, member);
        }
    } else if (cJSON_IsObject(value->child)) {
        for (const cJSON *member = value->child->child; member; member = member->next) {
            if (cJSON_IsNumber(member)) {
                put_column(out, join(name.text, member->string).text, value, member->string);
            }
        }
    }
}

outcome serve_metrics(request *asked)
{
    page out = {.plugin = asked->server->plugin};
    const char *reply;
    wk_run_command(out.plugin, "stats", WK_REMOTE, &reply);
    cJSON *stats = cJSON_Parse(reply);
    put_single(&out, "wildkin_faults_total", "counter", out.plugin->clock->faults);
    for (const cJSON *item = stats ? stats->child : NULL; item; item = item->next) {
        if (strcmp(item->string, "tick_ms") == 0) {
            put_times(&out, "wildkin_tick_seconds", "gauge", "statistic", item);
        } else if (strcmp(item->string, "phase_ms") == 0) {
            put_times(&out, "wildkin_phase_seconds_total", "counter", "phase", item);
        } else if (strcmp(item->string, "ok") != 0) {
            put_value(&out, "wildkin", item);
        }
    }
    outcome sent =
        send_text(asked, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", out.text.items);
    cJSON_Delete(stats);
    wk_list_free(out.plugin, &out.text);
    return sent;
}
