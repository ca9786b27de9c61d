/* Running commands, and the host's own. */
#ifndef HOST_COMMANDS_H
#define HOST_COMMANDS_H

#include "core.h"

enum { LONGEST_COMMAND = 64 * 1024, LONGEST_LOCAL_COMMAND = WK_LONGEST_LINE };

typedef struct command_result {
    bool ok;
    const char *json; /* lasts until the next command; NULL for a blank line, a comment, or a
                       * command that must wait for another to end */
} command_result;

/* `place`, such as "start.txt:3", is put before an error; it may be NULL. The error is also left
 * in `host->failure`. */
command_result command_run(wk_host *host, const char *line, const char *place);

/* The entry of a registry that the first word or two name, and how many words that took. If there
 * is none, `problem` says so, with the nearest. */
const wk_entry *find_by_words(const generation *current, const char *registry_name,
                              char *const *words, uint32_t count, uint32_t *used, buffer *problem);

void run_reporters(const generation *current, const char *topic, wk_entity entity, wk_reply *reply);

wk_status add_host_commands(wk_plugin *self);
void put_description(wk_plugin *caller, wk_entity entity, wk_reply *reply);
void pause_clock(wk_plugin *caller);
void add_plugin_commands(wk_plugin *self);

#endif
