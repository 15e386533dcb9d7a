#include <algorithm>

#include "common/mesh/storage/settings.hpp"
#include "workloads/MeshBarycenter/launch.hpp"

namespace bemap::barycenter {
namespace {

/// As in barycenter.h.
constexpr std::size_t warp_tile = 32;

/// The library's settings as axes, with the defaults that every user of it gets.
std::vector<Axis> library_axes() {
    const auto gpu = mesh::Settings::tuned_for(DeviceType::gpu);
    const auto cpu = mesh::Settings::tuned_for(DeviceType::cpu);
    const auto value = [](std::size_t setting) { return static_cast<std::int64_t>(setting); };
    return {{"GROUP", {1, 64, 128, 256, 512}, value(gpu.launch.group), value(cpu.launch.group)},
            {"ITEMS", {1, 2, 4, 8, 256, 4096}, value(gpu.launch.items), value(cpu.launch.items)},
            {"TILE", {1, 32}, value(gpu.tile), value(cpu.tile)},
            {"NARROW", {0, 1}, value(gpu.narrow ? 1 : 0), value(cpu.narrow ? 1 : 0)}};
}

std::string best_stage(const Problem& problem, const DeviceInfo& device) {
    if (device.is_cpu()) {
        return "06_cpu_vectors";
    }
    // While all elements are on the GPU at once, the shortest chain of loads wins.
    const std::size_t resident_items = 2048 * device.compute_units;
    const auto fits = [&](const Part& part) { return part.count() <= resident_items; };
    return std::ranges::all_of(problem.parts, fits) ? "02_hilbert" : "05_fetch_ahead";
}

}  // namespace

Ladder<Problem> make_ladder() {
    const Axis group{.name = "GROUP", .values = {64, 128, 256, 512}, .on_gpu = 256, .on_cpu = 256};
    const Axis items{.name = "ITEMS", .values = {1, 2, 4, 8}, .on_gpu = 4, .on_cpu = 2};
    Ladder<Problem> ladder;
    ladder.add({
        .kernel = "00_gather.cl",
        .idea = "An element a work-item, on the arrays as the file has them",
        .axes = {group},
        .prepare = with_layout({}),
    });
    ladder.add({
        .kernel = "01_coalesced.cl",
        .parent = "00_gather",
        .idea = "Interleave 32 rows, so that a warp's loads and stores fill whole cache lines",
        .axes = {group},
        .prepare = with_layout({.tile = warp_tile}),
    });
    ladder.add({
        .kernel = "02_hilbert.cl",
        .parent = "01_coalesced",
        .idea = "Renumber along a Hilbert curve, so that neighbours in space share cache lines",
        .axes = {group},
        .prepare = with_layout({.tile = warp_tile, .hilbert = true}),
    });
    ladder.add({
        .kernel = "03_several_elements.cl",
        .parent = "02_hilbert",
        .idea = "Take several elements a work-item, to keep more loads in flight",
        .axes = {group, items},
        .prepare = with_layout({.tile = warp_tile, .hilbert = true, .several = true}),
    });
    ladder.add({
        .kernel = "04_narrow_indices.cl",
        .parent = "03_several_elements",
        .idea = "Store indices in 16 bits, from a base for each block of elements",
        .axes = {group, items},
        .prepare =
            with_layout({.tile = warp_tile, .hilbert = true, .narrow = true, .several = true}),
    });
    ladder.add({
        .kernel = "05_fetch_ahead.cl",
        .parent = "04_narrow_indices",
        .idea = "Request a later block's codes and new vertices, so that gathers wait less",
        .axes = {group,
                 {.name = "ITEMS", .values = items.values, .on_gpu = 2, .on_cpu = 2},
                 {.name = "BLOCKS_AHEAD",
                  .values = {1024, 1536, 2048, 3072, 4096},
                  .on_gpu = 2048,
                  .on_cpu = 2048}},
        .prepare =
            with_layout({.tile = warp_tile, .hilbert = true, .narrow = true, .several = true}),
    });
    ladder.add({
        .kernel = "06_cpu_vectors.cl",
        .parent = "02_hilbert",
        .idea = "Add whole vertices as float4, and stream four centres out in three stores",
        .axes = {{.name = "GROUP", .values = {1}, .on_gpu = 1, .on_cpu = 1},
                 {.name = "ITEMS", .values = {256, 4096, 16384}, .on_gpu = 4096, .on_cpu = 4096}},
        .needs = {.cpu_vectors = true},
        .prepare = with_layout({.hilbert = true, .several = true}),
    });
    ladder.add({
        .kernel = "07_generated.cl",
        .parent = "00_gather",
        .idea = "Write only the loop's body, and let the mesh library generate the rest",
        .axes = library_axes(),
        .prepare = prepare_generated,
    });
    ladder.best = best_stage;
    return ladder;
}

}  // namespace bemap::barycenter
