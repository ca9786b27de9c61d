/* Reads every file of the checked packs, and the files that they only name. */
#include "check/check.h"
#include "patches/patches.h"
#include "text.h"

#include <wildkin/assets/reader.h>
#include <wildkin/server/tool.h>

/* A file of an unchecked pack that a checked one names: see wk_depend_on. */
typedef struct dependency {
    asset_table *from;
    pack_file *file;
    wk_level level;
    wk_json place; /* in the checked file */
} dependency;

typedef struct callback_job {
    assets_instance *self;
    const asset_table *from;
    const wk_json *file;
    void *record; /* for `lint`; NULL for `check` */
    file_check *result;
} callback_job;

static void call_owner(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)index;
    callback_job *job = argument;
    const wk_entry *entry = job->from->entry;
    wk_reader reader;
    wk_reader_begin(&job->self->service, &reader, plugin->arena);
    reader.object = job->file;
    wk_call outer = reader.thread->call;
    if (!wk_enter(reader.thread, entry, "check")) {
        return;
    }
    if (job->record) {
        job->from->kind->lint(&reader, job->record);
    } else {
        job->result->verdict = job->from->kind->check(entry->owner, job->file, &job->result->id);
    }
    wk_leave(reader.thread, outer);
}

static bool has_faulted(wk_plugin *plugin, const wk_entry *entry)
{
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    bool entered = wk_enter(thread, entry, "check");
    wk_leave(thread, outer);
    return !entered;
}

static void call_guarded(callback_job job)
{
    assets_instance *self = job.self;
    if (!wk_guard(self->plugin, call_owner, 0, &job) ||
        has_faulted(self->plugin, job.from->entry)) {
        wk_reader reader;
        wk_reader_begin(&self->service, &reader, self->plugin->arena);
        wk_problem(&reader, WK_ERROR, job.file, "plugin-fault",
                   "this cannot be checked, as the plugin %s has failed",
                   job.from->entry->owner->name);
    }
}

static void check_raw_file(assets_instance *self, const asset_table *from, pack_file *file,
                           file_check *result)
{
    const wk_json *root = parsed_root(&self->service, file);
    result->verdict = WK_VERDICT_BROKEN;
    note_use(&self->service, file);
    note_built_from(&self->service, root->source);
    if (root->type == WK_JSON_OBJECT) {
        call_guarded((callback_job){self, from, root, NULL, result});
    }
    if (result->verdict == WK_VERDICT_OK && result->usage.errors.count > 0) {
        result->verdict = WK_VERDICT_BROKEN;
    }
}

static void check_asset(assets_instance *self, asset_table *from, pack_file *file,
                        file_check *result)
{
    wk_name id = wk_intern(self->plugin, result->id);
    const asset *winner = wk_map_get(self->plugin, &from->by_name, id);
    if (!winner || winner->file != file) {
        read_hidden_file(&self->service, from, file);
        return;
    }
    void *record = (void *)get_asset(&self->service, from->entry, id);
    result->usage.override = winner->override;
    if (winner->error) {
        note_error(&self->service, (met_error){winner->error, .key = ""});
    }
    if (record && from->kind->lint && is_checked(file)) {
        self->usage = NULL;
        call_guarded((callback_job){self, from, parsed_root(&self->service, file), record, result});
    }
}

file_check check_file(assets_instance *self, asset_table *from, pack_file *file)
{
    file_check result = {file->document.source.id, WK_VERDICT_UNLISTED, {.subject = file}};
    self->usage = &result.usage;
    if (from->kind->check) {
        check_raw_file(self, from, file, &result);
    } else {
        check_asset(self, from, file, &result);
    }
    self->usage = NULL;
    return result;
}

void depend_on(wk_reader *reader, const wk_entry *kind, const wk_json *id, wk_level level)
{
    assets_instance *self = instance_of(reader->assets);
    asset_table *from = table_of(reader->assets, kind);
    if (!self->usage || !is_checked(self->usage->subject) || reader->has_placeholders || !from ||
        !from->file_table || !id || !id->string) {
        return;
    }
    int64_t index = find_file_index(from->file_table, id->string);
    if (index < 0 || is_checked(from->file_table->files[index])) {
        return;
    }
    const wk_json *place = id;
    for (const wk_trail *step = reader->trail;
         step && !is_checked(file_of(self->plugin, self->library, place->source));
         step = step->outer) {
        place = step->reference;
    }
    dependency *added = wk_list_push(self->plugin, &self->dependencies, sizeof *added);
    *added = (dependency){from,
                          from->file_table->files[index],
                          level,
                          {.line = place->line,
                           .column = place->column,
                           .value_column = place->value_column,
                           .source = place->source}};
}

