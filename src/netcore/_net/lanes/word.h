/* The only code that knows about CPUs.
 *
 * A `lanes` word has one bit for each of many boards, and takes & | ^ ~ << >> + like an integer.
 * It is made of 64-bit strands. Nothing that the kernels compute crosses from one strand to
 * another, so the width of the word changes the speed and never the result.
 *
 *     AVX2, AVX-512 | strand 0 | strand 1 | strand 2 | strand 3 |
 *     SSE2, NEON    | strand 0 | strand 1 |
 *     plain         | strand 0 |
 */
#ifndef NETCORE_WORD_H
#define NETCORE_WORD_H

#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The lanes are unpacked in little-endian byte order."
#endif

#if defined(NETCORE_PLAIN_LANES) || !defined(__GNUC__)
#define STRANDS 1
#define INSTRUCTIONS "plain"
#elif defined(__AVX2__)
#include <immintrin.h>
#define STRANDS 4
#if defined(__AVX512VL__) /* with eight strands, a 9x9 grid outgrows the cache and is no faster */
#define INSTRUCTIONS "AVX-512"
#else
#define INSTRUCTIONS "AVX2"
#endif
#elif defined(__SSE2__)
#define STRANDS 2
#define INSTRUCTIONS "SSE2"
#elif defined(__ARM_NEON)
#define STRANDS 2
#define INSTRUCTIONS "NEON"
#else
#define STRANDS 1
#define INSTRUCTIONS "plain"
#endif

/* A rule is written once for any number of sides, and is fast only where that number is a constant.
 * So each inline function takes in all that it calls, however large. */
#if defined(__GNUC__) && defined(CYTHON_INLINE)
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((flatten, unused))
#endif

#if STRANDS == 1
typedef uint64_t lanes;
#else
typedef uint64_t lanes __attribute__((vector_size(8 * STRANDS)));
#endif

static inline uint64_t get_strand(const lanes *word, int index) {
    uint64_t bits;
    memcpy(&bits, (const char *)word + 8 * index, 8);
    return bits;
}

static inline void set_strand(lanes *word, int index, uint64_t bits) {
    memcpy((char *)word + 8 * index, &bits, 8);
}

static inline lanes in_each_strand(uint64_t bits) {
    lanes zero = {0};
    return zero | bits;
}

static inline int any_lane(lanes word) {
#if STRANDS == 4
    return !_mm256_testz_si256((__m256i)word, (__m256i)word);
#else
    uint64_t bits = 0;
    for (int index = 0; index < STRANDS; index++) bits |= get_strand(&word, index);
    return bits != 0;
#endif
}

#if defined(__GNUC__)
#define count_bits(bits) __builtin_popcountll(bits)
#define lowest_bit(bits) __builtin_ctzll(bits)
#else
static inline int count_bits(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}
static inline int lowest_bit(uint64_t bits) { return count_bits(~bits & (bits - 1)); }
#endif

/* These match the flags in setup.py. */
#if defined(__GNUC__) && defined(__x86_64__)
#define CPU_HAS(feature) __builtin_cpu_supports(feature)
#else
#define CPU_HAS(feature) 0
#endif
#define cpu_runs_avx2() (CPU_HAS("avx2") && CPU_HAS("bmi") && CPU_HAS("bmi2") && CPU_HAS("popcnt"))
#define cpu_runs_avx512() (cpu_runs_avx2() && CPU_HAS("avx512f") && CPU_HAS("avx512vl"))

#endif
