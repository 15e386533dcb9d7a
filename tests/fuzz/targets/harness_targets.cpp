#include <fstream>

#include "common/base/text.hpp"
#include "common/mesh/loops/body.hpp"
#include "common/mesh/mesh.hpp"
#include "common/mesh/sample_meshes.hpp"
#include "harness/compare/formats.hpp"
#include "harness/fleet/absence.hpp"
#include "harness/report/charts.hpp"
#include "harness/report/page.hpp"
#include "harness/tune/store.hpp"
#include "harness/tune/t4.hpp"
#include "harness/workload/options.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/support/records.hpp"
#include "tests/support/support.hpp"

namespace bemap::test {
namespace {

/// All that `report`, `fleet` and `compare` do with a record, beside others like it.
void use_record(std::string_view content) {
    const Record record = parse_record(content, "record");
    const std::vector<Record> records{blur_record("a"), blur_record("b"), blur_record("c"), record};
    std::ignore = report_page(catalog(records));
    for (const Run& run : record.runs) {
        std::ignore = ladder_svg_file({&record, &run});
    }

    std::vector<Member> members;
    members.reserve(records.size());
    for (const Record& each : records) {
        members.push_back(to_member(each, each.host));
    }
    const Fleet fleet = judge_fleet(members, {});
    std::ignore = to_text(fleet) + to_json(fleet);

    for (const Record& base : {record, records[0]}) {
        const Comparison changes = compare_records(base, record, 0.1);
        std::ignore = to_text(changes) + to_markdown(changes) + to_csv(changes) + to_json(changes) +
                      to_junit(changes) + to_benchmark_json(changes);
    }
}

std::vector<std::string> sample_records() {
    Record later = blur_record("d", 2);
    later.commit = "c0ffee2";
    later.rank = {"job", 1, 4, 1, 2};
    later.runs[0].sources = {{"00_plain", "a\nb\n"}, {"01_tiled", "a\nc\n"}};
    later.runs[0].stages.push_back(timed_row("vendor", "", 3, RowKind::peer));
    later.runs[0].stages.push_back({.id = "02_bad", .status = Status::wrong, .reason = "why"});
    Record sweep = blur_record("e");
    sweep.sweep = true;
    sweep.runs.push_back(sweep.runs[0]);
    sweep.runs[1].cost.bytes_read *= 8;
    return {to_json(later), to_json(sweep)};
}

/// The content goes where the checksum vouches for it, or no edit would be parsed.
void use_tuning(std::string_view content) {
    static const TemporaryFolder folder;
    const TuningStore store(folder.path());
    const TuningKey key{"card", "1", "blur"};
    const std::string line = std::string(content) + '\n';
    std::filesystem::remove(store.path(key));  // replacing a file waits for the disk
    std::ofstream(store.path(key))
        << R"({"checksum":")" << content_hash(line) << "\",\"content\":\n"
        << line << "}\n";
    const Tuning tuning = store.load(key);
    for (const Trial& trial : tuning.trials) {
        std::ignore = to_string(trial.status);
    }
    std::ignore = to_t4({{.key = key, .trials = tuning.trials}});
}

const char* const sample_tuning =
    R"({"format":1,"key":{"build_options":"","device":"card","driver":"1","problem":"",)"
    R"("source_hash":"","stage":"","warm_cache":false,"workload":"blur"},"trials":[{"build_ms":4.5,)"
    R"("local_memory":0,"params":{"GROUP":64},"reason":"","registers":8,"samples_ms":[1.5,2],)"
    R"("status":0,"timestamp":""}],"winner":{"GROUP":64}})";

void use_argument(std::string_view content) {
    std::ignore = absent_hosts({}, parse_hosts(content));
    const Arguments arguments{{"n", std::string(content)}};
    if (parse_count(content)) {
        std::ignore = format_bytes(arguments.count("n", 0, 1));
    } else if (content.ends_with('%')) {
        require_that(parse_threshold(content) >= 0, "a threshold is a number");
    } else {
        require_that(arguments.positive("n", 0) > 0, "the number is positive");
    }
}

void use_loop_body(std::string_view content) {
    using namespace mesh;
    static Device host(DeviceInfo{.backend = Backend::host});
    static Mesh sheet(host, bumpy_sheet(2, 1));
    const auto store = sheet.position().store();
    std::ignore = prepare_body({.over = Kind::triangle, .body = std::string(content)},
                               {{"p", store, Reach::sides}, {"q", store, Reach::list}});
}

}  // namespace

std::vector<FuzzTarget> harness_targets() {
    return {
        {"record",
         use_record,
         sample_records(),
         {"null", "[]", "{}", "\\n", "\\u001b", "\\u00e9", "\"interrupted\": true,"}},
        {"tuning", use_tuning, {sample_tuning}, {"null", "[]", "{}"}},
        {"argument", use_argument, {"1024", "1.5k", "8Mi", "+2.5e-3", "10%"}, {"nan", "inf", "G"}},
        {"loop",
         use_loop_body,
         {"for (int k = 0; k < p_count; ++k) { a += p[k].x * q[q_slot[0]]; } // \"c\"\n/* d */ "
          "b = p[2];"},
         {"return", "= 1", "#pragma unroll\n"}}};
}

}  // namespace bemap::test
