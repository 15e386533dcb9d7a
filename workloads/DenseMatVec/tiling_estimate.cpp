#include <algorithm>
#include <cmath>

#include "workloads/DenseMatVec/tiling.hpp"

// Time is counted in round trips to memory, about half a microsecond each. The weights were fitted
// so that the estimate picks well among some 5000 timed tilings of 200 shapes on an NVIDIA H100.
// It ranks tilings; it does not predict their time.

namespace bemap::matvec {
namespace {

double real(std::size_t count) {
    return static_cast<double>(count);
}

// The time if bandwidth were the only limit. Whatever else takes up the memory system is counted
// as further bytes.
double streaming_trips(const Target& target, const Tiling& tiling, const Grid& grid) {
    constexpr double bytes_a_trip = 22'000;  // for one compute unit
    // Of x too, and past an edge. Narrow loads are many enough to queue.
    const double bytes_a_load = target.is_widest(tiling.width) ? 0.1 : 0.5;
    constexpr double bytes_a_partial_sum = 16;
    constexpr double narrow_strip_bytes = 32;  // strips of a few times this leave DRAM pages idle
    constexpr double cost_of_split_line = 0.012;
    constexpr double cost_of_shared_line = 0.02;  // by neighbouring teams, in unaligned rows

    const auto [rows, columns] = target.extent;
    const std::size_t element = element_bytes(target.storage);
    const std::size_t row_bytes = columns * element;
    const std::size_t team_bytes = tiling.lanes * tiling.width * element;
    const std::size_t strip_bytes = team_bytes * (target.transposed ? tiling.keep : tiling.unroll);
    const std::size_t line = std::min(row_bytes, memory_line);
    const bool shares_lines =
        row_bytes > std::max(team_bytes, memory_line) && row_bytes % memory_line != 0;
    const double waste =
        (strip_bytes < row_bytes ? std::pow(narrow_strip_bytes / real(strip_bytes), 2) : 0) +
        cost_of_split_line * (real(line) / real(std::min(team_bytes, line)) - 1) +
        (shares_lines ? cost_of_shared_line * real(memory_line) / real(team_bytes) : 0);

    const std::size_t x_loads = target.transposed ? 1 : ceil_div(tiling.width, 4);
    const std::size_t loads = grid.tiles * grid.splits * tiling.group * grid.steps * tiling.unroll *
                              (tiling.keep + x_loads);
    const std::size_t partial_sums =
        grid.splits == 1 ? 0 : grid.splits * (target.transposed ? columns : rows);
    const double bytes = real(rows * row_bytes) * (1 + waste) +
                         real((rows + columns) * sizeof(float)) + bytes_a_load * real(loads) +
                         bytes_a_partial_sum * real(partial_sums);
    return bytes / (bytes_a_trip * real(target.compute_units));
}

// The time of one group if latency and arithmetic were the only limits.
double group_trips(const Target& target, const Tiling& tiling, const Grid& grid) {
    constexpr double trips_a_byte_in_flight = 1e-5;
    constexpr double trips_to_unpack = 0.0012;  // one element of a smaller type
    constexpr double trips_to_fold = 1.6;       // for as many sums as a step has loads
    const std::size_t elements = tiling.keep * tiling.unroll * tiling.width;
    const std::size_t bytes_in_flight = tiling.group * elements * element_bytes(target.storage);
    const double step = 1 + trips_a_byte_in_flight * real(bytes_in_flight) +
                        (target.storage == Storage::f32 ? 0 : trips_to_unpack * real(elements));
    return real(grid.steps) * step +
           trips_to_fold * real(target.transposed ? tiling.width : 1) / real(tiling.unroll);
}

}  // namespace

std::size_t resident_groups(const Target& target, const Tiling& tiling) {
    std::size_t items = target.transposed ? 1024 : 768;
    if (target.storage != Storage::f32 && target.is_widest(tiling.width)) {
        items = target.storage == Storage::u8 ? 512 : 768;
    } else if (target.transposed && tiling.keep * tiling.unroll <= 4) {
        items = 1536;
    }
    return target.compute_units * std::max<std::size_t>(items / tiling.group, 1);
}

double estimated_trips(const Target& target, const Tiling& tiling) {
    constexpr double trips_to_launch = 11;
    const Grid grid = grid_of(tiling, target.extent, target.transposed);
    const std::size_t groups = grid.tiles * grid.splits;
    const std::size_t waves = ceil_div(groups, resident_groups(target, tiling));
    const double latency = real(waves) * group_trips(target, tiling, grid);
    const double bandwidth = streaming_trips(target, tiling, grid);
    // A compute unit draws at most a few times its even share of the bandwidth.
    const double busiest_unit =
        0.4 * bandwidth * real(round_up(groups, target.compute_units)) / real(groups);
    // The largest limit decides, with a soft knee where they meet.
    const double limit =
        std::cbrt(std::pow(latency, 3) + std::pow(bandwidth, 3) + std::pow(busiest_unit, 3));
    // At the end the device idles while the last groups finish, the longer if they started late.
    const double tail = (waves == 1 ? 0.19 : 0.66) * real(grid.steps);
    return limit + tail + (grid.splits > 1 ? trips_to_launch : 0);
}

}  // namespace bemap::matvec
