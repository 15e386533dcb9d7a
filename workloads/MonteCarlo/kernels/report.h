// The last launch of every stage: from sums to prices and intervals.

INLINE float interval_of(Model model, float mean, float mean_square, float paths) {
    // Without spread, or with one path, all that would be left is rounding.
    const bool varies = model.spread > 0.0f && paths > 1.0f;
    return varies ? 1.96f * sqrt(fmax(mean_square - mean * mean, 0.0f) / (paths - 1.0f)) : 0.0f;
}

// `lanes` neighbouring work-items share the parts of one option.
__kernel GROUP_SIZE(REPORT_GROUP, 1) void report(SIMULATION_PARAMETERS, uint lanes,
                                                 __global float* calls, __global float* puts,
                                                 __global float* call_intervals,
                                                 __global float* put_intervals) {
    __local float4 exchange[REPORT_GROUP];
    __local float4 last_normals;
    const size_t i = get_global_id(0) / lanes;
    const uint lane = get_local_id(0) % lanes;
    const Option option = OPTION_AT(i < count ? i : 0);
    // The last item is the likeliest to have nothing else to do.
    if (plan.last_paths > 0 && get_local_id(0) == REPORT_GROUP - 1) {
        last_normals = normals_of(plan.counters, plan.seed);
    }
    Total total = no_total();
    const uint parts = i < count ? plan.parts : 0;
#pragma unroll 4
    for (uint part = lane; part < parts; part += lanes) {
        add_compensated(&total, sums[i * plan.parts + part]);
    }
    const Model model = model_of(option);
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sum = sum_of_lanes(total.sum, lanes, exchange);
    if (i >= count || lane > 0) {
        return;
    }
    for (uint k = 0; k < plan.last_paths; ++k) {
        sum += path_terms(model, ((LOCAL_POINTER const float*)&last_normals)[k]);
    }
    const float paths = 4ul * plan.counters + plan.last_paths;
    const float4 mean = sum / paths;
    calls[i] = model.unit * mean.x;
    puts[i] = model.unit * mean.y;
    call_intervals[i] = model.unit * interval_of(model, mean.x, mean.z, paths);
    put_intervals[i] = model.unit * interval_of(model, mean.y, mean.w, paths);
}
