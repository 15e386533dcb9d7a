#include "workloads/DBSCAN/cell_shape.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace bemap::dbscan {
namespace {

// At two bits a key the directory takes 3.5 to 7 bytes a point.
constexpr std::size_t most_keys_a_point = 28;
constexpr std::size_t fewest_keys = std::size_t{1} << 12;
constexpr std::size_t most_keys = std::size_t{1} << 32;

double cell_side(double eps) {
    // Where squares overflow or vanish, double precision finds points in reach beyond eps.
    if (std::isinf(eps * eps)) {
        return std::numeric_limits<double>::infinity();
    }
    // A place in cells is below 2^32 and so errs by under 2^-19, which the margin covers.
    return std::max(eps, 1e-150) * (1 + 0x1p-16);
}

/// Two cells around a point that shared a key would have their points counted twice.
bool keys_around_differ(const CellShape& shape) {
    std::vector<std::uint32_t> keys = {0};
    for (std::size_t k = 0; k < shape.axes; ++k) {
        for (std::size_t i = 0, known = keys.size(); i < 2 * known; ++i) {
            keys.push_back((keys[i] + shape.stride.at(k)) & shape.key_mask);
        }
    }
    std::ranges::sort(keys);
    return std::ranges::adjacent_find(keys) == keys.end();
}

}  // namespace

CellShape cell_shape(std::size_t count, std::size_t dimensions, double eps) {
    const std::size_t keys =
        std::clamp(std::bit_floor(most_keys_a_point * count), fewest_keys, most_keys);
    // Ratios that no fraction comes near keep cells that share a key far apart, whatever the shape
    // of the set. Strides that are a small part of all keys keep neighbouring rows in the cache.
    const double rows_a_turn = std::floor(std::cbrt(keys) / 4) + std::numbers::phi;
    const double longest = static_cast<double>(keys) / rows_a_turn;
    const double middle = longest / (3 + std::numbers::sqrt2);
    // A line along an axis or a diagonal steps by no multiple of 8, so it meets many keys.
    const auto with_remainder = [](double stride, std::uint32_t remainder) {
        return static_cast<std::uint32_t>(stride) / 8 * 8 + remainder;
    };
    const auto further = [&](double root_of, std::uint32_t remainder) {
        return with_remainder(static_cast<double>(keys) / std::sqrt(root_of), remainder);
    };
    const double side = cell_side(eps);
    CellShape shape{
        .per_side = 1 / side,
        .period = side * 0x1p32,
        .key_mask = static_cast<std::uint32_t>(keys - 1),
        .axes = static_cast<std::uint32_t>(std::min<std::size_t>(dimensions, most_axes)),
        .stride = {1, with_remainder(dimensions == 2 ? longest : middle, 2),
                   with_remainder(longest, 4), further(3, 3), further(7, 5), further(11, 7)},
    };
    while (!keys_around_differ(shape)) {
        --shape.axes;
    }
    return shape;
}

}  // namespace bemap::dbscan
