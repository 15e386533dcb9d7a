#include "common/mesh/storage/list_hints.hpp"

#include <algorithm>
#include <utility>

#include "common/base/arithmetic.hpp"

namespace bemap::mesh {
namespace {

constexpr std::size_t line_bytes = 64;
constexpr std::size_t cached_lines = 4096;  // a modest second-level cache
constexpr std::size_t rows_ahead = 64;      // enough for memory's latency, and to spread bursts
constexpr std::size_t most_per_row = 8;
constexpr std::size_t piece_rows = 32768;  // planned on their own, from an empty cache

/// Walks down from row `end` to row `first`. Each miss takes the earliest free hint in reach.
void plan_piece(const Links& links, std::size_t row_bytes, std::size_t first, std::size_t end,
                ListHints& hints) {
    std::vector<std::size_t> cache(cached_lines, ~std::size_t{0});
    std::size_t free_hints = end * hints.per_row;
    for (std::size_t row = end; row-- > first;) {
        free_hints = std::min(free_hints, (row + rows_ahead) * hints.per_row);
        const auto touch = [&](std::size_t line) {
            if (std::exchange(cache[line % cached_lines], line) != line &&
                free_hints > row * hints.per_row) {
                // The first target that starts in this line.
                hints.targets[--free_hints] = ceil_div(line * line_bytes, row_bytes);
            }
        };
        for (std::size_t i = links.starts[row]; i < links.starts[row + 1]; ++i) {
            const std::size_t byte = links.targets[i] * row_bytes;
            touch(byte / line_bytes);
            touch((byte + row_bytes - 1) / line_bytes);
        }
    }
}

}  // namespace

ListHints plan_hints(const Links& links, std::size_t target_count, std::size_t row_bytes) {
    // Along a Hilbert curve, a line is missed about one and a half times.
    const std::size_t misses =
        std::min(links.targets.size(), target_count * row_bytes / line_bytes * 3 / 2);
    ListHints hints{.per_row = std::min(most_per_row, misses / (links.rows + 1) + 1)};
    hints.targets.resize(links.rows * hints.per_row);
#pragma omp parallel for
    for (std::size_t first = 0; first < links.rows; first += piece_rows) {
        plan_piece(links, row_bytes, first, std::min(links.rows, first + piece_rows), hints);
    }
    return hints;
}

}  // namespace bemap::mesh
