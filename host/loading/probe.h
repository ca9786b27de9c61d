/* Has the probe program load a library first, so that one which cannot be loaded and unloaded in
 * safety takes only the probe down. */
#ifndef HOST_PROBE_H
#define HOST_PROBE_H

#include <support/containers.h>

#include <wildkin/plugin.h>

/* The probe writes its verdict here, where a plugin's own output cannot mix with it: this word,
 * or what is wrong. */
#define VERDICT_DESCRIPTOR 3
#define VERDICT_PASSED "passed"

/* Reads all that the host will read before the guard is up. Gives NULL, or what is wrong. */
static inline const char *find_flaw_in_info(const wk_plugin_info *info)
{
    if (!info || info->size < offsetof(wk_plugin_info, ready) || !info->start) {
        return "has no .size or no .start in its WK_PLUGIN";
    }
    const char *name = info->name;
    if (!name || !name[0] || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")]) {
        return "needs a .name of lower-case letters, digits and underscores in its WK_PLUGIN";
    }
    return info->version && info->version[0] ? NULL : "has no .version in its WK_PLUGIN";
}

/* Waits for the verdict, while a world in real time goes on ticking; so no plugin's frame may be on
 * the stack. On refusal, `problem` gets words that follow the file's name. */
bool passes_probe(wk_host *host, const char *path, buffer *problem);

#endif
