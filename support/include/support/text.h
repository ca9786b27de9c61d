/* Bytes as text, and text as numbers. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct decoded_text {
    char *text; /* ends in a NUL; free it */
    size_t length;
    bool utf16;
    bool complete; /* if not, `text` is what came before a NUL or a broken UTF-16 character */
} decoded_text;

/* Converts UTF-16 to UTF-8, drops a byte order mark, and ends every line with a line feed. Other
 * bytes pass as they are, since a reader may not mind them in a comment: see utf8_span. */
decoded_text text_decode(const void *bytes, size_t size);

/* The same for a file of at most `limit` bytes. Free the result. NULL comes with a `problem`,
 * and with errno: EFBIG beyond the limit, and EILSEQ for what is not text. */
char *text_read_file(const char *path, size_t limit, const char **problem);

/* How many of the bytes, from the first, are well-formed UTF-8. */
size_t utf8_span(const char *bytes, size_t size);
bool is_utf8(const char *text);

/* Reads a number without a sign, with a decimal point in any locale, and moves past it. */
bool scan_decimal(const char **cursor, double *number);

#endif
