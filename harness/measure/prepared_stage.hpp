#pragma once

#include <map>
#include <string>

#include "harness/measure/checker.hpp"
#include "harness/measure/stage_result.hpp"
#include "harness/workload/any_workload.hpp"

namespace bemap {

/// A stage, a user's edit of one, or a peer, at one point of its axes.
struct Recipe {
    Prepare<AnyProblem> prepare;
    Source source;
    Params params;
    Needs needs;
    double looseness = 1;
    bool is_peer = false;
};

/// The stage as it ships, but for `params`, which override its defaults.
[[nodiscard]] Recipe recipe_of(const AnyWorkload& workload, const AnyStage& stage,
                               const DeviceInfo& device, const Params& params = {});

/// The best stage, found in this process by preparing the candidates at their defaults.
[[nodiscard]] const AnyStage& best_on(Device& device, const AnyWorkload& workload,
                                      const AnyProblem& problem);

/// A problem with its right outputs.
struct Case {
    AnyProblem problem;
    std::vector<Expected> expected;
    std::string title;
};

/// No value passes a check as both: the first is NaN, -1 or 255, and the second 3e38, 2e9 or 127.
enum class Poison : unsigned char { first = 0xff, second = 0x7f };

/// A recipe made ready for one case, which must outlive it.
class PreparedStage {
public:
    PreparedStage(Device& device, const Recipe& recipe, const Case& problem);

    [[nodiscard]] Device& device() const { return context_.device(); }
    [[nodiscard]] const Step& step() const { return step_; }

    /// Enqueues filling every output, scratch buffer and guard band.
    void poison(Poison poison);

    /// After a run: downloads into `outputs`, whose arrays are reused where they fit, and checks
    /// them and the guard bands.
    [[nodiscard]] Verdict check(Outputs& outputs);

    /// Replaces the times of the first transfers, which also paid for allocation and fresh pages,
    /// by the medians of a few more. It restores the inputs, so it comes after the last check.
    void retime_transfers(Outputs& outputs);

    /// Empty if every input is as it was uploaded.
    [[nodiscard]] std::string changed_input() const;

    /// Runs the step once more, waiting for each phase. Empty if it has none.
    [[nodiscard]] std::map<std::string, double> time_phases();

    /// Sets what preparation found: its times, the resources used, and a cost of the stage's own.
    void describe(StageResult& result) const;

private:
    void download(Outputs& outputs);
    [[nodiscard]] std::string broken_guard() const;

    StageContext context_;
    const Case* case_;
    double looseness_;
    Step step_;
    Poison poison_ = Poison::first;
    double prepare_ms_ = 0;
    double download_ms_ = 0;
};

}  // namespace bemap
