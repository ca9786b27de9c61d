/* Users' text, written so that it stays text. */
#ifndef SUPPORT_ESCAPE_H
#define SUPPORT_ESCAPE_H

#include <support/containers.h>

/* Appends `text` in quotes, as valid JSON and valid UTF-8. */
void append_json_string(buffer *json, const char *text);

/* Control characters are written as escapes, so that text cannot drive a terminal. */
void append_plain(buffer *line, const char *text);

/* Control characters, and bytes that are not UTF-8, come out as U+FFFD. */
void append_printable(buffer *out, const char *text);
/* The same, for XML content and attributes. Line breaks are kept. */
void append_xml(buffer *out, const char *text);

#endif
