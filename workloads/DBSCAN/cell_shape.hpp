#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace bemap::dbscan {

/// A grid starts with up to three axes. Each one more triples the cells around a point.
constexpr std::uint32_t usual_axes = 3;
constexpr std::uint32_t most_axes = 6;

/// Mirrors CellShape in cells.h, which explains it.
struct CellShape {
    double per_side;
    double period;
    std::uint32_t key_mask;
    std::uint32_t axes;
    std::array<std::uint32_t, most_axes> stride;
    std::array<std::uint32_t, most_axes> axis = {0, 1, 2, 3, 4, 5};

    [[nodiscard]] std::size_t keys() const { return std::size_t{key_mask} + 1; }
};

/// Depends on how many points there are, but not on where they lie. It has all the axes that it
/// can have, so a caller may lower `axes` but not raise it.
[[nodiscard]] CellShape cell_shape(std::size_t count, std::size_t dimensions, double eps);

}  // namespace bemap::dbscan
