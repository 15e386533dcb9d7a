#include "tests/support/saxpy.hpp"

namespace bemap::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

ProcessOutput run_sweep(std::vector<std::string> more) {
    more.insert(more.begin(), {"saxpy", "--sweep", "--no-roof", "--sample-time", "0.01"});
    return run_program(saxpy_program, on_test_device(more));
}

TEST(ReportCommand, DrawsARunAndASweepFromTheirRecordsAlone) {
    const TemporaryFolder folder;
    ASSERT_EQ(run_saxpy({"saxpy", "--no-roof", "--json", folder / "run.json"}).end.status, 0);
    const ProcessOutput sweep = run_sweep({"--json", folder / "sweep.json"});
    ASSERT_EQ(sweep.end.status, 0) << sweep.err;
    EXPECT_THAT(sweep.out, ContainsRegex("with transfers +reference\n1024 elements +01_wide_loads"
                                         ".*\n1048576 elements.*\nWith transfers, the device"));

    ASSERT_EQ(
        run_program(saxpy_program, {"report", folder.path(), "-o", folder / "a.html"}).end.status,
        0);
    EXPECT_THAT(read_file(folder / "a.html"),
                AllOf(HasSubstr("a sweep of 3 sizes"), HasSubstr("Four elements a load"),
                      ContainsRegex("added\">[+][^<]*float4")));
    ASSERT_EQ(run_program(saxpy_program, {"report", folder / "run.json", "-o", folder / "a.svg"})
                  .end.status,
              0);
    EXPECT_THAT(read_file(folder / "a.svg"),
                AllOf(StartsWith("<svg xmlns="), HasSubstr("saxpy, 1000 elements")));

    const auto refusal = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "report");
        const ProcessOutput output = run_program(saxpy_program, arguments);
        EXPECT_EQ(output.end.status, 2);
        return output.err;
    };
    EXPECT_THAT(refusal({folder / "sweep.json", "-o", "a.svg"}), HasSubstr("one ladder"));
    EXPECT_THAT(refusal({folder / "run.json", "--workload", "other"}),
                HasSubstr("no run of other"));
    EXPECT_THAT(refusal({folder / "run.json", "-o", folder / "sweep.json"}),
                HasSubstr(".html or .svg"));
    EXPECT_THAT(refusal({folder / "a.html"}), HasSubstr("not a record"));
    std::filesystem::create_symlink("run.json", folder / "link.html");
    EXPECT_THAT(refusal({folder.path(), "-o", folder / "link.html"}), HasSubstr("would overwrite"));
}

TEST(ReportCommand, DrawsTheWholeLadderOfAPublishedRecord) {
    const TemporaryFolder folder;
    const auto draw = [&](const std::filesystem::path& records) {
        return run_program(saxpy_program, {"report", source_folder() / records, "--workload",
                                           "gaussian", "-o", folder / "a.svg"});
    };
    ASSERT_EQ(draw("results/h100-cuda.json").end.status, 0);
    EXPECT_EQ(read_file(folder / "a.svg"), read_file(source_folder() / "docs/gaussian.svg"));
    EXPECT_THAT(draw("results").err, HasSubstr("one ladder"));
}

TEST(ReportCommand, ASweepSetsItsOwnSizes) {
    EXPECT_THAT(run_sweep({"--count", "5"}).err, HasSubstr("takes no --count"));
    EXPECT_THAT(run_sweep({"data.npy"}).err, HasSubstr("takes no --input"));
}

}  // namespace
}  // namespace bemap::test
