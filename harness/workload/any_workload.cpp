#include "harness/workload/any_workload.hpp"

#include "common/base/text.hpp"

namespace bemap {

const AnyStage* AnyWorkload::find_stage(const std::string& name) const {
    const std::string wanted = lower_case(trim(name));
    const std::optional<std::size_t> number = parse_count(wanted);
    for (const AnyStage& candidate : ladder.stages) {
        const std::string id = lower_case(candidate.id());
        if (wanted == id || wanted == lower_case(candidate.kernel) ||
            (number && number == parse_count(id.substr(0, id.find('_'))))) {
            return &candidate;
        }
    }
    return nullptr;
}

const AnyStage& AnyWorkload::stage(const std::string& name) const {
    if (const AnyStage* found = find_stage(name)) {
        return *found;
    }
    std::vector<std::string> ids;
    for (const AnyStage& candidate : ladder.stages) {
        ids.push_back(candidate.id());
    }
    throw bad_input("{} has no stage '{}'; it has {}", info.name, name, join(ids, ", "));
}

const AnyStage& AnyWorkload::best_stage(
    const AnyProblem& problem, const DeviceInfo& device,
    const std::function<bool(const AnyStage&)>& is_skipped) const {
    const AnyStage* best = &stage(ladder.best(problem, device));
    while (is_skipped(*best) && !best->parent.empty()) {
        best = &stage(best->parent);
    }
    return *best;
}

std::vector<Expected> AnyWorkload::expect(const AnyProblem& problem) const {
    Reference collected;
    reference(problem, collected);
    return std::move(collected.expected);
}

Source AnyWorkload::source(const AnyStage& stage) const {
    const auto file = kernels.find(stage.kernel);
    if (file == kernels.end()) {
        throw failure("{} has no file kernels/{}", folder, stage.kernel);
    }
    return {.text = std::string(file->second), .name = stage.kernel, .headers = kernels};
}

}  // namespace bemap
