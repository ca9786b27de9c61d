#include <support/escape.h>

#include <support/text.h>

static bool needs_escape(unsigned char byte)
{
    return byte < ' ' || byte == 0x7F || byte == '"' || byte == '\\';
}

static void append_escaped(buffer *json, const char *text, size_t size)
{
    size_t plain = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (!needs_escape(byte)) {
            continue;
        }
        buffer_append(json, text + plain, i - plain);
        plain = i + 1;
        if (byte == '"' || byte == '\\' || byte == '\n') {
            buffer_format(json, "\\%c", byte == '\n' ? 'n' : byte);
        } else {
            buffer_format(json, "\\u%04x", byte);
        }
    }
    buffer_append(json, text + plain, size - plain);
}

void append_json_string(buffer *json, const char *text)
{
    buffer_add(json, "\"");
    for (const char *end = text + strlen(text); text < end;) {
        size_t span = utf8_span(text, (size_t)(end - text));
        append_escaped(json, text, span);
        text += span;
        if (text < end) {
            buffer_add(json, "\\ufffd");
            text++;
        }
    }
    buffer_add(json, "\"");
}

void append_plain(buffer *line, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_c1_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        if (is_c1_control) {
            buffer_format(line, "\\u%04x", *++at);
        } else if (*at < ' ' || *at == 0x7F) {
            buffer_format(line, "\\x%02x", *at);
        } else {
            buffer_append(line, at, 1);
        }
    }
}
