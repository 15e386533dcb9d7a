#include "workloads/DenseMatVec/pitch.hpp"

namespace bemap::matvec {

namespace {

// Padding would waste too much of such a row, and kernels/09_flat_stream.cl needs none.
constexpr std::size_t longest_short_row = 256;

std::size_t aligned_pitch(std::size_t columns, Storage storage) {
    for (std::size_t bytes = memory_line;; bytes /= 2) {
        // Whole loads are worth more padding than whole lines.
        const std::size_t allowed = columns / (bytes > widest_load ? 128 : 32);
        const std::size_t pitch = round_up(columns, bytes / element_bytes(storage));
        if (pitch - columns <= allowed) {
            return pitch;
        }
    }
}

}  // namespace

std::size_t best_pitch(std::size_t columns, Storage storage, const DeviceInfo& device) {
    if (!device.is_cpu()) {
        return columns <= longest_short_row ? columns : aligned_pitch(columns, storage);
    }
    // A CPU's prefetcher starts afresh on each page. Rows of whole pages would have all streams
    // wait for it at the same moment.
    constexpr std::size_t page = 4096;
    const std::size_t row_bytes = columns * element_bytes(storage);
    const bool is_whole_pages = row_bytes > page && row_bytes % page == 0;
    return columns + (is_whole_pages ? memory_line / element_bytes(storage) : 0);
}

}  // namespace bemap::matvec
