#include "workloads/MonteCarlo/launch.hpp"

namespace bemap::montecarlo {
namespace {

std::string best_stage(const Problem& problem, const DeviceInfo& device) {
    if (device.is_cpu()) {
        return "07_cpu_vectors";
    }
    // Sharing normals through local memory needs options to share them among, and time to pay.
    const std::size_t count = problem.portfolio.size();
    const bool is_brief = problem.paths >= 1000 && count * problem.paths <= 2 * mebibyte;
    if (count > 8 && !is_brief) {
        return "09_full_groups";
    }
    // Most GPUs are many times slower at doubles than these.
    return device.compute_capability == 90 && count == 1 && !is_brief ? "10_double_products"
                                                                      : "08_magnitudes";
}

std::vector<Axis> tile_axes() {
    return {{.name = "GROUP", .values = {32, 64, 128, 256}, .on_gpu = 128, .on_cpu = 32},
            {.name = "TILE", .values = {2, 4, 8, 16}, .on_gpu = 8, .on_cpu = 4}};
}

void add_stages_on_magnitudes(Ladder<Problem>& ladder) {
    ladder.add({
        .kernel = "08_magnitudes.cl",
        .parent = "05_saturation",
        .idea = "Sum the gains and their magnitudes, and form no payoff",
        .axes = tile_axes(),
        .prepare = launch_tiles,
    });
    ladder.add({
        .kernel = "09_full_groups.cl",
        .parent = "06_shared_normals",
        .idea = "Sum magnitudes, with as many items an option as fill the group",
        .axes = {{.name = "GROUP", .values = {32, 64, 128, 256}, .on_gpu = 128, .on_cpu = 32},
                 {.name = "BLOCK", .values = {256, 512, 1024}, .on_gpu = 512, .on_cpu = 512}},
        .prepare = launch_full_groups,
    });
    std::vector<Axis> axes = tile_axes();
    axes.push_back({.name = "UNROLL", .values = {1, 2, 3, 4}, .on_gpu = 2, .on_cpu = 1});
    ladder.add({
        .kernel = "10_double_products.cl",
        .parent = "08_magnitudes",
        .idea = "Take the high halves of Philox's products from the unit for doubles",
        .axes = axes,
        .prepare = launch_tiles,
    });
}

}  // namespace

Ladder<Problem> ladder() {
    Ladder<Problem> ladder;
    ladder.add({
        .kernel = "00_naive.cl",
        .idea = "Store the normals, then price an option a work-item",
        .axes = {{.name = "GROUP", .values = {16, 32, 64, 128}, .on_gpu = 32, .on_cpu = 32}},
        .prepare = launch_item_an_option,
    });
    ladder.add({
        .kernel = "01_group_an_option.cl",
        .parent = "00_naive",
        .idea = "Share an option's paths among a work-group",
        .axes = {{.name = "GROUP",
                  .values = {32, 64, 128, 256, 512, 1024},
                  .on_gpu = 256,
                  .on_cpu = 32}},
        .prepare = launch_group_an_option,
    });
    ladder.add({
        .kernel = "02_register_normals.cl",
        .parent = "01_group_an_option",
        .idea = "Make normals in registers, use each for a tile of options, and fill the device",
        .axes = tile_axes(),
        .prepare = launch_tiles,
    });
    ladder.add({
        .kernel = "03_hardware_math.cl",
        .parent = "02_register_normals",
        .idea = "Fold the constants into one exp2, and use the hardware's functions",
        .axes = tile_axes(),
        .prepare = launch_tiles,
    });
    ladder.add({
        .kernel = "04_blocked_sums.cl",
        .parent = "03_hardware_math",
        .idea = "Sum short blocks plainly, and compensate only across blocks",
        .axes = tile_axes(),
        .prepare = launch_tiles,
    });
    ladder.add({
        .kernel = "05_saturation.cl",
        .parent = "04_blocked_sums",
        .idea = "Get each payoff from one saturating subtraction",
        .axes = tile_axes(),
        .prepare = launch_tiles,
    });
    ladder.add({
        .kernel = "06_shared_normals.cl",
        .parent = "05_saturation",
        .idea = "Make normals once a group, in local memory, for all of its options",
        .axes = {{.name = "GROUP", .values = {32, 64, 128, 256}, .on_gpu = 64, .on_cpu = 32}},
        .prepare = launch_shared_normals,
    });
    ladder.add({
        .kernel = "07_cpu_vectors.cl",
        .parent = "04_blocked_sums",
        .idea = "Simulate a vector of paths at once, on normals that stay in the cache",
        .axes = {{.name = "LANES", .values = {8, 16}, .on_gpu = 16, .on_cpu = 16},
                 {.name = "BLOCK", .values = {512, 1024, 2048}, .on_gpu = 2048, .on_cpu = 2048},
                 {.name = "BATCH", .values = {32, 128, 512}, .on_gpu = 128, .on_cpu = 128}},
        .needs = {.cpu_vectors = true},
        .prepare = launch_batches,
    });
    add_stages_on_magnitudes(ladder);
    ladder.best = best_stage;
    return ladder;
}

}  // namespace bemap::montecarlo
