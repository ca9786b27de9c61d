/* Opening and closing the files of results, and escaping what goes into them. */
#include "output.h"

#include <errno.h>
#include <support/files.h>
#include <sys/stat.h>
#include <wildkin/memory.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

FILE *open_output(wk_plugin *plugin, const char *path)
{
    FILE *out = make_parent_folders(path, 0777) ? fopen(path, "w") : NULL;
    if (!out) {
        wk_fail(plugin, "cannot write %s: %s", path, strerror(errno));
    }
    return out;
}

wk_status close_output(wk_plugin *plugin, FILE *out, const char *path)
{
    bool failed = ferror(out);
    failed |= fclose(out) != 0;
    return failed ? wk_fail(plugin, "cannot write %s: %s", path, strerror(errno)) : WK_OK;
}

/* The length of the printable UTF-8 character at the start of the text; zero if there is none. */
static size_t printable_length(const char *text)
{
    static const unsigned long smallest[] = {0, ' ', 0xA0, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return bytes[0] >= ' ' && bytes[0] != 0x7F;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    unsigned long code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    return code >= smallest[length] && code <= 0x10FFFF && !reserved ? length : 0;
}

static const char *write_character(FILE *out, const char *text)
{
    size_t length = printable_length(text);
    if (length == 0) {
        fputs(*text == '\t' ? " " : REPLACEMENT_CHARACTER, out);
        return text + 1;
    }
    fwrite(text, 1, length, out);
    return text + length;
}

void write_plain(FILE *out, const char *text)
{
    while (*text) {
        text = write_character(out, text);
    }
}

void write_xml(FILE *out, const char *text)
{
    static const char special[] = "&<>\"\n";
    static const char *const written_as[] = {"&amp;", "&lt;", "&gt;", "&quot;", "\n"};
    while (*text) {
        const char *found = strchr(special, *text);
        if (found) {
            fputs(written_as[found - special], out);
            text++;
        } else {
            text = write_character(out, text);
        }
    }
}
