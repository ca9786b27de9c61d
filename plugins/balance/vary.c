/* `--vary`: a draft of the role's file, with one value changed. */
#include "duel.h"

#include <strings.h>
#include <support/escape.h>
#include <support/json.h>
#include <support/words.h>

/* Writes `object`, which may be NULL, with `value` under the keys of `path`, which ends with NULL.
 */
static void append_edited(buffer *text, const wk_json *object, const char *const *path,
                          const char *value)
{
    if (!*path) {
        buffer_add(text, value);
        return;
    }
    const wk_json *replaced = member_named(object, *path);
    buffer_add(text, "{");
    const char *comma = "";
    for (const wk_json *child = object ? object->child : NULL; child; child = child->next) {
        buffer_add(text, comma);
        comma = ", ";
        append_json_string(text, child->key);
        buffer_add(text, ": ");
        if (child == replaced) {
            append_edited(text, child, path + 1, value);
        } else {
            append_json(text, child);
        }
    }
    if (!replaced) {
        buffer_add(text, comma);
        append_json_string(text, *path);
        buffer_add(text, ": ");
        append_edited(text, NULL, path + 1, value);
    }
    buffer_add(text, "}");
}

static void suggest_keys(wk_suggestion *nearest, const wk_json *object)
{
    bool has_keys = object && object->type == WK_JSON_OBJECT;
    for (const wk_json *child = has_keys ? object->child : NULL; child; child = child->next) {
        suggest(nearest, child->key);
    }
}

const char *vary_role(balance_plugin *self, wk_arena *arena, const char *role,
                      const char *parameter, const char *value)
{
    /* As it is written, since any patches are applied to the draft again. */
    const wk_pack_file *stored =
        wk_pack_file_of(self->workspace, wk_role_file(self->outlines, role)->source);
    const wk_json *file = wk_parse_json(self->assets, arena, stored->text, strlen(stored->text));
    bool is_variant = strcasecmp(text_named(file, "Type"), "Variant") == 0;
    const wk_json *own = member_named(file, "Parameters");
    /* What else can be set: the parameters of a variant's template, or a full role's own keys. */
    const wk_json *others =
        is_variant ? member_named(wk_role_file(self->outlines, text_named(file, "Reference")),
                                  "Parameters")
                   : file;
    const wk_json *declared = member_named(own, parameter);
    const wk_json *other = member_named(others, parameter);
    buffer text = {0};
    if (declared) {
        append_edited(&text, file, (const char *[]){"Parameters", declared->key, "Value", NULL},
                      value);
    } else if (other && is_variant) {
        append_edited(&text, file, (const char *[]){"Modify", other->key, NULL}, value);
    } else if (other) {
        append_edited(&text, file, (const char *[]){other->key, NULL}, value);
    } else {
        wk_suggestion nearest = {.written = parameter};
        suggest_keys(&nearest, own);
        suggest_keys(&nearest, others);
        buffer_format(&text, "%s has no parameter \"%s\"", role, parameter);
        add_suggestion(&text, &nearest);
    }
    const char *result = arena_string(arena, buffer_text(&text));
    buffer_free(&text);
    if (!declared && !other) {
        return result;
    }
    wk_set_draft(self->workspace, stored->path, result);
    return NULL;
}
