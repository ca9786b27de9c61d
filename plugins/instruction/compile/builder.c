/* The builder's own tools: allocation, limits, and small questions about JSON. */
#include "compile/builder.h"

#include <stdlib.h>
#include <strings.h>
#include <wildkin/assets/reader.h>

void begin_builder(builder *build, engine *self, wk_arena *arena, const wk_json *file,
                   uint32_t variation)
{
    *build = (builder){
        .service = self->service, .engine = self, .plugin = self->plugin, .scratch = arena};
    wk_reader_begin(self->assets, &build->reader, arena);
    build->reader.context = build;
    build->random = seed_of(self, file, variation);
    build->reader.random = &build->random;
    build->reader.read_element = read_element;
    build->program = NEW(build, program);
    build->program->role.file = file;
    build->document = NEW(build, document);
    build->default_sub = "Default";
    begin_memory(build);
}

void *allocate(builder *build, size_t size)
{
    return wk_alloc(build->plugin, build->reader.arena, size);
}

void *append(builder *build, wk_arena *arena, wk_list *list, size_t item_size)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? list->capacity * 2 : 2;
        void *items = wk_alloc(build->plugin, arena, list->capacity * item_size);
        if (list->count > 0) {
            memcpy(items, list->items, list->count * item_size);
        }
        list->items = items;
    }
    return (char *)list->items + list->count++ * item_size;
}

static void keep_list(builder *build, wk_list *list, size_t item_size)
{
    size_t size = list->count * item_size;
    list->items = size ? memcpy(allocate(build, size), list->items, size) : NULL;
    list->capacity = list->count;
}

void keep_lists(builder *build)
{
    program *code = build->program;
    keep_list(build, &code->resets, sizeof(reset));
    keep_list(build, &code->state_spans, sizeof(state_span));
    keep_list(build, &code->keepers, sizeof(element *));
    keep_list(build, &code->motions, sizeof(element *));
}

void give_up(builder *build, const wk_json *place, const char *what, int limit)
{
    if (!build->gave_up) {
        FAULT(build, place, "limit", "the role passes the limit of %d %s", limit, what);
    }
    build->gave_up = true;
    build->is_partial = true;
}

/* Where a role grows too large is a matter of chance, so its whole file takes the blame. */
bool descend(builder *build, const wk_json *place)
{
    if (++build->parts > MAX_PARTS) {
        give_up(build, build->program->role.file,
                "instructions and elements once its references are expanded", MAX_PARTS);
    } else if (build->depth == MAX_DEPTH) {
        give_up(build, place, "levels of instructions and elements", MAX_DEPTH);
    }
    if (build->gave_up) {
        return false;
    }
    build->depth++;
    return true;
}

void ascend(builder *build)
{
    build->depth--;
}

bool count_values(builder *build, uint32_t count)
{
    build->values += count;
    if (build->values > MAX_VALUES) {
        give_up(build, build->program->role.file, "values once its references are expanded",
                MAX_VALUES);
    }
    return !build->gave_up;
}

const char *string_member(builder *build, const wk_json *object, const char *key)
{
    const wk_json *found = member_of(build, object, key);
    return found && found->type == WK_JSON_STRING ? found->string : NULL;
}

bool has_type(builder *build, const wk_json *object, const char *type)
{
    const char *written = string_member(build, object, "Type");
    return written && strcasecmp(written, type) == 0;
}

bool flag_member(builder *build, const wk_json *object, const char *key, bool fallback)
{
    const wk_json *written = member_of(build, object, key);
    bool value = fallback;
    if (written) {
        wk_field field = {.name = key, .type = WK_TYPE_BOOL, .size = sizeof value};
        uint32_t errors = build->reader.errors;
        wk_read_field(&build->reader, &field, written, &value);
        value = build->reader.errors == errors ? value : fallback;
    }
    return value;
}

const char *hint_of(builder *build, const wk_suggestion *suggestion)
{
    if (!suggestion->best) {
        return "";
    }
    return wk_format(build->plugin, build->reader.arena, "; did you mean \"%s\"?",
                     suggestion->best);
}

typedef struct rank {
    int32_t priority;
    uint32_t index;
} rank;

static int compare_ranks(const void *left, const void *right)
{
    const rank *a = left;
    const rank *b = right;
    if (a->priority != b->priority) {
        return a->priority > b->priority ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

void sort_by_priority(builder *build, wk_list *list, size_t size, int32_t (*priority)(const void *))
{
    const char *items = list->items;
    bool in_order = true;
    for (uint32_t i = 1; i < list->count; i++) {
        in_order &= priority(items + (i - 1) * size) >= priority(items + i * size);
    }
    if (in_order) {
        return;
    }
    rank *ranks = allocate(build, list->count * sizeof *ranks);
    for (uint32_t i = 0; i < list->count; i++) {
        ranks[i] = (rank){priority(items + i * size), i};
    }
    qsort(ranks, list->count, sizeof *ranks, compare_ranks);
    char *sorted = allocate(build, list->count * size);
    for (uint32_t i = 0; i < list->count; i++) {
        memcpy(sorted + i * size, items + ranks[i].index * size, size);
        build->structure = build->structure * 31 + ranks[i].index;
    }
    *list = (wk_list){sorted, list->count, list->count};
}
