/* Fifty clients beside none, in turns, so that a busy machine weighs on both alike. */
#include "../plugins/web/client.h"
#include "bench.h"

#include <stdio.h>

enum { NPCS = 10000, CLIENTS = 50, ROUNDS = 6, TICKS = 60, SAMPLES = ROUNDS * TICKS, VIEW = 60 };

typedef struct costs {
    double ticks[SAMPLES];
    double between[SAMPLES];
    size_t count;
} costs;

/* The first watches everything and never reads. Of the others, half hear events, and half watch a
 * view of their own. */
static client open_client(const site *server, int index)
{
    if (index == 0) {
        return subscribe(server, "/api/positions?view=-999,-999,999,999");
    }
    int corner = index * 2;
    return subscribe(server, index % 2 ? text_of("/api/positions?view=%d,%d,%d,%d", corner, corner,
                                                 corner + VIEW, corner + VIEW)
                                       : "/api/events");
}

/* The world is paused, so an update is the web's work alone. Gives the bytes that were read. */
static size_t run_round(const site *server, client *clients, int count, costs *spent)
{
    size_t received = 0;
    for (int tick = 0; tick < TICKS; tick++, spent->count++) {
        double start = cpu_seconds();
        wk_host_update(host_of(server->world));
        double served = cpu_seconds();
        wk_host_command(host_of(server->world), "step");
        spent->between[spent->count] = (served - start) * 1000;
        spent->ticks[spent->count] = (cpu_seconds() - served) * 1000;
        for (int i = 1; i < count; i++) {
            while (read_some(&clients[i])) {
                received += clients[i].length;
                clients[i].length = 0;
            }
        }
    }
    return received;
}

static double mean(const double *values)
{
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        sum += values[i];
    }
    return sum / SAMPLES;
}

void bench_clients(void)
{
    static costs alone;
    static costs watched;
    site server = open_site(NULL);
    populate_wilds(server.world, NPCS);
    ask(server.world, "step 90");
    size_t received = 0;
    for (int round = 0; round < ROUNDS; round++) {
        client clients[CLIENTS];
        run_round(&server, clients, 0, &alone);
        for (int i = 0; i < CLIENTS; i++) {
            clients[i] = open_client(&server, i);
        }
        received += run_round(&server, clients, CLIENTS, &watched);
        for (int i = 0; i < CLIENTS; i++) {
            hang_up(&clients[i]);
        }
        while (number_at(ask(server.world, "stats"), "web.streams") > 0) {
            wk_host_update(host_of(server.world));
        }
    }
    double before = median(alone.ticks, SAMPLES);
    double after = median(watched.ticks, SAMPLES);
    printf("median tick: %.2f ms alone, %.2f ms with clients (%+.1f%%)\n", before, after,
           (after / before - 1) * 100);
    printf("serving between ticks, mean: %.3f ms alone, %.3f ms with clients, who read %.0f KB a "
           "tick\n",
           mean(alone.between), mean(watched.between), (double)received / SAMPLES / 1000);
    close_world(server.world);
}
