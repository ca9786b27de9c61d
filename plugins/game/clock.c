/* The calls of game/clock.h. */
#include "game.h"

/* Frames whose times add up to a whole tick must not fall short of it by rounding. */
#define ROUNDING 1e-9

static uint32_t pass_time(wk_game *service, double seconds)
{
    game *self = game_of(service);
    double *spare = &self->session->spare_ticks;
    double ticks = *spare + (seconds > 0 ? seconds * WK_TICKS_PER_SECOND : 0);
    double due = floor(ticks + ROUNDING);
    *spare = due > self->settings.catch_up ? 0 : fmax(ticks - due, 0);
    return (uint32_t)fmin(due, self->settings.catch_up);
}

static double tick_fraction(wk_game *service)
{
    return game_of(service)->session->spare_ticks;
}

static wk_status set_sky(wk_game *service, const wk_game_sky *given, size_t size)
{
    wk_world *world = game_of(service)->world;
    wk_game_sky sky;
    copy_shared(&sky, sizeof sky, given, size);
    return wk_outside_of(world)->set_sky(world, &sky);
}

void add_clock(game *self)
{
    self->service.pass_time = pass_time;
    self->service.tick_fraction = tick_fraction;
    self->service.set_sky = set_sky;
}
