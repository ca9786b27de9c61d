#include "reconfigure.h"

#include "loading/change.h"

#include <strings.h>

static const section *find_section(const wk_list *sections, const char *name)
{
    for (uint32_t i = 0; i < sections->count; i++) {
        const section *known = &WK_ITEMS(section, *sections)[i];
        if (strcasecmp(known->name, name) == 0) {
            return known;
        }
    }
    return NULL;
}

bool is_resident_section(const wk_host *host, const char *section_name)
{
    for (uint32_t i = 0; i < host->generation->plugins.count; i++) {
        const hosted_plugin *reader = pointer_at(&host->generation->plugins, i);
        if (reader->library && reader->library->info.resident &&
            find_section(&reader->sections, section_name)) {
            return true;
        }
    }
    return false;
}

bool needs_restart(const wk_host *host, const char *section_name, const char *key)
{
    if (strcasecmp(section_name, "server") == 0) {
        return strcasecmp(key, "shuffle") != 0;
    }
    if (strcasecmp(section_name, "plugins") == 0) {
        return strcasecmp(key, "timeout") != 0;
    }
    return is_resident_section(host, section_name);
}

const wk_field *field_of_setting(const wk_host *host, const setting *written)
{
    wk_list sections = {0};
    host_list_sections(host, &sections);
    const section *known = find_section(&sections, written->section);
    const wk_field *found = NULL;
    for (uint32_t i = 0; known && !found && i < known->layout->count; i++) {
        const wk_field *field = &known->layout->fields[i];
        found = strcasecmp(field->name, written->key) == 0 ? field : NULL;
    }
    list_free(&sections);
    return found;
}

typedef struct reloading {
    wk_host *host;
    wk_arena *scratch;
    setting_list fresh;
    wk_list changed;  /* char *, each "section.key" */
    wk_list withheld; /* the same, for those that need a restart */
} reloading;

/* The section as it would be with these settings; NULL, with the reason, if a value is bad. */
static const void *read_trial(reloading *work, const setting_list *all, const section *known)
{
    buffer problem = {0};
    parser context = {.names = work->host->names, .arena = work->scratch, .problem = &problem};
    void *record = arena_alloc(work->scratch, known->layout->size);
    if (!settings_fill(all, &context, known->name, known->layout, record)) {
        host_fail(work->host, "%s", buffer_text(&problem));
        record = NULL;
    }
    buffer_free(&problem);
    return record;
}

static const char *as_json(reloading *work, const wk_field *field, const void *record)
{
    json_writer writer = {0};
    wk_reply *reply = reply_begin(&writer, work->host->names);
    wk_put_field(reply, "value", field, (const char *)record + field->offset);
    const char *json = arena_string(work->scratch, reply_text(reply));
    reply_free(&writer);
    return json;
}

static wk_status compare_section(reloading *work, const section *known)
{
    const void *before = read_trial(work, &work->host->written, known);
    const void *after = read_trial(work, &work->fresh, known);
    if (!before || !after) {
        return WK_FAILED;
    }
    for (uint32_t i = 0; i < known->layout->count; i++) {
        const wk_field *field = &known->layout->fields[i];
        if (strcmp(as_json(work, field, before), as_json(work, field, after)) != 0) {
            bool waits = needs_restart(work->host, known->name, field->name);
            pointers_push(waits ? &work->withheld : &work->changed,
                          arena_format(work->scratch, "%s.%s", known->name, field->name));
        }
    }
    return WK_OK;
}

static wk_status compare_sections(reloading *work)
{
    wk_list sections = {0};
    host_list_sections(work->host, &sections);
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < sections.count; i++) {
        status = compare_section(work, &WK_ITEMS(section, sections)[i]);
    }
    list_free(&sections);
    return status;
}

/* The ini is read again. What the command line or the embedder gave still beats it. */
static wk_status read_again(reloading *work)
{
    wk_host *host = work->host;
    buffer problem = {0};
    bool read = !host->config_file || settings_read_file(&work->fresh, host->config_file, &problem);
    if (!read) {
        host_fail(host, "%s", buffer_text(&problem));
    }
    for (uint32_t i = 0; i < host->written.items.count; i++) {
        const setting *written = &WK_ITEMS(setting, host->written.items)[i];
        if (!host->config_file || strcmp(written->place, ON_COMMAND_LINE) == 0) {
            settings_add(&work->fresh, written);
        }
    }
    buffer_free(&problem);
    return read ? WK_OK : WK_FAILED;
}

