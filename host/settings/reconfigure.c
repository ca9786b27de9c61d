#include "reconfigure.h"

#include "loading/change.h"

#include <strings.h>

typedef struct reloading {
    wk_host *host;
    wk_arena *scratch;
    setting_list fresh;
    wk_list changed;  /* char *, each "section.key" */
    wk_list withheld; /* the same, for those that need a restart */
} reloading;

/* The section as it would be with these settings; NULL, with the reason, if a value is bad. */
static const void *read_section(reloading *work, const setting_list *all, const section *known)
{
    buffer problem = {0};
    parser context = {.names = work->host->names, .arena = work->scratch, .problem = &problem};
    void *record = arena_alloc(work->scratch, known->layout->size);
    if (!settings_fill(all, &context, known, record)) {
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
    const void *before = read_section(work, &work->host->written, known);
    const void *after = read_section(work, &work->fresh, known);
    if (!before || !after) {
        return WK_FAILED;
    }
    for (uint32_t i = 0; i < known->layout->count; i++) {
        const wk_field *field = &known->layout->fields[i];
        if (strcmp(as_json(work, field, before), as_json(work, field, after)) != 0) {
            bool waits = needs_restart(known, field->name);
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

/* The environment, the command line and the embedder still beat the files. */
static wk_status read_again(reloading *work)
{
    wk_host *host = work->host;
    if (!settings_read_files(&work->fresh, &host->config_files, &host->failure)) {
        return WK_FAILED;
    }
    for (uint32_t i = 0; i < host->written.items.count; i++) {
        const setting *written = &WK_ITEMS(setting, host->written.items)[i];
        if (host->config_files.count == 0 || !written->from_file) {
            settings_add(&work->fresh, written);
        }
    }
    return WK_OK;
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

/* Other threads read the rest of these records, and the log's part only under its lock. */
static void take_up_own_settings(reloading *work)
{
    wk_host *host = work->host;
    buffer unused = {0};
    parser context = {.names = host->names, .arena = host->arena, .problem = &unused};
    for (uint32_t i = 0; i < host->sections.count; i++) {
        const section *own = &WK_ITEMS(section, host->sections)[i];
        char *fresh = arena_alloc(work->scratch, own->layout->size);
        settings_fill(&host->written, &context, own, fresh);
        pthread_mutex_lock(&host->log_lock);
        for (uint32_t index = 0; index < own->layout->count; index++) {
            const wk_field *field = &own->layout->fields[index];
            if (!needs_restart(own, field->name)) {
                memcpy((char *)own->record + field->offset, fresh + field->offset, field->size);
            }
        }
        pthread_mutex_unlock(&host->log_lock);
    }
    buffer_free(&unused);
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
    settings_log_warnings(host, &work->fresh);
    host_warn_of_unknown_settings(host);
    return WK_OK;
}

static const char *joined(reloading *work, const wk_list *listed)
{
    const char *words = "";
    for (uint32_t i = 0; i < listed->count; i++) {
        const char *name = pointer_at(listed, i);
        words = arena_format(work->scratch, "%s%s%s", words, i > 0 ? ", " : "", name);
    }
    return words;
}

static void put_names(wk_reply *reply, const char *key, const wk_list *listed)
{
    wk_put_list(reply, key);
    for (uint32_t i = 0; i < listed->count; i++) {
        wk_put_string(reply, NULL, pointer_at(listed, i));
    }
    wk_put_end(reply);
}

static void report(reloading *work, wk_reply *reply)
{
    wk_host *host = work->host;
    put_names(reply, "changed", &work->changed);
    put_names(reply, "needs_restart", &work->withheld);
    if (host->config_files.count > 0) {
        host_log(host, WK_INFO, "reloaded %s: %s changed", joined(work, &host->config_files),
                 work->changed.count > 0 ? joined(work, &work->changed) : "nothing");
    }
    for (uint32_t i = 0; i < work->withheld.count; i++) {
        char *key = arena_string(work->scratch, pointer_at(&work->withheld, i));
        const char *name = strsep(&key, ".");
        const char *place = settings_place_of(&work->fresh, name, key, NULL);
        host_log(host, WK_WARNING, "only a restart changes %s.%s (%s)", name, key,
                 *place ? place : "no longer written");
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
                   .help =
                       "Reads the ini files and the packs again, and names what needs a restart.");
}
