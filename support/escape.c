#include <support/escape.h>

#include <support/text.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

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

/* The length of the printable UTF-8 character at the start of the text; zero if there is none. */
static size_t printable_length(const char *text)
{
    unsigned char lead = (unsigned char)*text;
    if (lead < 0x80) {
        return lead >= ' ' && lead != 0x7F;
    }
    size_t length = strnlen(text, 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0));
    bool is_control = lead == 0xC2 && (unsigned char)text[1] < 0xA0;
    bool barred_in_xml = !strncmp(text, "\xEF\xBF\xBE", 3) || !strncmp(text, "\xEF\xBF\xBF", 3);
    return !is_control && !barred_in_xml && utf8_span(text, length) == length ? length : 0;
}

static const char *append_character(buffer *out, const char *text)
{
    size_t length = printable_length(text);
    if (length == 0) {
        buffer_add(out, *text == '\t' ? " " : REPLACEMENT_CHARACTER);
        return text + 1;
    }
    buffer_append(out, text, length);
    return text + length;
}

void append_printable(buffer *out, const char *text)
{
    while (*text) {
        text = append_character(out, text);
    }
}

void append_xml(buffer *out, const char *text)
{
    static const char special[] = "&<>\"\n";
    static const char *const written_as[] = {"&amp;", "&lt;", "&gt;", "&quot;", "\n"};
    while (*text) {
        const char *found = strchr(special, *text);
        if (found) {
            buffer_add(out, written_as[found - special]);
            text++;
        } else {
            text = append_character(out, text);
        }
    }
}
