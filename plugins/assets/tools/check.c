/* `wildkin check`: reads every file of the named packs in a world of its own. */
#include "instance.h"
#include "tools/findings.h"
#include "tools/tools.h"

#include <stdlib.h>
#include <wildkin/assets/reader.h>
#include <wildkin/server/guests.h>

typedef struct check_arguments {
    wk_list packs; /* wk_text */
    bool strict;
    bool portable;
} check_arguments;

static const wk_field check_fields[] = {
    WK_TEXT(check_arguments, packs, "PACK", .list = true, .required = true,
            .help = "The packs to report on. Those given with --pack only answer references."),
    WK_BOOL(check_arguments, strict, "strict", .keyword = true, .help = "Fail on warnings too."),
    WK_BOOL(check_arguments, portable, "portable", .keyword = true,
            .help = "Report as errors what only Wildkin accepts."),
};

typedef struct raw_check {
    const asset_table *from;
    const wk_json *file;
    const char **id;
    wk_verdict verdict;
} raw_check;

static void call_check(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)index;
    raw_check *job = argument;
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    if (wk_enter(thread, job->from->entry, "check")) {
        job->verdict = job->from->kind->check(job->from->entry->owner, job->file, job->id);
        wk_leave(thread, outer);
    }
}

static bool has_faulted(wk_plugin *plugin, const wk_entry *entry)
{
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    bool entered = wk_enter(thread, entry, "check");
    wk_leave(thread, outer);
    return !entered;
}

static wk_verdict check_raw_file(assets_instance *self, const asset_table *from, pack_file *file,
                                 const char **id)
{
    raw_check job = {from, parsed_root(&self->service, file), id, WK_VERDICT_BROKEN};
    if (job.file->type != WK_JSON_OBJECT) {
        return WK_VERDICT_BROKEN;
    }
    if (!wk_guard(self->plugin, call_check, 0, &job) || has_faulted(self->plugin, from->entry)) {
        wk_reader reader;
        wk_reader_begin(&self->service, &reader, self->plugin->arena);
        wk_problem(&reader, WK_ERROR, job.file, "plugin-fault",
                   "this cannot be checked, as the plugin %s has failed", from->entry->owner->name);
    }
    return job.verdict;
}

static uint32_t count_checked_files(const assets_instance *self)
{
    uint32_t total = 0;
    for (const asset_table *from = self->tables; from < self->tables + self->table_count; from++) {
        for (uint32_t i = 0; from->file_table && i < from->file_table->count; i++) {
            total += from->file_table->files[i]->pack->checked;
        }
    }
    return total;
}

static void check_table(assets_instance *self, const asset_table *from, uint32_t total,
                        findings *found)
{
    for (uint32_t i = 0; from->file_table && i < from->file_table->count; i++) {
        pack_file *file = from->file_table->files[i];
        const char *id = file->document.source.id;
        if (!file->pack->checked) {
            continue;
        }
        wk_show_progress(self->plugin, "files", found->files++, total);
        if (!from->kind->check) {
            get_asset(&self->service, from->entry, wk_intern(self->plugin, id));
            continue;
        }
        wk_verdict verdict = check_raw_file(self, from, file, &id);
        if (verdict != WK_VERDICT_UNLISTED) {
            role_verdict *listed = wk_list_push(self->plugin, &found->roles, sizeof *listed);
            *listed = (role_verdict){id, verdict == WK_VERDICT_OK};
        }
    }
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_files(const pack_file *a, const pack_file *b)
{
    if (!a || !b) {
        return (a != NULL) - (b != NULL);
    }
    int order = strcmp(a->pack->location, b->pack->location);
    return order ? order : strcmp(a->document.source.path, b->document.source.path);
}

static int by_place(const void *first, const void *second)
{
    const problem *a = *(const problem *const *)first;
    const problem *b = *(const problem *const *)second;
    int order = compare_files(a->place.file, b->place.file);
    order = order ? order : compare_numbers(a->place.line, b->place.line);
    order = order ? order : compare_numbers(a->place.column, b->place.column);
    return order ? order : strcmp(a->message, b->message);
}

static void gather_problems(const assets_instance *self, bool portable, findings *found)
{
    for (uint32_t i = 0; i < self->problems.all.count; i++) {
        problem *each = WK_ITEMS(problem *, self->problems.all)[i];
        each->level = portable && each->level == WK_INFO ? WK_ERROR : each->level;
        if (each->relevant && each->level >= WK_WARNING) {
            *(problem **)wk_list_push(self->plugin, &found->problems, sizeof each) = each;
            found->errors += each->level == WK_ERROR;
            found->warnings += each->level == WK_WARNING;
        }
    }
    if (found->problems.count) {
        qsort(found->problems.items, found->problems.count, sizeof(problem *), by_place);
    }
    found->overflowed = self->problems.overflowed;
}

findings check_packs(assets_instance *self, bool portable)
{
    findings found = {.plugin = self->plugin};
    uint32_t total = count_checked_files(self);
    for (uint32_t i = 0; i < self->table_count; i++) {
        check_table(self, &self->tables[i], total, &found);
    }
    wk_show_progress(self->plugin, "files", total, total);
    gather_problems(self, portable, &found);
    return found;
}

void free_findings(findings *found)
{
    wk_list_free(found->plugin, &found->problems);
    wk_list_free(found->plugin, &found->roles);
}

static wk_exit check_world(assets_instance *self, const wk_tool_call *call)
{
    const check_arguments *arguments = call->arguments;
    findings found = check_packs(self, arguments->portable);
    if (strcmp(call->format, "json") == 0) {
        print_findings_as_json(&found);
    } else if (strcmp(call->format, "github") == 0) {
        print_findings_for_github(&found);
    } else {
        print_findings_as_text(&found, call->colour);
    }
    free_findings(&found);
    bool failed = found.errors || (arguments->strict && found.warnings);
    return failed ? WK_EXIT_FINDINGS : WK_EXIT_OK;
}

static wk_exit run_check(wk_plugin *plugin, const wk_tool_call *call)
{
    const wk_list *packs = &((const check_arguments *)call->arguments)->packs;
    const char **settings = wk_alloc(plugin, plugin->arena, packs->count * sizeof *settings);
    for (uint32_t i = 0; i < packs->count; i++) {
        const char *location = wk_spelling(plugin, WK_ITEMS(wk_text, *packs)[i]);
        settings[i] = wk_format(plugin, plugin->arena, "assets.check=%s", location);
    }
    wk_host *world = wk_guest_open(plugin, settings, packs->count);
    if (!world) {
        return WK_EXIT_FINDINGS;
    }
    wk_exit result = check_world(wk_guest_plugin(plugin, world)->instance, call);
    wk_guest_close(plugin, world);
    return result;
}

void add_check_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "check", .help = "Reports every problem in these packs.",
                .config = WK_LAYOUT(check_arguments, check_fields), .run = run_check,
                .formats = "text|json|github");
}
