#pragma once

#include <cstddef>

#include "workloads/DenseMatVec/pitch.hpp"
#include "workloads/DenseMatVec/problem.hpp"

namespace bemap::matvec {

constexpr std::size_t warp = 32;

/// How work-groups cover the matrix; kernels/tile.h explains the terms. Any tiling gives the right
/// result for any shape, so only the speed depends on the rule that chooses one.
struct Tiling {
    std::size_t width = 0;   // elements in a pack
    std::size_t keep = 0;    // an item's loads in one step that are for different outputs
    std::size_t unroll = 0;  // and those along the sum
    std::size_t lanes = 0;   // items side by side along a row
    std::size_t group = 0;   // items in a work-group
    std::size_t splits = 1;  // spans that each sum is cut into, at most

    [[nodiscard]] std::size_t teams() const { return group / lanes; }
};

/// A tiling applied to a shape, whose columns are the pitch.
struct Grid {
    std::size_t tiles = 0;
    std::size_t splits = 0;
    std::size_t steps = 0;  // of a group
};

[[nodiscard]] Grid grid_of(const Tiling& tiling, Extent extent, bool transposed);

/// What the rule goes by.
struct Target {
    Extent extent;  // with the pitch as its columns
    Storage storage = Storage::f32;
    bool transposed = false;
    std::size_t largest_group = 0;
    std::size_t compute_units = 0;

    [[nodiscard]] bool is_widest(std::size_t width) const {
        return width * element_bytes(storage) == widest_load;
    }
};

/// The groups that run at once, by the registers that such a kernel usually takes.
[[nodiscard]] std::size_t resident_groups(const Target& target, const Tiling& tiling);

/// A measure of a tiling's time, good for comparing it with others.
[[nodiscard]] double estimated_trips(const Target& target, const Tiling& tiling);

/// One tiling for all shapes, but for the width, which is the most that divides the pitch.
[[nodiscard]] Tiling fixed_tiling(const Target& target);

enum class Sums { whole, may_split };

/// The tiling with the least estimated time.
[[nodiscard]] Tiling fitted_tiling(const Target& target, Sums sums);

}  // namespace bemap::matvec
