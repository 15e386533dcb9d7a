// libpng compresses on one thread, which would take most of a command's time. Here each band of an
// image is compressed by itself, and the pieces join into one zlib stream.

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <vector>

#include "common/base/in_parallel.hpp"
#include "common/io/image_codecs.hpp"

namespace bemap {
namespace {

std::string png_integer(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string png_chunk(std::string_view name_and_data) {
    const uLong checksum =
        crc32_z(0, reinterpret_cast<const Bytef*>(name_and_data.data()), name_and_data.size());
    return png_integer(name_and_data.size() - 4)
        .append(name_and_data)
        .append(png_integer(checksum));
}

/// Rows under the filter Sub, which stores how each sample differs from the one to its left.
std::vector<Bytef> filtered_rows(const Image& image, std::size_t top, std::size_t bottom) {
    const std::size_t row_bytes = image.row_bytes();
    const std::size_t channels = image.channels;
    std::vector<Bytef> filtered((bottom - top) * (row_bytes + 1));
    for (std::size_t y = top; y < bottom; ++y) {
        const std::uint8_t* row = &image.samples[y * row_bytes];
        Bytef* out = &filtered[(y - top) * (row_bytes + 1)];
        *out++ = PNG_FILTER_VALUE_SUB;
        std::copy_n(row, channels, out);
#pragma omp simd
        for (std::size_t i = channels; i < row_bytes; ++i) {
            out[i] = row[i] - row[i - channels];
        }
    }
    return filtered;
}

struct PngBand {
    std::string chunk;
    uLong checksum = 0;  // of the bytes before compression
    z_off_t bytes = 0;
};

PngBand compress_band(std::vector<Bytef> rows, bool is_last) {
    std::string data = "IDAT";
    data.resize(4 + deflateBound(nullptr, rows.size()));
    z_stream stream{.next_in = rows.data(),
                    .avail_in = static_cast<uInt>(rows.size()),
                    .next_out = reinterpret_cast<Bytef*>(&data[4]),
                    .avail_out = static_cast<uInt>(data.size() - 4)};
    // A search for matches other than runs would be several times slower, for little gain.
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) != Z_OK) {
        throw std::bad_alloc();
    }
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    if (stream.avail_out == 0) {
        throw failure("cannot encode a PNG file: zlib went beyond its bound");
    }
    data.resize(4 + stream.total_out);
    return {png_chunk(data), adler32_z(1, rows.data(), rows.size()),
            static_cast<z_off_t>(rows.size())};
}

std::string fast_png(const Image& image) {
    const std::size_t band_rows = ceil_div(256 * kibibyte, image.row_bytes());
    std::vector<PngBand> bands(ceil_div(image.height, band_rows));
    in_parallel(bands.size(), [&](std::size_t band) {
        const std::size_t bottom = std::min((band + 1) * band_rows, image.height);
        bands[band] =
            compress_band(filtered_rows(image, band * band_rows, bottom), bottom == image.height);
    });

    constexpr std::array<char, 4> color_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                              PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const std::string zlib_header = "\x78\x01";
    std::string file = "\x89PNG\r\n\x1a\n" +
                       png_chunk("IHDR" + png_integer(image.width) + png_integer(image.height) +
                                 std::string{8, color_types.at(image.channels - 1), 0, 0, 0}) +
                       png_chunk("IDAT" + zlib_header);
    uLong checksum = 1;
    std::size_t size = kibibyte;
    for (const PngBand& band : bands) {
        checksum = adler32_combine(checksum, band.checksum, band.bytes);
        size += band.chunk.size();
    }
    file.reserve(size);
    for (PngBand& band : bands) {
        file += std::exchange(band.chunk, {});
    }
    file += png_chunk("IDAT" + png_integer(checksum)) + png_chunk("IEND");
    return file;
}

std::string small_png(const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = (image.has_color() ? PNG_FORMAT_FLAG_COLOR : 0) |
                            (image.has_alpha() ? PNG_FORMAT_FLAG_ALPHA : 0)};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&png, file.data(), &size, 0, image.samples.data(), 0, nullptr) ==
        0) {
        throw failure("cannot encode a PNG file: {}", png.message);
    }
    file.resize(size);
    return file;
}

}  // namespace

std::string encode_png(const Image& image, PngEffort effort) {
    return effort == PngEffort::fast ? fast_png(image) : small_png(image);
}

}  // namespace bemap
