#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/run/posed_problem.hpp"
#include "harness/run/row_choice.hpp"
#include "harness/tune/space.hpp"

namespace bemap {

/// The chosen stages at their defaults, and then the edits. Edits alone choose no stage.
[[nodiscard]] std::vector<Job> jobs_to_tune(const RowChoice& rows, const PosedProblem& posed,
                                            Worker& worker);

/// The values that are left to some axes.
using Narrowing = std::map<std::string, std::set<std::int64_t>>;

/// Throws `unsupported`, with the reason, where there is nothing to search.
[[nodiscard]] Space space_of(const AnyStage& stage, const DeviceInfo& device,
                             const Narrowing& narrowing);

}  // namespace bemap
