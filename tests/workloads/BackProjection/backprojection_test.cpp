#include <nlohmann/json.hpp>

#include "common/io/image_file.hpp"
#include "tests/support/stages.hpp"
#include "workloads/BackProjection/reference.hpp"

namespace bemap::backprojection {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Pixels = std::vector<std::uint8_t>;

const std::string name = "backprojection";

Pixels pixels_of(const Array<std::uint8_t>& values) {
    return {values.begin(), values.end()};
}

Pixels rebuilt(const Problem& problem, decltype(reconstruct_plainly) reconstruct) {
    Pixels image(problem.pixels());
    reconstruct(problem, image);
    return image;
}

/// A pixel's score straight from the rule, by walking its four lines. It keeps no counts, so it
/// shares no indexing with the code under test.
std::pair<long, long> walked_score(const Image& original, const Pixels& image, long pixel) {
    const long columns = static_cast<long>(original.width);
    std::pair<long, long> score{image[pixel] == 0 ? 1 : 0, 1};
    for (const auto& [down, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
        long unplaced = 0;
        long unset = 0;
        for (long other = 0; other < std::ssize(image); ++other) {
            if ((other / columns - pixel / columns) * right ==
                (other % columns - pixel % columns) * down) {
                unplaced += (original.samples[other] - image[other]) / white;
                unset += image[other] == 0 ? 1 : 0;
            }
        }
        score = {score.first * unplaced, score.second * std::max(unset, 1L)};
    }
    return score;
}

Pixels rebuilt_by_walking(const Image& original) {
    Pixels image(original.pixels());
    while (true) {
        std::pair<long, long> top{0, 1};
        long best = -1;
        for (long pixel = 0; pixel < std::ssize(image); ++pixel) {
            const auto score = walked_score(original, image, pixel);
            if (score.first * top.second > top.first * score.second) {
                top = score;
                best = pixel;
            }
        }
        if (best < 0) {
            return image;
        }
        image[best] = white;
    }
}

TEST(BackProjection, TheReferenceFollowsTheRule) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const Image image = speckles(1 + seed % 8, 1 + seed * 3 % 11, 0.4, seed);
        EXPECT_EQ(rebuilt(problem_of(image), reconstruct_plainly), rebuilt_by_walking(image))
            << "seed " << seed;
    }
}

TEST(BackProjection, TheLazyReferenceGivesTheSameImage) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Problem problem = problem_of(
            speckles(1 + seed % 17, 1 + seed * 7 % 151, static_cast<double>(seed % 11) / 10, seed));
        EXPECT_EQ(rebuilt(problem, reconstruct_lazily), rebuilt(problem, reconstruct_plainly))
            << "seed " << seed;
    }
}

TEST(BackProjection, TheCircleTakesItsKnownNumberOfPicks) {
    for (const auto& [side, picks] : {std::pair{"256", 223}, {"512", 451}, {"1024", 907}}) {
        const AnyProblem problem = test::make_problem(name, {.options = {{"rows", side}}});
        const Outputs outputs = test::expect_stage_right(name, "best", problem);
        EXPECT_EQ(find_workload(name).answer(problem, outputs).at("picks"), Fact(picks)) << side;
    }
}

TEST(BackProjection, EveryStageRebuildsImagesThatTheirSumsDetermine) {
    Image triangle = make_image(23, 11, 1);
    for (std::size_t row = 0; row < triangle.height; ++row) {
        std::fill_n(&triangle.samples[row * triangle.width], 2 * row, white);
    }
    for (const Image& image :
         {triangle, flat_image(1, 1, 1, white), flat_image(1, 1, 1, 0), flat_image(9, 5, 1, 0),
          flat_image(21, 6, 1, white), speckles(1, 70, 0.5, 1), speckles(70, 1, 0.5, 2)}) {
        const Outputs outputs = test::expect_all_stages_right(name, problem_of(image));
        EXPECT_EQ(pixels_of(outputs.at(0).as<std::uint8_t>()), pixels_of(image.samples))
            << image.width << " x " << image.height;
    }
}

