#pragma once

#include "common/parallel/sort.hpp"
#include "workloads/DBSCAN/cell_shape.hpp"
#include "workloads/DBSCAN/device_points.hpp"

namespace bemap::dbscan {

/// Orders points by cell, with the kernels of sorting.h. Its steps refer to it, so it stays put.
class CellSorter {
public:
    CellSorter(const Problem& problem, StageContext& stage, const DevicePoints& points);
    CellSorter(const CellSorter&) = delete;
    CellSorter& operator=(const CellSorter&) = delete;

    /// Beyond three dimensions, sort() chooses its axes.
    [[nodiscard]] const CellShape& shape() const { return shape_; }
    /// The keys, and each sorted point's place in the input.
    [[nodiscard]] const parallel::Pairs<std::uint32_t>& sorted() const { return sorted_; }
    /// Free for other uses once the points are sorted.
    [[nodiscard]] const parallel::Pairs<std::uint32_t>& spare() const { return spare_; }

    void sort();

    /// After sort(): an estimate of how many points the average point's cell holds.
    [[nodiscard]] double crowding();

    /// A step for after sort(), which also orders the points of each cell along a Z curve. The
    /// stage's kernels must include boxes.h.
    [[nodiscard]] Step refine(StageContext& stage);

private:
    /// With the grid as it is, and then with each further axis; see sample_cells.
    [[nodiscard]] std::vector<double> mean_cell_sizes(std::uint32_t more_axes);
    void order_axes_by_width();
    void sort_by_cell(std::uint32_t keep_order);

    Device& device_;
    DevicePoints points_;
    CellShape shape_;
    std::uint32_t more_axes_;  // that the grid can have beyond the usual
    std::uint32_t samples_;
    parallel::Pairs<std::uint32_t> sorted_;
    parallel::Pairs<std::uint32_t> spare_;
    Buffer<float> cell_sizes_;
    Buffer<double> lowest_;
    Buffer<double> highest_;
    Step find_extent_;  // only beyond three dimensions
    Kernel make_keys_;
    Kernel sample_cells_;
    parallel::Sorting<std::uint32_t> sort_keys_;
};

}  // namespace bemap::dbscan
