/* Keeping each problem once, with its place and the references that led there, and logging it. */
#include "instance.h"
#include "patches/patches.h"
#include "stated_limits.h"
#include "text.h"

/* Longer texts are cut short when a message quotes them. */
enum { MAX_QUOTED = 60, MAX_MESSAGE = 4000, MAX_ERRORS_OF_FILE = 200 };

const char *describe_value(wk_reader *reader, const wk_json *value)
{
    wk_plugin *plugin = plugin_of(reader);
    switch (value->type) {
    case WK_JSON_BOOL:
        return value->number != 0 ? "true" : "false";
    case WK_JSON_NUMBER:
        return wk_format(plugin, reader->arena, "the number %.15g", value->number);
    case WK_JSON_STRING:
        return wk_format(plugin, reader->arena, "the text \"%.*s\"", MAX_QUOTED, value->string);
    case WK_JSON_ARRAY:
        return wk_format(plugin, reader->arena, "a list of %u", json_count(value));
    case WK_JSON_OBJECT:
        return "an object";
    default:
        return "null";
    }
}

static problem_place place_of(const assets_instance *self, const wk_json *value)
{
    if (!value || !self->library) {
        return (problem_place){0};
    }
    return (problem_place){file_of(self->plugin, self->library, value->source), value->line,
                           value->value_column ? value->value_column : value->column};
}

static bool is_for_game(const pack_file *file)
{
    return file && file->pack->for_game;
}

wk_level level_of(const problem *each)
{
    return is_for_game(each->place.file) ? each->game_level : each->level;
}

static problem_place own_step_of(const assets_instance *self, const wk_trail *trail)
{
    for (; trail; trail = trail->outer) {
        problem_place step = place_of(self, trail->reference);
        if (is_checked(step.file)) {
            return step;
        }
    }
    return (problem_place){0};
}

/* The game's rules hold only where the file with the fault and the one that uses it are for it. */
static bool breaks(const new_problem *found, problem_place place, const pack_file *user)
{
    return found->level == WK_ERROR ||
           (found->game_level == WK_ERROR && is_for_game(place.file) && is_for_game(user));
}

/* Warnings about another pack's template are not this author's to mend, but an error there still
 * breaks the roles that lead to it. What breaks the roles beneath is told in its own way. */
static bool is_relevant(const assets_instance *self, const new_problem *found, problem_place place,
                        const wk_trail *trail)
{
    if (!place.file || is_checked(place.file)) {
        return true;
    }
    const pack_file *user = self->usage ? self->usage->subject : own_step_of(self, trail).file;
    return is_checked(user) && breaks(found, place, user);
}

static void keep_trail(assets_instance *self, problem *kept, const wk_trail *trail)
{
    uint32_t length = 0;
    for (const wk_trail *step = trail; step; step = step->outer) {
        length++;
    }
    problem_place *steps =
        wk_alloc(self->plugin, self->plugin->arena, (length + 1) * sizeof *steps);
    kept->trail = steps;
    kept->trail_length = 0;
    for (; trail; trail = trail->outer) {
        problem_place step = place_of(self, trail->reference);
        /* A file's Parent did not lead to what the file itself says. */
        bool idle = step.file && step.file == kept->place.file && trail->reference->key &&
                    same_word(trail->reference->key, "Parent");
        if (step.file && !idle) {
            steps[kept->trail_length++] = step;
        }
    }
}

static uint64_t key_for(const assets_instance *self, const new_problem *found, problem_place place)
{
    uint64_t key = hash_word(hash_word(0, found->code), found->message);
    if (!place.file) {
        return key;
    }
    key = hash_word(key, place.file->pack->location);
    if (found->once_in_pack && !self->service.checking) {
        return key;
    }
    return hash_word(key + ((uint64_t)place.line << 32 | place.column),
                     place.file->document.source.path);
}

static const char *summarise(assets_instance *self, const problem *kept)
{
    wk_plugin *plugin = self->plugin;
    problem_place place = kept->place;
    if (!place.file) {
        return kept->message;
    }
    if (!place.line) {
        return wk_format(plugin, plugin->arena, "%s: %s", place.file->pack->name, kept->message);
    }
    return wk_format(plugin, plugin->arena, "%s:%u:%u: %s", place.file->document.source.path,
                     place.line, place.column, kept->message);
}

static void log_problem(assets_instance *self, problem *kept, uint64_t key)
{
    wk_plugin *plugin = self->plugin;
    library *lib = self->library;
    if (self->settings.checked.count || kept->level < WK_WARNING || !lib ||
        wk_map_get(plugin, &lib->logged, key)) {
        return;
    }
    wk_map_set(plugin, &lib->logged, key, lib);
    if (kept->trail_length == 0) {
        wk_log(plugin, kept->level, "%s [%s]", kept->summary, kept->code);
        return;
    }
    problem_place first = kept->trail[kept->trail_length - 1];
    wk_log(plugin, kept->level, "%s [%s], through %s:%u", kept->summary, kept->code,
           first.file->document.source.path, first.line);
}

