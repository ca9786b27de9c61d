/* What the checked packs break in the packs beneath them, by replacing files that those use. An
 * error is theirs if a second world, without them, does not have it. */
#include "check/check.h"
#include "text.h"

#include <wildkin/server/guests.h>

typedef struct broken_file {
    const asset_table *from;
    file_check check;
} broken_file;

typedef struct blaming {
    assets_instance *self;
    assets_instance *before; /* NULL if that world would not open, and then every error is new */
    findings *found;
    wk_map by_key;     /* a problem's key gives its finding */
    wk_map by_culprit; /* a checked file gives the finding that says what it breaks */
    wk_map last_file;  /* a finding gives the file that it was last blamed for */
} blaming;

static bool changes_any(const asset_table *from)
{
    for (uint32_t i = 0; from->file_table && i < from->file_table->count; i++) {
        if (own_change_in(from->file_table->files[i])) {
            return true;
        }
    }
    return false;
}

static void check_unchecked(assets_instance *self, asset_table *from, wk_list *broken)
{
    for (uint32_t i = 0; from->file_table && i < from->file_table->count; i++) {
        pack_file *file = from->file_table->files[i];
        if (file->pack->checked) {
            continue;
        }
        file_check check = check_file(self, from, file);
        /* A template or a component matters only through the roles that use it. */
        bool matters = !from->kind->check || check.verdict == WK_VERDICT_BROKEN;
        if (matters && check.usage.override && check.usage.errors.count > 0) {
            *(broken_file *)wk_list_push(self->plugin, broken, sizeof(broken_file)) =
                (broken_file){from, check};
        } else {
            wk_list_free(self->plugin, &check.usage.errors);
        }
    }
}

wk_list find_broken_beneath(assets_instance *self)
{
    wk_list broken = {0};
    bool changed = false;
    for (uint32_t i = 0; i < self->table_count; i++) {
        changed |= changes_any(&self->tables[i]);
    }
    for (uint32_t i = 0; changed && i < self->table_count; i++) {
        /* An asset takes from its own kind, through Parent; a role takes from every kind. */
        asset_table *from = &self->tables[i];
        if (from->kind->check || changes_any(from)) {
            check_unchecked(self, from, &broken);
        }
    }
    return broken;
}

static wk_host *open_world_before(const assets_instance *self)
{
    wk_plugin *plugin = self->plugin;
    const wk_list *packs = &self->library->packs;
    wk_list settings = {0};
    add_setting(plugin, &settings, "assets.game", "");
    add_setting(plugin, &settings, "assets.pack", "");
    add_setting(plugin, &settings, "assets.check", "");
    for (uint32_t i = 0; i < packs->count; i++) {
        const pack *each = WK_ITEMS(pack *, *packs)[i];
        if (!each->checked) {
            add_setting(plugin, &settings, "assets.check", each->location);
        }
    }
    wk_host *world = wk_guest_open(plugin, settings.items, settings.count);
    wk_list_free(plugin, &settings);
    return world;
}

static void check_before(const blaming *job, const broken_file *now)
{
    assets_instance *before = job->before;
    asset_table *from =
        table_of(&before->service, wk_find_asset_kind(before->plugin, now->from->entry->name));
    int64_t index = find_file_index(from->file_table, now->check.usage.subject->document.source.id);
    if (index >= 0) {
        file_check check = check_file(before, from, from->file_table->files[index]);
        wk_list_free(before->plugin, &check.usage.errors);
    }
}

static bool is_new(const blaming *job, const met_error *error, const pack_file *culprit)
{
    bool counts = error->problem->level == WK_ERROR || culprit->pack->for_game;
    return counts && !(job->before && wk_map_get(job->before->plugin, &job->before->problems.by_key,
                                                 error->problem->key));
}

/* The line of the culprit that has most to do with an error elsewhere. */
static problem_place place_in(const pack_file *culprit, const met_error *error)
{
    if (error->own_step.file) {
        return error->own_step;
    }
    const wk_json *root = culprit->document.root;
    const wk_json *parameters = json_member(root, "Parameters");
    const char *code = error->problem->code;
    bool of_states = strcmp(code, "state-count") == 0;
    const wk_json *value = json_member(parameters, of_states ? "_ImportStates" : error->key);
    value = !value && (of_states || strstr(code, "parameter")) ? parameters : value;
    value = !value && strcmp(code, "wrong-class") == 0 ? json_member(root, "Class") : value;
    value = !value && strstr(code, "interface") ? json_member(root, "Interface") : value;
    value = value ? value : root;
    return (problem_place){culprit, value ? value->line : 1, value ? value->column : 1};
}

