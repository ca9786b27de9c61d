/* Walks a template's folder, and writes each file with its blanks filled in. */
#include "template.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/files.h>
#include <sys/stat.h>
#include <wildkin/memory.h>

static const blank *blank_at(const char *text, const blank *blanks)
{
    for (; blanks->mark; blanks++) {
        if (strncmp(text, blanks->mark, strlen(blanks->mark)) == 0) {
            return blanks;
        }
    }
    return NULL;
}

static const char *fill_in(wk_plugin *plugin, const char *text, const blank *blanks)
{
    const char *filled = "";
    const char *rest = text;
    while (*text) {
        const blank *found = blank_at(text, blanks);
        if (!found) {
            text++;
            continue;
        }
        filled = wk_format(plugin, plugin->arena, "%s%.*s%s", filled, (int)(text - rest), rest,
                           found->value);
        text += strlen(found->mark);
        rest = text;
    }
    return wk_format(plugin, plugin->arena, "%s%s", filled, rest);
}

static wk_status cannot(wk_plugin *plugin, const char *verb, const char *path)
{
    return wk_fail(plugin, "cannot %s %s: %s", verb, path, strerror(errno));
}

static wk_status make_folders(wk_plugin *plugin, const char *path)
{
    char *folder = wk_format(plugin, plugin->arena, "%s/", path);
    return make_parent_folders(folder, ACCESSPERMS) ? WK_OK : cannot(plugin, "make", path);
}

static wk_status copy_file(wk_plugin *plugin, const char *source, const char *target,
                           const blank *blanks)
{
    FILE *input = fopen(source, "re");
    if (!input) {
        return cannot(plugin, "read", source);
    }
    FILE *output = fopen(target, "wxe");
    if (!output) {
        /* The folder may have held hidden files, such as an editor's settings. Those stay. */
        wk_status status = errno == EEXIST ? WK_OK : cannot(plugin, "write", target);
        fclose(input);
        return status;
    }
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, input) > 0) {
        fputs(fill_in(plugin, line, blanks), output);
    }
    free(line);
    fclose(input);
    bool written = !ferror(output);
    return fclose(output) == 0 && written ? WK_OK : cannot(plugin, "write", target);
}

wk_status copy_template(wk_plugin *plugin, const char *template_name, const char *target,
                        const blank *blanks)
{
    char *root =
        wk_format(plugin, plugin->arena, "%s/templates/%s", wk_data_folder(plugin), template_name);
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL);
    if (!walk) {
        return cannot(plugin, "read", root);
    }
    wk_status status = WK_OK;
    for (FTSENT *item = fts_read(walk); item && status == WK_OK; item = fts_read(walk)) {
        const char *path = wk_format(plugin, plugin->arena, "%s%s", target,
                                     fill_in(plugin, item->fts_path + strlen(root), blanks));
        if (item->fts_info == FTS_D) {
            status = make_folders(plugin, path);
        } else if (item->fts_info != FTS_DP) {
            status = copy_file(plugin, item->fts_path, path, blanks);
        }
    }
    fts_close(walk);
    return status;
}
