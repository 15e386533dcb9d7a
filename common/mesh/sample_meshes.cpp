#include "common/mesh/sample_meshes.hpp"

#include <algorithm>
#include <numeric>

#include "common/base/arithmetic.hpp"
#include "common/mesh/topology/renumber.hpp"
#include "common/platform/bulk_vector.hpp"

namespace bemap::mesh {
namespace {

using LatticePoint = std::array<std::size_t, 3>;

LatticePoint lattice_point(std::size_t index, std::size_t side) {
    return {index % side, index / side % side, index / side / side};
}

Float3 displaced(const LatticePoint& point, double reach, std::uint64_t seed, std::size_t vertex) {
    Float3 position{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        position[axis] = static_cast<float>(static_cast<double>(point[axis]) +
                                            random_uniform(seed, 3 * vertex + axis, -reach, reach));
    }
    return position;
}

/// The corners of the elements in each cell of a lattice. A digit of `pattern` is a corner of the
/// cell, whose bits are steps along x, y and z.
Indices cut_cells(std::size_t cells, std::size_t side, std::string_view pattern) {
    Indices corners = bulk_vector<Index>(cells * pattern.size());
#pragma omp parallel for
    for (std::size_t cell = 0; cell < cells; ++cell) {
        const auto [x, y, z] = lattice_point(cell, side - 1);
        for (std::size_t k = 0; k < pattern.size(); ++k) {
            const std::size_t steps = pattern[k] - '0';
            corners[cell * pattern.size() + k] =
                x + steps % 2 + side * (y + steps / 2 % 2 + side * (z + steps / 4));
        }
    }
    return corners;
}

Indices random_order(std::size_t count, std::uint64_t seed) {
    Indices order = bulk_vector<Index>(count);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t left = count; left > 1; --left) {
        std::swap(order[left - 1], order[random_bits(seed, left) % left]);
    }
    return order;
}

}  // namespace

MeshData bumpy_sheet(std::size_t side, std::uint64_t seed) {
    MeshData mesh{bulk_vector<Float3>(side * side)};
#pragma omp parallel for
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        mesh.positions[vertex] = displaced(lattice_point(vertex, side), 0.3, seed, vertex);
    }
    mesh.corners[Kind::triangle] = cut_cells((side - 1) * (side - 1), side, "012132");
    return mesh;
}

MeshData bumpy_cube(std::size_t side, std::uint64_t seed) {
    MeshData mesh;
    for (std::size_t vertex = 0; vertex < side * side * side; ++vertex) {
        const LatticePoint point = lattice_point(vertex, side);
        const bool on_surface = std::ranges::min(point) == 0 || std::ranges::max(point) == side - 1;
        mesh.positions.push_back(displaced(point, on_surface ? 0 : 0.2, seed, vertex));
        mesh.references[Kind::vertex].push_back(on_surface ? 1 : 0);
    }
    mesh.corners[Kind::tetrahedron] =
        cut_cells((side - 1) * (side - 1) * (side - 1), side, "013705170327026704570647");
    return mesh;
}

MeshData shuffled(const MeshView& mesh, std::uint64_t seed) {
    Order order;
    for (const Kind kind : all_kinds) {
        order[kind] = random_order(mesh.count(kind), random_bits(seed, static_cast<int>(kind)));
    }
    return reordered(mesh, order);
}

}  // namespace bemap::mesh
