/* A mod in three builds: the second differs from the first, and the third crashes. */
#include <wildkin/npc.h>

#ifndef BUILD
#define BUILD 1
#endif

typedef struct tally {
    int32_t first_build_ticks;
    int32_t second_build_ticks;
} tally;

static const wk_field tally_fields[] = {WK_INT(tally, first_build_ticks, "first"),
                                        WK_INT(tally, second_build_ticks, "second")};

static wk_progress count(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)npc, (void)config, (void)info;
    tally *counts = state;
    counts->first_build_ticks += BUILD == 1;
    counts->second_build_ticks += BUILD == 2;
    if (BUILD == 3) {
        __builtin_trap();
    }
    return WK_DONE;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_ACTION(plugin, .name = "Tally", .help = "Counts ticks.", .extension = true,
                         .state = WK_LAYOUT(tally, tally_fields), .run = count);
}

WK_PLUGIN(.name = "luanti_tally", .version = "1.0.0", .needs = "npc", .start = start);
