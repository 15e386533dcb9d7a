#include "harness/run/session.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/escape.hpp"
#include "common/device/includes.hpp"
#include "common/io/image_file.hpp"
#include "common/platform/interrupt.hpp"
#include "common/platform/system.hpp"
#include "harness/run/peers.hpp"
#include "harness/run/progress.hpp"
#include "harness/run/version.hpp"
#include "harness/tune/tuned.hpp"

namespace bemap {
namespace {

/// Sources and thumbnails are for reports. Sweeps and fleets would only repeat them.
bool is_illustrated(const Record& record) {
    return !record.sweep && !record.rank;
}

std::string thumbnail_of(const PosedProblem& posed, const Outputs& result) {
    constexpr std::size_t side = 128;
    if (!posed.workload->picture) {
        return "";
    }
    const Image small = shrink_to_fit(posed.workload->picture(posed.problem, result), side);
    return base64(encode_png(small, PngEffort::small));
}

}  // namespace

Job SessionOptions::tuned(Job job, const PosedProblem& posed, const DeviceInfo& device) const {
    if (use_tuning) {
        apply_winner(job, rows.set, tuning_key(job, posed, device, plan.sampling.warm_cache),
                     posed.workload->stage(job.stage));
    }
    return job;
}

/// Fills the last run of the record.
class Session::LadderRun {
public:
    LadderRun(Session& session, PosedProblem& posed, const SessionOptions& options)
        : session_(session),
          posed_(posed),
          workload_(*posed.workload),
          options_(options),
          run_(session.record_.runs.back()) {}

