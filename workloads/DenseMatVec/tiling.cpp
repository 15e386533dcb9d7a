#include "workloads/DenseMatVec/tiling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace bemap::matvec {
namespace {

std::size_t pack_width(const Target& target) {
    return std::gcd(target.extent.columns, widest_load / element_bytes(target.storage));
}

// The ways to spend an item's loads of one step, within its registers.
std::vector<Tiling> step_shapes(const Target& target) {
    const std::size_t width = pack_width(target);
    const bool is_widest = target.is_widest(width);
    const std::size_t loads = is_widest ? 8 : 16;
    const std::size_t packs = target.extent.columns / width;
    const std::size_t most_keep =
        target.transposed ? std::min(packs, ceil_div(target.extent.rows < 3 ? 16 : 8, width))
                          : std::min(target.extent.rows, is_widest ? 4 : loads);
    const std::size_t most_unroll =
        target.transposed ? target.extent.rows : std::min(packs, 32 / width);
    std::vector<Tiling> shapes;
    for (std::size_t wanted = 1; wanted < 2 * most_keep && wanted <= loads; wanted *= 2) {
        const std::size_t keep = std::min(wanted, most_keep);
        shapes.push_back({width, keep, std::min(loads / keep, most_unroll)});
    }
    if (target.transposed && target.storage == Storage::f32 && is_widest) {
        shapes.push_back({width, 1, std::min<std::size_t>(4, most_unroll)});  // more items instead
    }
    return shapes;
}

// Lanes are a power of two, or just enough for a row. Splits fill the device once or several times.
std::vector<Tiling> candidates(const Target& target, Sums sums) {
    // Multiplying bytes by x takes so many registers that smaller groups pack them better.
    const bool is_heavy = target.storage == Storage::u8 && !target.transposed;
    const std::size_t smallest_group = target.largest_group / (is_heavy ? 4 : 2);
    std::vector<Tiling> all;
    for (Tiling tiling : step_shapes(target)) {
        const std::size_t lanes_for_a_row =
            ceil_div(target.extent.columns,
                     tiling.width * (target.transposed ? tiling.keep : tiling.unroll));
        for (std::size_t group = smallest_group; group <= target.largest_group; group *= 2) {
            for (std::size_t lanes = 1; lanes <= group && lanes < 2 * lanes_for_a_row; lanes *= 2) {
                tiling.lanes = std::min(lanes, lanes_for_a_row);
                tiling.group = round_up(group / tiling.lanes * tiling.lanes, warp);
                tiling.splits = 1;
                all.push_back(tiling);
                const std::size_t tiles = grid_of(tiling, target.extent, target.transposed).tiles;
                for (const std::size_t waves : {1, 4, 16}) {
                    tiling.splits = waves * resident_groups(target, tiling) / tiles;
                    if (sums == Sums::may_split && tiling.splits > 1) {
                        all.push_back(tiling);
                    }
                }
            }
        }
    }
    return all;
}

}  // namespace

Grid grid_of(const Tiling& tiling, Extent extent, bool transposed) {
    const std::size_t packs = extent.columns / tiling.width;
    const std::size_t length = transposed ? extent.rows : packs;
    const std::size_t step = (transposed ? tiling.teams() : tiling.lanes) * tiling.unroll;
    const std::size_t steps = ceil_div(ceil_div(length, tiling.splits), step);
    return {.tiles = transposed ? ceil_div(packs, tiling.lanes * tiling.keep)
                                : ceil_div(extent.rows, tiling.teams() * tiling.keep),
            .splits = ceil_div(length, steps * step),
            .steps = steps};
}

Tiling fixed_tiling(const Target& target) {
    const std::size_t group = target.largest_group;
    return target.transposed ? Tiling{pack_width(target), 1, 8, 16, group}
                             : Tiling{pack_width(target), 4, 2, group, group};
}

Tiling fitted_tiling(const Target& target, Sums sums) {
    return std::ranges::min(candidates(target, sums), {},
                            [&](const Tiling& tiling) { return estimated_trips(target, tiling); });
}

}  // namespace bemap::matvec