TEST(BackProjection, EveryStageAgreesOnSpecklesOfAnyShape) {
    // The long sides are beyond the largest work-group.
    test::expect_all_stages_right(name, problem_of(speckles(31, 47, 0.3, 3)));
    test::expect_all_stages_right(name, problem_of(speckles(5, 1061, 0.02, 4)));
    test::expect_all_stages_right(name, problem_of(speckles(1061, 5, 0.02, 5)));
}

TEST(BackProjection, ManyPicksAtOnceAgreeWhereMorePixelsTieThanAPoolHolds) {
    // Every pixel of a full image ties, and so do most that a checkerboard or stripes set.
    for (const auto& [down, period] :
         {std::pair<std::size_t, std::size_t>{0, 1}, {1, 2}, {0, 3}, {1, 5}}) {
        Image image = make_image(90, 60, 1);
        for (std::size_t pixel = 0; pixel < image.pixels(); ++pixel) {
            image.samples[pixel] = (pixel / 90 * down + pixel % 90) % period == 0 ? white : 0;
        }
        SCOPED_TRACE(period);
        test::expect_stage_right(name, "09_many_picks", problem_of(image));
    }
}

TEST(BackProjection, ManyPicksAtOnceAgreeOnSpecklesOfAnyDensity) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        const Image image =
            speckles(20 + seed * 5, 110 - seed * 7, static_cast<double>(seed) / 12.5, seed);
        test::expect_stage_right(name, "09_many_picks", problem_of(image));
    }
}

TEST(BackProjection, ScoresThatFloatsCannotTellApartAreComparedExactly) {
    const Outputs outputs = test::expect_all_stages_right(name, make_probes().back());
    EXPECT_THAT(pixels_of(outputs.at(0).as<std::uint8_t>()), ElementsAre(0, white));
}

TEST(BackProjection, APixelOf128IsSetAndTheResultIsWritten) {
    const TemporaryFolder folder;
    write_file(folder / "in.pgm", "P2 3 2 255\n127 128 255\n0 0 200\n");
    const ProcessOutput run = test::run_bemap({name, folder / "in.pgm", "-k", "best", "--no-roof",
                                               "-o", folder / "out.png", "--json", "-"});
    ASSERT_EQ(run.end.status, 0) << run.err;
    EXPECT_EQ(nlohmann::json::parse(run.out)["runs"][0]["answer"],
              nlohmann::json({{"picks", 3}, {"recovered", 3}}));
    EXPECT_THAT(pixels_of(read_image(folder / "out.png").samples),
                ElementsAre(0, white, white, 0, 0, white));
}

TEST(BackProjection, OnADenseImageSlowStagesAreSkippedAndTheBestFinishes) {
    const Problem problem = problem_of(speckles(400, 400, 0.5, 6));
    const AnyWorkload& workload = find_workload(name);
    const AnyStage& naive = workload.stage("00_naive");
    StageContext stage(test::device(), workload.source(naive), {});
    EXPECT_THAT(test::error_of([&] { naive.prepare(problem, stage); }, Error::Kind::unsupported),
                HasSubstr(fmt::format("{} picks would take about", problem.set_pixels)));
    test::expect_stage_right(name, "best", problem);
}

TEST(BackProjection, RefusesWhatItCannotDo) {
    const auto refusal = [](const Request& request) {
        return test::error_of([&] { (void)test::make_problem(name, request); });
    };
    const TemporaryFolder folder;
    write_image(folder / "page.pbm", flat_image(2000, 2000, 1, white));
    EXPECT_THAT(refusal({.input = folder / "page.pbm"}),
                HasSubstr("4000000 pixels are 128 or brighter, and the limit at this size is"));
    EXPECT_THAT(refusal({.options = {{"rows", "9"}}, .input = folder / "page.pbm"}),
                HasSubstr("drop them or --input"));
    EXPECT_THAT(refusal({.options = {{"rows", "1M"}}}), HasSubstr("more than the limit"));
    EXPECT_THAT(refusal({.options = {{"columns", "0"}}}), HasSubstr("columns"));
}

}  // namespace
}  // namespace bemap::backprojection
