#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/error.hpp"

namespace bemap {

/// What to_number is made of. Returning an optional from a call costs more than parsing does.
template <class T>
[[nodiscard]] bool parse_number(std::string_view text, char decimal_mark, T& value);

/// The whole text as a T (float, double, or an integer of 32 or 64 bits), or nothing. A plus sign
/// and Fortran's 1.5D+03 are taken. A real may be NaN or infinite.
template <class T>
[[nodiscard]] std::optional<T> to_number(std::string_view text, char decimal_mark = '.') {
    T value{};
    return parse_number(text, decimal_mark, value) ? std::optional(value) : std::nullopt;
}

/// Text from a file in quotes, cut short and made safe for a one-line message.
[[nodiscard]] std::string excerpt(std::string_view text);

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

/// Throws bad_input, with the fix, for what is often given in place of text: UTF-16, a workbook, a
/// compressed file and the like.
void refuse_other_formats(std::string_view content, const std::filesystem::path& path);

/// Walks through text by tokens, which blanks separate. Lines end in LF, CRLF or CR, and a UTF-8
/// byte order mark is skipped. The text must outlive the scanner; a copy is a saved position.
class TextScanner {
public:
    /// `comment`, if given, starts a comment that runs to the end of its line.
    TextScanner(std::string_view text, std::filesystem::path path,
                std::optional<char> comment = std::nullopt);

    /// Moves to the next token on any line; true if there is none.
    [[nodiscard]] bool at_end();
    /// Moves to the next token on this line; true if there is none.
    [[nodiscard]] bool at_line_end();

    /// The next token on any line; empty at the end of the text.
    std::string_view token();
    /// The next token on this line; empty at its end.
    std::string_view token_on_line();
    /// What is left of this line, comment included. Moves to the start of the next.
    std::string_view rest_of_line();

    /// The next token on any line as a finite number, or throws: "expected WHAT, found ...".
    template <class T>
    T number(std::string_view what) {
        return parse<T>(token(), what);
    }
    template <class T>
    T number_on_line(std::string_view what) {
        return parse<T>(token_on_line(), what);
    }
    /// The same for a token already taken, or a part of it.
    template <class T>
    [[nodiscard]] T parse(std::string_view word, std::string_view what) const;

    /// The text not yet scanned; with `skip`, for binary sections.
    [[nodiscard]] std::string_view remaining() const { return text_.substr(position_); }
    void skip(std::size_t bytes);

    /// The current line, from 1. Counted on demand, so keep it for messages.
    [[nodiscard]] std::size_t line() const;

    /// A bad_input that starts with the file and the current line.
    template <class... Args>
    [[nodiscard]] Error error(fmt::format_string<Args...> format, Args&&... args) const {
        return bad_input("{}, line {}: {}", path_.string(), line(),
                         fmt::format(format, std::forward<Args>(args)...));
    }

private:
    std::string_view text_;
    std::filesystem::path path_;
    char comment_;
    std::size_t position_ = 0;
};

/// The line, from 1, that holds the byte at `offset`.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace bemap
