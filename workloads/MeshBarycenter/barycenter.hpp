#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "common/base/array.hpp"
#include "common/mesh/mesh_data.hpp"
#include "harness/workload/workload.hpp"

namespace bemap::barycenter {

using mesh::Float3;
using mesh::Index;
using mesh::Kind;

/// Copies on all cores, since faulting in the pages takes longer than the copy.
template <class T>
[[nodiscard]] Array<T> to_array(const std::vector<T>& values) {
    Array<T> array(values.size());
#pragma omp parallel for if (values.size() > mebibyte)
    for (std::size_t i = 0; i < values.size(); ++i) {
        array[i] = values[i];
    }
    return array;
}

/// The elements of one kind; at least one. Each such part has an output of its own.
struct Part {
    Kind kind = Kind::triangle;
    Array<Index> corners;

    [[nodiscard]] std::size_t width() const { return mesh::shape_of(kind).corners; }
    [[nodiscard]] std::size_t count() const { return corners.size() / width(); }
    auto members() { return std::tie(kind, corners); }
};

struct Problem {
    Array<Float3> positions;
    std::vector<Part> parts;
    std::size_t used_vertices = 0;
    bool shuffled = false;

    [[nodiscard]] mesh::MeshView view() const {
        mesh::MeshView mesh{positions};
        for (const Part& part : parts) {
            mesh.corners[part.kind] = part.corners;
        }
        return mesh;
    }

    /// With this many bytes of tables that lead from the elements to their vertices.
    [[nodiscard]] Cost cost(std::size_t link_bytes) const;

    auto members() { return std::tie(positions, parts, used_vertices, shuffled); }
};

[[nodiscard]] Problem make_problem(const Request& request);
[[nodiscard]] std::vector<Problem> make_probes(const Problem& problem);
void compute_reference(const Problem& problem, Reference& reference);
[[nodiscard]] Ladder<Problem> make_ladder();

}  // namespace bemap::barycenter
