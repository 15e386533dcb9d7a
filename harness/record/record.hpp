#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/device/device_info.hpp"
#include "harness/measure/roof.hpp"
#include "harness/measure/stage_result.hpp"
#include "harness/record/rank.hpp"
#include "harness/workload/facts.hpp"

namespace bemap {

/// One workload on one problem.
struct Run {
    std::string workload;
    std::string title;
    Facts problem;
    Facts answer;
    std::string best;  // the id of the stage that `--stage best` stands for
    Cost cost;
    std::vector<StageResult> stages;
    std::map<std::string, std::string> sources;  // kernel files by row id, and headers by name
    std::string thumbnail;                       // of the result: a PNG in Base64
    Facts command;  // in a published record, of a run that was measured apart

    [[nodiscard]] const StageResult* find(const std::string& id) const;
    /// The quickest timed row of a kind, approximate only if all are; or null.
    [[nodiscard]] const StageResult* fastest(RowKind kind = RowKind::kernel) const;
};

/// All that one invocation measured. docs/record.schema.json describes its file.
struct Record {
    std::string version;
    std::string commit;
    std::string started;  // ISO 8601, in UTC
    std::vector<std::string> command;
    std::string host;
    DeviceInfo device;
    Roof roof;
    bool warm_cache = false;
    bool interrupted = false;
    bool sweep = false;  // the runs are one workload at rising sizes
    std::optional<Rank> rank;
    std::string error;  // why a rank did not finish
    std::vector<Run> runs;
};

[[nodiscard]] std::string to_json(const Record& record);
/// An array of the objects that a record holds under "device".
[[nodiscard]] std::string to_json(const std::vector<DeviceInfo>& devices);

/// Throws bad_input, naming `origin` and what is wrong.
[[nodiscard]] Record parse_record(std::string_view json, const std::string& origin);
[[nodiscard]] Record read_record(const std::filesystem::path& path);

/// The .json files in and below a folder, by name. Throws bad_input if there are none.
[[nodiscard]] std::vector<std::filesystem::path> record_files(const std::filesystem::path& folder);

}  // namespace bemap
