#include "common/io/text_scanner.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "common/base/text.hpp"

namespace bemap {
namespace {

bool ends_line(char letter) {
    return letter == '\n' || letter == '\r';
}

bool separates_tokens(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

template <class T>
[[gnu::noinline]] bool parse_fortran_real(std::string_view text, std::size_t exponent,
                                          char decimal_mark, T& value) {
    std::string respelled(text);
    respelled[exponent] = 'e';
    return parse_number(respelled, decimal_mark, value);
}

}  // namespace

template <class T>
[[gnu::flatten]] bool parse_number(std::string_view text, [[maybe_unused]] char decimal_mark,
                                   T& value) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    const char* const last = text.data() + text.size();
    if constexpr (std::is_floating_point_v<T>) {
        const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
        const auto [end, error] =
            fast_float::from_chars_advanced(text.data(), last, value, options);
        // Out of range is no fault here: the value is then zero or infinite.
        return error != std::errc::invalid_argument &&
               (end == last || ((*end == 'D' || *end == 'd') &&
                                parse_fortran_real(text, end - text.data(), decimal_mark, value)));
    } else {
        const auto [end, error] = std::from_chars(text.data(), last, value);
        return error == std::errc{} && end == last;
    }
}

std::string excerpt(std::string_view text) {
    std::size_t shown = 40;
    // A letter in UTF-8 has up to three more bytes, which are not cut off.
    while (shown < std::min<std::size_t>(text.size(), 43) && (text[shown] & 0xC0) == 0x80) {
        ++shown;
    }
    return fmt::format("'{}{}'", one_line(text.substr(0, shown)), text.size() > shown ? "..." : "");
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

void refuse_other_formats(std::string_view content, const std::filesystem::path& path) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> formats{{
        {"\xFF\xFE", "UTF-16 text; save it as UTF-8"},
        {"\xFE\xFF", "UTF-16 text; save it as UTF-8"},
        {"\x1F\x8B", "compressed; unpack it with gunzip"},
        {"PK\3\4", "a zip archive, as .xlsx and .npz are; save it as CSV or .npy"},
        {"\xD0\xCF\x11\xE0", "an .xls workbook; save it as CSV"},
        {"MATLAB 5.0 MAT-file", "a MAT-file; save it as CSV with writematrix"},
        {"MATLAB 7.3 MAT-file", "a MAT-file; save it as CSV with writematrix"},
        {"\x89HDF", "an HDF5 file, which is not read"},
    }};
    for (const auto& [start, complaint] : formats) {
        if (content.starts_with(start)) {
            throw bad_input("{} is {}", path.string(), complaint);
        }
    }
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < offset; ++i) {
        line += ends_line(text[i]) && !text.substr(i).starts_with("\r\n") ? 1 : 0;
    }
    return line;
}

TextScanner::TextScanner(std::string_view text, std::filesystem::path path,
                         std::optional<char> comment)
    : text_(without_byte_order_mark(text)),
      path_(std::move(path)),
      comment_(comment.value_or('\n')) {}

bool TextScanner::at_line_end() {
    for (; position_ < text_.size(); ++position_) {
        const char letter = text_[position_];
        if (ends_line(letter) || letter == comment_) {
            return true;
        }
        if (!separates_tokens(letter)) {
            return false;
        }
    }
    return true;
}

bool TextScanner::at_end() {
    while (at_line_end()) {
        if (position_ == text_.size()) {
            return true;
        }
        rest_of_line();
    }
    return false;
}

std::string_view TextScanner::token() {
    return at_end() ? std::string_view() : token_on_line();
}

std::string_view TextScanner::token_on_line() {
    if (at_line_end()) {
        return {};
    }
    const std::string_view rest = remaining();
    const auto* end = std::find_if(rest.begin(), rest.end(), [this](char letter) {
        return separates_tokens(letter) || letter == comment_;
    });
    position_ += end - rest.begin();
    return {rest.begin(), end};
}

std::string_view TextScanner::rest_of_line() {
    const std::string_view rest = remaining();
    const auto* end = std::find_if(rest.begin(), rest.end(), [](char c) { return ends_line(c); });
    position_ += end - rest.begin();
    skip(remaining().starts_with("\r\n") ? 2 : 1);
    return {rest.begin(), end};
}

void TextScanner::skip(std::size_t bytes) {
    position_ += std::min(bytes, text_.size() - position_);
}

std::size_t TextScanner::line() const {
    // The line break that ends a file starts no new line.
    return line_at(text_, std::min(position_, text_.empty() ? 0 : text_.size() - 1));
}

template <class T>
T TextScanner::parse(std::string_view word, std::string_view what) const {
    if (const auto value = to_number<T>(word); value && std::isfinite(*value)) {
        return *value;
    }
    throw error("expected {}, found {}", what,
                !word.empty()         ? excerpt(word)
                : remaining().empty() ? "the end of the file"
                                      : "nothing");
}

#define BEMAP_SCAN(T)                                                                   \
    template bool parse_number(std::string_view, char, std::add_lvalue_reference_t<T>); \
    template T TextScanner::parse<T>(std::string_view, std::string_view) const
BEMAP_SCAN(float);
BEMAP_SCAN(double);
BEMAP_SCAN(std::int32_t);
BEMAP_SCAN(std::uint32_t);
BEMAP_SCAN(std::int64_t);
BEMAP_SCAN(std::uint64_t);

}  // namespace bemap
