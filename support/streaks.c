/* Tells the first of a run of ticks from the rest. */
#include <support/streaks.h>

const wk_field streak_fields[1] = {
    WK_INT(streak, next_tick, "next_tick", .tick = true, .fallback = -1,
           .help = "The tick in which running again would be a repeat."),
};

bool begins_streak(const wk_npc *npc, streak *state)
{
    uint32_t tick = (uint32_t)wk_plugin_of(npc)->clock->tick;
    uint32_t expected = (uint32_t)state->next_tick;
    state->next_tick = (int32_t)(tick + 1);
    return expected != tick && expected != tick + 1;
}

wk_progress run_once_a_streak(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)config;
    if (begins_streak(npc, state)) {
        wk_apply_later(npc, info);
    }
    return WK_DONE;
}
