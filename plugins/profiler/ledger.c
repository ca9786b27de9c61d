#include "ledger.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    TICKS_IN_A_MINUTE = 60 * WK_TICKS_PER_SECOND,
    MOST_ACCOUNTS = ACCOUNT_COUNT * 3 / 4,
    ROWS_SHOWN = 20
};

static account *find_slot(ledger *book, uint64_t key)
{
    size_t slot = key % ACCOUNT_COUNT;
    while (book->accounts[slot].key && book->accounts[slot].key != key) {
        slot = (slot + 1) % ACCOUNT_COUNT;
    }
    return &book->accounts[slot];
}

void turn_page(ledger *book)
{
    if (book->ticks > 0 && book->ticks % TICKS_IN_A_MINUTE == 0) {
        for (account *each = book->accounts; each < book->accounts + ACCOUNT_COUNT; each++) {
            if (each->key) {
                each->last_minute = each->this_minute;
                each->this_minute = 0;
            }
        }
    }
    book->ticks++;
}

static uint64_t key_of(account_name whom)
{
    const char *words[] = {whom.table, whom.name, whom.kind, whom.plugin};
    uint64_t key = 0;
    for (size_t i = 0; i < WK_COUNT(words); i++) {
        key = XXH3_64bits_withSeed(words[i], strlen(words[i]), key);
    }
    return key ? key : 1;
}

static double recent_seconds(const account *each)
{
    return each->this_minute + each->last_minute;
}

/* When the ledger is full, a newcomer takes over an account that has lain idle. Only one that
 * comes before the free slot will do, since that is where the next search ends. */
static account *find_room(ledger *book, uint64_t key, account *free_slot)
{
    if (book->used < MOST_ACCOUNTS) {
        book->used++;
        return free_slot;
    }
    for (size_t slot = key % ACCOUNT_COUNT; book->accounts[slot].key;
         slot = (slot + 1) % ACCOUNT_COUNT) {
        if (recent_seconds(&book->accounts[slot]) == 0) {
            return &book->accounts[slot];
        }
    }
    return NULL;
}

static account *open_account(ledger *book, account_name whom)
{
    uint64_t key = key_of(whom);
    account *found = find_slot(book, key);
    if (found->key == key) {
        return found;
    }
    found = find_room(book, key, found);
    if (found) {
        *found = (account){.key = key};
        snprintf(found->table, sizeof found->table, "%s", whom.table);
        snprintf(found->name, sizeof found->name, "%s", whom.name);
        snprintf(found->kind, sizeof found->kind, "%s", whom.kind);
        snprintf(found->plugin, sizeof found->plugin, "%s", whom.plugin);
    }
    return found;
}

void charge(ledger *book, account_name whom, double seconds)
{
    account *charged = open_account(book, whom);
    if (charged) {
        bool again = charged->latest_tick == book->ticks;
        charged->in_latest_tick = (again ? charged->in_latest_tick : 0) + seconds;
        charged->latest_tick = book->ticks;
        charged->this_minute += seconds;
    }
}

static bool is_in(const account *each, const char *table)
{
    return each->key && strncmp(each->table, table, sizeof each->table - 1) == 0;
}

const account *dearest_in_latest_tick(const ledger *book, const char *table)
{
    const account *dearest = NULL;
    for (const account *each = book->accounts; each < book->accounts + ACCOUNT_COUNT; each++) {
        if (is_in(each, table) && each->latest_tick == book->ticks &&
            (!dearest || each->in_latest_tick > dearest->in_latest_tick)) {
            dearest = each;
        }
    }
    return dearest;
}

uint64_t ticks_covered(const ledger *book)
{
    return book->ticks <= TICKS_IN_A_MINUTE
               ? book->ticks
               : TICKS_IN_A_MINUTE + (book->ticks - 1) % TICKS_IN_A_MINUTE + 1;
}

static int dearest_first(const void *left, const void *right)
{
    double a = recent_seconds(*(const account *const *)left);
    double b = recent_seconds(*(const account *const *)right);
    return (a < b) - (a > b);
}

static void put_account(const ledger *book, const account *each, double total, wk_reply *reply)
{
    double milliseconds = 1000 * recent_seconds(each) / (double)ticks_covered(book);
    wk_put_object(reply, NULL);
    wk_put_string(reply, "name", each->name);
    if (*each->kind) {
        wk_put_string(reply, "kind", each->kind);
        wk_put_string(reply, "plugin", each->plugin);
    }
    wk_put_number(reply, "ms", round(milliseconds * 1e4) / 1e4);
    wk_put_number(reply, "share", round(recent_seconds(each) / total * 1e3) / 1e3);
    wk_put_end(reply);
}

void put_table(const ledger *book, const char *table, wk_reply *reply)
{
    const account *rows[ACCOUNT_COUNT];
    size_t count = 0;
    double total = 0;
    for (const account *each = book->accounts; each < book->accounts + ACCOUNT_COUNT; each++) {
        if (is_in(each, table) && recent_seconds(each) > 0) {
            rows[count++] = each;
            total += recent_seconds(each);
        }
    }
    qsort(rows, count, sizeof(account *), dearest_first);
    wk_put_list(reply, table);
    for (size_t i = 0; i < count && i < ROWS_SHOWN; i++) {
        put_account(book, rows[i], total, reply);
    }
    wk_put_end(reply);
}
