#include <algorithm>

#include "workloads/DenseMatVec/launch.hpp"
#include "workloads/DenseMatVec/layouts.hpp"

namespace bemap::matvec {
namespace {

// One GPU item takes seconds for this many terms.
constexpr std::size_t longest_serial_sum = 64 * mebibyte;
// The columns that a group takes when it sums down them: one 128-byte line of f32.
constexpr std::size_t columns_a_group = 32;
constexpr std::size_t largest_group = 512;

Axis group_axis(std::int64_t on_gpu, std::int64_t on_cpu) {
    return {"GROUP", {32, 64, 128, 256, 512}, on_gpu, on_cpu};
}

template <class Matrix>
Step launch_plain(const Problem& problem, StageContext& stage, const Matrix& matrix,
                  std::size_t items) {
    const Vectors on = upload_vectors(problem, stage, problem.matrix.pitch);
    return stage.kernel("multiply", matrix, on.x, on.y, on.shape).over(items, stage.param("GROUP"));
}

void require_short_sums(const Problem& problem, const StageContext& stage) {
    if (problem.terms() > longest_serial_sum && !stage.device().info().is_cpu()) {
        throw unsupported("one work-item would add up {} terms", problem.terms());
    }
}

Step prepare_naive(const Problem& problem, StageContext& stage) {
    require_short_sums(problem, stage);
    return launch_plain(problem, stage, stage.input(problem.matrix.elements), problem.outputs());
}

Step prepare_diagonals(const Problem& problem, StageContext& stage) {
    require_short_sums(problem, stage);
    const Diagonals<1> layout{problem.outputs(), problem.terms()};
    return launch_plain(problem, stage, stage.input(lay_out(problem, layout)), problem.outputs());
}

template <class Layout>
Step prepare_texels(const Problem& problem, StageContext& stage) {
    if (problem.matrix.storage != Storage::f32) {
        throw unsupported("its image holds f32 only");
    }
    const Layout layout{problem.outputs(), problem.terms()};
    const TextureFormat format = layout.format();
    const auto [width, height] = stage.device().info().max_texture_extent;
    if (format.width > width || format.height > height) {
        throw unsupported("needs an image of {} x {}, and the largest is {} x {}", format.width,
                          format.height, width, height);
    }
    const Texture image = stage.input(lay_out(problem, layout).template as<float>(), format);
    return launch_plain(problem, stage, image, format.width);
}

Step prepare_group_per_row(const Problem& problem, StageContext& stage) {
    const std::size_t side_by_side = problem.transposed ? columns_a_group : 1;
    stage.define("SIDE_BY_SIDE", side_by_side);
    return launch_plain(problem, stage, stage.input(problem.matrix.elements),
                        ceil_div(problem.outputs(), side_by_side) * stage.param("GROUP"));
}

Target target_of(const Problem& problem, const DeviceInfo& device, std::size_t group) {
    return {.extent = problem.planned,
            .storage = problem.matrix.storage,
            .transposed = problem.transposed,
            .largest_group = std::min(group, device.max_group_size),
            .compute_units = device.compute_units};
}

Target target_of(const Problem& problem, const StageContext& stage) {
    return target_of(problem, stage.device().info(), stage.param("GROUP"));
}

Step launch_tiles(const Problem& problem, StageContext& stage, const Tiling& tiling) {
    const StoredMatrix& stored = problem.matrix;
    const std::size_t pitch = round_up(stored.pitch, tiling.width);
    const Grid grid = grid_of(tiling, {stored.rows, pitch}, problem.transposed);
    define_tiling(stage, tiling);
    // The hint was measured to cost up to 8% where y is a large part of the traffic.
    const std::size_t terms = problem.transposed ? problem.planned.rows : problem.planned.columns;
    stage.define("EVICT_FIRST", terms > 4 ? 1 : 0);
    const Vectors on = upload_vectors(problem, stage, pitch, problem.transposed ? 0 : pitch);
    const Memory matrix = upload_rows(problem, stage, pitch);
    const auto multiply = [&](const Buffer<float>& y) {
        return stage.kernel("multiply", matrix, on.x, y, on.shape)
            .over({grid.tiles * tiling.group, grid.splits}, tiling.group);
    };
    return launch_spans(stage, multiply, on.y, grid.splits, tiling.group);
}

Step prepare_wide_loads(const Problem& problem, StageContext& stage) {
    return launch_tiles(problem, stage, fixed_tiling(target_of(problem, stage)));
}

template <Sums Choice>
Step prepare_fitted(const Problem& problem, StageContext& stage) {
    return launch_tiles(problem, stage, fitted_tiling(target_of(problem, stage), Choice));
}

bool suits_flat_stream(const Problem& problem, const DeviceInfo& device) {
    const std::size_t pitch = problem.planned.columns;
    // Tiles are as quick where they load whole packs of floats, or a row at once.
    const bool tiles_suffice =
        problem.matrix.storage == Storage::f32 ? pitch % 4 == 0 || pitch < 4 : 4 % pitch == 0;
    if (tiles_suffice || !fits_flat_stream(problem, device)) {
        return false;
    }
    // Transposed it takes a second launch, which tiles can often do without.
    return !problem.transposed ||
           fitted_tiling(target_of(problem, device, largest_group), Sums::may_split).splits > 1;
}

}  // namespace

Ladder<Problem> make_ladder() {
    Ladder<Problem> ladder;
    ladder.add({.kernel = "00_naive.cl",
                .idea = "An output a work-item",
                .axes = {group_axis(64, 64)},
                .prepare = prepare_naive});
    ladder.add({.kernel = "01_diagonals.cl",
                .parent = "00_naive",
                .idea = "Store wrapped diagonals, so that neighbours read neighbours",
                .axes = {group_axis(64, 64)},
                .prepare = prepare_diagonals});
    ladder.add({.kernel = "02_diagonal_texels.cl",
                .parent = "01_diagonals",
                .idea = "Pack four diagonals into each RGBA texel of an image",
                .axes = {group_axis(64, 64)},
                .needs = {.images = true},
                .prepare = prepare_texels<Diagonals<4>>});
    ladder.add({.kernel = "03_quadrant_texels.cl",
                .parent = "02_diagonal_texels",
                .idea = "Make the four quadrants the channels of one image",
                .axes = {group_axis(64, 64)},
                .needs = {.images = true},
                .prepare = prepare_texels<Quadrants>});
    ladder.add({.kernel = "04_group_per_row.cl",
                .parent = "00_naive",
                .idea = "A work-group a row, summed in local memory",
                .axes = {group_axis(256, 32)},
                .prepare = prepare_group_per_row});
    ladder.add({.kernel = "05_wide_loads.cl",
                .parent = "04_group_per_row",
                .idea = "Keep several 16-byte loads of several rows in flight",
                .axes = {group_axis(256, 32)},
                .prepare = prepare_wide_loads});
    ladder.add({.kernel = "06_short_rows.cl",
                .parent = "05_wide_loads",
                .idea = "Let short rows share a work-group",
                .axes = {group_axis(largest_group, 32)},
                .prepare = prepare_fitted<Sums::whole>});
    ladder.add({.kernel = "07_split_sums.cl",
                .parent = "06_short_rows",
                .idea = "Split long sums between work-groups, by a rule on the shape",
                .axes = {group_axis(largest_group, 32)},
                .prepare = prepare_fitted<Sums::may_split>});
    ladder.add({.kernel = "08_cpu_vectors.cl",
                .parent = "00_naive",
                .idea = "Several streams of eight-float vectors a work-item",
                .axes = {{"ITEMS_A_CORE", {1, 2, 4, 8, 16, 32}, 4, 4},
                         {"STRIP", {512, 1024, 2048, 4096, 8192}, 8192, 8192}},
                .needs = {.cpu_vectors = true},
                .prepare = prepare_cpu_vectors});
    ladder.add({.kernel = "09_flat_stream.cl",
                .parent = "07_split_sums",
                .idea = "Read short rows as one flat stream of aligned loads",
                .axes = {group_axis(largest_group, 32)},
                .prepare = prepare_flat_stream});
    ladder.best = [](const Problem& problem, const DeviceInfo& device) {
        return device.is_cpu()                      ? "08_cpu_vectors"
               : suits_flat_stream(problem, device) ? "09_flat_stream"
                                                    : "07_split_sums";
    };
    return ladder;
}

}  // namespace bemap::matvec
