#include "workloads/DenseMatVec/storage.hpp"

#include <cmath>

#include "tests/support/support.hpp"
#include "workloads/DenseMatVec/layouts.hpp"

namespace bemap::matvec {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

StoredMatrix stored_row(const std::vector<float>& values, Storage storage) {
    return store({1, values.size(), values.size(), storage}, Array<float>(std::span(values)));
}

std::vector<double> values_of(const StoredMatrix& matrix) {
    return matrix.visit([&](const auto* elements) {
        std::vector<double> values(matrix.rows * matrix.columns);
        std::transform(elements, elements + values.size(), values.begin(),
                       [&](auto element) { return matrix.value(element); });
        return values;
    });
}

TEST(MatVecStorage, HalvesRoundToNearestEven) {
    EXPECT_EQ(from_half(0x3c00), 1);
    EXPECT_EQ(from_half(0xfbff), -65504);
    EXPECT_EQ(from_half(0x0001), 0x1p-24F);
    for (std::uint16_t bits = 0; bits < 0x7bff; ++bits) {
        const float middle = (from_half(bits) + from_half(bits + 1)) / 2;
        ASSERT_EQ(to_half(-from_half(bits)), bits | 0x8000);
        ASSERT_EQ(to_half(std::nextafter(middle, 0.0F)), bits);
        ASSERT_EQ(to_half(middle), bits + bits % 2);
        ASSERT_EQ(to_half(std::nextafter(middle, 1e6F)), bits + 1);
    }
}

TEST(MatVecStorage, HalvesReportTheirErrorAndRefuseWhatTheyCannotHold) {
    EXPECT_EQ(stored_row({2049, 65519}, Storage::f16).rounding_error, 15);
    EXPECT_THAT(test::error_of([] {
                    stored_row({1, -65520}, Storage::f16);
                }),
                HasSubstr("row 1, column 2 of the matrix is -65520"));
}

TEST(MatVecStorage, CodesKeepZeroAndWholeNumbersThatFit) {
    EXPECT_THAT(values_of(stored_row({-100, 0, 7, 155}, Storage::u8)),
                ElementsAre(-100, 0, 7, 155));
    EXPECT_THAT(values_of(stored_row({0, 0}, Storage::u8)), ElementsAre(0, 0));
    EXPECT_EQ(values_of(stored_row({-0.3F, 0, 1e4F}, Storage::u8))[1], 0);
}

TEST(MatVecStorage, CodesErrByHalfAStepAtMost) {
    for (const auto& [low, high] : {std::pair{-1.0, 1.0}, {0.0, 900.0}, {-3e38, 3e38}, {-5, 0}}) {
        std::vector<float> values(1000);
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = static_cast<float>(random_uniform(1, i, low, high));
        }
        const StoredMatrix matrix = stored_row(values, Storage::u8);
        const std::vector<double> rounded = values_of(matrix);
        double worst = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            worst = std::max(worst, std::abs(rounded[i] - values[i]));
        }
        EXPECT_EQ(matrix.rounding_error, worst);
        EXPECT_LE(worst, (high - low) / 510 * 1.0001);
    }
}

TEST(MatVecStorage, PaddingMovesTheRowsAndChangesNoValue) {
    for (const Storage storage : {Storage::f32, Storage::f16, Storage::u8}) {
        const StoredMatrix dense = store_uniform({5, 7, 7, storage}, 1);
        const StoredMatrix padded = store_uniform({5, 7, 9, storage}, 1);
        const std::size_t size = element_bytes(storage);
        std::vector<std::byte> expected(size * 5 * 9);
        for (std::size_t row = 0; row < 5; ++row) {
            std::copy_n(&dense.elements[row * 7 * size], 7 * size, &expected[row * 9 * size]);
        }
        EXPECT_THAT(expected,
                    testing::ElementsAreArray(padded.elements.data(), padded.elements.size()));
        EXPECT_EQ(padded.rounding_error, dense.rounding_error);
    }
}

template <class Layout>
std::vector<float> laid_out(const Problem& problem, const Layout& layout) {
    const Array<float> slots = lay_out(problem, layout).template as<float>();
    return {slots.begin(), slots.end()};
}

// Element i of the matrix is i + 1.
Problem numbered(Extent extent, bool transposed) {
    Problem problem = integer_problem(extent, Storage::f32, transposed);
    Array<float> elements = problem.matrix.elements.as<float>();
    for (std::size_t i = 0; i < elements.size(); ++i) {
        elements[i] = static_cast<float>(i + 1);
    }
    return problem;
}

TEST(MatVecLayouts, AreAsDefined) {
    const Problem problem = numbered({3, 3}, false);
    EXPECT_THAT(laid_out(problem, Diagonals<1>{3, 3}), ElementsAre(1, 5, 9, 2, 6, 7, 3, 4, 8));
    EXPECT_THAT(laid_out(problem, Diagonals<4>{3, 3}),
                ElementsAre(1, 2, 3, 0, 5, 6, 4, 0, 9, 7, 8, 0));
    EXPECT_THAT(laid_out(problem, Quadrants{3, 3}),
                ElementsAre(1, 3, 7, 9, 4, 6, 0, 0, 2, 0, 8, 0, 5, 0, 0, 0));
}

template <class Layout>
void expect_lossless(const Problem& problem, const Layout& layout) {
    const std::vector<float> slots = laid_out(problem, layout);
    const std::size_t columns = problem.matrix.columns;
    for (std::size_t i = 0; i < problem.matrix.rows * columns; ++i) {
        const std::size_t slot = problem.transposed ? layout.slot(i % columns, i / columns)
                                                    : layout.slot(i / columns, i % columns);
        ASSERT_EQ(slots.at(slot), i + 1);
    }
}

TEST(MatVecLayouts, UnpackLosslessly) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const Extent extent{1 + random_bits(seed, 0) % 70, 1 + random_bits(seed, 1) % 70};
        const Problem problem = numbered(extent, seed % 2 == 1);
        expect_lossless(problem, Diagonals<1>{problem.outputs(), problem.terms()});
        expect_lossless(problem, Diagonals<4>{problem.outputs(), problem.terms()});
        expect_lossless(problem, Quadrants{problem.outputs(), problem.terms()});
        expect_lossless(problem, PaddedRows{extent.rows, extent.columns + 3, problem.transposed});
    }
}

}  // namespace
}  // namespace bemap::matvec
