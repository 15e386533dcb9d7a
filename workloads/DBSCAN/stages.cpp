#include "workloads/DBSCAN/all_pairs.hpp"
#include "workloads/DBSCAN/grid.hpp"

namespace bemap::dbscan {
namespace {

/// Few points leave a GPU waiting for launches, and for the answer to whether cells are crowded.
/// The counts are where the times cross on an H100.
std::string best_stage(const Problem& problem, const DeviceInfo& device) {
    const bool few_axes = problem.dimensions <= 3;
    const std::size_t few_for_a_grid = few_axes ? 5000 : problem.dimensions <= 8 ? 12'000 : 1500;
    constexpr std::size_t few_for_a_tree = 50'000;
    if (!device.is_cpu() && problem.count() <= few_for_a_grid) {
        return "09_group_a_point";
    }
    return !device.is_cpu() && few_axes && problem.count() <= few_for_a_tree ? "07_strands"
                                                                             : "08_box_tree";
}

}  // namespace

Ladder<Problem> ladder() {
    Ladder<Problem> ladder;
    const auto add = [&ladder](const char* kernel, const char* idea, Prepare<Problem> prepare) {
        ladder.add({
            .kernel = kernel,
            .parent = ladder.stages.empty() ? "" : ladder.stages.back().id(),
            .idea = idea,
            .axes = {{.name = "GROUP", .values = {32, 64, 128, 256}, .on_gpu = 128, .on_cpu = 64}},
            .needs = {.double_precision = true},
            .prepare = std::move(prepare),
        });
    };
    add("00_all_pairs.cl", "Test all pairs, and pass labels until none changes", prepare_all_pairs);
    add("01_local_tiles.cl", "Share tiles of points through local memory", prepare_all_pairs);
    add("02_union_find.cl", "Join clusters in one pass with union-find", prepare_all_pairs);
    add("03_sorted_grid.cl", "Sort by cell and search only the cells around a point",
        prepare_grid(GridParts::keys));
    add("04_early_stop.cl", "Stop counting at min points", prepare_grid(GridParts::keys));
    add("05_cell_directory.cl", "Find cells by ranked bits instead of binary search",
        prepare_grid(GridParts::directory));
    add("06_float_filter.cl",
        "Decide four pairs at a time in float, and in double only close to eps",
        prepare_grid(GridParts::directory));
    add("07_strands.cl", "Join runs of neighbouring points as wholes",
        prepare_grid(GridParts::strands));
    add("08_box_tree.cl", "Pass or count crowded points a box at a time",
        prepare_grid(GridParts::boxes));
    add("09_group_a_point.cl", "For few points: all pairs, with a whole group for each point",
        prepare_group_a_point);
    ladder.stages.back().parent = "02_union_find";
    ladder.best = best_stage;
    return ladder;
}

}  // namespace bemap::dbscan
