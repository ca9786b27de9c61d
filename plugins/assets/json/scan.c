/* The pass before cJSON. It blanks comments and trailing commas, records where each value stands,
 * refuses what cJSON would silently misread, and words the common slips better than an offset. */
#include "stated_limits.h"
#include "text.h"
#include "json/document.h"

enum { MAX_LENIENT_TOLD = 100 };

typedef enum expectation { WANT_VALUE, WANT_KEY, WANT_COLON, WANT_COMMA } expectation;

typedef struct open_bracket {
    uint32_t offset;
    uint32_t members;
} open_bracket;

typedef struct scanner {
    parsing *work;
    char *text;
    wk_list *offsets;
    uint32_t at;
    uint32_t key;       /* of the value to come; zero for none */
    uint32_t comma;     /* while it is the last token; otherwise zero */
    uint32_t value_end; /* of the last value, where a missing comma belongs */
    expectation wanted;
    uint32_t lenient; /* how much that only Wildkin reads has been noted */
    uint32_t depth;
    open_bracket open[MAX_NESTING];
} scanner;

static bool syntax_error(scanner *scan, uint32_t offset, const char *message)
{
    return note_at(scan->work, WK_ERROR, offset, "bad-json", "%s", message);
}

static bool past_limit(scanner *scan, const char *what, int limit)
{
    return note_at(scan->work, WK_ERROR, scan->at, "limit", "too many %s: the limit is %d", what,
                   limit);
}

/* Published items have such slips, so only for roles is it known that the game refuses them. */
static void note_lenient(scanner *scan, uint32_t offset, const char *message)
{
    if (scan->lenient++ < MAX_LENIENT_TOLD) {
        wk_level level = holds_instructions(scan->work->document) ? WK_ERROR : WK_WARNING;
        note_for_game(scan->work, level, offset, "strict-json", message);
    }
}

static void blank(scanner *scan, uint32_t from, uint32_t to, const char *message)
{
    memset(scan->text + from, ' ', to - from);
    note_lenient(scan, from, message);
}

static bool skip_comment(scanner *scan)
{
    const char *start = scan->text + scan->at;
    const char *end = start[1] == '/' ? strchrnul(start, '\n') : strstr(start + 2, "*/");
    if (!end) {
        return syntax_error(scan, scan->at, "this comment is never closed with */");
    }
    uint32_t to = (uint32_t)(end - scan->text) + (start[1] == '*' ? 2 : 0);
    blank(scan, scan->at, to, "strict JSON has no comments; write a \"$Comment\" key");
    scan->at = to;
    return true;
}

static bool skip_escape(scanner *scan)
{
    const char *escape = scan->text + scan->at + 1;
    if (*escape && strchr("\"\\/bfnrt", *escape)) {
        scan->at += 2;
        return true;
    }
    if (*escape != 'u' || strspn(escape + 1, "0123456789abcdefABCDEF") < 4) {
        return syntax_error(scan, scan->at, "this is no JSON escape; write \\\\ for a backslash");
    }
    if (strncmp(escape, "u0000", 5) == 0) {
        return syntax_error(scan, scan->at, "a string cannot hold \\u0000");
    }
    scan->at += 2;
    return true;
}

static bool skip_string(scanner *scan)
{
    uint32_t start = scan->at++;
    for (;;) {
        unsigned char byte = (unsigned char)scan->text[scan->at];
        if (byte == '"') {
            scan->at++;
            return true;
        }
        if (byte == '\n' || byte == 0) {
            return syntax_error(scan, start, "this string has no closing quote on its line");
        }
        if (byte < ' ') {
            return syntax_error(scan, scan->at,
                                "a string cannot hold a control character; a tab is \\t");
        }
        if (byte != '\\') {
            scan->at++;
        } else if (!skip_escape(scan)) {
            return false;
        }
    }
}

static void note_loose_number(scanner *scan)
{
    const char *digits = scan->text + scan->at + (scan->text[scan->at] == '-');
    size_t whole = strspn(digits, "0123456789");
    if (whole > 1 && digits[0] == '0') {
        note_lenient(scan, scan->at, "strict JSON has no zeros before a number; write 20 for 020");
    } else if (digits[whole] == '.' && (whole == 0 || !is_digit(digits[whole + 1]))) {
        note_lenient(scan, scan->at,
                     "strict JSON has a digit on each side of a decimal point, as in 0.5");
    }
}

