/* Pointing an operator to the line that gave a setting. Since 1.1.
 * In both calls `value` is as wk_read_settings gave it, and picks one item of a list. A `key` or a
 * `value` that is NULL stands for any. */
#ifndef WILDKIN_SERVER_SETTINGS_H
#define WILDKIN_SERVER_SETTINGS_H

#include <wildkin/plugin.h>

/* Such as "wildkin.ini:7" or "command line", to begin a warning with; "" if it was not written. It
 * lasts until the next command. [serial] */
static inline const char *wk_setting_place(wk_plugin *plugin, const char *section, const char *key,
                                           const char *value)
{
    return plugin->host->setting_place(plugin, section, key, value);
}

/* After wk_fail: if that setting was written, puts its place before the reason, and has the failure
 * count as wrong usage, which another try cannot mend. Returns WK_FAILED. [serial] */
static inline wk_status wk_blame_setting(wk_plugin *plugin, const char *section, const char *key,
                                         const char *value)
{
    return plugin->host->blame_setting(plugin, section, key, value);
}

#endif
