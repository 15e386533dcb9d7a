#include "workloads/DBSCAN/grid.hpp"

#include <algorithm>
#include <memory>

#include "common/parallel/scan.hpp"
#include "workloads/DBSCAN/cell_sorter.hpp"

namespace bemap::dbscan {
namespace {

// From this many points in the average point's cell on, the tree saves more than it costs.
constexpr double crowded_cell = 256;
constexpr std::size_t box_branches = 8;   // as in boxes.h
constexpr std::size_t largest_batch = 4;  // as in 06_float_filter.cl

/// The steps that follow the sort.
struct Phases {
    Step index, count, link, label;
};

/// A stage's buffers, and the steps over them. A part that the stage lacks gets one element.
/// The steps refer to it, so it must outlive them.
class Grid {
public:
    Grid(const Problem& problem, StageContext& stage, GridParts parts)
        : stage_(stage),
          parts_(parts),
          points_(problem, stage),
          count_(points_.rules.count),
          sorter_(problem, stage, points_),
          sorted_points_(stage.scratch<std::byte>((count_ + largest_batch) * points_.point_bytes)),
          cell_words_(stage.scratch<std::uint64_t>(
              size_with(GridParts::directory, sorter_.shape().keys() / 32))),
          cell_starts_(stage.scratch<std::uint32_t>(size_with(GridParts::directory, count_ + 1))),
          boxes_(stage.scratch<std::byte>(
              size_with(GridParts::boxes, ceil_div(count_, box_branches - 1)) * 2 *
              points_.point_bytes)),
          parents_(sorter_.spare().keys),
          strands_(sorter_.spare().values),
          firsts_(stage.scratch<std::uint32_t>(count_)),
          marks_(stage, count_) {}

    CellSorter& sorter() { return sorter_; }

    [[nodiscard]] Phases phases() const {
        return {index(), search("find_cores", parents_, firsts_, marks_.words), link(), label()};
    }

    [[nodiscard]] Step build_boxes() const {
        std::vector<Step> levels;
        for (std::size_t boxes = count_ / box_branches; boxes > 0; boxes /= box_branches) {
            const auto level = static_cast<std::uint32_t>(levels.size() + 1);
            levels.push_back(stage_.kernel("build_boxes", count_, sorted_points_, level, boxes_)
                                 .over(boxes, points_.group));
        }
        return sequence(std::move(levels));
    }

private:
    [[nodiscard]] std::size_t size_with(GridParts part, std::size_t size) const {
        return parts_ >= part ? size : 1;
    }

    template <class... Args>
    [[nodiscard]] Step for_each(const std::string& name, const Args&... arguments) const {
        return points_.for_each(stage_.kernel(name, arguments...));
    }

    /// A kernel whose parameters start with GRID_PARAMETERS.
    template <class... Args>
    [[nodiscard]] Step search(const std::string& name, const Args&... arguments) const {
        return [this, kernel = stage_.kernel(name), arguments...] {
            kernel
                .with(points_.rules, sorter_.shape(), sorted_points_, sorter_.sorted().keys,
                      cell_words_, cell_starts_, strands_, boxes_, arguments...)
                .launch(count_, points_.group);
        };
    }

    [[nodiscard]] Step index() const {
        const auto& [keys, order] = sorter_.sorted();
        std::vector<Step> steps = {
            for_each("gather_points", points_.rules, points_.coordinates, order, sorted_points_)};
        if (parts_ >= GridParts::directory) {
            steps.emplace_back(
                [&device = stage_.device(), all = cell_words_] { device.fill(all, {}); });
            steps.push_back(for_each("mark_cells", count_, keys, cell_words_, cell_starts_));
            steps.push_back(for_each("list_cells", count_, keys, cell_words_, cell_starts_));
        }
        return sequence(std::move(steps));
    }

