#include "common/io/image.hpp"

#include <algorithm>
#include <cstring>

#include "common/base/error.hpp"

namespace bemap {
namespace {

/// A loop for each channel, with nothing to decide in it, is several times faster than one for all.
void convert_row(const Image& from, Image& to, std::size_t row) {
    const std::uint8_t* in = &from.samples[row * from.row_bytes()];
    const auto fill = [width = to.width, step = from.channels, stride = to.channels, in,
                       out = &to.samples[row * to.row_bytes()]](std::size_t channel,
                                                                auto value_of) {
        for (std::size_t x = 0; x < width; ++x) {
            out[x * stride + channel] = value_of(in + x * step);
        }
    };
    if (from.has_color() && !to.has_color()) {
        // Adding 2^52 rounds as lrint does, without a call.
        fill(0,
             [](const std::uint8_t* rgb) { return static_cast<int>(luma(rgb) + 0x1p52 - 0x1p52); });
    } else {
        for (std::size_t channel = 0; channel < (to.has_color() ? 3 : 1); ++channel) {
            fill(channel, [at = from.has_color() ? channel : 0](const std::uint8_t* pixel) {
                return pixel[at];
            });
        }
    }
    if (to.has_alpha()) {
        fill(to.channels - 1, [kept = from.has_alpha(), at = from.channels - 1](
                                  const std::uint8_t* pixel) { return kept ? pixel[at] : 255; });
    }
}

/// Blocks at the right and bottom edges may be smaller than the rest.
std::uint8_t block_mean(const Image& image, std::size_t left, std::size_t top, std::size_t block,
                        std::size_t channel) {
    const std::size_t right = std::min(left + block, image.width);
    const std::size_t bottom = std::min(top + block, image.height);
    std::size_t sum = 0;
    for (std::size_t y = top; y < bottom; ++y) {
        for (std::size_t x = left; x < right; ++x) {
            sum += image.samples[(y * image.width + x) * image.channels + channel];
        }
    }
    const std::size_t count = (right - left) * (bottom - top);
    return static_cast<std::uint8_t>((sum + count / 2) / count);
}

}  // namespace

void require_image_size(std::size_t width, std::size_t height) {
    if (width == 0 || height == 0) {
        throw bad_input("an image of {} x {} has no pixels", width, height);
    }
    if (std::max(width, height) > max_image_side || width * height > max_image_pixels) {
        throw bad_input("an image of {} x {} is too large: the limits are {} a side and {} pixels",
                        width, height, max_image_side, max_image_pixels);
    }
}

Image make_image(std::size_t width, std::size_t height, std::size_t channels) {
    require_image_size(width, height);
    return {width, height, channels, Array<std::uint8_t>(width * height * channels)};
}

Image noise_image(std::size_t width, std::size_t height, std::size_t channels, std::uint64_t seed) {
    Image image = make_image(width, height, channels);
    std::uint8_t* samples = image.samples.data();
    const std::size_t words = image.samples.size() / 8;
#pragma omp parallel for if (image.pixels() > mebibyte)
    for (std::size_t word = 0; word < words; ++word) {
        const std::uint64_t bits = random_bits(seed, word);
        std::memcpy(samples + 8 * word, &bits, 8);
    }
    const std::uint64_t last_bits = random_bits(seed, words);
    std::memcpy(samples + 8 * words, &last_bits, image.samples.size() % 8);
    return image;
}

Image flat_image(std::size_t width, std::size_t height, std::size_t channels, std::uint8_t value) {
    Image image = make_image(width, height, channels);
    std::ranges::fill(image.samples, value);
    return image;
}

Image with_channels(const Image& image, std::size_t channels) {
    if (image.channels == channels) {
        return image;
    }
    Image converted = make_image(image.width, image.height, channels);
#pragma omp parallel for if (image.pixels() > mebibyte)
    for (std::size_t row = 0; row < image.height; ++row) {
        convert_row(image, converted, row);
    }
    return converted;
}

Image shrink_to_fit(const Image& image, std::size_t side) {
    const std::size_t block = ceil_div(std::max(image.width, image.height), side);
    if (block <= 1) {
        return image;
    }
    Image small =
        make_image(ceil_div(image.width, block), ceil_div(image.height, block), image.channels);
#pragma omp parallel for if (image.pixels() > mebibyte)
    for (std::size_t index = 0; index < small.samples.size(); ++index) {
        const std::size_t pixel = index / small.channels;
        small.samples[index] =
            block_mean(image, pixel % small.width * block, pixel / small.width * block, block,
                       index % small.channels);
    }
    return small;
}

}  // namespace bemap
