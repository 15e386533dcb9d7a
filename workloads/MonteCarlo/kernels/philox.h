// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), for words and for vectors of them. Its
// output depends on the counter alone, so any work-item can draw any path.

#define PHILOX_FIRST 0xD2511F53u
#define PHILOX_SECOND 0xCD9E8D57u
#define FIRST_KEY(key, round) ((uint)(key) + (round)*0x9E3779B9u)
#define SECOND_KEY(key, round) ((uint)((key) >> 32) + (round)*0xBB67AE85u)

// Turns the counter c[0] to c[3] into four random words. `multiply` gives the high half of a
// product, and stores the low one.
#define DEFINE_PHILOX(name, word, multiply)                           \
    INLINE void name(word* c, ulong key) {                            \
        _Pragma("unroll") for (uint round = 0; round < 10; ++round) { \
            word low0;                                                \
            word low2;                                                \
            const word high0 = multiply(c[0], PHILOX_FIRST, &low0);   \
            const word high2 = multiply(c[2], PHILOX_SECOND, &low2);  \
            c[0] = high2 ^ c[1] ^ FIRST_KEY(key, round);              \
            c[1] = low2;                                              \
            c[2] = high0 ^ c[3] ^ SECOND_KEY(key, round);             \
            c[3] = low0;                                              \
        }                                                             \
    }

// NVIDIA's compiler makes one instruction of mul_hi and the low product, and two of a 64-bit one.
// On PoCL, mul_hi is slow.
INLINE uint multiply_words(uint word, uint factor, uint* low) {
    *low = word * factor;
    return ON_CPU ? (uint)((ulong)word * factor >> 32) : mul_hi(word, factor);
}

DEFINE_PHILOX(philox, uint, multiply_words)

// The bits of a float from 1 to 2 whose fraction is a word's top 23 bits. Less UNIFORM_OFFSET,
// that float is (floor(word / 2^9) + 0.5) / 2^23, exactly.
#define ONE_TO_TWO(word) ((word) >> 9 | 0x3f800000u)
#define UNIFORM_OFFSET 0x1.fffffep-1f
