/* `wildkin-soak [HOURS]` fails if the server's memory grows. A short run packs its rounds closer.
 */
#include "soak.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { HOURS_IN_A_DAY = 24, FEWEST_PERIODS = 9, TICKS_IN_AN_HOUR = 3600 * WK_TICKS_PER_SECOND };

#define FEWEST_HOURS 0.1
/* A shorter run reads the events, or it would only show their backlog filling to its limit. */
#define HOURS_TO_FILL_BACKLOG 3.0
#define MOST_HOURS 400.0 /* by when the travellers are near the world's edge */

/* A reload frees all that the plugins hold, and would hide what they gather meanwhile. So the last
 * third of the run has none, and is judged apart. */
static int periods_with_chores(int periods)
{
    return periods - periods / 3;
}

static void play_period(server *soaked, int period, int periods, double hours)
{
    int ticks = (int)lround(hours * TICKS_IN_AN_HOUR / periods / ROUNDS_IN_A_PERIOD);
    for (int i = 0; i < ROUNDS_IN_A_PERIOD; i++) {
        int round = period * ROUNDS_IN_A_PERIOD + i;
        if (period < periods_with_chores(periods)) {
            do_chore(soaked, round);
        }
        play_round(soaked, round, ticks);
        if (hours < HOURS_TO_FILL_BACKLOG) {
            order(soaked, "events");
        }
    }
}

int main(int count, char **arguments)
{
    double hours = count > 1 ? strtod(arguments[1], NULL) : HOURS_IN_A_DAY;
    if (count > 2 || !(hours >= FEWEST_HOURS && hours <= MOST_HOURS)) {
        fprintf(stderr, "Usage: wildkin-soak [HOURS], from %g to %g\n", FEWEST_HOURS, MOST_HOURS);
        return 2;
    }
    int periods = (int)fmax(FEWEST_PERIODS, round(hours));
    reading *readings = calloc((size_t)periods, sizeof *readings);
    server soaked = open_server();
    print_heading();
    for (int period = 0; period < periods; period++) {
        play_period(&soaked, period, periods, hours);
        readings[period] = take_reading(&soaked, period);
        print_reading(hours * (period + 1) / periods, &readings[period]);
    }
    printf("%.0f ticks have run.\n", number_at(order(&soaked, "stats"), "tick"));
    close_server(&soaked);
    int busy = periods_with_chores(periods);
    bool flat = stays_flat(readings, busy);
    flat &= stays_flat(readings + busy, periods - busy);
    puts(flat ? "Nothing grows." : "The soak has failed.");
    free(readings);
    return flat ? EXIT_SUCCESS : EXIT_FAILURE;
}
