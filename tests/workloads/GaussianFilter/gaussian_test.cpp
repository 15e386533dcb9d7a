#include <algorithm>
#include <cmath>

#include "common/io/image_file.hpp"
#include "harness/workload/image_problem.hpp"
#include "tests/support/stages.hpp"
#include "workloads/GaussianFilter/problem.hpp"
#include "workloads/GaussianFilter/weights.hpp"

// Kernels are built for their weights, their channels and whether rows are aligned, so each test
// keeps to few of those.

namespace bemap::gaussian {
namespace {

using testing::Each;
using testing::HasSubstr;

Problem problem_for(Request request) {
    return std::any_cast<Problem>(test::make_problem("gaussian", std::move(request)));
}

Problem blur_of(Image image, double sigma = std::sqrt(1.6), std::size_t radius = 5) {
    return {std::move(image), sigma, gaussian_weights(sigma, radius)};
}

std::vector<int> levels_of(const Outputs& outputs) {
    const auto samples = outputs[0].as<std::uint8_t>();
    return {samples.begin(), samples.end()};
}

std::vector<double> exact_levels(const Problem& problem) {
    Reference expected;
    reference(problem, expected);
    const auto values = expected.expected[0].values.as<float>();
    return {values.begin(), values.end()};
}

/// The definition, with nothing shared between pixels.
std::vector<double> sum_each_square(const Problem& problem) {
    const Image& image = problem.image;
    const std::size_t radius = problem.radius();
    const auto clamped = [&](std::size_t place, std::size_t size) {
        return std::clamp(place, radius, size - 1 + radius) - radius;
    };
    std::vector<double> sums(image.samples.size());
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const std::size_t pixel = i / image.channels;
        for (std::size_t down = 0; down <= 2 * radius; ++down) {
            for (std::size_t across = 0; across <= 2 * radius; ++across) {
                const std::size_t source =
                    clamped(pixel / image.width + down, image.height) * image.width +
                    clamped(pixel % image.width + across, image.width);
                sums[i] += problem.weights[down] * problem.weights[across] *
                           image.samples[source * image.channels + i % image.channels];
            }
        }
    }
    return sums;
}

/// Sizes from 1 x 1 up, whose rows are all aligned or all not.
void expect_right_at_any_size(std::size_t channels, bool aligned) {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        const std::size_t most = 1 + seed * seed * seed / 8;
        std::size_t width = (1 + random_bits(seed, 0) % most) * (aligned ? 4 : 1);
        while ((width * channels % 16 == 0) != aligned) {
            ++width;
        }
        const std::size_t height = 1 + random_bits(seed, 1) % std::min(most, 12000 / width);
        const Problem problem = blur_of(noise_image(width, height, channels, seed));
        SCOPED_TRACE(size_title(problem.image));
        test::expect_all_stages_right("gaussian", problem);
    }
}

TEST(Gaussian, TheReferenceIsTheWeightedSumOverEachSquare) {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const Image noise = noise_image(1 + random_bits(seed, 0) % 12,
                                        1 + random_bits(seed, 1) % 12, 1 + seed % 4, seed);
        const Problem problem = blur_of(noise, random_uniform(seed, 2, 0.3, 4), seed % 7);
        EXPECT_THAT(exact_levels(problem),
                    testing::Pointwise(testing::DoubleNear(1e-4), sum_each_square(problem)));
    }
}

TEST(Gaussian, EveryStageIsRightAtAnySizeInGray) {
    expect_right_at_any_size(1, true);
}

TEST(Gaussian, EveryStageIsRightAtAnySizeInColor) {
    expect_right_at_any_size(3, false);
}

TEST(Gaussian, TheBestStagesAreRightAtTheShortestAndLongestRadius) {
    for (const char* stage : {"07_tensor_cores", "best"}) {
        SCOPED_TRACE(stage);
        test::expect_stage_right("gaussian", stage, blur_of(noise_image(151, 70, 2, 1), 0.3, 1));
        test::expect_stage_right("gaussian", stage, blur_of(noise_image(151, 70, 4, 2), 4, 16));
    }
}

TEST(Gaussian, TensorCoresAreRightWithFinerWeightsAndWideSlabs) {
    const Problem problem = blur_of(noise_image(267, 50, 1, 1), 10, 40);
    ASSERT_GT(matrix_weights(problem.weights).extra_bits, 0);
    // Four warps are the fewest that store the ends of a row as words.
    test::expect_stage_right("gaussian", "07_tensor_cores", problem, {{"WARPS", 4}});
}

TEST(Gaussian, TheLongestBlurIsRight) {
    const char* stage = test::device().info().is_cpu() ? "best" : "02_constant_weights";
    test::expect_stage_right("gaussian", stage, blur_of(noise_image(21, 5, 4, 1), 256, 1024));
}

