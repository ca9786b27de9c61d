/* Finds the direction in which a projectile must leave to reach a place. */
#include "ballistics.h"

#include "geometry.h"

#include <float.h>

#define DRAG_ROUNDS 6
#define LONGEST_TRIAL_TICKS (10 * WK_TICKS_PER_SECOND)

/* The direction in which to throw along `line`; out of range, the one that carries furthest. */
static wk_vec3 ballistic_direction(wk_vec3 line, double speed, double gravity, bool high)
{
    double run = wk_length(wk_flatten(line));
    if (gravity <= 0 || run < TOUCHING) {
        return wk_normalize(line);
    }
    double square = speed * speed;
    double room = square * square - gravity * (gravity * run * run + 2 * line.y * square);
    double slope = room < 0 ? 1 : (square + (high ? sqrt(room) : -sqrt(room))) / (gravity * run);
    return wk_normalize(wk_vec(line.x, run * slope, line.z));
}

/* Flies a trial shot until it comes down past the height of the line's end, or, if it is a flat
 * one, gets that far. Gives how far from that end it then is: below it, or short of it. */
static wk_vec3 try_shot(wk_vec3 line, double speed, const physics *laws, bool high,
                        trajectory *shot)
{
    double run = wk_length(wk_flatten(line));
    wk_vec3 velocity = wk_scale(shot->direction, speed);
    wk_vec3 place = wk_vec(0, 0, 0);
    for (int tick = 0; tick < LONGEST_TRIAL_TICKS; tick++) {
        wk_vec3 move = fly_one_tick(laws, false, &velocity);
        double share = high ? (line.y - place.y) / fmin(move.y, -DBL_EPSILON)
                            : (run - wk_length(wk_flatten(place))) / wk_length(wk_flatten(move));
        if (share <= 1 && (!high || move.y < 0)) {
            shot->seconds = (tick + fmax(share, 0)) * WK_TICK_SECONDS;
            return wk_sub(line, wk_add(place, wk_scale(move, fmax(share, 0))));
        }
        place = wk_add(place, move);
    }
    return wk_vec(0, 0, 0);
}

/* With drag there is no formula, so it aims off by what each trial shot misses by. */
trajectory trajectory_to(wk_vec3 line, double speed, const physics *laws, bool high)
{
    double run = wk_length(wk_flatten(line));
    trajectory shot = {ballistic_direction(line, speed, laws->gravity, high), 0};
    shot.seconds = run / fmax(speed * wk_length(wk_flatten(shot.direction)), TOUCHING);
    bool drags = laws->terminal_in_air > 0 && laws->gravity > 0 && run >= TOUCHING;
    wk_vec3 mark = line;
    for (int i = 0; drags && i < DRAG_ROUNDS; i++) {
        mark = wk_add(mark, try_shot(line, speed, laws, high, &shot));
        shot.direction = ballistic_direction(mark, speed, laws->gravity, high);
    }
    return shot;
}
