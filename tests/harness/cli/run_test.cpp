#include "common/base/text.hpp"
#include "tests/support/saxpy.hpp"

namespace bemap::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

void expect_refusal(const ProcessOutput& output, int status, const std::string& cause) {
    EXPECT_EQ(output.end.status, status) << output.err;
    EXPECT_THAT(output.err, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(output.err, '\n'), 1) << output.err;
    EXPECT_EQ(output.out, "");
}

TEST(Run, PrintsTheLadderAndTheRecordsPath) {
    const ProcessOutput output = run_saxpy({"SAXPY"});
    EXPECT_EQ(output.end.status, 0) << output.err;
    EXPECT_THAT(
        output.out,
        ContainsRegex(
            "saxpy  1000 elements.*roof.*reference.*00_naive.*ok.*01_wide_loads.*best.*record: "
            "bemap-results/"));
}

TEST(Run, TheRecordAloneGoesToStandardOutputAndFitsItsSchema) {
    const ProcessOutput output =
        run_saxpy({"all", "--json", "-", "--set", "GROUP=128", "--seed", "7"});
    const json record = json::parse(output.out);
    const json& run = record["runs"][0];
    EXPECT_EQ(run["problem"], json({{"count", 1000}, {"seed", 7}}));
    EXPECT_NEAR(run["answer"]["sum"].get<double>(), 1750, 100);
    EXPECT_EQ(run["stages"][1]["params"]["GROUP"], 128);
    EXPECT_GT(run["stages"][1]["roof_fraction"], 0);
    for (const auto& roof : record["roof"].items()) {
        EXPECT_GT(roof.value(), 0) << roof.key();
    }

    const TemporaryFolder folder;
    write_file(folder / "record.json", output.out);
    const ProcessOutput verdict =
        run_process({{"/usr/bin/python3", "-m", "jsonschema", "-i", folder / "record.json",
                      source_folder() / "docs/record.schema.json"}});
    if (verdict.err.find("No module named") != std::string::npos) {
        GTEST_SKIP() << "no python3-jsonschema";
    }
    EXPECT_EQ(verdict.end.status, 0) << verdict.err;
}

TEST(Run, ChoosesStagesByNumberIdAndRole) {
    const auto rows = [](const std::string& list) {
        return statuses_of(run_saxpy({"saxpy", "--check-only", "--json", "-", "-k", list}).out);
    };
    EXPECT_THAT(rows("best"), ElementsAre("01_wide_loads ok"));
    EXPECT_THAT(rows("0,reference"), ElementsAre("reference ok", "00_naive ok"));
    EXPECT_THAT(rows("best,01_wide_loads,1"), ElementsAre("01_wide_loads ok"));
}

TEST(Run, WritesTheResultOfAStageOrOfTheReference) {
    const TemporaryFolder folder;
    for (const char* stage : {"best", "reference"}) {
        const ProcessOutput output = run_saxpy(
            {"saxpy", "--check-only", "--count", "5", "--stage", stage, "-o", folder / "z.CSV"});
        EXPECT_EQ(output.end.status, 0) << output.err;
        EXPECT_EQ(split(read_file(folder / "z.CSV"), '\n').size(), 6);
        std::filesystem::remove(folder / "z.CSV");
    }
}

TEST(Run, RefusesBadUsageInOneLine) {
    const TemporaryFolder folder;
    const std::string trial = saxpy_trial(folder / "k.cl", "");
    expect_refusal(run_saxpy({"saxbee"}), 2, "'saxbee' is no workload");
    expect_refusal(run_saxpy({"saxpy", "x.csv"}), 2, "takes no input file");
    expect_refusal(run_saxpy({"saxpy", "--colour"}), 2, "--colour");
    expect_refusal(run_saxpy({"saxpy", "--stage", "9"}), 2, "it has 00_naive, 01_wide_loads");
    expect_refusal(run_saxpy({"saxpy", "--set", "GROUP=3"}), 2, "it takes 64, 128, 256");
    expect_refusal(run_saxpy({"saxpy", "--set", "ROWS=3"}), 2, "no stage has an axis ROWS");
    expect_refusal(run_saxpy({"saxpy", "--count", "0"}), 2, "--count takes a whole number");
    expect_refusal(run_saxpy({"saxpy", "--count", "1e15"}), 2, "too large");
    expect_refusal(run_saxpy({"saxpy", "-o", "z.gif"}), 2, "extension");
    expect_refusal(run_saxpy({"saxpy", "-o", "missing/z.csv"}), 2, "cannot write missing/z.csv");
    expect_refusal(run_saxpy({"saxpy", "--json", "missing/r.json"}), 2,
                   "cannot write missing/r.json");
    expect_refusal(run_saxpy({"saxpy", "--json", ""}), 2, "--json is an empty name");
    expect_refusal(run_saxpy({"source", "saxpy"}), 2, "`bemap source` needs STAGE");
    expect_refusal(run_saxpy({"bench", "--benchmark_format=xml"}), 2, "takes console, json, csv");
    expect_refusal(run_saxpy({"bench", "--benchmark_time_unit=h"}), 2, "takes ns, us, ms, s");
    expect_refusal(run_saxpy({"saxpy", "--try", "0=missing.cl"}), 2, "cannot read missing.cl");
    expect_refusal(run_saxpy({"saxpy", "--try", trial, "--json", folder / "k.cl"}), 2,
                   "would overwrite");
    for (const char* name : {"new.txt", "new", ".new"}) {
        expect_refusal(run_program(saxpy_program, {"compare", "a", "b", "--csv", folder / name,
                                                   "--text", folder / "." / name}),
                       2, "would overwrite");
    }
    expect_refusal(run_program(saxpy_program, {"compare", "a", "b", "--csv", "x", "--text", "x"}),
                   2, "two formats");
    expect_refusal(run_program(saxpy_program, {"saxpy", "--device", "abacus"}), 3, "abacus");
}

