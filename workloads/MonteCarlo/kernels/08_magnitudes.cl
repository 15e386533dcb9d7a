// A GPU takes an operand's magnitude for free. Summing the gains and their magnitudes
// (magnitudes.h) makes a path seven instructions an option.

#include "magnitudes.h"

INLINE void add_gains(Total* totals, const Constants* constants, uint begin, uint end, Plan plan) {
    for (uint counter = begin + get_local_id(0); counter < end; counter += GROUP) {
        const float4 normals = draw(counter, plan.seed);
#pragma unroll
        for (uint k = 0; k < OPTIONS; ++k) {
            totals[k].sum = plus_gains(totals[k].sum, gains_of(constants[k], normals));
        }
    }
    to_payoff_sums(totals, OPTIONS);
}

#define NARROW_PART add_gains
#include "tiles.h"
