// Sums that are split into spans: each span's groups write a partial y, and add_spans adds them up.

#include "group_sum.h"
#include "matrix.h"

// A group adds up `lanes` outputs, and its teams share the spans.
__kernel GROUP_SIZE(GROUP, 1) void add_spans(__global const float* restrict partial,
                                             __global float* restrict y, uint outputs, uint splits,
                                             uint lanes) {
    __local float sums[GROUP];
    const uint teams = GROUP / lanes;
    const uint first = get_group_id(0) * lanes;
    const uint output = min(first + (uint)get_local_id(0) % lanes, outputs - 1);
    Sum sum = empty_sum();
#pragma unroll 1
    for (uint step = (uint)get_local_id(0) / lanes; step < splits; step += teams * FAN_IN) {
        float part = 0.0f;
#pragma unroll
        for (uint u = 0; u < FAN_IN; ++u) {
            const uint split = step + u * teams;
            part += split < splits ? partial[(ulong)split * outputs + output] : 0.0f;
        }
        sum = plus(sum, part);
    }
    sums[get_local_id(0)] = sum.total;
    store_totals(sums, teams, lanes, min(lanes, outputs - first), 1.0f, y + first);
}
