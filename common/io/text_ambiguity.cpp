#include "common/io/text_ambiguity.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text_cells.hpp"
#include "common/io/text_rows.hpp"
#include "common/io/text_scanner.hpp"

namespace bemap {
namespace {

using RowCells = std::vector<std::string_view>;

bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, lower_case(plain_name(cell))) != words.end();
}

bool any_cell(std::span<const SampledRow> rows, auto test) {
    return std::ranges::any_of(
        rows, [&](const SampledRow& row) { return std::ranges::any_of(row.cells, test); });
}

/// Whether `cells` passes the test wherever `typical` has a number.
bool in_place_of_numbers(const RowCells& cells, const RowCells& typical, auto test) {
    for (std::size_t i = 0; i < typical.size(); ++i) {
        if (cell_number(typical[i]) && (i >= cells.size() || !test(cells[i]))) {
            return false;
        }
    }
    return true;
}

bool is_year(std::string_view cell) {
    const auto year = to_number<std::int64_t>(cell);
    return year && *year >= 1900 && *year <= 2100;
}

/// The step between whole numbers that rise evenly; else 0.
std::int64_t even_step(std::span<const std::string_view> cells) {
    std::vector<std::int64_t> values;
    for (const std::string_view cell : cells) {
        values.push_back(to_number<std::int32_t>(cell).value_or(-1));
    }
    const std::int64_t step = values.size() < 2 || values[0] < 0 ? 0 : values[1] - values[0];
    const auto uneven = [&](std::int64_t a, std::int64_t b) { return b - a != step; };
    return step > 0 && std::ranges::adjacent_find(values, uneven) == values.end() ? step : 0;
}

enum class FirstRow { values, likely_values, header, either };

FirstRow judge_first_row(const RowCells& cells, std::span<const SampledRow> below) {
    const std::span used = std::span(cells).first(used_width(cells));
    const std::span numbers(
        std::ranges::find_if(used, [](auto cell) { return bool(cell_number(cell)); }), used.end());
    if (below.empty() || numbers.empty()) {
        return FirstRow::values;
    }
    const std::string_view corner = cells[0];
    const bool has_corner =
        numbers.size() < used.size() &&
        (corner.empty() || !any_cell(below, [&](auto c) { return c == corner; }));
    if (has_corner && is_one_of(corner, {"name", "names", "id", "label", "unnamed: 0"})) {
        return FirstRow::header;
    }
    const bool has_heading =
        has_corner &&
        is_one_of(corner, {"index", "idx", "row", "key", "date", "time", "year", "item", "sample",
                           "country", "region", "state", "city", "product"});
    const std::int64_t step = even_step(numbers);
    const bool above_reals = any_cell(
        below, [](auto cell) { return cell_number(cell) && !to_number<std::int64_t>(cell); });
    if (above_reals && used[0] == "0" && (used.size() == 1 || (used.size() == 2 && step == 1))) {
        return FirstRow::likely_values;  // or pandas' names for one or two columns
    }
    if (step == 1 && numbers[0] == "0" && numbers.size() >= 3) {
        return has_heading || (above_reals && numbers.size() == used.size()) ? FirstRow::header
               : above_reals                                                 ? FirstRow::either
                                                                             : FirstRow::values;
    }
    if ((step != 1 && step != 5 && step != 10) || !std::ranges::all_of(numbers, is_year)) {
        return FirstRow::values;
    }
    if (has_heading || corner.empty()) {
        return FirstRow::header;
    }
    return in_place_of_numbers(below[0].cells, cells, is_year) ? FirstRow::values
                                                               : FirstRow::either;
}

void take_header_of_numbers(std::string_view text, const std::filesystem::path& path, TableTop& top,
                            TextLayout& layout) {
    const SampledRow& row = top.rows[top.first];
    const FirstRow verdict = judge_first_row(row.cells, std::span(top.rows).subspan(top.first + 1));
    if (verdict == FirstRow::either) {
        throw bad_input(
            "{}, line {}: this row may be a header or values; start each name with a letter, or "
            "put a header above it",
            path.string(), line_at(text, row.offset));
    }
    // pandas gives every float a point, so any other whole number settles it.
    const auto is_whole = [](auto cell) { return bool(to_number<std::int64_t>(cell)); };
    if (verdict == FirstRow::likely_values &&
        !any_cell(std::span(top.rows).subspan(top.first + 1), is_whole)) {
        layout.warnings.push_back(
            fmt::format("{}, line {}: this row is read as values; if it is a header, start each "
                        "name with a letter",
                        path.string(), line_at(text, row.offset)));
    }
    if (verdict == FirstRow::header) {
        layout.names.assign(row.cells.begin(),
                            row.cells.begin() + static_cast<long>(layout.columns));
        top.header = top.first++;
        top.typical = std::max(top.typical, top.first);
        layout.data_offset = top.rows[top.first].offset;
    }
}

