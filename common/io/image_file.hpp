#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/io/image.hpp"
#include "common/io/matrix.hpp"

namespace bemap {

/// Sees an image's size and channels before its samples are allocated, and throws to refuse it.
using AdmitImage = std::function<void(const Image& header)>;

/// Whether a file that starts with these bytes is PNG, JPEG or PNM.
[[nodiscard]] bool looks_like_image(std::string_view content);

/// Decodes PNG, JPEG or P1 to P6, told apart by content. Samples of any depth are scaled to eight
/// bits, and a palette or CMYK becomes RGB. Gamma, color profiles and EXIF orientation are ignored.
/// Throws bad_input, naming `origin` and what is wrong.
[[nodiscard]] Image decode_image(std::string_view content, const std::string& origin,
                                 const AdmitImage& admit = {});
[[nodiscard]] Image read_image(const std::filesystem::path& path, const AdmitImage& admit = {});

/// Each pixel's brightness, for images that hold measurements. Samples of more than eight bits keep
/// their stored values; others go from 0 to 255, as in decode_image.
[[nodiscard]] Matrix<float> decode_brightness(std::string_view content, const std::string& origin,
                                              const AdmitImage& admit = {});

/// The extensions that write_image takes, with dots.
[[nodiscard]] std::vector<std::string> image_extensions();

/// Writes the whole file or nothing, in the format of its extension. Only .png keeps alpha; .pgm is
/// gray, .ppm is color, .pnm is whichever the image is, and .pbm is white from 128 up.
void write_image(const std::filesystem::path& path, const Image& image);

/// `fast` is for results of any size; `small` is for thumbnails, which are stored many times.
enum class PngEffort { fast, small };

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const Image& image, PngEffort effort = PngEffort::fast);

}  // namespace bemap
