#pragma once

#include <cstdint>
#include <vector>

#include "common/mesh/mesh_data.hpp"

namespace bemap::mesh {

/// Leads from each entity of one kind, a row, to some entities of another, its targets.
struct Links {
    std::size_t rows = 0;
    std::size_t degree = 0;           // of every row, if there are no `starts`
    std::vector<std::size_t> starts;  // of each row in `targets`, and the end of the last
    Indices targets;
    std::vector<std::uint8_t> slots;  // beside `starts`: the side that makes each link

    [[nodiscard]] std::size_t start(std::size_t row) const {
        return starts.empty() ? row * degree : starts[row];
    }
    /// Whether rows are long, and nearly all as long as the one before.
    [[nodiscard]] bool is_regular() const;
};

/// The dimensions of the two kinds decide what is linked.
/// - Downward: an element's sides of that kind, in the order of sides_of(). Throws bad_input if
///   the mesh does not list one of them.
/// - Upward: the elements that have the entity as a side, and which of their sides it is.
/// - Sideways: the other elements at each side of one dimension less, and which of the row's own
///   sides that is. For vertices, the far ends of their edges.
[[nodiscard]] Links link(const MeshView& mesh, Kind from, Kind to);

}  // namespace bemap::mesh
