/* The plain values that every other header builds on. */
#ifndef WILDKIN_BASE_H
#define WILDKIN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A plugin loads when its major version equals the host's and its minor is not above it. */
#define WK_SDK_MAJOR 1
#define WK_SDK_MINOR 0

#define WK_TICKS_PER_SECOND 30
#define WK_TICK_SECONDS (1.0 / WK_TICKS_PER_SECOND)

#define WK_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WK_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

#ifdef __cplusplus
#define WK_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define WK_EXPORT __attribute__((visibility("default")))
#endif

/* Whoever returns WK_FAILED has already said why: see wk_fail. */
typedef enum wk_status { WK_OK, WK_FAILED } wk_status;

/* An interned string that ignores letter case; compare with ==. Zero is "none". The number
 * differs from run to run, so never sort by it or let it decide anything. */
typedef uint32_t wk_name;

/* Like wk_name, for words that people read: letter case is kept and tells two texts apart. */
typedef uint32_t wk_text;

/* An entity's id. Zero is "none". An id is never reused, so a stale one finds nothing, and a
 * smaller id was created earlier: break ties with <. */
typedef uint64_t wk_entity;

/* The entity that holds singletons and issues the events that are nobody's. */
#define WK_WORLD_ENTITY ((wk_entity)1)

/* Blocks; Y is up and -Z is forward. */
typedef struct wk_vec3 {
    double x;
    double y;
    double z;
} wk_vec3;

/* Both ends are included. */
typedef struct wk_range {
    double min;
    double max;
} wk_range;

/* A handle to an array that the host allocates. Zeroed, it is empty. See memory.h. */
typedef struct wk_list {
    void *items;
    uint32_t count;
    uint32_t capacity;
} wk_list;

typedef struct wk_plugin wk_plugin;

#endif
