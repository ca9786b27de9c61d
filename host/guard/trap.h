/* The signal handling under the fault guard. It is all that the host keeps for a whole process. */
#ifndef HOST_TRAP_H
#define HOST_TRAP_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct interruption {
    int signal;            /* of a crash; zero for a pulse */
    uintptr_t code;        /* the program counter; zero after a call through a wild pointer */
    double thread_seconds; /* of a pulse: the processor time that the thread has used */
} interruption;

typedef enum ruling {
    RULING_CARRY_ON, /* a crash then goes to whoever handled it before us */
    RULING_ASK_SOON, /* send the next pulse early */
    RULING_UNWIND    /* jump to the trap's `escape` */
} ruling;

/* While a trap is set, its judge hears of the thread's crashes, and gets a pulse for each tenth of
 * a second that the thread computes. The judge runs in a signal handler. */
typedef struct trap {
    sigjmp_buf escape; /* fill it with sigsetjmp(escape, 0) */
    ruling (*judge)(struct trap *trap, const interruption *what);
    struct trap *outer;
} trap;

/* The handlers are in place from the first hold to the last release. */
void hold_signals(void);
void release_signals(void);
/* In the child of a fork, which inherits no timers. */
void renew_pulses(void);

/* Traps nest, and only the innermost is asked. */
void set_trap(trap *inner);
void lift_trap(trap *inner);

#endif
