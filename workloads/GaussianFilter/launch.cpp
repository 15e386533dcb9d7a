#include "workloads/GaussianFilter/launch.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace bemap::gaussian {

Images upload(const Problem& problem, StageContext& stage) {
    const Image& image = problem.image;
    stage.define("CHANNELS", image.channels);
    return {stage.input(image.samples), stage.output<std::uint8_t>(image.samples.size()),
            static_cast<int>(image.row_bytes()), static_cast<int>(image.height)};
}

Step over_tiles(const Kernel& kernel, const Problem& problem, const Range& tile,
                const Range& group) {
    const std::size_t across = ceil_div(problem.image.row_bytes(), tile.extent[0]);
    const std::size_t down = ceil_div(problem.image.height, tile.extent[1]);
    // Rows of tiles go on into the third dimension, since CUDA has only 65535 groups in the second.
    const std::size_t layers = ceil_div(down, 65535);
    return kernel.over({across * group.extent[0], ceil_div(down, layers) * group.extent[1], layers},
                       group);
}

std::size_t most_strip_rows(const Problem& problem, const StageContext& stage) {
    return stage.param("ROWS") * std::min<std::size_t>(ceil_div(problem.radius(), 8), 8);
}

std::size_t strip_rows(const Problem& problem, const StageContext& stage, std::size_t columns,
                       std::size_t group) {
    const std::size_t groups_a_unit = group < 128 ? 8 : 3;
    const std::size_t across = ceil_div(problem.image.row_bytes(), columns);
    const std::size_t down = ceil_div(groups_a_unit * stage.device().info().compute_units, across);
    const std::size_t even_share =
        std::max(ceil_div(problem.image.height, down), 2 * problem.radius());
    return std::min(most_strip_rows(problem, stage), round_up(even_share, 16));
}

void define_weights(const Problem& problem, StageContext& stage) {
    std::vector<std::string> literals;
    for (const float weight : problem.float_weights()) {
        // Weights too small to matter would make subnormal products, which CPUs are slow at.
        literals.push_back(float_literal(weight < 1e-15F ? 0 : weight));
    }
    stage.define("RADIUS", problem.radius());
    stage.define("WEIGHTS", join(literals, ", "));
}

void define_aligned(const Problem& problem, StageContext& stage) {
    stage.define("ALIGNED", problem.has_aligned_rows() ? 1 : 0);
}

void define_list(StageContext& stage, const std::string& name,
                 std::span<const std::uint16_t> values) {
    std::vector<std::string> literals;
    for (const std::uint16_t value : values) {
        literals.push_back(std::to_string(value));
    }
    stage.define(name, join(literals, ", "));
}

void require_radius(const Problem& problem, std::size_t longest) {
    if (problem.radius() > longest) {
        throw unsupported("a radius above {} does not fit its registers", longest);
    }
}

void require_local_memory(const StageContext& stage, std::size_t bytes) {
    if (bytes > stage.device().info().local_memory) {
        throw unsupported("needs {} of local memory, and the device has {}", format_bytes(bytes),
                          format_bytes(stage.device().info().local_memory));
    }
}

void require_within_tolerance(double error_before_rounding) {
    if (0.5 + error_before_rounding > tolerance) {
        throw unsupported("sixteen bits are too few for these weights: it could err by {:.3f}",
                          0.5 + error_before_rounding);
    }
}

}  // namespace bemap::gaussian
