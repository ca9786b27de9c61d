/* How a projectile falls, slows and bounces: shared by its flight and by whoever aims it. */
#ifndef COMBAT_BALLISTICS_H
#define COMBAT_BALLISTICS_H

#include <wildkin/maths.h>
#include <wildkin/tick.h>

typedef struct physics {
    double gravity;
    double terminal_in_air; /* zero for no drag */
    double terminal_in_fluid;
    double bounciness;
    double slowest_bounce;
    int32_t bounces; /* that are left; below zero for any number */
} physics;

/* Gives one tick's move, and changes the velocity. Drag goes by the square of the speed, and equals
 * gravity at the terminal velocity. */
static inline wk_vec3 fly_one_tick(const physics *laws, bool in_fluid, wk_vec3 *velocity)
{
    double terminal =
        in_fluid && laws->terminal_in_fluid > 0 ? laws->terminal_in_fluid : laws->terminal_in_air;
    double fall = laws->gravity * WK_TICK_SECONDS;
    double drag = terminal > 0 ? fabs(fall) * wk_length(*velocity) / terminal / terminal : 0;
    wk_vec3 before = *velocity;
    *velocity = wk_scale(wk_sub(before, wk_vec(0, fall, 0)), 1 / (1 + drag));
    /* The mean velocity over the tick keeps it on the parabola that it was aimed along. */
    return wk_scale(wk_add(before, *velocity), WK_TICK_SECONDS / 2);
}

typedef struct trajectory {
    wk_vec3 direction;
    double seconds;
} trajectory;

/* The shot at this speed that ends at the end of `line`: the high arc, or the flat one. */
trajectory trajectory_to(wk_vec3 line, double speed, const physics *laws, bool high);

#endif
