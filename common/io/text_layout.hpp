#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bemap {

/// How a text table is laid out.
struct TextLayout {
    char separator = ',';  // as TextRows takes it
    std::size_t columns = 0;
    std::size_t data_offset = 0;     // where the first row of values starts
    std::size_t header_offset = 0;   // the same if no row is a header
    std::vector<std::string> names;  // none without a header
    std::vector<std::string> warnings;
};

/// Whether a look at the top of a table has gone far enough.
[[nodiscard]] constexpr bool sampled_enough(std::size_t rows, std::size_t bytes) {
    return rows >= 200 || (rows >= 4 && bytes >= 256'000);
}

/// Finds the separator, the header and the first values from the top of the text. Throws bad_input
/// when there are no numbers, or two ways to read them.
[[nodiscard]] TextLayout find_layout(std::string_view text, const std::filesystem::path& path);

}  // namespace bemap
