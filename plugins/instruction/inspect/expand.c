/* Expands a role's references and expressions. It works on the JSON alone, so it also serves for a
 * role whose element types are missing. */
#include "inspect/expand.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

static wk_json *expand(builder *build, const wk_json *value);

static bool is_key(const wk_json *value, const char *key)
{
    return value->key && strcasecmp(value->key, key) == 0;
}

static bool is_left_out(builder *build, const wk_json *object)
{
    if (has_type(build, object, "Reference") && build->visit->target != object) {
        return true;
    }
    /* For this one action, Enabled is the argument. */
    return !has_type(build, object, "ToggleStateEvaluator") &&
           !flag_member(build, object, "Enabled", true);
}

/* Whether its holder goes too when this member is left out. */
static bool is_vital(const wk_json *member)
{
    return is_key(member, "Sensor") || is_key(member, "Filter") || is_key(member, "Motion");
}

static wk_json *copy_of(builder *build, const wk_json *value)
{
    wk_json *copy = NEW(build, wk_json);
    *copy = *value;
    copy->next = NULL;
    return copy;
}

static wk_json *expand_children(builder *build, const wk_json *parent)
{
    wk_json *copy = copy_of(build, parent);
    const wk_json **link = &copy->child;
    *link = NULL;
    for (const wk_json *child = parent->child; child; child = child->next) {
        wk_json *kept = is_key(child, "Parameters") ? NULL : expand(build, child);
        if (kept) {
            kept->key = child->key;
            *link = kept;
            link = &kept->next;
        } else if (is_vital(child)) {
            return NULL;
        }
    }
    return copy;
}

/* What is written beside a reference wins over the component's own. */
static void apply_override(builder *build, wk_json *content, const wk_json *override)
{
    wk_json *value = override ? expand(build, override) : NULL;
    if (!value || content->type != WK_JSON_OBJECT) {
        return;
    }
    const wk_json **link = &content->child;
    while (*link && !is_key(*link, override->key)) {
        link = &((wk_json *)*link)->next;
    }
    value->key = override->key;
    value->next = *link ? (*link)->next : NULL;
    *link = value;
}

static wk_json *expand_reference(builder *build, const wk_json *reference)
{
    visit opened;
    const wk_json *content = open_reference(build, NULL, reference, &opened);
    if (!content) {
        return NULL;
    }
    wk_json *expanded = expand(build, content);
    close_reference(build, &opened);
    if (expanded) {
        apply_override(build, expanded, member_of(build, reference, "Continue"));
        apply_override(build, expanded, member_of(build, reference, "Weight"));
        for (uint32_t i = 0; i < modifier_layout.count; i++) {
            const char *key = modifier_layout.fields[i].name;
            apply_override(build, expanded, member_of(build, reference, key));
        }
    }
    return expanded;
}

static wk_json *expand(builder *build, const wk_json *value)
{
    if (!count_values(build, 1)) {
        return NULL;
    }
    if (member_of(build, value, "Compute")) {
        const wk_json *result = wk_compute(&build->reader, value);
        return result ? copy_of(build, result) : NULL;
    }
    if (!value->child) {
        return copy_of(build, value);
    }
    if (value->type == WK_JSON_ARRAY) {
        return expand_children(build, value);
    }
    wk_json *expanded = NULL;
    if (descend(build, value)) {
        if (is_reference(build, value)) {
            expanded = expand_reference(build, value);
        } else if (!is_left_out(build, value)) {
            expanded = expand_children(build, value);
        }
        ascend(build);
    }
    return expanded;
}

const wk_json *expand_role(builder *build, const wk_json *file)
{
    /* States are not followed here, so none can be said to be unlinked. */
    build->is_partial = true;
    const wk_json *object = open_role(build, file);
    return object ? expand_children(build, object) : NULL;
}
