#include <algorithm>
#include <array>
#include <chrono>
#include <set>

#include "common/base/text.hpp"
#include "common/platform/files.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/compare/contender.hpp"
#include "harness/compare/formats.hpp"
#include "harness/run/progress.hpp"
#include "harness/workload/registry.hpp"

namespace bemap {
namespace {

struct ComparisonFormat {
    const char* name;
    const char* help;
    std::string (*write)(const Comparison&);
};

constexpr std::array<ComparisonFormat, 6> comparison_formats{{
    {"text", "the table as text", to_text},
    {"markdown", "the table as Markdown", to_markdown},
    {"csv", "the rows as CSV", to_csv},
    {"json", "the comparison as JSON", to_json},
    {"junit", "a JUnit test report", to_junit},
    {"benchmark", "the new times as Google Benchmark's JSON", to_benchmark_json},
}};

Options verdict_options() {
    Options options{
        {"threshold", "PERCENT", "The slowdown that counts (default 10%)"},
        {"strict", "", "Exit 1 for an inconclusive stage too"},
        {"format", "NAME", "Of standard output: any of the names below (default text)"}};
    for (const ComparisonFormat& format : comparison_formats) {
        options[2].choices.emplace_back(format.name);
        options.push_back({format.name, "FILE", fmt::format("Also write {}", format.help)});
    }
    return options;
}

/// The format of standard output. Refuses, before any long work, a file that cannot be written.
std::string printed_format(const Arguments& arguments) {
    std::string printed = arguments.text("format");
    std::set<std::string> files;
    for (const ComparisonFormat& format : comparison_formats) {
        if (arguments.text(format.name) == "-") {
            if (!printed.empty() && printed != format.name) {
                throw bad_input("standard output cannot take both {} and {}", printed, format.name);
            }
            printed = format.name;
        } else if (arguments.has(format.name)) {
            require_safe_output(arguments, format.name);
            if (!files.insert(arguments.text(format.name)).second) {
                throw bad_input("two formats would be written to {}", arguments.text(format.name));
            }
        }
    }
    return printed.empty() ? "text" : printed;
}

ExitStatus conclude(Comparison comparison, const Arguments& arguments, const std::string& printed) {
    comparison.base_name = arguments.text("base");
    comparison.new_name = arguments.text("new");
    comparison.strict = arguments.has("strict");
    for (const ComparisonFormat& format : comparison_formats) {
        if (printed == format.name) {
            fmt::print("{}", format.write(comparison));
        }
        if (const std::string path = arguments.text(format.name, "-"); path != "-") {
            write_file(path, format.write(comparison));
        }
    }
    std::vector<std::string> failures;
    for (const ComparedStage& stage : comparison.stages) {
        if (fails(stage.verdict, comparison.strict)) {
            failures.push_back(
                fmt::format("{} {}: {}", stage.workload, stage.id(), to_string(stage.verdict)));
        }
    }
    if (!failures.empty()) {
        throw failure("{}", one_line(join(failures, "; ")));
    }
    return ExitStatus::fine;
}

ExitStatus compare(const Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const double threshold = parse_threshold(arguments.text("threshold", "10%"));
    const std::string printed = printed_format(arguments);
    const Record base = read_record(arguments.text("base"));
    const Record next = read_record(arguments.text("new"));
    const Comparison comparison = compare_records(base, next, threshold);
    const ExitStatus status = conclude(comparison, arguments, printed);
    const bool wants_verdict = arguments.has("threshold") || arguments.has("strict");
    if (wants_verdict && comparison.verdict() == Ruling::none) {
        throw bad_input("--{} asks for a verdict, but {}",
                        arguments.has("threshold") ? "threshold" : "strict",
                        same_device(base, next) ? "no stage was timed in both records"
                                                : "the records are of different devices");
    }
    return status;
}

/// The options that go to both programs as they are.
Options program_options() {
    return concatenate({device_options(),
                        size_options(),
                        {input_option(),
                         warm_cache_option(),
                         {"sample-time", "SECONDS", "For each stage in each run (default 0.1)"},
                         {"timeout", "SECONDS", "A limit for each stage in each run"}}});
}

std::vector<std::string> passed_on(const Arguments& arguments) {
    // Most of the noise lies between processes, so many short runs tell more than a few long ones.
    std::vector<std::string> words{"--sample-time=0.1"};
    for (const Option& option : program_options()) {
        if (arguments.has(option.name)) {
            words.push_back(
                fmt::format("--{}{}", option.name,
                            option.value.empty() ? "" : "=" + arguments.text(option.name)));
        }
    }
    for (const std::string& argument : arguments.all("pass")) {
        words.push_back(argument);
    }
    return words;
}

ExitStatus run_gate(const Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const std::string printed = printed_format(arguments);
    const std::string stages = lower_case(join(arguments.all("stage"), ","));
    ProgressLog log;
    GateOptions options{.workloads = arguments.all("workloads"),
                        .stages = stages.empty() ? "best" : stages,
                        .threshold = parse_threshold(arguments.text("threshold", "10%")),
                        .budget_s = arguments.positive("budget", GateOptions().budget_s),
                        .most_pairs = arguments.count("pairs", GateOptions().most_pairs),
                        .seed = static_cast<std::uint64_t>(
                            std::chrono::system_clock::now().time_since_epoch().count()),
                        .progress = [&](const std::string& workload, std::size_t pairs) {
                            log.show(fmt::format("{}: pair {}", workload, pairs + 1));
                        }};
    if (options.workloads.empty()) {
        for (const AnyWorkload& workload : workloads()) {
            options.workloads.push_back(workload.info.name);
        }
    }
    const std::vector<std::string> words = passed_on(arguments);
    Comparison comparison = gate(program_contender(arguments.text("base"), words),
                                 program_contender(arguments.text("new"), words), options);
    show_progress("");
    const bool judged_nothing = comparison.verdict() == Ruling::none;
    const ExitStatus status = conclude(std::move(comparison), arguments, printed);
    if (judged_nothing) {
        throw bad_input("no stage ran in both programs, so nothing was gated");
    }
    return status;
}

}  // namespace

Command compare_command() {
    const Options records{{.name = "base",
                           .value = "RECORD",
                           .help = "The earlier record",
                           .positional = true,
                           .required = true},
                          {.name = "new",
                           .value = "RECORD",
                           .help = "The later record",
                           .positional = true,
                           .required = true}};
    return {.name = "compare",
            .summary = "Set two records side by side, stage by stage",
            .options = concatenate({records, verdict_options()}),
            .examples = {"compare before.json after.json",
                         "compare before.json after.json --threshold 5% --format markdown"},
            .run = compare};
}

Command gate_command() {
    const Options own{
        {.name = "workloads",
         .value = "WORKLOAD",
         .help = "Only these (default: all)",
         .repeatable = true,
         .positional = true},
        {.name = "base", .value = "CMD", .help = "The bemap to compare with", .required = true},
        {.name = "new", .value = "CMD", .help = "The bemap under test", .required = true},
        {"budget", "SECONDS", "For each workload (default 50)"},
        {"pairs", "N", "The most pairs of runs for each workload (default 200)"},
        {.name = "pass",
         .value = "OPTION",
         .help = "Give both programs one more option, as in --pass=--width=512",
         .repeatable = true}};
    return {.name = "gate",
            .summary = "Run two builds of bemap in turns, and fail on a real slowdown",
            .options = concatenate({own, {stage_option()}, program_options(), verdict_options()}),
            .examples = {"gate --base old/bemap --new build/bemap gaussian",
                         "gate --base old/bemap --new build/bemap --stage all --junit gate.xml"},
            .run = run_gate};
}

}  // namespace bemap
