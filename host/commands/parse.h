/* Turning words into fields, for settings, commands and the command line. */
#ifndef HOST_PARSE_H
#define HOST_PARSE_H

#include "state/store.h"

#include <support/usage.h>

/* A selector that was written in place of an entity, and the member that awaits its matches. */
typedef struct selection {
    const char *word;
    wk_entity *member;
} selection;

typedef struct parser {
    names *names;
    const store *store;   /* for entities; NULL where there are none */
    wk_arena *arena;      /* holds the lists that are read */
    buffer *problem;      /* gets "must be a number, not "x"" and the like */
    selection *selection; /* NULL where no selector may stand */
} parser;

/* How many words one value takes: three for a vector, two for a range, otherwise one. */
uint32_t words_in_value(const wk_field *field);

/* Reads one value into `member`, or appends it if the field is a list. */
bool parse_value(const parser *context, const wk_field *field, char *const *words, void *member);

/* Gives the record that `layout` describes, in the parser's arena; NULL if the words are wrong. */
void *parse_arguments(const parser *context, const wk_layout *layout, argument_style style,
                      char *const *words, uint32_t count);

#endif
