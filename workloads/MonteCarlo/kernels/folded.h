// A final price as one multiply-add and one exp2, and normals from a GPU's special function unit.

#include "fast_math.h"
#include "simulation.h"

// Box-Muller's radius is this times sqrt(-log2(u)). It is folded into the slope too, so normals
// from here on are smaller by this factor.
#define SQRT_2_LN_2 1.17741002f

// The final price is 2^(offset + slope * normal).
typedef struct {
    float offset;
    float slope;
    float strike;
} Constants;

INLINE Constants constants_of(Model model) {
    const Constants constants = {log2(model.spot) + M_LOG2E_F * model.drift,
                                 SQRT_2_LN_2 * M_LOG2E_F * model.spread, model.strike};
    return constants;
}

INLINE float final_price(Constants constants, float normal) {
    return fast_exp2(constants.offset + constants.slope * normal);
}

INLINE float radius_of(uint word) {
    // Just under 1, the logarithm's error may outweigh it; fabs costs nothing.
    return fast_sqrt(fabs(fast_log2(uniform_of(word))));
}

INLINE float2 direction_of(uint word) {
    // Half a turn back, where the hardware's sine is accurate; that flips both signs.
    const float angle = 2.0f * M_PI_F * as_float(ONE_TO_TWO(word)) - 9.42477758f;
    return make_float2(-fast_cos(angle), -fast_sin(angle));
}

// Box-Muller on both pairs of words, times `scale`.
INLINE float4 box_muller(const uint* words, float scale) {
    const float2 first = scale * radius_of(words[0]) * direction_of(words[1]);
    const float2 second = scale * radius_of(words[2]) * direction_of(words[3]);
    return make_float4(first.x, first.y, second.x, second.y);
}

INLINE float4 draw(uint counter, ulong seed) {
    uint words[4] = {counter, 0, 0, 0};
    philox(words, seed);
    return box_muller(words, 1.0f);
}

// Adds four paths to plain sums. Payoffs are added among themselves first, so their sums grow in a
// quarter as many steps; a square costs nothing beside its addition, and needs less accuracy.
INLINE float4 plus_payoffs(float4 sum, float4 c, float4 p) {
    return make_float4(sum.x + ((c.x + c.y) + (c.z + c.w)), sum.y + ((p.x + p.y) + (p.z + p.w)),
                       mad(c.x, c.x, mad(c.y, c.y, mad(c.z, c.z, mad(c.w, c.w, sum.z)))),
                       mad(p.x, p.x, mad(p.y, p.y, mad(p.z, p.z, mad(p.w, p.w, sum.w)))));
}

INLINE float4 gains_of(Constants constants, float4 normals) {
    return make_float4(final_price(constants, normals.x), final_price(constants, normals.y),
                       final_price(constants, normals.z), final_price(constants, normals.w)) -
           constants.strike;
}
