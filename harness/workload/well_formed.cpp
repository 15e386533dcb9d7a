#include "harness/workload/well_formed.hpp"

#include <algorithm>
#include <set>

namespace bemap {
namespace {

void require_members(const AnyWorkload& workload) {
    for (const auto& [member, is_set] :
         {std::pair{"info.name", !workload.info.name.empty()},
          std::pair{"make", bool(workload.make)}, std::pair{"describe", bool(workload.describe)},
          std::pair{"probes", bool(workload.probes)},
          std::pair{"reference", bool(workload.reference)},
          std::pair{"answer", bool(workload.answer)},
          std::pair{"write", workload.write || workload.info.output_formats.empty()},
          std::pair{"ladder.best", bool(workload.ladder.best)}}) {
        if (!is_set) {
            throw failure("the workload in {} does not set {}", workload.folder, member);
        }
    }
}

}  // namespace

void require_well_formed(const AnyWorkload& workload) {
    require_members(workload);
    std::set<std::string> earlier{""};
    for (const AnyStage& stage : workload.ladder.stages) {
        const auto slip = [&](const std::string& what) {
            return failure("stage {} of {} {}", stage.id(), workload.folder, what);
        };
        if (!workload.kernels.contains(stage.kernel)) {
            throw slip("has no file kernels/" + stage.kernel);
        }
        if (!stage.prepare) {
            throw slip("does not set prepare");
        }
        if (!earlier.contains(stage.parent)) {
            throw slip(
                fmt::format("has the parent '{}', which is no earlier stage's id", stage.parent));
        }
        if (!earlier.insert(stage.id()).second) {
            throw slip("is added twice");
        }
        for (const Axis& axis : stage.axes) {
            if (std::ranges::count(axis.values, axis.on_gpu) == 0 ||
                std::ranges::count(axis.values, axis.on_cpu) == 0) {
                throw slip(
                    fmt::format("needs on_gpu and on_cpu among the values of {}", axis.name));
            }
        }
    }
}

}  // namespace bemap
