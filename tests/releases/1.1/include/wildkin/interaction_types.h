/* New types of interaction for the `combat` plugin. A plugin that only adds one need not depend on
 * `combat`; to call on it, include <wildkin/combat.h>. */
#ifndef WILDKIN_INTERACTION_TYPES_H
#define WILDKIN_INTERACTION_TYPES_H

#include <wildkin/npc.h>

typedef struct wk_combat wk_combat;

/* One interaction, running. It is valid during the call only. */
typedef struct wk_use {
    wk_combat *combat;
    wk_entity user;   /* the attacker, who may be gone by the time its projectile lands */
    wk_entity target; /* whom a hit shape or projectile touched; zero outside such a branch */
    wk_vec3 position; /* the user's feet, or the projectile */
    double yaw;
    wk_random *random;
    int32_t ticks;     /* since it began */
    int32_t run_ticks; /* its "RunTime" */
    double *memory;    /* one number that it keeps from call to call; zero at first */
} wk_use;

typedef enum wk_outcome {
    WK_GO_NEXT,   /* once its "RunTime" is over and all that it called has ended */
    WK_GO_FAILED, /* likewise */
    WK_GO_ON      /* call it again: when all that it called has ended, or else in the next tick */
} wk_outcome;

/* A "Type" of interaction. `config` lists its attributes but "RunTime", "Next" and "Failed". */
typedef struct wk_interaction_type {
    WK_ELEMENT_MEMBERS;
    /* Serial, so it may change anything; but it must not remove the user: see wk_despawn. */
    wk_outcome (*run)(wk_plugin *plugin, wk_use *use, const void *config);
} wk_interaction_type;

#define WK_ADD_INTERACTION(plugin, ...)                                                            \
    WK_ADD_ENTRY(plugin, "Interaction", wk_interaction_type, __VA_ARGS__)

/* For a wrapper (types.h), in its `run`: runs the interaction beneath it. That fails if its plugin
 * has faulted. Since 1.1. [serial] */
static inline wk_outcome wk_run_wrapped(wk_plugin *plugin, wk_use *use, const wk_element *inner)
{
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    if (!wk_enter(thread, inner->entry, "run")) {
        return WK_GO_FAILED;
    }
    wk_outcome outcome = ((const wk_interaction_type *)inner->entry->descriptor)
                             ->run(inner->entry->owner, use, inner->config);
    wk_leave(thread, outer);
    return outcome;
}

#endif
