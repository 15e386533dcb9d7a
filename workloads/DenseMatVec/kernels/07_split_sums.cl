// Split long sums between groups. A matrix with few outputs has too few tiles to fill a GPU: three
// rows of 32 million columns are one tile. So each group sums a span of the terms, and a second,
// small launch adds the spans' sums. Atomic additions would save that launch, but their order, and
// so the rounding of y, would change from run to run.
//
// The spans take turns, step by step, so that the groups sweep through memory together.
//
// The host weighs the second launch against idle compute units, and often takes one span; see
// tiling.cpp.

#include "spans.h"
#include "tile.h"

// The grid is tiles by spans. Groups that run at the same time then have the same span, so that its
// part of x is fetched only once. With one span, `partial` is y.
__kernel GROUP_SIZE(GROUP, 1) void multiply(__global const Pack* restrict matrix,
                                            __global const float* restrict x,
                                            __global float* restrict partial, Shape shape) {
    __local float sums[TILE_SUMS];
    multiply_tile(matrix, x, partial + get_group_id(1) * shape.outputs, shape, get_group_id(0),
                  get_group_id(1), get_num_groups(1), sums);
}
