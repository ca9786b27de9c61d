/* `wildkin check`: reading every file of some packs, and what that tells of the packs beneath. */
#ifndef ASSETS_CHECK_CHECK_H
#define ASSETS_CHECK_CHECK_H

#include "check/findings.h"

#include <wildkin/server/tool.h>

/* tool.c */
wk_status add_check_tool(wk_plugin *plugin);
/* Appends the settings of a world that checks this pack. Fails as read_pack_ini does. */
wk_status add_check_settings(wk_plugin *plugin, const char *location, wk_list *settings);
/* Opens a world that checks these packs, as their wildkin.ini says; NULL as wk_guest_open does. */
wk_host *open_check_world(wk_plugin *plugin, const wk_list *packs);

/* Appends "key=value" to a list of texts, for wk_guest_open. */
void add_setting(wk_plugin *plugin, wk_list *settings, const char *key, const char *value);

/* pack_ini.c: appends "section.key=value" for what the wildkin.ini of the pack at or around
 * `location` may set. A bad file fails as wk_fail does. */
wk_status read_pack_ini(wk_plugin *plugin, const char *location, wk_list *settings);

/* files.c */
typedef struct file_check {
    const char *id;
    wk_verdict verdict; /* WK_VERDICT_UNLISTED for all but roles */
    file_usage usage;   /* its errors are the caller's to free */
} file_check;

file_check check_file(assets_instance *self, asset_table *from, pack_file *file);
/* Reads every file that is marked as checked. Nothing is grouped or left out yet. */
findings check_packs(assets_instance *self, bool portable);
/* Likewise for one file; with a NULL table, only what is known already. */
findings check_one_file(assets_instance *self, asset_table *from, pack_file *file);
void depend_on(wk_reader *reader, const wk_entry *kind, const wk_json *id, wk_level level);

/* beneath.c */
/* The files of other packs that use something which the checked ones change, and have errors. */
wk_list find_broken_beneath(assets_instance *self);
/* Adds those that were sound before, and why they no longer are. It frees the list. */
void blame_for_beneath(assets_instance *self, wk_list *broken, findings *found);

/* baseline.c. Both fail as wk_fail does. */
wk_status apply_baseline(wk_plugin *plugin, const char *path, findings *found);
wk_status write_baseline(wk_plugin *plugin, const char *path, const findings *found);

/* client_names.c */
/* While the packs are open. It does nothing for a server. */
void index_client_names(assets_instance *self, loading *load);
void check_client_name(wk_reader *reader, int kind, const wk_json *written);

/* new_types.c */
void add_types_tool(wk_plugin *plugin);

/* codes.c */
void add_codes_tool(wk_plugin *plugin);
/* Whether equal messages with this code have one cause, wherever they stand. */
bool has_one_cause(const char *code);

#endif
