#pragma once

#include <cstdint>
#include <vector>

#include "common/mesh/topology/links.hpp"

// Links as kernels read them; mesh_links.h is their side of it. Rows lie in tiles as those of
// fields do, and each tile is as wide as its longest row, so no row's length is capped.

namespace bemap::mesh {

/// Where each link lies in a table.
class LinkLayout {
public:
    /// Keeps a reference to the links. Throws `unsupported` for a table beyond 32-bit offsets.
    LinkLayout(const Links& links, std::size_t tile);

    /// For links without a fixed degree: the start of each tile in units of `tile` links. Tiles
    /// of one row lie from the last to the first, have their ends instead, and need no degrees.
    [[nodiscard]] const Indices& tile_starts() const { return tile_starts_; }
    [[nodiscard]] Indices degrees() const;
    [[nodiscard]] Indices targets(Index scale = 1) const;
    [[nodiscard]] std::vector<std::uint8_t> slots() const;

    /// Targets in 16 bits, counted from a base for each block of rows.
    struct Narrow {
        struct Block {
            Index base = 0;
            Index far_start = 0;
            // Whole tiles of targets that no earlier block reaches.
            Index first_new = 0;
            Index new_count = 0;
        };

        std::vector<std::uint16_t> codes;
        std::vector<Block> blocks;
        Indices far;  // targets out of their base's reach
    };

    /// For links of a fixed degree, of which a block has fewer than there are far codes.
    [[nodiscard]] Narrow narrow_targets() const;

private:
    template <class Visit>
    void for_each_link(std::size_t block, const Visit& visit) const;
    template <class T>
    [[nodiscard]] std::vector<T> table_of(const std::vector<T>& values, T scale = 1) const;

    const Links* links_;
    std::size_t tile_;
    std::size_t size_ = 0;
    Indices tile_starts_;
};

}  // namespace bemap::mesh
