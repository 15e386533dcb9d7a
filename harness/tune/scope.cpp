#include "harness/tune/scope.hpp"

namespace bemap {

std::vector<Job> jobs_to_tune(const RowChoice& rows, const PosedProblem& posed, Worker& worker) {
    const AnyWorkload& workload = *posed.workload;
    const std::string best = rows.names("best") ? rows.job("best", posed, worker).stage : "";
    RowChoice named = rows;
    named.trials.clear();
    std::vector<Job> jobs;
    for (const AnyStage& stage : workload.ladder.stages) {
        const bool only_trials = rows.stages.empty() && !rows.trials.empty();
        if ((named.includes(workload, stage) && !only_trials) || stage.id() == best) {
            jobs.push_back(rows.job(workload, stage, worker.device()));
        }
    }
    for (const auto& [stage, edit] : rows.trials) {
        jobs.push_back(trial_job(workload, rows.job(stage, posed, worker), edit));
    }
    return jobs;
}

Space space_of(const AnyStage& stage, const DeviceInfo& device, const Narrowing& narrowing) {
    require(stage.needs, device);
    if (stage.axes.empty()) {
        throw unsupported("it has no axes");
    }
    std::vector<Axis> axes = stage.axes;
    for (Axis& axis : axes) {
        if (const auto kept = narrowing.find(axis.name); kept != narrowing.end()) {
            std::erase_if(axis.values, [&](auto value) { return !kept->second.contains(value); });
            if (axis.values.empty()) {
                throw unsupported("--set leaves it no value of {}", axis.name);
            }
        }
    }
    return Space(std::move(axes));
}

}  // namespace bemap
