/* What the fuzz targets share. Whatever goes wrong here aborts, which libFuzzer reports. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <limits.h>
#include <support/files.h>
#include <wildkin/host.h>
#include <wildkin/server/snapshot.h>

/* Each target has one. It runs once, in an empty working folder, and opens the target's host:
 * libFuzzer counts only the code that is loaded by then. */
void set_up(void);

/* libFuzzer's side. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* support.c */
void require(bool holds, const char *what);
/* The input with a NUL after it, for the caller to free. */
char *text_from(const uint8_t *bytes, size_t size);
/* The text with a byte order mark and CRLF, for the caller to free; NULL unless it was plain. */
char *as_windows_saves(const uint8_t *bytes, size_t size);
bool same_text(const char *first, const char *second);
void put_file(const char *path, const void *bytes, size_t size);

/* Takes settings. With none for a port or a save, a host opens no socket and writes no file. */
#define open_host(...) open_host_with((const char *const[]){"server.threads=1", __VA_ARGS__, NULL})
wk_host *open_host_with(const char *const *settings);
/* It lasts until the host's next change. */
wk_plugin *plugin_named(const wk_host *host, const char *name);
/* Whether the command succeeded. Its reply must be JSON either way. */
WK_PRINTF(2, 3) bool run(wk_host *host, const char *format, ...);

/* worlds.c */
enum { MOST_PARTS = 256 };

typedef struct saved_world {
    wk_part parts[MOST_PARTS];
    uint32_t count;
} saved_world;

/* Replaces what `saved` held; it starts as zeros. */
void save_world(wk_host *host, saved_world *saved);
bool restore_world(wk_host *host, const saved_world *saved);
uint64_t hash_of_world(const wk_host *host);
/* Whatever the world has come to, a save of it must load as the same world. */
void require_round_trip(wk_host *host);
/* A host in which every shipped component is in use: see busy.txt. */
wk_host *open_busy_world(void);
/* Does to the busy world's creatures what no tick would: gifts, blows, new roles and removals. */
void disturb(wk_host *host);
/* Steps a few ticks, and asks for all that can be said of the first few entities. */
void exercise(wk_host *host, uint32_t ticks);

#endif
