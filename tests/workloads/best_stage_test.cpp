#include <nlohmann/json.hpp>

#include "harness/measure/prepared_stage.hpp"
#include "tests/support/stages.hpp"

namespace bemap::test {
namespace {

using testing::HasSubstr;

/// A GPU's top stages skip this radius.
ProcessOutput run_on_wide_blur(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--size", "tiny", "--radius", "130"});
    return run_bemap(std::move(arguments));
}

TEST(Best, IsTheNearestAncestorThatIsNotSkipped) {
    AnyWorkload workload;
    workload.kernels = {{"0.cl", ""}, {"1.cl", ""}, {"2.cl", ""}, {"3.cl", ""}};
    const auto runs = [](const AnyProblem&, StageContext&) { return [] {}; };
    const auto skips = [](const AnyProblem&, StageContext&) -> Step { throw unsupported("no"); };
    workload.ladder.add({.kernel = "0.cl", .prepare = runs});
    workload.ladder.add({.kernel = "1.cl", .parent = "0", .prepare = skips});
    workload.ladder.add({.kernel = "2.cl", .parent = "0", .prepare = runs});
    workload.ladder.add({.kernel = "3.cl", .parent = "1", .prepare = skips});
    for (const auto& [choice, best] : {std::pair{"3", "0"}, std::pair{"2", "2"}}) {
        workload.ladder.best = [id = choice](const AnyProblem&, const DeviceInfo&) { return id; };
        EXPECT_EQ(best_on(device(), workload, {}).id(), best);
    }
}

TEST(Best, IsTheSameStageForEveryCommand) {
    const TemporaryFolder folder;
    const std::string source = run_on_wide_blur({"source", "gaussian", "best"}).out;
    write_file(folder / "mine.cl", source);
    const ProcessOutput output =
        run_on_wide_blur({"gaussian", "--stage", "best", "--check-only", "--json", "-", "--try",
                          "best=" + (folder / "mine.cl").string()});
    ASSERT_EQ(output.end.status, 0) << output.err;
    const nlohmann::json run = nlohmann::json::parse(output.out)["runs"][0];
    const std::string best = run["best"];
    EXPECT_EQ(run["sources"][best], source);
    EXPECT_EQ(run["stages"].back()["parent"], best);
    EXPECT_EQ(run["stages"].back()["status"], "ok");
    EXPECT_THAT(run_on_wide_blur({"diff", "gaussian", "best", best, "--warm-cache"}).out,
                HasSubstr("The kernel files are the same"));
    EXPECT_THAT(run_on_wide_blur({"tune", "gaussian", "--stage", "best", "--budget", "0.01"}).out,
                HasSubstr(best));
}

}  // namespace
}  // namespace bemap::test
