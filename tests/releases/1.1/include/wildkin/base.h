/* The plain values that every other header builds on, and the rules that every call follows.
 *
 * Thread and phase. Each call's comment ends in one of these:
 *
 *   [pure]      anywhere: it reads only its arguments
 *   [owner]     on any thread, but on one at a time for each arena, list or other such object
 *   [any]       in any callback of the plugin, on any of the host's threads, in any phase
 *   [npc]       for the NPC at hand, in a callback that was given it or a system that is visiting
 *               it; or serially, for any NPC. What it points to lasts as long as the wk_npc
 *   [think]     likewise, but only in the think phase
 *   [index]     in a system of the index phase
 *   [serial]    on the tick's own thread while no other runs: in start, ready, stop, commands,
 *               tools, listeners, an action's `apply`, and the `run` of input and apply systems.
 *               State may be read from ready on, and written only once ready has returned
 *   [start]     in the plugin's `start`
 *   [command]   in a command's `run`
 *   [build]     in a callback that was given this reader, or on a reader of one's own
 *   [operator]  in any callback of an operator but `around_log`
 *   [embedder]  in a program that links libwildkin, on one thread at a time for each host
 *
 * Ownership. Arguments are borrowed for the call, and no pointer may be NULL, unless the comment
 * says otherwise. A result belongs to whoever gave it; the comment or the header's first lines say
 * how long it lasts. Only what a _create or _open call gives must be given back.
 *
 * Failure. A call cannot fail unless its comment says how. Running out of memory ends the process.
 *
 * Privacy. The folder detail/, names that begin with wk_detail or WK_DETAIL, and members marked
 * "private" serve the inline functions. A mod's source must not use them. */
#ifndef WILDKIN_BASE_H
#define WILDKIN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A plugin loads when its major version equals the host's and its minor is not above it. */
#define WK_SDK_MAJOR 1
#define WK_SDK_MINOR 1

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

typedef enum wk_level { WK_DEBUG, WK_INFO, WK_WARNING, WK_ERROR } wk_level;

/* Where a command came from. */
typedef enum wk_sender {
    WK_LOCAL,
    WK_REMOTE /* over a network: files are confined, see wk_confine */
} wk_sender;

/* An interned string that ignores letter case; compare with ==. Zero is "none". The number
 * differs from run to run, so never sort by it or let it decide anything. */
typedef uint32_t wk_name;

/* Like wk_name, for words that people read: letter case is kept and tells two texts apart. */
typedef uint32_t wk_text;

/* An entity's id. Zero is "none". An id is never reused, so a stale one finds nothing, and a
 * smaller id was created earlier: break ties with <. A restore turns ids back with all other state,
 * so keep none outside it across one. */
typedef uint64_t wk_entity;

/* The entity that holds singletons and issues the events that are nobody's. */
#define WK_WORLD_ENTITY ((wk_entity)1)

/* Blocks; Y is up and -Z is forward. */
typedef struct wk_vec3 {
    double x;
    double y;
    double z;
} wk_vec3;

/* A block's place: the cube from here to one more on each axis. */
typedef struct wk_cell {
    int32_t x;
    int32_t y;
    int32_t z;
} wk_cell;

/* An upright box, square from above. */
typedef struct wk_box {
    wk_vec3 feet;
    double half_width;
    double height;
} wk_box;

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
