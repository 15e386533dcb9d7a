#include "harness/measure/measurement.hpp"

#include <algorithm>
#include <list>

#include "common/base/stopwatch.hpp"
#include "common/base/text.hpp"
#include "common/platform/cores.hpp"

namespace bemap {
namespace {

bool is_responsive(Device& device) {
    try {
        return device.read_one(device.upload(std::array{1})) == 1;
    } catch (const Error&) {
        return false;
    }
}

/// Takes one entry from preparation to its last check.
class Measurement {
public:
    Measurement(const Plan& plan, Entry& entry)
        : testbed_(entry.testbed), plan_(&plan), entry_(&entry), clock_(*entry.device) {}

    /// Runs a part of the measurement unless an earlier one ended it.
    template <class Part>
    void attempt(Part part) {
        try {
            if (!ended_) {
                part();
            }
        } catch (const Error& error) {
            const bool skipped = error.kind() == Error::Kind::unsupported;
            end(!is_responsive(*entry_->device) ? Status::crashed
                : skipped                       ? Status::skipped
                                                : Status::failed,
                error.what());
        }
    }

    void start(const Cases& cases) {
        const double built_before = entry_->device->build_milliseconds();
        // The real problem comes first, since a stage that skips it need not be probed.
        if (plan_->depth != Depth::probe) {
            stage_.emplace(*entry_->device, entry_->recipe, cases.real);
        }
        if (plan_->probes && !entry_->recipe.is_peer) {
            for (const Case& probe : cases.probes) {
                check_probe(probe);
            }
        }
        result().build_ms += entry_->device->build_milliseconds() - built_before;
        if (stage_ && !ended_) {
            stage_->poison(Poison::first);
            first_run_ms_ = clock_.run(stage_->step());
            judge(stage_->check(entry_->outputs), *stage_);
        }
    }

    void warm_up() {
        constexpr double enough_ms = 10;
        double spent_ms = first_run_ms_ > 1000 ? enough_ms : 0;
        for (int run = 0; run < 10 && spent_ms < enough_ms; ++run) {
            stage_->poison(Poison::second);
            entry_->device->finish();
            spent_ms += clock_.run(stage_->step());
        }
        clock_.forget_samples();
    }

    void sample() {
        const Stopwatch stopwatch;
        stage_->poison(Poison::second);
        if (!plan_->sampling.warm_cache) {
            evict();
        }
        // A library on the host works on this thread too, so a shared core would halve its speed.
        std::optional<OwnCore> core;
        if (entry_->device->info().backend == Backend::host) {
            core.emplace();
        }
        clock_.run(stage_->step());
        seconds_spent_ += stopwatch.seconds();
        if (seconds_spent_ >= next_reading_) {
            testbed_->sensors().read_into(sensed_);
            next_reading_ = seconds_spent_ + 0.05;
        }
    }

    [[nodiscard]] bool wants_samples() const {
        return !ended_ && !plan_->sampling.is_satisfied(clock_.samples(), seconds_spent_);
    }

    void finish() {
        if (plan_->depth == Depth::check) {
            stage_->poison(Poison::second);
            clock_.run(stage_->step());
        } else {
            testbed_->sensors().read_into(sensed_);
        }
        judge(stage_->check(entry_->outputs), *stage_, true);
        if (!ended_ && plan_->retime_transfers) {
            stage_->retime_transfers(entry_->outputs);
        }
        stage_->describe(result());
        if (!ended_ && plan_->depth == Depth::time) {
            result().set_samples(clock_.samples());
            result().wall_clock = !clock_.trusts_device();
            result().clock_mhz = sensed_.clock_mhz;
            result().throttled = sensed_.throttling();
            share_phases();
        }
    }

private:
    StageResult& result() { return entry_->result; }

    void end(Status status, const std::string& reason) {
        result().end_with(status, reason);
        ended_ = true;
    }

    /// A change to an input shows as a wrong output later on, but is the better reason.
    void judge(const Verdict& verdict, const PreparedStage& stage, bool is_last = false,
               const std::string& where = "") {
        if (where.empty()) {
            result().max_error = std::max(result().max_error, verdict.max_error);
        }
        std::string fault = is_last || !verdict.fault.empty() ? stage.changed_input() : "";
        fault = fault.empty() ? verdict.fault : fault;
        if (!fault.empty() && entry_->recipe.is_peer) {
            result().status = Status::wrong;  // and it goes on to be timed
            result().reason = fault;
        } else if (!fault.empty()) {
            const bool was_right = is_last && fault == verdict.fault;
            end(Status::wrong, fault + where + (was_right ? ", on a later run" : ""));
        }
    }

    void check_probe(const Case& probe) try {
        if (ended_) {
            return;
        }
        PreparedStage stage(*entry_->device, entry_->recipe, probe);
        StepClock clock(*entry_->device);
        Outputs outputs;
        std::vector<double> wall_ms;
        for (const Poison poison : {Poison::first, Poison::second}) {
            if (!ended_) {
                stage.poison(poison);
                wall_ms.push_back(clock.run(stage.step()));
                judge(stage.check(outputs), stage, poison == Poison::second,
                      " on the probe " + probe.title);
            }
        }
        // Some drivers finish compiling at the first launch.
        result().build_ms += std::max(0.0, wall_ms.front() - wall_ms.back());
    } catch (const Error& error) {
        // A stage may be for larger problems than a probe.
        if (error.kind() != Error::Kind::unsupported) {
            throw;
        }
    }

    void evict() {
        testbed_->evict();
        if (&testbed_->device() != entry_->device) {
            testbed_->device().finish();
        }
    }

    void share_phases() {
        const int runs = result().median_ms < 20 ? 5 : 1;
        std::map<std::string, std::vector<double>> samples;
        for (int run = 0; run < runs; ++run) {
            for (const auto& [name, milliseconds] : stage_->time_phases()) {
                samples[name].push_back(milliseconds);
            }
        }
        double total = 0;
        for (const auto& [name, milliseconds] : samples) {
            total += result().phase_shares[name] = median(milliseconds);
        }
        for (auto& [name, share] : result().phase_shares) {
            share = total > 0 ? share / total : 0;
        }
    }

    Testbed* testbed_;
    const Plan* plan_;
    Entry* entry_;
    std::optional<PreparedStage> stage_;
    StepClock clock_;
    Sensors::Worst sensed_;
    bool ended_ = false;
    double first_run_ms_ = 0;
    double seconds_spent_ = 0;
    double next_reading_ = 0;
};

}  // namespace

std::vector<Case> probe_cases(const AnyWorkload& workload, const AnyProblem& problem) {
    std::vector<Case> cases;
    for (const AnyProblem& probe : workload.probes(problem)) {
        cases.push_back({probe, workload.expect(probe), workload.describe(probe).title});
    }
    return cases;
}

void measure(const Cases& cases, const Plan& plan, std::span<Entry> entries) {
    std::list<Measurement> all;
    for (Entry& entry : entries) {
        all.emplace_back(plan, entry);
    }
    const auto each = [&](auto part) {
        for (Measurement& one : all) {
            one.attempt([&] { part(one); });
        }
    };
    each([&](Measurement& one) { one.start(cases); });
    if (plan.depth == Depth::time) {
        each(std::mem_fn(&Measurement::warm_up));
        while (std::ranges::any_of(all, &Measurement::wants_samples)) {
            each(std::mem_fn(&Measurement::sample));
            all.reverse();  // so that none always runs first
        }
    }
    if (plan.depth != Depth::probe) {
        each(std::mem_fn(&Measurement::finish));
    }
}

}  // namespace bemap
