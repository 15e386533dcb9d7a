#include <cmath>
#include <numeric>

#include "common/io/image_file.hpp"
#include "common/io/table.hpp"
#include "common/io/table_writer.hpp"
#include "tests/support/stages.hpp"
#include "workloads/FilteredBackProjection/problem.hpp"

namespace bemap::fbp {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string name = "fbp";

struct Slice {
    Array<float> values;
    int side;

    /// The best stage's checked result.
    explicit Slice(const Request& request)
        : values(test::expect_stage_right(name, "best", test::make_problem(name, request))
                     .at(0)
                     .as<float>()),
          side(static_cast<int>(std::lround(std::sqrt(values.size())))) {}

    [[nodiscard]] double at(int row, int column) const { return values[row * side + column]; }

    [[nodiscard]] double mean_around(int row, int column, int radius) const {
        double sum = 0;
        int count = 0;
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                if (x * x + y * y <= radius * radius) {
                    sum += at(row + y, column + x);
                    ++count;
                }
            }
        }
        return sum / count;
    }
};

void expect_spot_at(const Slice& slice, int row, int column) {
    EXPECT_EQ(std::ranges::max_element(slice.values) - slice.values.begin(),
              row * slice.side + column);
    double mass = 0;
    double down = 0;
    double right = 0;
    for (int y = -3; y <= 3; ++y) {
        for (int x = -3; x <= 3; ++x) {
            mass += slice.at(row + y, column + x);
            down += y * slice.at(row + y, column + x);
            right += x * slice.at(row + y, column + x);
        }
    }
    EXPECT_LT(std::hypot(down, right) / mass, 0.1);
}

std::string refusal(const Request& request) {
    return test::error_of([&] { (void)test::make_problem(name, request); });
}

TEST(Fbp, OneSampleGivesTheFiltersTapsInEveryRow) {
    Problem problem{{.angles = 1, .detectors = 5, .center = 2}, Array<float>(5)};
    problem.sinogram[1] = 1;
    const double pi = std::numbers::pi;
    const std::array<double, 5> row = {-1 / pi, pi / 4, -1 / pi, 0, -1 / (9 * pi)};
    std::vector<double> slice(25);
    reconstruct(problem, slice);
    for (std::size_t pixel = 0; pixel < slice.size(); ++pixel) {
        EXPECT_NEAR(slice[pixel], row[pixel % 5], 1e-14) << pixel;
    }
}

TEST(Fbp, EveryStageIsRightOnNoiseOfAwkwardSizes) {
    for (const Scan& scan : {Scan{37, 67, 33}, Scan{70, 64, 0}, Scan{12, 130, 128.25}}) {
        test::expect_all_stages_right(name, noise_problem(scan));
    }
}

TEST(Fbp, TheBestStageKeepsItsAccuracyOnAWideDetector) {
    // With one angle no error averages out.
    test::expect_stage_right(
        name, "best",
        test::make_problem(name, {.options = {{"detectors", "4099"}, {"angles", "1"}}}));
}

TEST(Fbp, ThePhantomHasItsDensitiesWhereverTheAxisIs) {
    for (const char* center : {"100", "96.5", "103.3"}) {
        const Slice slice({.options = {{"detectors", "200"}, {"center", center}}});
        EXPECT_NEAR(slice.mean_around(65, 100, 5), 0.3, 0.005) << center;
        EXPECT_NEAR(slice.mean_around(147, 100, 5), 0.2, 0.005) << center;
        // Only the left one of the two dark ellipses reaches this far up.
        EXPECT_NEAR(slice.mean_around(68, 68, 2), 0.0, 0.01) << center;
        EXPECT_NEAR(slice.mean_around(66, 134, 2), 0.2, 0.01) << center;
    }
}

