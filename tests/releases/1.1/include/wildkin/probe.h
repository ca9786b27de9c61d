/* The `probe` plugin's standard encounters, for other tools to watch. Since 1.1. */
#ifndef WILDKIN_PROBE_H
#define WILDKIN_PROBE_H

#include <wildkin/plugin.h>

typedef struct wk_probes wk_probes;

/* Private: call the wrappers. */
typedef struct wk_probes_table {
    const char *(*encounter_at)(uint32_t index);
    bool (*play)(wk_probes *, wk_host *guest, const char *role, uint32_t encounter);
} wk_probes_table;

struct wk_probes {
    const wk_probes_table *table; /* private */
};

/* It lasts until the caller stops. NULL, as for wk_service, unless the caller needs `probe`.
 * [serial] */
static inline wk_probes *wk_probe_service(wk_plugin *plugin)
{
    return (wk_probes *)wk_service(plugin, "probe", 1);
}

/* An encounter's name, such as "hit"; NULL past the end. [pure] */
static inline const char *wk_encounter_at(const wk_probes *probes, uint32_t index)
{
    return probes->table->encounter_at(index);
}

/* Plays one in an empty guest, on the thread that has that guest. The role's NPC is the first
 * entity. False if the role cannot be spawned, or has no such encounter. [serial] */
static inline bool wk_play_encounter(wk_probes *probes, wk_host *guest, const char *role,
                                     uint32_t encounter)
{
    return probes->table->play(probes, guest, role, encounter);
}

#endif
