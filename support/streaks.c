/* Tells the first of a run of ticks from the rest. */
#include <support/streaks.h>
#include <support/ticks.h>
#include <wildkin/instruction/composite.h>
#include <wildkin/instruction/places.h>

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

const wk_field staged_fields[2] = {
    WK_INT(staged_state, streak.next_tick, "next_tick", .tick = true, .fallback = -1,
           .help = "The tick in which running again would be a repeat."),
    WK_INT(staged_state, ticks_left, "ticks_left", .help = "Of its Delay."),
};

void build_staged(wk_reader *reader, void *config)
{
    const staging *stage = config;
    wk_need(reader, stage->at_sensor ? WK_ANYWHERE : 0);
    if (stage->delay.max > 0) {
        wk_rewind_on_reset(reader);
    }
}

wk_progress run_staged(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const staging *stage = config;
    staged_state *wait = state;
    if (stage->delay.max > 0 && wait->ticks_left <= 0) {
        wait->ticks_left = nonzero_ticks(wk_random_in(wk_npc_random(npc), stage->delay));
    } else if (wait->ticks_left > 0) {
        wait->ticks_left--;
    }
    if (wait->ticks_left > 0) {
        WK_FOUND(npc, "%.3g s to go", wait->ticks_left * WK_TICK_SECONDS);
        return WK_RUNNING;
    }
    wk_spot single = {0, npc->body->position};
    wk_list places =
        stage->at_sensor ? wk_places_found(npc, info, &single) : (wk_list){&single, 1, 0};
    for (uint32_t i = 0; i < places.count; i++) {
        wk_spot place = WK_ITEMS(wk_spot, places)[i];
        wk_apply_later(npc, &(wk_info){.entity = stage->at_sensor ? place.entity : info->entity,
                                       .position = place.position});
    }
    return WK_DONE;
}

wk_progress run_staged_once_a_streak(wk_npc *npc, const void *config, void *state,
                                     const wk_info *info)
{
    const staging *stage = config;
    bool plain = stage->delay.max == 0 && !stage->at_sensor;
    return plain ? run_once_a_streak(npc, config, state, info)
                 : run_staged(npc, config, state, info);
}
