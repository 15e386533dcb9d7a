// The kernel of the stages that make normals in registers. A work-group takes a tile of OPTIONS
// options and one part of the paths; an item draws four normals and applies them to the whole tile.
// The including file defines
//     Constants, and constants_of(Model)   what an item keeps for each option
//     draw(counter, seed)                  a counter's four normals
//     add_paths(Total*, Constants, normals)
// and may define NARROW_PART, a function like add_part for plans with no wide spread.

// Adds this item's share of the counters from `begin` to `end` to the total of each option.
INLINE void add_part(Total* totals, const Constants* constants, uint begin, uint end, Plan plan) {
    for (uint counter = begin + get_local_id(0); counter < end; counter += GROUP) {
        const float4 normals = draw(counter, plan.seed);
#pragma unroll
        for (uint k = 0; k < OPTIONS; ++k) {
            add_paths(&totals[k], constants[k], normals);
        }
    }
}

__kernel GROUP_SIZE(GROUP, 1) void simulate(SIMULATION_PARAMETERS) {
    __local Constants tile_constants[OPTIONS];
    __local float4 exchange[OPTIONS * GROUP];
    const uint item = get_local_id(0);
    const uint part = (uint)get_group_id(0) % plan.parts;
    const size_t first = (uint)get_group_id(0) / plan.parts * (size_t)OPTIONS;
    if (item < OPTIONS) {
        // A partial tile repeats the last option.
        const Option option = OPTION_AT(first + item < count ? first + item : count - 1);
        tile_constants[item] = constants_of(model_of(option));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    Constants constants[OPTIONS];
    Total totals[OPTIONS];
#pragma unroll
    for (uint k = 0; k < OPTIONS; ++k) {
        constants[k] = tile_constants[k];
        totals[k] = no_total();
    }
    const uint begin = part * plan.part_counters;
#ifdef NARROW_PART
    if (!plan.has_wide_spread) {
        NARROW_PART(totals, constants, begin, part_end(plan, part), plan);
    } else
#endif
    {
        add_part(totals, constants, begin, part_end(plan, part), plan);
    }
#pragma unroll
    for (uint k = 0; k < OPTIONS; ++k) {
        exchange[k * GROUP + item] = totals[k].sum;
    }
    // A power of two of neighbouring items adds up the sums of each option.
    const uint lanes = GROUP / (OPTIONS > 8 ? 16 : OPTIONS > 4 ? 8 : OPTIONS > 2 ? 4 : OPTIONS);
    const uint k = item / lanes;
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sum = no_total().sum;
    if (k < OPTIONS) {
#pragma unroll
        for (uint other = 0; other < GROUP; other += lanes) {
            sum += exchange[k * GROUP + other + item % lanes];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    sum = sum_of_lanes(sum, lanes, exchange);
    if (item % lanes == 0 && k < OPTIONS && first + k < count) {
        sums[(first + k) * plan.parts + part] = sum;
    }
}
