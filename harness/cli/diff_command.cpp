#include "common/base/text.hpp"
#include "common/base/text_diff.hpp"
#include "common/base/text_table.hpp"
#include "common/device/includes.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/record/ladder_table.hpp"
#include "harness/run/progress.hpp"
#include "harness/tune/summary.hpp"

namespace bemap {
namespace {

/// A stage by its name, "best", or STAGE=FILE for the user's edit of one.
Job named_job(const std::string& name, const SessionOptions& options, const PosedProblem& posed,
              Worker& worker) {
    const DeviceInfo& device = worker.device();
    const std::size_t equals = name.find('=');
    const Job job = options.tuned(
        options.rows.job(lower_case(name.substr(0, equals)), posed, worker), posed, device);
    if (job.row.status != Status::ok) {
        throw bad_input("{}: {}", job.row.id, job.row.reason);
    }
    return equals == std::string::npos
               ? job
               : options.tuned(trial_job(*posed.workload, job, Edit(name.substr(equals + 1))),
                               posed, device);
}

std::string source_change(const AnyWorkload& workload, const std::vector<Job>& jobs) {
    const Source before = source_of(workload, jobs[0]);
    const Source after = source_of(workload, jobs[1]);
    std::string diff = unified_diff(before.text, after.text, before.name, after.name);
    for (const auto& [name, text] : headers_added(before.text, after.text, workload.kernels)) {
        diff += unified_diff("", text, "/dev/null", name);
    }
    return format_table({{jobs[0].row.id, jobs[0].row.idea}, {jobs[1].row.id, jobs[1].row.idea}},
                        "<<") +
           "\n" + (diff.empty() ? "The kernel files are the same.\n" : diff);
}

TextRow measured_row(const StageResult& row) {
    if (!row.timed()) {
        return {row.id, format_status(row.status, row.reason)};
    }
    return {row.id, format_milliseconds(row.median_ms),
            format_milliseconds(row.ci95_ms[0]) + " to " + format_milliseconds(row.ci95_ms[1]),
            row.registers == 0 ? "-" : std::to_string(row.registers),
            row.local_memory == 0 ? "-" : format_bytes(row.local_memory)};
}

std::string parameters_line(const StageResult& row) {
    return row.params.empty() ? ""
                              : wrap(fmt::format("{} ran with {}{}", row.id, to_string(row.params),
                                                 row.tuned ? " (tuned)" : ""));
}

/// Samples that took turns form pairs, and drift cancels within a pair.
std::string gain_line(const StageResult& before, const StageResult& after) {
    std::vector<double> gains(std::min(before.samples_ms.size(), after.samples_ms.size()));
    for (std::size_t i = 0; i < gains.size(); ++i) {
        gains[i] = before.samples_ms[i] / after.samples_ms[i];
    }
    const Interval interval = median_interval(gains).value_or(Interval{0, HUGE_VAL});
    return wrap(fmt::format("gain: {:.3f}x (95% interval {:.3f} to {:.3f}, {} interleaved pairs){}",
                            median(gains), interval[0], interval[1], gains.size(),
                            overlap(interval, {1, 1}) ? "; the same within the noise" : ""));
}

ExitStatus diff_stages(const Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    SessionOptions options = session_options(arguments);
    options.rows.validate({invocation.workload, 1});
    options.plan.sampling.least_samples = 6;  // the fewest that give an interval
    Worker worker(device_choice(arguments));
    const PosedProblem posed(*invocation.workload, request_of(arguments, worker.device()));
    worker.load(posed);
    const std::vector<Job> jobs{named_job(arguments.text("before"), options, posed, worker),
                                named_job(arguments.text("after"), options, posed, worker)};
    fmt::print("{}\n", source_change(*invocation.workload, jobs));
    std::fflush(stdout);

    show_progress("measuring both");
    const std::vector<Outcome> outcomes = worker.run(
        jobs, options.plan, 2 * options.timeout_seconds.value_or(posed.generous_timeout()));
    show_progress("");
    const StageResult& before = outcomes[0].row;
    const StageResult& after = outcomes[1].row;
    fmt::print("{}{}", problem_heading(posed, worker.device()),
               format_table({{"stage", "time", "95% interval", "registers", "local memory"},
                             measured_row(before),
                             measured_row(after)},
                            "<>>>>"));
    for (const StageResult* row : {&before, &after}) {
        if (!row->timed()) {
            throw failure("{}: {}: {}", row->id, to_string(row->status), row->reason);
        }
    }
    fmt::print("{}{}{}", parameters_line(before), parameters_line(after), gain_line(before, after));
    return ExitStatus::fine;
}

}  // namespace

Command diff_command() {
    const Options sides{{.name = "before",
                         .value = "STAGE",
                         .help = "A number, an id, best, or STAGE=FILE for your edit of a stage",
                         .positional = true,
                         .required = true},
                        {.name = "after",
                         .value = "STAGE",
                         .help = "Likewise",
                         .positional = true,
                         .required = true}};
    return {.name = "diff",
            .summary = "Show the source change between two stages, and what it gains here",
            .options = concatenate({sides,
                                    device_options(),
                                    size_options(),
                                    {input_option()},
                                    build_options(),
                                    timing_options()}),
            .examples = {"diff grayscale 2 3", "diff gaussian 1 1=mine.cl"},
            .takes_workload = true,
            .run = diff_stages};
}

}  // namespace bemap
