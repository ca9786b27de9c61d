/* A world driven by commands, and reading its replies. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SETTINGS = 32 };

struct test_world {
    wk_host *host;
    cJSON *reply;
    FILE *log;
    char *log_text;
    size_t log_size;
};

static void record_log(void *context, wk_level level, const char *source, const char *message)
{
    static const char *const levels[] = {"debug", "info", "warning", "error"};
    test_world *world = context;
    fprintf(world->log, "%s [%s] %s\n", levels[level], source, message);
}

test_world *open_world_with(const char *const *settings)
{
    const char *all[MOST_SETTINGS] = {"server.threads=1"};
    uint32_t count = 1;
    for (; *settings; settings++) {
        assert_true(count < MOST_SETTINGS);
        all[count++] = *settings;
    }
    test_world *world = calloc(1, sizeof *world);
    world->log = open_memstream(&world->log_text, &world->log_size);
    wk_host_options options = {.size = sizeof options,
                               .settings = all,
                               .setting_count = count,
                               .log = record_log,
                               .log_context = world};
    char error[1024];
    world->host = wk_host_open(&options, error, sizeof error);
    if (!world->host) {
        fail_msg("the world did not open: %s\n%s", error, log_of(world));
    }
    skip_if_plugin_is_missed(log_of(world));
    return world;
}

void close_world(test_world *world)
{
    wk_host_close(world->host);
    cJSON_Delete(world->reply);
    fclose(world->log);
    free(world->log_text);
    free(world);
}

wk_host *host_of(const test_world *world)
{
    return world->host;
}

const char *log_of(const test_world *world)
{
    fflush(world->log);
    return world->log_text;
}

static const cJSON *send(test_world *world, bool should_succeed, const char *format,
                         va_list arguments)
{
    char *line;
    assert_true(vasprintf(&line, format, arguments) >= 0);
    const char *json = wk_host_command(world->host, line);
    skip_if_plugin_is_missed(json ? json : "");
    cJSON_Delete(world->reply);
    world->reply = cJSON_Parse(json);
    if (!world->reply || cJSON_IsTrue(cJSON_GetObjectItem(world->reply, "ok")) != should_succeed) {
        fail_msg("`%s` answered %s\n%s", line, json ? json : "nothing", log_of(world));
    }
    free(line);
    return world->reply;
}

const cJSON *ask(test_world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const cJSON *reply = send(world, true, format, arguments);
    va_end(arguments);
    return reply;
}

const char *refusal(test_world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const cJSON *reply = send(world, false, format, arguments);
    va_end(arguments);
    return string_at(reply, "error");
}

uint64_t hash_of(test_world *world)
{
    return strtoull(string_at(ask(world, "hash"), "hash"), NULL, 16);
}

const cJSON *json_at(const cJSON *json, const char *path)
{
    const cJSON *found = json;
    for (const char *step = path; found && *step;) {
        char key[128];
        size_t length = strcspn(step, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, step);
        found = cJSON_IsArray(found) ? cJSON_GetArrayItem(found, atoi(key))
                                     : cJSON_GetObjectItemCaseSensitive(found, key);
        step += length + (step[length] == '.');
    }
    if (!found) {
        fail_msg("no %s in %.2000s", path, cJSON_PrintUnformatted(json));
    }
    return found;
}

double number_at(const cJSON *json, const char *path)
{
    if (!cJSON_IsNumber(json_at(json, path))) {
        fail_msg("%s is no number in %.2000s", path, cJSON_PrintUnformatted(json));
    }
    return cJSON_GetNumberValue(json_at(json, path));
}

const char *string_at(const cJSON *json, const char *path)
{
    if (!cJSON_IsString(json_at(json, path))) {
        fail_msg("%s is no string in %.2000s", path, cJSON_PrintUnformatted(json));
    }
    return cJSON_GetStringValue(json_at(json, path));
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (!text || (strstr(text, part) != NULL) != wanted) {
        fprintf(stderr, "%s \"%s\" in:\n%s\n", wanted ? "expected" : "did not expect", part,
                text ? text : "(nothing)");
        _fail(file, line);
    }
}
