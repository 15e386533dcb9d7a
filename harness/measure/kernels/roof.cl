// Kernels that do nothing but reach one limit of the device.

// A GPU's neighbouring items take neighbouring words. A CPU's item walks whole cache lines through
// a block of its own, in several streams at once, which keeps more of its prefetchers busy.
#if ON_CPU
typedef uint16 Word;
#define PLACE(step) \
    (get_global_id(0) * WORDS + (step) % STREAMS * (WORDS / STREAMS) + (step) / STREAMS)
#else
typedef uint4 Word;
#define PLACE(step) ((get_group_id(0) * WORDS + (step)) * get_local_size(0) + get_local_id(0))
#endif

__kernel void read_words(__global const Word* restrict from, __global Word* restrict sink) {
    Word sum = from[PLACE(0)];
#pragma unroll 8
    for (uint step = 1; step < WORDS; ++step) {
        sum += from[PLACE(step)];
    }
    // The compiler cannot know that this never holds, so it keeps the loads.
    if (sum.x + sum.y + sum.z + sum.w == 1) {
        *sink = sum;
    }
}

__kernel void copy_words(__global const Word* restrict from, __global Word* restrict to) {
#pragma unroll 8
    for (uint step = 0; step < WORDS; ++step) {
#if ON_CPU && defined(__clang__)
        // Spares reading each line before it is overwritten.
        __builtin_nontemporal_store(from[PLACE(step)], to + PLACE(step));
#else
        to[PLACE(step)] = from[PLACE(step)];
#endif
    }
}

// A CPU's last cache keeps its old lines while a stream passes that is read only once. So each item
// reads a block twice, one that is too large for its core's own caches.
__kernel void displace(__global const volatile uint* ballast, uint block_bytes) {
    const uint words = block_bytes / sizeof(uint);
    for (uint pass = 0; pass < 2; ++pass) {
        for (uint word = 0; word < words; word += 64 / sizeof(uint)) {
            (void)ballast[get_global_id(0) * words + word];
        }
    }
}

#if ON_CPU
typedef float16 Real;
#else
typedef float Real;
#endif

// CHAINS independent multiply-adds a round hide the latency of each.
__kernel void multiply_add(__global Real* sink, float factor) {
    Real chain[CHAINS];
#pragma unroll
    for (uint i = 0; i < CHAINS; ++i) {
        chain[i] = *sink + (float)(i + get_local_id(0));
    }
#pragma unroll 32
    for (uint round = 0; round < ROUNDS; ++round) {
#pragma unroll
        for (uint i = 0; i < CHAINS; ++i) {
            chain[i] = chain[i] * factor + 0.25f;
        }
    }
#pragma unroll
    for (uint i = 1; i < CHAINS; ++i) {
        chain[0] += chain[i];
    }
    if (factor == 0) {
        *sink = chain[0];
    }
}

__kernel void nothing(void) {}
