#include <support/containers.h>

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FIRST_BLOCK_SIZE = 1024, LARGEST_BLOCK_SIZE = 16 * 1024, FIRST_MAP_CAPACITY = 16 };

static void *or_abort(void *memory)
{
    if (!memory) {
        fputs("wildkin: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate(size_t size)
{
    return or_abort(calloc(1, size ? size : 1));
}

void *reallocate(void *memory, size_t size)
{
    return or_abort(realloc(memory, size ? size : 1));
}

/* Huge pages spare a large world most of its misses in the address cache. The kernel gives them
 * only to aligned memory that was marked before its first use, so this cannot be a realloc. */
void *enlarge(void *memory, size_t used, size_t size)
{
    const size_t huge_page = (size_t)2 << 20;
    if (size < huge_page) {
        return reallocate(memory, size);
    }
    void *aligned = NULL;
    void *larger = or_abort(posix_memalign(&aligned, huge_page, size) == 0 ? aligned : NULL);
    madvise(larger, size - size % huge_page, MADV_HUGEPAGE);
    if (used > 0) {
        memcpy(larger, memory, used);
    }
    /* Small allocations that reuse the old memory should not each keep a huge page resident. */
    if (used >= huge_page) {
        madvise(memory, used - used % huge_page, MADV_NOHUGEPAGE);
    }
    free(memory);
    return larger;
}

void *copy_memory(const void *memory, size_t size)
{
    return size ? memcpy(reallocate(NULL, size), memory, size) : NULL;
}

char *copy_string(const char *text)
{
    return or_abort(strdup(text));
}

typedef struct block {
    struct block *older;
    alignas(max_align_t) char bytes[];
} block;

struct wk_arena {
    block *newest;
    size_t used;
    size_t capacity;
    size_t next_size;
};

wk_arena *arena_create(void)
{
    wk_arena *arena = allocate(sizeof *arena);
    arena->next_size = FIRST_BLOCK_SIZE;
    return arena;
}

static void arena_grow(wk_arena *arena, size_t size)
{
    arena->capacity = size > arena->next_size ? size : arena->next_size;
    arena->used = 0;
    if (arena->next_size < LARGEST_BLOCK_SIZE) {
        arena->next_size *= 2;
    }
    block *fresh = allocate(sizeof(block) + arena->capacity);
    fresh->older = arena->newest;
    arena->newest = fresh;
}

void *arena_alloc(wk_arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (arena->newest && size > LARGEST_BLOCK_SIZE / 4) {
        /* A block of its own, behind the newest, whose room would otherwise be lost. */
        block *own = allocate(sizeof(block) + size);
        own->older = arena->newest->older;
        arena->newest->older = own;
        return own->bytes;
    }
    if (!arena->newest || size > arena->capacity - arena->used) {
        arena_grow(arena, size);
    }
    void *memory = arena->newest->bytes + arena->used;
    arena->used += size;
    return memory;
}

static size_t formatted_length(const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    return length > 0 ? (size_t)length : 0;
}

char *arena_vformat(wk_arena *arena, const char *format, va_list arguments)
{
    size_t size = formatted_length(format, arguments) + 1;
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(wk_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *arena_string(wk_arena *arena, const char *text)
{
    if (!text) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    return memcpy(arena_alloc(arena, size), text, size);
}

void arena_destroy(wk_arena *arena)
{
    if (!arena) {
        return;
    }
    while (arena->newest) {
        block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    free(arena);
}

void list_resize(wk_list *list, size_t item_size, uint32_t count)
{
    if (count > list->capacity) {
        uint32_t grown = list->capacity + list->capacity / 2 + 2;
        list->capacity = grown > count ? grown : count;
        list->items = enlarge(list->items, list->count * item_size, list->capacity * item_size);
    }
    if (count > list->count) {
        memset((char *)list->items + list->count * item_size, 0, (count - list->count) * item_size);
    }
    list->count = count;
}

void *list_push(wk_list *list, size_t item_size)
{
    list_resize(list, item_size, list->count + 1);
    return (char *)list->items + (list->count - 1) * item_size;
}

void list_free(wk_list *list)
{
    free(list->items);
    *list = (wk_list){0};
}

void pointers_push(wk_list *list, const void *pointer)
{
    *(const void **)list_push(list, sizeof pointer) = pointer;
}

void pointers_remove(wk_list *list, const void *pointer)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (pointer_at(list, i) == pointer) {
            wk_list_remove(list, sizeof pointer, i);
            return;
        }
    }
}

static uint32_t home_slot(const wk_map *map, uint64_t key)
{
    uint64_t mixed = (key ^ (key >> 32)) * 0x9E3779B97F4A7C15U;
    return (uint32_t)(mixed >> 32) & (map->capacity - 1);
}

/* The key's slot, or the unused one where it belongs. */
static uint32_t probe(const wk_map *map, uint64_t key)
{
    uint32_t slot = home_slot(map, key);
    while (map->pairs[slot].value && map->pairs[slot].key != key) {
        slot = (slot + 1) & (map->capacity - 1);
    }
    return slot;
}

void *map_get(const wk_map *map, uint64_t key)
{
    return map->count ? map->pairs[probe(map, key)].value : NULL;
}

static void map_grow(wk_map *map)
{
    wk_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_MAP_CAPACITY;
    map->pairs = allocate(map->capacity * sizeof(wk_map_pair));
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.pairs[i].value) {
            map->pairs[probe(map, old.pairs[i].key)] = old.pairs[i];
        }
    }
    free(old.pairs);
}

/* The keys that follow the gap are placed again, so that no search stops short of one. */
static void map_remove(wk_map *map, uint64_t key)
{
    if (!map_get(map, key)) {
        return;
    }
    uint32_t mask = map->capacity - 1;
    uint32_t gap = probe(map, key);
    map->pairs[gap].value = NULL;
    map->count--;
    for (uint32_t slot = (gap + 1) & mask; map->pairs[slot].value; slot = (slot + 1) & mask) {
        wk_map_pair moved = map->pairs[slot];
        map->pairs[slot].value = NULL;
        map->pairs[probe(map, moved.key)] = moved;
    }
}

void map_set(wk_map *map, uint64_t key, void *value)
{
    if (!value) {
        map_remove(map, key);
        return;
    }
    if (map->count * 2 >= map->capacity) {
        map_grow(map);
    }
    wk_map_pair *slot = &map->pairs[probe(map, key)];
    map->count += slot->value == NULL;
    *slot = (wk_map_pair){key, value};
}

void map_free(wk_map *map)
{
    free(map->pairs);
    *map = (wk_map){0};
}

static char *buffer_extend(buffer *text, size_t size)
{
    size_t needed = text->length + size + 1;
    if (!text->bytes || needed > text->capacity) {
        text->capacity = needed * 2;
        text->bytes = reallocate(text->bytes, text->capacity);
    }
    char *end = text->bytes + text->length;
    text->length += size;
    text->bytes[text->length] = '\0';
    return end;
}

void buffer_append(buffer *text, const void *bytes, size_t size)
{
    if (size > 0) {
        memcpy(buffer_extend(text, size), bytes, size);
    }
}

void buffer_add(buffer *text, const char *string)
{
    buffer_append(text, string, strlen(string));
}

void buffer_vformat(buffer *text, const char *format, va_list arguments)
{
    size_t length = formatted_length(format, arguments);
    vsnprintf(buffer_extend(text, length), length + 1, format, arguments);
}

void buffer_format(buffer *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(text, format, arguments);
    va_end(arguments);
}

void buffer_truncate(buffer *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

const char *buffer_text(const buffer *text)
{
    return text->bytes ? text->bytes : "";
}

void buffer_free(buffer *text)
{
    free(text->bytes);
    *text = (buffer){0};
}
