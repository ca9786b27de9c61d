#include <support/versions.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS = 3, LONGEST_LABEL = 64 };

typedef struct version {
    unsigned long parts[PARTS];
    int given;                 /* how many of the parts were written as numbers */
    char label[LONGEST_LABEL]; /* of a pre-release */
} version;

static bool scan_version(const char **cursor, version *read)
{
    *read = (version){0};
    const char *at = *cursor + (**cursor == 'v');
    for (int part = 0; part < PARTS && (part == 0 || *at == '.'); part++) {
        at += part > 0;
        if (isdigit((unsigned char)*at) && read->given == part) {
            read->parts[read->given++] = strtoul(at, (char **)&at, 10);
        } else if (*at && strchr("xX*", *at)) {
            at++;
        } else {
            return false;
        }
    }
    if (*at == '-') {
        snprintf(read->label, sizeof read->label, "%.*s", (int)strcspn(at + 1, "+ ,|"), at + 1);
    }
    *cursor = *at == '-' || *at == '+' ? at + strcspn(at, " ,|") : at;
    return strchr(" ,|", **cursor) != NULL;
}

/* By the first `count` parts alone. With all of them, a pre-release comes before its release. */
static int compare(const version *a, const version *b, int count)
{
    for (int i = 0; i < count; i++) {
        if (a->parts[i] != b->parts[i]) {
            return a->parts[i] < b->parts[i] ? -1 : 1;
        }
    }
    if (count < PARTS) {
        return 0;
    }
    return *a->label && *b->label ? strverscmp(a->label, b->label) : !*a->label - !*b->label;
}

/* ^ holds the parts up to the first that is not zero, and ~ the first two. */
static bool shares_held_parts(const version *found, const version *bound, char sign)
{
    int held = 1;
    while (held < bound->given && (sign == '~' ? held < 2 : bound->parts[held - 1] == 0)) {
        held++;
    }
    return memcmp(found->parts, bound->parts, (size_t)held * sizeof *found->parts) == 0;
}

static bool satisfies(const version *found, const char *sign, const version *bound)
{
    int order = compare(found, bound, bound->given);
    if (*sign == '^' || *sign == '~') {
        return order >= 0 && (bound->given == 0 || shares_held_parts(found, bound, *sign));
    }
    if (order == 0) {
        return !*sign || strchr(sign, '=');
    }
    return *sign == (order < 0 ? '<' : '>');
}

/* Reads one comparison, or "A - B". False if it is neither. */
static bool scan_comparison(const char **cursor, const version *found, bool *holds)
{
    char sign[3] = "";
    size_t length = strchr("<>", **cursor) && (*cursor)[1] == '=' ? 2 : !!strchr("<>=^~", **cursor);
    memcpy(sign, *cursor, length);
    *cursor += length + strspn(*cursor + length, " ");
    version bound;
    if (!scan_version(cursor, &bound)) {
        return false;
    }
    if (length > 0 || strncmp(*cursor, " - ", strlen(" - ")) != 0) {
        *holds &= satisfies(found, sign, &bound);
        return true;
    }
    *holds &= satisfies(found, ">=", &bound);
    *cursor += strlen(" - ");
    bool read = scan_version(cursor, &bound);
    *holds &= satisfies(found, "<=", &bound);
    return read;
}

static bool scan_range(const char *range, const version *found, bool *inside)
{
    bool holds = true;
    *inside = false;
    while (*(range += strspn(range, " ,"))) {
        if (strncmp(range, "||", 2) == 0) {
            *inside |= holds;
            holds = true;
            range += 2;
        } else if (!scan_comparison(&range, found, &holds)) {
            return false;
        }
    }
    *inside |= holds;
    return true;
}

bool is_version(const char *text)
{
    version read;
    return scan_version(&text, &read) && !*text && read.given > 0;
}

bool is_version_range(const char *text)
{
    return scan_range(text, &(version){0}, &(bool){false});
}

bool version_in_range(const char *text, const char *range)
{
    version found;
    bool inside = false;
    if (!is_version(text)) {
        return strcmp(range, "*") == 0;
    }
    return scan_version(&text, &found) && scan_range(range, &found, &inside) && inside;
}
