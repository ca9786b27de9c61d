/* Opening and closing the files of results, and escaping what goes into them. */
#include "output.h"

#include <errno.h>
#include <support/escape.h>
#include <support/files.h>
#include <sys/stat.h>
#include <wildkin/memory.h>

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

static void write_as(FILE *out, void (*append)(buffer *, const char *), const char *text)
{
    buffer escaped = {0};
    append(&escaped, text);
    fputs(buffer_text(&escaped), out);
    buffer_free(&escaped);
}

void write_plain(FILE *out, const char *text)
{
    write_as(out, append_printable, text);
}

void write_xml(FILE *out, const char *text)
{
    write_as(out, append_xml, text);
}
