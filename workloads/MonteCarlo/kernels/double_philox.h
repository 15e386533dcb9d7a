// Philox on words that are held as doubles. A double whose high half is 0 is the word in its low
// half times 2^-1074, and is rounded to whole such steps. So its product with factor / 2^32,
// rounded down, is the high half of the words' product: exactly, and again such a double.
// OpenCL cannot name that rounding, so other devices multiply the words.

#include "philox.h"

#if NVIDIA_ARCH

typedef double Word;

INLINE Word word_of(uint bits) {
    return as_double((ulong)bits);
}

INLINE uint bits_of(Word word) {
    return (uint)as_ulong(word);
}

// Keeping the high half of a word that is no longer needed spares clearing one.
INLINE Word with_bits(Word old, uint bits) {
    asm("{.reg .b32 low, high; mov.b64 {low, high}, %0; mov.b64 %0, {%1, high};}"
        : "+d"(old)
        : "r"(bits));
    return old;
}

// `zero` is a 0 that the compiler does not know, or it would set the factor up again in every turn.
INLINE Word high_product(Word word, uint factor, uint zero) {
    asm("mul.rz.f64 %0, %0, %1;" : "+d"(word) : "d"(as_double(as_ulong(factor * 0x1p-32) | zero)));
    return word;
}

#else

typedef uint Word;

#define word_of(bits) (bits)
#define bits_of(word) (word)
#define with_bits(old, bits) (bits)
#define high_product(word, factor, zero) (uint)((ulong)(word) * (factor) >> 32)

#endif

INLINE Word mixed(Word word, uint bits) {
    return with_bits(word, bits_of(word) ^ bits);
}

// The four words of the counter (counter, 0, 0, 0). The first two rounds leave out what is 0 or
// the same for all counters.
INLINE void double_philox(uint* words, Word counter, ulong seed, uint zero) {
    const uint key = FIRST_KEY(seed, 0);
    const Word early = mixed(high_product(counter, PHILOX_FIRST, zero), SECOND_KEY(seed, 0));
    Word c0 = mixed(high_product(early, PHILOX_SECOND, zero), FIRST_KEY(seed, 1));
    uint c1 = bits_of(early) * PHILOX_SECOND;
    Word c2 = with_bits(
        early, bits_of(counter) * PHILOX_FIRST ^ (mul_hi(key, PHILOX_FIRST) ^ SECOND_KEY(seed, 1)));
    uint c3 = key * PHILOX_FIRST;
#pragma unroll
    for (uint round = 2; round < 10; ++round) {
        const Word next0 =
            mixed(high_product(c2, PHILOX_SECOND, zero), c1 ^ FIRST_KEY(seed, round));
        const Word next2 =
            mixed(high_product(c0, PHILOX_FIRST, zero), c3 ^ SECOND_KEY(seed, round));
        c1 = bits_of(c2) * PHILOX_SECOND;
        c3 = bits_of(c0) * PHILOX_FIRST;
        c0 = next0;
        c2 = next2;
    }
    words[0] = bits_of(c0);
    words[1] = c1;
    words[2] = bits_of(c2);
    words[3] = c3;
}
