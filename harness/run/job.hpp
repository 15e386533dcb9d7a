#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "harness/measure/measurement.hpp"

namespace bemap {

/// One row to measure.
struct Job {
    /// The row as far as it is known beforehand. Its `params` and `build_options` are what runs.
    StageResult row;
    std::string stage;       // whose launch code runs; empty for a peer
    std::string file;        // a trial's file name, or a peer's module
    std::string trial_text;  // in place of the stage's kernel file

    auto members() { return std::tie(row, stage, file, trial_text); }
};

/// A stage as it ships, but for `params`, which override its defaults.
[[nodiscard]] Job stage_job(const AnyWorkload& workload, const AnyStage& stage,
                            const DeviceInfo& device, const Params& params = {});

/// A user's kernel file.
struct Edit {
    /// Throws bad_input if the file cannot be read.
    explicit Edit(const std::string& path);

    std::string file;
    std::string text;
};

/// The same launch code around a user's file.
[[nodiscard]] Job trial_job(const AnyWorkload& workload, Job stage, const Edit& edit);

/// The kernel file that a stage's or a trial's job builds, before its axes are defined.
[[nodiscard]] Source source_of(const AnyWorkload& workload, const Job& job);

/// A measured row.
struct Outcome {
    StageResult row;
    Outputs outputs;  // the checked result, where it was asked for

    auto members() { return std::tie(row, outputs); }
};

}  // namespace bemap
