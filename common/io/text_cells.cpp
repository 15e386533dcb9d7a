#include "common/io/text_cells.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "common/base/text.hpp"
#include "common/io/text_rows.hpp"

namespace bemap {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::string respelled(std::string_view text, std::initializer_list<std::string_view> marks,
                      std::string_view plain) {
    std::string result;
    while (!text.empty()) {
        const auto* mark =
            std::ranges::find_if(marks, [&](auto each) { return text.starts_with(each); });
        result += mark == marks.end() ? text.substr(0, 1) : plain;
        text.remove_prefix(mark == marks.end() ? 1 : mark->size());
    }
    return result;
}

/// What is left of a cell without the brackets, signs and symbols around a number.
std::string undecorated(std::string_view cell) {
    std::string text =
        respelled(plain_name(cell), {"\u2212", "\u2013", "\u2014", "\u2010", "\u2011"}, "-");
    text = respelled(text, {"\u20AC", "\u00A3", "\u00A5", "\u00B0", "\u2019", "\xA0"}, "");
    // Code such as array([1 or np.float64(1.5).
    const std::size_t bracket = text.find_last_of("[({");
    if (bracket != std::string::npos && text.find(' ') > bracket) {
        text.erase(0, bracket);
    }
    text.erase(0, text.find_first_not_of("[({\"'$<>~=+- "));
    text.erase(text.find_last_not_of("])}\"'$%;,*\\&- ") + 1);
    return text;
}

/// Such as 1,250.5, 1 250 or 1.250.000, but not the date 05.01.2024.
bool is_grouped_number(std::string_view text) {
    return text.find_first_not_of("0123456789.,;' ") == std::string_view::npos &&
           (std::ranges::count(text, '.') < 2 || text.find(',') != std::string_view::npos ||
            text.size() - text.rfind('.') == 4);
}

}  // namespace

bool starts_with_sheet_error(std::string_view text) {
    constexpr std::array errors{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",
                                "#NUM!", "#NULL!",  "#SPILL!", "#CALC!", "#ERROR!"};
    return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

bool is_missing_value(std::string_view cell) {
    constexpr std::array<std::string_view, 16> spellings{
        "",    "na",      "n/a", "n.a.", "#n/a", "<na>", "null",   "none",
        "\\n", "missing", "-",   "--",   "?",    ".",    "\u2013", "\u2014"};
    return std::ranges::find(spellings, lower_case(cell)) != spellings.end() ||
           starts_with_sheet_error(cell);
}

bool resembles_number(std::string_view cell) {
    const std::size_t first_digit = cell.find_first_of(decimal_digits);
    const bool starts_as_word = !cell.empty() && (cell[0] | ' ') >= 'a' && (cell[0] | ' ') <= 'z';
    if (first_digit == std::string_view::npos ||
        (starts_as_word && cell.find_first_of("[({") == std::string_view::npos)) {
        return false;
    }
    const std::string text = undecorated(cell);
    if (text.find_first_of(decimal_digits) != (text.starts_with('.') ? 1 : 0)) {
        return false;
    }
    if (cell_number(text) || is_grouped_number(text)) {
        return true;
    }
    const std::size_t end = text.find_first_not_of("0123456789.,");
    if (end == std::string::npos) {
        return false;
    }
    const std::string number = text.substr(0, end);
    const std::string rest = text.substr(end);
    const bool is_complex = (rest.ends_with('j') || rest.ends_with('i')) &&
                            rest.find_first_not_of("0123456789.eE+- ") == rest.size() - 1;
    const bool is_fraction =
        rest[0] == '/' && number.size() < 4 && rest.size() < 5 && cell_number(rest.substr(1));
    // 4 kg and 4.5kg are amounts, while 4A and 1st are labels.
    const bool has_unit = rest.find_first_of("0123456789 ", 1) == std::string::npos &&
                          (rest[0] == ' ' || number.find_first_of(".,") != std::string::npos);
    return is_complex || is_fraction || has_unit;
}

std::string plain_name(std::string_view cell) {
    std::string name = respelled(cell, {"\u00A0", "\u202F", "\u2009", "\u200B", "\uFEFF"}, " ");
    // In Latin-1 a no-break space is one byte, which in UTF-8 cannot follow plain ASCII.
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '\xA0' && (i == 0 || static_cast<unsigned char>(name[i - 1]) < 0x80)) {
            name[i] = ' ';
        }
    }
    return std::string(trim(name));
}

}  // namespace bemap
