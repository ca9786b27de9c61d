/* The input is lines of commands for a busy world. Those that name files, load code or open
 * connections are left out. One that is refused must change nothing. */
#include "fuzz.h"

#include "commands/commands.h"

#include <stdlib.h>
#include <support/words.h>

/* Naming what may run keeps a new plugin's commands out until someone has looked at them. */
#define HARMLESS_PLUGINS "world|instruction|npc|movement|combat|flock|spawning|scenario"
#define HARMLESS_COMMANDS "help|step|get|events|hash|stats"

enum { MOST_LINES = 24 };

static wk_host *host;
static saved_world busy;

void set_up(void)
{
    host = open_busy_world();
    save_world(host, &busy);
}

static const wk_entry *command_of(const char *line)
{
    wk_arena *arena = arena_create();
    wk_list words = {0};
    buffer problem = {0};
    uint32_t used;
    split_words(line, arena, &words);
    const wk_entry *entry = words.count ? find_by_words(host->generation, "command", words.items,
                                                        words.count, &used, &problem)
                                        : NULL;
    buffer_free(&problem);
    list_free(&words);
    arena_destroy(arena);
    return entry;
}

static void run_line(const char *line)
{
    const wk_entry *entry = command_of(line);
    if (!entry || (find_choice(HARMLESS_PLUGINS, entry->owner->name) < 0 &&
                   find_choice(HARMLESS_COMMANDS, entry->name) < 0)) {
        return;
    }
    /* These rightly run for as long as they are told, so they are read and then refused a tick. */
    bool steps = find_choice("step|expect", entry->name) >= 0;
    host->ticking = steps;
    uint64_t before = hash_of_world(host);
    require(run(host, "%s", line) || hash_of_world(host) == before, line);
    host->ticking = false;
    if (steps) {
        run(host, "step 2");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    require(restore_world(host, &busy), "the busy world was refused");
    char *text = text_from(bytes, size);
    char *rest = text;
    for (int i = 0; rest && i < MOST_LINES; i++) {
        run_line(strsep(&rest, "\n"));
    }
    free(text);
    exercise(host, 3);
    require_round_trip(host);
    return 0;
}
