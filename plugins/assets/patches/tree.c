/* Changing and comparing the copy of a file that a patch works on. */
#include "patches/patches.h"
#include "text.h"

bool fail_patch(patching *job, failure_kind kind, const wk_json *place, const char *format, ...)
{
    if (job->failure == NO_FAILURE) {
        va_list arguments;
        va_start(arguments, format);
        job->message = format_text(job->plugin, job->arena, format, arguments);
        va_end(arguments);
        job->failure = kind;
        job->place = place;
    }
    return false;
}

bool spend(patching *job, uint32_t steps)
{
    job->library->patch_steps += steps;
    return job->library->patch_steps <= MAX_PATCH_STEPS ||
           fail_patch(job, UNKNOWN, NULL, "the patches take more than %d steps", MAX_PATCH_STEPS);
}

wk_json *exact_member(const wk_json *object, const char *key)
{
    const wk_json *member = object && object->type == WK_JSON_OBJECT ? object->child : NULL;
    while (member && strcmp(member->key, key) != 0) {
        member = member->next;
    }
    return (wk_json *)member;
}

const char *text_member(const wk_json *object, const char *key)
{
    const wk_json *member = exact_member(object, key);
    return member && member->type == WK_JSON_STRING ? member->string : "";
}

void require_type(patching *job, const wk_json *object, const char *key, wk_json_type type)
{
    const wk_json *member = exact_member(object, key);
    if (member && member->type != type) {
        fail_patch(job, MALFORMED, member, "\"%s\" must be %s", key,
                   type == WK_JSON_BOOL ? "true or false" : "a number");
    }
}

wk_json *item_at(patching *job, const wk_json *array, int64_t index)
{
    const wk_json *item = index >= 0 ? array->child : NULL;
    for (; item && index > 0 && spend(job, 1); index--) {
        item = item->next;
    }
    return (wk_json *)item;
}

wk_json *empty_like(patching *job, const wk_json *place, wk_json_type type)
{
    wk_json *made = wk_alloc(job->plugin, job->arena, sizeof *made);
    *made = (wk_json){type, place->line, place->column, .source = place->source};
    return made;
}

wk_json *deep_copy(patching *job, const wk_json *value)
{
    wk_json *copy = wk_alloc(job->plugin, job->arena, sizeof *copy);
    *copy = *value;
    copy->next = copy->child = NULL;
    const wk_json **link = &copy->child;
    for (const wk_json *each = value->child; each && spend(job, STEPS_OF_A_COPY);
         each = each->next) {
        wk_json *child = deep_copy(job, each);
        *link = child;
        link = &child->next;
    }
    return copy;
}

static const wk_json **link_to(patching *job, wk_json *parent, const wk_json *child)
{
    const wk_json **link = &parent->child;
    while (*link && *link != child && spend(job, 1)) {
        link = &((wk_json *)*link)->next;
    }
    return link;
}

void insert_child(patching *job, wk_json *parent, const wk_json *before, wk_json *value)
{
    const wk_json **link = link_to(job, parent, before);
    value->key = parent->type == WK_JSON_OBJECT ? value->key : NULL;
    value->next = *link;
    *link = value;
}

void remove_child(patching *job, wk_json *parent, const wk_json *child)
{
    const wk_json **link = link_to(job, parent, child);
    *link = *link ? (*link)->next : NULL;
}

void overwrite(wk_json *node, const wk_json *value)
{
    wk_json former = *node;
    *node = *value;
    node->key = former.key;
    node->next = former.next;
}

void set_member(patching *job, wk_json *object, const char *key, wk_json *value)
{
    /* Readers ignore the case of keys, and count on meeting none twice. */
    const wk_json *former = json_member(object, key);
    value->key = key;
    insert_child(job, object, former, value);
    if (former) {
        remove_child(job, object, former);
    }
}

void merge_objects(patching *job, wk_json *into, const wk_json *from)
{
    for (const wk_json *each = from->child; each && !job->failure; each = each->next) {
        wk_json *own = exact_member(into, each->key);
        if (own && own->type == WK_JSON_OBJECT && each->type == WK_JSON_OBJECT &&
            spend(job, json_count(into))) {
            merge_objects(job, own, each);
        } else {
            set_member(job, into, each->key, deep_copy(job, each));
        }
    }
}

bool are_equal(patching *job, const wk_json *a, const wk_json *b)
{
    if (!a || !b || a->type != b->type || !spend(job, 1 + json_count(a) + json_count(b))) {
        return false;
    }
    if (a->type == WK_JSON_STRING) {
        return strcmp(a->string, b->string) == 0;
    }
    bool equal = a->number == b->number && json_count(a) == json_count(b);
    const wk_json *twin = b->child;
    for (const wk_json *each = a->child; each && equal; each = each->next, twin = twin->next) {
        equal = are_equal(job, each, a->type == WK_JSON_OBJECT ? exact_member(b, each->key) : twin);
    }
    return equal;
}

static bool contains(patching *job, const wk_json *array, const wk_json *matcher)
{
    const wk_json *item = array->type == WK_JSON_ARRAY ? array->child : NULL;
    while (item && !fits_matcher(job, item, matcher)) {
        item = item->next;
    }
    return item != NULL;
}

bool fits_matcher(patching *job, const wk_json *value, const wk_json *matcher)
{
    if (!value || matcher->type != WK_JSON_OBJECT) {
        return are_equal(job, value, matcher);
    }
    bool fits = spend(job, 1);
    for (const wk_json *each = matcher->child; each && fits; each = each->next) {
        if (strcmp(each->key, "$Equals") == 0) {
            fits = are_equal(job, value, each);
        } else if (strcmp(each->key, "$Contains") == 0) {
            fits = contains(job, value, each);
        } else {
            fits = fits_matcher(job, exact_member(value, each->key), each);
        }
    }
    return fits;
}
