#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "workloads/FilteredBackProjection/problem.hpp"

namespace bemap::fbp {

/// A direction and the rows of the sinogram that it serves, as in kernels/scan.h.
struct alignas(16) View {
    std::array<int, 4> rows;
    float cosine;
    float sine;
    std::array<std::int32_t, 2> fixed;  // both again, times 2^30
};

[[nodiscard]] std::vector<View> every_view(const Scan& scan);

/// The rows that a symmetric view serves. Only an even number of angles has some 90 degrees apart.
[[nodiscard]] std::size_t bundle_size(const Scan& scan);

/// Each view a with its rows at a, 180 - a, 90 + a and 90 - a degrees, as in kernels/symmetry.h.
[[nodiscard]] std::vector<View> symmetric_views(const Scan& scan);

}  // namespace bemap::fbp
