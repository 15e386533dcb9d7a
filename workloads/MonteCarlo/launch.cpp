#include "workloads/MonteCarlo/launch.hpp"

#include <algorithm>
#include <bit>

#include "harness/workload/pricing_problem.hpp"

namespace bemap::montecarlo {
namespace {

constexpr std::size_t sums_a_part = 4;

/// As simulation.h declares it.
struct Plan {
    std::uint64_t seed = 0;
    std::uint32_t counters = 0;
    std::uint32_t last_paths = 0;
    std::uint32_t part_counters = 0;
    std::uint32_t parts = 0;
    std::uint64_t has_wide_spread = 0;
};

/// Up to this spread a gain's mean square is under 5 (spot + strike)^2, and rounding it costs the
/// put's interval a fraction of the tolerance.
bool has_wide_spread(const Portfolio& portfolio) {
    constexpr double widest_narrow = 1.25;
    for (std::size_t i = 0; i < portfolio.size(); ++i) {
        if (portfolio[i].spread() > widest_narrow) {
            return true;
        }
    }
    return false;
}

/// What every stage does: its own kernel leaves sums for each option and part of the paths, and
/// `report` turns them into prices and intervals.
class Simulation {
public:
    Simulation(const Problem& problem, StageContext& stage, std::size_t part_counters)
        : portfolio_(problem.portfolio, stage),
          plan_{.seed = problem.seed,
                .counters = static_cast<std::uint32_t>(problem.paths / 4),
                .last_paths = static_cast<std::uint32_t>(problem.paths % 4),
                .part_counters = static_cast<std::uint32_t>(part_counters),
                .parts = static_cast<std::uint32_t>(ceil_div(problem.paths / 4, part_counters)),
                .has_wide_spread = has_wide_spread(problem.portfolio) ? 1U : 0U},
          sums_(stage.scratch<float>(sums_a_part * problem.portfolio.size() *
                                     std::max<std::size_t>(parts(), 1))) {
        // One option may have thousands of parts, which a single group adds up.
        const DeviceInfo& device = stage.device().info();
        const std::size_t report_group = std::min<std::size_t>(
            device.is_cpu() ? 32 : 512, std::bit_floor(device.max_group_size));
        stage.define("REPORT_GROUP", report_group);
        const auto out = declare_outputs(problem, stage);
        const std::size_t lanes = std::min(report_group, std::bit_ceil(ceil_div(parts(), 4)));
        report_ = portfolio_
                      .kernel("report", plan_, sums_, static_cast<std::uint32_t>(lanes), out[0],
                              out[1], out[2], out[3])
                      .over(problem.portfolio.size() * lanes, report_group);
    }

    [[nodiscard]] std::size_t parts() const { return plan_.parts; }

