#include "workloads/DBSCAN/all_pairs.hpp"

#include <cmath>

#include "workloads/DBSCAN/device_points.hpp"

namespace bemap::dbscan {
namespace {

/// Mirrors the tasks of all_pairs.h.
enum class Task : std::uint32_t { count, link, border };

void skip_if_many(const Problem& problem, const Device& device) {
    const double longer_tests = std::max(static_cast<double>(problem.dimensions) / 3, 1.0);
    const auto most = static_cast<std::size_t>(std::sqrt(pair_limit(device.info()) / longer_tests));
    if (problem.count() > most) {
        throw unsupported("quadratic: takes at most {} points on this device", most);
    }
}

}  // namespace

Step prepare_all_pairs(const Problem& problem, StageContext& stage) {
    Device& device = stage.device();
    skip_if_many(problem, device);
    const DevicePoints points(problem, stage);
    const std::uint32_t count = points.rules.count;
    const auto parents = stage.scratch<std::uint32_t>(count);
    const auto roots = stage.scratch<std::uint32_t>(count);
    const auto changed = stage.scratch<std::uint32_t>(1);
    const BitRanks marks(stage, count);
    const auto visit_pairs = [&](Task task) {
        return points.for_each(stage.kernel("visit_pairs", points.rules, points.coordinates,
                                            parents, roots, changed, task));
    };

    const Step pass = sequence(
        {visit_pairs(Task::link), points.for_each(stage.kernel("flatten", count, parents))});
    const Step link = [&device, changed, pass] {
        do {
            device.fill(changed, std::byte{0});
            pass();
        } while (device.read_one(changed) != 0);
    };
    // A root is the lowest point of its set, so here it is its cluster's first point too.
    const Step label = sequence({
        [&device, marks] { device.fill(marks.words, {}); },
        number_clusters(stage, points, parents, parents, marks),
        visit_pairs(Task::border),
        points.for_each(stage.kernel("write_labels", count, parents, roots, marks.words,
                                     marks.ranks, points.labels)),
    });
    return sequence({stage.phase("count", visit_pairs(Task::count)), stage.phase("link", link),
                     stage.phase("label", label)});
}

Step prepare_group_a_point(const Problem& problem, StageContext& stage) {
    skip_if_many(problem, stage.device());
    const DevicePoints points(problem, stage);
    const auto parents = stage.scratch<std::uint32_t>(problem.count());
    const BitRanks marks(stage, problem.count());
    const auto search = [&](const char* name, const auto&... more) {
        return stage.kernel(name, points.rules, points.coordinates, parents, more...)
            .over(problem.count() * points.group, points.group);
    };
    return sequence({
        stage.phase("count", search("find_cores", marks.words)),
        stage.phase("link", search("link_cores")),
        stage.phase("label",
                    sequence({number_clusters(stage, points, parents, parents, marks),
                              search("write_labels", marks.words, marks.ranks, points.labels)})),
    });
}

}  // namespace bemap::dbscan
