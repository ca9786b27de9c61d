/* Reads a mod's folder or zip for the host. All of these fail as wk_fail does. */
#ifndef UNPACKER_UNPACKER_H
#define UNPACKER_UNPACKER_H

#include <wildkin/server/mods.h>

#define MANIFEST "manifest.json"

enum { MEGABYTE = 1024 * 1024, MOST_MEGABYTES = 256, MOST_FILES = 100000 };

wk_status refuse_size(wk_plugin *plugin);

/* Writes the job's archive from its folder: the manifest, the defaults, plugins/ and Server/. */
wk_status archive_folder(wk_plugin *plugin, const wk_unpacking *job);

/* Checks every entry of the job's archive, and writes the manifest, the defaults and the plugins
 * under its target. */
wk_status extract_archive(wk_plugin *plugin, const wk_unpacking *job);

#endif
