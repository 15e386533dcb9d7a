#include "harness/compare/contender.hpp"

#include <algorithm>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/platform/files.hpp"
#include "common/platform/process.hpp"

namespace bemap {
namespace {

namespace fs = std::filesystem;

ProcessOutput run_command(const std::string& command, const std::vector<std::string>& arguments) {
    std::error_code ignored;
    // The arguments reach the shell as data, so only the command itself is ever interpreted.
    std::vector<std::string> words =
        fs::is_regular_file(command, ignored)
            ? std::vector<std::string>{fs::absolute(command)}
            : std::vector<std::string>{"/bin/sh", "-c", command + " \"$@\"", "sh"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return run_process({.arguments = words});
}

bool lacks_workload(const std::string& command, const std::string& workload) {
    return run_command(command, {"list"}).end.status == 0 &&
           run_command(command, {"list", workload}).end.status != 0;
}

std::string describe_end(const std::string& command, const ProcessOutput& output,
                         std::string_view circumstance) {
    const std::vector<std::string> lines = split(trim(output.err), '\n');
    return fmt::format("{} {} {}{}", one_line(command), output.end.describe(), circumstance,
                       lines.empty() ? "" : ": " + one_line(lines.back()));
}

/// Status 1 stands for a faulty row, or for no row that ran. Rows explain no other status, since a
/// shell turns a signal into one.
bool explains(const Record& record, const ProcessEnd& end) {
    const auto fails = [](const Run& run) {
        return std::ranges::any_of(run.stages, &StageResult::is_fault) ||
               std::ranges::count(run.stages, Status::ok, &StageResult::status) == 0;
    };
    return end.status == 0 || (end.status == 1 && std::ranges::any_of(record.runs, fails));
}

Error no_record(const std::string& command, const ProcessOutput& output) {
    const std::string message = describe_end(command, output, "and wrote no record");
    const bool has_no_device = output.end.status == static_cast<int>(ExitStatus::no_device);
    return {output.end.signal != 0 ? Error::Kind::failed
            : has_no_device        ? Error::Kind::no_device
                                   : Error::Kind::bad_input,
            message};
}

}  // namespace

Contender program_contender(const std::string& command, const std::vector<std::string>& options) {
    return [=](const std::string& workload, const std::string& stages) -> std::optional<Record> {
        std::vector<std::string> arguments{workload,    "--stage", stages, "--untuned",
                                           "--no-roof", "--json",  "-"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        const ProcessOutput output = run_command(command, arguments);
        if (!trim(output.out).empty()) {
            Record record = parse_record(output.out, "the output of " + one_line(command));
            if (!explains(record, output.end)) {
                throw failure("{}", describe_end(command, output, "after writing its record"));
            }
            return record;
        }
        if (lacks_workload(command, workload)) {
            return std::nullopt;
        }
        throw no_record(command, output);
    };
}

}  // namespace bemap
