#include "workloads/DBSCAN/cell_sorter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "common/parallel/reduce.hpp"

namespace bemap::dbscan {
namespace {

parallel::Pairs<std::uint32_t> scratch_pairs(StageContext& stage, std::size_t count) {
    return {stage.scratch<std::uint32_t>(count), stage.scratch<std::uint32_t>(count)};
}

/// The work of a search, in distance tests, for a grid with so many axes beyond the usual.
double search_cost(const DeviceInfo& device, std::size_t more_axes, double points_a_cell) {
    // On a CPU, looking up a row also costs a mispredicted branch.
    const double tests_a_row = device.is_cpu() ? 18 : 5;
    return tests_a_row * std::pow(3, more_axes) + 3 * points_a_cell;
}

}  // namespace

CellSorter::CellSorter(const Problem& problem, StageContext& stage, const DevicePoints& points)
    : device_(stage.device()),
      points_(points),
      shape_(cell_shape(problem.count(), problem.dimensions, problem.eps)),
      more_axes_(shape_.axes - std::min(shape_.axes, usual_axes)),
      samples_(std::clamp(points.rules.count / 64, std::min(points.rules.count, 64U), 1024U)),
      sorted_(scratch_pairs(stage, problem.count())),
      spare_(scratch_pairs(stage, problem.count())),
      cell_sizes_(stage.scratch<float>(std::size_t{samples_} * (1 + more_axes_))),
      lowest_(stage.scratch<double>(problem.dimensions)),
      highest_(stage.scratch<double>(problem.dimensions)),
      make_keys_(stage.kernel("make_keys")),
      sample_cells_(stage.kernel("sample_cells")),
      sort_keys_(parallel::sort_into(stage, sorted_, std::bit_width(shape_.key_mask), spare_)) {
    if (problem.dimensions > usual_axes) {
        const auto find = [&](parallel::Operation operation, const Buffer<double>& result) {
            const parallel::Reduction how{.operation = operation, .columns = problem.dimensions};
            return problem.needs_double()
                       ? parallel::reduce(stage, Buffer<double>{points.coordinates}, result, how)
                       : parallel::reduce(stage, Buffer<float>{points.coordinates}, result, how);
        };
        find_extent_ = sequence(
            {find(parallel::Operation::min, lowest_), find(parallel::Operation::max, highest_)});
    }
}

void CellSorter::sort() {
    if (!find_extent_) {
        return sort_by_cell(0);
    }
    order_axes_by_width();
    shape_.axes = usual_axes;
    sort_by_cell(0);
    const std::vector<double> sizes = mean_cell_sizes(more_axes_);
    const auto cost = [&](std::size_t more) {
        return search_cost(device_.info(), more, sizes[more]);
    };
    std::uint32_t cheapest = 0;
    for (std::uint32_t more = 1; more <= more_axes_; ++more) {
        if (cost(more) < cost(cheapest)) {
            cheapest = more;
        }
    }
    if (cheapest > 0) {
        shape_.axes += cheapest;
        sort_by_cell(0);
    }
}

double CellSorter::crowding() {
    return mean_cell_sizes(0)[0];
}

Step CellSorter::refine(StageContext& stage) {
    // The sort is stable, so sorting by the least significant part first orders by all three.
    return [this, make_curve_keys = stage.kernel("make_curve_keys"),
            sort_half = parallel::sort(stage, sorted_, 32, spare_)] {
        for (const std::uint32_t high_half : {0, 1}) {
            make_curve_keys
                .with(points_.rules, shape_, points_.coordinates, lowest_, highest_, high_half,
                      sorted_.keys, sorted_.values)
                .launch(points_.rules.count, points_.group);
            sort_half();
        }
        sort_by_cell(1);
    };
}

std::vector<double> CellSorter::mean_cell_sizes(std::uint32_t more_axes) {
    sample_cells_
        .with(points_.rules, shape_, points_.coordinates, sorted_.keys, sorted_.values, samples_,
              more_axes, cell_sizes_)
        .launch(samples_, points_.group);
    std::vector<double> means(1 + more_axes);
    std::vector<float> sizes(samples_ * means.size());
    device_.read(cell_sizes_, sizes);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        means[i % means.size()] += static_cast<double>(sizes[i]) / samples_;
    }
    return means;
}

void CellSorter::order_axes_by_width() {
    find_extent_();
    const std::vector<double> low = device_.download(lowest_);
    const std::vector<double> high = device_.download(highest_);
    std::vector<std::uint32_t> axes(low.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::ranges::stable_sort(axes, {}, [&](std::uint32_t axis) { return low[axis] - high[axis]; });
    std::copy_n(axes.begin(), usual_axes + more_axes_, shape_.axis.begin());
}

void CellSorter::sort_by_cell(std::uint32_t keep_order) {
    const auto& [keys, order] = sort_keys_.input;
    make_keys_
        .with(points_.rules, shape_, points_.coordinates, keep_order, sorted_.values, keys, order)
        .launch(points_.rules.count, points_.group);
    sort_keys_.step();
}

}  // namespace bemap::dbscan
