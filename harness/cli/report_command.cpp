#include <algorithm>

#include "common/base/text.hpp"
#include "common/platform/files.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/report/charts.hpp"
#include "harness/report/page.hpp"

namespace bemap {
namespace {

/// Also refuses an output that, through a link, is one of the records in a folder.
std::vector<Record> read_records(Arguments arguments) {
    for (const std::string& path : arguments.all("records")) {
        std::error_code shown_by_the_read;
        for (const std::filesystem::path& file :
             std::filesystem::is_directory(path, shown_by_the_read)
                 ? record_files(path)
                 : std::vector<std::filesystem::path>{path}) {
            arguments.add("files", file);
        }
    }
    require_safe_output(arguments, "output");
    std::vector<Record> records;
    for (const std::string& file : arguments.all("files")) {
        records.push_back(read_record(file));
    }
    return records;
}

/// A whole ladder outranks runs of single stages on other problems.
const Measured& fullest_ladder(const std::vector<Chapter>& chapters) {
    const std::vector<History>& ladders = chapters.front().ladders;
    const auto rows = [](const History& ladder) { return ladder.newest().run->stages.size(); };
    const auto fullest = std::ranges::max_element(ladders, {}, rows);
    if (chapters.size() != 1 || ladders.empty() ||
        std::ranges::count(ladders, rows(*fullest), rows) != 1) {
        throw bad_input(
            "an SVG holds one ladder; give one record that is no sweep, and --workload");
    }
    return fullest->newest();
}

ExitStatus write_report(const Invocation& invocation) {
    Arguments arguments = invocation.arguments;
    if (!arguments.has("output")) {
        arguments.add("output", "report.html");
    }
    const std::string output = arguments.text("output");
    const std::string extension = extension_of(output);
    if (extension != ".html" && extension != ".htm" && extension != ".svg") {
        throw bad_input("cannot write {}: its extension must be .html or .svg", output);
    }

    const std::vector<Record> records = read_records(arguments);
    std::vector<Chapter> chapters = catalog(records);
    const std::string workload = lower_case(arguments.text("workload"));
    std::erase_if(chapters, [&](const Chapter& chapter) {
        return !workload.empty() && chapter.workload != workload;
    });
    if (chapters.empty()) {
        throw bad_input("the records hold no run{}", workload.empty() ? "" : " of " + workload);
    }
    write_file(output, extension == ".svg" ? ladder_svg_file(fullest_ladder(chapters))
                                           : report_page(chapters));
    fmt::print("report: {}\n", output);
    return ExitStatus::fine;
}

}  // namespace

Command report_command() {
    return {.name = "report",
            .summary = "Draw records as one web page that needs no network",
            .options = {{.name = "records",
                         .value = "RECORD",
                         .help = "Records, or folders of them",
                         .repeatable = true,
                         .positional = true,
                         .required = true},
                        {"output",
                         "FILE",
                         "The page (default report.html), or one ladder as .svg",
                         {"-o"}},
                        {"workload", "NAME", "Only this workload"}},
            .examples = {"report bemap-results/ -o report.html",
                         "report gpu.json --workload gaussian -o gaussian.svg"},
            .run = write_report};
}

}  // namespace bemap