/// A row whose numbers are all missing or misspelled has none, as a header or a title has none.
void refuse_spoiled_first_row(std::string_view text, const std::filesystem::path& path,
                              const TableTop& top) {
    const auto spoiled = [](std::string_view cell) {
        return is_missing_value(cell) || (resembles_number(cell) && !cell_number(cell));
    };
    for (std::size_t i = top.header.value_or(0); i < top.first; ++i) {
        const SampledRow& row = top.rows[i];
        const bool is_title = used_width(row.cells) == 1 && top.rows[i + 1].follows_empty_row &&
                              !spoiled(row.cells[0]);
        if (!is_title && in_place_of_numbers(row.cells, top.rows[top.typical].cells, spoiled)) {
            throw bad_input(
                "{}, line {}: {} is neither a row of plain numbers nor a header; correct its "
                "values, or start each name with a letter",
                path.string(), line_at(text, row.offset),
                excerpt(TextScanner(text.substr(row.offset), path).rest_of_line()));
        }
    }
}

/// A label may start with the mark of a comment, as #1 does.
void refuse_rows_in_comments(std::string_view text, const std::filesystem::path& path,
                             const TableTop& top, const TextLayout& layout) {
    const auto has_label = [](const SampledRow& row) { return !cell_number(row.cells[0]); };
    if (std::ranges::none_of(std::span(top.rows).subspan(top.first), has_label) ||
        (text.find('#') == std::string_view::npos && text.find('%') == std::string_view::npos)) {
        return;
    }
    RowCells typical = top.rows[top.typical].cells;
    typical[0] = {};
    const auto is_value = [](auto cell) {
        return resembles_number(cell) || is_missing_value(cell);
    };
    TextRows rows(text.substr(top.header ? top.rows[*top.header].offset : 0), layout.separator);
    for (bool more = true; more;) {
        more = rows.next();
        for (const std::string_view comment : rows.comments_above()) {
            TextRows row(comment.substr(std::min(comment.find_first_not_of("#%"), comment.size())),
                         layout.separator);
            if (row.next() && row.cells().size() >= layout.columns &&
                used_width(row.cells()) <= layout.columns &&
                std::any_of(row.cells().begin() + 1, row.cells().end(), resembles_number) &&
                in_place_of_numbers(row.cells(), typical, is_value)) {
                throw bad_input(
                    "{}, line {}: {} may be a comment or a row with a label; put the label in "
                    "quotes, or delete the line",
                    path.string(), line_at(text, comment.data() - text.data()), excerpt(comment));
            }
        }
    }
}

}  // namespace

void settle_doubtful_rows(std::string_view text, const std::filesystem::path& path, TableTop& top,
                          TextLayout& layout) {
    refuse_spoiled_first_row(text, path, top);
    if (layout.names.empty()) {
        take_header_of_numbers(text, path, top, layout);
    }
    refuse_rows_in_comments(text, path, top, layout);
}

void refuse_summary_row(std::string_view text, const std::filesystem::path& path,
                        const TextLayout& layout, std::size_t last_offset) {
    TextRows last(text.substr(last_offset), layout.separator);
    if (last_offset == layout.data_offset || !last.next()) {
        return;
    }
    std::set<std::string_view> labels;
    for (const std::string_view cell : last.cells()) {
        if (is_one_of(cell.substr(0, cell.find(':')), {"total", "totals", "grand total", "subtotal",
                                                       "sum", "mean", "average", "avg"})) {
            labels.insert(cell);
        }
    }
    // A label that other rows have too is a class, as in poor, average and good.
    TextRows above(text.substr(layout.data_offset, last_offset - layout.data_offset),
                   layout.separator);
    while (!labels.empty() && above.next()) {
        for (const std::string_view cell : above.cells()) {
            labels.erase(cell);
        }
    }
    if (!labels.empty()) {
        throw bad_input(
            "{}, line {}: the last row is labelled {}, like a summary of the others; delete "
            "it, or change its label",
            path.string(), line_at(text, last_offset), excerpt(*labels.begin()));
    }
}

}  // namespace bemap
