/* Writing results, in which users' text must stay text. */
#ifndef SCENARIO_OUTPUT_H
#define SCENARIO_OUTPUT_H

#include <stdio.h>
#include <wildkin/plugin.h>

/* Opens a file for writing, making the folders on the way. Both fail as wk_fail does. */
FILE *open_output(wk_plugin *plugin, const char *path);
wk_status close_output(wk_plugin *plugin, FILE *out, const char *path);

/* Control characters, and bytes that are not UTF-8, come out as U+FFFD. */
void write_plain(FILE *out, const char *text);
/* The same, for XML content and attributes. Line breaks are kept. */
void write_xml(FILE *out, const char *text);

#endif
