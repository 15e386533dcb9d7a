#include "tests/support/sample_files.hpp"

#include <fmt/core.h>
#include <jpeglib.h>
#include <zlib.h>

namespace bemap::test {

std::string jpeg_of(Image image, bool progressive) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    std::vector<unsigned char> file(mebibyte);
    unsigned char* start = file.data();
    unsigned long size = file.size();
    jpeg_mem_dest(&jpeg, &start, &size);
    jpeg.image_width = image.width;
    jpeg.image_height = image.height;
    jpeg.input_components = static_cast<int>(image.channels);
    jpeg.in_color_space = image.channels == 1   ? JCS_GRAYSCALE
                          : image.channels == 3 ? JCS_RGB
                                                : JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (std::size_t y = 0; y < image.height; ++y) {
        JSAMPROW row = &image.samples[y * image.row_bytes()];
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return {start, start + size};
}

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string with_png_checksums(std::string png) {
    // After the signature, each chunk is a length, a name, its data and a checksum of those two.
    for (std::size_t at = 8; at + 12 <= png.size();) {
        const auto* chunk = reinterpret_cast<const Bytef*>(&png[at]);
        const std::size_t length =
            0x1000000U * chunk[0] + (chunk[1] << 16 | chunk[2] << 8 | chunk[3]);
        at += length + 12;
        if (at <= png.size()) {
            png.replace(at - 4, 4, big_endian(crc32(0, chunk + 4, length + 4)));
        }
    }
    return png;
}

std::string npy(std::string_view type, std::string_view shape, std::string_view data,
                bool fortran) {
    const std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({})}}\n", type,
                    fortran ? "True" : "False", shape);
    return fmt::format("\x93NUMPY\1{:c}{:c}{:c}{}{}", 0, header.size(), 0, header, data);
}

}  // namespace bemap::test
