/* Finds the keys and indexes that lead to a line and column, by walking the file's tree. */
#include "check/breadcrumbs.h"
#include "text.h"

#include <stdio.h>

static bool begins_by(const wk_json *value, problem_place place)
{
    return value->line < place.line || (value->line == place.line && value->column <= place.column);
}

/* Children are in the order written, so the place is in the last that begins by then. */
static const wk_json *child_around(const wk_json *parent, problem_place place, uint32_t *index)
{
    const wk_json *found = NULL;
    uint32_t count = 0;
    for (const wk_json *child = parent->child; child && begins_by(child, place);
         child = child->next) {
        found = child;
        *index = count++;
    }
    return found;
}

static const char *tag_of(const wk_json *object)
{
    for (const wk_json *member = object->child; member; member = member->next) {
        if (member->key && member->type == WK_JSON_STRING && same_word(member->key, "Tag")) {
            return member->string;
        }
    }
    return NULL;
}

breadcrumbs breadcrumbs_of(problem_place place)
{
    breadcrumbs found = {0};
    const wk_json *at = place.file && place.line ? place.file->document.root : NULL;
    uint32_t index = 0;
    while (at && (at = child_around(at, place, &index))) {
        size_t length = strlen(found.path);
        char *end = found.path + length;
        if (at->key) {
            snprintf(end, sizeof found.path - length, "%s%s", length ? "." : "", at->key);
        } else {
            snprintf(end, sizeof found.path - length, "[%u]", index);
            found.in_list |= at->type == WK_JSON_OBJECT;
        }
        const char *tag = tag_of(at);
        found.tag = tag ? tag : found.tag;
    }
    return found;
}
