#pragma once

#include "common/mesh/topology/links.hpp"

// Lists reach entities that a CPU's prefetcher does not see coming. A request for every link would
// cost as much as the link itself, yet few of them miss the cache, and the host can tell which.

namespace bemap::mesh {

struct ListHints {
    std::size_t per_row = 0;
    /// For each row, some targets that later rows will miss, in a walk from the last row to the
    /// first.
    Indices targets;
};

/// For links to `target_count` entities, whose values take `row_bytes` each and follow each other.
[[nodiscard]] ListHints plan_hints(const Links& links, std::size_t target_count,
                                   std::size_t row_bytes);

}  // namespace bemap::mesh
