/* The ini sections that have been declared, and the settings that fit none of them. */
#ifndef HOST_SECTIONS_H
#define HOST_SECTIONS_H

#include "settings.h"

#include <wildkin/host.h>

/* Fills `wanted->values` and notes the section in `sections`, with memory from `arena`. These two
 * fail as host_fail does. */
wk_status host_read_section(wk_host *host, wk_arena *arena, wk_list *sections,
                            const section *wanted);
wk_status host_read_own_settings(wk_host *host);

/* Appends every section that the host, its program or a running plugin has read. Several readers
 * may each have some keys of one name. */
void host_list_sections(const wk_host *host, wk_list *sections);

/* The field that reads the setting, and its section; NULL when none of these does. */
const wk_field *find_setting_field(const wk_list *sections, const setting *written,
                                   const section **reader);
bool needs_restart(const section *known, const char *key);

/* Puts the setting's place before the reason for the failure, and makes that a setting's. */
wk_status host_blame_setting(wk_host *host, const char *section_name, const char *key,
                             const char *value);
void settings_log_warnings(wk_host *host, setting_list *read);
void host_warn_of_unknown_settings(wk_host *host);

#endif