    std::optional<Outputs> measure_all() {
        const RowChoice& rows = options_.rows;
        if (rows.stages.empty() || rows.names("reference")) {
            add_reference();
        }
        for (const AnyStage& stage : workload_.ladder.stages) {
            if (rows.includes(workload_, stage)) {
                measure(job_of(stage));
            }
        }
        settle_best();
        for (const RowChoice::Trial& trial : rows.trials) {
            measure(job_of(trial));
        }
        for (const Job& peer :
             rows.peers ? peer_jobs(workload_, session_.device()) : std::vector<Job>{}) {
            measure(peer);
        }
        if (rows.stages == std::vector<std::string>{"reference"} && !result_) {
            result_ = posed_.reference.rounded();
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] Job tuned(Job job) const {
        return options_.tuned(std::move(job), posed_, session_.device());
    }

    [[nodiscard]] Job job_of(const AnyStage& stage) const {
        return tuned(options_.rows.job(workload_, stage, session_.device()));
    }

    [[nodiscard]] Job job_of(const RowChoice::Trial& trial) const {
        const AnyStage& stage = workload_.stage(trial.stage == "best" ? run_.best : trial.stage);
        // An edit runs with its stage's parameters until it is tuned itself.
        Job job = tuned(trial_job(workload_, job_of(stage), trial.edit));
        if (run_.find(job.row.id) != nullptr) {
            job.row.id += fmt::format(
                "#{}", 1 + std::ranges::count(run_.stages, RowKind::trial, &StageResult::kind));
        }
        return job;
    }

    void add_reference() {
        show_progress(workload_.info.name + ": reference");
        Sampling sampling = options_.plan.sampling;
        sampling.budget_seconds *= options_.plan.depth == Depth::time ? 1 : 0;
        add(posed_.time_reference(sampling));
    }

    void settle_best() {
        const RowChoice& rows = options_.rows;
        const bool is_wanted =
            rows.names("best") ||
            std::ranges::count(rows.trials, "best", &RowChoice::Trial::stage) > 0;
        const auto is_skipped = [&](const AnyStage& stage) {
            if (is_wanted && run_.find(stage.id()) == nullptr) {
                measure(job_of(stage));
            }
            const StageResult* row = run_.find(stage.id());
            return row != nullptr && row->status == Status::skipped;
        };
        const AnyStage& best = workload_.best_stage(posed_.problem, session_.device(), is_skipped);
        const auto lock = InterruptGuard::hold();
        run_.best = best.id();
    }

    void measure(const Job& job) {
        if (job.row.status != Status::ok) {
            return add(job.row);
        }
        show_progress(fmt::format("{}: {}", workload_.info.name, job.row.id));
        // An approximate result is handed on only while there is no other.
        const double to_beat =
            job.row.kind == RowKind::peer || (job.row.approximate && result_) ? 0 : result_ms_;
        const double timeout = options_.timeout_seconds.value_or(posed_.generous_timeout());
        Outcome outcome =
            std::move(session_.worker_.run({job}, options_.plan, timeout, to_beat).front());
        if (outcome.row.timed()) {
            outcome.row.roof_fraction =
                floor_of(outcome.row.cost, session_.record_.roof).milliseconds /
                outcome.row.median_ms;
        }
        if (!outcome.outputs.empty()) {
            result_ = std::move(outcome.outputs);
            result_ms_ = job.row.approximate ? HUGE_VAL : outcome.row.median_ms;
        }
        add(std::move(outcome.row));
        if (job.row.kind != RowKind::peer && is_illustrated(session_.record_)) {
            keep_source(job);
        }
    }

    void keep_source(const Job& job) {
        const Source source = source_of(workload_, job);
        const auto lock = InterruptGuard::hold();
        run_.sources[job.row.id] = source.text;
        for (const auto& [name, text] : headers_used(source.text, source.headers)) {
            run_.sources.emplace(name, text);
        }
    }

    void add(StageResult row) {
        const auto lock = InterruptGuard::hold();
        run_.stages.push_back(std::move(row));
    }

    Session& session_;
    PosedProblem& posed_;
    const AnyWorkload& workload_;
    const SessionOptions& options_;
    Run& run_;
    std::optional<Outputs> result_;
    double result_ms_ = HUGE_VAL;
};

Record new_record(std::vector<std::string> command) {
    return {.version = program_version,
            .commit = program_commit,
            .started = utc_timestamp(),
            .command = std::move(command),
            .host = host_name(),
            .rank = launcher_rank()};
}

Session::Session(const DeviceChoice& device, std::vector<std::string> command)
    : worker_(device), record_(new_record(std::move(command))) {
    record_.device = worker_.device();
}

std::optional<Outputs> Session::run(PosedProblem& posed, const SessionOptions& options) {
    Roof roof = record_.roof;
    if (options.measure_roof && options.plan.depth == Depth::time && roof.copy_gb_s == 0) {
        show_progress("measuring the device's roofs");
        roof = worker_.measure_roof();
    }
    auto lock = InterruptGuard::hold();
    record_.roof = roof;
    record_.warm_cache = options.plan.sampling.warm_cache;
    record_.sweep = options.sweep;
    record_.runs.push_back({.workload = posed.workload->info.name,
                            .title = posed.description.title,
                            .problem = posed.description.facts,
                            .cost = posed.description.cost});
    lock.unlock();

    worker_.load(posed);
    std::optional<Outputs> result = LadderRun(*this, posed, options).measure_all();
    Facts answer = result ? posed.workload->answer(posed.problem, *result) : Facts{};
    std::string thumbnail = result && is_illustrated(record_) ? thumbnail_of(posed, *result) : "";
    show_progress("");
    has_result_ |= result.has_value();
    lock.lock();
    record_.runs.back().answer = std::move(answer);
    record_.runs.back().thumbnail = std::move(thumbnail);
    return result;
}

ExitStatus Session::exit_status() const {
    const auto has_fault = [](const Run& run) {
        return std::ranges::any_of(run.stages, &StageResult::is_fault);
    };
    return has_result_ && std::ranges::none_of(record_.runs, has_fault) ? ExitStatus::fine
                                                                        : ExitStatus::failed;
}

}  // namespace bemap
