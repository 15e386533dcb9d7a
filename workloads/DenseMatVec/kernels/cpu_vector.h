// Vectors of eight floats, for CPUs.

#include "cache_hints.h"
#include "matrix.h"

INLINE float8 load8(__global const Element* elements, Shape shape) {
#if ELEMENT_BYTES == 4
    return as_float8(vload8(0, elements));
#elif ELEMENT_BYTES == 2
    return vload_half8(0, (__global const half*)elements);
#else
    return convert_float8(vload8(0, elements)) - shape.zero;
#endif
}

// Stores the first `count` lanes, or all eight. Nothing here reads a final result again, so that
// bypasses the caches; it must be aligned.
INLINE void store8(float8 values, __global float* to, uint count, bool is_final) {
    if (count >= 8 && is_final) {
        STORE_STREAMING(values, (__global float8*)to);
    } else if (count >= 8) {
        vstore8(values, 0, to);
    } else {
        float lanes[8];
        vstore8(values, 0, lanes);
        for (uint i = 0; i < count; ++i) {
            to[i] = lanes[i];
        }
    }
}

// `plus` for eight sums.
INLINE void add8(float8* total, float8* excess, float8 term) {
    const float8 corrected = term - *excess;
    const float8 sum = *total + corrected;
    *excess = (sum - *total) - corrected;
    *total = sum;
}

// Adds neighbouring lanes within each half of the vectors, since shuffles across halves are slow.
INLINE float8 add_pairs(float8 a, float8 b) {
    return (float8)(a.s02, b.s02, a.s46, b.s46) + (float8)(a.s13, b.s13, a.s57, b.s57);
}

// Lane s of the result is the sum of the lanes of v[s], for eight vectors.
INLINE float8 add_lanes(const float8* v) {
    const float8 low = add_pairs(add_pairs(v[0], v[1]), add_pairs(v[2], v[3]));
    const float8 high = add_pairs(add_pairs(v[4], v[5]), add_pairs(v[6], v[7]));
    return (float8)(low.lo, high.lo) + (float8)(low.hi, high.hi);
}
