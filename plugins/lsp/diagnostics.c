/* Problems: those of the open documents after each edit, those of a whole pack after each save, and
 * the fixes that their messages suggest. */
#include "lsp.h"

#include <fcntl.h>
#include <math.h>
#include <support/fnv.h>
#include <unistd.h>
#include <wildkin/server/guests.h>

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2, MOST_IN_A_FILE = 500 };

static problem *problem_at(const problem_list *problems, uint32_t index)
{
    return &WK_ITEMS(problem, problems->items)[index];
}

void free_problems(problem_list *problems)
{
    if (problems->arena) {
        arena_destroy(problems->arena);
    }
    list_free(&problems->items);
    *problems = (problem_list){0};
}

static wk_location kept(wk_arena *arena, wk_location where)
{
    return (wk_location){arena_string(arena, where.path), where.line, where.column};
}

static void add_problem(problem_list *problems, const wk_diagnostic *told, wk_location shown_at)
{
    wk_arena *arena = problems->arena;
    *(problem *)list_push(&problems->items, sizeof(problem)) =
        (problem){told->level, arena_string(arena, told->code), arena_string(arena, told->message),
                  kept(arena, shown_at), kept(arena, told->where)};
}

typedef struct gathering {
    problem_list *problems;
    const char *prefix; /* of the paths that are wanted */
} gathering;

/* An error in a template is shown in the file that is wanted, at the reference that leads there. */
static void gather(void *context, const wk_diagnostic *told)
{
    const gathering *job = context;
    size_t length = strlen(job->prefix);
    wk_location where = told->where;
    for (uint32_t i = 0; i < told->trail_length && strncmp(where.path, job->prefix, length) != 0;
         i++) {
        where = told->trail[i];
    }
    if (strncmp(where.path, job->prefix, length) == 0) {
        add_problem(job->problems, told, where);
    }
}

static span span_of(const char *text, wk_location where)
{
    size_t start = offset_of_location(text, where);
    size_t length = text[start] == '"' ? 1 + strcspn(text + start + 1, "\"\r\n") : 0;
    if (length > 0) {
        return (span){start, start + length + (text[start + length] == '"')};
    }
    size_t end = identifier_at(text, start).end;
    bool takes_one = end == start && text[start] > ' ';
    return (span){start, end + takes_one};
}

static void put_problem(const server *self, wk_reply *reply, const problem *each, const char *text)
{
    const wk_location *origin = &each->origin;
    wk_put_object(reply, NULL);
    put_range(reply, "range", text, span_of(text, each->shown_at));
    wk_put_number(reply, "severity", each->level == WK_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING);
    wk_put_string(reply, "code", each->code);
    wk_put_string(reply, "source", "wildkin");
    wk_put_string(reply, "message",
                  strcmp(origin->path, each->shown_at.path) == 0
                      ? each->message
                      : arena_format(self->scratch, "%s (in %s:%u)", each->message,
                                     basename(origin->path), origin->line));
    wk_put_end(reply);
}

/* The caller writes the diagnostics, and sends it. */
static wk_reply *begin_publishing(const server *self, const char *uri, const document *open)
{
    wk_reply *message = begin_message(self);
    wk_put_string(message, "method", "textDocument/publishDiagnostics");
    wk_put_object(message, "params");
    wk_put_string(message, "uri", uri);
    if (open && isfinite(open->version)) {
        wk_put_number(message, "version", open->version);
    }
    wk_put_list(message, "diagnostics");
    return message;
}

void clear_diagnostics(const server *self, const char *uri)
{
    send_message(begin_publishing(self, uri, NULL));
}

static void put_problems(const server *self, wk_reply *message, const problem_list *problems,
                         const char *path, const char *text)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < problems->items.count && count < MOST_IN_A_FILE; i++) {
        if (strcmp(problem_at(problems, i)->shown_at.path, path) == 0) {
            put_problem(self, message, problem_at(problems, i), text);
            count++;
        }
    }
}

static void check_document(server *self, const lsp_plugin *world, document *open)
{
    free_problems(&open->problems);
    open->problems.arena = arena_create();
    wk_check_files(world->workspace, open->path, gather, &(gathering){&open->problems, open->path});
    wk_reply *message = begin_publishing(self, open->uri, open);
    put_problems(self, message, &open->problems, open->path, buffer_text(&open->text));
    const char *text = wk_reply_text(message);
    uint64_t shown = fnv64(FNV64_BASIS, text, strlen(text));
    if (open->edited || shown != open->shown) {
        send_message(message);
    } else {
        wk_reply_destroy(message);
    }
    open->shown = shown;
    open->edited = false;
}

void check_documents(server *self)
{
    for (uint32_t i = self->documents.count; i-- > 0;) {
        document *open = pointer_at(&self->documents, i);
        project *subject = open->is_draft ? project_of(self, open) : NULL;
        if (subject && subject->is_stale && subject->world) {
            check_document(self, current_world(self, subject), open);
        }
    }
    for (uint32_t i = 0; i < self->projects.count; i++) {
        ((project *)pointer_at(&self->projects, i))->is_stale = false;
    }
}

static project *next_to_survey(const server *self)
{
    for (uint32_t i = 0; !self->survey.subject && i < self->projects.count; i++) {
        project *each = pointer_at(&self->projects, i);
        if (each->wants_survey) {
            return each;
        }
    }
    return NULL;
}

bool is_survey_due(const server *self)
{
    return next_to_survey(self) != NULL;
}

