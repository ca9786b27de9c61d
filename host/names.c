#include "names.h"

#include <pthread.h>
#include <stdlib.h>
#include <strings.h>
#include <support/containers.h>
#include <xxhash.h>

/* Entries sit in pages that never move, so that reading one needs no lock. */
enum { PAGE_BITS = 14, PAGE_SIZE = 1 << PAGE_BITS, PAGE_COUNT = 1 << 12 };

typedef struct interned {
    const char *spelling;
    uint64_t hash;
    struct interned *same_hash;
    uint32_t number;
    bool keeps_case;
} interned;

struct names {
    pthread_mutex_t lock;
    wk_arena *arena;
    wk_map by_hash;
    uint32_t count;
    interned *pages[PAGE_COUNT];
};

uint64_t hash_ignoring_case(const char *text)
{
    uint64_t hash = 0;
    while (*text) {
        char folded[64];
        size_t length = 0;
        for (; *text && length < sizeof folded; text++) {
            folded[length++] = (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        }
        hash = XXH3_64bits_withSeed(folded, length, hash);
    }
    return hash;
}

static interned *append(names *table, const char *text)
{
    uint32_t number = table->count;
    interned **page = &table->pages[number >> PAGE_BITS];
    if (!*page) {
        *page = allocate(PAGE_SIZE * sizeof(interned));
    }
    interned *entry = &(*page)[number % PAGE_SIZE];
    entry->spelling = arena_string(table->arena, text);
    entry->number = number;
    __atomic_store_n(&table->count, number + 1, __ATOMIC_RELEASE);
    return entry;
}

names *names_create(void)
{
    names *table = allocate(sizeof *table);
    pthread_mutex_init(&table->lock, NULL);
    table->arena = arena_create();
    append(table, "");
    return table;
}

void names_destroy(names *table)
{
    for (uint32_t page = 0; page < PAGE_COUNT && table->pages[page]; page++) {
        free(table->pages[page]);
    }
    map_free(&table->by_hash);
    arena_destroy(table->arena);
    pthread_mutex_destroy(&table->lock);
    free(table);
}

static bool is_spelt(const interned *entry, const char *text, bool keep_case)
{
    int difference = keep_case ? strcmp(entry->spelling, text) : strcasecmp(entry->spelling, text);
    return entry->keeps_case == keep_case && difference == 0;
}

static uint32_t find_or_append(names *table, const char *text, bool keep_case, uint64_t hash)
{
    interned *first = map_get(&table->by_hash, hash);
    for (const interned *entry = first; entry; entry = entry->same_hash) {
        if (is_spelt(entry, text, keep_case)) {
            return entry->number;
        }
    }
    if (table->count == PAGE_COUNT * PAGE_SIZE) {
        return 0;
    }
    interned *entry = append(table, text);
    entry->hash = hash;
    entry->keeps_case = keep_case;
    entry->same_hash = first;
    map_set(&table->by_hash, hash, entry);
    return entry->number;
}

uint32_t names_intern(names *table, const char *text, bool keep_case)
{
    if (!text || !*text) {
        return 0;
    }
    uint64_t hash = keep_case ? XXH3_64bits(text, strlen(text)) : hash_ignoring_case(text);
    pthread_mutex_lock(&table->lock);
    uint32_t number = find_or_append(table, text, keep_case, hash);
    pthread_mutex_unlock(&table->lock);
    return number;
}

/* A number that was never given out reads as "none", so a mod's stray value cannot crash us. */
static const interned *entry_of(const names *table, uint32_t name)
{
    if (name >= __atomic_load_n(&table->count, __ATOMIC_ACQUIRE)) {
        name = 0;
    }
    return &table->pages[name >> PAGE_BITS][name % PAGE_SIZE];
}

const char *names_spelling(const names *table, uint32_t name)
{
    return entry_of(table, name)->spelling;
}

uint64_t names_hash(const names *table, uint32_t name)
{
    return entry_of(table, name)->hash;
}