    [[nodiscard]] Step link() const {
        std::vector<Step> steps;
        if (parts_ >= GridParts::strands) {
            steps = {for_each("cut_strands", points_.rules, sorted_points_, sorter_.sorted().keys,
                              parents_, strands_),
                     parallel::scan(stage_, strands_, strands_,
                                    {.operation = parallel::Operation::max, .inclusive = true})};
        }
        steps.push_back(search("link_cores", parents_));
        return sequence(std::move(steps));
    }

    [[nodiscard]] Step label() const {
        const auto& order = sorter_.sorted().values;
        return sequence({
            search("find_first_points", parents_, order, firsts_),
            number_clusters(stage_, points_, parents_, firsts_, marks_),
            search("write_labels", parents_, order, firsts_, marks_.words, marks_.ranks,
                   points_.labels),
        });
    }

    StageContext& stage_;
    GridParts parts_;
    DevicePoints points_;
    std::uint32_t count_;
    CellSorter sorter_;
    Memory sorted_points_;
    Buffer<std::uint64_t> cell_words_;
    Buffer<std::uint32_t> cell_starts_;
    Memory boxes_;
    Buffer<std::uint32_t> parents_;
    Buffer<std::uint32_t> strands_;
    Buffer<std::uint32_t> firsts_;
    BitRanks marks_;
};

Step whole_step(StageContext& stage, Step sort, const Phases& phases) {
    return sequence({stage.phase("sort", std::move(sort)), stage.phase("index", phases.index),
                     stage.phase("count", phases.count), stage.phase("link", phases.link),
                     stage.phase("label", phases.label)});
}

/// Sorts the points once to see, unless they are too few to matter. The step sorts them again.
void skip_if_crowded(CellSorter& sorter, std::size_t points, const DeviceInfo& device) {
    constexpr double cells_searched = 4;
    const auto count = static_cast<double>(points);
    const double most = std::max(crowded_cell, pair_limit(device) / (cells_searched * count));
    if (count > most) {
        sorter.sort();
        if (const double crowding = sorter.crowding(); crowding > most) {
            throw unsupported("quadratic in crowded cells, and these hold about {:.0f} points",
                              crowding);
        }
    }
}

Step without_boxes(const Problem& problem, StageContext& stage, GridParts parts) {
    const auto grid = std::make_shared<Grid>(problem, stage, parts);
    skip_if_crowded(grid->sorter(), problem.count(), stage.device().info());
    return whole_step(
        stage, [grid] { grid->sorter().sort(); }, grid->phases());
}

/// Each run looks at the sorted points and then takes one of the kernel file's two builds.
Step with_boxes(const Problem& problem, StageContext& stage) {
    stage.define("CROWDED", 0);
    const auto grid = std::make_shared<Grid>(problem, stage, GridParts::boxes);
    const Phases plain = grid->phases();
    stage.define("CROWDED", 1);
    Phases boxed = grid->phases();
    boxed.index = sequence({plain.index, grid->build_boxes()});

    // A few points count as crowded sooner, so that probes reach the tree.
    const double limit = std::min(crowded_cell, static_cast<double>(problem.count()) / 4);
    const auto crowded = std::make_shared<bool>();
    const Step sort = [grid, crowded, limit, refine = grid->sorter().refine(stage)] {
        grid->sorter().sort();
        *crowded = grid->sorter().crowding() > limit;
        if (*crowded) {
            refine();
        }
    };
    const auto either = [&](Step Phases::*phase) -> Step {
        return [crowded, yes = boxed.*phase, no = plain.*phase] { (*crowded ? yes : no)(); };
    };
    return whole_step(stage, sort,
                      {either(&Phases::index), either(&Phases::count), either(&Phases::link),
                       either(&Phases::label)});
}

}  // namespace

Prepare<Problem> prepare_grid(GridParts parts) {
    return [parts](const Problem& problem, StageContext& stage) {
        return parts == GridParts::boxes ? with_boxes(problem, stage)
                                         : without_boxes(problem, stage, parts);
    };
}

}  // namespace bemap::dbscan
