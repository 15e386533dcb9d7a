#include "workloads/GaussianFilter/prepare.hpp"

#include <cstdint>

#include "workloads/GaussianFilter/band_matrix.hpp"
#include "workloads/GaussianFilter/launch.hpp"
#include "workloads/GaussianFilter/weights.hpp"

namespace bemap::gaussian {
namespace {

/// The radius of stages that hold something for every tap in registers.
constexpr std::size_t longest_in_registers = 32;

Range group_of(const StageContext& stage) {
    return {stage.param("GROUP_X"), stage.param("GROUP_Y")};
}

Step over_samples(const Kernel& kernel, const Problem& problem, const StageContext& stage) {
    return over_tiles(kernel, problem, group_of(stage), group_of(stage));
}

template <class... Extra>
Step rows_then_columns(const Problem& problem, StageContext& stage, const Extra&... extra) {
    const Images images = upload(problem, stage);
    const auto sums = stage.scratch<float>(images.input.size());
    const auto pass = [&](const std::string& name, const Memory& from, const Memory& to) {
        const Kernel kernel = stage.kernel(name, from, to, images.width, images.height, extra...);
        return over_samples(kernel, problem, stage);
    };
    return sequence({stage.phase("rows", pass("blur_rows", images.input, sums)),
                     stage.phase("columns", pass("blur_columns", sums, images.output))});
}

Step local_tiles(const Problem& problem, StageContext& stage, std::size_t item_columns) {
    const Range tile(stage.param("GROUP_X") * item_columns, stage.param("ROWS"));
    require_local_memory(stage,
                         tile.extent[0] * (tile.extent[1] + 2 * problem.radius()) * sizeof(float));
    define_weights(problem, stage);
    return over_tiles(blur_kernel(problem, stage), problem, tile, group_of(stage));
}

Step strips(const Problem& problem, StageContext& stage, std::size_t value_bytes) {
    constexpr std::size_t lanes = 16;
    const std::size_t rows = most_strip_rows(problem, stage);
    const auto local_bytes = [&](std::size_t strip) {
        const std::size_t line = strip + 2 * round_up(problem.halo(), lanes);
        const std::size_t ring =
            strip * problem.weights.size() + lanes * (rows + 2 * problem.radius());
        return (line + ring) * value_bytes;
    };
    std::size_t strip = stage.param("COLUMNS");
    while (strip > lanes && local_bytes(strip) > stage.device().info().local_memory) {
        strip /= 2;
    }
    require_local_memory(stage, local_bytes(strip));
    stage.define("STRIP_COLUMNS", strip);
    stage.define("STRIP_ROWS", rows);
    return over_strips(problem, stage, strip, 1);
}

}  // namespace

Step direct(const Problem& problem, StageContext& stage) {
    const std::size_t taps = problem.weights.size();
    const double products =
        static_cast<double>(problem.image.samples.size()) * static_cast<double>(taps * taps);
    if (products > (stage.device().info().is_cpu() ? 3e9 : 1e12)) {
        throw unsupported("{:.1e} products would take too long", products);
    }
    const Kernel kernel = blur_kernel(problem, stage, stage.input(problem.float_weights()),
                                      static_cast<int>(problem.radius()));
    return over_samples(kernel, problem, stage);
}

Step two_passes(const Problem& problem, StageContext& stage) {
    return rows_then_columns(problem, stage, stage.input(problem.float_weights()),
                             static_cast<int>(problem.radius()));
}

Step two_constant_passes(const Problem& problem, StageContext& stage) {
    define_weights(problem, stage);
    return rows_then_columns(problem, stage);
}

Step sample_tiles(const Problem& problem, StageContext& stage) {
    return local_tiles(problem, stage, 1);
}

Step word_tiles(const Problem& problem, StageContext& stage) {
    require_radius(problem, longest_in_registers);
    define_aligned(problem, stage);
    return local_tiles(problem, stage, 4);
}

Step word_columns(const Problem& problem, StageContext& stage) {
    require_radius(problem, longest_in_registers);
    define_aligned(problem, stage);
    define_weights(problem, stage);
    const std::size_t group = stage.param("GROUP");
    return over_strips(problem, stage, 4 * group, group);
}

Step fixed_word_columns(const Problem& problem, StageContext& stage) {
    require_radius(problem, longest_in_registers);
    const FixedWeights weights = dot_weights(problem.weights);
    require_within_tolerance(weights.error);
    define_list(stage, "FIXED_WEIGHTS", weights.values);
    stage.define("EXTRA_BITS", weights.extra_bits);
    return word_columns(problem, stage);
}

Step matrix_strips(const Problem& problem, StageContext& stage) {
    constexpr std::size_t most_emulated = 1 << 16;
    const bool emulated = stage.device().info().compute_capability < 80;
    if (emulated && problem.image.samples.size() > most_emulated) {
        throw unsupported("needs NVIDIA's tensor cores, which are emulated only for tiny images");
    }
    require_radius(problem, 4 * longest_in_registers);
    const FixedWeights weights = matrix_weights(problem.weights);
    require_within_tolerance(weights.error);
    const std::uint32_t half_level = 1U << (15 + weights.extra_bits);
    const BandMatrix rows =
        row_band(weights.values, problem.image.channels, round_up(problem.halo(), 4));
    const BandMatrix columns = column_band(weights.values, half_level + weights.mean_loss);

    // Long blurs leave fewer registers for columns, and less local memory for slabs.
    const std::size_t group = 32 * stage.param("WARPS");
    const std::size_t warp_blocks = columns.blocks > 3 ? 2 : stage.param("WARP_COLUMNS") / 16;
    const std::size_t slab_columns = stage.param("WARPS") * warp_blocks * 16;
    const auto local_bytes = [&](std::size_t slabs) {
        const std::size_t in_pitch = slab_columns + 2 * round_up(problem.halo(), 16) + 48;
        const std::size_t exchange = emulated ? 12 * group * rows.blocks : 4;
        return 16 * (slabs * in_pitch + 2 * (slab_columns + 17)) + exchange;
    };
    std::size_t slabs = stage.param("SLABS");
    while (slabs > 2 && local_bytes(slabs) > stage.device().info().local_memory) {
        --slabs;
    }
    require_local_memory(stage, local_bytes(slabs));

    define_aligned(problem, stage);
    stage.define("RADIUS", problem.radius());
    stage.define("EXTRA_BITS", weights.extra_bits);
    stage.define("ROW_BLOCKS", rows.blocks);
    stage.define("COLUMN_BLOCKS", columns.blocks);
    stage.define("WARP_BLOCKS", warp_blocks);
    stage.define("IN_SLABS", slabs);
    return over_strips(problem, stage, slab_columns, group, stage.input(rows.words),
                       stage.input(columns.words));
}

Step float_strips(const Problem& problem, StageContext& stage) {
    define_weights(problem, stage);
    return strips(problem, stage, sizeof(float));
}

Step fixed_strips(const Problem& problem, StageContext& stage) {
    const PairWeights weights = pair_weights(problem.weights);
    require_within_tolerance(weights.error);
    stage.define("RADIUS", problem.radius());
    define_list(stage, "PAIR_WEIGHTS", weights.values);
    stage.define("TAIL", weights.tail);
    stage.define("TAIL_BITS", PairWeights::tail_bits);
    stage.define("MEAN_LOSS", weights.mean_loss);
    return strips(problem, stage, sizeof(std::uint16_t));
}

}  // namespace bemap::gaussian