TEST(Devices, AreListedOrTheFixIsNamed) {
    const json devices = json::parse(run_program(saxpy_program, {"devices", "--json"}).out);
    EXPECT_GT(devices.at(0).at("compute_units"), 0);
    EXPECT_THAT(run_program(saxpy_program, {"devices"}).out, HasSubstr("largest allocation"));

    const TemporaryFolder no_drivers;
    const std::map<std::string, std::string> bare{{"OCL_ICD_VENDORS", no_drivers.path()},
                                                  {"OCL_ICD_FILENAMES", ""},
                                                  {"CUDA_VISIBLE_DEVICES", ""}};
    expect_refusal(run_program(saxpy_program, {"devices"}, bare), 3, "sudo");
    expect_refusal(run_program(saxpy_program, {"saxpy", "--backend", "cuda"}, bare), 3,
                   "no CUDA device");
}

TEST(Source, PrintsTheKernelFileAsItIs) {
    for (const char* stage : {"1", "best"}) {
        EXPECT_EQ(run_saxpy({"source", "saxpy", stage}).out,
                  read_file(source_folder() / "examples/Saxpy/kernels/01_wide_loads.cl"));
    }
}

TEST(Help, OfACommandListsItsOptions) {
    EXPECT_THAT(run_program(saxpy_program, {"help", "saxpy"}).out, HasSubstr("--count"));
}

TEST(Completion, OffersWhatFitsTheWordsSoFar) {
    const auto offers = [](std::vector<std::string> words) {
        words.insert(words.begin(), "--complete");
        return split(trim(run_program(saxpy_program, words).out), '\n');
    };
    EXPECT_THAT(offers({"s"}), ElementsAre("saxpy", "source"));
    EXPECT_THAT(offers({"tune", "sa"}), ElementsAre("saxpy"));
    EXPECT_THAT(offers({"tune", "saxpy", "--cou"}), ElementsAre("--count"));
    EXPECT_THAT(offers({"saxpy", "--size", "t"}), ElementsAre("tiny"));
    EXPECT_THAT(offers({"saxpy", "--stage", "01"}), ElementsAre("01_wide_loads"));
    EXPECT_THAT(offers({"saxpy", "--input", ""}), ElementsAre());
}

TEST(Bench, ReportsEachRepetitionOfTheFilteredStages) {
    const ProcessOutput output =
        run_saxpy({"bench", "--benchmark_filter=wide", "--benchmark_repetitions=9",
                   "--benchmark_format=json"});
    ASSERT_EQ(output.end.status, 0) << output.err;
    const json rows = json::parse(output.out)["benchmarks"];
    ASSERT_EQ(rows.size(), 9 + 4);  // with the mean, the median and two spreads
    for (int i = 0; i < 9; ++i) {
        EXPECT_THAT(rows[i]["name"].get<std::string>(), testing::StartsWith("saxpy/01_wide_loads"));
        EXPECT_GT(rows[i]["real_time"], 0);
    }
}

TEST(Bench, ListsOnlyTheChosenStages) {
    EXPECT_EQ(run_saxpy({"bench", "--benchmark_list_tests", "--stage", "1"}).out,
              "saxpy/01_wide_loads/iterations:1/manual_time\n");
}

TEST(Bench, AWrongStageExits1AndHasNoRow) {
    // The flag empties the kernel's only branch.
    const ProcessOutput output =
        run_saxpy({"bench", "--stage", "0", "--build-options", "-Dif=while(0)if"});
    EXPECT_EQ(output.end.status, 1);
    EXPECT_THAT(output.err, HasSubstr("saxpy/00_naive"));
    EXPECT_THAT(output.out, testing::Not(HasSubstr("00_naive")));
}

}  // namespace
}  // namespace bemap::test
