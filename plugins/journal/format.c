#include "format.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LONGEST_HEAD = 64 };

static const char *const kind_words[RECORD_KIND_COUNT] = {
    [RECORD_HEADER] = "wildkin-journal",
    [RECORD_BLOB] = "blob",
    [RECORD_SETTING] = "setting",
    [RECORD_INPUT] = "input",
    [RECORD_SHIPPED] = "shipped",
    [RECORD_MOD] = "mod",
    [RECORD_PART] = "part",
    [RECORD_BEGIN] = "begin",
    [RECORD_LOAD] = "load",
    [RECORD_UNLOAD] = "unload",
    [RECORD_REFRESH] = "refresh",
    [RECORD_RESTORE] = "restore",
    [RECORD_COMMAND] = "command",
    [RECORD_REMOTE_COMMAND] = "remote",
    [RECORD_HASH] = "hash",
    [RECORD_END] = "end",
};

static size_t write_with_prefix(FILE *out, journal_record written, const char *prefix)
{
    int head = fprintf(out, "%s %" PRIu64 " %zu %s", kind_words[written.kind], written.tick,
                       strlen(prefix) + written.size, prefix);
    if (written.size > 0) {
        fwrite(written.text, 1, written.size, out);
    }
    fputc('\n', out);
    return (size_t)(head > 0 ? head : 0) + written.size + 1;
}

size_t write_record(FILE *out, journal_record written)
{
    return write_with_prefix(out, written, "");
}

size_t write_keyed_record(FILE *out, journal_record written, uint64_t key)
{
    char prefix[KEY_DIGITS + 2];
    snprintf(prefix, sizeof prefix, "%016" PRIx64 " ", key);
    return write_with_prefix(out, written, prefix);
}

/* Reads digits and the space after them. */
static bool take_number(char **at, int base, uint64_t *number)
{
    char *start = *at;
    size_t digits = strspn(start, base == 16 ? "0123456789abcdef" : "0123456789");
    *number = strtoull(start, NULL, base);
    *at += digits + (start[digits] == ' ');
    return digits > 0 && start[digits] == ' ';
}

static bool take_kind(char **at, record_kind *kind)
{
    size_t length = strcspn(*at, " ");
    for (*kind = 0; *kind < RECORD_KIND_COUNT && (*at)[length] == ' '; ++*kind) {
        if (strlen(kind_words[*kind]) == length && strncmp(*at, kind_words[*kind], length) == 0) {
            *at += length + 1;
            return true;
        }
    }
    return false;
}

reading read_record(const char **at, const char *end, journal_record *found)
{
    size_t left = (size_t)(end - *at);
    char head[LONGEST_HEAD + 1] = "";
    memcpy(head, *at, left < LONGEST_HEAD ? left : LONGEST_HEAD);
    char *cursor = head;
    uint64_t size;
    if (!take_kind(&cursor, &found->kind) || !take_number(&cursor, 10, &found->tick) ||
        !take_number(&cursor, 10, &size)) {
        return memchr(*at, '\n', left) ? READ_DAMAGED : READ_CUT_SHORT;
    }
    found->text = *at + (cursor - head);
    found->size = size;
    if (size >= (size_t)(end - found->text)) {
        return READ_CUT_SHORT;
    }
    if (found->text[size] != '\n') {
        return READ_DAMAGED;
    }
    *at = found->text + size + 1;
    return READ_WHOLE;
}

bool take_key(journal_record *keyed, uint64_t *key)
{
    char digits[KEY_DIGITS + 2] = "";
    char *cursor = digits;
    if (keyed->size <= KEY_DIGITS) {
        return false;
    }
    memcpy(digits, keyed->text, KEY_DIGITS + 1);
    keyed->text += KEY_DIGITS + 1;
    keyed->size -= KEY_DIGITS + 1;
    return take_number(&cursor, 16, key);
}
