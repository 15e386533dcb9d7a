#include "harness/fleet/fleet.hpp"

#include <nlohmann/json.hpp>

#include "common/base/arithmetic.hpp"
#include "harness/fleet/absence.hpp"
#include "tests/support/records.hpp"
#include "tests/support/support.hpp"

namespace bemap::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// One launch with four cards a host, whose speeds differ by up to 2%.
std::vector<Record> healthy_cluster(std::size_t hosts) {
    std::vector<Record> records;
    for (std::size_t rank = 0; rank < 4 * hosts; ++rank) {
        Record record =
            blur_record(fmt::format("node{}", rank / 4), random_uniform(1, rank, 0.99, 1.01));
        record.device.index = rank % 4;
        record.device.pci_address = fmt::format("bus{}", rank % 4);
        record.rank = Rank{"job", rank, 4 * hosts, rank % 4, 4};
        records.push_back(record);
    }
    return records;
}

void slow_down(Record& record, double slowness) {
    record.runs = blur_record("", slowness).runs;
}

Fleet fleet_of(const std::vector<Record>& records, const FleetRules& rules = {}) {
    std::vector<Member> members;
    members.reserve(records.size());
    for (const Record& record : records) {
        members.push_back(to_member(record, "file"));
    }
    return judge_fleet(members, rules);
}

std::vector<std::string> findings_of(const std::vector<Record>& records,
                                     const FleetRules& rules = {}) {
    std::vector<std::string> lines;
    for (const Finding& finding : fleet_of(records, rules).findings) {
        lines.push_back(fmt::format("{} {} {}: {}", to_string(finding.kind), finding.host,
                                    finding.device, finding.detail));
    }
    return lines;
}

TEST(Fleet, NamesTheOneSlowCardAmongTenThousand) {
    std::vector<Record> records = healthy_cluster(2500);
    slow_down(records[4 * 777 + 2], 1.15);
    EXPECT_THAT(findings_of(records),
                ElementsAre(StartsWith("slow node777 device 2 (bus2): blur 0")));
}

TEST(Fleet, ManySlowCardsDoNotHideEachOther) {
    std::vector<Record> records = healthy_cluster(5);
    for (std::size_t rank = 0; rank < 8; ++rank) {
        slow_down(records[rank], 2);
    }
    EXPECT_EQ(findings_of(records).size(), 8);
    EXPECT_THAT(findings_of(records, {.threshold = 1.5}), IsEmpty());
}

TEST(Fleet, NoiseAndFastCardsRaiseNoAlarm) {
    std::vector<Record> records = healthy_cluster(25);
    slow_down(records[0], 0.5);
    records[1].runs[0].stages[2].set_samples({2, 3, 4});
    EXPECT_THAT(findings_of(records), IsEmpty());
    for (std::size_t rank = 0; rank < records.size(); ++rank) {
        slow_down(records[rank], random_uniform(2, rank, 0.7, 1.3));
    }
    EXPECT_THAT(findings_of(records), IsEmpty());
}

TEST(Fleet, ModelsAndProblemsAreJudgedApart) {
    std::vector<Record> records = healthy_cluster(3);
    for (std::size_t rank = 0; rank < 2; ++rank) {
        records[rank].device.name = "Model B";
        slow_down(records[rank], 3);
    }
    records.push_back(records[5]);
    records.back().rank.reset();
    slow_down(records.back(), 4);
    records.back().runs[0].problem = {{"side", 200}};
    const Fleet fleet = fleet_of(records);
    EXPECT_THAT(fleet.findings, IsEmpty());
    EXPECT_THAT(to_text(fleet), testing::ContainsRegex("Model A .OpenCL. +3 +10 +11\n"
                                                       "Model B .OpenCL. +1 +2 +2 +too few"));
}

TEST(Fleet, RanksThatShareOneProcessorAreNotHeldAgainstEachOther) {
    EXPECT_THAT(findings_of({blur_record("host"), blur_record("host"), blur_record("host", 2)}),
                IsEmpty());
    EXPECT_THAT(findings_of({blur_record("a"), blur_record("b"), blur_record("c", 2)}),
                ElementsAre(StartsWith("slow c device 0")));
}

TEST(Fleet, NamesFaultsSlowLinksAndAbsentStages) {
    std::vector<Record> records = healthy_cluster(2);
    records[1].runs[0].stages[2].end_with(Status::wrong, "pixel 5 is off");
    records[2].roof.transfer_gb_s = 12.5;
    records[5].runs[0].stages[2].end_with(Status::skipped, "no memory");
    records[6].interrupted = true;
    records[6].runs.clear();
    EXPECT_THAT(
        findings_of(records),
        ElementsAre("wrong node0 device 1 (bus1): blur 01_tiled wrong: pixel 5 is off",
                    "missing node1 device 2 (bus2): its run did not finish",
                    "missing node1 device 1 (bus1): did not run blur 01_tiled as the others did",
                    "slow node0 device 2 (bus2): transfer roof 12.5 GB/s, 4.00x slower than the "
                    "usual 50.0 GB/s"));
}

TEST(Fleet, NamesAbsentRanksByHostWhereItCan) {
    std::vector<Record> records = healthy_cluster(3);
    records.pop_back();
    EXPECT_THAT(findings_of(records), ElementsAre("missing node2 local rank 3: left no record"));

    records = healthy_cluster(3);
    records.erase(records.begin() + 4, records.begin() + 8);
    EXPECT_THAT(
        findings_of(records,
                    {.hosts = parse_hosts("\uFEFF# all\r\nNODE0.lan slots=4\r\rnode1:4\r\nnode2")}),
        ElementsAre(StartsWith("missing  rank 4-7: "), "missing node1 : left no record"));
}

TEST(Fleet, ACardThatDroppedOutShowsAsOneUsedTwice) {
    std::vector<Record> records = healthy_cluster(2);
    records[7].device = records[4].device;
    EXPECT_THAT(findings_of(records),
                ElementsAre(StartsWith("missing node1 local rank 3: found no device of its own")));
}

TEST(Fleet, ADamagedFileIsAFindingAndHostileNamesStayText) {
    const TemporaryFolder folder;
    EXPECT_THAT(error_of([&] { (void)read_members(folder.path()); }), HasSubstr("no records"));
    EXPECT_THAT(error_of([&] { (void)read_members(folder / "none"); }), HasSubstr("cannot list"));
    Record record = blur_record("red\x1b[31m\nhost");
    record.error = "hung";
    write_file(folder / "a.json", to_json(record));
    write_file(folder / "b.json", to_json(record).substr(0, 99));
    write_file(folder / "notes.txt", "not a record");
    const Fleet fleet = judge_fleet(read_members(folder.path()), {});
    EXPECT_THAT(to_text(fleet),
                testing::AllOf(HasSubstr("b.json is not a record"), HasSubstr("red [31m host")));
    const nlohmann::json findings = nlohmann::json::parse(to_json(fleet)).at("findings");
    ASSERT_EQ(findings.size(), 2);
    EXPECT_EQ(findings[1]["host"], record.host);
}

}  // namespace
}  // namespace bemap::test
