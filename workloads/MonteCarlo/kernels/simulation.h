// What all stages share. A stage's `simulate` kernel leaves, for each option and each part of the
// paths, a float4: the sums of the call's and the put's payoffs, then those of their squares.
// `report` makes prices and intervals of them.

#include "philox.h"
#include "portfolio.h"

// A Philox counter gives four paths. Stages take the whole counters, and `report` the rest.
typedef struct {
    ulong seed;
    uint counters;
    uint last_paths;
    uint part_counters;
    uint parts;
    ulong has_wide_spread;
} Plan;

#define SIMULATION_PARAMETERS PORTFOLIO_PARAMETERS, Plan plan, __global float4 *restrict sums

INLINE uint part_end(Plan plan, uint part) {
    return (uint)min((part + 1ul) * plan.part_counters, (ulong)plan.counters);
}

// A path's discounted final price is spot * exp(drift + spread * normal). Money is counted in a
// unit that no payoff exceeds, so that no square overflows.
typedef struct {
    float unit;
    float spot;
    float strike;
    float drift;
    float spread;
} Model;

INLINE Model model_of(Option option) {
    const float largest_normal = 5.8f;  // uniforms of 23 bits give none above 5.77
    const float spread = option.volatility * sqrt(option.years);
    const float drift = -0.5f * spread * spread;
    const float strike = option.strike * exp(-option.rate * option.years);
    const float highest = option.spot * exp(fmax(drift + spread * largest_normal, 0.0f));
    const float unit = fmax(highest + strike, 1e-20f);
    const Model model = {unit, option.spot / unit, strike / unit, drift, spread};
    return model;
}

INLINE float uniform_of(uint word) {
    return as_float(ONE_TO_TWO(word)) - UNIFORM_OFFSET;
}

// Box-Muller on both pairs of a counter's words.
INLINE float4 normals_of(uint counter, ulong seed) {
    uint words[4] = {counter, 0, 0, 0};
    philox(words, seed);
    const float radius0 = sqrt(-2.0f * log(uniform_of(words[0])));
    const float radius1 = sqrt(-2.0f * log(uniform_of(words[2])));
    const float angle0 = 2.0f * uniform_of(words[1]);
    const float angle1 = 2.0f * uniform_of(words[3]);
    return make_float4(radius0 * cospi(angle0), radius0 * sinpi(angle0), radius1 * cospi(angle1),
                       radius1 * sinpi(angle1));
}

// What one path adds to the sums, given its final price less the strike.
INLINE float4 terms_of_gain(float gain) {
    const float call = fmax(gain, 0.0f);
    const float put = call - gain;
    return make_float4(call, put, call * call, put * put);
}

INLINE float4 path_terms(Model model, float normal) {
    return terms_of_gain(model.spot * exp(model.drift + model.spread * normal) - model.strike);
}

// Kahan's compensated sum. A plain float sum of millions of payoffs drifts by 0.4%.
typedef struct {
    float4 sum;
    float4 excess;
} Total;

INLINE Total no_total(void) {
    const Total total = {make_float4(0.0f, 0.0f, 0.0f, 0.0f), make_float4(0.0f, 0.0f, 0.0f, 0.0f)};
    return total;
}

INLINE void add_compensated(Total* total, float4 terms) {
    const float4 wanted = terms - total->excess;
    const float4 sum = total->sum + wanted;
    total->excess = (sum - total->sum) - wanted;
    total->sum = sum;
}

INLINE void add_four_paths(Total* total, Model model, float4 normals) {
    add_compensated(total, path_terms(model, normals.x));
    add_compensated(total, path_terms(model, normals.y));
    add_compensated(total, path_terms(model, normals.z));
    add_compensated(total, path_terms(model, normals.w));
}

// Gives the first item of each run of `lanes`, a power of two, the sum of the run's values.
INLINE float4 sum_of_lanes(float4 value, uint lanes, LOCAL_POINTER float4* exchange) {
    const uint item = get_local_id(0);
    exchange[item] = value;
    for (uint stride = lanes / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if ((item & (lanes - 1)) < stride) {
            exchange[item] += exchange[item + stride];
        }
    }
    return exchange[item];
}

#include "report.h"
