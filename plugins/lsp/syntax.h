/* JSON as it is while it is being typed: any text gives a tree, whose values know their bytes. */
#ifndef LSP_SYNTAX_H
#define LSP_SYNTAX_H

#include <support/containers.h>

/* Offsets in a text; `end` is one past the last. */
typedef struct span {
    size_t start;
    size_t end;
} span;

typedef enum syntax_type {
    SYNTAX_MISSING, /* a value that is still to be written */
    SYNTAX_WORD,    /* a number, true, or anything else without quotes */
    SYNTAX_STRING,
    SYNTAX_ARRAY,
    SYNTAX_OBJECT
} syntax_type;

typedef struct token {
    const char *text; /* as written between any quotes; never NULL */
    span inner;       /* likewise */
    bool quoted;
    bool closed; /* false if it runs to the end of its line, or for a container of the text */
} token;

typedef struct syntax {
    syntax_type type;
    token key; /* in an object */
    token value;
    bool has_colon;
    struct syntax *parent;
    struct syntax *child;
    struct syntax *next;
} syntax;

/* What is under a cursor. In a gap, `node` is a missing value that its parent does not list. */
typedef struct caret {
    const syntax *node;
    bool on_key;
    size_t offset;
} caret;

const syntax *parse_syntax(wk_arena *arena, const char *text);
caret find_caret(wk_arena *arena, const syntax *root, size_t offset);

/* In any letter case. `object` may be NULL. */
const syntax *syntax_member(const syntax *object, const char *key);
/* The same member's text; "" unless it is a string. */
const char *syntax_text(const syntax *object, const char *key);
bool has_key(const syntax *node, const char *key);
/* The next node of the tree in the order written; NULL after the last. */
const syntax *next_in_tree(const syntax *node);

/* The letters, digits and underscores round an offset. */
span identifier_at(const char *text, size_t offset);

#endif
