// With an option an item, 65 options leave half of a group idle, and 10 nearly all of it. Here the
// host picks how many options a group takes, and each has as many items as fit, which share out
// the block of normals. The sums are those of stage 08.

#include "magnitudes.h"

// The counters that an item may add up plainly.
#define MOST_IN_A_SUM 128

INLINE float4 block_sums(Constants constants, LOCAL_POINTER const float4* normals, int begin,
                         int end, bool wide) {
    float4 sum = no_total().sum;
#if !ON_CPU
#pragma unroll 8
#endif
    for (int n = begin; n < end; ++n) {
        sum = wide ? plus_four_paths(sum, constants, normals[n])
                   : plus_gains(sum, gains_of(constants, normals[n]));
    }
    return wide ? sum : payoff_sums(sum);
}

__kernel GROUP_SIZE(GROUP, 1) void simulate(SIMULATION_PARAMETERS, uint options) {
    __local float4 normals[BLOCK];
    const uint item = get_local_id(0);
    const uint lanes = GROUP / options;
    const uint lane = item / options;
    const uint part = (uint)get_group_id(0) % plan.parts;
    const size_t i = (uint)get_group_id(0) / plan.parts * (size_t)options + item % options;
    const bool has_option = i < count && lane < lanes;
    const Option option = OPTION_AT(has_option ? i : 0);
    const Constants constants = constants_of(model_of(option));
    const uint longest = min((uint)BLOCK, MOST_IN_A_SUM * lanes);
    const uint end = part_end(plan, part);
    Total total = no_total();
    for (uint block = part * plan.part_counters; block < end; block += longest) {
        const uint length = min(end - block, longest);
        for (uint n = item; n < length; n += GROUP) {
            normals[n] = draw(block + n, plan.seed);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (has_option) {
            const uint share = (length + lanes - 1) / lanes;
            const uint last = min((lane + 1) * share, length);
            add_compensated(&total,
                            plan.has_wide_spread
                                ? block_sums(constants, normals, lane * share, last, true)
                                : block_sums(constants, normals, lane * share, last, false));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    normals[item] = total.sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_option && lane == 0) {
        for (uint other = item + options; other < lanes * options; other += options) {
            total.sum += normals[other];
        }
        sums[i * plan.parts + part] = total.sum;
    }
}
