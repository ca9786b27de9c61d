/* The sieve twice over: in plain C, and with AVX2. Both keep the same entries. */
#include "sieve.h"

static uint64_t sieve_scalar(const spot *spots, const strip *strips, uint32_t count, spot centre,
                             int32_t limit)
{
    uint64_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < strips[i].count; k++) {
            spot other = spots[strips[i].first + k];
            int64_t x = (int16_t)(other.x - centre.x);
            int64_t z = (int16_t)(other.z - centre.z);
            kept |= (uint64_t)(x * x + z * z < limit) << (STRIP_LENGTH * i + k);
        }
    }
    return kept;
}

#ifdef __x86_64__
#include <immintrin.h>

__attribute__((target("avx2"))) static uint64_t
sieve_avx2(const spot *spots, const strip *strips, uint32_t count, spot centre, int32_t limit)
{
    __m256i centres = _mm256_set1_epi32((int32_t)((uint32_t)centre.z << 16 | centre.x));
    __m256i limits = _mm256_set1_epi32(limit);
    uint64_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        __m256i others = _mm256_loadu_si256((const void *)&spots[strips[i].first]);
        __m256i offsets = _mm256_sub_epi16(others, centres);
        __m256i near = _mm256_cmpgt_epi32(limits, _mm256_madd_epi16(offsets, offsets));
        uint32_t lanes = (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(near));
        kept |= (uint64_t)(lanes & ((1U << strips[i].count) - 1)) << STRIP_LENGTH * i;
    }
    return kept;
}
#endif

sieve_fn *choose_sieve(bool allow_vectors)
{
#ifdef __x86_64__
    if (allow_vectors && __builtin_cpu_supports("avx2")) {
        return sieve_avx2;
    }
#endif
    (void)allow_vectors;
    return sieve_scalar;
}
