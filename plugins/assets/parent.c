/* `Parent`: objects merge key by key, anything else replaces, and null erases. Every value of the
 * result still stands where it was written. */
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

/* What inheriting from even an empty file is taken to cost. */
enum { LEAST_INHERITED_BYTES = 256 };

static const wk_json **append_copy(wk_reader *reader, const wk_json **link, const wk_json *value)
{
    wk_json *copy = copy_json(reader, value);
    *link = copy;
    return &copy->next;
}

/* What it would take from the object that it overrides, a Type above all, would hide its Parent. */
static bool has_other_parent(const wk_json *own, const wk_json *inherited)
{
    const wk_json *mine = json_member(own, "Parent");
    const wk_json *theirs = json_member(inherited, "Parent");
    return mine && mine->type == WK_JSON_STRING &&
           !(theirs && theirs->type == WK_JSON_STRING && same_word(mine->string, theirs->string));
}

static const wk_json *merge(wk_reader *reader, const wk_json *parent, const wk_json *child,
                            bool top)
{
    wk_json *merged = copy_json(reader, child);
    const wk_json **link = &merged->child;
    *link = NULL;
    for (const wk_json *inherited = parent->child; inherited; inherited = inherited->next) {
        const wk_json *own = json_member(child, inherited->key);
        if (own && own->type == WK_JSON_OBJECT && inherited->type == WK_JSON_OBJECT &&
            !has_other_parent(own, inherited)) {
            link = append_copy(reader, link, merge(reader, inherited, own, false));
        } else if (!own || own->type != WK_JSON_NULL) {
            link = append_copy(reader, link, own ? own : inherited);
        }
    }
    for (const wk_json *own = child->child; own; own = own->next) {
        if (!json_member(parent, own->key) && !(top && same_word(own->key, "Parent"))) {
            link = append_copy(reader, link, own);
        }
    }
    return merged;
}

/* The file that the object's Parent names; NULL when it names none that can be used. */
static const wk_json *parent_of(wk_reader *reader, asset_table *from, const wk_json *object)
{
    const wk_json *name = json_member(object, "Parent");
    if (!name || name->type == WK_JSON_NULL) {
        return NULL;
    }
    if (name->type != WK_JSON_STRING) {
        report_wrong_type(reader, &(wk_field){.name = "Parent"}, name, "an id in quotes");
        return NULL;
    }
    const wk_json *parent = get_asset_file(reader->assets, from->entry, name->string);
    if (!parent && *name->string) {
        report_missing_asset(reader, from, name, "nothing is inherited");
    }
    if (parent && parent->type != WK_JSON_OBJECT) {
        report_unparsed(reader, parent);
        return NULL;
    }
    if (parent) {
        note_built_from(reader->assets, parent->source);
    }
    return parent;
}

/* Whether the last of the chain was in it before, which is then reported. */
static bool closes_cycle(wk_reader *reader, const wk_json *const *chain, uint32_t last)
{
    uint32_t first = 0;
    while (chain[first] != chain[last]) {
        first++;
    }
    if (first == last) {
        return false;
    }
    const char *path = chain[first]->source->id;
    for (uint32_t i = first + 1; i <= last; i++) {
        path = wk_format(plugin_of(reader), reader->arena, "%s -> %s", path, chain[i]->source->id);
    }
    wk_problem(reader, WK_ERROR, json_member(chain[first], "Parent"), "cycle",
               "these parents form a cycle: %s", path);
    return true;
}

static bool can_afford(wk_reader *reader, const wk_json *object, const wk_json *parent)
{
    assets_instance *self = instance_of(reader->assets);
    const pack_file *file = file_of(self->plugin, self->library, parent->source);
    self->nesting.inherited_bytes += file->document.size + LEAST_INHERITED_BYTES;
    if (self->nesting.inherited_bytes <= MAX_INHERITED_BYTES) {
        return true;
    }
    abandon(reader->assets, object, "limit",
            wk_format(self->plugin, self->plugin->arena,
                      "with its parents written out, this asset is too large: the limit is %d MB",
                      MAX_INHERITED_BYTES / MEGABYTE));
    return false;
}

const wk_json *inherit(wk_reader *reader, asset_table *from, const wk_json *object)
{
    if (!json_member(object, "Parent")) {
        return object;
    }
    const wk_json *chain[MAX_PARENT_CHAIN + 1] = {object};
    uint32_t last = 0;
    for (const wk_json *parent = parent_of(reader, from, object); parent;
         parent = parent_of(reader, from, parent)) {
        if (last == MAX_PARENT_CHAIN) {
            wk_problem(reader, WK_ERROR, json_member(object, "Parent"), "limit",
                       "the chain of parents is too long: the limit is %d", MAX_PARENT_CHAIN);
            return NULL;
        }
        chain[++last] = parent;
        if (closes_cycle(reader, chain, last) || !can_afford(reader, object, parent)) {
            return NULL;
        }
    }
    const wk_json *merged = &(wk_json){.type = WK_JSON_OBJECT};
    for (uint32_t i = 0; i <= last; i++) {
        merged = merge(reader, merged, chain[last - i], true);
    }
    return reader->errors ? NULL : merged;
}
