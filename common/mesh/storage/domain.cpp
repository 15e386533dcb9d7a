#include "common/mesh/storage/domain.hpp"

#include <algorithm>
#include <bit>

#include "common/base/arithmetic.hpp"
#include "common/base/error.hpp"
#include "common/mesh/storage/list_hints.hpp"
#include "common/mesh/storage/packed_links.hpp"

namespace bemap::mesh {
namespace {

DeviceLinks upload_links(Domain& domain, const Links& links, const LinkLayout& layout,
                         Index scale) {
    DeviceLinks tables{.degree = links.degree, .count = links.targets.size()};
    // Lists stay wide: a far link in the body's loop would hold up each of its turns.
    const bool may_narrow = domain.settings().narrow && links.degree > 0;
    const LinkLayout::Narrow narrow = may_narrow ? layout.narrow_targets() : LinkLayout::Narrow{};
    // A far target costs more than a wide link, and a second wait for memory.
    tables.is_narrow = may_narrow && narrow.far.size() <= links.targets.size() / 4;
    if (tables.is_narrow) {
        tables.targets = domain.upload(narrow.codes);
        tables.blocks = domain.upload(narrow.blocks);
        tables.far = domain.upload(narrow.far);
    } else {
        tables.targets = domain.upload(layout.targets(scale));
    }
    if (links.degree == 0) {
        tables.tile_starts = domain.upload(layout.tile_starts());
        tables.degrees = domain.upload(layout.degrees());
    }
    tables.bytes = tables.count * (tables.is_narrow ? sizeof(std::uint16_t) : sizeof(Index)) +
                   tables.blocks.bytes + tables.far.bytes + tables.tile_starts.bytes +
                   tables.degrees.bytes;
    return tables;
}

}  // namespace

Domain::Domain(Device& device, const MeshView& mesh, Settings settings)
    : device_(&device), settings_(std::move(settings)) {
    constexpr std::size_t most = 16 * kibibyte;  // keeps the rows of the last group within 32 bits
    const auto [lowest, highest] =
        std::minmax({settings_.tile, settings_.launch.items, settings_.launch.group,
                     settings_.list_launch.items, settings_.list_launch.group});
    if (!std::has_single_bit(settings_.tile) || lowest == 0 || highest > most) {
        throw bad_input(
            "a mesh's tile, items and group must be from 1 to {}, and the tile a power of two",
            most);
    }
    validate(mesh);
    order_ = settings_.renumber ? hilbert_order(mesh) : unchanged_order(mesh);
    ordered_ = reordered({mesh.positions, mesh.corners}, order_);
}

const DeviceLinks& Domain::links(Kind from, Kind to, bool with_slots, const ListedFields& listed) {
    const std::tuple key(from, to, listed);
    auto known = links_.find(key);
    if (known != links_.end() && (!with_slots || known->second.slots)) {
        return known->second;
    }
    const Links links = link(ordered_, from, to);
    const LinkLayout layout(links, settings_.tile);
    if (known == links_.end()) {
        DeviceLinks tables = upload_links(*this, links, layout, listed.scale);
        if (listed.row_bytes > 0) {
            const ListHints hints = plan_hints(links, count(to), listed.row_bytes);
            tables.is_regular = links.is_regular();
            tables.hints_per_row = hints.per_row;
            tables.hints = upload(hints.targets);
        }
        known = links_.emplace(key, std::move(tables)).first;
    }
    if (with_slots) {
        known->second.slots = upload(layout.slots());
    }
    return known->second;
}

}  // namespace bemap::mesh
