/* Guests: further worlds that a plugin opens and drives itself, as `check`, `test` and `replay` do.
 * A guest has no operators, and ticks only when it is told to `step`.
 *
 * Once it is open, a guest may pass to a thread of the caller's own, and several may run at once.
 * That thread counts as the serial one for all of that guest's plugins, and for wk_guest_command,
 * wk_guest_plugin and wk_guest_reset. */
#ifndef WILDKIN_SERVER_GUESTS_H
#define WILDKIN_SERVER_GUESTS_H

#include <wildkin/server/snapshot.h>

/* Opens another host, paused, with this one's settings and then these, each "section.key=value".
 * Close it with wk_guest_close. On failure gives NULL, and the reason as wk_fail does. [serial] */
static inline wk_host *wk_guest_open(wk_plugin *plugin, const char *const *settings, uint32_t count)
{
    return plugin->host->guest_open(plugin, settings, count);
}

/* Runs a command there. The reply lasts until that host's next command; NULL for a blank line.
 * [serial] */
static inline const char *wk_guest_command(wk_plugin *plugin, wk_host *guest, const char *line)
{
    return plugin->host->guest_command(guest, line);
}

/* The caller's own counterpart there, or NULL. Any command may replace it, so ask again after each.
 * [serial] */
static inline wk_plugin *wk_guest_plugin(wk_plugin *plugin, wk_host *guest)
{
    return plugin->host->guest_plugin(guest, plugin->name);
}

/* Replaces the settings that the world was opened with. Its next change reads them. [serial] */
static inline void wk_guest_configure(wk_plugin *plugin, wk_host *guest,
                                      const char *const *settings, uint32_t count)
{
    plugin->host->guest_configure(guest, settings, count);
}

/* Runs a command that an observer has heard, without the ticks or the change that it leaves to the
 * host: those were heard apart. [serial] */
static inline void wk_guest_repeat(wk_plugin *plugin, wk_host *guest, const char *line,
                                   wk_sender sender)
{
    plugin->host->guest_repeat(guest, line, sender);
}

/* Runs a command for its effect. A refusal fails as wk_fail does. [serial] */
static inline wk_status wk_guest_run(wk_plugin *plugin, wk_host *guest, const char *line)
{
    return plugin->host->guest_run(plugin, guest, line);
}

/* Replaces the world's state with a snapshot's, or fails as wk_fail does. [serial] */
static inline wk_status wk_guest_restore(wk_plugin *plugin, wk_host *guest, const wk_part *parts,
                                         uint32_t count)
{
    return plugin->host->guest_restore(plugin, guest, parts, count);
}

/* Empties the world, as if it had just been opened with this seed. Its plugins start afresh, but
 * its packs are not read again, so this is far quicker. If a plugin refuses, nothing has changed.
 * Since 1.1. [serial] */
static inline wk_status wk_guest_reset(wk_plugin *plugin, wk_host *guest, uint64_t seed)
{
    return plugin->host->guest_reset(guest, seed);
}

/* Stops its plugins and frees it. [serial] */
static inline void wk_guest_close(wk_plugin *plugin, wk_host *guest)
{
    plugin->host->guest_close(guest);
}

#endif