static finding *own_error_in(const findings *found, const pack_file *file)
{
    for (uint32_t i = 0; i < found->all.count; i++) {
        finding *each = finding_at(found, i);
        if (each->problem.place.file == file && each->problem.level == WK_ERROR) {
            return each;
        }
    }
    return NULL;
}

static finding *finding_at_culprit(blaming *job, const met_error *error, const pack_file *culprit)
{
    wk_plugin *plugin = job->self->plugin;
    const problem *cause = error->problem;
    finding *told = wk_map_get(plugin, &job->by_culprit, (uintptr_t)culprit);
    if (!told && after_prefix(cause->code, "broken-")) {
        told = own_error_in(job->found, culprit);
    }
    if (told) {
        return told;
    }
    problem moved = *cause;
    moved.place = place_in(culprit, error);
    moved.trail_length = 0;
    moved.absent.kind = NULL;
    moved.message =
        wk_format(plugin, plugin->arena, "this no longer fits the pack %s: %s",
                  cause->place.file ? cause->place.file->pack->name : "beneath", cause->summary);
    told = add_finding(job->found, &moved, WK_ERROR);
    wk_map_set(plugin, &job->by_culprit, (uintptr_t)culprit, told);
    return told;
}

static void count_against(blaming *job, finding *cause, broken_file *file)
{
    wk_plugin *plugin = job->self->plugin;
    if (file->from->kind->check && wk_map_get(plugin, &job->last_file, (uintptr_t)cause) != file) {
        wk_map_set(plugin, &job->last_file, (uintptr_t)cause, file);
        cause->first_broken = cause->broken_beneath++ ? cause->first_broken : file->check.id;
    }
}

/* Gives whether the file has a new error. Those in checked files explain any others. */
static bool blame(blaming *job, broken_file *file, bool in_checked_files)
{
    const file_usage *usage = &file->check.usage;
    bool blamed = false;
    for (uint32_t i = 0; i < usage->errors.count; i++) {
        const met_error *error = &WK_ITEMS(met_error, usage->errors)[i];
        const pack_file *culprit = error->override ? error->override : usage->override;
        if (is_checked(error->problem->place.file) != in_checked_files ||
            !is_new(job, error, culprit)) {
            continue;
        }
        finding *cause = in_checked_files
                             ? wk_map_get(job->self->plugin, &job->by_key, error->problem->key)
                             : finding_at_culprit(job, error, culprit);
        if (cause) {
            count_against(job, cause, file);
            blamed = true;
        }
    }
    return blamed;
}

void blame_for_beneath(assets_instance *self, wk_list *broken, findings *found)
{
    if (broken->count == 0) {
        return;
    }
    wk_plugin *plugin = self->plugin;
    wk_host *world = open_world_before(self);
    blaming job = {self, world ? wk_guest_plugin(plugin, world)->instance : NULL, .found = found};
    for (uint32_t i = 0; i < found->all.count; i++) {
        wk_map_set(plugin, &job.by_key, finding_at(found, i)->problem.key, finding_at(found, i));
    }
    for (uint32_t i = 0; i < broken->count; i++) {
        broken_file *file = &WK_ITEMS(broken_file, *broken)[i];
        if (job.before) {
            check_before(&job, file);
        }
        if ((blame(&job, file, true) || blame(&job, file, false)) && file->from->kind->check) {
            *(role_verdict *)wk_list_push(plugin, &found->roles, sizeof(role_verdict)) =
                (role_verdict){file->check.id, false};
        }
        wk_list_free(plugin, &file->check.usage.errors);
    }
    if (world) {
        wk_guest_close(plugin, world);
    }
    wk_map_free(plugin, &job.by_key);
    wk_map_free(plugin, &job.by_culprit);
    wk_map_free(plugin, &job.last_file);
    wk_list_free(plugin, broken);
}
