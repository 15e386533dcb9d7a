#include <algorithm>
#include <list>

#include "common/base/text.hpp"
#include "common/base/text_table.hpp"
#include "common/platform/files.hpp"
#include "common/platform/interrupt.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/run/progress.hpp"
#include "harness/tune/scope.hpp"
#include "harness/tune/summary.hpp"
#include "harness/tune/t4.hpp"

namespace bemap {
namespace {

Narrowing narrowing_of(const Arguments& arguments, const AnyWorkload& workload) {
    Narrowing narrowing;
    for (const std::string& setting : arguments.all("set")) {
        const auto [axis, list] = split_assignment(setting, "--set AXIS=VALUE,VALUE");
        for (const std::string& text : split(list, ',')) {
            const RowChoice one = row_choice({{"set", fmt::format("{}={}", axis, trim(text))}});
            one.validate({&workload, 1});
            narrowing[one.set.begin()->first].insert(one.set.begin()->second);
        }
    }
    return narrowing;
}

Arguments without_settings(const Arguments& arguments) {
    Arguments rest;
    for (const char* name : {"stage", "try", "build-options"}) {
        for (const std::string& value : arguments.all(name)) {
            rest.add(name, value);
        }
    }
    return rest;
}

TuneOptions tune_options(const Arguments& arguments) {
    const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 16U);
    return {.exhaustive = arguments.has("exhaustive"),
            .fresh = arguments.has("fresh"),
            .build_only = arguments.has("build-only"),
            .warm_cache = arguments.has("warm-cache"),
            .jobs = arguments.count("jobs", cores, 1, 256),
            .timeout_s = arguments.has("timeout") ? std::optional(arguments.positive("timeout", 0))
                                                  : std::nullopt,
            .seed = arguments.count("seed", 1, 0)};
}

class TuneCommand {
public:
    TuneCommand(const Invocation& invocation, const RowChoice& rows, const Narrowing& narrowing)
        : arguments_(invocation.arguments),
          options_(tune_options(arguments_)),
          top_(arguments_.count("top", 10)),
          budget_s_(arguments_.positive("budget", HUGE_VAL)),
          worker_(device_choice(arguments_)),
          posed_(*invocation.workload, request_of(arguments_, worker_.device())),
          builders_(device_choice(arguments_), posed_, options_.jobs) {
        worker_.load(posed_);
        fmt::print("{}", problem_heading(posed_, worker_.device()));
        for (const Job& job : jobs_to_tune(rows, posed_, worker_)) {
            plan(job, narrowing);
        }
    }

    ExitStatus run() {
        const InterruptGuard guard([this] { save_interrupted(); });
        std::size_t left = tuners_.size();
        for (Tuner& tuner : tuners_) {
            // What one stage does not use of a budget goes to the next.
            const double share_s = (budget_s_ - clock_.seconds()) / static_cast<double>(left--);
            const bool is_open_ended = options_.exhaustive || options_.build_only;
            set_current(&tuner);
            tuner.run(arguments_.has("budget") || is_open_ended ? share_s : 60,
                      [this](const StageTuning& tuning) { log_.show(progress_line(tuning)); });
            print_current();
        }
        write_t4();
        require_winners();
        return ExitStatus::fine;
    }

private:
    void plan(const Job& job, const Narrowing& narrowing) try {
        const AnyStage& stage = posed_.workload->stage(job.stage);
        tuners_.emplace_back(Tuner::Bench{&posed_, &worker_, &builders_}, options_, job,
                             space_of(stage, worker_.device(), narrowing));
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::unsupported) {
            throw;
        }
        fmt::print("{}", wrap(fmt::format("{} is left out: {}", job.row.id, error.what())));
    }

    /// As in a run, a stage that skips the problem is no failure, unless all do.
    void require_winners() const {
        bool any_ran = false;
        for (const Tuner& tuner : tuners_) {
            const StageTuning& tuning = tuner.result();
            const bool was_tried = std::ranges::any_of(
                tuning.trials, [](const Trial& trial) { return trial.status != Status::skipped; });
            const bool succeeded =
                options_.build_only
                    ? std::ranges::count(tuning.trials, Status::ok, &Trial::status) > 0
                    : tuning.winner.has_value();
            if (was_tried && !succeeded) {
                throw failure("{}: no candidate passed every check", tuning.key.stage);
            }
            any_ran |= succeeded;
        }
        if (!any_ran) {
            throw failure("no stage could be tuned");
        }
    }

    void set_current(const Tuner* tuner) {
        const auto lock = InterruptGuard::hold();
        current_ = tuner;
    }

    void print_current() {
        const auto lock = InterruptGuard::hold();
        show_progress("");
        fmt::print("\n{}", summary(std::exchange(current_, nullptr)->result(), top_));
        std::fflush(stdout);
    }

    void write_t4() const {
        const auto lock = InterruptGuard::hold();
        std::vector<StageTuning> stages;
        for (const Tuner& tuner : tuners_) {
            stages.push_back(tuner.result());
        }
        if (arguments_.has("t4")) {
            write_file(arguments_.text("t4"), to_t4(stages));
        }
    }

    void save_interrupted() {
        if (current_ != nullptr) {
            current_->save();
            print_current();
        }
        write_t4();
    }

    const Stopwatch clock_;
    const Arguments& arguments_;
    TuneOptions options_;
    std::size_t top_;
    double budget_s_;
    Worker worker_;
    PosedProblem posed_;
    Builders builders_;
    std::list<Tuner> tuners_;
    const Tuner* current_ = nullptr;
    ProgressLog log_;
};

ExitStatus tune(const Invocation& invocation) {
    const RowChoice rows = row_choice(without_settings(invocation.arguments));
    rows.validate({invocation.workload, 1});
    if (invocation.arguments.has("t4")) {
        require_safe_output(invocation.arguments, "t4");
    }
    return TuneCommand(invocation, rows, narrowing_of(invocation.arguments, *invocation.workload))
        .run();
}

}  // namespace

Command tune_command() {
    const Options own{
        {"budget", "SECONDS", "For all stages together (default: 60 for each)"},
        {"exhaustive", "", "Try every point, also of a large space; no default budget"},
        {.name = "set",
         .value = "AXIS=VALUE,...",
         .help = "Search only these values of an axis",
         .repeatable = true},
        {"build-options", "FLAGS", "Flags for the kernel compiler"},
        {"jobs", "N", "Candidates to build at once (default: one a core, up to 16)"},
        {"timeout", "SECONDS", "A limit for each candidate (default: 30 or more)"},
        warm_cache_option(),
        {"fresh", "", "Measure again what earlier searches have tried"},
        {"build-only", "", "Fill the kernel cache: build and probe every point, and time none"},
        {"top", "N", "Rows of the table of candidates (default 10)"},
        {"t4", "FILE", "Write all trials in the T4 results format"}};
    return {.name = "tune",
            .summary = "Search each stage's axes, and keep the winners for later runs",
            .options = concatenate({device_options(),
                                    size_options(),
                                    {input_option(), stage_option(), try_option()},
                                    own}),
            .examples = {"tune gaussian --stage best --budget 30",
                         "tune grayscale --stage 3 --set GROUP=128,256 --t4 trials.json"},
            .takes_workload = true,
            .run = tune};
}

}  // namespace bemap
