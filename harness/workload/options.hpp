#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bemap {

/// A command-line option as data, so that only one file needs the parser library.
struct Option {
    std::string name;   // without dashes
    std::string value;  // what the help calls the value, such as "N"; empty for a flag
    std::string help;
    std::vector<std::string> aliases;  // with dashes, such as "-r" or "--optnum"
    std::vector<std::string> choices;  // the only values allowed, in any letter case
    bool repeatable = false;
    bool positional = false;
    bool required = false;

    /// The one of `choices` that the text names. Throws bad_input.
    [[nodiscard]] std::string choice(const std::string& text) const;
};

/// The options that were given. Each reader throws bad_input, naming the option, for a bad value.
class Arguments {
public:
    Arguments() = default;
    Arguments(std::initializer_list<std::pair<std::string, std::string>> values);

    void add(const std::string& name, std::string value);

    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
    [[nodiscard]] std::string text(const std::string& name, const std::string& fallback = "") const;
    /// Accepts 1e6, 10M and 8Mi.
    [[nodiscard]] std::size_t count(const std::string& name, std::size_t fallback,
                                    std::size_t least = 1, std::size_t most = -1) const;
    /// A finite number.
    [[nodiscard]] double real(const std::string& name, double fallback) const;
    /// A finite number above zero.
    [[nodiscard]] double positive(const std::string& name, double fallback) const;

    [[nodiscard]] const std::map<std::string, std::vector<std::string>>& values() const {
        return values_;
    }

private:
    std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace bemap
