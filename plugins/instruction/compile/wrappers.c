/* The callbacks that a mod's wrapper leaves out, which go to the element beneath it. */
#include "compile/kinds.h"

#include <wildkin/types.h>

static bool pass_on_ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    return wk_action_ready(npc, wk_wrapped(config), info);
}

static void pass_on_start(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    wk_motion_start(npc, wk_wrapped(config), info);
}

static void pass_on_stop(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    (void)state;
    wk_motion_stop(npc, wk_wrapped(config), reason);
}

void complete_wrapper(builder *build, family of, element *wrapper)
{
    wrapper->provides |= provided_by(wk_wrapped(wrapper->base.config));
    wrapper->exact_info = element_of(wk_wrapped(wrapper->base.config))->exact_info;
    if (of == ACTION) {
        wk_action *type = memcpy(NEW(build, wk_action), wrapper->type, sizeof *type);
        type->ready = type->ready ? type->ready : pass_on_ready;
        wrapper->type = type;
    } else if (of == MOTION) {
        wk_motion *type = memcpy(NEW(build, wk_motion), wrapper->type, sizeof *type);
        type->start = type->start ? type->start : pass_on_start;
        type->stop = type->stop ? type->stop : pass_on_stop;
        wrapper->type = type;
    }
}
