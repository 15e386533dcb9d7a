#include <benchmark/benchmark.h>

#include <algorithm>
#include <regex>

#include "common/base/text.hpp"
#include "common/platform/files.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/run/peers.hpp"
#include "harness/run/progress.hpp"
#include "harness/workload/registry.hpp"

// Google Benchmark only reports here: it has no cap on wall time under manual timing, and writes a
// time of 0 for an error. So stages are measured first, and only those with a time are registered.
namespace bemap {
namespace {

/// The --benchmark_* flags that decide what to measure. The library shows few of their values.
Arguments measuring_flags(const std::vector<std::string>& words) {
    Arguments flags;
    for (const std::string& word : words) {
        const std::size_t equals = std::min(word.find('='), word.size());
        std::string value = word.substr(std::min(equals + 1, word.size()));
        if (word.starts_with("--benchmark_min_time") && value.ends_with('s')) {
            value.pop_back();
        }
        flags.add(word.substr(2, equals - 2), value);
    }
    return flags;
}

/// The words for the library. For a bad value of these flags it would print its usage and exit
/// with 0, which passes in CI.
std::vector<std::string> checked_words(std::vector<std::string> words, const Arguments& flags) {
    const std::vector<std::string> formats{"console", "json", "csv"};
    for (const Option& option :
         Options{{.name = "benchmark_format", .choices = formats},
                 {.name = "benchmark_out_format", .choices = formats},
                 {.name = "benchmark_time_unit", .choices = {"ns", "us", "ms", "s"}}}) {
        if (flags.has(option.name)) {
            words.push_back(
                fmt::format("--{}={}", option.name, option.choice(flags.text(option.name))));
        }
    }
    if (flags.text("benchmark_color", "auto").empty()) {
        throw bad_input("--benchmark_color takes auto, true or false");
    }
    words.insert(words.begin(), {"bemap", "--benchmark_time_unit=ms"});
    return words;
}

/// Decides as the library will, so that nothing is measured in vain.
class Filter {
public:
    explicit Filter(const std::string& text) try
        : negated_(text.starts_with('-')),
          pattern_(text.empty() || text == "all" ? "." : text.substr(negated_ ? 1 : 0),
                   std::regex::extended) {
    } catch (const std::regex_error&) {
        throw bad_input("--benchmark_filter: '{}' is not a regular expression", text);
    }

    [[nodiscard]] bool passes(const std::string& name) const {
        return std::regex_search(name + "/iterations:1/manual_time", pattern_) != negated_;
    }

private:
    bool negated_;
    std::regex pattern_;
};

/// Each repetition reports the median of its share of the samples.
void register_row(const std::string& name, const StageResult& row, std::size_t repetitions) {
    const auto replay = [row, repetitions,
                         next = std::make_shared<std::size_t>()](benchmark::State& state) {
        const std::size_t share = std::max<std::size_t>(row.samples_ms.size() / repetitions, 1);
        const std::size_t first = (*next)++ % (row.samples_ms.size() / share) * share;
        while (state.KeepRunning()) {
            state.SetIterationTime(median(std::span(row.samples_ms).subspan(first, share)) / 1000);
        }
        state.SetBytesProcessed(
            static_cast<std::int64_t>(row.cost.bytes_read + row.cost.bytes_written));
    };
    benchmark::RegisterBenchmark(name.c_str(), replay)->Iterations(1)->UseManualTime();
}

RowChoice filtered(RowChoice rows, const AnyWorkload& workload, const DeviceInfo& device) {
    const Filter filter(benchmark::GetBenchmarkFilter());
    const auto passes = [&](const std::string& id) {
        return filter.passes(workload.info.name + '/' + id);
    };
    std::vector<std::string> kept;
    for (const AnyStage& stage : workload.ladder.stages) {
        if (rows.includes(workload, stage) && passes(stage.id())) {
            kept.push_back(stage.id());
        }
    }
    if (rows.names("best") && std::ranges::any_of(workload.ladder.stages, passes, &AnyStage::id)) {
        kept.emplace_back("best");
    }
    rows.peers &= std::ranges::any_of(peer_jobs(workload, device),
                                      [&](const Job& job) { return passes(job.row.id); });
    if ((rows.names("reference") && passes("reference")) || (kept.empty() && rows.peers)) {
        kept.emplace_back("reference");
    }
    rows.stages = kept;
    return rows;
}

ExitStatus measure_and_register(const Invocation& invocation, const Arguments& flags) {
    SessionOptions options = session_options(invocation.arguments);
    const RowChoice rows = options.rows;
    rows.validate(workloads());
    const std::size_t repetitions = flags.count("benchmark_repetitions", 1, 1, 1000);
    Sampling& sampling = options.plan.sampling;
    sampling.least_samples = std::max(sampling.least_samples, repetitions);
    sampling.budget_seconds = flags.positive("benchmark_min_time", sampling.budget_seconds);
    options.measure_roof = false;

    Session session(device_choice(invocation.arguments), invocation.words);
    benchmark::AddCustomContext("device", session.device().label());
    benchmark::AddCustomContext("driver", session.device().driver);
    for (const AnyWorkload& workload : workloads()) {
        options.rows = filtered(rows, workload, session.device());
        if (options.rows.stages.empty()) {
            continue;
        }
        show_progress(workload.info.name + ": making the problem and its reference");
        PosedProblem posed(workload, request_of(invocation.arguments, session.device()));
        session.run(posed, options);
        for (const StageResult& row : session.record().runs.back().stages) {
            const std::string name = workload.info.name + '/' + row.id;
            if (row.timed()) {
                register_row(name, row, repetitions);
            } else {
                fmt::print(stderr, "bemap: {}: {}: {}\n", name, to_string(row.status), row.reason);
            }
        }
    }
    return session.exit_status();
}

/// A list needs no device, so it cannot know which stage is best, and then names them all.
void register_names(const RowChoice& rows) {
    rows.validate(workloads());
    for (const AnyWorkload& workload : workloads()) {
        for (const AnyStage& stage : workload.ladder.stages) {
            if (rows.includes(workload, stage) || rows.names("best")) {
                register_row(workload.info.name + '/' + stage.id(), {}, 1);
            }
        }
    }
}

ExitStatus run_benchmarks(const Invocation& invocation) {
    const Arguments flags = measuring_flags(invocation.extras);
    if (flags.has("benchmark_out")) {
        require_writable(flags.text("benchmark_out"));
    }
    std::vector<std::string> words = checked_words(invocation.extras, flags);
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    int count = static_cast<int>(words.size());
    benchmark::Initialize(&count, pointers.data());
    if (count > 1) {
        throw bad_input("Google Benchmark does not take {}; its flags are written --flag=value",
                        pointers[1]);
    }
    ExitStatus status = ExitStatus::fine;
    if (flags.text("benchmark_list_tests", "false") != "false") {
        register_names(row_choice(invocation.arguments));
    } else {
        status = measure_and_register(invocation, flags);
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return status;
}

}  // namespace

Command bench_command() {
    return {.name = "bench",
            .summary = "Every stage as a Google Benchmark; takes all --benchmark_* flags",
            .options = concatenate({device_options(),
                                    size_options(),
                                    {stage_option(), peers_option()},
                                    build_options(),
                                    timing_options()}),
            .examples = {"bench --benchmark_filter=gaussian",
                         "bench --stage best --benchmark_repetitions=9 --benchmark_out=new.json"},
            .extras_prefix = "--benchmark_",
            .run = run_benchmarks};
}

}  // namespace bemap
