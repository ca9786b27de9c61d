/* Types that share a name: two mods' own, and a wrapper over another. */
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

const wk_entry *choose_among_rivals(wk_reader *reader, const wk_entry *first,
                                    const wk_json *written)
{
    const assets_instance *self = instance_of(reader->assets);
    const pack_file *file = file_of(self->plugin, self->library, written->source);
    const char *mod = file ? file->pack->mod : NULL;
    const char *noun = noun_of(self->plugin, first->registry);
    const char *name = first->name;
    const char *choices = "";
    for (const wk_entry *each = first; each; each = each->rival) {
        if (mod && same_word(mod, each->owner->name)) {
            return each;
        }
        choices = wk_format(self->plugin, reader->arena, "%s%s\"%s\"", choices,
                            *choices ? " or " : "", each->spelling);
    }
    wk_problem(reader, WK_ERROR, written, "ambiguous-type",
               "more than one mod has the %s \"%s\": write %s", noun, name, choices);
    return NULL;
}

static bool is_listed_in(wk_reader *reader, const wk_layout *layout, const wk_json *object,
                         const wk_json *member)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (member_for_field(reader, object, &field) == member) {
            return true;
        }
    }
    return false;
}

static bool is_listed_beneath(wk_reader *reader, const wk_entry *type, const wk_json *object,
                              const wk_json *member)
{
    bool listed = false;
    for (; type->wraps && !listed; type = type->hidden) {
        listed = is_listed_in(reader, &((const wk_descriptor *)type->hidden->descriptor)->config,
                              object, member);
    }
    return listed;
}

static void prepend(wk_reader *reader, wk_json *object, const wk_json *member)
{
    wk_json *copy = copy_json(reader, member);
    copy->next = object->child;
    object->child = copy;
}

const wk_element *read_wrapped(wk_reader *reader, const wk_entry *wrapper, const wk_layout *common,
                               const wk_json **object)
{
    const wk_layout *own = &((const wk_descriptor *)wrapper->descriptor)->config;
    const wk_json *whole = *object;
    wk_json *outer = copy_json(reader, whole);
    wk_json *inner = copy_json(reader, whole);
    outer->child = inner->child = NULL;
    for (const wk_json *member = whole->child; member; member = member->next) {
        bool is_own =
            is_listed_in(reader, own, whole, member) || is_listed_in(reader, common, whole, member);
        if (is_own) {
            prepend(reader, outer, member);
        }
        if (!same_key(member->key, "Type") &&
            (!is_own || is_listed_beneath(reader, wrapper, whole, member))) {
            prepend(reader, inner, member);
        }
    }
    wk_json type = {WK_JSON_STRING,          whole->line,   whole->column,
                    .source = whole->source, .key = "Type", .string = wrapper->hidden->spelling};
    prepend(reader, inner, &type);
    *object = outer;
    const wk_element_kind *kind = find_element_kind(plugin_of(reader), wrapper->registry);
    bool in_role = reader->read_element && kind && kind->in_roles;
    return (in_role ? reader->read_element : read_plain_element)(reader, wrapper->registry, inner);
}
