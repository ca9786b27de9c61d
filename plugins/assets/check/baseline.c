/* Baselines: a record of known problems, which still matches when lines have moved. */
#include "check/check.h"
#include "text.h"

#include <cJSON.h>
#include <stdlib.h>
#include <support/containers.h>
#include <sys/stat.h>

enum { MAX_BASELINE_BYTES = 64 * MEGABYTE };

typedef struct baseline {
    findings *found;
    wk_map known; /* uint32_t: how many more of a problem it excuses */
} baseline;

/* Messages name other places, as in "on line 7" and "Wolf.json:7:3". */
static const char *without_lines(wk_plugin *plugin, const char *message)
{
    char *plain = wk_alloc(plugin, plugin->arena, strlen(message) + 1);
    for (char *end = plain; *message;) {
        *end++ = *message++;
        if (end[-1] == ':' || (end[-1] == ' ' && has_suffix(plain, "line "))) {
            message += strspn(message, "0123456789");
        }
    }
    return plain;
}

static const char *path_of(const problem *each)
{
    return each->place.file ? each->place.file->document.source.path : "";
}

static uint64_t key_of_entry(const char *code, const char *file, const char *message)
{
    return hash_word(hash_word(hash_word(0, code), file), message);
}

static bool is_new(void *context, finding *each)
{
    baseline *job = context;
    wk_plugin *plugin = job->found->plugin;
    const problem *about = &each->problem;
    uint64_t key = key_of_entry(about->code, path_of(about), without_lines(plugin, about->message));
    uint32_t *left = wk_map_get(plugin, &job->known, key);
    if (!left || *left == 0) {
        return true;
    }
    --*left;
    job->found->left_out++;
    return false;
}

static bool take_entry(baseline *job, const cJSON *entry)
{
    wk_plugin *plugin = job->found->plugin;
    const char *code = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "code"));
    const char *file = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "file"));
    const char *message = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "message"));
    if (!code || !file || !message) {
        return false;
    }
    uint64_t key = key_of_entry(code, file, message);
    uint32_t *left = wk_map_get(plugin, &job->known, key);
    left = left ? left : wk_alloc(plugin, plugin->arena, sizeof *left);
    ++*left;
    wk_map_set(plugin, &job->known, key, left);
    return true;
}

wk_status apply_baseline(wk_plugin *plugin, const char *path, findings *found)
{
    const char *reason = NULL;
    char *text = text_read_file(path, MAX_BASELINE_BYTES, &reason);
    if (!text) {
        return wk_fail(plugin, "cannot read the baseline %s: %s", path, reason);
    }
    baseline job = {.found = found};
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    const cJSON *entries = cJSON_GetObjectItem(root, "problems");
    bool sound = cJSON_IsArray(entries);
    for (const cJSON *entry = sound ? entries->child : NULL; entry && sound; entry = entry->next) {
        sound = take_entry(&job, entry);
    }
    uint32_t line = 1;
    for (const char *at = text; !root && at < end; at++) {
        line += *at == '\n';
    }
    if (sound) {
        filter_findings(found, is_new, &job);
    }
    wk_map_free(found->plugin, &job.known);
    cJSON_Delete(root);
    free(text);
    return sound ? WK_OK
                 : wk_fail(plugin, "%s:%u: this is not a baseline as --write-baseline makes it",
                           path, line);
}

/* One problem to a line, so that changes to the file are easy to review. */
static const char *text_of_baseline(const findings *found, buffer *text)
{
    buffer_format(text, "{\"problems\": [");
    for (uint32_t i = 0; i < found->all.count; i++) {
        const problem *each = &finding_at(found, i)->problem;
        wk_reply *entry = wk_reply_create(found->plugin);
        wk_put_string(entry, "code", each->code);
        wk_put_string(entry, "file", path_of(each));
        wk_put_string(entry, "message", without_lines(found->plugin, each->message));
        buffer_format(text, "%s\n  %s", i ? "," : "", wk_reply_text(entry));
        wk_reply_destroy(entry);
    }
    buffer_format(text, "\n]}\n");
    return buffer_text(text);
}

wk_status write_baseline(wk_plugin *plugin, const char *path, const findings *found)
{
    /* It is easy to give a pack's own file here by a slip in the order of the arguments. */
    findings none = {.plugin = found->plugin};
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > 0 &&
        apply_baseline(plugin, path, &none) != WK_OK) {
        wk_take_failure(plugin);
        return wk_fail(plugin, "%s is there already, and is no baseline", path);
    }
    buffer text = {0};
    wk_status written = replace_file(plugin, plugin->arena, path, text_of_baseline(found, &text));
    buffer_free(&text);
    return written;
}
