#include "common/io/image_file.hpp"

#include <algorithm>
#include <numeric>

#include "common/base/text.hpp"
#include "tests/support/sample_files.hpp"
#include "tests/support/support.hpp"

namespace bemap {
namespace {

using namespace std::string_literals;
using test::jpeg_of;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<int> samples_of(const Image& image) {
    return {image.samples.begin(), image.samples.end()};
}

std::vector<int> decoded(const std::string& content) {
    return samples_of(decode_image(content, "picture"));
}

std::string image_refusal(const std::string& content) {
    return test::error_of([&] { decoded(content); });
}

/// A valid header that promises a square of this side, before the data of one pixel.
std::string png_claiming(std::uint32_t side) {
    std::string png = encode_png(make_image(1, 1, 1));
    png.replace(16, 8, test::big_endian(side) + test::big_endian(side));
    return test::with_png_checksums(png);
}

std::vector<std::string> binary_files() {
    const Image noise = noise_image(9, 5, 3, 1);
    return {encode_png(noise),  jpeg_of(noise),         jpeg_of(noise, true),
            "P4 9 2\n\1\2\3\4", "P5 2 1 999\n\1\2\3\4", "P6 1 2 255\nabcdef"};
}

TEST(ImageFile, ReadsEveryNetpbmFormat) {
    EXPECT_THAT(decoded("P1 3 1 1 01"), ElementsAre(0, 255, 0));
    EXPECT_THAT(decoded("P2 3 1 15 0 7 15"), ElementsAre(0, 119, 255));
    EXPECT_THAT(decoded("P3 1 1 65535 65535 32768 128"), ElementsAre(255, 128, 0));
    EXPECT_THAT(decoded("P4 2 2\n\x80\x7f"), ElementsAre(0, 255, 255, 0));
    EXPECT_THAT(decoded("P5 2 1 1\n\0\1"s), ElementsAre(0, 255));
    EXPECT_THAT(decoded("P5 2 1 1000\n\x03\xe8\x00\x64"s), ElementsAre(255, 26));
    EXPECT_THAT(decoded("P6 1 1 255\n\n #"), ElementsAre('\n', ' ', '#'));
}

TEST(ImageFile, ReadsNetpbmAsEditorsAndProgramsSaveIt) {
    EXPECT_THAT(decoded("\xef\xbb\xbfP2\r\n# a\r\n2\t1#b\r255\r\n1 # c\r\n002\r\n\r\n"),
                ElementsAre(1, 2));
    EXPECT_THAT(decoded("P5\r\n2 1\r\n255\r\nab"), ElementsAre('a', 'b'));
    EXPECT_THAT(decoded("P5\r2 1\r255\r\nb"), ElementsAre('\n', 'b'));
    EXPECT_THAT(decoded("P5 1 1 255# note\na"), ElementsAre('a'));
    EXPECT_THAT(decoded("P5 1 1 255\naP5 1 1 255\nb"), ElementsAre('a'));
}

TEST(ImageFile, NamesWhatIsWrongWithAFile) {
    EXPECT_EQ(image_refusal(""), "picture: the file is empty");
    EXPECT_THAT(image_refusal("GIF89a"), HasSubstr("not a PNG, JPEG or PNM"));
    EXPECT_THAT(image_refusal("P1,P2\n1,2\n"), HasSubstr("not a PNG, JPEG or PNM"));
    EXPECT_THAT(image_refusal("P2\n-2 1\n"), HasSubstr("line 2: the width"));
    EXPECT_THAT(image_refusal("P2\n1 1\n0\n0"), HasSubstr("line 3: the maxval"));
    EXPECT_THAT(image_refusal("P2\n2 1\n9\n1\n10"), HasSubstr("line 5: a sample"));
    EXPECT_THAT(image_refusal("P2 1 1 9 1.5"), HasSubstr("a sample must be a whole number"));
    EXPECT_THAT(image_refusal("P2 1 1 9\n1 2 3"), HasSubstr("line 2: there are more samples"));
    EXPECT_THAT(image_refusal("P2 2 2 9\n1 2 3\n"), HasSubstr("cut off"));
    EXPECT_THAT(image_refusal("P5 1 1 15\n\x10"), HasSubstr("above the header's maxval"));
    EXPECT_THAT(image_refusal("P5\r\n2 1\r\n255\r\n\r\nb"), HasSubstr("binary mode"));
    std::string png = encode_png(noise_image(9, 5, 3, 1));
    png[60] ^= 1;
    EXPECT_THAT(image_refusal(png), HasSubstr("damaged"));
}

TEST(ImageFile, RefusesAFileCutOffAnywhere) {
    for (const std::string& file : binary_files()) {
        EXPECT_NO_THROW(decoded(file));
        for (std::size_t size = 4; size < file.size(); ++size) {
            EXPECT_THAT(image_refusal(file.substr(0, size)), HasSubstr("cut off")) << size;
        }
    }
}

TEST(ImageFile, RefusesHugeHeadersBeforeAllocating) {
    EXPECT_THAT(image_refusal(png_claiming(2'000'000'000)), HasSubstr("too large"));
    EXPECT_THAT(image_refusal(png_claiming(65536)), HasSubstr("cut off"));
    EXPECT_THAT(image_refusal("P6 99999999 99999999 255\n"), HasSubstr("too large"));
    EXPECT_THAT(image_refusal("P6 65536 65536 255\nabc"), HasSubstr("cut off"));
    EXPECT_THAT(image_refusal("P3 65536 65536 255\n1 2 3"), HasSubstr("cut off"));
    for (const std::string& file : binary_files()) {
        const Image image = decode_image(file, "picture");
        const AdmitImage refuse = [&](const Image& header) {
            EXPECT_EQ(header.pixels() * header.channels, image.samples.size());
            throw bad_input("no room");
        };
        EXPECT_EQ(test::error_of([&] { (void)decode_image(file, "picture", refuse); }),
                  "picture: no room");
    }
}

TEST(ImageFile, ReadsGrayColorAndCmykJpeg) {
    EXPECT_THAT(decoded(jpeg_of(flat_image(3, 1, 1, 90))), ElementsAre(90, 90, 90));
    EXPECT_THAT(decoded(jpeg_of(flat_image(9, 9, 3, 200), true)),
                AllOf(testing::SizeIs(243), Each(200)));
    EXPECT_THAT(decoded(jpeg_of(flat_image(1, 1, 4, 204))), ElementsAre(163, 163, 163));
}

TEST(ImageFile, WritesWhatItReadsBack) {
    const TemporaryFolder folder;
    for (std::size_t seed = 0; seed < 12; ++seed) {
        const Image image = noise_image(1 + random_bits(seed, 0) % 40, 1 + random_bits(seed, 1) % 9,
                                        1 + seed % 4, seed);
        const auto read_back = [&](const char* name) {
            write_image(folder / name, image);
            const Image back = read_image(folder / name);
            EXPECT_EQ(back.width, image.width);
            return samples_of(back);
        };
        std::vector<int> gray = samples_of(with_channels(image, 1));
        const std::vector<int> color = samples_of(with_channels(image, 3));
        EXPECT_EQ(read_back("a.PNG"), samples_of(image));
        EXPECT_EQ(decoded(encode_png(image, PngEffort::small)), samples_of(image));
        EXPECT_EQ(read_back("a.pgm"), gray);
        EXPECT_EQ(read_back("a.ppm"), color);
        EXPECT_EQ(read_back("a.pnm"), image.has_color() ? color : gray);
        std::ranges::transform(gray, gray.begin(), [](int value) { return value < 128 ? 0 : 255; });
        EXPECT_EQ(read_back("a.pbm"), gray);
    }
}

TEST(ImageFile, JoinsTheBandsOfALargePng) {
    for (const Image& image : {noise_image(301, 700, 3, 1), flat_image(300'000, 2, 1, 7)}) {
        EXPECT_TRUE(
            std::ranges::equal(decode_image(encode_png(image), "large").samples, image.samples));
    }
}

TEST(ImageFile, RefusesAJpegOfEndlessScans) {
    const std::string jpeg = jpeg_of(flat_image(8, 8, 1, 90), true);
    // The first scan, marked as complete in itself, may be repeated at will.
    const std::size_t start = jpeg.find("\xFF\xDA");
    std::string scan = jpeg.substr(start, jpeg.find("\xFF\xC4", start) - start);
    scan[9] = 0;
    const auto with_scans = [&](int count) {
        return jpeg.substr(0, start) + join(std::vector(count, scan), "") + "\xFF\xD9";
    };
    EXPECT_NO_THROW(decoded(with_scans(500)));
    EXPECT_THAT(image_refusal(with_scans(501)), HasSubstr("limit of 500 scans"));
}

TEST(ImageFile, KeepsPngRowsWiderThanLibpngAllowsByDefault) {
    EXPECT_EQ(decode_image(encode_png(make_image(1'000'001, 1, 1)), "wide").width, 1'000'001);
}

TEST(ImageFile, AnUnknownExtensionLeavesTheOldFile) {
    const TemporaryFolder folder;
    write_file(folder / "a.gif", "old");
    EXPECT_THAT(test::error_of([&] { write_image(folder / "a.gif", make_image(1, 1, 1)); }),
                HasSubstr(".png"));
    EXPECT_EQ(read_file(folder / "a.gif"), "old");
}

TEST(ImageFile, PublicImagesHaveTheirExpectedValues) {
    SKIP_WITHOUT_DATA();
    for (const std::string& file : test::data_files("images")) {
        SCOPED_TRACE(file);
        const auto expected = [&](const char* key) {
            return std::stod(test::expected_value(file, key));
        };
        const Image image = read_image(test::data_folder() / file);
        EXPECT_EQ(image.width, expected("width"));
        EXPECT_EQ(image.height, expected("height"));
        EXPECT_EQ(image.channels, file.ends_with("cmyk.jpg") ? 3 : expected("channels"));
        const std::vector<int> gray = samples_of(with_channels(image, 1));
        EXPECT_NEAR(std::reduce(gray.begin(), gray.end(), 0.0) / static_cast<double>(gray.size()),
                    expected("mean_luma"), 0.5);
    }
}

}  // namespace
}  // namespace bemap
