#include "common/mesh/storage/packed_links.hpp"

#include <algorithm>
#include <limits>

#include "common/base/error.hpp"
#include "common/mesh/storage/tiles.hpp"
#include "common/platform/bulk_vector.hpp"
#include "common/platform/system.hpp"

namespace bemap::mesh {
namespace {

// As in mesh_links.h.
constexpr std::size_t block_rows = 256;
constexpr Index near_codes = 0xc000;

constexpr std::size_t largest_offset = std::numeric_limits<Index>::max();

std::span<const Index> targets_of_block(const Links& links, std::size_t block) {
    const std::size_t first = links.start(block * block_rows);
    const std::size_t end = links.start(std::min(links.rows, (block + 1) * block_rows));
    return std::span(links.targets).subspan(first, end - first);
}

/// The lowest target if all are in reach of it. If not, the reach is centred on the median.
Index base_for(std::span<const Index> targets) {
    Index lowest = targets.front();
    Index highest = lowest;
    for (const Index target : targets) {
        lowest = std::min(lowest, target);
        highest = std::max(highest, target);
    }
    if (highest - lowest < near_codes) {
        return lowest;
    }
    Indices ranked(targets.begin(), targets.end());
    Index* median = &ranked[ranked.size() / 2];
    std::nth_element(ranked.data(), median, ranked.data() + ranked.size());
    return *median - std::min(*median - lowest, near_codes / 2);
}

bool is_far(Index target, Index base) {
    return target - base >= near_codes;  // below the base, the difference wraps
}

}  // namespace

LinkLayout::LinkLayout(const Links& links, std::size_t tile) : links_(&links), tile_(tile) {
    if (links.starts.empty()) {
        size_ = Tiles{links.rows, links.degree, tile}.size();
        return;
    }
    if (tile == 1) {
        size_ = links.targets.size();
        for (const std::size_t start : links.starts) {
            tile_starts_.push_back(size_ - start);
        }
    }
    for (std::size_t first = 0; tile > 1 && first < links.rows; first += tile) {
        std::size_t longest = 0;
        for (std::size_t row = first; row < std::min(links.rows, first + tile); ++row) {
            longest = std::max(longest, links.starts[row + 1] - links.starts[row]);
        }
        tile_starts_.push_back(size_ / tile);
        size_ += longest * tile;
    }
    if (size_ / tile > largest_offset) {
        throw unsupported("{} links are too many for one table", links.targets.size());
    }
    require_host_memory(size_ * sizeof(Index));
}

/// Calls `visit` with the place of each link in the links' own arrays and in the table.
template <class Visit>
void LinkLayout::for_each_link(std::size_t block, const Visit& visit) const {
    const Links& links = *links_;
    const Tiles fixed{links.rows, links.degree, tile_};
    const std::size_t end_row = std::min(links.rows, (block + 1) * block_rows);
    for (std::size_t row = block * block_rows; row < end_row; ++row) {
        std::size_t place = tile_starts_.empty() ? fixed.place(row, 0)
                            : tile_ == 1         ? tile_starts_[row + 1]
                                                 : tile_starts_[row / tile_] * tile_ + row % tile_;
        for (std::size_t i = links.start(row), end = links.start(row + 1); i < end; ++i) {
            visit(i, place);
            place += tile_;
        }
    }
}

template <class T>
std::vector<T> LinkLayout::table_of(const std::vector<T>& values, T scale) const {
    std::vector<T> table = bulk_vector<T>(size_);
#pragma omp parallel for
    for (std::size_t block = 0; block < ceil_div(links_->rows, block_rows); ++block) {
        for_each_link(block,
                      [&](std::size_t i, std::size_t place) { table[place] = values[i] * scale; });
    }
    return table;
}

Indices LinkLayout::targets(Index scale) const {
    return table_of(links_->targets, scale);
}

std::vector<std::uint8_t> LinkLayout::slots() const {
    return table_of(links_->slots);
}

Indices LinkLayout::degrees() const {
    Indices degrees(tile_ == 1 ? 0 : links_->rows);
    for (std::size_t row = 0; row < degrees.size(); ++row) {
        degrees[row] = links_->start(row + 1) - links_->start(row);
    }
    return degrees;
}

LinkLayout::Narrow LinkLayout::narrow_targets() const {
    Narrow narrow;
    narrow.blocks.resize(ceil_div(links_->rows, block_rows));
    std::vector<std::size_t> far_counts(narrow.blocks.size());
    Indices ends(narrow.blocks.size());
#pragma omp parallel for
    for (std::size_t block = 0; block < narrow.blocks.size(); ++block) {
        const std::span<const Index> targets = targets_of_block(*links_, block);
        const Index base = narrow.blocks[block].base = base_for(targets);
        ends[block] = round_up(std::ranges::max(targets) + 1, tile_);
        far_counts[block] =
            std::ranges::count_if(targets, [base](Index target) { return is_far(target, base); });
    }
    std::size_t far_count = 0;
    Index reached = 0;
    for (std::size_t block = 0; block < narrow.blocks.size(); ++block) {
        narrow.blocks[block].far_start = far_count;
        far_count += far_counts[block];
        // After renumbering they are few. A leap means that most of them are not the block's.
        const Index fresh = std::max(reached, ends[block]) - reached;
        narrow.blocks[block].first_new = reached;
        narrow.blocks[block].new_count = fresh <= block_rows * links_->degree ? fresh : 0;
        reached += fresh;
    }
    if (far_count > largest_offset) {
        throw unsupported("{} far links are too many for one table", far_count);
    }
    narrow.codes = bulk_vector<std::uint16_t>(size_);
    narrow.far.resize(far_count);
#pragma omp parallel for
    for (std::size_t block = 0; block < narrow.blocks.size(); ++block) {
        const Index base = narrow.blocks[block].base;
        Index listed = 0;
        for_each_link(block, [&](std::size_t i, std::size_t place) {
            const Index target = links_->targets[i];
            if (is_far(target, base)) {
                narrow.far[narrow.blocks[block].far_start + listed] = target;
                narrow.codes[place] = near_codes + listed++;
            } else {
                narrow.codes[place] = target - base;
            }
        });
    }
    return narrow;
}

}  // namespace bemap::mesh
