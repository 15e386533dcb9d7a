#include "workloads/DBSCAN/device_points.hpp"

#include <algorithm>
#include <limits>

#include "common/parallel/reduce.hpp"
#include "common/parallel/scan.hpp"

namespace bemap::dbscan {
namespace {

Rules rules_of(const Problem& problem) {
    const double squared = problem.eps * problem.eps;
    // Near eps, float errs by at most (dimensions + 4) * 2^-24 of a squared distance. That bound
    // fails near the ends of float's range, so there every pair is left to double precision.
    const double margin = static_cast<double>(problem.dimensions + 4) * 0x1p-22;
    const bool float_decides = squared > 1e-28 && squared < 1e30;
    return {
        .eps_squared = squared,
        .float_eps_squared = float_decides ? static_cast<float>(squared) : 0,
        .float_doubt = float_decides ? static_cast<float>(squared * margin)
                                     : std::numeric_limits<float>::infinity(),
        .count = static_cast<std::uint32_t>(problem.count()),
        .dimensions = static_cast<std::uint32_t>(problem.dimensions),
        .min_points = static_cast<std::uint32_t>(std::min(problem.min_points, problem.count() + 1)),
    };
}

}  // namespace

DevicePoints::DevicePoints(const Problem& problem, StageContext& stage)
    : rules(rules_of(problem)),
      group(stage.param("GROUP")),
      coordinates(problem.needs_double() ? Memory(stage.input(problem.doubles))
                                         : Memory(stage.input(problem.floats))),
      labels(stage.output<std::int32_t>(problem.count())),
      core_count(stage.output<std::int32_t>(1)) {
    const std::size_t width = problem.dimensions <= 4 ? std::max<std::size_t>(problem.dimensions, 2)
                                                      : round_up(problem.dimensions, 8);
    const std::size_t bytes = width * (problem.needs_double() ? sizeof(double) : sizeof(float));
    // Three floats are padded to one 16-byte load; padding three doubles would save none.
    const std::size_t alignment = bytes % 16 == 8 ? 8 : 16;
    point_bytes = round_up(bytes, alignment);
    stage.define("REAL", problem.needs_double() ? "double" : "float");
    stage.define("WIDTH", width);
    stage.define("POINT_ALIGNMENT", alignment);
}

BitRanks::BitRanks(StageContext& stage, std::size_t numbers)
    : words(stage.scratch<std::uint32_t>(ceil_div(numbers, 32))),
      ranks(stage.scratch<std::uint32_t>(words.size())) {}

Step number_clusters(StageContext& stage, const DevicePoints& points,
                     const Buffer<std::uint32_t>& parents, const Buffer<std::uint32_t>& firsts,
                     const BitRanks& marks) {
    const Kernel mark =
        stage.kernel("mark_first_points", points.rules.count, parents, firsts, marks.words);
    // As an int, the parent of a point that is not core is -1.
    return sequence({points.for_each(mark),
                     parallel::scan(stage, marks.words, marks.ranks, {.transform = "popcount(x)"}),
                     parallel::reduce(stage, parents, points.core_count, {.transform = "x >= 0"})});
}

double pair_limit(const DeviceInfo& device) {
    return device.is_cpu() ? 4e8 : 4e10;
}

}  // namespace bemap::dbscan
