#include <algorithm>
#include <array>

#include "workloads/FilteredBackProjection/filters.hpp"
#include "workloads/FilteredBackProjection/views.hpp"

namespace bemap::fbp {
namespace {

/// The buffers of kernels/scan.h, and the filter that fills them.
class DeviceScan {
public:
    DeviceScan(const Problem& problem, StageContext& stage, Filter with,
               const std::vector<View>& views)
        : filtered(stage.scratch<float>(problem.scan.samples())),
          filter(with(problem, stage, filtered)),
          scan_(problem.scan),
          stage_(&stage),
          views_(stage.input(views)),
          slice_(stage.output<float>(problem.scan.pixels())) {}

    /// A kernel that takes SCAN_PARAMETERS and then `more`.
    template <class... Args>
    [[nodiscard]] Kernel kernel(const std::string& name, const Args&... more) const {
        return stage_->kernel(name, static_cast<int>(scan_.angles),
                              static_cast<int>(scan_.detectors),
                              static_cast<std::int64_t>(scan_.center * 0x1p32),
                              static_cast<int>(views_.size()), views_, filtered, slice_, more...);
    }

    [[nodiscard]] Step filter_then(std::vector<Step> backprojection) const {
        return sequence(
            {filter, stage_->phase("backproject", sequence(std::move(backprojection)))});
    }

    const Buffer<float> filtered;
    const Step filter;

private:
    Scan scan_;
    StageContext* stage_;
    Buffer<View> views_;
    Buffer<float> slice_;
};

/// `cpu_ns` is roughly what a sample takes one core.
void skip_if_slow(const Problem& problem, const StageContext& stage, double cpu_ns) {
    constexpr double most_seconds = 5;
    const DeviceInfo& device = stage.device().info();
    const double seconds =
        problem.scan.updates() * cpu_ns * 1e-9 / static_cast<double>(device.compute_units);
    if (device.is_cpu() && seconds > most_seconds) {
        throw unsupported("would take about {:.0f} s a run; the limit is {} s", seconds,
                          most_seconds);
    }
}

const Range pixel_group(32, 8);

/// The items for a square of `side`, of which each takes `pixels` in a column.
Range pixel_items(std::size_t side, std::size_t pixels = 1) {
    return {side, ceil_div(side, pixels)};
}

Step filter_and_backproject(const Problem& problem, StageContext& stage, Filter filter,
                            std::size_t pixels) {
    const DeviceScan scan(problem, stage, filter, every_view(problem.scan));
    const Range items = pixel_items(problem.scan.detectors, pixels);
    return scan.filter_then({scan.kernel("backproject").over(items, pixel_group)});
}

/// For the stages whose positions are floats.
Prepare<Problem> direct(Filter filter, double cpu_ns, bool several_pixels = false) {
    return [=](const Problem& problem, StageContext& stage) {
        constexpr std::size_t widest = 4096;
        if (problem.scan.detectors > widest) {
            throw unsupported("float positions may miss the tolerance beyond {} detectors", widest);
        }
        skip_if_slow(problem, stage, cpu_ns);
        return filter_and_backproject(problem, stage, filter,
                                      several_pixels ? stage.param("PIXELS") : 1);
    };
}

Step prepare_local_tiles(const Problem& problem, StageContext& stage) {
    skip_if_slow(problem, stage, 1.5);
    return filter_and_backproject(problem, stage, blocked_filter, stage.param("PIXELS"));
}

Step prepare_texture(const Problem& problem, StageContext& stage) {
    skip_if_slow(problem, stage, 30);
    const Texture texture = stage.device().texture(
        {.width = problem.scan.detectors, .height = problem.scan.angles, .linear = true});
    const DeviceScan scan(problem, stage, blocked_filter, every_view(problem.scan));
    const Range items = pixel_items(problem.scan.detectors, stage.param("PIXELS"));
    return scan.filter_then(
        {[&stage, texture, filtered = scan.filtered] { stage.device().copy(filtered, texture); },
         scan.kernel("backproject", texture).over(items, pixel_group)});
}

/// Into how many shares to split the views, so that each compute unit gets about GROUPS groups.
std::size_t count_shares(const StageContext& stage, std::size_t tiles, std::size_t views) {
    constexpr std::size_t fewest_views = 8;  // to be worth a share's own planes
    const std::size_t groups = stage.param("GROUPS") * stage.device().info().compute_units;
    return std::max<std::size_t>(1, std::min(groups / tiles, views / fewest_views));
}

/// What the stages of kernels/symmetry.h share. A work-group takes a `tile` of pixels.
struct SymmetricScan {
    SymmetricScan(const Problem& problem, StageContext& stage, Filter filter, const Range& tile)
        : side(2 * problem.scan.middle() + 1),
          columns(ceil_div(side, tile.extent[0])),
          rows(ceil_div(side, tile.extent[1])),
          views(symmetric_views(problem.scan)),
          shares(count_shares(stage, columns * rows, views.size())),
          scan(problem, stage, filter, views),
          planes(
              stage.scratch<float>(shares * bundle_size(problem.scan) * side * round_up(side, 8))),
          combine(scan.kernel("combine", planes, static_cast<int>(shares))
                      .over(pixel_items(problem.scan.detectors), {8, 32})) {}

