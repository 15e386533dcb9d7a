#include "workloads/BackProjection/launch.hpp"

namespace bemap::backprojection {
namespace {

std::string best_stage(const Problem& problem, const DeviceInfo& device) {
    // So few picks are over, one by one, before the first pools have been launched.
    constexpr std::size_t few_picks = 80;
    const bool pool_fits = device.local_memory >= 48 * kibibyte;
    return device.is_cpu()                               ? "08_cpu_tournament"
           : pool_fits && problem.set_pixels > few_picks ? "09_many_picks"
                                                         : "07_local_state";
}

Axis group_axis(std::int64_t on_gpu) {
    return {"GROUP", {1, 4, 16, 64, 128, 256, 512, 1024}, on_gpu, 4};
}

}  // namespace

Ladder<Problem> make_ladder() {
    Ladder<Problem> ladder;
    ladder.add({.kernel = "00_naive.cl",
                .idea = "Score every pixel on the device, and pick on the host",
                .prepare = prepare_naive});
    ladder.add({.kernel = "01_device_pick.cl",
                .parent = "00_naive",
                .idea = "Pick on the device, so that the host need not wait for each pick",
                .axes = {group_axis(256)},
                .prepare = rescoring_all({30, 2.5, 40}, {14, 0.01, 2})});
    ladder.add({.kernel = "02_line_ratios.cl",
                .parent = "01_device_pick",
                .idea = "Divide once a line, not four times a pixel",
                .axes = {group_axis(256)},
                .prepare = rescoring_all({30, 1.5, 40}, {14, 0.004, 2})});
    ladder.add({.kernel = "03_four_lines.cl",
                .parent = "02_line_ratios",
                .idea = "Keep the scores, and renew only the four lines that a pick changes",
                .axes = {group_axis(256)},
                .prepare = prepare_four_lines});
    ladder.add({.kernel = "04_lazy_rows.cl",
                .parent = "02_line_ratios",
                .idea = "Scores only fall, so search only the rows that may still win",
                .axes = {group_axis(256)},
                .prepare = prepare_lazy_rows});
    ladder.add({.kernel = "05_one_launch.cl",
                .parent = "04_lazy_rows",
                .idea = "Run the whole loop in one work-group, with barriers for launches",
                .axes = {group_axis(1024)},
                .prepare = one_launch_at({1, 0, 8}, {6, 0, 1})});
    const Axis team_axis{"TEAM", {32, 64, 128, 256}, 64, 32};
    ladder.add({.kernel = "06_row_teams.cl",
                .parent = "05_one_launch",
                .idea = "Split the group into teams that search their rows side by side",
                .axes = {group_axis(1024), team_axis},
                .prepare = one_launch_at({1, 0, 8}, {2, 0, 1.2})});
    ladder.add({.kernel = "07_local_state.cl",
                .parent = "06_row_teams",
                .idea = "Keep the ratios and the nominees in local memory",
                .axes = {group_axis(1024), team_axis},
                .prepare = prepare_local_state});
    ladder.add({.kernel = "08_cpu_tournament.cl",
                .parent = "05_one_launch",
                .idea = "One core: rows in a tournament tree, searched eight pixels at a time",
                .axes = {{"BLOCK", {32, 64, 128, 256, 512}, 128, 128}},
                .needs = {.cpu_vectors = true},
                .prepare = prepare_cpu_tournament});
    ladder.add({.kernel = "09_many_picks.cl",
                .parent = "04_lazy_rows",
                .idea = "Pool the best pixels, and set at once all that lead their four lines",
                .axes = {group_axis(1024),
                         {"TEAM", team_axis.values, 256, 32},
                         {"POOL", {128, 256, 512, 1024, 2048}, 2048, 512}},
                .prepare = prepare_many_picks});
    ladder.best = best_stage;
    return ladder;
}

}  // namespace bemap::backprojection
