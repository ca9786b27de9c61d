/* Reading an asset when it is first used, from its file or inline. One asset may name another, so
 * readings nest, and this file sees to their cycles and limits. */
#include "instance.h"
#include "reader/reader.h"

typedef struct asset_reading {
    wk_reader *reader;
    asset_table *from;
    const wk_json *object;
    const void *data;
} asset_reading;

void abandon(wk_assets *service, const wk_json *place, const char *code, const char *message)
{
    abort_reason *failure = &instance_of(service)->nesting.failure;
    if (!failure->code) {
        *failure = (abort_reason){code, message, *place};
    }
}

static bool may_nest(assets_instance *self, const wk_json *place, uint32_t levels)
{
    nesting *now = &self->nesting;
    if (now->depth + levels > MAX_ASSET_DEPTH && !now->failure.code) {
        abandon(&self->service, place, "limit",
                wk_format(self->plugin, self->plugin->arena,
                          "assets lead to further assets too deeply: the limit is %d",
                          MAX_ASSET_DEPTH));
    }
    now->deepest = now->deepest > now->depth + levels ? now->deepest : now->depth + levels;
    return !now->failure.code;
}

static void abandon_cycle(assets_instance *self, const asset *again, const wk_json *place)
{
    const char *path = "";
    for (uint32_t i = 0; i < self->nesting.depth; i++) {
        const asset *step = self->nesting.stack[i];
        if (step && (step == again || *path)) {
            path = wk_format(self->plugin, self->plugin->arena, "%s%s -> ", path,
                             step->file->document.source.id);
        }
    }
    abandon(&self->service, place ? place : again->file->document.root, "cycle",
            wk_format(self->plugin, self->plugin->arena, "these assets form a cycle: %s%s", path,
                      again->file->document.source.id));
}

static void read_merged(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)plugin;
    (void)index;
    asset_reading *job = argument;
    wk_reader *reader = job->reader;
    const wk_asset_kind *kind = job->from->kind;
    const wk_json *merged = inherit(reader, job->from, job->object);
    if (merged && kind->elements) {
        job->data = read_plain_element(reader, kind->elements, merged);
    } else if (merged) {
        job->data = read_built(reader, job->from->entry, kind->build, merged, NULL);
    }
}

/* With the lock held; the guard keeps a fault in a callback from unwinding past it. */
static const void *read_nested(wk_reader *reader, asset_table *from, const asset *owner,
                               const wk_json *object)
{
    assets_instance *self = instance_of(reader->assets);
    nesting *now = &self->nesting;
    wk_trail trail = {json_member(object, "Parent"), reader->trail};
    asset_reading job = {reader, from, object, NULL};
    reader->trail = trail.reference ? &trail : trail.outer;
    reader->partial = from->kind->partial;
    if (may_nest(self, object, 1)) {
        now->stack[now->depth++] = owner;
        if (!wk_guard(self->plugin, read_merged, 0, &job)) {
            wk_problem(reader, WK_ERROR, object, "plugin-fault", "a plugin failed to read this");
        }
        now->depth--;
    }
    reader->trail = trail.outer;
    return reader->errors || now->failure.code ? NULL : job.data;
}

/* Once the outermost asset has been read: reports why it was given up, if it was. */
static const abort_reason *report_abort(wk_reader *reader)
{
    assets_instance *self = instance_of(reader->assets);
    if (self->nesting.depth > 0) {
        return NULL;
    }
    abort_reason failure = self->nesting.failure;
    self->nesting.failure.code = NULL;
    self->nesting.inherited_bytes = 0;
    if (!failure.code) {
        return NULL;
    }
    wk_problem(reader, WK_ERROR, &failure.place, failure.code, "%s", failure.message);
    abort_reason *kept = wk_alloc(self->plugin, self->plugin->arena, sizeof *kept);
    *kept = failure;
    return kept;
}

static void read_from_file(assets_instance *self, asset_table *from, asset *wanted)
{
    nesting *now = &self->nesting;
    const wk_json *root = parsed_root(&self->service, wanted->file);
    uint32_t outer_deepest = now->deepest;
    size_t outer_bytes = now->inherited_bytes;
    wk_reader reader;
    begin_reading(&self->service, &reader, self->plugin->arena);
    __atomic_store_n(&wanted->progress, ASSET_READING, __ATOMIC_RELAXED);
    now->deepest = now->depth;
    now->inherited_bytes = 0;
    if (root->type != WK_JSON_OBJECT) {
        report_unparsed(&reader, root);
    } else {
        wanted->data = from->kind->check ? root : read_nested(&reader, from, wanted, root);
    }
    wanted->failure = report_abort(&reader);
    wanted->first_error = reader.first_error;
    wanted->height = now->deepest - now->depth;
    now->deepest = outer_deepest;
    now->inherited_bytes = outer_bytes;
    __atomic_store_n(&wanted->progress, now->failure.code ? ASSET_UNREAD : ASSET_READ,
                     __ATOMIC_RELEASE);
}