    /// `simulate` over `groups` groups for each part, and then `report`.
    template <class... Args>
    [[nodiscard]] Step step(std::size_t groups, std::size_t group, const Args&... more) const {
        return sequence({portfolio_.kernel("simulate", plan_, sums_, more...)
                             .over(groups * parts() * group, group),
                         report_});
    }

private:
    DevicePortfolio portfolio_;
    Plan plan_;
    Buffer<float> sums_;
    Step report_;
};

std::size_t counters_of(const Problem& problem) {
    return ceil_div(problem.paths, 4);
}

/// The length of a part, in whole `steps`, that gives each compute unit `groups_a_unit` groups.
std::size_t part_length(const Problem& problem, const StageContext& stage, std::size_t groups,
                        std::size_t groups_a_unit, std::size_t step) {
    const std::size_t parts = ceil_div(stage.device().info().compute_units * groups_a_unit, groups);
    return round_up(ceil_div(counters_of(problem), parts), step);
}

/// Early stages would take minutes on problems that the later ones are for.
void require_patience(const Problem& problem, const StageContext& stage,
                      std::size_t most_paths_here) {
    const std::size_t most_payoffs = stage.device().info().is_cpu() ? gibibyte : 256 * gibibyte;
    if (problem.paths > most_paths_here ||
        problem.paths * problem.portfolio.size() > most_payoffs) {
        throw unsupported("too slow for so many paths");
    }
}

Step launch_on_stored_normals(const Problem& problem, StageContext& stage, std::size_t groups) {
    const std::size_t counters = counters_of(problem);
    const std::size_t group = stage.param("GROUP");
    const Simulation simulation(problem, stage, counters);
    const auto normals = stage.scratch<float>(4 * counters);
    const Step store =
        stage.kernel("store_normals", problem.seed, counters, normals).over(counters, group);
    return sequence({store, simulation.step(groups, group, normals)});
}

template <class... Args>
Step launch_groups_of(const Problem& problem, StageContext& stage, std::size_t options,
                      const Args&... more) {
    constexpr std::size_t items_a_unit = 2048;
    const std::size_t group = stage.param("GROUP");
    const std::size_t groups = ceil_div(problem.portfolio.size(), options);
    const std::size_t length = part_length(problem, stage, groups, items_a_unit / group, 32);
    return Simulation(problem, stage, length).step(groups, group, more...);
}

/// Fewer options a group may leave fewer items idle, but every group draws the normals again.
std::size_t options_a_group(std::size_t count, std::size_t group) {
    constexpr std::size_t warp = 32;
    constexpr double payoffs_a_draw = 4;
    const auto cost = [&](std::size_t options) {
        const std::size_t lanes = group / options;
        const auto busy_items = static_cast<double>(round_up(options * lanes, warp));
        return static_cast<double>(ceil_div(count, options)) *
               (busy_items / static_cast<double>(lanes) + payoffs_a_draw);
    };
    std::size_t best = 1;
    for (std::size_t options = 2; options <= std::min(count, group); ++options) {
        best = cost(options) < cost(best) ? options : best;
    }
    return best;
}

}  // namespace

std::array<Buffer<float>, 4> declare_outputs(const Problem& problem, StageContext& stage) {
    std::array<Buffer<float>, 4> outputs;
    std::ranges::generate(outputs, [&] { return stage.output<float>(problem.portfolio.size()); });
    return outputs;
}

Step launch_item_an_option(const Problem& problem, StageContext& stage) {
    require_patience(problem, stage, 32 * mebibyte);
    return launch_on_stored_normals(problem, stage,
                                    ceil_div(problem.portfolio.size(), stage.param("GROUP")));
}

Step launch_group_an_option(const Problem& problem, StageContext& stage) {
    require_patience(problem, stage, 256 * mebibyte);
    return launch_on_stored_normals(problem, stage, problem.portfolio.size());
}

Step launch_tiles(const Problem& problem, StageContext& stage) {
    // A plain float sum of this many terms is off by under 3e-6 of itself.
    constexpr std::size_t most_counters_an_item = 128;
    const std::size_t group = stage.param("GROUP");
    const std::size_t tile = std::min(stage.param("TILE"), problem.portfolio.size());
    stage.define("OPTIONS", tile);
    const std::size_t tiles = ceil_div(problem.portfolio.size(), tile);
    const std::size_t length =
        std::min(part_length(problem, stage, tiles, 16, group), most_counters_an_item * group);
    return Simulation(problem, stage, length).step(tiles, group);
}

Step launch_shared_normals(const Problem& problem, StageContext& stage) {
    return launch_groups_of(problem, stage, stage.param("GROUP"));
}

Step launch_full_groups(const Problem& problem, StageContext& stage) {
    const std::size_t options = options_a_group(problem.portfolio.size(), stage.param("GROUP"));
    return launch_groups_of(problem, stage, options, static_cast<std::uint32_t>(options));
}

Step launch_batches(const Problem& problem, StageContext& stage) {
    const std::size_t batches = ceil_div(problem.portfolio.size(), stage.param("BATCH"));
    const std::size_t length = part_length(problem, stage, batches, 16, stage.param("BLOCK") / 4);
    return Simulation(problem, stage, length).step(batches, 1);
}

}  // namespace bemap::montecarlo
