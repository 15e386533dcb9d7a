#include "harness/run/row_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/base/text.hpp"

namespace bemap {
namespace {

void validate_setting(std::span<const AnyWorkload> workloads, const std::string& name,
                      std::int64_t value) {
    std::map<std::string, std::set<std::int64_t>> axes;
    for (const AnyWorkload& workload : workloads) {
        for (const AnyStage& stage : workload.ladder.stages) {
            for (const Axis& axis : stage.axes) {
                axes[axis.name].insert(axis.values.begin(), axis.values.end());
            }
        }
    }
    if (!axes.contains(name)) {
        throw bad_input("no stage has an axis {}; `bemap list` shows the axes", name);
    }
    if (!axes[name].contains(value)) {
        throw bad_input("{} cannot be {}; it takes {}", name, value, fmt::join(axes[name], ", "));
    }
}

}  // namespace

void RowChoice::validate(std::span<const AnyWorkload> workloads) const {
    for (const std::string& name : stages) {
        const auto has_stage = [&](const AnyWorkload& workload) {
            return workload.find_stage(name) != nullptr;
        };
        if (name != "reference" && name != "best" && std::ranges::none_of(workloads, has_stage)) {
            if (workloads.size() != 1) {
                throw bad_input("no workload has a stage '{}'; `bemap list` shows the stages",
                                name);
            }
            static_cast<void>(workloads.front().stage(name));  // throws, with the stages there are
        }
    }
    for (const Trial& trial : trials) {
        if (trial.stage != "best") {
            static_cast<void>(workloads.front().stage(trial.stage));
        }
    }
    for (const auto& [name, value] : set) {
        validate_setting(workloads, name, value);
    }
}

bool RowChoice::names(const std::string& word) const {
    return std::ranges::count(stages, word) != 0;
}

bool RowChoice::includes(const AnyWorkload& workload, const AnyStage& stage) const {
    const auto is_it = [&](const std::string& name) { return workload.find_stage(name) == &stage; };
    return stages.empty() || std::ranges::any_of(stages, is_it) ||
           std::ranges::any_of(trials, is_it, &Trial::stage);
}

Job RowChoice::job(const AnyWorkload& workload, const AnyStage& stage,
                   const DeviceInfo& device) const {
    Job job = stage_job(workload, stage, device);
    job.row.build_options = build_options;
    for (const Axis& axis : stage.axes) {
        if (const auto setting = set.find(axis.name); setting != set.end()) {
            job.row.params[axis.name] = setting->second;
            if (std::ranges::count(axis.values, setting->second) == 0) {
                job.row.end_with(Status::skipped, fmt::format("its {} takes only {}", axis.name,
                                                              fmt::join(axis.values, ", ")));
            }
        }
    }
    return job;
}

Job RowChoice::job(const std::string& name, const PosedProblem& posed, Worker& worker) const {
    const AnyWorkload& workload = *posed.workload;
    const auto is_skipped = [&](const AnyStage& stage) {
        const Job asked = job(workload, stage, worker.device());
        const Plan plan{.depth = Depth::check, .probes = false};
        return asked.row.status == Status::skipped ||
               worker.run({asked}, plan, posed.generous_timeout())[0].row.status == Status::skipped;
    };
    return job(workload,
               name == "best" ? workload.best_stage(posed.problem, worker.device(), is_skipped)
                              : workload.stage(name),
               worker.device());
}

}  // namespace bemap
