/* Opening and closing the files of results, and escaping what goes into them. */
#include "output.h"

#include <errno.h>
#include <support/files.h>
#include <support/text.h>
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
    unsigned char lead = (unsigned char)*text;
    if (lead < 0x80) {
        return lead >= ' ' && lead != 0x7F;
    }
    size_t length = strnlen(text, 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0));
    bool is_control = lead == 0xC2 && (unsigned char)text[1] < 0xA0;
    bool barred_in_xml = !strncmp(text, "\xEF\xBF\xBE", 3) || !strncmp(text, "\xEF\xBF\xBF", 3);
    return !is_control && !barred_in_xml && utf8_span(text, length) == length ? length : 0;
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
