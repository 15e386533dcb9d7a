#include <algorithm>
#include <atomic>
#include <cmath>

#include "common/base/arithmetic.hpp"
#include "common/base/error.hpp"
#include "common/base/in_parallel.hpp"
#include "common/base/text.hpp"
#include "common/io/table_source.hpp"
#include "common/io/text_ambiguity.hpp"
#include "common/io/text_cells.hpp"
#include "common/io/text_layout.hpp"
#include "common/io/text_rows.hpp"
#include "common/io/text_scanner.hpp"

namespace bemap {
namespace {

/// A run of whole rows that one thread converts.
struct Chunk {
    std::size_t offset = 0;
    std::size_t first_row = 0;
};

/// A cell with each kind of decimal mark, if one was seen.
struct DecimalMarks {
    std::string_view point;
    std::string_view comma;
    bool comma_is_decimal = false;  // some comma cannot be a separator of thousands
};

/// On a short cell, quicker than a call of memchr.
bool has(std::string_view cell, char letter) {
    return std::ranges::find(cell, letter) != cell.end();
}

/// Such as 12,500.
bool may_group_thousands(std::string_view cell) {
    const std::string_view digits = cell.substr(cell.find_first_not_of("+-"));
    const std::size_t comma = digits.find(',');
    return comma >= 1 && comma <= 3 && digits.size() == comma + 4 && digits[0] != '0';
}

class TextTable : public TableSource {
public:
    explicit TextTable(const MappedFile& file)
        : file_(file), text_(without_byte_order_mark(file.content())) {
        TextLayout layout = find_layout(text_, file.path());
        separator_ = layout.separator;
        columns = layout.columns;
        names = std::move(layout.names);
        warnings_ = std::move(layout.warnings);
        std::size_t offset = 0;
        std::optional<std::size_t> below_gap;
        TextRows all(text_.substr(layout.header_offset), separator_);
        if (layout.header_offset < layout.data_offset) {
            all.next();
        }
        for (; all.next(); ++rows) {
            offset = layout.header_offset + all.offset();
            if (chunks_.empty() || offset - chunks_.back().offset >= 256 * kibibyte) {
                chunks_.push_back({offset, rows});
            }
            if (!below_gap &&
                (columns == 1 ? all.follows_empty_row() : all.follows_empty_cells())) {
                below_gap = offset;
            }
        }
        refuse_summary_row(text_, file.path(), layout, offset);
        // A spreadsheet's spacer and a row of missing values are the same bytes.
        if (below_gap) {
            warnings_.push_back(
                fmt::format("{}: empty rows are skipped, first above line {}, so results are for "
                            "the other {} rows",
                            file.path().string(), line_at(text_, *below_gap), rows));
        }
    }

    void read(const TableRead<float>& request) const override { read_chunks(request); }
    void read(const TableRead<double>& request) const override { read_chunks(request); }

    [[nodiscard]] std::vector<std::size_t> numeric_columns() const override {
        const std::vector<std::size_t> labels = label_columns();
        std::vector<std::size_t> numeric;
        // Each time that pandas reads its file and saves it again, it adds a column of row numbers
        // and names the old one "Unnamed: 0", "Unnamed: 0.1" and so on.
        std::size_t first = !names.empty() && names[0].empty() ? 1 : 0;
        while (first < names.size() && names[first].starts_with("Unnamed: 0")) {
            ++first;
        }
        for (std::size_t i = first; i < columns; ++i) {
            if (!std::ranges::binary_search(labels, i)) {
                numeric.push_back(i);
            }
        }
        return numeric;
    }

    [[nodiscard]] std::string place(std::size_t row) const override {
        const Chunk& chunk = *(std::ranges::upper_bound(chunks_, row, {}, &Chunk::first_row) - 1);
        TextRows rest(text_.substr(chunk.offset), separator_);
        for (std::size_t passed = chunk.first_row; passed <= row; ++passed) {
            rest.next();
        }
        return fmt::format("{}, line {}", file_.path().string(),
                           line_at(text_, chunk.offset + rest.offset()));
    }

private:
    [[nodiscard]] TextRows rows_of(std::size_t chunk) const {
        const std::size_t start = chunks_[chunk].offset;
        const std::size_t end =
            chunk + 1 < chunks_.size() ? chunks_[chunk + 1].offset : text_.size();
        return {text_.substr(start, end - start), separator_};
    }