static problem *keep_problem(assets_instance *self, const new_problem *found, problem_place place)
{
    wk_plugin *plugin = self->plugin;
    problem *kept = wk_alloc(plugin, plugin->arena, sizeof *kept);
    kept->level = found->level;
    kept->game_level = found->game_level;
    if (found->absent.kind) {
        kept->absent = (absent_id){found->absent.kind,
                                   wk_format(plugin, plugin->arena, "%s", found->absent.id)};
    }
    kept->code = copy_text(plugin, plugin->arena, found->code, strlen(found->code));
    kept->message = wk_format(plugin, plugin->arena, "%.*s", MAX_MESSAGE, found->message);
    kept->place = place;
    kept->summary = summarise(self, kept);
    *(problem **)wk_list_push(plugin, &self->problems.all, sizeof kept) = kept;
    return kept;
}

void note_error(wk_assets *service, met_error error)
{
    assets_instance *self = instance_of(service);
    wk_list *errors = &self->usage->errors;
    for (uint32_t i = 0; i < errors->count; i++) {
        if (WK_ITEMS(met_error, *errors)[i].problem == error.problem) {
            return;
        }
    }
    if (errors->count < MAX_ERRORS_OF_FILE) {
        error.override = self->usage->override;
        *(met_error *)wk_list_push(self->plugin, errors, sizeof error) = error;
    }
}

const pack_file *own_change_in(const pack_file *file)
{
    const pack_file *earlier = file->replaced;
    while (earlier && earlier->pack->checked) {
        earlier = earlier->replaced;
    }
    return earlier && is_checked(file) ? file : checked_patch_of(file);
}

void note_use(wk_assets *service, const pack_file *file)
{
    file_usage *usage = instance_of(service)->usage;
    const pack_file *override = usage && file ? own_change_in(file) : NULL;
    if (override) {
        usage->override = override;
    }
}

/* Gives its summary; NULL when it is of no interest. */
static const char *record(assets_instance *self, const new_problem *found, const wk_trail *trail)
{
    problem_set *set = &self->problems;
    problem_place place = place_of(self, found->place);
    bool relevant = is_relevant(self, found, place, trail);
    bool heard = self->service.checking ? relevant || found->game_level == WK_ERROR
                                        : found->level >= WK_WARNING;
    if (!heard) {
        return NULL;
    }
    uint64_t key = key_for(self, found, place);
    problem *kept = wk_map_get(self->plugin, &set->by_key, key);
    bool is_new = !kept;
    /* Errors get room of their own, so that a flood of warnings cannot hide them. */
    uint32_t room = MAX_PROBLEMS * (breaks(found, place, place.file) ? 2U : 1U);
    if (is_new && set->all.count >= room) {
        set->overflowed = true;
        return "the packs have too many problems to keep";
    }
    if (is_new) {
        kept = keep_problem(self, found, place);
        kept->key = key;
        wk_map_set(self->plugin, &set->by_key, key, kept);
    }
    if (is_new || (relevant && !kept->relevant)) {
        kept->relevant = relevant;
        keep_trail(self, kept, trail);
        log_problem(self, kept, key);
    }
    if (self->usage && breaks(found, place, self->usage->subject)) {
        const char *name = found->place && found->place->key ? found->place->key : "";
        note_error(&self->service,
                   (met_error){kept, wk_spelling(self->plugin, wk_intern_text(self->plugin, name)),
                               .own_step = own_step_of(self, trail)});
    }
    return kept->summary;
}

void report(wk_reader *reader, new_problem found)
{
    assets_instance *self = instance_of(reader->assets);
    found.place = found.place ? found.place : reader->object;
    if (reader->in_placeholder && strcmp(found.code, "wrong-type") != 0) {
        reader->errors += found.level == WK_ERROR ? 1 : 0;
        return;
    }
    pthread_mutex_lock(&self->lock);
    /* What goes wrong in an abandoned reading only follows from its being abandoned. */
    const char *summary = self->nesting.failure.code ? NULL : record(self, &found, reader->trail);
    pthread_mutex_unlock(&self->lock);
    if (found.level == WK_ERROR) {
        reader->errors++;
        reader->first_error = reader->first_error ? reader->first_error : summary;
    }
}

void report_game_problem(wk_reader *reader, wk_level in_game, wk_level here, const wk_json *place,
                         const char *code, const char *format, va_list arguments)
{
    if (here >= WK_WARNING || reader->assets->checking) {
        const char *message = format_text(plugin_of(reader), reader->arena, format, arguments);
        report(reader, (new_problem){here, in_game > here ? in_game : here, place, code,
                                     .message = message});
    }
}

void report_problem(wk_reader *reader, wk_level level, const wk_json *place, const char *code,
                    const char *format, va_list arguments)
{
    report_game_problem(reader, level, level, place, code, format, arguments);
}

static void record_diagnostics(assets_instance *self, const diagnostic *first)
{
    for (const diagnostic *each = first; each; each = each->next) {
        wk_level in_game = each->game_level > each->level ? each->game_level : each->level;
        record(self,
               &(new_problem){each->level, in_game, &each->place, each->code,
                              .message = each->message},
               NULL);
    }
}

void report_diagnostics(wk_assets *service, const diagnostic *first)
{
    assets_instance *self = instance_of(service);
    pthread_mutex_lock(&self->lock);
    file_usage *usage = self->usage;
    self->usage = NULL;
    record_diagnostics(self, first);
    self->usage = usage;
    pthread_mutex_unlock(&self->lock);
}

void note_built_from(wk_assets *service, const wk_source *source)
{
    assets_instance *self = instance_of(service);
    const pack_file *file = self->usage ? file_of(self->plugin, self->library, source) : NULL;
    if (file) {
        record_diagnostics(self, file->document.diagnostics);
    }
}
