#include "harness/record/record.hpp"

#include <nlohmann/json.hpp>

#include "common/base/text.hpp"
#include "common/base/text_table.hpp"
#include "harness/record/ladder_table.hpp"
#include "tests/support/support.hpp"

namespace bemap {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

StageResult timed_row(const char* id, const char* parent, std::vector<double> samples) {
    StageResult row{.id = id, .parent = parent, .params = {{"GROUP", 64}}};
    row.set_samples(std::move(samples));
    return row;
}

Record sample_record() {
    Run run{.workload = "blur",
            .title = "8 x 8",
            .problem = {{"width", 8}, {"sigma", 1.5}, {"input", "a.png"}},
            .best = "02_same"};
    run.stages = {timed_row("00_naive", "", {4, 4.04, 3.96}),
                  timed_row("01_fast", "00_naive", {1, 1.01, 0.99}),
                  timed_row("02_same", "01_fast", {0.995, 1.02, 0.98}),
                  timed_row("03_bad", "02_same", {1}), timed_row("vendor", "", {3})};
    run.stages[2].throttled = "power cap";
    run.stages[3].end_with(Status::wrong, join(std::vector<std::string>(40, "reason"), " "));
    run.stages[4].kind = RowKind::peer;
    return {.version = "1",
            .host = "h",
            .device = {.name = "Device", .type = DeviceType::gpu},
            .runs = {run}};
}

std::string refusal_of(const std::string& json) {
    return test::error_of([&] { static_cast<void>(parse_record(json, "r.json")); });
}

TEST(Record, ReadsBackTheSame) {
    const std::string json = to_json(sample_record());
    const Record read = parse_record(json, "r.json");
    EXPECT_EQ(to_json(read), json);
    EXPECT_EQ(read.runs.at(0).problem, sample_record().runs[0].problem);
    EXPECT_EQ(read.runs[0].stages.at(1).samples_ms, (std::vector{1.0, 1.01, 0.99}));
}

TEST(Record, PublishedRecordsAndThoseOfTheFirstReleaseOpenWhole) {
    std::vector<std::filesystem::path> files = record_files(test::source_folder() / "results");
    files.push_back(test::source_folder() / "tests/support/released/record.json");
    for (const std::filesystem::path& file : files) {
        // Keys may be added, but none may be lost or changed.
        const auto changes =
            nlohmann::json::diff(nlohmann::json::parse(read_file(file)),
                                 nlohmann::json::parse(to_json(read_record(file))));
        for (const nlohmann::json& change : changes) {
            EXPECT_EQ(change["op"], "add") << file << change;
        }
    }
}

TEST(Record, WholeNumbersAreTheSameWithAPoint) {
    const auto with = [](const char* two) {
        return to_json(parse_record(
            fmt::format(R"({{"schema": 1.0, "runs": [{{"workload": "w", "problem": {{"sigma": {0}}},
            "stages": [{{"id": "a", "status": "ok", "params": {{"A": {0}}}, "registers": {0}}}]}}]}})",
                        two),
            "r.json"));
    };
    EXPECT_EQ(with("2.0"), with("2"));
    EXPECT_THAT(test::error_of([&] { with("2.5"); }), HasSubstr("params is not a whole number"));
    EXPECT_THAT(test::error_of([&] { with("-2"); }), HasSubstr("registers is not a count"));
}

TEST(Record, RefusalsNameTheFileAndTheKey) {
    EXPECT_THAT(refusal_of("{\"schema\": 1,"),
                HasSubstr("r.json is not a record: parse error at line 1"));
    EXPECT_THAT(refusal_of(R"({"schema": 2, "runs": []})"), HasSubstr("its schema is 2"));
    EXPECT_THAT(refusal_of(R"({"schema": 1})"), HasSubstr(".runs is missing"));
    EXPECT_THAT(
        refusal_of(
            R"({"schema": 1, "runs": [{"workload": "w", "stages": [{"id": "a", "status": "fine"}]}]})"),
        HasSubstr(".runs.stages.status has an unknown value, 'fine'"));
    const std::string deep = std::string(100000, '[') + std::string(100000, ']');
    EXPECT_THAT(refusal_of("{\"schema\": " + deep + "}"), HasSubstr("nests too deeply"));
    EXPECT_THAT(
        refusal_of(R"({"schema": 1, "runs": [{"workload": "w", "problem": {"a": )" + deep + "}}]}"),
        HasSubstr(".runs.problem nests too deeply"));
}

TEST(LadderTable, ShowsGainsFlagsAndReasonsWithinThePage) {
    const Record record = sample_record();
    const std::string table = format_ladder(record, record.runs[0]);
    EXPECT_THAT(table, ContainsRegex("01_fast +1.00 ms +1 % +4.0x +4.0x +ok"));
    EXPECT_THAT(table, ContainsRegex("02_same .* same +4.0x +ok +best, throttled: power cap"));
    EXPECT_THAT(table, ContainsRegex("03_bad +wrong: reason"));
    EXPECT_THAT(table, HasSubstr("best stage is 3.0x this"));
    for (const std::string& line : split(table, '\n')) {
        EXPECT_LE(line.size(), page_width) << line;
    }
}

TEST(LadderTable, GivesAWarningALineOfItsOwn) {
    Record record = sample_record();
    record.runs[0].answer = {{"sum", 3}, {"warning", "mind the gap"}};
    EXPECT_THAT(format_ladder(record, record.runs[0]),
                testing::EndsWith("\nanswer: sum=3\nwarning: mind the gap\n"));
}

}  // namespace
}  // namespace bemap
