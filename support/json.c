#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <support/escape.h>
#include <support/fnv.h>
#include <support/json.h>
#include <wildkin/maths.h>

const wk_json *member_named(const wk_json *object, const char *key)
{
    const wk_json *member = object && object->type == WK_JSON_OBJECT ? object->child : NULL;
    while (member && strcasecmp(member->key, key) != 0) {
        member = member->next;
    }
    return member;
}

const char *text_named(const wk_json *object, const char *key)
{
    const wk_json *member = member_named(object, key);
    return member && member->type == WK_JSON_STRING ? member->string : "";
}

bool is_remark(const wk_json *member)
{
    return member->key && member->type == WK_JSON_STRING &&
           (strcasecmp(member->key, "Comment") == 0 || strcasecmp(member->key, "Description") == 0);
}

static uint64_t mixed(uint64_t bits)
{
    return wk_random_bits(&(wk_random){bits});
}

uint64_t json_digest(const wk_json *value)
{
    uint64_t digest = mixed(value->type);
    if (value->type == WK_JSON_STRING) {
        return fnv64(digest, value->string, strlen(value->string));
    }
    if (value->type == WK_JSON_NUMBER || value->type == WK_JSON_BOOL) {
        double number = value->number == 0 ? 0 : value->number;
        return fnv64(digest, &number, sizeof number);
    }
    for (const wk_json *child = value->child; child; child = child->next) {
        if (value->type == WK_JSON_ARRAY) {
            digest = mixed(digest) + json_digest(child);
        } else if (!is_remark(child)) {
            digest += mixed(fnv64_folded(json_digest(child), child->key));
        }
    }
    return digest;
}

static void append_number(buffer *text, double number)
{
    char brief[32];
    snprintf(brief, sizeof brief, "%.15g", number);
    buffer_format(text, "%.*g", strtod(brief, NULL) == number ? 15 : 17, number);
}

static void append_children(buffer *text, const wk_json *parent)
{
    bool is_object = parent->type == WK_JSON_OBJECT;
    buffer_add(text, is_object ? "{" : "[");
    for (const wk_json *child = parent->child; child; child = child->next) {
        if (is_object) {
            append_json_string(text, child->key);
            buffer_add(text, ": ");
        }
        append_json(text, child);
        buffer_add(text, child->next ? ", " : "");
    }
    buffer_add(text, is_object ? "}" : "]");
}

void append_json(buffer *text, const wk_json *value)
{
    if (!value || value->type == WK_JSON_NULL) {
        buffer_add(text, "null");
    } else if (value->type == WK_JSON_BOOL) {
        buffer_add(text, value->number != 0 ? "true" : "false");
    } else if (value->type == WK_JSON_NUMBER) {
        append_number(text, value->number);
    } else if (value->type == WK_JSON_STRING) {
        append_json_string(text, value->string);
    } else {
        append_children(text, value);
    }
}

const char *json_text(wk_arena *arena, const wk_json *value)
{
    buffer text = {0};
    append_json(&text, value);
    const char *kept = arena_string(arena, buffer_text(&text));
    buffer_free(&text);
    return kept;
}
