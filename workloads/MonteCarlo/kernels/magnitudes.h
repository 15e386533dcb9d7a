// Payoffs that are never formed. With g for the final price less the strike, the call pays
// (|g| + g) / 2 and the put (|g| - g) / 2, and their squares are (g g + g |g|) / 2 and
// (g g - g |g|) / 2. So the sums of g, |g|, g g and g |g| will do.
//
// Where the spread is wide, one rare gain can be so large that the put's squares vanish beside its
// own. Such a plan takes the payoffs of saturated.h.

#include "saturated.h"

INLINE float4 plus_gains(float4 sum, float4 g) {
    const float4 m = make_float4(fabs(g.x), fabs(g.y), fabs(g.z), fabs(g.w));
    return make_float4(sum.x + ((g.x + g.y) + (g.z + g.w)), sum.y + ((m.x + m.y) + (m.z + m.w)),
                       mad(g.x, m.x, mad(g.y, m.y, mad(g.z, m.z, mad(g.w, m.w, sum.z)))),
                       mad(g.x, g.x, mad(g.y, g.y, mad(g.z, g.z, mad(g.w, g.w, sum.w)))));
}

// Both sums of a pair are rounded alike. So no result is negative, and where no path ends in the
// money it is exactly 0.
INLINE float4 payoff_sums(float4 sum) {
    return 0.5f * make_float4(sum.y + sum.x, sum.y - sum.x, sum.w + sum.z, sum.w - sum.z);
}

INLINE void to_payoff_sums(Total* totals, uint options) {
#pragma unroll
    for (uint k = 0; k < options; ++k) {
        totals[k].sum = payoff_sums(totals[k].sum);
    }
}

INLINE void add_paths(Total* total, Constants constants, float4 normals) {
    total->sum = plus_four_paths(total->sum, constants, normals);
}
