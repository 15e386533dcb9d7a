#include "common/mesh/topology/side_index.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "common/platform/bulk_vector.hpp"
#include "common/platform/system.hpp"

namespace bemap::mesh {

SideKey key_of(const MeshView& mesh, Kind kind, std::size_t entity, const Side& side) {
    SideKey key;
    key.fill(std::numeric_limits<Index>::max());
    const std::size_t first = entity * shape_of(kind).corners;
    for (std::size_t k = 0; k < side.corners.size(); ++k) {
        key[k] = kind == Kind::vertex ? entity : mesh.corners[kind][first + side.corners[k]];
    }
    constexpr std::array<std::array<int, 2>, 5> network{{{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}}};
#pragma GCC unroll 5
    for (const auto [a, b] : network) {
        const Index lower = std::min(key[a], key[b]);
        key[b] = std::max(key[a], key[b]);
        key[a] = lower;
    }
    return key;
}

SideIndex::SideIndex(const MeshView& mesh, Kind kind, const std::vector<Side>& sides)
    : starts_(mesh.positions.size() + 1) {
    const std::size_t count = mesh.count(kind);
    require_host_memory(count * sides.size() * sizeof(Owner));
    owners_ = bulk_vector<Owner>(count * sides.size());
    const auto for_each_side = [&](const auto& visit) {
        for (Index entity = 0; entity < count; ++entity) {
            for (const Side& side : sides) {
                visit(Owner{key_of(mesh, kind, entity, side), entity, side.slot});
            }
        }
    };
    // A counting sort by the lowest vertex: each start counts down from the end of its run.
    for_each_side([this](const Owner& owner) { ++starts_[owner.key[0]]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for_each_side([this](const Owner& owner) { owners_[--starts_[owner.key[0]]] = owner; });
#pragma omp parallel for schedule(dynamic, 4096)
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        std::sort(owners_.data() + starts_[vertex], owners_.data() + starts_[vertex + 1]);
    }
}

std::span<const SideIndex::Owner> SideIndex::owners(const SideKey& key) const {
    const auto [first, last] =
        std::equal_range(owners_.data() + starts_[key[0]], owners_.data() + starts_[key[0] + 1],
                         Owner{key}, [](const Owner& a, const Owner& b) { return a.key < b.key; });
    return {first, last};
}

}  // namespace bemap::mesh
