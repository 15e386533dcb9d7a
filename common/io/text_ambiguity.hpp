#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "common/io/text_layout.hpp"

// Rows that could be values or something else: a header, a comment or a total.

namespace bemap {

struct SampledRow {
    std::vector<std::string_view> cells;
    std::size_t offset = 0;
    std::string_view comment_above;
    bool follows_empty_row = false;
    std::size_t numbers = 0;
    std::size_t near_misses = 0;  // cells with a digit that are no number: a sign of a wrong cut
};

/// The top of a table, and which of its rows are what.
struct TableTop {
    std::vector<SampledRow> rows;
    std::optional<std::size_t> header;
    std::size_t first = 0;    // of values
    std::size_t typical = 0;  // the first with the usual count of numbers
};

/// Takes a first row of years or column numbers as the header where it can be nothing else. Throws
/// bad_input for a header, title or comment that may be a row of values.
void settle_doubtful_rows(std::string_view text, const std::filesystem::path& path, TableTop& top,
                          TextLayout& layout);

/// Throws bad_input if the row at `last_offset` is labelled as a total or a mean of the others.
void refuse_summary_row(std::string_view text, const std::filesystem::path& path,
                        const TextLayout& layout, std::size_t last_offset);

}  // namespace bemap
