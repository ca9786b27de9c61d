/* What the tests share: a world driven by commands, scratch files, and running programs.
 * Every helper fails the running test rather than return an error. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cJSON.h>
#include <cmocka.h>
#include <wildkin/host.h>

/* The build defines SOURCE_DIR, BINARY_DIR and PROGRAM, the wildkin executable. */
#define EXAMPLE_MOD(name) BINARY_DIR "/examples/" name ".so"
/* Each tests/AREA/mods/NAME.c is built as a plugin. */
#define TEST_MOD(name) BINARY_DIR "/tests/mods/" name ".so"

typedef struct test_world test_world;

/* Takes settings such as "assets.pack=/some/folder". One thread, unless a setting says more. */
#define open_world(...) open_world_with((const char *const[]){"", __VA_ARGS__, NULL} + 1)
#define open_default_world() open_world_with((const char *const[]){NULL})
test_world *open_world_with(const char *const *settings);
void close_world(test_world *world);

wk_host *host_of(const test_world *world);
const char *log_of(const test_world *world);

/* The reply of a command that must succeed. It lasts until the world's next command. */
WK_PRINTF(2, 3) const cJSON *ask(test_world *world, const char *format, ...);
/* The error of a command that must be refused. */
WK_PRINTF(2, 3) const char *refusal(test_world *world, const char *format, ...);
/* The world's hash as a number. */
uint64_t hash_of(test_world *world);

/* Follows a path such as "entity.position.0". */
const cJSON *json_at(const cJSON *json, const char *path);
double number_at(const cJSON *json, const char *path);
const char *string_at(const cJSON *json, const char *path);

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* These strings last, and the scratch folders stay, until the test program ends. */
WK_PRINTF(1, 2) const char *text_of(const char *format, ...);
const char *scratch_folder(void);
/* Writes folder/name, making the folders on the way, and gives its path. */
const char *write_file(const char *folder, const char *name, const char *text);
const char *write_bytes(const char *folder, const char *name, const void *bytes, size_t size);
const char *read_file(const char *path);
/* The same text with each ' turned into ", so that JSON in tests stays readable. */
const char *quoted(const char *text);

typedef struct run_result {
    int status;
    const char *out;
    const char *err;
} run_result;

/* Runs a shell command line. */
WK_PRINTF(1, 2) run_result run_shell(const char *format, ...);

/* Unless `present`, the case is skipped aloud. */
void skip_without(bool present, const char *what);
/* In a build without some optional plugin, skips the case if this output says that it is missed. */
void skip_if_plugin_is_missed(const char *output);
/* A path under the shared material, or the base pack's. Without it, the test is skipped aloud. */
const char *shared_path(const char *name);
const char *base_pack(void);

#endif
