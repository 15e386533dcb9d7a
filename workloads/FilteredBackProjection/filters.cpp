#include "workloads/FilteredBackProjection/filters.hpp"

namespace bemap::fbp {
namespace {

/// Element reach + q weighs the difference that lies 2q samples before an output. It is the sum of
/// the taps beyond that distance, with the sign of -q.
std::vector<float> tail_weights(std::size_t reach) {
    std::vector<float> weights(2 * reach + 1);
    double tail = -ramp_tap(0) / 2;
    for (std::size_t q = 1; q <= reach; ++q) {
        tail -= ramp_tap(2 * q - 1);
        weights[reach - q] = static_cast<float>(tail);
        weights[reach + q] = static_cast<float>(-tail);
    }
    return weights;
}

}  // namespace

Step plain_filter(const Problem& problem, StageContext& stage, const Buffer<float>& filtered) {
    const Scan& scan = problem.scan;
    std::vector<float> taps(scan.detectors);
    for (std::size_t distance = 0; distance < taps.size(); ++distance) {
        taps[distance] = static_cast<float>(ramp_tap(distance));
    }
    const Kernel filter = stage.kernel("filter", stage.input(problem.sinogram), stage.input(taps),
                                       filtered, static_cast<int>(scan.detectors));
    return stage.phase("filter", filter.over({scan.detectors, scan.angles}, 128));
}

Step blocked_filter(const Problem& problem, StageContext& stage, const Buffer<float>& filtered) {
    const Scan& scan = problem.scan;
    const bool on_cpu = stage.device().info().is_cpu();
    // As in blocked_filter.h.
    const std::size_t rows = on_cpu ? 8 : 4;
    const std::size_t run = on_cpu ? 8 : 16;
    const std::size_t padded_angles = (ceil_div(scan.angles, rows) | (on_cpu ? 1 : 0)) * rows;
    const std::size_t pairs = round_up(scan.detectors / 2 + 2, run);
    const auto differences = stage.scratch<float>(2 * pairs * padded_angles);
    const auto bends = stage.scratch<float>(2 * pairs * padded_angles);
    const auto kernel = [&](const std::string& name, const Buffer<float>& input) {
        return stage.kernel(name, input, differences, bends, filtered,
                            static_cast<int>(scan.angles), static_cast<int>(scan.detectors),
                            static_cast<int>(pairs));
    };
    const Kernel differentiate = kernel("differentiate", stage.input(problem.sinogram));
    const Kernel filter = kernel("filter_blocks", stage.input(tail_weights(pairs)));
    return stage.phase(
        "filter",
        sequence({differentiate.over({padded_angles, 2 * pairs}, {8, 32}),
                  filter.over({padded_angles / rows, 2 * ceil_div(scan.detectors, 2 * run)},
                              on_cpu ? Range(1, 16) : Range(32, 4))}));
}

Step quicker_filter(const Problem& problem, StageContext& stage, const Buffer<float>& filtered) {
    const DeviceInfo& device = stage.device().info();
    const bool is_small = !device.is_cpu() && problem.scan.samples() < 2048 * device.compute_units;
    return (is_small ? plain_filter : blocked_filter)(problem, stage, filtered);
}

}  // namespace bemap::fbp
