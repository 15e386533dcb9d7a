#include "harness/record/record.hpp"

#include <algorithm>

#include "common/base/error.hpp"
#include "common/platform/files.hpp"
#include "common/platform/mapped_file.hpp"

namespace bemap {

const StageResult* Run::find(const std::string& id) const {
    const auto found = std::ranges::find(stages, id, &StageResult::id);
    return found == stages.end() ? nullptr : &*found;
}

const StageResult* Run::fastest(RowKind kind) const {
    const auto rank = [](const StageResult& row) {
        return std::pair(row.approximate, row.median_ms);
    };
    const StageResult* quickest = nullptr;
    for (const StageResult& row : stages) {
        if (row.kind == kind && row.timed() &&
            (quickest == nullptr || rank(row) < rank(*quickest))) {
            quickest = &row;
        }
    }
    return quickest;
}

std::vector<std::filesystem::path> record_files(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    try {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (extension_of(entry.path()) == ".json" && entry.is_regular_file()) {
                files.push_back(entry.path());
            }
        }
    } catch (const std::filesystem::filesystem_error& error) {
        throw bad_input("cannot list {}: {}", folder.string(), error.code().message());
    }
    if (files.empty()) {
        throw bad_input("{} holds no records (.json files)", folder.string());
    }
    std::ranges::sort(files);
    return files;
}

Record read_record(const std::filesystem::path& path) {
    return parse_record(MappedFile(path).content(), path.string());
}

}  // namespace bemap