    /// The columns with a word in some row and nothing like a number in any.
    [[nodiscard]] std::vector<std::size_t> label_columns() const {
        std::vector<std::size_t> labels;
        TextRows top = rows_of(0);
        top.next();
        for (std::size_t i = 0; i < std::min(columns, top.cells().size()); ++i) {
            if (!resembles_number(top.cells()[i])) {
                labels.push_back(i);
            }
        }
        std::vector<std::atomic<bool>> has_word(columns);
        std::vector<std::atomic<bool>> has_number(columns);
        in_parallel(chunks_.size(), [&](std::size_t chunk) {
            for (TextRows part = rows_of(chunk); !labels.empty() && part.next();) {
                for (const std::size_t i : labels) {
                    const std::string_view cell = i < part.cells().size() ? part.cells()[i] : "";
                    if (resembles_number(cell)) {
                        has_number[i] = true;
                    } else if (!has_word[i] && !is_missing_value(cell) && !cell_number(cell)) {
                        has_word[i] = true;
                    }
                }
            }
        });
        std::erase_if(labels, [&](std::size_t i) { return has_number[i] || !has_word[i]; });
        return labels;
    }

    [[nodiscard]] std::size_t line_of(std::string_view cell) const {
        return line_at(text_, cell.data() - text_.data());
    }

    [[nodiscard]] Error bad_cell(std::string_view cell, std::size_t column) const {
        return bad_input(
            "{}, line {}, column {}{}: {} {}; write a plain number, or leave the column out",
            file_.path().string(), line_of(cell), column + 1,
            names.empty() ? "" : fmt::format(" ({})", excerpt(names[column])),
            cell.empty() ? "an empty cell" : excerpt(cell),
            why_not_finite(cell_number(cell).value_or(NAN)));
    }

    template <class T>
    T convert(std::string_view cell, std::size_t column, DecimalMarks& marks) const {
        // Once a comma has been met, looking for one is cheaper than failing with a point first.
        const bool expects_comma = !marks.comma.empty() && has(cell, ',');
        T value{};
        if (!expects_comma && parse_number(cell, '.', value)) {
            marks.point = marks.point.empty() && has(cell, '.') ? cell : marks.point;
        } else if (!cell.ends_with(',') && parse_number(cell, ',', value)) {
            marks.comma = marks.comma.empty() ? cell : marks.comma;
            marks.comma_is_decimal = marks.comma_is_decimal || !may_group_thousands(cell);
        } else {
            throw bad_cell(cell, column);
        }
        if (!std::isfinite(value)) {
            throw bad_cell(cell, column);
        }
        return value;
    }

    template <class T>
    DecimalMarks read_chunk(std::size_t index, const TableRead<T>& request) const {
        TextRows part = rows_of(index);
        DecimalMarks marks;
        for (std::size_t row = chunks_[index].first_row; part.next(); ++row) {
            const auto& cells = part.cells();
            if (cells.size() < columns || used_width(cells) > columns) {
                throw bad_input("{}: expected {} cells, as in the {}, found {}, starting with {}",
                                place(row), columns, names.empty() ? "first row" : "header",
                                cells.size() < columns ? cells.size() : used_width(cells),
                                excerpt(cells[0]));
            }
            for (std::size_t k = 0; k < request.chosen.size(); ++k) {
                const std::size_t column = request.chosen[k];
                request.at(row, k) = convert<T>(cells[column], column, marks);
            }
        }
        return marks;
    }

    template <class T>
    void read_chunks(const TableRead<T>& request) const {
        std::vector<DecimalMarks> marks(chunks_.size());
        in_parallel(chunks_.size(), [&](std::size_t i) { marks[i] = read_chunk(i, request); });
        DecimalMarks all;
        for (const DecimalMarks& part : marks) {
            all.point = all.point.empty() ? part.point : all.point;
            all.comma = all.comma.empty() ? part.comma : all.comma;
            all.comma_is_decimal = all.comma_is_decimal || part.comma_is_decimal;
        }
        require_one_meaning(all);
        for (const std::string& warning : warnings_) {
            fmt::print(stderr, "bemap: {}\n", warning);
        }
    }

    void require_one_meaning(const DecimalMarks& marks) const {
        if (marks.comma.empty()) {
            return;
        }
        if (!marks.point.empty()) {
            throw bad_input(
                "{}: {} on line {} has a comma and {} on line {} a point; use one decimal mark, "
                "and no separator of thousands",
                file_.path().string(), excerpt(marks.comma), line_of(marks.comma),
                excerpt(marks.point), line_of(marks.point));
        }
        if (!marks.comma_is_decimal && separator_ != ';') {
            throw bad_input(
                "{}, line {}: the comma in {} may mark decimals or thousands; use decimal points, "
                "and no separator of thousands",
                file_.path().string(), line_of(marks.comma), excerpt(marks.comma));
        }
    }

    MappedFile file_;
    std::string_view text_;
    char separator_ = ',';
    std::vector<Chunk> chunks_;
    std::vector<std::string> warnings_;  // held back, so that a refusal stays one line
};

}  // namespace

std::shared_ptr<const TableSource> open_text_table(const MappedFile& file) {
    return std::make_shared<TextTable>(file);
}

}  // namespace bemap