static bool skip_literal(scanner *scan)
{
    static const char *const words[] = {"true", "false", "null"};
    char *start = scan->text + scan->at;
    note_loose_number(scan);
    /* Real packs write .5, which cJSON refuses. It gets a stand-in, and the number is read anew. */
    if (start[0] == '.' && is_digit(start[1]) &&
        !memchr(start + 1, '.', strspn(start + 1, "0123456789") + 1)) {
        start[0] = '0';
    }
    size_t length = strcspn(start, " \t\n,:[]{}\"/");
    bool known = (is_digit(*start) || *start == '-') && strspn(start, "0123456789+-.eE") == length;
    for (size_t i = 0; i < WK_COUNT(words) && !known; i++) {
        known = length == strlen(words[i]) && strncmp(start, words[i], length) == 0;
    }
    if (!known) {
        return syntax_error(
            scan, scan->at,
            "expected a value: a number, true, false, null, or text in straight double "
            "quotes");
    }
    scan->at += (uint32_t)length;
    return true;
}

static char innermost(const scanner *scan)
{
    return scan->depth ? scan->text[scan->open[scan->depth - 1].offset] : '\0';
}

static bool scan_value(scanner *scan)
{
    if (scan->offsets->count == MAX_FILE_VALUES) {
        return past_limit(scan, "values in one file", MAX_FILE_VALUES);
    }
    value_offsets *offsets = wk_list_push(scan->work->plugin, scan->offsets, sizeof *offsets);
    *offsets = (value_offsets){scan->key, scan->at};
    scan->key = 0;
    char first = scan->text[scan->at];
    if (first != '{' && first != '[') {
        scan->wanted = WANT_COMMA;
        return first == '"' ? skip_string(scan) : skip_literal(scan);
    }
    if (scan->depth == MAX_NESTING) {
        return past_limit(scan, "levels of nesting", MAX_NESTING);
    }
    scan->open[scan->depth++] = (open_bracket){scan->at++, 0};
    scan->wanted = first == '{' ? WANT_KEY : WANT_VALUE;
    return true;
}

static bool scan_key(scanner *scan)
{
    if (scan->text[scan->at] != '"') {
        return syntax_error(scan, scan->at, "expected a key in straight double quotes");
    }
    if (++scan->open[scan->depth - 1].members > MAX_OBJECT_KEYS) {
        return past_limit(scan, "keys in one object", MAX_OBJECT_KEYS);
    }
    scan->key = scan->at;
    scan->wanted = WANT_COLON;
    return skip_string(scan);
}

static bool report_unclosed(scanner *scan)
{
    uint32_t line = place_at(scan->work, scan->open[scan->depth - 1].offset).line;
    char opening = innermost(scan);
    return note_at(scan->work, WK_ERROR, scan->text[scan->at] ? scan->at : scan->value_end,
                   "bad-json", "expected %c to close the %c of line %u", opening == '{' ? '}' : ']',
                   opening, line);
}

static bool scan_closing(scanner *scan)
{
    if (innermost(scan) != (scan->text[scan->at] == '}' ? '{' : '[')) {
        return report_unclosed(scan);
    }
    if (scan->comma) {
        blank(scan, scan->comma, scan->comma + 1, "strict JSON has no trailing commas");
    }
    scan->depth--;
    scan->at++;
    scan->wanted = WANT_COMMA;
    return true;
}

static bool scan_separator(scanner *scan)
{
    char found = scan->text[scan->at];
    if (scan->depth == 0) {
        return syntax_error(scan, scan->at, "the file goes on after its last closing bracket");
    }
    if (scan->wanted == WANT_COLON && found != ':') {
        return syntax_error(scan, scan->at, "expected a colon after the key");
    }
    if (scan->wanted == WANT_COMMA && found == ':' && innermost(scan) == '[') {
        return report_unclosed(scan);
    }
    if (scan->wanted == WANT_COMMA && found != ',') {
        return syntax_error(scan, scan->value_end, "expected a comma here");
    }
    scan->wanted = found == ',' && innermost(scan) == '{' ? WANT_KEY : WANT_VALUE;
    scan->at++;
    return true;
}

static bool scan_token(scanner *scan)
{
    char first = scan->text[scan->at];
    if ((first == '}' || first == ']') && scan->depth && !scan->key) {
        return scan_closing(scan);
    }
    if (scan->wanted == WANT_VALUE) {
        return scan_value(scan);
    }
    return scan->wanted == WANT_KEY ? scan_key(scan) : scan_separator(scan);
}

bool scan_text(parsing *work, char *text, wk_list *offsets)
{
    scanner scan = {.work = work, .text = text, .offsets = offsets};
    while (text[scan.at]) {
        uint32_t start = scan.at;
        char first = text[start];
        if (first == ' ' || first == '\n' || first == '\t') {
            scan.at++;
        } else if (first == '/' && (text[start + 1] == '/' || text[start + 1] == '*')) {
            if (!skip_comment(&scan)) {
                return false;
            }
        } else if (scan_token(&scan)) {
            scan.comma = first == ',' ? start : 0;
            scan.value_end = scan.at;
        } else {
            return false;
        }
    }
    if (scan.depth) {
        return report_unclosed(&scan);
    }
    return offsets->count > 0 ||
           syntax_error(&scan, 0, "the file is empty; expected an object in { }");
}
