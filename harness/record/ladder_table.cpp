#include "harness/record/ladder_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/text.hpp"
#include "common/base/text_table.hpp"

namespace bemap {
namespace {

std::string heading_of(const Record& record, const Run& run) {
    const std::string left = fmt::format("{}  {}", run.workload, one_line(run.title));
    std::string right = record.device.label();
    if (const Floor floor = floor_of(run.cost, record.roof); !floor.bound.empty()) {
        const Roof& roof = record.roof;
        right += floor.bound == "fp32"
                     ? fmt::format(", fp32 roof {:.0f} GFLOP/s", roof.fp32_gflop_s)
                     : fmt::format(", {} roof {:.0f} GB/s", floor.bound,
                                   floor.bound == "read" ? roof.read_gb_s : roof.copy_gb_s);
    }
    right += record.warm_cache ? ", warm cache" : "";
    if (left.size() + right.size() + 4 > page_width) {
        return wrap(left) + wrap(right);
    }
    return fmt::format("{}{:>{}}\n", left, right, page_width - left.size());
}

/// The stage that peers are set against: the one that ships as best, if it ran.
const StageResult* champion_of(const Run& run) {
    const StageResult* best = run.find(run.best);
    return best != nullptr && best->timed() ? best : run.fastest();
}

std::string remarks_on(const Run& run, const StageResult& row) {
    std::vector<std::string> remarks;
    const auto remark = [&](bool applies, const std::string& text) {
        if (applies) {
            remarks.push_back(text);
        }
    };
    const bool is_stage = row.kind == RowKind::kernel || row.kind == RowKind::trial;
    remark(row.id == run.best, "best");
    remark(row.tuned, "tuned");
    remark(row.approximate, "approximate");
    remark(row.wall_clock && is_stage, "wall clock");
    remark(!row.throttled.empty(), "throttled: " + row.throttled);
    if (const StageResult* champion = champion_of(run);
        row.kind == RowKind::peer && champion != nullptr && row.timed()) {
        remarks.push_back(fmt::format("{} stage is {} this",
                                      champion->id == run.best ? "best" : "fastest",
                                      format_ratio(row.median_ms / champion->median_ms)));
    }
    return join(remarks, ", ");
}

TextRow ladder_row(const Run& run, const StageResult& row) {
    if (!row.timed() && row.status != Status::ok) {
        return {row.id, format_status(row.status, row.reason)};
    }
    TextRow cells{row.id,
                  "",
                  "",
                  "",
                  "",
                  "",
                  row.kind == RowKind::reference ? ""
                  : row.status == Status::ok     ? "ok"
                                                 : fmt::format("errs by {:.2g}", row.max_error),
                  remarks_on(run, row)};
    if (!row.timed()) {
        return cells;
    }
    const double spread = std::max(row.median_ms - row.ci95_ms[0], row.ci95_ms[1] - row.median_ms);
    cells[1] = format_milliseconds(row.median_ms);
    cells[2] = row.samples_ms.size() > 1 ? format_percent(spread / row.median_ms) : "";
    cells[3] = format_gain(run.find(row.parent), row);
    const auto root = std::ranges::find_if(run.stages, [](const StageResult& stage) {
        return stage.kind == RowKind::kernel && stage.parent.empty() && stage.timed();
    });
    if (root != run.stages.end() && (row.kind == RowKind::kernel || row.kind == RowKind::trial)) {
        cells[4] = format_ratio(root->median_ms / row.median_ms);
    }
    cells[5] = row.roof_fraction > 0 ? format_percent(row.roof_fraction) : "";
    return cells;
}

std::string outside_the_step(const StageResult& row) {
    std::string text =
        wrap(fmt::format("beside {}: build {}, prepare {}, upload {}, download {}", row.id,
                         format_milliseconds(row.build_ms), format_milliseconds(row.prepare_ms),
                         format_milliseconds(row.upload_ms), format_milliseconds(row.download_ms)));
    std::vector<std::string> phases;
    for (const auto& [name, share] : row.phase_shares) {
        phases.push_back(name + ' ' + format_percent(share));
    }
    return phases.empty() ? text : text + wrap("its phases: " + join(phases, ", "));
}

}  // namespace

std::string format_status(Status status, const std::string& reason) {
    return fmt::format("{}: {}", to_string(status), one_line(reason.substr(0, reason.find('\n'))));
}

std::string format_ratio(double ratio) {
    return fmt::format("{:.{}f}x", ratio,
                       ratio < 0.0995  ? 3
                       : ratio < 1.995 ? 2
                       : ratio < 99.5  ? 1
                                       : 0);
}

std::string format_percent(double fraction) {
    return fmt::format("{:.{}f} %", 100 * fraction, fraction < 0.0095 ? 1 : 0);
}

std::string format_gain(const StageResult* before, const StageResult& after) {
    if (before == nullptr || !before->timed() || !after.timed()) {
        return "";
    }
    return overlap(before->ci95_ms, after.ci95_ms)
               ? "same"
               : format_ratio(before->median_ms / after.median_ms);
}

std::string format_ladder(const Record& record, const Run& run) {
    std::vector<TextRow> rows{{"stage", "time", "+/-", "step", "total", "of roof", "check", ""}};
    for (const StageResult& row : run.stages) {
        rows.push_back(ladder_row(run, row));
    }
    std::string text = heading_of(record, run) + format_table(rows, "<>>>>><<");
    if (const StageResult* champion = champion_of(run)) {
        text += outside_the_step(*champion);
    }
    Facts answer = run.answer;
    const auto warning = answer.extract("warning");
    if (!answer.empty()) {
        text += wrap("answer: " + one_line(to_string(answer)));
    }
    return warning ? text + wrap("warning: " + one_line(warning.mapped().text())) : text;
}

std::string format_summary(const Record& record) {
    std::vector<TextRow> rows{
        {"workload", "fastest stage", "time", "to reference", "of roof", "check"}};
    for (const Run& run : record.runs) {
        const auto faults = std::ranges::count_if(run.stages, &StageResult::is_fault);
        const std::string check =
            faults == 0 ? "ok" : fmt::format("{} of {} rows not ok", faults, run.stages.size());
        const StageResult* fastest = run.fastest();
        if (fastest == nullptr) {
            rows.push_back({run.workload, "none timed", "", "", "", check});
            continue;
        }
        rows.push_back({run.workload, fastest->id, format_milliseconds(fastest->median_ms),
                        format_gain(run.find("reference"), *fastest),
                        fastest->roof_fraction > 0 ? format_percent(fastest->roof_fraction) : "",
                        check});
    }
    return format_table(rows, "<<>>><");
}

}  // namespace bemap
