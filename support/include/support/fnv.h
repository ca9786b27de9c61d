/* FNV-1a, for short keys that are hashed piece by piece. Saves hold ids that were made with these,
 * so their values must never change. */
#ifndef SUPPORT_FNV_H
#define SUPPORT_FNV_H

#include <stddef.h>
#include <stdint.h>

#define FNV64_BASIS UINT64_C(0xCBF29CE484222325)
#define FNV64_PRIME UINT64_C(0x100000001B3)
#define FNV32_BASIS UINT32_C(0x811C9DC5)
#define FNV32_PRIME UINT32_C(0x01000193)

static inline uint64_t fnv_with_prime(uint64_t prime, uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * prime;
    }
    return hash;
}

static inline uint32_t fnv32(uint32_t hash, const void *bytes, size_t size)
{
    return (uint32_t)fnv_with_prime(FNV32_PRIME, hash, bytes, size);
}

static inline uint64_t fnv64(uint64_t hash, const void *bytes, size_t size)
{
    return fnv_with_prime(FNV64_PRIME, hash, bytes, size);
}

/* Of the text with its ASCII letters in lower case, and without its NUL. */
static inline uint64_t fnv64_folded(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        char letter = (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        hash = fnv64(hash, &letter, 1);
    }
    return hash;
}

#endif
