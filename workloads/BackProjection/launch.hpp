#pragma once

#include "workloads/BackProjection/problem.hpp"

namespace bemap::backprojection {

/// What a pick costs, roughly, as measured on two CPU cores and on an H100.
struct Pace {
    double fixed_us = 0;
    double ns_a_pixel = 0;
    double ns_a_line = 0;  // for each row and column
};

void skip_if_slow(const Problem& problem, const StageContext& stage, Pace on_cpu, Pace on_gpu);

/// The launch code of the stages, in their order.
[[nodiscard]] Step prepare_naive(const Problem& problem, StageContext& stage);
[[nodiscard]] Prepare<Problem> rescoring_all(Pace on_cpu, Pace on_gpu);
[[nodiscard]] Step prepare_four_lines(const Problem& problem, StageContext& stage);
[[nodiscard]] Step prepare_lazy_rows(const Problem& problem, StageContext& stage);
[[nodiscard]] Prepare<Problem> one_launch_at(Pace on_cpu, Pace on_gpu);
[[nodiscard]] Step prepare_local_state(const Problem& problem, StageContext& stage);
[[nodiscard]] Step prepare_cpu_tournament(const Problem& problem, StageContext& stage);
[[nodiscard]] Step prepare_many_picks(const Problem& problem, StageContext& stage);

}  // namespace bemap::backprojection
