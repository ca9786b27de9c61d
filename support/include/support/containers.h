/* Allocation, arenas, lists, maps and growing text. Without memory, the process ends. */
#ifndef SUPPORT_CONTAINERS_H
#define SUPPORT_CONTAINERS_H

#include <wildkin/memory.h>

void *allocate(size_t size);
void *reallocate(void *memory, size_t size);
/* Like reallocate, for an array that may grow large. It keeps the first `used` bytes. */
void *enlarge(void *memory, size_t used, size_t size);
/* NULL for no bytes. */
void *copy_memory(const void *memory, size_t size);
char *copy_string(const char *text);

wk_arena *arena_create(void);
void *arena_alloc(wk_arena *arena, size_t size);
char *arena_vformat(wk_arena *arena, const char *format, va_list arguments);
WK_PRINTF(2, 3) char *arena_format(wk_arena *arena, const char *format, ...);
/* NULL stays NULL. */
char *arena_string(wk_arena *arena, const char *text);
void arena_destroy(wk_arena *arena);

void list_resize(wk_list *list, size_t item_size, uint32_t count);
void *list_push(wk_list *list, size_t item_size);
void list_free(wk_list *list);

void pointers_push(wk_list *list, const void *pointer);
void pointers_remove(wk_list *list, const void *pointer);

static inline void *pointer_at(const wk_list *list, uint32_t index)
{
    return WK_ITEMS(void *, *list)[index];
}

void *map_get(const wk_map *map, uint64_t key);
void map_set(wk_map *map, uint64_t key, void *value);
void map_free(wk_map *map);

/* Bytes that always end in a NUL beyond `length`. Zeroed, it is empty. */
typedef struct buffer {
    char *bytes;
    size_t length;
    size_t capacity;
} buffer;

void buffer_append(buffer *text, const void *bytes, size_t size);
void buffer_add(buffer *text, const char *string);
void buffer_vformat(buffer *text, const char *format, va_list arguments);
WK_PRINTF(2, 3) void buffer_format(buffer *text, const char *format, ...);
void buffer_truncate(buffer *text, size_t length);
const char *buffer_text(const buffer *text);
void buffer_free(buffer *text);

#endif
