#include <algorithm>

#include "common/base/text.hpp"
#include "common/platform/files.hpp"
#include "common/platform/interrupt.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/record_file.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/cli/sweep_options.hpp"
#include "harness/record/ladder_table.hpp"
#include "harness/record/sweep.hpp"
#include "harness/run/peers.hpp"
#include "harness/run/progress.hpp"
#include "harness/workload/registry.hpp"

namespace bemap {
namespace {

Options ladder_options() {
    return concatenate(
        {device_options(),
         size_options(),
         {stage_option(), peers_option()},
         build_options(),
         timing_options(),
         {{"check-only", "", "Check each stage, and time none"},
          {"no-roof", "", "Do not measure the device's roofs"},
          {"json", "FILE",
           "Where the record goes; - is standard output (default: bemap-results/)"}}});
}

void require_output_format(const AnyWorkload& workload, const Arguments& arguments) {
    const std::vector<std::string>& formats = workload.info.output_formats;
    if (formats.empty()) {
        throw bad_input("{} writes no output file", workload.info.name);
    }
    if (std::ranges::count(formats, extension_of(arguments.text("output"))) == 0) {
        throw bad_input("cannot write {}: its extension must be one of {}",
                        arguments.text("output"), join(formats, " "));
    }
    require_safe_output(arguments, "output");
}

Session open_session(const Invocation& invocation, const RecordFile& file) {
    file.save_unfinished(new_record(invocation.words), "its device did not open");
    try {
        return {device_choice(invocation.arguments), invocation.words};
    } catch (const Error& error) {
        file.save_unfinished(new_record(invocation.words), error.what());
        throw;
    }
}

/// Runs ladders, prints each, and keeps the record whatever happens.
class LadderCommand {
public:
    LadderCommand(const Invocation& invocation, SessionOptions options, const std::string& subject)
        : arguments_(invocation.arguments),
          options_(std::move(options)),
          file_(arguments_, subject),
          session_(open_session(invocation, file_)),
          guard_([this] { save_interrupted(); }) {}

    ExitStatus run(std::span<const AnyWorkload> chosen) {
        file_.save_unfinished(session_.record(), "its run did not finish");
        try {
            if (options_.sweep) {
                run_sweep(chosen.front());
            } else {
                run_each(chosen);
            }
        } catch (const std::exception& error) {
            save();
            file_.save_unfinished(session_.record(), error.what());
            throw;
        }
        if (chosen.size() > 1) {
            fmt::print(file_.text_stream(), "\n{}", format_summary(session_.record()));
        }
        save();
        explain_failure();
        return session_.exit_status();
    }

private:
    void run_one(const AnyWorkload& workload, const Request& request) {
        show_progress(workload.info.name + ": making the problem and its reference");
        PosedProblem posed(workload, request);
        const std::optional<Outputs> result = session_.run(posed, options_);
        print_last_run();
        if (options_.rows.peers && peer_jobs(workload, session_.device()).empty()) {
            fmt::print(file_.text_stream(), "no peer of {} was built for this kind of device\n",
                       workload.info.name);
        }
        if (result && arguments_.has("output")) {
            workload.write(posed.problem, *result, arguments_.text("output"));
        }
    }

    /// A workload that does not fit the device keeps none of the others from running.
    void run_each(std::span<const AnyWorkload> chosen) {
        const Request request = request_of(arguments_, session_.device());
        std::vector<std::string> refusals;
        for (const AnyWorkload& workload : chosen) {
            try {
                run_one(workload, request);
            } catch (const Error& error) {
                if (error.kind() != Error::Kind::bad_input || chosen.size() == 1) {
                    throw;
                }
                refusals.push_back(fmt::format("{}: {}", workload.info.name, error.what()));
            }
        }
        if (!refusals.empty()) {
            throw bad_input("{}", join(refusals, "; "));
        }
    }

