/* Checking the pack folders of a running server as they now lie on disk. A world of its own does
 * it, since this one keeps the last good reading when an edit is broken. */
#include "check/check.h"
#include "editing/editing.h"

#include <stdlib.h>
#include <support/containers.h>
#include <wildkin/server/guests.h>
#include <wildkin/server/observer.h>
#include <wildkin/server/operator.h>

enum { MAX_PROBLEMS_SENT = 10000 };

typedef struct review {
    wk_host *world;
    findings found;
    const pack_file *edited;
} review;

/* Archives only answer references: nobody edits them, and a base pack is large. */
static wk_host *open_checking_world(const assets_instance *self)
{
    wk_plugin *plugin = self->plugin;
    wk_arena *scratch = wk_arena_create(plugin);
    const wk_list *packs = &self->settings.packs;
    const char **settings = wk_alloc(plugin, scratch, (packs->count + 2) * sizeof *settings);
    uint32_t count = 0;
    settings[count++] = "server.threads=1";
    settings[count++] = "plugins.watch=false";
    for (uint32_t i = 0; i < packs->count; i++) {
        const char *location = wk_spelling(plugin, WK_ITEMS(wk_text, *packs)[i]);
        if (is_folder(location)) {
            settings[count++] = wk_format(plugin, scratch, "assets.check=%s", location);
        }
    }
    wk_host *world = wk_guest_open(plugin, settings, count);
    wk_arena_destroy(plugin, scratch);
    return world;
}

static bool begin_review(const assets_instance *self, const draft *edited, review *job)
{
    *job = (review){.world = open_checking_world(self)};
    if (!job->world) {
        return false;
    }
    assets_instance *other = wk_guest_plugin(self->plugin, job->world)->instance;
    pack_file *file = edited ? role_file_named(other, edited->id) : NULL;
    if (file) {
        file->document = (document){
            .source = file->document.source, .text = edited->text, .size = strlen(edited->text)};
        job->edited = file;
    }
    job->found = check_packs(other, false);
    silence_findings(&job->found, &other->check_settings.silenced);
    return true;
}

static void end_review(const assets_instance *self, review *job)
{
    free_findings(&job->found);
    wk_guest_close(self->plugin, job->world);
}

static bool involves(const problem *each, const pack_file *file)
{
    bool involved = each->place.file == file;
    for (uint32_t i = 0; i < each->trail_length; i++) {
        involved |= each->trail[i].file == file;
    }
    return involved;
}

/* Lines are not compared, since an edit moves them. */
static bool was_found(const review *earlier, const problem *wanted)
{
    for (uint32_t i = 0; i < earlier->found.all.count; i++) {
        const problem *each = &finding_at(&earlier->found, i)->problem;
        if (strcmp(each->message, wanted->message) == 0) {
            return true;
        }
    }
    return false;
}

static wk_status refuse_errors(assets_instance *self, const review *after, const review *before)
{
    for (uint32_t i = 0; i < after->found.all.count; i++) {
        const problem *each = &finding_at(&after->found, i)->problem;
        bool breaks_it = involves(each, after->edited) && !finding_at(&after->found, i)->game_only;
        if (each->level == WK_ERROR && (breaks_it || !was_found(before, each))) {
            return wk_fail(self->plugin, "%s", each->summary);
        }
    }
    return WK_OK;
}

static wk_status judge_draft(wk_plugin *plugin, const void *edited, wk_reply *unused)
{
    (void)unused;
    assets_instance *self = plugin->instance;
    review after;
    review before;
    if (!begin_review(self, edited, &after)) {
        return WK_FAILED;
    }
    wk_status status = after.found.errors == 0 ? WK_OK : WK_FAILED;
    if (status != WK_OK && begin_review(self, NULL, &before)) {
        status = refuse_errors(self, &after, &before);
        end_review(self, &before);
    }
    end_review(self, &after);
    return status;
}

wk_status review_draft(assets_instance *self, const draft *edited)
{
    wk_reply *unused = wk_reply_create(self->plugin);
    wk_status status = wk_ask_copy(self->plugin, judge_draft, edited, unused);
    wk_reply_destroy(unused);
    return status;
}

static wk_status write_review(wk_plugin *plugin, const void *unused, wk_reply *text)
{
    (void)unused;
    const assets_instance *self = plugin->instance;
    review job;
    if (!begin_review(self, NULL, &job)) {
        wk_put_string(text, "failure", wk_take_failure(plugin));
        return WK_OK;
    }
    wk_put_number(text, "errors", job.found.errors);
    wk_put_number(text, "warnings", job.found.warnings);
    wk_put_list(text, "diagnostics");
    uint32_t room = MAX_PROBLEMS_SENT;
    for (wk_level level = WK_ERROR; level >= WK_WARNING; level--) {
        for (uint32_t i = 0; i < job.found.all.count && room > 0; i++) {
            const problem *each = &finding_at(&job.found, i)->problem;
            if (each->level == level) {
                put_json_finding(self->plugin, text, finding_at(&job.found, i));
                room--;
            }
        }
    }
    end_review(self, &job);
    return WK_OK;
}

void forget_review(assets_instance *self)
{
    if (self->review) {
        wk_reply_destroy(self->review);
    }
    self->review = NULL;
    self->revision++;
}

void inherit_refusal(assets_instance *self, const assets_instance *previous)
{
    self->refusal = previous->refusal ? copy_string(previous->refusal) : NULL;
}

/* The files may be sound and a reload still refused, as when a role in use has been deleted. */
static void note_refusal(wk_plugin *plugin, const char *line, const char *refusal)
{
    (void)line;
    assets_instance *self = plugin->instance;
    if (self->is_reloading && refusal) {
        free(self->refusal);
        self->refusal = copy_string(refusal);
    }
    self->is_reloading = false;
}

static wk_status run_problems(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    assets_instance *self = plugin->instance;
    if (!self->review) {
        self->review = wk_reply_create(plugin);
        wk_ask_copy(plugin, write_review, NULL, self->review);
        self->review_text = wk_reply_text(self->review);
    }
    wk_put_number(reply, "revision", self->revision);
    wk_put_string(reply, "refusal", self->refusal);
    wk_put_json(reply, "problems", self->review_text);
    return WK_OK;
}

static void report_revision(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    (void)entity;
    wk_put_number(reply, "pack_revision", ((const assets_instance *)plugin->instance)->revision);
}

void add_review(wk_plugin *plugin)
{
    WK_ADD_OBSERVER(plugin, .name = "pack problems", .after_command = note_refusal);
    WK_ADD_REPORTER(plugin, "stats", report_revision);
    WK_ADD_COMMAND(plugin, .name = "pack problems", .run = run_problems, .read_only = true,
                   .traits = WK_COMMAND_SLOW,
                   .help = "Checks the pack folders, as they were at the last reload or attempt.");
}