    [[nodiscard]] Step over_tiles(const Kernel& kernel, const Range& group) const {
        return kernel.over({columns * group.extent[0], rows * group.extent[1], shares}, group);
    }

    std::size_t side;
    std::size_t columns;  // of tiles
    std::size_t rows;
    std::vector<View> views;
    std::size_t shares;
    DeviceScan scan;
    Buffer<float> planes;
    Step combine;
};

Prepare<Problem> symmetric(Filter filter, double cpu_ns) {
    return [=](const Problem& problem, StageContext& stage) {
        skip_if_slow(problem, stage, cpu_ns);
        stage.define("BUNDLE", bundle_size(problem.scan));
        const Range tile(pixel_group.extent[0], pixel_group.extent[1] * stage.param("PIXELS"));
        const SymmetricScan shared(problem, stage, filter, tile);
        return shared.scan.filter_then(
            {shared.over_tiles(shared.scan.kernel("backproject", shared.planes), pixel_group),
             shared.combine});
    };
}

Step prepare_cpu_vectors(const Problem& problem, StageContext& stage) {
    stage.define("BUNDLE", bundle_size(problem.scan));
    const std::size_t tile = stage.param("TILE");
    const SymmetricScan shared(problem, stage, blocked_filter, {tile, tile});
    // No pixel of any tile projects further than this from the axis.
    const std::size_t reach = (problem.scan.middle() + tile) * 3 / 2 + 2;
    const auto table = stage.scratch<std::array<float, 4>>(shared.views.size() * 2 * reach *
                                                           bundle_size(problem.scan));
    const auto kernel = [&](const std::string& name) {
        return shared.scan.kernel(name, shared.planes, table, static_cast<int>(reach));
    };
    return shared.scan.filter_then({kernel("tabulate").over(shared.views.size(), 1),
                                    shared.over_tiles(kernel("backproject"), 1), shared.combine});
}

Axis pixels_axis(std::int64_t on_gpu, std::int64_t on_cpu) {
    return {"PIXELS", {4, 8}, on_gpu, on_cpu};
}

// The default keeps the windows within 32 KiB, the least local memory that OpenCL allows.
const Axis chunk_axis{"CHUNK", {4, 8, 12, 16}, 12, 12};
const Axis groups_axis{"GROUPS", {4, 8, 16}, 8, 8};

}  // namespace

Ladder<Problem> make_ladder() {
    Ladder<Problem> ladder;
    ladder.add({.kernel = "00_naive.cl",
                .idea = "A work-item for each filtered sample, then one for each pixel",
                .prepare = direct(plain_filter, 90)});
    ladder.add({.kernel = "01_angle_table.cl",
                .parent = "00_naive",
                .idea = "Look up each angle's sine and cosine",
                .prepare = direct(plain_filter, 7)});
    ladder.add({.kernel = "02_blocked_filter.cl",
                .parent = "01_angle_table",
                .idea = "Filter a block of samples and rows in registers",
                .prepare = direct(blocked_filter, 5)});
    ladder.add({.kernel = "03_several_pixels.cl",
                .parent = "02_blocked_filter",
                .idea = "Several pixels an item share each angle's set-up",
                .axes = {pixels_axis(8, 8)},
                .prepare = direct(blocked_filter, 4.5, true)});
    ladder.add({.kernel = "04_texture.cl",
                .parent = "03_several_pixels",
                .idea = "Let the texture unit interpolate",
                .axes = {pixels_axis(8, 4)},
                .needs = {.images = true},
                // Weights come in steps of 1/256, and neighbours differ by up to twice their size.
                .approximate = 10,
                .prepare = prepare_texture});
    ladder.add({.kernel = "05_local_tiles.cl",
                .parent = "03_several_pixels",
                .idea = "Keep the samples that a tile needs in local memory, as value and slope",
                .axes = {pixels_axis(8, 8), chunk_axis},
                .prepare = prepare_local_tiles});
    ladder.add({.kernel = "06_symmetry.cl",
                .parent = "05_local_tiles",
                .idea = "Four symmetric angles share one position",
                .axes = {pixels_axis(8, 8), chunk_axis, groups_axis},
                .prepare = symmetric(blocked_filter, 1)});
    ladder.add({.kernel = "07_pixel_quads.cl",
                .parent = "06_symmetry",
                .idea = "Two by two pixels share four samples",
                .axes = {pixels_axis(8, 8), chunk_axis, groups_axis},
                .prepare = symmetric(quicker_filter, 1.2)});
    ladder.add(
        {.kernel = "08_cpu_vectors.cl",
         .parent = "06_symmetry",
         .idea = "One eight-wide multiply-add a position, with no barriers",
         .axes = {{"TILE", {16, 32, 64}, 32, 32}, {"CHUNK", {8, 16, 32, 64}, 16, 16}, groups_axis},
         .needs = {.cpu_vectors = true},
         .prepare = prepare_cpu_vectors});
    ladder.best = [](const Problem&, const DeviceInfo& device) {
        return device.is_cpu() ? "08_cpu_vectors" : "07_pixel_quads";
    };
    return ladder;
}

}  // namespace bemap::fbp
