#include "instance.h"
#include "reader/reader.h"
#include "text.h"

typedef struct asset_reading {
    wk_reader *reader;
    stock *from;
    const wk_json *object;
    const void *data;
} asset_reading;

void stock_catalogue(wk_assets *service, loading *load)
{
    assets_instance *self = instance_of(service);
    wk_plugin *plugin = self->plugin;
    uint32_t count = 0;
    while (wk_entry_at(plugin, "asset kind", count)) {
        count++;
    }
    self->stocks = wk_alloc(plugin, plugin->arena, (count + 1) * sizeof(stock));
    self->stock_count = count;
    for (uint32_t i = 0; i < count; i++) {
        stock *each = &self->stocks[i];
        each->entry = wk_entry_at(plugin, "asset kind", i);
        each->kind = each->entry->descriptor;
        if (!each->kind->folder) {
            continue;
        }
        each->shelf = stock_shelf(load, each->kind->folder);
        each->assets = wk_alloc(plugin, plugin->arena, (each->shelf->count + 1) * sizeof(asset));
        for (uint32_t j = 0; j < each->shelf->count; j++) {
            each->assets[j].file = each->shelf->files[j];
            wk_name id = wk_intern(plugin, each->shelf->files[j]->document.source.id);
            wk_map_set(plugin, &each->by_name, id, &each->assets[j]);
        }
    }
}

void free_catalogue(wk_assets *service)
{
    assets_instance *self = instance_of(service);
    for (uint32_t i = 0; i < self->stock_count; i++) {
        wk_map_free(self->plugin, &self->stocks[i].by_name);
        wk_map_free(self->plugin, &self->stocks[i].missing);
    }
}

static stock *stock_of(const assets_instance *self, const wk_entry *kind)
{
    return kind && kind->index < self->stock_count ? &self->stocks[kind->index] : NULL;
}

const wk_json *open_file(wk_assets *service, pack_file *file)
{
    assets_instance *self = instance_of(service);
    pthread_mutex_lock(&self->lock);
    parse_document(self->plugin, self->library->arena, &file->document);
    report_remarks(service, file->document.remarks);
    pthread_mutex_unlock(&self->lock);
    return file->document.root;
}

const wk_json *get_asset_file(wk_assets *service, const wk_entry *kind, const char *id)
{
    const stock *from = stock_of(instance_of(service), kind);
    int64_t index = from && from->shelf && id ? find_on_shelf(from->shelf, id) : -1;
    return index < 0 ? NULL : open_file(service, from->shelf->files[index]);
}

const char *get_asset_id(wk_assets *service, const wk_entry *kind, uint32_t index)
{
    const stock *from = stock_of(instance_of(service), kind);
    bool present = from && from->shelf && index < from->shelf->count;
    return present ? from->shelf->files[index]->document.source.id : NULL;
}

void abandon(wk_assets *service, const wk_json *place, const char *code, const char *message)
{
    dead_end *failure = &instance_of(service)->descent.failure;
    if (!failure->code) {
        *failure = (dead_end){code, message, *place};
    }
}

