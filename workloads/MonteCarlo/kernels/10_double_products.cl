// With few options Philox is most of the work, and its 64-bit products hold up all other
// instructions for three cycles each. A double product for the high half and an integer one for
// the low half take two (double_philox.h). Each turn also draws for the next, so that the special
// functions are spread among the products rather than queueing up behind them.

#include "double_philox.h"
#include "magnitudes.h"

// One option has its slope multiplied into the radius, which serves two paths, and so gets
// exponents here. More options share the normals.
INLINE float4 values_of(const uint* words, Constants first) {
    return OPTIONS == 1 ? box_muller(words, first.slope) + first.offset : box_muller(words, 1.0f);
}

INLINE void add_values(Total* totals, const Constants* constants, float4 values) {
#pragma unroll
    for (uint k = 0; k < OPTIONS; ++k) {
        const float4 x = OPTIONS == 1 ? values : constants[k].slope * values + constants[k].offset;
        const float4 prices =
            make_float4(fast_exp2(x.x), fast_exp2(x.y), fast_exp2(x.z), fast_exp2(x.w));
        totals[k].sum = plus_gains(totals[k].sum, prices - constants[k].strike);
    }
}

INLINE void add_gains(Total* totals, const Constants* constants, uint begin, uint end, Plan plan) {
    const uint zero = plan.last_paths / 4;
    const uint first = begin + get_local_id(0);
    Word counter = word_of(first);
    uint words[4];
    double_philox(words, counter, plan.seed, zero);
    float4 values = values_of(words, constants[0]);
#pragma unroll UNROLL
    for (int turns = first < end ? (end - first + GROUP - 1) / GROUP : 0; turns > 0; --turns) {
        add_values(totals, constants, values);
        counter += word_of(GROUP | zero);
        double_philox(words, counter, plan.seed, zero);
        values = values_of(words, constants[0]);
    }
    to_payoff_sums(totals, OPTIONS);
}

#define NARROW_PART add_gains
#include "tiles.h"