static bool is_withheld(const reloading *work, const setting *written)
{
    const char *name = arena_format(work->scratch, "%s.%s", written->section, written->key);
    for (uint32_t i = 0; i < work->withheld.count; i++) {
        if (strcasecmp(pointer_at(&work->withheld, i), name) == 0) {
            return true;
        }
    }
    return false;
}

static void take_settings(const reloading *work, const setting_list *from, bool withheld,
                          setting_list *taken)
{
    for (uint32_t i = 0; i < from->items.count; i++) {
        const setting *written = &WK_ITEMS(setting, from->items)[i];
        if (is_withheld(work, written) == withheld) {
            settings_add(taken, written);
        }
    }
}

static void take_up_own_settings(reloading *work)
{
    wk_host *host = work->host;
    const wk_list *own = &host->sections;
    const server_settings *server = read_trial(work, &host->written, find_section(own, "server"));
    const plugin_settings *plugins = read_trial(work, &host->written, find_section(own, "plugins"));
    const log_settings *logging = read_trial(work, &host->written, find_section(own, "log"));
    host->server.shuffle = server->shuffle;
    host->plugins.timeout = plugins->timeout;
    pthread_mutex_lock(&host->log_lock);
    host->logging = *logging;
    pthread_mutex_unlock(&host->log_lock);
}

/* What needs a restart stays as it was written, so that `written` is always what is in force. */
static wk_status take_up(reloading *work)
{
    wk_host *host = work->host;
    setting_list former = host->written;
    host->written = (setting_list){0};
    take_settings(work, &former, true, &host->written);
    take_settings(work, &work->fresh, false, &host->written);
    if (change_refresh(host, NULL, NULL) != WK_OK) {
        settings_free(&host->written);
        host->written = former;
        return WK_FAILED;
    }
    settings_free(&former);
    take_up_own_settings(work);
    host_warn_of_unknown_settings(host);
    return WK_OK;
}

/* Writes the names as a list, and gives them as words. */
static const char *put_names(reloading *work, wk_reply *reply, const char *key,
                             const wk_list *listed)
{
    const char *words = "";
    wk_put_list(reply, key);
    for (uint32_t i = 0; i < listed->count; i++) {
        const char *name = pointer_at(listed, i);
        wk_put_string(reply, NULL, name);
        words = arena_format(work->scratch, "%s%s%s", words, i > 0 ? ", " : "", name);
    }
    wk_put_end(reply);
    return words;
}

static void report(reloading *work, wk_reply *reply)
{
    const char *changed = put_names(work, reply, "changed", &work->changed);
    const char *withheld = put_names(work, reply, "needs_restart", &work->withheld);
    if (work->host->config_file) {
        host_log(work->host, WK_INFO, "reloaded %s: %s changed", work->host->config_file,
                 *changed ? changed : "nothing");
    }
    if (*withheld) {
        host_log(work->host, WK_WARNING, "only a restart changes %s", withheld);
    }
}

static wk_status reload(wk_host *host, const void *unused, wk_reply *reply)
{
    (void)unused;
    reloading work = {.host = host, .scratch = arena_create()};
    bool reloaded =
        read_again(&work) == WK_OK && compare_sections(&work) == WK_OK && take_up(&work) == WK_OK;
    if (reloaded) {
        report(&work, reply);
    }
    list_free(&work.changed);
    list_free(&work.withheld);
    settings_free(&work.fresh);
    arena_destroy(work.scratch);
    return reloaded ? WK_OK : WK_FAILED;
}

static wk_status run_reload(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    (void)reply;
    plugin_of(self)->host->deferred = reload;
    return WK_OK;
}

void add_config_command(wk_plugin *self)
{
    WK_ADD_COMMAND(self, .name = "config reload", .run = run_reload,
                   .help = "Reads the ini and the packs again, and names what needs a restart.");
}
