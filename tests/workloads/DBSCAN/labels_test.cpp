#include <algorithm>
#include <cmath>
#include <numbers>

#include "harness/measure/prepared_stage.hpp"
#include "tests/support/stages.hpp"
#include "workloads/DBSCAN/cell_sorter.hpp"
#include "workloads/DBSCAN/problem.hpp"

namespace bemap::dbscan {
namespace {

using Labels = std::vector<std::int32_t>;
using Coordinate = std::function<double(std::size_t point, std::size_t axis)>;

Labels labels_of(const Outputs& outputs) {
    const auto labels = outputs.at(0).as<std::int32_t>();
    return {labels.begin(), labels.end()};
}

/// Checked against the reference on the way. Few points have another best stage on a GPU, so the
/// one for many points must agree.
Labels best_labels(const Problem& problem) {
    if (!test::device().info().is_cpu()) {
        test::expect_stage_right("dbscan", "08_box_tree", problem);
    }
    return labels_of(test::expect_stage_right("dbscan", "best", problem));
}

std::vector<std::size_t> neighbours_of(const Problem& problem, std::size_t i) {
    std::vector<std::size_t> found;
    for (std::size_t j = 0; j < problem.count(); ++j) {
        double sum = 0;
        for (std::size_t axis = 0; axis < problem.dimensions; ++axis) {
            const double difference = problem.coordinate(i, axis) - problem.coordinate(j, axis);
            const volatile double square = difference * difference;  // never fused with the sum
            sum += square;
        }
        if (sum <= problem.eps * problem.eps) {
            found.push_back(j);
        }
    }
    return found;
}

/// The textbook algorithm: grows a cluster from each core point that has none yet.
Labels all_pairs_labels(const Problem& problem) {
    Labels labels(problem.count(), -1);
    std::int32_t next = 0;
    for (std::size_t seed = 0; seed < labels.size(); ++seed) {
        if (labels[seed] >= 0 || neighbours_of(problem, seed).size() < problem.min_points) {
            continue;
        }
        labels[seed] = next;
        for (std::vector<std::size_t> open = {seed}; !open.empty();) {
            const std::vector<std::size_t> near = neighbours_of(problem, open.back());
            open.pop_back();
            for (const std::size_t j : near) {
                if (near.size() >= problem.min_points && labels[j] < 0) {
                    labels[j] = next;
                    open.push_back(j);
                }
            }
        }
        ++next;
    }
    return labels;
}

Problem points(std::size_t count, std::size_t dimensions, double eps, std::size_t min_points,
               const Coordinate& coordinate) {
    Array<double> values(count * dimensions);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = coordinate(i / dimensions, i % dimensions);
    }
    return problem_of(values, dimensions, eps, min_points);
}

/// Clumps of many widths around the origin. Even seeds put them on a lattice, which gives
/// duplicates and distances of exactly eps; every third crowds half the points into one clump.
Problem random_set(std::size_t dimensions, std::uint64_t seed) {
    const std::size_t count = 100 + random_bits(seed, 0) % 300;
    const bool crowded = seed % 3 == 0;
    const std::size_t min_points = 1 + random_bits(seed, 1) % (seed % 9 == 0 ? count / 2 : 12);
    const double shrink = 1 / std::sqrt(dimensions);
    return points(count, dimensions, 1, min_points, [&](std::size_t point, std::size_t axis) {
        const bool in_crowd = crowded && point % 2 == 0;
        const std::uint64_t clump = random_bits(seed, 2 + point) % 8;
        const double centre = random_uniform(seed + 100, clump * dimensions + axis, -6, 6);
        const double offset = random_uniform(seed + 200, point * dimensions + axis, -1, 1);
        const double x = in_crowd ? 0.5 + 0.45 * offset
                                  : (centre + offset * 0.6 * static_cast<double>(clump)) * shrink;
        return seed % 2 == 0 ? std::round(4 * x) / 4 : static_cast<float>(x);
    });
}

TEST(Dbscan, RandomSetsInOneToEightDimensionsMatchAllPairs) {
    for (std::size_t dimensions = 1; dimensions <= 8; ++dimensions) {
        std::int32_t highest_label = -1;
        for (std::uint64_t seed = 1; seed <= 9; ++seed) {
            const Problem problem = random_set(dimensions, seed);
            const Labels expected = all_pairs_labels(problem);
            ASSERT_EQ(best_labels(problem), expected) << dimensions << "-D, seed " << seed;
            highest_label = std::max(highest_label, std::ranges::max(expected));
        }
        EXPECT_GE(highest_label, 1);
    }
}

TEST(Dbscan, EveryStageMatchesAllPairsOnSeveralTiles) {
    const Problem problem = std::any_cast<Problem>(test::make_problem(
        "dbscan", {.options = {{"points", "2311"}, {"distribution", "uniform"}}}));
    EXPECT_EQ(labels_of(test::expect_all_stages_right("dbscan", problem)),
              all_pairs_labels(problem));
}

TEST(Dbscan, TheGridTakesMoreAxesOnlyWhereTheyPartThePoints) {
    const auto axes_for = [](std::size_t dimensions, std::size_t spread_axes, double side) {
        const Problem problem =
            points(60'000, dimensions, 1, 4, [&](std::size_t i, std::size_t axis) {
                const double x = random_uniform(axis, i, -side / 2, side / 2);
                return axis + spread_axes < dimensions ? 0 : static_cast<float>(x);
            });
        test::expect_stage_right("dbscan", "08_box_tree", problem);
        const AnyWorkload& workload = find_workload("dbscan");
        const Recipe recipe =
            recipe_of(workload, workload.stage("08_box_tree"), test::device().info());
        StageContext stage(test::device(), recipe.source, recipe.params);
        stage.define("CROWDED", 0);
        CellSorter sorter(problem, stage, DevicePoints(problem, stage));
        sorter.sort();
        return sorter.shape().axes;
    };
    EXPECT_EQ(axes_for(8, 3, 8), 3);
    EXPECT_EQ(axes_for(8, 8, 1000), 3);
    EXPECT_EQ(axes_for(4, 4, 8), 4);
    EXPECT_EQ(axes_for(8, 5, 6), 5);
    EXPECT_EQ(axes_for(6, 6, 4), 6);
}

