#include "common/mesh/topology/renumber.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <parallel/algorithm>

#include "common/mesh/topology/hilbert.hpp"
#include "common/mesh/topology/rank.hpp"
#include "common/platform/bulk_vector.hpp"

namespace bemap::mesh {
namespace {

Indices along_curve(std::span<const Float3> positions) {
    constexpr float largest = std::numeric_limits<float>::max();
    float low[3] = {largest, largest, largest};
    float high[3] = {-largest, -largest, -largest};
#pragma omp parallel for reduction(min : low) reduction(max : high)
    for (const Float3& position : positions) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], position[axis]);
            high[axis] = std::max(high[axis], position[axis]);
        }
    }
    // One scale for all axes: stretching a thin mesh to a cube would scatter its neighbours.
    double extent = std::numeric_limits<float>::min();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        extent = std::max(extent, double{high[axis]} - low[axis]);
    }
    const double scale = ((1U << hilbert_bits) - 1) / extent;
    auto keyed = bulk_vector<std::pair<std::uint64_t, Index>>(positions.size());
#pragma omp parallel for
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        std::array<std::uint32_t, 3> cell{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            cell[axis] =
                static_cast<std::uint32_t>((double{positions[vertex][axis]} - low[axis]) * scale);
        }
        keyed[vertex] = {hilbert_key(cell), vertex};
    }
    __gnu_parallel::sort(keyed.begin(), keyed.end());
    Indices order = bulk_vector<Index>(keyed.size());
#pragma omp parallel for
    for (std::size_t i = 0; i < keyed.size(); ++i) {
        order[i] = keyed[i].second;
    }
    return order;
}

Indices inverse(const Indices& order) {
    Indices new_numbers = bulk_vector<Index>(order.size());
#pragma omp parallel for
    for (std::size_t i = 0; i < order.size(); ++i) {
        new_numbers[order[i]] = i;
    }
    return new_numbers;
}

template <class T>
std::vector<T> rows_in_order(std::span<const T> values, std::size_t width, const Indices& order) {
    std::vector<T> rows = bulk_vector<T>(values.size());
#pragma omp parallel for
    for (std::size_t row = 0; row < values.size() / width; ++row) {
        for (std::size_t k = 0; k < width; ++k) {
            rows[row * width + k] = values[order[row] * width + k];
        }
    }
    return rows;
}

}  // namespace

Order hilbert_order(const MeshView& mesh) {
    Order order;
    order[Kind::vertex] = along_curve(mesh.positions);
    const Indices new_numbers = inverse(order[Kind::vertex]);
    for (const Kind kind : element_kinds) {
        const std::size_t corners = shape_of(kind).corners;
        Indices last_vertices = bulk_vector<Index>(mesh.count(kind));
#pragma omp parallel for
        for (std::size_t element = 0; element < last_vertices.size(); ++element) {
            Index last = 0;
            for (const Index vertex : mesh.corners[kind].subspan(element * corners, corners)) {
                last = std::max(last, new_numbers[vertex]);
            }
            last_vertices[element] = last;
        }
        order[kind] = rank_by(last_vertices, new_numbers.size());
    }
    return order;
}

Order unchanged_order(const MeshView& mesh) {
    Order order;
    for (const Kind kind : all_kinds) {
        order[kind] = bulk_vector<Index>(mesh.count(kind));
        std::iota(order[kind].begin(), order[kind].end(), 0);
    }
    return order;
}

MeshData reordered(const MeshView& mesh, const Order& order) {
    MeshData result{rows_in_order(mesh.positions, 1, order[Kind::vertex])};
    const Indices new_numbers = inverse(order[Kind::vertex]);
    for (const Kind kind : all_kinds) {
        result.references[kind] = rows_in_order(mesh.references[kind], 1, order[kind]);
        result.corners[kind] =
            rows_in_order(mesh.corners[kind], shape_of(kind).corners, order[kind]);
#pragma omp parallel for
        for (Index& vertex : result.corners[kind]) {
            vertex = new_numbers[vertex];
        }
    }
    return result;
}

}  // namespace bemap::mesh
