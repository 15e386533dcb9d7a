#include <algorithm>
#include <cmath>
#include <vector>

#include "common/base/text.hpp"
#include "workloads/MonteCarlo/montecarlo.hpp"

namespace bemap::montecarlo {
namespace {

/// A payoff's skewness grows as exp(1.5 spread^2), and with fewer paths than 30 times that, the
/// interval holds under 90% of the time. No count of paths helps with normals that are never drawn.
double widest_spread(std::size_t paths) {
    const double log_skewness = std::log(std::max(static_cast<double>(paths) / 30, 1.0));
    return std::min(std::sqrt(log_skewness / 1.5), 2.25);
}

/// Counted from 1, with runs as "4-9".
std::string list_of(const std::vector<std::size_t>& indices) {
    constexpr std::size_t most_runs = 12;
    std::vector<std::string> runs;
    std::size_t next = 0;
    for (; next < indices.size() && runs.size() < most_runs; ++next) {
        const std::size_t first = indices[next];
        while (next + 1 < indices.size() && indices[next + 1] == indices[next] + 1) {
            ++next;
        }
        runs.push_back(indices[next] == first ? std::to_string(first + 1)
                                              : fmt::format("{}-{}", first + 1, indices[next] + 1));
    }
    const std::size_t more = indices.size() - next;
    return fmt::format("option{} {}{}", indices.size() == 1 ? "" : "s", join(runs, ", "),
                       more == 0 ? "" : fmt::format(" and {} more", more));
}

}  // namespace

std::string warning_about(const Problem& problem, const Outputs& outputs) {
    // Three intervals are six standard errors, which chance does not explain.
    constexpr double far = 3;
    const std::array figures{outputs.at(0).as<float>(), outputs.at(1).as<float>(),
                             outputs.at(2).as<float>(), outputs.at(3).as<float>()};
    const double widest = widest_spread(problem.paths);
    std::vector<std::size_t> too_wide;
    std::vector<std::size_t> far_off;
    for (std::size_t i = 0; i < problem.portfolio.size(); ++i) {
        const European option = problem.portfolio[i];
        const Prices exact = closed_form(option);
        const double rounding = tolerance * option.size();
        if (option.spread() > widest && exact.call > rounding) {
            too_wide.push_back(i);
        } else if (std::abs(figures[0][i] - exact.call) > far * figures[2][i] + rounding ||
                   std::abs(figures[1][i] - exact.put) > far * figures[3][i] + rounding) {
            far_off.push_back(i);
        }
    }
    std::vector<std::string> causes;
    if (!too_wide.empty()) {
        causes.push_back(fmt::format("{}, where volatility x sqrt(years) is above {:.2f}",
                                     list_of(too_wide), widest));
    }
    if (!far_off.empty()) {
        causes.push_back(fmt::format("{}, where the closed form is over {} intervals away",
                                     list_of(far_off), far));
    }
    return causes.empty() ? ""
                          : fmt::format(
                                "do not trust the prices and intervals of {}. The paths miss rare "
                                "payoffs that matter; bemap blackscholes gives the exact prices",
                                join(causes, ", nor of "));
}

}  // namespace bemap::montecarlo
