/* What the kernels need from the compiler, in one place. */
#ifndef NETCORE_FIFTEEN_BITS_H
#define NETCORE_FIFTEEN_BITS_H

#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>

static inline int lowest_bit(uint64_t word) {
    unsigned long place;
    if (_BitScanForward(&place, (unsigned long)word)) return (int)place;
    _BitScanForward(&place, (unsigned long)(word >> 32));
    return (int)place + 32;
}
#define prefetch(address) ((void)(address))

#else
#define lowest_bit(word) __builtin_ctzll(word)
#define prefetch(address) __builtin_prefetch(address)
#endif

#endif
