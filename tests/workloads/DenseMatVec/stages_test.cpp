#include "tests/support/stages.hpp"

#include <algorithm>

#include "workloads/DenseMatVec/problem.hpp"

namespace bemap::matvec {
namespace {

// Every problem here is planned as one of a few shapes, so that few programs have to be built.
constexpr Extent square{16384, 16384};

Problem planned_as(Extent planned, Problem problem) {
    problem.planned = planned;
    return problem;
}

class MatVecStages : public testing::TestWithParam<bool> {};

TEST_P(MatVecStages, AreExactOnIntegersAtAwkwardShapes) {
    for (const Extent extent :
         {Extent{1, 1}, {1, 777}, {777, 1}, {2, 3}, {64, 64}, {257, 129}, {1031, 7}, {5, 8191}}) {
        SCOPED_TRACE(fmt::format("{} x {}", extent.rows, extent.columns));
        test::expect_all_stages_right(
            "matvec", planned_as(square, integer_problem(extent, Storage::f32, GetParam())));
    }
}

Problem of_tenths(Problem problem) {
    problem.exact = false;
    std::ranges::fill(problem.matrix.elements.as<float>(), 0.1F);
    std::ranges::fill(problem.x, 1.0F);
    return problem;
}

TEST_P(MatVecStages, DoNotDriftOnLongSumsOfOneSign) {
    constexpr std::size_t terms = 1'000'003;
    const Extent extent = GetParam() ? Extent{terms, 2} : Extent{2, terms};
    const Outputs outputs = test::expect_all_stages_right(
        "matvec", planned_as(square, of_tenths(integer_problem(extent, Storage::f32, GetParam()))));
    EXPECT_NEAR(outputs.at(0).as<float>()[1], 100'000.3, 1);
}

TEST_P(MatVecStages, AreRightInTheKernelsForShortRows) {
    const auto expect_right = [](const Problem& problem) {
        const Problem planned = planned_as({mebibyte, problem.matrix.columns}, problem);
        test::expect_stage_right("matvec", "09_flat_stream", planned);
        test::expect_stage_right("matvec", "best", planned);
    };
    for (const std::size_t rows : {1, 17, 20'011}) {
        SCOPED_TRACE(rows);
        expect_right(integer_problem({rows, 3}, Storage::f32, GetParam()));
        expect_right(integer_problem({rows, 37}, Storage::u8, GetParam()));
    }
    expect_right(of_tenths(integer_problem({1'000'003, 3}, Storage::f32, GetParam())));
}

TEST_P(MatVecStages, SkipThePaddingOfTheMatrix) {
    Problem problem = planned_as(square, integer_problem({9, 1027}, Storage::f32, GetParam()));
    problem.matrix = store({9, 1027, 1056}, problem.matrix.elements.as<float>());
    test::expect_all_stages_right("matvec", problem);
}

TEST_P(MatVecStages, ReadHalvesAndCodes) {
    const bool transposed = GetParam();
    for (const char* storage : {"f16", "u8"}) {
        Request request{.options = {{"rows", "75"}, {"columns", "531"}, {"storage", storage}}};
        if (transposed) {
            request.options.add("transpose", "");
        }
        const AnyProblem problem = test::make_problem("matvec", request);
        for (const char* stage : {"01_diagonals", "07_split_sums", "best"}) {
            test::expect_stage_right("matvec", stage, problem);
        }
    }
}

TEST_P(MatVecStages, AreExactUnderTheTilingsOfSkinnyMatrices) {
    for (const Extent planned : {Extent{32 * mebibyte, 3}, {3, 32 * mebibyte + 2}}) {
        for (const Extent extent : {Extent{20'011, 3}, {3, 20'011}, {101, 103}}) {
            test::expect_stage_right(
                "matvec", "07_split_sums",
                planned_as(planned, integer_problem(extent, Storage::f32, GetParam())));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Both, MatVecStages, testing::Bool(),
                         [](const auto& test) { return test.param ? "Transposed" : "Plain"; });

TEST(MatVecOnGpu, TakesAMatrixOverFourGibibytes) {
    const DeviceInfo& device = test::device().info();
    if (device.is_cpu() || device.max_allocation < 5 * gibibyte) {
        GTEST_SKIP() << "needs a GPU with room for it";
    }
    Problem problem = integer_problem({33'001, 33'001}, Storage::f32, false);
    for (const bool transposed : {false, true}) {
        problem.transposed = transposed;
        test::expect_stage_right("matvec", "best", problem);
    }
}

}  // namespace
}  // namespace bemap::matvec