static bool may_descend(assets_instance *self, const wk_json *place, uint32_t levels)
{
    descent *now = &self->descent;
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
    for (uint32_t i = 0; i < self->descent.depth; i++) {
        const asset *step = self->descent.stack[i];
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
static const void *descend(wk_reader *reader, stock *from, const asset *owner,
                           const wk_json *object)
{
    assets_instance *self = instance_of(reader->assets);
    descent *now = &self->descent;
    wk_trail trail = {json_member(object, "Parent"), reader->trail};
    asset_reading job = {reader, from, object, NULL};
    reader->trail = trail.reference ? &trail : trail.outer;
    reader->partial = from->kind->partial;
    if (may_descend(self, object, 1)) {
        now->stack[now->depth++] = owner;
        if (!wk_guard(self->plugin, read_merged, 0, &job)) {
            wk_problem(reader, WK_ERROR, object, "plugin-fault", "a plugin failed to read this");
        }
        now->depth--;
    }
    reader->trail = trail.outer;
    return reader->errors || now->failure.code ? NULL : job.data;
}

/* At the top of a descent: reports its dead end, if it met one. */
static const dead_end *surface(wk_reader *reader)
{
    assets_instance *self = instance_of(reader->assets);
    if (self->descent.depth > 0) {
        return NULL;
    }
    dead_end failure = self->descent.failure;
    self->descent.failure.code = NULL;
    self->descent.inherited_bytes = 0;
    if (!failure.code) {
        return NULL;
    }
    wk_problem(reader, WK_ERROR, &failure.place, failure.code, "%s", failure.message);
    dead_end *kept = wk_alloc(self->plugin, self->plugin->arena, sizeof *kept);
    *kept = failure;
    return kept;
}

static void read_from_file(assets_instance *self, stock *from, asset *wanted)
{
    descent *now = &self->descent;
    const wk_json *root = open_file(&self->service, wanted->file);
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
        wanted->data = from->kind->check ? root : descend(&reader, from, wanted, root);
    }
    wanted->failure = surface(&reader);
    wanted->first_error = reader.first_error;
    wanted->height = now->deepest - now->depth;
    now->deepest = outer_deepest;
    now->inherited_bytes = outer_bytes;
    __atomic_store_n(&wanted->progress, now->failure.code ? ASSET_UNREAD : ASSET_READ,
                     __ATOMIC_RELEASE);
}

static const void *obtain(assets_instance *self, stock *from, asset *wanted, const wk_json *place)
{
    pthread_mutex_lock(&self->lock);
    descent *now = &self->descent;
    if (wanted->progress == ASSET_READING) {
        abandon_cycle(self, wanted, place);
    } else if (wanted->progress == ASSET_UNREAD && !now->failure.code) {
        read_from_file(self, from, wanted);
    }
    if (wanted->progress == ASSET_READ && now->depth > 0) {
        const dead_end *failure = wanted->failure;
        if (failure) {
            abandon(&self->service, &failure->place, failure->code, failure->message);
        }
        may_descend(self, wanted->file->document.root, wanted->height);
    }
    const void *data = wanted->data;
    pthread_mutex_unlock(&self->lock);
    return data;
}

const void *get_asset(wk_assets *service, const wk_entry *kind, wk_name id)
{
    assets_instance *self = instance_of(service);
    stock *from = stock_of(self, kind);
    asset *wanted = from ? wk_map_get(self->plugin, &from->by_name, id) : NULL;
    if (!wanted) {
        return NULL;
    }
    bool read = __atomic_load_n(&wanted->progress, __ATOMIC_ACQUIRE) == ASSET_READ;
    return read ? wanted->data : obtain(self, from, wanted, NULL);
}

const char *missing_message(wk_assets *service, stock *from, const char *id)
{
    assets_instance *self = instance_of(service);
    wk_plugin *plugin = self->plugin;
    pthread_mutex_lock(&self->lock);
    char *message = wk_map_get(plugin, &from->missing, hash_word(0, id));
    if (!message) {
        wk_suggestion near = {.written = id};
        bool worth_it = from->shelf && from->missing.count < MAX_SUGGESTIONS;
        for (uint32_t i = 0; worth_it && i < from->shelf->count; i++) {
            wk_suggest(plugin, &near, from->shelf->files[i]->document.source.id);
        }
        message = wk_format(plugin, plugin->arena, "no %s named \"%s\"%s", from->entry->name, id,
                            did_you_mean(plugin, plugin->arena, &near));
        wk_map_set(plugin, &from->missing, hash_word(0, id), message);
    }
    pthread_mutex_unlock(&self->lock);
    return message;
}

static void report_unusable(wk_reader *reader, stock *from, const wk_json *value,
                            const asset *broken)
{
    wk_plugin *plugin = plugin_of(reader);
    const char *code = broken ? "broken-asset" : "missing-asset";
    const char *message =
        !broken ? missing_message(reader->assets, from, value->string)
                : wk_format(plugin, reader->arena, "the %s \"%s\" is broken: %s", from->entry->name,
                            value->string, broken->first_error ? broken->first_error : "");
    if (!from->kind->fallback) {
        wk_problem(reader, WK_ERROR, value, code, "%s", message);
        return;
    }
    report_once(reader, value, code,
                wk_format(plugin, reader->arena, "%s (%s)", message, from->kind->fallback));
}

/* An asset reads the same inline as in a file, so none of a role's hooks go with it. */
static const void *read_inline(wk_reader *reader, stock *from, const wk_json *object)
{
    assets_instance *self = instance_of(reader->assets);
    wk_reader inner = *reader;
    inner.errors = 0;
    inner.context = NULL;
    inner.read_element = NULL;
    inner.observe = NULL;
    pthread_mutex_lock(&self->lock);
    const void *data = descend(&inner, from, NULL, object);
    surface(&inner);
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
    stock *from =
        field->kind ? stock_of(self, wk_find_asset_kind(self->plugin, field->kind)) : NULL;
    if (value->type == WK_JSON_OBJECT && !(from && from->kind->check)) {
        ref->data = from ? read_inline(reader, from, value) : NULL;
        return;
    }
    if (value->type != WK_JSON_STRING) {
        report_wrong_type(reader, field, value, "an id in quotes");
        return;
    }
    ref->id = wk_intern(self->plugin, value->string);
    /* Neither a pattern nor "Droplist:ID" names a file of this kind; the field's owner reads them.
     */
    bool is_no_id = strchr(value->string, '*') || strcasestr(value->string, "Droplist:");
    if (!ref->id || !from || !from->shelf || is_no_id) {
        return;
    }
    asset *wanted = wk_map_get(self->plugin, &from->by_name, ref->id);
    ref->data = wanted ? obtain(self, from, wanted, value) : NULL;
    if (!ref->data && !quiet) {
        report_unusable(reader, from, value, wanted);
    }
}
