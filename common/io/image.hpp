#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/array.hpp"

namespace bemap {

/// Channels interleaved, rows from the top with no padding.
template <class Sample>
struct ImageOf {
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t channels = 0;  // 1 gray, 2 gray and alpha, 3 RGB, 4 RGBA
    Array<Sample> samples;

    [[nodiscard]] std::size_t pixels() const { return width * height; }
    [[nodiscard]] std::size_t row_bytes() const { return width * channels * sizeof(Sample); }
    [[nodiscard]] bool has_color() const { return channels >= 3; }
    [[nodiscard]] bool has_alpha() const { return channels % 2 == 0; }
};

using Image = ImageOf<std::uint8_t>;

/// The bytes of a row of four channels still fit an `int`, which is what libraries count in.
constexpr std::size_t max_image_side = std::size_t{1} << 28;
constexpr std::size_t max_image_pixels = std::size_t{1} << 32;

/// The shares of red, green and blue in a pixel's brightness.
constexpr std::array<double, 3> luma_weights = {0.298912, 0.586611, 0.114478};

template <class Sample>
constexpr double luma(const Sample* rgb) {
    return luma_weights[0] * rgb[0] + luma_weights[1] * rgb[1] + luma_weights[2] * rgb[2];
}

/// Throws bad_input for an empty image, and for one past the limits above.
void require_image_size(std::size_t width, std::size_t height);

/// A black image. Throws bad_input past the limits or the machine's memory.
[[nodiscard]] Image make_image(std::size_t width, std::size_t height, std::size_t channels);

/// Independent, uniform samples: the hardest case for rounding.
[[nodiscard]] Image noise_image(std::size_t width, std::size_t height, std::size_t channels,
                                std::uint64_t seed);

[[nodiscard]] Image flat_image(std::size_t width, std::size_t height, std::size_t channels,
                               std::uint8_t value);

/// Gray is repeated into color, color becomes its rounded luma, and alpha is dropped or added as
/// opaque. An image that has that many channels already is shared, not copied.
[[nodiscard]] Image with_channels(const Image& image, std::size_t channels);

/// Shrinks an image, by averaging whole blocks of pixels, until neither side is above `side`.
[[nodiscard]] Image shrink_to_fit(const Image& image, std::size_t side);

}  // namespace bemap
