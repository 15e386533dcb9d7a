#include "common/mesh/loops/body.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "common/base/text.hpp"
#include "common/io/text_scanner.hpp"
#include "common/mesh/loops/body_errors.hpp"

namespace bemap::mesh {
namespace {

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The text with blanks for its comments and strings.
std::string code_of(const std::string& text) {
    std::string code = text;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        const std::string_view end_mark = rest.starts_with("//")   ? "\n"
                                          : rest.starts_with("/*") ? "*/"
                                          : rest.starts_with('"')  ? "\""
                                                                   : "";
        if (!end_mark.empty()) {
            const std::size_t end = std::min(rest.find(end_mark, end_mark.size()), rest.size());
            const std::size_t length = std::min(end + end_mark.size(), rest.size());
            code.replace(at, length, length, ' ');
            at += length - 1;
        }
    }
    return code;
}

/// Whether the code that follows a name, or its subscript, changes it.
bool starts_with_assignment(std::string_view code) {
    code = trim(code);
    if (code.starts_with('.')) {
        code = trim({std::find_if_not(code.begin() + 1, code.end(), is_word_letter), code.end()});
    }
    constexpr std::array assignments{"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--"};
    return (code.starts_with('=') && !code.starts_with("==")) ||
           std::ranges::any_of(assignments,
                               [&](const char* sign) { return code.starts_with(sign); });
}

bool ends_with_pragma(std::string_view code) {
    return contains_ignoring_case(code.substr(code.rfind('\n') + 1), "pragma");
}

class BodyScanner {
public:
    BodyScanner(const LoopDefinition& loop, const std::vector<Access>& accesses)
        : loop_(loop), accesses_(accesses), code_(code_of(loop.body)), body_{loop.body} {}

    Body scan() {
        std::vector<std::pair<std::size_t, const char*>> marks;
        match_brackets();
        for (start_ = 0; start_ < code_.size(); start_ = std::max(end_, start_ + 1)) {
            for (end_ = start_; end_ < code_.size() && is_word_letter(code_[end_]);) {
                ++end_;
            }
            const std::string word = code_.substr(start_, end_ - start_);
            if (word == "return") {
                throw error("`return` would skip the writes; end the body early with `break`");
            }
            const std::string_view before = trim(std::string_view(code_).substr(0, start_));
            if (word == "for" && !ends_with_pragma(before)) {
                marks.emplace_back(start_, unroll_mark());
            }
            if (!before.ends_with('.')) {
                check_word(word);
            }
        }
        for (; !marks.empty(); marks.pop_back()) {
            body_.text.insert(marks.back().first, marks.back().second);
        }
        return std::move(body_);
    }

private:
    /// PoCL unrolls no loop unasked, and would then keep the sides in memory.
    [[nodiscard]] const char* unroll_mark() const {
        if (counts(Reach::sides)) {
            return "_Pragma(\"unroll\") ";
        }
        return counts(Reach::list) ? "MESH_OVER_LIST " : "";
    }

    /// Whether the condition of the `for` at hand names the count of a field with that reach.
    [[nodiscard]] bool counts(Reach reach) const {
        const std::size_t condition = std::min(code_.find(';', end_), code_.size());
        const std::string text =
            code_.substr(condition, code_.find(';', condition + 1) - condition);
        return std::ranges::any_of(accesses_, [&](const Access& access) {
            return access.reach == reach && text.find(access.name + "_count") != std::string::npos;
        });
    }

    void check_word(const std::string& word) {
        for (const Access& access : accesses_) {
            if (access.reach == Reach::list && word == access.name + "_slot") {
                body_.slots_used.insert(access.store->kind());
                check_subscript(word, access);
            } else if (word == access.name && access.reach != Reach::own) {
                check_subscript(word, access);
            }
        }
    }

    void check_subscript(const std::string& word, const Access& access) {
        const std::size_t open = code_.find_first_not_of(" \t\r\n", end_);
        if (open == std::string::npos || code_[open] != '[') {
            if (access.reach == Reach::list) {
                throw error(fmt::format("'{0}' is a list; read {0}[k] for k below {1}_count", word,
                                        access.name));
            }
            return;
        }
        const std::size_t close = closing_.at(open);
        if (starts_with_assignment(std::string_view(code_).substr(close + 1))) {
            throw error(
                fmt::format("several {} reach the same value of '{}', so a write to it would race",
                            shape_of(loop_.over).plural, word));
        }
        if (access.reach == Reach::list) {
            body_.text[open] = '(';
            body_.text[close] = ')';
            return;
        }
        const std::size_t count = sides_of(loop_.over, access.store->kind()).size();
        const auto literal =
            to_number<std::uint64_t>(trim(code_.substr(open + 1, close - open - 1)));
        if (literal && *literal >= count) {
            throw error(fmt::format("'{}' has {} values, counted from 0", word, count));
        }
    }

    /// A compiler would find a stray bracket only in the generated text that follows the body.
    void match_brackets() {
        constexpr std::string_view openers = "([{";
        constexpr std::string_view closers = ")]}";
        std::vector<std::size_t> open;
        for (start_ = 0; start_ < code_.size(); ++start_) {
            const std::size_t closer = closers.find(code_[start_]);
            if (openers.find(code_[start_]) != std::string_view::npos) {
                open.push_back(start_);
            } else if (closer != std::string_view::npos) {
                if (open.empty() || code_[open.back()] != openers[closer]) {
                    throw error(fmt::format("this `{}` closes nothing", code_[start_]));
                }
                closing_[open.back()] = start_;
                open.pop_back();
            }
        }
        if (!open.empty()) {
            start_ = open.back();
            throw error(fmt::format("this `{}` is never closed", code_[start_]));
        }
    }

    [[nodiscard]] Error error(std::string_view complaint) const {
        return error_at_line(loop_.name, loop_.body, line_at(loop_.body, start_), complaint);
    }

    const LoopDefinition& loop_;
    const std::vector<Access>& accesses_;
    std::string code_;
    Body body_;
    std::map<std::size_t, std::size_t> closing_;  // for the place of each opening bracket
    std::size_t start_ = 0;                       // of the current word
    std::size_t end_ = 0;
};

}  // namespace

void require_valid_name(const std::string& name) {
    if (name.empty() || !std::ranges::all_of(name, is_word_letter) ||
        std::isdigit(static_cast<unsigned char>(name.front())) != 0 || name.starts_with("mesh_")) {
        throw bad_input(
            "{} cannot be a name in a loop: use a C identifier that does not start with mesh_",
            excerpt(name));
    }
}

Body prepare_body(const LoopDefinition& loop, const std::vector<Access>& accesses) {
    return BodyScanner(loop, accesses).scan();
}

}  // namespace bemap::mesh
