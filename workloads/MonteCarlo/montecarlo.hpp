#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <tuple>

#include "common/finance/portfolio.hpp"
#include "harness/workload/reference.hpp"
#include "harness/workload/stage.hpp"

namespace bemap::montecarlo {

struct Problem {
    Portfolio portfolio;
    std::size_t paths = 0;
    std::uint64_t seed = 0;

    auto members() { return std::tie(portfolio, paths, seed); }
};

inline constexpr std::array output_names{"call", "put", "call_ci95", "put_ci95"};

/// So that Philox's counter, a quarter of the path's number, fits its first word with room to step.
constexpr std::size_t most_paths = 16'000'000'000;

/// Times European::size(), from `paths_of_full_accuracy` on. With fewer paths, the rounding of each
/// payoff averages out less, and the bound grows as 1 / sqrt(paths).
constexpr double tolerance = 1e-5;
constexpr double paths_of_full_accuracy = 0x1p20;
/// An interval may be off by this share of its size as well.
constexpr double interval_tolerance = 0.01;

/// Sums over paths of the discounted payoffs of a call and a put, and then of their squares.
using Sums = std::array<double, 4>;

/// The values of `output_names`. One path gives no estimate of the variance, and intervals of 0.
[[nodiscard]] std::array<double, 4> estimates(const Sums& sums, std::size_t paths);

void reference(const Problem& problem, Reference& expected);

/// Names the options whose intervals cannot be trusted, and why. It is empty if there are none.
[[nodiscard]] std::string warning_about(const Problem& problem, const Outputs& outputs);

[[nodiscard]] Ladder<Problem> ladder();

/// A stage's or a peer's outputs, in the order of `output_names`.
[[nodiscard]] std::array<Buffer<float>, 4> declare_outputs(const Problem& problem,
                                                           StageContext& stage);

}  // namespace bemap::montecarlo
