#include "tests/support/stages.hpp"

#include "common/platform/system.hpp"
#include "harness/measure/measurement.hpp"

namespace bemap::test {
namespace {

std::string device_name() {
    return environment_variable("BEMAP_TEST_DEVICE").value_or("cpu");
}

std::string backend_name() {
    return environment_variable("BEMAP_TEST_BACKEND").value_or("opencl");
}

Entry check_stage(const AnyWorkload& workload, const AnyStage& stage, const Cases& cases,
                  const Params& params = {}) {
    Entry entry{&device(), &testbed(), recipe_of(workload, stage, device().info(), params)};
    measure(cases, {.depth = Depth::check}, {&entry, 1});
    EXPECT_FALSE(entry.result.is_fault())
        << stage.id() << " " << to_string(params) << " on "
        << workload.describe(cases.real.problem).title << ": " << entry.result.reason;
    return entry;
}

}  // namespace

Device& device() {
    // Never destroyed, since the driver may be gone by the time that static objects are.
    static auto* const opened = new Device(
        DeviceChoice{device_name(), backend_name() == "cuda" ? Backend::cuda : Backend::opencl});
    return *opened;
}

Testbed& testbed() {
    static auto* const made = new Testbed(device());
    return *made;
}

AnyProblem make_problem(const std::string& workload, Request request) {
    request.device = device().info();
    return find_workload(workload).make(request);
}

Outputs expect_all_stages_right(const std::string& workload, const AnyProblem& problem) {
    const AnyWorkload& found = find_workload(workload);
    const Cases cases{{problem, found.expect(problem)}};
    Outputs last;
    for (const AnyStage& stage : found.ladder.stages) {
        if (Entry entry = check_stage(found, stage, cases); entry.result.status == Status::ok) {
            last = std::move(entry.outputs);
        }
    }
    EXPECT_FALSE(last.empty()) << "no stage was right";
    return last;
}

Outputs expect_stage_right(const std::string& workload, const std::string& stage,
                           const AnyProblem& problem, const Params& params) {
    const AnyWorkload& found = find_workload(workload);
    const AnyStage& chosen =
        stage == "best" ? best_on(device(), found, problem) : found.stage(stage);
    Entry entry = check_stage(found, chosen, {{problem, found.expect(problem)}}, params);
    EXPECT_NE(entry.result.status, Status::skipped) << chosen.id() << ": " << entry.result.reason;
    return std::move(entry.outputs);
}

std::vector<std::string> on_test_device(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--device", device_name(), "--backend", backend_name()});
    return arguments;
}

ProcessOutput run_program(const std::filesystem::path& program, std::vector<std::string> arguments,
                          const std::map<std::string, std::string>& environment) {
    const TemporaryFolder folder;
    arguments.insert(arguments.begin(), (build_folder() / program).string());
    return run_process(
        {.arguments = std::move(arguments), .environment = environment, .folder = folder.path()});
}

ProcessOutput run_bemap(std::vector<std::string> arguments) {
    return run_program("bemap", on_test_device(std::move(arguments)));
}

}  // namespace bemap::test
