/* Calling sensors and filters. */
#include "inspect/trace.h"
#include "run/run.h"

const wk_info no_info = {0};

static void settle_sensor(wk_npc *npc, const element *sensor)
{
    const wk_sensor *type = sensor->type;
    caller outer;
    set_bit(npc, sensor->latch);
    if (type->done && enter(npc, sensor, "done", &outer)) {
        type->done(npc, config_of(npc, sensor), wk_element_state(npc, &sensor->base));
        leave(npc, &outer);
    }
}

void settle_sensors(wk_npc *npc, uint32_t first)
{
    for (uint32_t i = first; i < npc->pass->owed_count; i++) {
        settle_sensor(npc, npc->pass->owed[i]);
    }
}

static uint32_t mark_matches(const wk_npc *npc)
{
    return npc->pass ? npc->pass->owed_count : 0;
}

/* The matches since `mark` no longer count. */
static void forget_matches(const wk_npc *npc, uint32_t mark)
{
    if (npc->pass) {
        npc->pass->owed_count = mark;
    }
}

/* A sensor that no instruction is waiting on, such as one in role keys, is settled at once. */
static void owe(wk_npc *npc, const element *sensor)
{
    if (npc->pass && npc->pass->owed_count < MAX_OWED) {
        npc->pass->owed[npc->pass->owed_count++] = sensor;
    } else {
        settle_sensor(npc, sensor);
    }
}

static bool call_sensor(wk_npc *npc, const element *sensor, wk_info *found)
{
    const wk_sensor *type = sensor->type;
    caller outer;
    if (!enter(npc, sensor, "matches", &outer)) {
        return false;
    }
    uint32_t mark = mark_matches(npc);
    bool matched =
        type->matches(npc, config_of(npc, sensor), wk_element_state(npc, &sensor->base), found);
    leave(npc, &outer);
    if (!matched) {
        forget_matches(npc, mark);
    } else if (!found->has && !sensor->exact_info) {
        found->has = sensor->provides;
    }
    return matched;
}

bool sense(wk_npc *npc, const wk_element *base, wk_info *found)
{
    const element *sensor = element_of(base);
    if (is_set(npc, sensor->latch)) {
        trace_outcome(npc, sensor, OUTCOME_SPENT);
        return false;
    }
    bool matched = sensor->is_quick && !npc->trace ? passes_quickly(npc->memory, &sensor->quick)
                                                   : call_sensor(npc, sensor, found);
    trace_outcome(npc, sensor, matched ? OUTCOME_MATCHED : OUTCOME_FAILED);
    if (matched && (sensor->latch.mask || ((const wk_sensor *)sensor->type)->done)) {
        owe(npc, sensor);
    }
    return matched;
}

bool filter_passes(wk_npc *npc, const wk_element *base, wk_entity candidate)
{
    const element *filter = element_of(base);
    const wk_filter *type = filter->type;
    caller outer;
    if (!enter(npc, filter, "passes", &outer)) {
        return false;
    }
    bool passed = type->passes(npc, base->config, wk_element_state(npc, base), candidate);
    leave(npc, &outer);
    trace_outcome(npc, filter, passed ? OUTCOME_MATCHED : OUTCOME_REFUSED);
    return passed;
}

bool filters_pass(wk_npc *npc, const wk_list *filters, wk_entity candidate)
{
    for (uint32_t i = 0; i < filters->count; i++) {
        if (!filter_passes(npc, WK_ITEMS(const wk_element *, *filters)[i], candidate)) {
            return false;
        }
    }
    return true;
}
