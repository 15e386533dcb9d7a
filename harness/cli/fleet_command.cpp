#include "common/base/text.hpp"
#include "common/platform/files.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/fleet/absence.hpp"

namespace bemap {
namespace {

bool is_inside(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code unrelated;
    const std::filesystem::path way =
        std::filesystem::relative(std::filesystem::absolute(file), folder, unrelated);
    return !way.empty() && *way.begin() != "..";
}

ExitStatus run_fleet(const Invocation& invocation) {
    const Arguments& arguments = invocation.arguments;
    const bool json_on_stdout = arguments.text("json") == "-";
    const bool json_in_file = arguments.has("json") && !json_on_stdout;
    const std::filesystem::path folder = arguments.text("folder");
    if (json_in_file && is_inside(arguments.text("json"), folder)) {
        throw bad_input("--json {} would lie among the records; put it outside {}",
                        arguments.text("json"), folder.string());
    }
    if (json_in_file) {
        Arguments used = arguments;  // a record in the folder may be a link that leads out of it
        for (const std::filesystem::path& file : record_files(folder)) {
            used.add("files", file);
        }
        require_safe_output(used, "json");
    }
    FleetRules rules{.threshold = arguments.positive("threshold", 10) / 100};
    if (arguments.has("hosts")) {
        rules.hosts = parse_hosts(read_file(arguments.text("hosts")));
    }
    const Fleet fleet = judge_fleet(read_members(folder), rules);
    fmt::print(json_on_stdout ? stderr : stdout, "{}", to_text(fleet));
    if (json_on_stdout) {
        fmt::print("{}", to_json(fleet));
    } else if (json_in_file) {
        write_file(arguments.text("json"), to_json(fleet));
    }
    return fleet.findings.empty() ? ExitStatus::fine : ExitStatus::failed;
}

}  // namespace

Command fleet_command() {
    return {.name = "fleet",
            .summary = "Name the slow, wrong and missing devices among many records",
            .options = {{.name = "folder",
                         .value = "DIR",
                         .help = "A folder of records",
                         .positional = true,
                         .required = true},
                        {"threshold", "PERCENT", "The least slowdown that counts (default 10)"},
                        {"hosts", "FILE", "The hosts that must have a record, one a line"},
                        {"json", "FILE", "The findings for programs; - is standard output"}},
            .examples = {"fleet bemap-results/", "fleet burn-in/ --threshold 5 --hosts hostfile"},
            .run = run_fleet};
}

}  // namespace bemap
