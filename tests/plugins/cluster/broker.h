/* A nats-server of the test's own, on loopback, and other programs that end with the test. */
#ifndef TESTS_BROKER_H
#define TESTS_BROKER_H

#include "harness.h"

#include <nats/nats.h>
#include <sys/types.h>

typedef struct broker {
    const char *folder;
    const char *url;
    int port;
    pid_t pid;
} broker;

/* Runs a shell command line in the background, with its output appended to `log`. */
pid_t launch(const char *command, const char *log);
/* Kills it outright, waits for it, and zeroes `pid`. Zero is passed over. */
void kill_program(pid_t *pid);

/* On a free port. `config` is added to the broker's configuration file. */
broker start_broker(const char *config);
/* On the port and the store that it had. */
void restart_broker(broker *server);

double seconds_now(void);
/* For a loop that waits: naps, and fails the test once it has taken absurdly long. */
void keep_waiting(double since, const char *awaited);

#endif
