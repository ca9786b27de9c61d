#include "syntax.h"

#include <ctype.h>
#include <strings.h>

enum { DEEPEST = 200 };

typedef struct scanner {
    wk_arena *arena;
    const char *text;
    size_t at;
    uint32_t depth;
} scanner;

static char next_mark(scanner *scan)
{
    for (;;) {
        const char *rest = scan->text + scan->at;
        const char *end = strncmp(rest, "/*", 2) == 0 ? strstr(rest + 2, "*/") : NULL;
        if (end) {
            scan->at += (size_t)(end - rest) + 2;
        } else if (strncmp(rest, "//", 2) == 0) {
            scan->at += strcspn(rest, "\r\n");
        } else if (strncmp(rest, "\xEF\xBB\xBF", 3) == 0) {
            scan->at += 3;
        } else if (isspace((unsigned char)*rest)) {
            scan->at++;
        } else {
            return *rest;
        }
    }
}

/* A string that is not closed ends with its line. */
static span skip_token(scanner *scan, bool *closed)
{
    const char *text = scan->text;
    size_t start = scan->at;
    *closed = true;
    if (text[start] != '"') {
        scan->at += 1 + strcspn(text + start + 1, " \t\r\n{}[],:\"");
        return (span){start, scan->at};
    }
    size_t end = start + 1;
    while (!strchr("\"\r\n", text[end])) {
        end += text[end] == '\\' && !strchr("\r\n", text[end + 1]) ? 2 : 1;
    }
    *closed = text[end] == '"';
    scan->at = end + *closed;
    return (span){start + 1, end};
}

static token read_token(scanner *scan)
{
    token read = {.quoted = scan->text[scan->at] == '"'};
    read.inner = skip_token(scan, &read.closed);
    size_t length = read.inner.end - read.inner.start;
    read.text = memcpy(arena_alloc(scan->arena, length + 1), scan->text + read.inner.start, length);
    return read;
}

static bool is_at_key(scanner scan)
{
    bool closed = false;
    if (next_mark(&scan) != '"') {
        return false;
    }
    skip_token(&scan, &closed);
    return next_mark(&scan) == ':';
}

static void read_children(scanner *scan, syntax *parent);

static void read_value(scanner *scan, syntax *node)
{
    size_t start = scan->at;
    char mark = next_mark(scan);
    if (strchr("}],", mark) || (node->has_colon && is_at_key(*scan))) {
        node->value.inner = (span){start, scan->at};
    } else if ((mark == '{' || mark == '[') && scan->depth < DEEPEST) {
        node->type = mark == '{' ? SYNTAX_OBJECT : SYNTAX_ARRAY;
        node->value.inner.start = ++scan->at;
        scan->depth++;
        read_children(scan, node);
        scan->depth--;
    } else {
        node->value = read_token(scan);
        node->type = node->value.quoted ? SYNTAX_STRING : SYNTAX_WORD;
    }
}

static syntax *create_node(wk_arena *arena, const syntax *parent)
{
    syntax *node = arena_alloc(arena, sizeof *node);
    node->key.text = node->value.text = "";
    node->parent = (syntax *)parent;
    return node;
}

/* A bracket of the wrong kind ends the container too, and is left for the one that it belongs to.
 */
static void read_children(scanner *scan, syntax *parent)
{
    syntax **link = &parent->child;
    char mark = next_mark(scan);
    for (; !strchr("}]", mark); mark = next_mark(scan)) {
        if (mark == ',' || mark == ':') {
            scan->at++;
            continue;
        }
        syntax *node = *link = create_node(scan->arena, parent);
        link = &node->next;
        bool is_keyed = parent->type == SYNTAX_OBJECT && !strchr("{[", mark);
        if (is_keyed) {
            node->key = read_token(scan);
            node->has_colon = next_mark(scan) == ':';
            scan->at += node->has_colon;
        }
        if (!is_keyed || node->has_colon) {
            read_value(scan, node);
        }
    }
    parent->value.inner.end = scan->at;
    parent->value.closed = mark == (parent->type == SYNTAX_OBJECT ? '}' : ']');
    scan->at += parent->value.closed;
}

const syntax *parse_syntax(wk_arena *arena, const char *text)
{
    syntax *root = create_node(arena, NULL);
    read_value(&(scanner){arena, .text = text}, root);
    return root;
}

static bool holds(span range, size_t offset)
{
    return range.end > 0 && range.start <= offset && offset <= range.end;
}

/* The opening quote counts too, since an editor's cursor may rest on it. */
static bool touches(const token *word, size_t offset)
{
    return holds(word->inner, offset) || (word->quoted && offset + 1 == word->inner.start);
}

caret find_caret(wk_arena *arena, const syntax *root, size_t offset)
{
    for (const syntax *child = root->child; child; child = child->next) {
        if (touches(&child->key, offset)) {
            return (caret){child, true, offset};
        }
        if (touches(&child->value, offset)) {
            return child->type >= SYNTAX_ARRAY ? find_caret(arena, child, offset)
                                               : (caret){child, false, offset};
        }
    }
    syntax *gap = create_node(arena, root);
    gap->key.inner = gap->value.inner = (span){offset, offset};
    return (caret){gap, root->type == SYNTAX_OBJECT, offset};
}

bool has_key(const syntax *node, const char *key)
{
    return node && strcasecmp(node->key.text, key) == 0;
}

const syntax *syntax_member(const syntax *object, const char *key)
{
    const syntax *member = object ? object->child : NULL;
    while (member && !has_key(member, key)) {
        member = member->next;
    }
    return member;
}

const char *syntax_text(const syntax *object, const char *key)
{
    const syntax *member = syntax_member(object, key);
    return member && member->type == SYNTAX_STRING ? member->value.text : "";
}

const syntax *next_in_tree(const syntax *node)
{
    if (node->child) {
        return node->child;
    }
    while (node && !node->next) {
        node = node->parent;
    }
    return node ? node->next : NULL;
}

static bool is_in_identifier(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

span identifier_at(const char *text, size_t offset)
{
    span word = {offset, offset};
    while (word.start > 0 && is_in_identifier(text[word.start - 1])) {
        word.start--;
    }
    while (is_in_identifier(text[word.end])) {
        word.end++;
    }
    return word;
}
