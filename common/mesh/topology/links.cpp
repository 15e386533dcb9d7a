#include "common/mesh/topology/links.hpp"

#include <algorithm>
#include <numeric>

#include "common/base/error.hpp"
#include "common/mesh/topology/side_index.hpp"
#include "common/platform/bulk_vector.hpp"
#include "common/platform/system.hpp"

namespace bemap::mesh {
namespace {

/// Turns the degrees in `starts` into the ends of the rows, and makes room for them.
void allocate_rows(Links& links) {
    std::partial_sum(links.starts.begin(), links.starts.end(), links.starts.begin());
    require_host_memory(links.starts.back() * (sizeof(Index) + 1));
    links.targets = bulk_vector<Index>(links.starts.back());
    links.slots = bulk_vector<std::uint8_t>(links.starts.back());
}

Links balls(const MeshView& mesh, Kind kind) {
    const std::size_t corners = shape_of(kind).corners;
    Links links{.rows = mesh.positions.size()};
    links.starts.resize(links.rows + 1);
    for (const Index vertex : mesh.corners[kind]) {
        ++links.starts[vertex];
    }
    allocate_rows(links);
    for (std::size_t element = mesh.count(kind); element-- > 0;) {
        for (std::size_t corner = corners; corner-- > 0;) {
            const std::size_t at = --links.starts[mesh.corners[kind][element * corners + corner]];
            links.targets[at] = element;
            links.slots[at] = corner;
        }
    }
    return links;
}

Links far_ends_of_edges(const MeshView& mesh) {
    if (mesh.count(Kind::edge) == 0 && !mesh.positions.empty()) {
        throw bad_input(
            "vertices are neighbours across edges, and the mesh lists none; call "
            "extract_edges first");
    }
    Links links = balls(mesh, Kind::edge);
    for (std::size_t i = 0; i < links.targets.size(); ++i) {
        links.targets[i] = mesh.corners[Kind::edge][2 * links.targets[i] + 1 - links.slots[i]];
    }
    return links;
}

Links downward(const MeshView& mesh, Kind from, Kind to) {
    const std::vector<Side> sides = sides_of(from, to);
    Links links{.rows = mesh.count(from), .degree = sides.size()};
    links.targets = bulk_vector<Index>(links.rows * links.degree);
    if (to == Kind::vertex) {
        std::ranges::copy(mesh.corners[from], links.targets.begin());
        return links;
    }
    const SideIndex listed(mesh, to, sides_of(to, to));
    std::size_t missing = 0;
#pragma omp parallel for reduction(+ : missing)
    for (std::size_t i = 0; i < links.targets.size(); ++i) {
        const auto owners =
            listed.owners(key_of(mesh, from, i / links.degree, sides[i % links.degree]));
        missing += owners.empty() ? 1 : 0;
        links.targets[i] = owners.empty() ? 0 : owners.front().entity;
    }
    if (missing > 0) {
        throw bad_input("the mesh does not list all the {} of its {}; call extract_{} first",
                        shape_of(to).plural, shape_of(from).plural,
                        to == Kind::edge ? "edges" : "faces");
    }
    return links;
}

/// Links the entities that have a side of the given dimension in common.
Links through_sides(const MeshView& mesh, Kind from, Kind to, std::size_t dimension) {
    const bool is_upward = shape_of(from).dimension == dimension;
    const std::vector<Side> sides = sides_of(from, dimension);
    const SideIndex index(mesh, to, is_upward ? sides_of(to, from) : sides_of(to, dimension));
    const auto for_each_link = [&](std::size_t row, const auto& visit) {
        for (const Side& side : sides) {
            for (const SideIndex::Owner& owner : index.owners(key_of(mesh, from, row, side))) {
                if (from != to || owner.entity != row) {
                    visit(owner.entity, is_upward ? owner.slot : side.slot);
                }
            }
        }
    };
    Links links{.rows = mesh.count(from)};
    links.starts.resize(links.rows + 1);
#pragma omp parallel for
    for (std::size_t row = 0; row < links.rows; ++row) {
        for_each_link(row, [&](Index, std::uint8_t) { ++links.starts[row + 1]; });
    }
    allocate_rows(links);
#pragma omp parallel for
    for (std::size_t row = 0; row < links.rows; ++row) {
        std::size_t at = links.starts[row];
        for_each_link(row, [&](Index target, std::uint8_t slot) {
            links.targets[at] = target;
            links.slots[at++] = slot;
        });
    }
    return links;
}

}  // namespace

bool Links::is_regular() const {
    std::size_t changes = 0;
    for (std::size_t row = 1; row < rows; ++row) {
        changes += start(row + 1) - start(row) != start(row) - start(row - 1) ? 1 : 0;
    }
    return targets.size() >= 8 * rows && changes <= rows / 8;
}

Links link(const MeshView& mesh, Kind from, Kind to) {
    const std::size_t here = shape_of(from).dimension;
    const std::size_t there = shape_of(to).dimension;
    if (there < here) {
        return downward(mesh, from, to);
    }
    if (from == Kind::vertex) {
        return to == Kind::vertex ? far_ends_of_edges(mesh) : balls(mesh, to);
    }
    return through_sides(mesh, from, to, there > here ? here : here - 1);
}

}  // namespace bemap::mesh
