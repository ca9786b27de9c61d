/* The time charged to each plugin, element and group. It is kept by name, so it outlasts reloads,
 * and in memory of a fixed size, so that no tick allocates for it. */
#ifndef PROFILER_LEDGER_H
#define PROFILER_LEDGER_H

#include <wildkin/command.h>

enum { ACCOUNT_COUNT = 2048, LONGEST_ACCOUNT_NAME = 96, LONGEST_WORD = 32 };

typedef struct account_name {
    const char *table;
    const char *name;
    const char *kind; /* these two are for elements, and otherwise "" */
    const char *plugin;
} account_name;

typedef struct account {
    uint64_t key; /* zero while unused */
    char table[LONGEST_WORD];
    char name[LONGEST_ACCOUNT_NAME];
    char kind[LONGEST_WORD];
    char plugin[LONGEST_WORD];
    double this_minute;
    double last_minute;
    double in_latest_tick;
    uint64_t latest_tick; /* in which it was charged */
} account;

typedef struct ledger {
    account accounts[ACCOUNT_COUNT];
    uint32_t used;
    uint64_t ticks;
} ledger;

/* Goes on to the next tick, which the charges that follow belong to. */
void turn_page(ledger *book);
void charge(ledger *book, account_name whom, double seconds);

/* Who took the most of the latest tick; NULL if nobody in that table took any. */
const account *dearest_in_latest_tick(const ledger *book, const char *table);

/* How many of the latest ticks the tables cover. */
uint64_t ticks_covered(const ledger *book);
/* Writes the table's dearest accounts as a list. */
void put_table(const ledger *book, const char *table, wk_reply *reply);

#endif