TEST(Gaussian, TheWorstImageForRoundedWeightsStaysInTolerance) {
    // Each 11 x 11 square is white where the rounded weight is too large, but for one random pixel.
    Problem problem = blur_of(noise_image(176, 176, 1, 1));
    const FixedWeights fixed = matrix_weights(problem.weights);
    for (std::size_t i = 0; i < problem.image.samples.size(); ++i) {
        const std::size_t x = i % 176 % 11;
        const std::size_t y = i / 176 % 11;
        const double rounded = 0x1p-32 * fixed.values[x] * fixed.values[y];
        if (x != 5 || y != 5) {
            problem.image.samples[i] = rounded > problem.weights[x] * problem.weights[y] ? 255 : 0;
        }
    }
    for (const char* stage : {"06_dp2a", "07_tensor_cores", "best"}) {
        test::expect_stage_right("gaussian", stage, problem);
    }
}

TEST(Gaussian, EveryFlatImageStaysTheSame) {
    for (int level = 0; level < 256; level += 15) {
        const Problem flat = blur_of(flat_image(16, 3, 1, level));
        EXPECT_THAT(levels_of(test::expect_stage_right("gaussian", "best", flat)), Each(level));
    }
}

TEST(Gaussian, ATallImageHasMoreRowsOfGroupsThanOneDimensionHolds) {
    test::expect_stage_right("gaussian", "01_separable", blur_of(noise_image(1, 65537, 1, 1)),
                             {{"GROUP_X", 64}, {"GROUP_Y", 1}});
}

TEST(Gaussian, TheRadiusFollowsSigmaUnlessGiven) {
    EXPECT_EQ(problem_for({}).weights.size(), 11);
    EXPECT_EQ(problem_for({.options = {{"sigma", "2.9"}}}).radius(), 12);
    EXPECT_EQ(problem_for({.options = {{"sigma", "900"}, {"radius", "3"}}}).radius(), 3);
    EXPECT_EQ(problem_for({.options = {{"radius", "0"}}}).weights, (std::vector<double>{0, 1, 0}));
}

TEST(Gaussian, AFileKeepsItsChannelsUnlessTold) {
    const TemporaryFolder folder;
    write_image(folder / "rgba.png", noise_image(5, 4, 4, 1));
    EXPECT_EQ(problem_for({.input = folder / "rgba.png"}).image.channels, 4);
    EXPECT_EQ(
        problem_for({.options = {{"channels", "1"}}, .input = folder / "rgba.png"}).image.channels,
        1);
}

TEST(Gaussian, RefusesOptionsOutOfRange) {
    const std::vector<std::pair<std::string, std::string>> refused = {
        {"sigma", "0"},     {"sigma", "-1"},  {"sigma", "nan"},  {"sigma", "1e308"},
        {"radius", "1025"}, {"radius", "-1"}, {"channels", "0"}, {"channels", "5"}};
    for (const auto& option : refused) {
        EXPECT_THAT(test::error_of([&] { problem_for({.options = {option}}); }),
                    HasSubstr("--" + option.first));
    }
}

TEST(Gaussian, PublicImagesKeepTheirExpectedMean) {
    SKIP_WITHOUT_DATA();
    for (const std::string& file : test::data_files("images")) {
        SCOPED_TRACE(file);
        const auto expect_mean = [&](const Problem& problem, const Outputs& outputs) {
            const Facts answer = image_answer(result_image(problem.image, outputs));
            // Clamping counts the pixels at the edges a little more than the rest.
            EXPECT_NEAR(std::get<double>(answer.at("mean_luma").value),
                        std::stod(test::expected_value(file, "mean_luma")), 1);
        };
        const Problem stored = problem_for({.input = test::data_folder() / file});
        expect_mean(stored, test::expect_stage_right("gaussian", "best", stored));
        const Problem gray = blur_of(with_channels(stored.image, 1));
        expect_mean(gray, test::expect_all_stages_right("gaussian", gray));
    }
}

TEST(Gaussian, WhiteStaysWhiteAtAnySigma) {
    SKIP_WITHOUT_DATA();
    for (const char* sigma : {"0.5", "3", "30"}) {
        const Problem white = problem_for(
            {.options = {{"sigma", sigma}}, .input = test::data_folder() / "cases/all_white.pgm"});
        for (const char* stage : {"00_naive", "01_separable", "best"}) {
            EXPECT_EQ(levels_of(test::expect_stage_right("gaussian", stage, white)),
                      std::vector<int>(37 * 23, 255));
        }
    }
}

}  // namespace
}  // namespace bemap::gaussian
