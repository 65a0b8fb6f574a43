#ifndef KCTS_FUZZ_RANDOM_H
#define KCTS_FUZZ_RANDOM_H

#include <stdint.h>

/* SplitMix64: neighbouring seeds give unrelated streams, the same on every platform. */
static inline int fuzz_below(uint64_t *state, int bound) {
    uint64_t z = *state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return (int)((z ^ (z >> 31)) % (uint64_t)bound);
}

#endif
