#pragma once

#include <any>
#include <string>
#include <vector>

#include "common/base/source_files.hpp"
#include "harness/workload/wire.hpp"
#include "harness/workload/workload.hpp"

namespace bemap {

using AnyProblem = std::any;

/// A workload as the harness sees it, whatever its Problem type.
struct AnyWorkload : Workload<AnyProblem> {
    std::string folder;
    SourceFiles kernels;
    std::function<Packet(const AnyProblem&)> pack;
    std::function<AnyProblem(Packet)> unpack;

    /// The stage with this id or number. Throws bad_input, with the ids there are.
    [[nodiscard]] const Stage<AnyProblem>& stage(const std::string& name) const;
    [[nodiscard]] const Stage<AnyProblem>* find_stage(const std::string& name) const;
    /// What "best" stands for: the ladder's choice, or its nearest ancestor that is not skipped.
    [[nodiscard]] const Stage<AnyProblem>& best_stage(
        const AnyProblem& problem, const DeviceInfo& device,
        const std::function<bool(const Stage<AnyProblem>&)>& is_skipped) const;
    /// The right outputs.
    [[nodiscard]] std::vector<Expected> expect(const AnyProblem& problem) const;
    [[nodiscard]] Source source(const Stage<AnyProblem>& stage) const;
};

using AnyStage = Stage<AnyProblem>;

/// Turns a function of a Problem into one of an AnyProblem.
template <class Problem, class Result, class... Rest>
std::function<Result(const AnyProblem&, Rest...)> erase_problem(
    std::function<Result(const Problem&, Rest...)> typed) {
    if (!typed) {
        return {};
    }
    return [typed = std::move(typed)](const AnyProblem& problem, Rest... rest) {
        return typed(std::any_cast<const Problem&>(problem), rest...);
    };
}

template <class Problem>
AnyWorkload erase_problem(const Workload<Problem>& typed) {
    AnyWorkload erased;
    erased.info = typed.info;
    erased.make = typed.make;
    erased.describe = erase_problem(typed.describe);
    if (typed.probes) {
        erased.probes = [probes = erase_problem(typed.probes)](const AnyProblem& problem) {
            const std::vector<Problem> problems = probes(problem);
            return std::vector<AnyProblem>(problems.begin(), problems.end());
        };
    }
    erased.reference = erase_problem(typed.reference);
    erased.answer = erase_problem(typed.answer);
    erased.write = erase_problem(typed.write);
    erased.picture = erase_problem(typed.picture);
    erased.ladder.best = erase_problem(typed.ladder.best);
    for (const Stage<Problem>& stage : typed.ladder.stages) {
        erased.ladder.add({stage.kernel, stage.parent, stage.idea, stage.axes, stage.needs,
                           stage.approximate, erase_problem(stage.prepare)});
    }
    erased.pack = [](const AnyProblem& any) {
        return Wire::pack(std::any_cast<const Problem&>(any));
    };
    erased.unpack = [](Packet packet) { return Wire::unpack<Problem>(std::move(packet)); };
    return erased;
}

}  // namespace bemap
