#include "harness/measure/prepared_stage.hpp"

#include <algorithm>

#include "common/base/stopwatch.hpp"

namespace bemap {

Recipe recipe_of(const AnyWorkload& workload, const AnyStage& stage, const DeviceInfo& device,
                 const Params& params) {
    Params all = params;
    all.merge(default_params(stage.axes, device));
    return {stage.prepare, workload.source(stage), all, stage.needs,
            std::max(stage.approximate, 1.0)};
}

const AnyStage& best_on(Device& device, const AnyWorkload& workload, const AnyProblem& problem) {
    return workload.best_stage(problem, device.info(), [&](const AnyStage& stage) {
        try {
            const Case posed{problem};
            const PreparedStage prepared(device, recipe_of(workload, stage, device.info()), posed);
            return false;
        } catch (const Error& error) {
            if (error.kind() != Error::Kind::unsupported) {
                throw;
            }
            return true;
        }
    });
}

PreparedStage::PreparedStage(Device& device, const Recipe& recipe, const Case& problem)
    : context_(device, recipe.source, recipe.params),
      case_(&problem),
      looseness_(recipe.looseness) {
    require(recipe.needs, device.info());
    const double built_before = device.build_milliseconds();
    const Stopwatch stopwatch;
    step_ = recipe.prepare(problem.problem, context_);
    device.finish();
    const double build_ms = device.build_milliseconds() - built_before;
    prepare_ms_ = std::max(0.0, stopwatch.milliseconds() - build_ms - context_.upload_ms_);
}

void PreparedStage::poison(Poison poison) {
    poison_ = poison;
    for (const auto& guarded : context_.guarded_) {
        device().fill(guarded.with_guards, static_cast<std::byte>(poison));
    }
}

std::string PreparedStage::broken_guard() const {
    constexpr std::size_t before = StageContext::guard_bytes;
    std::array<std::size_t, 2> counts{};
    for (const auto& [with_guards, memory, is_output] : context_.guarded_) {
        const std::size_t number = ++counts.at(is_output ? 1 : 0);
        const std::size_t end = before + memory.bytes;
        for (const auto& [start, size] :
             {std::pair{std::size_t{0}, before}, std::pair{end, with_guards.bytes - end}}) {
            std::vector<Poison> band(size);
            device().read(Buffer<Poison>{with_guards}, band, start);
            const auto broken =
                std::ranges::find_if(band, [&](Poison byte) { return byte != poison_; });
            if (broken != band.end()) {
                return fmt::format(
                    "wrote {} of {} {}, at byte {} of {}",
                    start == 0 ? "before the start" : "past the end",
                    is_output ? "output" : "scratch buffer", number,
                    broken - band.begin() + static_cast<std::ptrdiff_t>(start - before),
                    memory.bytes);
            }
        }
    }
    return "";
}

void PreparedStage::download(Outputs& outputs) {
    const Stopwatch stopwatch;
    std::size_t count = 0;
    for (const auto& guarded : context_.guarded_) {
        if (guarded.is_output) {
            Bytes& output = count < outputs.size() ? outputs[count] : outputs.emplace_back();
            if (output.size() != guarded.memory.bytes) {
                output = Bytes(guarded.memory.bytes);
            }
            device().read(Buffer<std::byte>{guarded.memory}, {output.data(), output.size()});
            ++count;
        }
    }
    outputs.resize(count);
    if (context_.restore_) {
        outputs = context_.restore_(outputs);
    }
    download_ms_ = stopwatch.milliseconds();
}

void PreparedStage::retime_transfers(Outputs& outputs) {
    std::vector<double> uploads;
    std::vector<double> downloads;
    for (int round = 0; round < 5; ++round) {
        const Stopwatch stopwatch;
        for (const auto& [memory, original] : context_.inputs_) {
            device().write(Buffer<std::byte>{memory}, {original.data(), original.size()});
        }
        uploads.push_back(stopwatch.milliseconds());
        download(outputs);
        downloads.push_back(download_ms_);
    }
    download_ms_ = median(downloads);
    if (context_.texture_bytes_ ==
        0) {  // a texture's texels are not kept, so its first time stands
        context_.upload_ms_ = median(uploads);
    }
}

Verdict PreparedStage::check(Outputs& outputs) {
    download(outputs);
    Verdict verdict = check_outputs(outputs, case_->expected, looseness_);
    if (std::string fault = broken_guard(); !fault.empty()) {
        verdict.fault = std::move(fault);
    }
    return verdict;
}

std::string PreparedStage::changed_input() const {
    for (std::size_t i = 0; i < context_.inputs_.size(); ++i) {
        const auto& [memory, original] = context_.inputs_[i];
        if (!device().holds(memory, {original.data(), original.size()})) {
            return fmt::format("changed input {}", i + 1);
        }
    }
    return "";
}

std::map<std::string, double> PreparedStage::time_phases() {
    std::map<std::string, double> milliseconds;
    if (context_.has_phases_) {
        poison(poison_);
        context_.phase_ms_ = &milliseconds;
        step_();
        context_.phase_ms_ = nullptr;
        device().finish();
    }
    return milliseconds;
}

void PreparedStage::describe(StageResult& result) const {
    result.prepare_ms = prepare_ms_;
    result.upload_ms = context_.upload_ms_;
    result.download_ms = download_ms_;
    result.cost = context_.cost_.value_or(result.cost);
    for (const Function& function : context_.functions_) {
        result.registers = std::max(result.registers, function.registers);
        result.local_memory = std::max(result.local_memory, function.local_memory);
    }
    result.device_memory = context_.texture_bytes_;
    for (const auto& input : context_.inputs_) {
        result.device_memory += input.memory.bytes;
    }
    for (const auto& guarded : context_.guarded_) {
        result.device_memory += guarded.memory.bytes;
    }
}

}  // namespace bemap
