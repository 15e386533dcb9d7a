#include "common/io/text_rows.hpp"

#include <algorithm>
#include <utility>

#include "common/base/text.hpp"
#include "common/io/text_cells.hpp"
#include "common/io/text_scanner.hpp"

namespace bemap {
namespace {

bool is_padding(char letter) {
    return letter == ' ' || letter == '\t';
}

/// A spreadsheet's error value also starts with '#', but its row must not vanish as a comment.
bool is_comment(std::string_view text) {
    return text.starts_with('%') || (text.starts_with('#') && !starts_with_sheet_error(text));
}

}  // namespace

TextRows::TextRows(std::string_view text, char separator) : text_(text), separator_(separator) {}

std::size_t TextRows::find(Lookahead& ahead, std::size_t from) const {
    if (ahead.place <= from) {
        ahead.place = std::min(text_.find(ahead.letter, from), text_.size());
    }
    return ahead.place;
}

std::size_t TextRows::find_line_end(std::size_t from) {
    return std::min(find(line_feed_, from), find(carriage_return_, from));
}

std::size_t TextRows::skip_padding(std::size_t from) const {
    while (from < row_end_ && is_padding(text_[from]) &&
           !(text_[from] == '\t' && separator_ == '\t')) {
        ++from;
    }
    return from;
}

/// Whether a line is a whole row and not empty, as far as that shows without cutting it.
bool TextRows::is_surely_one_row(std::string_view line) {
    if (find(quote_, row_start_) >= row_end_) {
        return !line.empty() && line[0] != separator_;
    }
    // A last quote that follows text can neither open a cell nor be half of a doubled one.
    const std::size_t last = line.rfind('"');
    return last > 0 && line[last - 1] > ' ' && line[last - 1] != '"' &&
           line[last - 1] != separator_;
}

bool TextRows::next() {
    comments_.clear();
    for (follows_empty_row_ = follows_empty_cells_ = false; row_end_ < text_.size();) {
        if (std::exchange(started_, true)) {
            row_start_ = row_end_ + (text_.substr(row_end_).starts_with("\r\n") ? 2 : 1);
        }
        row_end_ = find_line_end(row_start_);
        cells_.clear();
        const std::size_t first = skip_padding(row_start_);
        const std::string_view line = text_.substr(first, row_end_ - first);
        if (is_comment(line)) {
            comments_.push_back(line);
            continue;
        }
        if (is_surely_one_row(line) || used_width(cells()) > 0) {
            return true;
        }
        follows_empty_row_ = true;
        follows_empty_cells_ = follows_empty_cells_ || !line.empty();
    }
    return false;
}

const std::vector<std::string_view>& TextRows::cells() {
    if (cells_.empty()) {
        cut();
    }
    return cells_;
}

/// A quote that no quote closes at the end of a cell is plain text, so it cannot swallow rows.
bool TextRows::cut_quoted(std::size_t& position) {
    const std::string_view rest = text_.substr(position + 1);
    std::size_t close = rest.find('"');
    while (close != std::string_view::npos && rest.substr(close).starts_with("\"\"")) {
        close = rest.find('"', close + 2);
    }
    if (close == std::string_view::npos) {
        return false;
    }
    const std::size_t after = position + close + 2;
    const std::size_t line_end = row_end_;
    if (after > row_end_) {
        const auto* end = std::find_if(text_.begin() + after, text_.end(),
                                       [](char c) { return c == '\n' || c == '\r'; });
        row_end_ = end - text_.begin();
    }
    const std::size_t next = skip_padding(after);
    if (next < row_end_ && (separator_ == ' ' ? next == after : text_[next] != separator_)) {
        row_end_ = line_end;
        return false;
    }
    // Even an empty cell points into the text, since that is how a message finds its line.
    const std::string_view cell = trim(rest.substr(0, close));
    cells_.push_back(cell.empty() ? rest.substr(0, 0) : cell);
    position = separator_ == ' ' ? after : next;
    return true;
}

void TextRows::cut() {
    const char other_separator = separator_ == ' ' ? '\t' : separator_;
    for (std::size_t position = row_start_; position <= row_end_; ++position) {
        position = skip_padding(position);
        const char first = position < row_end_ ? text_[position] : '\n';
        if (separator_ == ' ' && (first == '\n' || (first == '#' && !cells_.empty()))) {
            return;
        }
        if (first == '"' && cut_quoted(position)) {
            continue;
        }
        const std::size_t start = position;
        for (bool is_text = false; position < row_end_; ++position) {
            const char letter = text_[position];
            if (letter == separator_ || letter == other_separator) {
                break;
            }
            // After a number, " #" starts a comment; in text it is text.
            if (letter == '#' && !is_text && position > start && is_padding(text_[position - 1])) {
                const std::string_view before = trim(text_.substr(start, position - start));
                if (cell_number(before)) {
                    cells_.push_back(before);
                    return;
                }
                is_text = true;
            }
        }
        std::size_t end = position;
        while (end > start && is_padding(text_[end - 1])) {
            --end;
        }
        cells_.emplace_back(text_.data() + start, end - start);
    }
}

std::optional<double> cell_number(std::string_view cell) {
    const auto number = to_number<double>(cell);
    return number || cell.ends_with(',') ? number : to_number<double>(cell, ',');
}

std::size_t used_width(const std::vector<std::string_view>& cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) {
        --width;
    }
    return width;
}

}  // namespace bemap