static void *run_survey(void *argument)
{
    survey *job = argument;
    const lsp_plugin *world = job->counterpart->instance;
    const char *prefix = arena_format(job->problems.arena, "%s/", job->subject->root);
    wk_check_files(world->workspace, NULL, gather, &(gathering){&job->problems, prefix});
    close(job->done[1]);
    return NULL;
}

void start_survey(server *self)
{
    survey *job = &self->survey;
    project *subject = next_to_survey(self);
    subject->wants_survey = false;
    wk_host *world = open_world(self, subject);
    if (!world) {
        return;
    }
    give_drafts(self, world);
    *job = (survey){subject, world, wk_guest_plugin(self->plugin, world), .done = {-1, -1},
                    .problems.arena = arena_create()};
    if (pipe2(job->done, O_CLOEXEC) != 0 ||
        pthread_create(&job->thread, NULL, run_survey, job) != 0) {
        close(job->done[0]);
        close(job->done[1]);
        free_problems(&job->problems);
        wk_guest_close(self->plugin, world);
        *job = (survey){0};
    }
}

static bool lists_path(const wk_list *paths, const char *path)
{
    for (uint32_t i = paths->count; i-- > 0;) {
        if (strcmp(pointer_at(paths, i), path) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_checked_as_typed(const server *self, const char *path)
{
    const document *open = document_at(self, path);
    return open && open->problems.arena;
}

/* Open documents have problems of their own, which are newer. */
static void publish_survey(server *self, const survey *job)
{
    project *subject = job->subject;
    wk_workspace *workspace = ((const lsp_plugin *)job->counterpart->instance)->workspace;
    wk_list troubled = {0};
    for (uint32_t i = 0; i < job->problems.items.count; i++) {
        const char *path = problem_at(&job->problems, i)->shown_at.path;
        if (!lists_path(&troubled, path) && !is_checked_as_typed(self, path)) {
            const wk_pack_file *file = wk_pack_file_at(workspace, path);
            wk_reply *message = begin_publishing(self, uri_of_path(self->scratch, path), NULL);
            put_problems(self, message, &job->problems, path, file ? file->text : "");
            send_message(message);
            pointers_push(&troubled, path);
        }
    }
    for (uint32_t i = 0; i < subject->troubled.count; i++) {
        const char *path = pointer_at(&subject->troubled, i);
        if (!lists_path(&troubled, path) && !is_checked_as_typed(self, path)) {
            clear_diagnostics(self, uri_of_path(self->scratch, path));
        }
    }
    list_free(&subject->troubled);
    subject->troubled = troubled;
}

/* Its world has the files as they now are on disk, so it takes the place of the project's. */
void finish_survey(server *self)
{
    survey *job = &self->survey;
    project *subject = job->subject;
    pthread_join(job->thread, NULL);
    close(job->done[0]);
    if (!self->shut_down && !self->exited) {
        publish_survey(self, job);
    }
    if (subject->world) {
        wk_guest_close(self->plugin, subject->world);
    }
    wk_arena *former = subject->arena;
    subject->arena = job->problems.arena;
    subject->world = job->world;
    subject->is_stale = subject->lacks_edits = true;
    job->problems.arena = former;
    free_problems(&job->problems);
    *job = (survey){0};
}

/* The text in the quotes that follow `lead` in a message; NULL if there is none. */
static const char *quoted_after(wk_arena *arena, const char *message, const char *lead)
{
    const char *start = strstr(message, lead);
    start = start ? start + strlen(lead) : NULL;
    return start && strchr(start, '"')
               ? arena_format(arena, "%.*s", (int)strcspn(start, "\""), start)
               : NULL;
}

static void put_fix(const request *asked, wk_reply *reply, const problem *each, span marked)
{
    const char *better = quoted_after(asked->arena, each->message, "did you mean \"");
    better = better ? better : quoted_after(asked->arena, each->message, "; write \"");
    const char *text = asked->text;
    bool is_string = text[marked.start] == '"' && marked.end > marked.start + 1;
    bool is_word = identifier_at(text, marked.start).end > marked.start;
    if (!better || !(is_string || is_word) || strcmp(each->origin.path, each->shown_at.path) != 0) {
        return;
    }
    wk_put_object(reply, NULL);
    wk_put_string(reply, "title", arena_format(asked->arena, "Change to \"%s\"", better));
    wk_put_string(reply, "kind", "quickfix");
    wk_put_bool(reply, "isPreferred", true);
    wk_put_list(reply, "diagnostics");
    put_problem(asked->self, reply, each, text);
    wk_put_end(reply);
    wk_put_object(reply, "edit");
    wk_put_object(reply, "changes");
    wk_put_list(reply, asked->open->uri);
    wk_put_object(reply, NULL);
    put_range(reply, "range", text, (span){marked.start + is_string, marked.end - is_string});
    wk_put_string(reply, "newText", better);
    for (int open = 0; open < 5; open++) {
        wk_put_end(reply);
    }
}

void answer_code_action(const request *asked, wk_reply *reply)
{
    const cJSON *range = field_in(asked->parameters, "range");
    span wanted = {offset_of_position(asked->text, field_in(range, "start")),
                   offset_of_position(asked->text, field_in(range, "end"))};
    wk_put_list(reply, "result");
    for (uint32_t i = 0; i < asked->open->problems.items.count; i++) {
        const problem *each = problem_at(&asked->open->problems, i);
        span marked = span_of(asked->text, each->shown_at);
        if (marked.start <= wanted.end && wanted.start <= marked.end) {
            put_fix(asked, reply, each, marked);
        }
    }
}