TEST(Fbp, AProjectedSpotStaysInPlace) {
    const TemporaryFolder folder;
    Image image = make_image(41, 30, 1);
    image.samples[9 * 41 + 27] = 255;
    write_image(folder / "spot.png", image);
    for (const char* center : {"20", "23.25"}) {
        // The slice is square, so it has five more rows above the image.
        expect_spot_at(Slice({.options = {{"project", folder / "spot.png"}, {"center", center}}}),
                       14, 27);
    }
}

TEST(Fbp, TheSpotAndDiscCasesComeBack) {
    SKIP_WITHOUT_DATA();
    const auto projected = [](const char* file, const char* angles) {
        return Slice(
            {.options = {{"project", test::data_folder() / "cases" / file}, {"angles", angles}}});
    };
    expect_spot_at(projected("spot_even_size.pgm", "180"), 20, 41);
    for (const char* angles : {"90", "180"}) {
        const Slice disc = projected("uniform_disc.pgm", angles);
        EXPECT_NEAR(disc.mean_around(disc.side / 2, disc.side / 2, 20), 200, 0.5) << angles;
    }
}

TEST(Fbp, AgreesWithScikitImageInsideTheCircle) {
    const std::string python = "/usr/bin/python3";
    if (!std::filesystem::exists(python) ||
        run_process({{python, "-c", "import skimage"}}).end.status != 0) {
        GTEST_SKIP() << "no python3-skimage";
    }
    for (const auto& [detectors, angles] : {std::pair{"64", "45"}, {"65", "90"}}) {
        const ProcessOutput run = run_process({test::on_test_device(
            {python, test::source_folder() / "workloads/FilteredBackProjection/peers/iradon.py",
             "--bemap", test::build_folder() / "bemap", "--detectors", detectors, "--angles",
             angles, "--runs", "1", "--sample-time", "0.01"})});
        EXPECT_EQ(run.end.status, 0) << run.out << run.err;
        EXPECT_THAT(run.out, HasSubstr("the slices differ by"));
    }
}

TEST(Fbp, ASinogramFileGivesASliceInFloatsOrForViewing) {
    const TemporaryFolder folder;
    const Image picture = noise_image(9, 6, 1, 1);
    const std::vector<float> values(picture.samples.begin(), picture.samples.end());
    write_image(folder / "sinogram.png", picture);
    write_matrix<float>(folder / "sinogram.npy", values, 9);
    const auto reconstruct_to = [&](const char* input, const char* output) {
        const ProcessOutput run = test::run_bemap(
            {name, folder / input, "--stage", "best", "--no-roof", "--output", folder / output});
        EXPECT_EQ(run.end.status, 0) << run.err;
        return folder / output;
    };
    const Table table(reconstruct_to("sinogram.png", "slice.npy"));
    const Matrix<float> written = table.matrix<float>(table.numeric_columns());
    const Slice slice({.input = folder / "sinogram.npy"});
    EXPECT_EQ(written.columns, 9);
    EXPECT_TRUE(std::ranges::equal(written.values, slice.values));

    const Image viewed = read_image(reconstruct_to("sinogram.npy", "slice.pgm"));
    ASSERT_EQ(viewed.pixels(), 81);
    EXPECT_EQ(viewed.samples[std::ranges::min_element(slice.values) - slice.values.begin()], 0);
    EXPECT_EQ(viewed.samples[std::ranges::max_element(slice.values) - slice.values.begin()], 255);
}

TEST(Fbp, AValueThatIsNotFiniteIsRefusedWithItsPlace) {
    const TemporaryFolder folder;
    for (const float value : {NAN, INFINITY, -1e30F}) {
        std::vector<float> values(12, 1);
        values[2 * 4 + 1] = value;
        write_matrix<float>(folder / "bad.npy", values, 4);
        EXPECT_THAT(refusal({.input = folder / "bad.npy"}),
                    AllOf(HasSubstr("bad.npy, row 3"), HasSubstr("column 2")));
    }
}

