// Double precision defines a neighbour, but it decides otherwise than float only for distances
// within a few millionths of eps. So compute in float, and again in double for just those pairs.
// A batch of points is tested with no branch, and asked about once. With a branch for each pair,
// NVIDIA's OpenCL compiler gives the search loop extra exits, after which a warp does not rejoin.
// Coordinates that need double gain only the batches.

#define OWN_IN_REACH
#define BATCH (WIDTH <= 8 ? 4u : 1u)
#include "05_cell_directory.cl"

// The squared distance less eps squared.
INLINE float float_excess(const Rules* rules, Point a, Point b) {
    float excess = -rules->float_eps_squared;
    FOR_EACH_AXIS(axis) {
        const float difference = a.x[axis] - b.x[axis];
        excess += difference * difference;
    }
    return excess;
}

INLINE bool in_reach(const Rules* rules, Point a, Point b) {
    const float excess = float_excess(rules, a, b);
    const bool sure = sizeof(REAL) == sizeof(float) && fabs(excess) > rules->float_doubt;
    return sure ? excess < 0 : exactly_in_reach(rules, a, b);
}

// Tests a whole batch, whatever the length: the points end with room for that.
INLINE uint reach_bits(const Grid* grid, Point point, uint first, uint length) {
    __global const Point* batch = grid->points + first;
    uint bits = 0;
    float closest = INFINITY;
#pragma unroll
    for (uint k = 0; k < BATCH; ++k) {
        if (sizeof(REAL) == sizeof(float)) {
            const float excess = float_excess(&grid->rules, point, batch[k]);
            bits |= (as_uint(excess) >> 31) << k;
            closest = fmin(closest, fabs(excess));
        } else {
            bits |= (uint)exactly_in_reach(&grid->rules, point, batch[k]) << k;
        }
    }
    if (sizeof(REAL) == sizeof(float) && closest <= grid->rules.float_doubt) {
        bits = 0;
#pragma unroll 1
        for (uint k = 0; k < length; ++k) {
            bits |= (uint)exactly_in_reach(&grid->rules, point, batch[k]) << k;
        }
    }
    bits &= (1u << length) - 1;
    return bits;
}
