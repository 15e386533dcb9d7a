#include "harness/run/job.hpp"

#include "common/base/text.hpp"
#include "common/platform/files.hpp"

namespace bemap {
namespace {

/// Covers the headers and the prelude too.
std::string source_hash(const AnyWorkload& workload, const Job& job) {
    return content_hash(expand(source_of(workload, job)));
}

}  // namespace

Job stage_job(const AnyWorkload& workload, const AnyStage& stage, const DeviceInfo& device,
              const Params& params) {
    Job job{.row = {.id = stage.id(),
                    .parent = stage.parent,
                    .idea = stage.idea,
                    .params = recipe_of(workload, stage, device, params).params,
                    .approximate = stage.approximate != 0},
            .stage = stage.id()};
    job.row.source_hash = source_hash(workload, job);
    return job;
}

Edit::Edit(const std::string& path) : file(path), text(read_file(path)) {
    if (text.find('\0') != std::string::npos) {
        throw bad_input("{} is not kernel source; save it as UTF-8 text", file);
    }
}

Job trial_job(const AnyWorkload& workload, Job stage, const Edit& edit) {
    Job job = std::move(stage);
    job.file = edit.file;
    job.trial_text = edit.text;
    job.row.kind = RowKind::trial;
    job.row.id = "try:" + one_line(std::filesystem::path(edit.file).filename().string());
    job.row.parent = job.stage;
    job.row.idea = fmt::format("{} in place of {}", one_line(edit.file), job.stage);
    job.row.source_hash = source_hash(workload, job);
    return job;
}

Source source_of(const AnyWorkload& workload, const Job& job) {
    Source source = workload.source(workload.stage(job.stage));
    source.options = job.row.build_options;
    if (job.row.kind == RowKind::trial) {
        source.name = job.file;
        source.text = job.trial_text;
    }
    return source;
}

}  // namespace bemap
