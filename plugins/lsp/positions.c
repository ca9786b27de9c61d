/* Between the protocol's positions and URIs, and offsets and paths. */
#include "lsp.h"

#include <ctype.h>
#include <stdlib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static size_t length_of_line_break(const char *text)
{
    return text[0] == '\r' && text[1] == '\n' ? 2 : 1;
}

static size_t start_of_line(const char *text, double line)
{
    size_t offset = 0;
    for (uint32_t passed = 0; passed < line && text[offset]; passed++) {
        offset += strcspn(text + offset, "\r\n");
        offset += text[offset] ? length_of_line_break(text + offset) : 0;
    }
    return offset;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static uint32_t code_units_of(char lead)
{
    return continues_character(lead) ? 0 : 1U + ((unsigned char)lead >= 0xF0);
}

/* Moves on by so many characters or code units, but not beyond the line. */
static size_t advance(const char *text, size_t offset, double count, bool in_code_units)
{
    for (uint32_t passed = 0; passed < count && !strchr("\r\n", text[offset]);) {
        passed += in_code_units ? code_units_of(text[offset]) : 1;
        do {
            offset++;
        } while (continues_character(text[offset]));
    }
    return offset;
}

size_t offset_of_position(const char *text, const cJSON *position)
{
    size_t start = start_of_line(text, cJSON_GetNumberValue(field_in(position, "line")));
    return advance(text, start, cJSON_GetNumberValue(field_in(position, "character")), true);
}

size_t offset_of_location(const char *text, wk_location where)
{
    size_t start = start_of_line(text, where.line - 1.0);
    start += start == 0 && strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    return advance(text, start, where.column - 1.0, false);
}

static void put_position(wk_reply *reply, const char *key, const char *text, size_t offset)
{
    uint32_t line = 0;
    uint32_t character = 0;
    for (size_t i = 0; i < offset; i++) {
        bool breaks = text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
        line += breaks;
        character = breaks ? 0 : character + code_units_of(text[i]);
    }
    wk_put_object(reply, key);
    wk_put_number(reply, "line", line);
    wk_put_number(reply, "character", character);
    wk_put_end(reply);
}

void put_range(wk_reply *reply, const char *key, const char *text, span range)
{
    wk_put_object(reply, key);
    put_position(reply, "start", text, range.start);
    put_position(reply, "end", text, range.end);
    wk_put_end(reply);
}

const char *path_of_uri(wk_arena *arena, const char *uri)
{
    if (!uri || strncmp(uri, "file:", strlen("file:")) != 0) {
        return NULL;
    }
    const char *rest = uri + strlen("file:");
    rest += strncmp(rest, "//", 2) == 0 ? 2 + strcspn(rest + 2, "/") : 0;
    char *path = arena_alloc(arena, strlen(rest) + 1);
    for (char *end = path; *rest; end++) {
        bool escaped =
            *rest == '%' && isxdigit((unsigned char)rest[1]) && isxdigit((unsigned char)rest[2]);
        *end = (char)(escaped ? strtol((char[]){rest[1], rest[2], 0}, NULL, 16) : *rest);
        rest += escaped ? 3 : 1;
    }
    return *path == '/' ? path : NULL;
}

const char *uri_of_path(wk_arena *arena, const char *path)
{
    buffer uri = {0};
    buffer_add(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        bool plain = *at < 0x80 && (isalnum(*at) || strchr("/-._~", *at));
        buffer_format(&uri, plain ? "%c" : "%%%02X", *at);
    }
    const char *kept = arena_string(arena, buffer_text(&uri));
    buffer_free(&uri);
    return kept;
}
