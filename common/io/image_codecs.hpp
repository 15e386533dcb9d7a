#pragma once

#include <cstdio>
#include <string_view>

#include "common/base/error.hpp"
#include "common/io/image_file.hpp"

// The formats behind image_file.hpp. Their errors do not name the file; decode_image adds that.

namespace bemap {

[[nodiscard]] bool is_png(std::string_view content);
[[nodiscard]] bool is_jpeg(std::string_view content);
[[nodiscard]] bool is_pnm(std::string_view content);

[[nodiscard]] bool is_deep_png(std::string_view content);
[[nodiscard]] bool is_deep_pnm(std::string_view content);

// Each calls `admit` before it allocates anything that grows with the image.
[[nodiscard]] Image decode_png(std::string_view content, const AdmitImage& admit);
[[nodiscard]] Image decode_jpeg(std::string_view content, const AdmitImage& admit);
[[nodiscard]] Image decode_pnm(std::string_view content, const AdmitImage& admit);

/// Of more than eight bits a sample, as the file has them.
using DeepImage = ImageOf<std::uint16_t>;

[[nodiscard]] DeepImage decode_deep_png(std::string_view content, const AdmitImage& admit);
[[nodiscard]] DeepImage decode_deep_pnm(std::string_view content, const AdmitImage& admit);

/// Black, with the size and channels of a header that was admitted.
template <class Sample>
[[nodiscard]] ImageOf<Sample> image_like(const Image& header) {
    return {header.width, header.height, header.channels,
            Array<Sample>(header.pixels() * header.channels)};
}

/// P5 for one channel and P6 for three.
void write_pnm(std::FILE* file, const Image& image);
/// P4, from one channel.
void write_pbm(std::FILE* file, const Image& image);

[[nodiscard]] inline Error image_cut_off() {
    return bad_input("the file is cut off: it ends before its image does");
}

}  // namespace bemap
