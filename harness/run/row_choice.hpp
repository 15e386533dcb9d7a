#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/run/worker.hpp"

namespace bemap {

/// Which rows of a ladder to measure, and how to build them.
struct RowChoice {
    std::vector<std::string> stages;  // numbers, ids, "reference" or "best"; none means all
    Params set;
    struct Trial {
        std::string stage;
        Edit edit;
    };
    std::vector<Trial> trials;
    std::string build_options;
    bool peers = false;

    /// Throws bad_input for a stage, an axis or a value that none of the workloads has.
    void validate(std::span<const AnyWorkload> workloads) const;

    /// Whether "reference" or "best" is among the stages.
    [[nodiscard]] bool names(const std::string& word) const;
    /// Whether the stage is chosen by its number or id, as one of all, or to compare with its
    /// trial.
    [[nodiscard]] bool includes(const AnyWorkload& workload, const AnyStage& stage) const;

    /// The stage with `set` and `build_options`. Its row is already skipped if `set` does not fit.
    [[nodiscard]] Job job(const AnyWorkload& workload, const AnyStage& stage,
                          const DeviceInfo& device) const;
    /// The same by a stage's name. For "best", the worker tries which stages skip the problem.
    [[nodiscard]] Job job(const std::string& name, const PosedProblem& posed, Worker& worker) const;
};

}  // namespace bemap