static const problem *first_error_of(assets_instance *self, const dependency *named, wk_map *known)
{
    static const problem sound = {0};
    const problem *error = wk_map_get(self->plugin, known, (uintptr_t)named->file);
    if (!error) {
        file_check result = check_file(self, named->from, named->file);
        error = &sound;
        for (uint32_t i = 0; result.verdict == WK_VERDICT_BROKEN && i < result.usage.errors.count &&
                             error->level != WK_ERROR;
             i++) {
            const problem *each = WK_ITEMS(met_error, result.usage.errors)[i].problem;
            error = error == &sound || each->level == WK_ERROR ? each : error;
        }
        wk_list_free(self->plugin, &result.usage.errors);
        wk_map_set(self->plugin, known, (uintptr_t)named->file, (void *)error);
    }
    return error == &sound ? NULL : error;
}

static void check_dependencies(assets_instance *self)
{
    wk_map known = {0};
    wk_reader reader;
    wk_reader_begin(&self->service, &reader, self->plugin->arena);
    for (uint32_t i = 0; i < self->dependencies.count; i++) {
        dependency named = WK_ITEMS(dependency, self->dependencies)[i];
        const problem *error = first_error_of(self, &named, &known);
        if (!error) {
            continue;
        }
        const char *message =
            wk_format(self->plugin, reader.arena, "the %s \"%s\" of the pack %s is broken: %s",
                      named.from->entry->name, named.file->document.source.id,
                      named.file->pack->name, error->summary);
        report(&reader, (new_problem){error->level == WK_ERROR ? named.level : WK_INFO, named.level,
                                      &named.place, "broken-reference", .message = message});
    }
    wk_map_free(self->plugin, &known);
}

static uint32_t count_checked_files(const assets_instance *self)
{
    uint32_t total = 0;
    for (const asset_table *from = self->tables; from < self->tables + self->table_count; from++) {
        for (uint32_t i = 0; from->file_table && i < from->file_table->count; i++) {
            for (const pack_file *file = from->file_table->files[i]; file; file = file->replaced) {
                total += is_checked(file);
            }
        }
    }
    return total;
}

/* A file that another hides is checked too: the game may load the two in the other order. */
static void check_id(assets_instance *self, asset_table *from, pack_file *winner, uint32_t total,
                     findings *found)
{
    for (pack_file *file = winner; file; file = file->replaced) {
        if (!is_checked(file)) {
            continue;
        }
        wk_show_progress(self->plugin, "files", found->files++, total);
        file_check result = check_file(self, from, file);
        if (result.verdict != WK_VERDICT_UNLISTED && file == winner) {
            role_verdict *listed = wk_list_push(self->plugin, &found->roles, sizeof *listed);
            *listed = (role_verdict){result.id, result.verdict == WK_VERDICT_OK};
        }
        wk_list_free(self->plugin, &result.usage.errors);
    }
}

static void gather_problems(const assets_instance *self, bool portable, findings *found)
{
    for (uint32_t i = 0; i < self->problems.all.count; i++) {
        const problem *each = WK_ITEMS(problem *, self->problems.all)[i];
        wk_level level = portable ? each->game_level : level_of(each);
        level = portable && each->level == WK_INFO ? WK_ERROR : level;
        if (each->relevant && level >= WK_WARNING) {
            add_finding(found, each, level);
        }
    }
    found->overflowed = self->problems.overflowed;
}

findings check_one_file(assets_instance *self, asset_table *from, pack_file *file)
{
    findings found = {.plugin = self->plugin, .has_game = self->library->has_game};
    if (from) {
        file_check result = check_file(self, from, file);
        wk_list_free(self->plugin, &result.usage.errors);
        *(role_verdict *)wk_list_push(self->plugin, &found.roles, sizeof(role_verdict)) =
            (role_verdict){result.id, result.verdict != WK_VERDICT_BROKEN};
        check_dependencies(self);
    }
    gather_problems(self, false, &found);
    sort_findings(&found);
    return found;
}

findings check_packs(assets_instance *self, bool portable)
{
    findings found = {.plugin = self->plugin, .has_game = self->library->has_game};
    uint32_t total = count_checked_files(self);
    for (asset_table *from = self->tables; from < self->tables + self->table_count; from++) {
        for (uint32_t i = 0; from->file_table && i < from->file_table->count; i++) {
            check_id(self, from, from->file_table->files[i], total, &found);
        }
    }
    for (uint32_t i = 0; i < self->library->patches.count; i++) {
        found.files += is_checked(&WK_ITEMS(patch *, self->library->patches)[i]->file);
    }
    check_dependencies(self);
    wk_list broken = find_broken_beneath(self);
    wk_show_progress(self->plugin, "files", total, total);
    gather_problems(self, portable, &found);
    blame_for_beneath(self, &broken, &found);
    sort_findings(&found);
    return found;
}
