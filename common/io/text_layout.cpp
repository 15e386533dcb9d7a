#include "common/io/text_layout.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text_ambiguity.hpp"
#include "common/io/text_cells.hpp"
#include "common/io/text_rows.hpp"
#include "common/io/text_scanner.hpp"

namespace bemap {
namespace {

using Cells = std::vector<std::string_view>;

/// The table as one separator would cut it.
struct Reading {
    TextLayout layout;
    TableTop top;
    long score = 0;
    bool all_numbers = true;
    bool doubts_header = false;
};

/// pandas names the columns of a plain array ",0,1,2".
bool is_numbered_header(const Cells& cells) {
    for (std::size_t i = 1; i < cells.size(); ++i) {
        if (cells[i] != std::to_string(i - 1)) {
            return false;
        }
    }
    return cells.size() > 1 && cells[0].empty();
}

std::vector<SampledRow> sample_rows(std::string_view text, char separator) {
    std::vector<SampledRow> sample;
    for (TextRows rows(text, separator);
         rows.next() &&
         !sampled_enough(sample.size(), sample.empty() ? 0 : rows.offset() - sample[0].offset);) {
        SampledRow row{rows.cells(), rows.offset(), rows.comment_above(), rows.follows_empty_row()};
        for (const std::string_view cell : row.cells) {
            if (cell_number(cell)) {
                ++row.numbers;
            } else if (cell.find_first_of("0123456789") != std::string_view::npos) {
                ++row.near_misses;
            }
        }
        row.numbers = sample.empty() && is_numbered_header(row.cells) ? 0 : row.numbers;
        sample.push_back(std::move(row));
    }
    return sample;
}

/// The first row with the commonest count of numbers, or with more. Titles and headers lie above.
std::optional<std::size_t> first_typical_row(const std::vector<SampledRow>& sample) {
    std::map<std::size_t, std::size_t, std::greater<>> rows_by_numbers;
    for (const SampledRow& row : sample) {
        ++rows_by_numbers[row.numbers];
    }
    rows_by_numbers.erase(0);
    if (rows_by_numbers.empty()) {
        return std::nullopt;
    }
    const std::size_t usual = std::ranges::max_element(rows_by_numbers, {}, [](auto entry) {
                                  return entry.second;
                              })->first;
    return std::ranges::find_if(sample, [&](const auto& row) { return row.numbers >= usual; }) -
           sample.begin();
}

/// R's write.table, and pandas with blanks, leave the header without a cell above the row names.
/// Gives it one. True if the file itself leaves doubt, since a title can have as many words.
bool mend_short_header(std::string_view text, char separator, std::vector<SampledRow>& sample,
                       std::size_t typical) {
    const std::span rows = std::span(sample).subspan(typical);
    if (typical == 0 || rows[0].follows_empty_row) {
        return false;
    }
    SampledRow& header = sample[typical - 1];
    Cells mended = header.cells;
    mended.insert(mended.begin(), "");
    if ((header.numbers > 0 && !is_numbered_header(mended)) ||
        mended.size() != rows[0].cells.size() || used_width(mended) != used_width(rows[0].cells)) {
        return false;
    }
    const auto starts_quoted = [&](const SampledRow& row) { return text[row.offset] == '"'; };
    const auto is_bare_number = [](auto cell) {
        return cell_number(cell) && *(cell.data() - 1) != '"';
    };
    const bool is_from_r = starts_quoted(header) && std::ranges::all_of(rows, starts_quoted) &&
                           std::ranges::any_of(rows[0].cells, is_bare_number);
    std::size_t next = rows[0].cells[0] == "0" ? 0 : 1;
    const bool counts_rows = (separator == ' ' || separator == '\t') && mended.size() > 2 &&
                             rows.size() > 1 && std::ranges::all_of(rows, [&](const auto& row) {
                                 return row.cells[0] == std::to_string(next++);
                             });
    if (is_from_r || counts_rows) {
        header.cells = mended;
        header.numbers = 0;
    }
    return counts_rows && !is_from_r && separator == ' ';
}

/// The row of text with the most distinct names. Of equals it is the first that no empty row sets
/// apart, so that a bad row below a header is refused, not taken for the header.
std::optional<std::size_t> find_header(const std::vector<SampledRow>& sample, std::size_t typical,
                                       char separator) {
    const std::size_t width = used_width(sample[typical].cells);
    std::optional<std::size_t> header;
    std::size_t most_names = 0;
    for (std::size_t i = 0; i < typical; ++i) {
        const std::size_t used = used_width(sample[i].cells);
        if (sample[i].numbers > 0 || (used != width && (separator == ' ' || used == 1))) {
            continue;
        }
        std::set<std::string_view> names(sample[i].cells.begin(), sample[i].cells.end());
        names.erase("");
        if (!header || names.size() > most_names ||
            (names.size() == most_names && sample[*header + 1].follows_empty_row)) {
            header = i;
            most_names = names.size();
        }
    }
    return header;
}

/// NumPy's savetxt writes its header as a comment.
Cells names_in_comment(std::string_view comment, char separator, std::size_t columns) {
    TextRows rows(comment, separator);
    const bool fits =
        rows.next() && used_width(rows.cells()) == columns &&
        std::ranges::none_of(rows.cells(), [](auto c) { return bool(cell_number(c)); });
    return fits ? rows.cells() : Cells();
}

std::optional<Reading> read_with(std::string_view text, char separator) {
    std::vector<SampledRow> sample = sample_rows(text, separator);
    const auto typical = first_typical_row(sample);
    if (!typical) {
        return std::nullopt;
    }
    const bool doubts_header = mend_short_header(text, separator, sample, *typical);
    const auto header = find_header(sample, *typical, separator);
    const auto first = header ? sample.begin() + static_cast<long>(*header) + 1
                              : std::ranges::find_if(sample, &SampledRow::numbers);
    // The header, or else the first row, sets the width; its empty last cells count only if used.
    const Cells& top = header ? sample[*header].cells : first->cells;
    Reading reading{.layout = {separator, used_width(top), first->offset},
                    .top = {{}, header, static_cast<std::size_t>(first - sample.begin()), *typical},
                    .doubts_header = doubts_header && header == *typical - 1};
    TextLayout& layout = reading.layout;
    for (auto row = first; row != sample.end(); ++row) {
        layout.columns = std::max(layout.columns, std::min(used_width(row->cells), top.size()));
        reading.score += static_cast<long>(row->numbers) - static_cast<long>(row->near_misses);
        reading.all_numbers = reading.all_numbers && row->numbers == used_width(row->cells);
    }
    const Cells names =
        header ? top : names_in_comment(first->comment_above, separator, layout.columns);
    if (!names.empty()) {
        layout.names.assign(names.begin(), names.begin() + static_cast<long>(layout.columns));
    }
    // A header that has a name for each cell outweighs any count of numbers.
    const bool header_fits = header && layout.columns > 1 &&
                             used_width(sample[*typical].cells) <= layout.columns &&
                             sample[*typical].cells.size() >= layout.columns;
    reading.score += header_fits ? static_cast<long>(text.size()) : 0;
    reading.top.rows = std::move(sample);
    return reading;
}

Error no_numbers(std::string_view text, const std::filesystem::path& path) {
    TextRows rows(text, '\n');
    if (!rows.next()) {
        return bad_input("{} is empty", path.string());
    }
    if (text.substr(0, 256).find('\0') != std::string_view::npos) {
        return bad_input("{} is neither a text table nor a .npy file", path.string());
    }
    if (!rows.next()) {
        return bad_input("{} has no rows of numbers", path.string());
    }
    return bad_input("{} has no rows of numbers: line {} reads {}", path.string(),
                     line_at(text, rows.offset()), excerpt(rows.cells().front()));
}

}  // namespace

TextLayout find_layout(std::string_view text, const std::filesystem::path& path) {
    refuse_other_formats(text, path);
    // Binary data may hold a digit on a line of its own by chance.
    const bool binary = text.substr(0, 16).find('\0') != std::string_view::npos;
    std::optional<Reading> best;
    bool one_column_fits = false;
    for (const char separator : {',', ';', '\t', ' '}) {
        auto reading = binary ? std::nullopt : read_with(text, separator);
        if (!reading) {
            continue;
        }
        one_column_fits |= reading->all_numbers && reading->layout.names.size() == 1 &&
                           reading->layout.names[0].find(',') == std::string::npos;
        if (!best || reading->score > best->score) {
            best = std::move(reading);
        }
    }
    if (!best) {
        throw no_numbers(text, path);
    }
    const std::size_t top = best->layout.data_offset;
    const bool has_title = TextRows(text.substr(0, top), '\n').next();
    if (one_column_fits && has_title && best->layout.columns == 2 && best->layout.names.empty()) {
        throw bad_input(
            "{}, line {}: under a single name, a comma may separate two columns or be a decimal "
            "mark; name both columns, or use decimal points",
            path.string(), line_at(text, top));
    }
    if (best->doubts_header) {
        throw bad_input(
            "{}, line {}: the line above may be a title, or a header with no name for the row "
            "numbers; put an empty line below a title, or name every column",
            path.string(), line_at(text, top));
    }
    settle_doubtful_rows(text, path, best->top, best->layout);
    best->layout.header_offset = best->top.rows[best->top.header.value_or(best->top.first)].offset;
    std::ranges::transform(best->layout.names, best->layout.names.begin(), plain_name);
    return best->layout;
}

}  // namespace bemap
