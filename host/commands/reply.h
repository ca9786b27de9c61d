/* The JSON writer behind wk_reply. */
#ifndef HOST_REPLY_H
#define HOST_REPLY_H

#include "names.h"
#include "state/layout.h"

#include <wildkin/command.h>

typedef struct json_writer {
    wk_reply public;
    const names *names;
    buffer text;
    buffer closers; /* the brackets still open, innermost last */
    bool needs_comma;
} json_writer;

/* Empties the writer and opens its outermost object. */
wk_reply *reply_begin(json_writer *writer, const names *table);
const char *reply_text(wk_reply *reply);
void reply_free(json_writer *writer);

/* For taking back what a reporter wrote before it faulted. */
typedef struct reply_mark {
    size_t length;
    size_t depth;
    bool needs_comma;
} reply_mark;

reply_mark reply_get_mark(const wk_reply *reply);
void reply_rewind(wk_reply *reply, reply_mark mark);
/* Closes what has been opened since the mark, and gives the text from there on. */
const char *reply_since(wk_reply *reply, reply_mark mark);
/* Adds a piece of such text, from a copy of this writer. */
void reply_continue(wk_reply *reply, const char *text, size_t size);

void reply_open(wk_reply *reply, const char *key, bool is_list);
void reply_close(wk_reply *reply);
void reply_put_json(wk_reply *reply, const char *key, const char *json);
void reply_put_string(wk_reply *reply, const char *key, const char *text);
void reply_put_field(wk_reply *reply, const char *key, const wk_field *field, const void *value);
/* Writes each field as a key of the open object. */
void reply_put_members(wk_reply *reply, const wk_layout *layout, const void *record);

#endif
