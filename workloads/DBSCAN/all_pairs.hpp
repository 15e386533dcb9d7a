#pragma once

#include "workloads/DBSCAN/problem.hpp"

namespace bemap::dbscan {

/// The launch code of the stages that are built on all_pairs.h.
[[nodiscard]] Step prepare_all_pairs(const Problem& problem, StageContext& stage);

[[nodiscard]] Step prepare_group_a_point(const Problem& problem, StageContext& stage);

}  // namespace bemap::dbscan
