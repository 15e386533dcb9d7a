#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/io/image.hpp"

// Files of formats that bemap reads, in forms that it does not write.
namespace bemap::test {

/// Four channels give CMYK.
[[nodiscard]] std::string jpeg_of(Image image, bool progressive = false);

[[nodiscard]] std::string big_endian(std::uint32_t value);

/// An edited PNG file with the checksum of each whole chunk made right again.
[[nodiscard]] std::string with_png_checksums(std::string png);

[[nodiscard]] std::string npy(std::string_view type, std::string_view shape, std::string_view data,
                              bool fortran = false);

}  // namespace bemap::test
