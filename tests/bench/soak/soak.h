/* The showcase, run for a long time with all that a server goes through. */
#ifndef TESTS_SOAK_H
#define TESTS_SOAK_H

#include "harness.h"

/* Each line of the report follows this many rounds, which between them do every chore. */
enum { ROUNDS_IN_A_PERIOD = 12 };

/* Unlike a test_world it keeps no log, which would grow. */
typedef struct server {
    wk_host *host;
    cJSON *reply;
    const char *folder; /* of its save, journals, token and private copies */
    int port;
    const char *token;
} server;

/* server.c */
server open_server(void);
void close_server(server *self);
/* The reply of a command that must succeed. It lasts until the next. */
WK_PRINTF(2, 3) const cJSON *order(server *self, const char *format, ...);
/* For a command about someone who may have died meanwhile. */
WK_PRINTF(2, 3) bool attempt(server *self, const char *format, ...);
/* Opens a connection, sends the request and gives the socket. */
int call_server(const server *self, const char *route);
void pass_time(server *self, int ticks);

/* rounds.c */
/* A reload of some kind, or a save and a load. */
void do_chore(server *self, int round);
void play_round(server *self, int round, int ticks);

/* readings.c */
typedef enum gauge {
    NPCS,
    ENTITIES,
    HEAP,
    RESIDENT,
    MAPPINGS,
    DESCRIPTORS,
    NAMES,
    SAVE_SIZE,
    FILES,
    GAUGES
} gauge;

typedef struct reading {
    double values[GAUGES];
} reading;

reading take_reading(server *self, int readings_before);
void print_heading(void);
void print_reading(double hour, const reading *taken);
/* Prints each gauge that has grown. */
bool stays_flat(const reading *readings, int count);

#endif