/* What `check` meets on the way is the asset's own, whoever uses it first. */
static void read_with_usage(assets_instance *self, asset_table *from, asset *wanted)
{
    file_usage *outer = self->usage;
    file_usage own = {.subject = wanted->file};
    self->usage = &own;
    note_use(&self->service, wanted->file);
    read_from_file(self, from, wanted);
    note_built_from(&self->service, &wanted->file->document.source);
    wanted->error = own.errors.count ? WK_ITEMS(met_error, own.errors)->problem : NULL;
    wanted->override = own.override;
    wk_list_free(self->plugin, &own.errors);
    self->usage = outer;
}

/* Wildkin reads on where the game refuses an asset, and with it whatever names that. */
static void pass_on_usage(assets_instance *self, const asset *used)
{
    file_usage *usage = self->usage;
    usage->override = used->override ? used->override : usage->override;
    if (used->data && used->error && used->error->relevant && usage->subject->pack->for_game) {
        note_error(&self->service, (met_error){used->error, .key = ""});
    }
}

void read_hidden_file(wk_assets *service, asset_table *from, pack_file *file)
{
    assets_instance *self = instance_of(service);
    pthread_mutex_lock(&self->lock);
    read_with_usage(self, from, &(asset){.file = file});
    pthread_mutex_unlock(&self->lock);
}

static const void *read_if_unread(assets_instance *self, asset_table *from, asset *wanted,
                                  const wk_json *place)
{
    pthread_mutex_lock(&self->lock);
    nesting *now = &self->nesting;
    if (wanted->progress == ASSET_READING) {
        abandon_cycle(self, wanted, place);
    } else if (wanted->progress == ASSET_UNREAD && !now->failure.code) {
        (self->service.checking ? read_with_usage : read_from_file)(self, from, wanted);
    }
    if (self->usage) {
        pass_on_usage(self, wanted);
    }
    if (wanted->progress == ASSET_READ && now->depth > 0) {
        const abort_reason *failure = wanted->failure;
        if (failure) {
            abandon(&self->service, &failure->place, failure->code, failure->message);
        }
        may_nest(self, wanted->file->document.root, wanted->height);
    }
    const void *data = wanted->data;
    pthread_mutex_unlock(&self->lock);
    return data;
}

const void *get_asset(wk_assets *service, const wk_entry *kind, wk_name id)
{
    assets_instance *self = instance_of(service);
    asset_table *from = table_of(service, kind);
    asset *wanted = from ? wk_map_get(self->plugin, &from->by_name, id) : NULL;
    if (!wanted) {
        return NULL;
    }
    bool read = __atomic_load_n(&wanted->progress, __ATOMIC_ACQUIRE) == ASSET_READ;
    return read ? wanted->data : read_if_unread(self, from, wanted, NULL);
}

static void report_broken(wk_reader *reader, const asset_table *from, const wk_json *value,
                          const asset *broken)
{
    const char *instead = from->kind->fallback;
    const char *message =
        wk_format(plugin_of(reader), reader->arena, "the %s \"%s\" is broken: %s%s%s%s",
                  from->entry->name, value->string, broken->first_error ? broken->first_error : "",
                  instead ? " (" : "", instead ? instead : "", instead ? ")" : "");
    wk_level level = instead ? WK_WARNING : WK_ERROR;
    report(reader, (new_problem){level, broken->file->pack->is_game ? level : WK_ERROR, value,
                                 "broken-asset", message, .once_in_pack = instead != NULL});
}

/* An asset reads the same inline as in a file, so none of a role's hooks go with it. */
static const void *read_inline(wk_reader *reader, asset_table *from, const wk_json *object)
{
    assets_instance *self = instance_of(reader->assets);
    wk_reader inner = *reader;
    inner.errors = 0;
    inner.context = NULL;
    inner.read_element = NULL;
    inner.observe = NULL;
    pthread_mutex_lock(&self->lock);
    const void *data = read_nested(&inner, from, NULL, object);
    report_abort(&inner);
    pthread_mutex_unlock(&self->lock);
    reader->errors += inner.errors + (!data && !inner.errors);
    reader->first_error = inner.first_error;
    reader->drew_random = inner.drew_random;
    reader->draws = inner.draws;
    return data;
}

void read_asset_ref(wk_reader *reader, const wk_field *field, const wk_json *value, bool quiet,
                    wk_asset_ref *ref)
{
    assets_instance *self = instance_of(reader->assets);
    asset_table *from =
        field->kind ? table_of(reader->assets, wk_find_asset_kind(self->plugin, field->kind))
                    : NULL;
    if (value->type == WK_JSON_OBJECT && !(from && from->kind->check)) {
        ref->data = from ? read_inline(reader, from, value) : NULL;
        return;
    }
    if (value->type != WK_JSON_STRING) {
        report_wrong_type(reader, field, value, "an id in quotes");
        return;
    }
    ref->id = wk_intern(self->plugin, value->string);
    /* A pattern or "Droplist:ID" names no file of this kind: the field's owner reads it. */
    bool is_no_id = strchr(value->string, '*') || strcasestr(value->string, "Droplist:");
    if (!ref->id || !from || !from->file_table || is_no_id) {
        return;
    }
    asset *wanted = wk_map_get(self->plugin, &from->by_name, ref->id);
    ref->data = wanted ? read_if_unread(self, from, wanted, value) : NULL;
    if (!wanted && !quiet) {
        report_missing_asset(reader, from, value, from->kind->fallback);
    } else if (!ref->data && !quiet) {
        report_broken(reader, from, value, wanted);
    }
}
