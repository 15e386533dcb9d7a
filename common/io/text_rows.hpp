#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace bemap {

/// Cuts a text table into rows and cells, passing over comments and empty rows. Cells lose their
/// quotes and the blanks around them, and a quoted one may span lines.
class TextRows {
public:
    /// A `separator` of ' ' stands for any run of spaces and tabs.
    TextRows(std::string_view text, char separator);

    /// Moves to the next row; false if there is none.
    bool next();

    /// The current row's cells. They are cut on demand, which makes counting rows quick.
    const std::vector<std::string_view>& cells();
    /// Where the current row starts in the text.
    [[nodiscard]] std::size_t offset() const { return row_start_; }
    /// The last comment between the row before and this one, without its mark.
    [[nodiscard]] std::string_view comment_above() const {
        return comments_.empty() ? std::string_view() : comments_.back().substr(1);
    }
    /// All of them, with their marks. After the last row, those below it.
    [[nodiscard]] const std::vector<std::string_view>& comments_above() const { return comments_; }
    [[nodiscard]] bool follows_empty_row() const { return follows_empty_row_; }
    /// The same for a row that is no blank line, but holds separators or quotes.
    [[nodiscard]] bool follows_empty_cells() const { return follows_empty_cells_; }

private:
    /// The next place of one character, remembered until it is passed.
    struct Lookahead {
        char letter;
        std::size_t place = 0;
    };

    std::size_t find(Lookahead& ahead, std::size_t from) const;
    std::size_t find_line_end(std::size_t from);
    [[nodiscard]] std::size_t skip_padding(std::size_t from) const;
    bool is_surely_one_row(std::string_view line);
    bool cut_quoted(std::size_t& position);
    void cut();

    std::string_view text_;
    char separator_;
    Lookahead line_feed_{'\n'};
    Lookahead carriage_return_{'\r'};
    Lookahead quote_{'"'};
    std::size_t row_start_ = 0;
    std::size_t row_end_ = 0;
    bool started_ = false;
    bool follows_empty_row_ = false;
    bool follows_empty_cells_ = false;
    std::vector<std::string_view> comments_;
    std::vector<std::string_view> cells_;
};

/// A cell's number, whether it has a decimal point or a decimal comma.
[[nodiscard]] std::optional<double> cell_number(std::string_view cell);

/// The number of cells up to the last that is not empty.
[[nodiscard]] std::size_t used_width(const std::vector<std::string_view>& cells);

}  // namespace bemap
