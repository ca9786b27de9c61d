/* Reading, comparing and writing the JSON of packs, outside a build callback. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include <support/containers.h>
#include <wildkin/assets.h>

/* An object's member, its key in any letter case; NULL when either is absent. */
const wk_json *member_named(const wk_json *object, const char *key);
/* The same, if it is text; otherwise "". */
const char *text_named(const wk_json *object, const char *key);

/* Whether the member is a note for people, which has no effect. */
bool is_remark(const wk_json *member);

/* Equal for values that mean the same, whatever their layout, remarks, and order or case of keys.
 */
uint64_t json_digest(const wk_json *value);

/* Appends the value on one line. NULL is written as null. */
void append_json(buffer *text, const wk_json *value);
/* The same, as a string in `arena`. */
const char *json_text(wk_arena *arena, const wk_json *value);

#endif