    void run_sweep(const AnyWorkload& workload) {
        for (const Arguments& size : workload.info.sweep) {
            try {
                run_one(workload, request_of(at_size(arguments_, size), session_.device()));
            } catch (const Error& error) {
                // After a first size has run, the only bad input is a size that does not fit.
                if (error.kind() != Error::Kind::bad_input || session_.record().runs.empty()) {
                    throw;
                }
                show_progress("");
                fmt::print(file_.text_stream(), "\nThe sweep ends here: {}\n", error.what());
                break;
            }
        }
        fmt::print(file_.text_stream(), "\n{}", format_sweep(session_.record()));
    }

    void print_last_run() {
        const auto lock = InterruptGuard::hold();
        const Record& record = session_.record();
        for (; printed_ < record.runs.size(); ++printed_) {
            fmt::print(file_.text_stream(), "{}{}", printed_ == 0 ? "" : "\n",
                       format_ladder(record, record.runs[printed_]));
        }
        std::fflush(file_.text_stream());
    }

    void save(bool interrupted = false) {
        const auto lock = InterruptGuard::hold();
        Record record = session_.record();
        record.interrupted = interrupted;
        std::erase_if(record.runs, [](const Run& run) { return run.stages.empty(); });
        if (!std::exchange(is_saved_, true) && !record.runs.empty()) {
            file_.save(record);
        }
    }

    void save_interrupted() {
        show_progress("");
        save(true);
        print_last_run();
    }

    void explain_failure() const {
        std::fflush(stdout);
        bool explained = session_.exit_status() == ExitStatus::fine;
        for (const Run& run : session_.record().runs) {
            for (const StageResult& row : run.stages) {
                if (row.is_fault()) {
                    fmt::print(stderr, "bemap: {} {}: {}: {}\n", run.workload, row.id,
                               to_string(row.status), row.reason);
                    explained = true;
                }
            }
        }
        if (!explained) {
            fmt::print(stderr, "bemap: no stage ran\n");
        }
    }

    const Arguments& arguments_;
    SessionOptions options_;
    RecordFile file_;
    Session session_;
    std::size_t printed_ = 0;
    bool is_saved_ = false;
    InterruptGuard guard_;
};

ExitStatus run_ladders(const Invocation& invocation, std::span<const AnyWorkload> chosen,
                       const std::string& subject) {
    SessionOptions options = session_options(invocation.arguments);
    if (invocation.arguments.has("sweep")) {
        prepare_sweep(chosen.front().info, invocation.arguments, options);
    }
    options.rows.validate(chosen);
    if (invocation.arguments.has("output")) {
        require_output_format(chosen.front(), invocation.arguments);
    }
    return LadderCommand(invocation, std::move(options), subject).run(chosen);
}

}  // namespace

Command workload_command(const AnyWorkload& workload) {
    const WorkloadInfo& info = workload.info;
    Option input = input_option();
    input.help = info.input;
    const Options files{
        {.name = "file", .value = "FILE", .help = "The same as --input", .positional = true},
        input,
        {"output",
         "FILE",
         "The result of the fastest stage: " + join(info.output_formats, " "),
         {"-o"}},
        try_option()};
    std::vector<std::string> examples;
    for (const std::string& example : info.examples) {
        examples.push_back(info.name + ' ' + example);
    }
    return {.name = info.name,
            .summary = info.summary,
            .options = concatenate({info.options, files, {sweep_option()}, ladder_options()}),
            .examples = examples,
            .run = [&workload](const Invocation& invocation) {
                return run_ladders(invocation, {&workload, 1}, workload.info.name);
            }};
}

Command all_command() {
    return {.name = "all",
            .summary = "Time and check every workload, then sum up",
            .options = ladder_options(),
            .examples = {"all", "all --stage best --peers --json results.json"},
            .run = [](const Invocation& invocation) {
                return run_ladders(invocation, workloads(), "all");
            }};
}

}  // namespace bemap