TEST(Fbp, RefusesADeadDetectorAndValuesTooSmallForFloats) {
    const TemporaryFolder folder;
    write_file(folder / "gap.csv", "1,,3\n4,,6\n");
    EXPECT_THAT(refusal({.input = folder / "gap.csv"}), HasSubstr("line 1, column 2"));
    write_file(folder / "faint.csv", "1e-33,0\n0,-2e-33\n");
    EXPECT_THAT(refusal({.input = folder / "faint.csv"}), HasSubstr("scale the values"));
}

std::vector<float> sinogram_in(const std::filesystem::path& path) {
    const auto problem = std::any_cast<Problem>(test::make_problem(name, {.input = path}));
    return {problem.sinogram.begin(), problem.sinogram.end()};
}

TEST(Fbp, AnImageDeeperThanEightBitsKeepsItsValues) {
    using namespace std::string_view_literals;
    const TemporaryFolder folder;
    const std::string_view png =
        "\211PNG\15\12\32\12"
        "\0\0\0\15IHDR\0\0\0\2\0\0\0\2\20\0\0\0\0\7M\216\273"
        "\0\0\0\22IDATx\234c\140\140ddb\340\377\317\250\3\0\3\214\1\100\242\77e\231"
        "\0\0\0\0IEND\256B\140\202"sv;
    for (const std::string_view content :
         {"P2 2 2 65535 1 258 4095 300\n"sv, "P5 2 2 4095\n\0\1\1\2\17\377\1\54"sv,
          "P3 2 2 4095 1 1 1 258 258 258 4095 4095 4095 0 511 0\n"sv, png}) {
        write_file(folder / "deep", content);
        EXPECT_THAT(sinogram_in(folder / "deep"), testing::ElementsAre(1, 258, 4095, 300))
            << content.substr(0, 4);
    }
    write_file(folder / "deep.pgm", "P5 1 1 4095\n\20\1");
    EXPECT_THAT(refusal({.input = folder / "deep.pgm"}), HasSubstr("deep.pgm: a sample of 4097"));
}

TEST(Fbp, RealDeepImagesScaleDownToTheirEightBitReading) {
    SKIP_WITHOUT_DATA();
    for (const char* file : {"images/basn0g16.png", "images/hopper_16bit.pgm"}) {
        const std::vector<float> deep = sinogram_in(test::data_folder() / file);
        const Image shallow = read_image(test::data_folder() / file);
        ASSERT_EQ(deep.size(), shallow.pixels());
        for (std::size_t pixel = 0; pixel < deep.size(); ++pixel) {
            ASSERT_NEAR(deep[pixel] / 257, shallow.samples[pixel], 0.5) << file << pixel;
        }
    }
}

TEST(Fbp, SaysWhatToDoWithATiffImage) {
    const TemporaryFolder folder;
    for (const std::string_view start : {std::string_view("II*\0", 4), {"MM\0*", 4}}) {
        write_file(folder / "scan", start);
        EXPECT_THAT(refusal({.input = folder / "scan"}), HasSubstr("TIFF image; convert it"));
    }
}

TEST(Fbp, RefusesOptionsThatDoNotFit) {
    const TemporaryFolder folder;
    const std::filesystem::path file = folder / "sinogram.npy";
    write_matrix<float>(file, std::vector<float>(12), 4);
    EXPECT_THAT(refusal({.options = {{"angles", "4"}}, .input = file}), HasSubstr("transpose it"));
    EXPECT_THAT(refusal({.options = {{"center", "3.5"}}, .input = file}), HasSubstr("from 0 to 3"));
    EXPECT_THAT(refusal({.options = {{"project", file}}, .input = file}), HasSubstr("drop one"));
    EXPECT_THAT(refusal({.options = {{"detectors", "16385"}}}), HasSubstr("16384"));
    EXPECT_THAT(refusal({.options = {{"detectors", "16384"}}}), HasSubstr("the limit is 4096"));
}

}  // namespace
}  // namespace bemap::fbp
