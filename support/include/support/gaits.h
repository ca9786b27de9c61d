/* The words for how a body is moving. */
#ifndef SUPPORT_GAITS_H
#define SUPPORT_GAITS_H

#include <wildkin/world.h>

/* What packs may ask for: the gaits, in the order of wk_gait, and then two more. */
#define MOVEMENT_STATES                                                                            \
    "Idle|Walking|Running|Sprinting|Jumping|Falling|Climbing|Flying|Crouching|Any"
enum { MOVEMENT_CROUCHING = WK_GAIT_FLYING + 1, MOVEMENT_ANY };

static inline bool is_in_movement_state(const wk_body *body, int32_t state)
{
    return state == MOVEMENT_CROUCHING ? body->crouching
                                       : state == MOVEMENT_ANY || state == body->gait;
}

/* As replies spell it; "" for a number that is no gait. */
static inline const char *name_of_gait(int8_t gait)
{
    static const char *const names[] = {"idle",    "walking", "running",  "sprinting",
                                        "jumping", "falling", "climbing", "flying"};
    return (size_t)gait < WK_COUNT(names) ? names[gait] : "";
}

#endif
