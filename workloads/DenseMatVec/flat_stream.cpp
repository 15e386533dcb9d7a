#include <algorithm>
#include <bit>
#include <numeric>

#include "workloads/DenseMatVec/launch.hpp"

// The launch of kernels/09_flat_stream.cl, which explains the terms.

namespace bemap::matvec {
namespace {

constexpr std::size_t longest_row = 2048;
constexpr std::size_t largest_band = 512;

struct Band {
    std::uint32_t rows;
    std::uint32_t packs;
};

bool reaches_third_row(std::size_t width, std::size_t pitch) {
    return width > pitch + std::gcd(width, pitch);
}

// The packs after which the columns line up again.
std::size_t period_of(std::size_t width, std::size_t pitch) {
    return pitch / std::gcd(width, pitch);
}

std::size_t width_for(const Problem& problem) {
    std::size_t width = widest_load / element_bytes(problem.matrix.storage);
    while (reaches_third_row(width, problem.planned.columns)) {
        width /= 2;
    }
    return width;
}

// The most packs of whole rows that so many items take. Transposed, an even number is worth a
// smaller band: each load of a warp then starts on a sector of 32 bytes.
std::size_t band_packs(std::size_t items, std::size_t period, bool transposed) {
    const std::size_t even = std::lcm(period, 2);
    return items - items % (transposed && even <= items ? even : period);
}

// What the kernel is built for, whatever the problem that it is then given.
struct Build {
    std::size_t width = 0;
    bool straddles = false;
    std::size_t group = 0;
    std::size_t unroll = 0;
    std::size_t sharers = 0;
    std::size_t turns = 0;
};

Build build_for(const Problem& problem, std::size_t largest_group) {
    const std::size_t pitch = problem.planned.columns;
    const std::size_t width = width_for(problem);
    const std::size_t period = period_of(width, pitch);
    const bool straddles = pitch % width != 0;
    // Smaller groups wait less at the barriers of A x, and larger ones leave fewer partial sums.
    const std::size_t items = std::max(largest_group / (problem.transposed ? 1 : 2), period);
    // Bytes take longer to multiply, so they need more loads in flight where registers allow.
    const bool is_deep =
        problem.matrix.storage == Storage::u8 && !problem.transposed && !(straddles && width == 16);
    const std::size_t packs = ceil_div(pitch, width);
    const std::size_t sharers = std::min(std::bit_ceil(ceil_div(packs, 16)), warp);
    return {.width = width,
            .straddles = straddles,
            .group = round_up(band_packs(items, period, problem.transposed), warp),
            .unroll = is_deep ? 8U : 4U,
            .sharers = sharers,
            .turns = ceil_div(packs, sharers)};
}

// Short-lived groups even out the compute units. A group lasts just long enough to repay loading
// its values of x, or adding up its sums.
std::size_t groups_for(const Problem& problem, const Build& build, std::size_t steps,
                       std::size_t compute_units) {
    const std::size_t wave = compute_units * (1024 / build.group);
    if (!problem.transposed) {
        const std::size_t life = problem.matrix.storage == Storage::u8 ? 16 / build.unroll : 1;
        return std::max(std::min(steps, wave), ceil_div(steps, life));
    }
    constexpr std::size_t longest_life = 64;  // for plain sums to stay accurate
    const std::size_t life = std::clamp(problem.planned.columns / 4, 2 * build.width, longest_life);
    const std::size_t groups = ceil_div(steps, life);
    // Whole waves, since part of one leaves the memory idle. Of the smaller groups a compute unit
    // may hold two or three.
    return std::min(
        steps, round_up(groups, groups > wave && build.group <= 384 ? 6 * compute_units : wave));
}

}  // namespace

bool fits_flat_stream(const Problem& problem, const DeviceInfo& device) {
    const std::size_t pitch = problem.planned.columns;
    return pitch <= longest_row &&
           period_of(width_for(problem), pitch) <= std::min(largest_band, device.max_group_size);
}

Step prepare_flat_stream(const Problem& problem, StageContext& stage) {
    const DeviceInfo& device = stage.device().info();
    if (!fits_flat_stream(problem, device)) {
        throw unsupported("is for short rows");
    }
    const Build build = build_for(problem, std::min(stage.param("GROUP"), device.max_group_size));
    const StoredMatrix& stored = problem.matrix;
    // Only a probe can have another pitch than the build is for.
    const bool needs_padding = !build.straddles || reaches_third_row(build.width, stored.pitch);
    const std::size_t pitch = round_up(stored.pitch, needs_padding ? build.width : 1);
    const std::size_t packs =
        band_packs(build.group, period_of(build.width, pitch), problem.transposed);
    if (packs == 0 || pitch > build.sharers * build.turns * build.width) {
        throw unsupported("was built for shorter rows");
    }
    const Band band{word(packs * build.width / pitch), word(packs)};
    const std::size_t bands = round_up(ceil_div(stored.rows, band.rows), build.unroll);
    const std::size_t rows = bands * band.rows;
    const std::size_t groups =
        groups_for(problem, build, bands / build.unroll, device.compute_units);

    stage.define("GROUP", build.group);
    stage.define("WIDTH", build.width);
    stage.define("UNROLL", build.unroll);
    stage.define("STRADDLES", build.straddles ? 1 : 0);
    stage.define("SHARERS", build.sharers);
    stage.define("TURNS", build.turns);
    stage.define("EVICT_FIRST", 1);
    const Vectors on = upload_vectors(problem, stage, pitch, problem.transposed ? rows + 1 : pitch);
    const Memory matrix = upload_rows(problem, stage, pitch, (rows - stored.rows) * pitch);
    const auto multiply = [&](const Buffer<float>& y) {
        return stage.kernel("multiply", matrix, on.x, y, on.shape, band, word(bands))
            .over(groups * build.group, build.group);
    };
    return launch_spans(stage, multiply, on.y, problem.transposed ? groups : 1, build.group);
}

}  // namespace bemap::matvec
