#include "common/io/image_file.hpp"

#include <cmath>

#include "common/base/text.hpp"
#include "common/io/image_codecs.hpp"
#include "common/platform/files.hpp"
#include "common/platform/mapped_file.hpp"

namespace bemap {
namespace {

/// Calls `decode` with a check that includes the limits, and puts `origin` before any error.
template <class Decode>
auto decode_from(const std::string& origin, const AdmitImage& admit, const Decode& decode) {
    try {
        return decode([&](const Image& header) {
            require_image_size(header.width, header.height);
            if (admit) {
                admit(header);
            }
        });
    } catch (const Error& error) {
        throw Error(error.kind(), one_line(fmt::format("{}: {}", origin, error.what())));
    }
}

template <class Sample>
Matrix<float> brightness_of(const ImageOf<Sample>& image) {
    Matrix<float> brightness{image.height, image.width, Array<float>(image.pixels())};
    for (std::size_t pixel = 0; pixel < image.pixels(); ++pixel) {
        const Sample* samples = &image.samples[pixel * image.channels];
        brightness.values[pixel] =
            static_cast<float>(image.has_color() ? std::lrint(luma(samples)) : samples[0]);
    }
    return brightness;
}

Image decode_any(std::string_view content, const AdmitImage& admit) {
    if (content.empty()) {
        throw bad_input("the file is empty");
    }
    if (!looks_like_image(content)) {
        throw bad_input("not a PNG, JPEG or PNM (P1 to P6) image; convert it to one of those");
    }
    const auto decode = is_png(content) ? decode_png : is_jpeg(content) ? decode_jpeg : decode_pnm;
    return decode(content, admit);
}

}  // namespace

bool looks_like_image(std::string_view content) {
    return is_png(content) || is_jpeg(content) || is_pnm(content);
}

Image decode_image(std::string_view content, const std::string& origin, const AdmitImage& admit) {
    return decode_from(origin, admit,
                       [&](const AdmitImage& check) { return decode_any(content, check); });
}

Matrix<float> decode_brightness(std::string_view content, const std::string& origin,
                                const AdmitImage& admit) {
    return decode_from(origin, admit, [&](const AdmitImage& check) {
        if (is_png(content) && is_deep_png(content)) {
            return brightness_of(decode_deep_png(content, check));
        }
        if (is_pnm(content) && is_deep_pnm(content)) {
            return brightness_of(decode_deep_pnm(content, check));
        }
        return brightness_of(decode_any(content, check));
    });
}

Image read_image(const std::filesystem::path& path, const AdmitImage& admit) {
    return decode_image(MappedFile(path).content(), path.string(), admit);
}

std::vector<std::string> image_extensions() {
    return {".png", ".pnm", ".pgm", ".ppm", ".pbm"};
}

void write_image(const std::filesystem::path& path, const Image& image) {
    const std::string extension = extension_of(path);
    write_file(path, [&](std::FILE* file) {
        if (extension == ".png") {
            const std::string png = encode_png(image);
            std::fwrite(png.data(), 1, png.size(), file);
        } else if (extension == ".pbm") {
            write_pbm(file, with_channels(image, 1));
        } else if (extension == ".pgm" || (extension == ".pnm" && !image.has_color())) {
            write_pnm(file, with_channels(image, 1));
        } else if (extension == ".ppm" || extension == ".pnm") {
            write_pnm(file, with_channels(image, 3));
        } else {
            throw bad_input("cannot write {}: an image's name must end in one of {}", path.string(),
                            join(image_extensions(), ", "));
        }
    });
}

}  // namespace bemap