TEST(Dbscan, ProbesHoldWhatTheyAreFor) {
    const std::vector<Problem> all = probes(random_set(2, 1));
    EXPECT_EQ(all_pairs_labels(all[1]),
              (Labels{0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2, -1, 3, 3, 3, 3, 4, 4, 4, 4, -1, -1, -1}));
    EXPECT_EQ(all_pairs_labels(all[2]),
              (Labels{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1}));
}

TEST(Dbscan, ValuesThatNeedDoublePrecisionMatchAllPairs) {
    const auto expect_match = [](double origin, double step, double eps) {
        const Problem problem = points(300, 2, eps, 4, [&](std::size_t point, std::size_t axis) {
            return origin + step * static_cast<double>(random_bits(axis, point) % 40);
        });
        ASSERT_TRUE(problem.needs_double());
        EXPECT_EQ(best_labels(problem), all_pairs_labels(problem)) << origin << ", eps " << eps;
    };
    expect_match(0, 0.1, 0.5);             // 3-4-5 triangles, which rounding decides
    expect_match(5'270'000, 0.01, 0.021);  // map coordinates that are all one float
    expect_match(1.7e18, 256, 512);        // Unix times in nanoseconds
    expect_match(-0x1p32 - 65'556, 1, 2);  // across the grid's period
    expect_match(0, 1e-162, 1e-200);       // squares that vanish
    expect_match(-1e300, 1e299, 1e200);    // and that overflow
    expect_match(1e150, 1e140, 2e140);
}

TEST(Dbscan, FloatsAtTheEndsOfTheirRangeMatchAllPairs) {
    for (const double step : {0x1p-140, 0x1p-70, 0x1p-46, 0x1p48, 0x1p64, 0x1p120}) {
        const Problem problem = points(300, 2, 2 * step, 4, [&](std::size_t i, std::size_t axis) {
            return step * static_cast<double>(random_bits(axis, i) % 40);
        });
        ASSERT_FALSE(problem.needs_double());
        EXPECT_EQ(best_labels(problem), all_pairs_labels(problem)) << step;
    }
}

// So many that testing all pairs would outlast the time limit, in a stage or in the reference.
constexpr std::size_t many = 1'000'000;

float unit_random(std::size_t point, std::size_t axis) {
    return static_cast<float>(random_uniform(axis, point));
}

TEST(DbscanHardInput, CopiesOfOnePoint) {
    const auto copies = [](std::size_t min_points) {
        return points(many, 2, 1, min_points, [](auto, auto) { return 3.5; });
    };
    EXPECT_TRUE(labels_of(test::expect_all_stages_right("dbscan", copies(many))) ==
                Labels(many, 0));
    EXPECT_TRUE(best_labels(copies(many + 1)) == Labels(many, -1));
}

TEST(DbscanHardInput, TwoDiscsJustOverEpsApartOnADiagonal) {
    const Labels labels =
        best_labels(points(many / 2, 2, 1, 10, [](std::size_t i, std::size_t axis) {
            const double centre = i % 2 == 0 ? 0 : 1.10001 / std::numbers::sqrt2;
            const double angle = 2 * std::numbers::pi * unit_random(i, 0);
            const double radius = 0.05 * std::sqrt(unit_random(i, 1));
            return static_cast<float>(centre +
                                      radius * (axis == 0 ? std::cos(angle) : std::sin(angle)));
        }));
    EXPECT_EQ(std::ranges::count(labels, 0), many / 4);
    EXPECT_EQ(std::ranges::count(labels, 1), many / 4);
}

TEST(DbscanHardInput, AnEpsThatCoversEverything) {
    EXPECT_TRUE(best_labels(points(many, 2, 1e9, 10, unit_random)) == Labels(many, 0));
}

TEST(DbscanHardInput, AShuffledLineAndOnePointAt1e30) {
    Labels expected(many, 0);
    expected[0] = -1;
    EXPECT_TRUE(best_labels(points(many, 2, 1.5, 3, [](std::size_t point, std::size_t) {
                    return point == 0 ? 1e30F : static_cast<float>(point * 7919 % many);
                })) == expected);
}

TEST(Dbscan, TakesAtMostAHundredBytesAPoint) {
    // The most there can be: three doubles, and a count that has just doubled the keys.
    constexpr std::size_t count = (1 << 24) / 28 + 1;
    ASSERT_GT(cell_shape(count, 3, 1).keys(), cell_shape(count - 1, 3, 1).keys());
    const AnyWorkload& workload = find_workload("dbscan");
    const Case spread{points(count, 3, 1e-9, 5, [](std::size_t point, std::size_t axis) {
        return random_uniform(axis, point, -1e30, 1e30);
    })};
    Device& device = test::device();
    StageResult result;
    PreparedStage(device, recipe_of(workload, workload.stage("08_box_tree"), device.info()), spread)
        .describe(result);
    EXPECT_GT(result.device_memory, 28 * count);
    EXPECT_LE(result.device_memory, 100 * count);
}

/// The side of the largest cube of cells in which no two share a key.
std::int64_t side_without_shared_keys(const CellShape& shape) {
    for (std::int64_t side = 1, nearest = shape.key_mask;; ++side) {
        const std::int64_t depth = shape.axes == 3 ? side : 0;
        const auto look = [&](std::int64_t y, std::int64_t z) {
            const std::int64_t key = (y * shape.stride[1] + z * shape.stride[2]) & shape.key_mask;
            nearest = std::min({nearest, key, shape.key_mask - key + 1});
        };
        for (std::int64_t other = -depth; other <= depth; ++other) {
            look(side, other);
            look(depth == 0 ? side : other, depth);
        }
        if (nearest <= side) {
            return side;
        }
    }
}

TEST(DbscanCells, ThatShareAKeyLieFarApartForEveryCountOfPoints) {
    for (std::size_t count = 64; count <= max_points; count *= 2) {
        for (const std::size_t dimensions : {2, 3}) {
            const CellShape shape = cell_shape(count, dimensions, 1);
            const double ideal = std::pow(shape.keys(), 1.0 / static_cast<double>(dimensions));
            EXPECT_GE(side_without_shared_keys(shape), ideal / 4) << count << ", " << dimensions;
        }
    }
}

TEST(DbscanCells, CanHaveSixAxesForAllButAFewPoints) {
    for (std::size_t count = 16'384; count <= max_points; count *= 2) {
        EXPECT_EQ(cell_shape(count, 8, 1).axes, 6) << count;
    }
    // 729 cells around a point, in 4096 keys, would share some.
    EXPECT_LT(cell_shape(10, 8, 1).axes, 6);
    EXPECT_GE(cell_shape(10, 8, 1).axes, usual_axes);
}

}  // namespace
}  // namespace bemap::dbscan
