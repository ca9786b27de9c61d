#include <support/text.h>

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static char *resized(char *memory, size_t size)
{
    char *larger = realloc(memory, size);
    if (!larger) {
        fputs("wildkin: out of memory\n", stderr);
        abort();
    }
    return larger;
}

/* Converts as much as is well-formed and fits, and gives how many bytes that was. */
static size_t convert(const char *from, const char *to, const char *bytes, size_t size, char **out,
                      size_t room)
{
    iconv_t converter = iconv_open(to, from);
    size_t left = size;
    if ((intptr_t)converter != -1) {
        iconv(converter, (char **)&bytes, &left, out, &room);
        iconv_close(converter);
    }
    return size - left;
}

/* To UTF-16, which has no way to hold a surrogate or a code beyond Unicode's last. */
size_t utf8_span(const char *bytes, size_t size)
{
    size_t ascii = 0;
    while (ascii < size && (unsigned char)bytes[ascii] < 0x80) {
        ascii++;
    }
    size_t rest = size - ascii;
    if (rest == 0) {
        return size;
    }
    char *scratch = resized(NULL, 2 * rest);
    size_t span = convert("UTF-8", "UTF-16LE", bytes + ascii, rest, &(char *){scratch}, 2 * rest);
    free(scratch);
    return ascii + span;
}

bool is_utf8(const char *text)
{
    size_t size = strlen(text);
    return utf8_span(text, size) == size;
}

/* All our formats begin with a mark or with ASCII, whose other half in UTF-16 is zero. */
static const char *utf16_order(const char *bytes, size_t size)
{
    if (size < 2) {
        return NULL;
    }
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])) {
        return "UTF-16LE";
    }
    return memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1]) ? "UTF-16BE" : NULL;
}

/* Gives the new length. */
static size_t unify_line_ends(char *text)
{
    size_t length = 0;
    size_t mark = strlen(BYTE_ORDER_MARK);
    for (const char *at = strncmp(text, BYTE_ORDER_MARK, mark) ? text : text + mark; *at; at++) {
        if (*at != '\r' || at[1] != '\n') {
            text[length++] = (char)(*at == '\r' ? '\n' : *at);
        }
    }
    text[length] = '\0';
    return length;
}

decoded_text text_decode(const void *bytes, size_t size)
{
    const char *order = utf16_order(bytes, size);
    size_t room = order ? size / 2 * 3 : size;
    decoded_text result = {.text = resized(NULL, room + 1), .utf16 = order != NULL};
    char *end = result.text;
    size_t used = size;
    if (order) {
        used = convert(order, "UTF-8", bytes, size, &end, room);
    } else if (size > 0) {
        end = mempcpy(end, bytes, size);
    }
    *end = '\0';
    result.complete = used == size && result.text + strlen(result.text) == end;
    result.length = unify_line_ends(result.text);
    return result;
}

/* The file may be a pipe, whose size is not known beforehand. */
static char *read_beyond(FILE *file, size_t limit, size_t *size)
{
    char *bytes = NULL;
    size_t capacity = 0;
    for (*size = 0; *size == capacity && *size <= limit;) {
        capacity = capacity < limit / 2 ? capacity * 2 + BUFSIZ : limit + 1;
        bytes = resized(bytes, capacity);
        *size += fread(bytes + *size, 1, capacity - *size, file);
    }
    return bytes;
}

char *text_read_file(const char *path, size_t limit, const char **problem)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        *problem = strerror(errno);
        return NULL;
    }
    size_t size;
    char *bytes = read_beyond(file, limit, &size);
    decoded_text read = {0};
    if (ferror(file)) {
        *problem = strerror(errno);
    } else if (size > limit) {
        *problem = "it is too large";
        errno = EFBIG;
    } else {
        read = text_decode(bytes, size);
        *problem = read.complete ? NULL : "it is not text; save it as UTF-8";
        errno = EILSEQ;
    }
    int reason = errno;
    fclose(file);
    free(bytes);
    if (!read.complete) {
        free(read.text);
    }
    errno = reason;
    return read.complete ? read.text : NULL;
}

bool scan_decimal(const char **cursor, double *number)
{
    char first = (*cursor)[**cursor == '.'];
    if (first < '0' || first > '9') {
        return false;
    }
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    *number = strtod_l(*cursor, &end, plain);
    freelocale(plain);
    *cursor = end;
    return true;
}
