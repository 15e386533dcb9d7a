#pragma once

#include "common/mesh/mesh_data.hpp"

namespace bemap::mesh {

/// The places in `keys`, by rising key and then by place. Each key is below `key_count`.
[[nodiscard]] Indices rank_by(std::span<const Index> keys, std::size_t key_count);

}  // namespace bemap::mesh
