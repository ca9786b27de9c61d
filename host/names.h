/* The interned names and texts of one host. Safe on any thread. */
#ifndef HOST_NAMES_H
#define HOST_NAMES_H

#include <wildkin/base.h>

typedef struct names names;

names *names_create(void);
void names_destroy(names *table);

uint32_t names_intern(names *table, const char *text, bool keep_case);
const char *names_spelling(const names *table, uint32_t name);
/* Depends on the characters alone, and for a name not on their case. */
uint64_t names_hash(const names *table, uint32_t name);

uint64_t hash_ignoring_case(const char *text);

#endif
