/* Keys that no table lists, and what their author probably meant. */
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

/* A shorter word begins too many attributes to point at one. */
enum { SHORTEST_STEM = 3 };

typedef struct key_check {
    wk_reader *reader;
    const wk_entry *owner;
    const wk_json *object;
    const wk_layout *const *layouts;
    uint32_t count;
} key_check;

static const char *name_at(const wk_layout *layout, uint32_t index)
{
    return ((const wk_field *)(const void *)((const char *)layout->fields +
                                             (size_t)index * layout->stride))
        ->name;
}

static void judge_key(const key_check *check, const wk_json *member, const char *name, bool needed)
{
    wk_json place = key_of(member);
    if (!is_in_extension(check->reader)) {
        judge_spelling(check->reader, needed ? WK_ERROR : WK_WARNING, &place, member->key, name);
    }
}

static bool is_alias(const key_check *check, const wk_json *member)
{
    for (uint32_t i = 0; i < check->count; i++) {
        for (uint32_t j = 0; j < check->layouts[i]->count; j++) {
            wk_field field = wk_field_at(check->layouts[i], j);
            if (member_for_field(check->reader, check->object, &field) == member) {
                return true;
            }
        }
    }
    return false;
}

static bool is_listed(const key_check *check, const wk_json *member)
{
    for (uint32_t i = 0; i < check->count; i++) {
        for (uint32_t j = 0; j < check->layouts[i]->count; j++) {
            const char *name = name_at(check->layouts[i], j);
            if (!same_key(name, member->key)) {
                continue;
            }
            if (strcmp(name, member->key) != 0) {
                judge_key(check, member, name, wk_field_at(check->layouts[i], j).required);
            }
            return true;
        }
    }
    if (same_key(member->key, "Type")) {
        judge_key(check, member, "Type", true);
        return true;
    }
    return same_word(member->key, "Comment") || is_alias(check, member);
}

static bool shares_stem(const char *a, const char *b)
{
    const char *shorter = strlen(a) < strlen(b) ? a : b;
    const char *longer = shorter == a ? b : a;
    return strlen(shorter) >= SHORTEST_STEM &&
           (after_prefix(longer, shorter) || has_suffix(longer, shorter));
}

/* A slip of the fingers, or else an attribute of which a part was left out or added. */
static const char *guess_attribute(const key_check *check, const char *key)
{
    wk_plugin *plugin = plugin_of(check->reader);
    wk_suggestion near = {.written = key};
    const char *related = NULL;
    for (uint32_t i = 0; i < check->count; i++) {
        /* A type's own attributes are likelier than those that its whole kind has. */
        bool settled = related != NULL;
        for (uint32_t j = 0; j < check->layouts[i]->count; j++) {
            const char *name = name_at(check->layouts[i], j);
            wk_suggest(plugin, &near, name);
            if (!settled && shares_stem(name, key) && !json_member(check->object, name) &&
                (!related || strlen(name) < strlen(related))) {
                related = name;
            }
        }
    }
    bool slipped = near.best && near.distance <= LONGEST_SLIP;
    near.best = related && !slipped ? related : near.best;
    return did_you_mean(plugin, check->reader->arena, &near);
}

/* Whether the key is the name of a kind of element, or its plural, and holds some. */
static bool holds_elements(wk_reader *reader, const wk_json *member)
{
    wk_plugin *plugin = plugin_of(reader);
    size_t length = strlen(member->key) - has_suffix(member->key, "s");
    bool structured = member->type == WK_JSON_OBJECT || member->type == WK_JSON_ARRAY;
    return structured &&
           find_element_kind(plugin, copy_text(plugin, reader->arena, member->key, length));
}

static const char *hint_for_key(const key_check *check, const wk_json *member)
{
    const char *guess = guess_attribute(check, member->key);
    const char *outer_key = check->object->key;
    bool in_role = check->owner && is_in_role(check->reader);
    if (*guess || !in_role || !holds_elements(check->reader, member)) {
        return guess;
    }
    if (outer_key && find_element_kind(plugin_of(check->reader), outer_key)) {
        return wk_format(plugin_of(check->reader), check->reader->arena,
                         "; move it out to the instruction, beside \"%s\"", outer_key);
    }
    return "; it belongs in an instruction";
}

static void report_unknown(const key_check *check, const wk_json *member)
{
    wk_reader *reader = check->reader;
    wk_json place = key_of(member);
    const char *hint = hint_for_key(check, member);
    if (check->owner) {
        wk_problem(reader, WK_WARNING, &place, "unknown-attribute",
                   "the %s %s has no attribute \"%s\"%s",
                   noun_of(plugin_of(reader), check->owner->registry), check->owner->name,
                   member->key, hint);
    } else if (json_member(check->object, "Reference") && !*guess_attribute(check, member->key)) {
        wk_problem(reader, WK_WARNING, &place, "unknown-attribute",
                   "\"%s\" has no effect beside \"Reference\"; only \"Modify\" changes what is "
                   "referred to",
                   member->key);
    } else {
        wk_problem(reader, WK_WARNING, &place, "unknown-attribute",
                   "there is no attribute \"%s\" here%s", member->key, hint);
    }
}

static bool is_from_patch(const wk_reader *reader, const wk_json *member)
{
    const assets_instance *self = instance_of(reader->assets);
    const pack_file *file = file_of(self->plugin, self->library, member->source);
    return file && file->document.is_patch;
}

void check_keys_of(wk_reader *reader, const wk_entry *owner, const wk_json *object,
                   const wk_layout *const *layouts, uint32_t count)
{
    if ((reader->partial && !reader->assets->checking) || !object ||
        object->type != WK_JSON_OBJECT) {
        return;
    }
    key_check check = {reader, owner, object, layouts, count};
    for (const wk_json *member = object->child; member; member = member->next) {
        /* A Parent answers for its own keys, which an heir of another Type cannot shed. */
        bool inherited = member->source != object->source && !is_from_patch(reader, member);
        if (!inherited && !is_listed(&check, member) && !reader->partial) {
            report_unknown(&check, member);
        }
    }
}

void check_keys(wk_reader *reader, const wk_json *object, const wk_layout *const *layouts,
                uint32_t count)
{
    check_keys_of(reader, NULL, object, layouts, count);
}
