#include "harness/workload/options.hpp"

#include <cmath>

#include "common/base/error.hpp"
#include "common/base/text.hpp"

namespace bemap {

std::string Option::choice(const std::string& text) const {
    for (const std::string& candidate : choices) {
        if (lower_case(candidate) == lower_case(text)) {
            return candidate;
        }
    }
    throw bad_input("--{} takes {}, not '{}'", name, join(choices, ", "), text);
}

Arguments::Arguments(std::initializer_list<std::pair<std::string, std::string>> values) {
    for (const auto& [name, value] : values) {
        add(name, value);
    }
}

void Arguments::add(const std::string& name, std::string value) {
    values_[name].push_back(std::move(value));
}

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::string Arguments::text(const std::string& name, const std::string& fallback) const {
    return has(name) ? values_.at(name).back() : fallback;
}

std::size_t Arguments::count(const std::string& name, std::size_t fallback, std::size_t least,
                             std::size_t most) const {
    if (!has(name)) {
        return fallback;
    }
    const std::optional<std::size_t> value = parse_count(text(name));
    if (!value || *value < least || *value > most) {
        const bool bounded = most != static_cast<std::size_t>(-1);
        throw bad_input("--{} takes a whole number {}, not '{}'", name,
                        bounded ? fmt::format("from {} to {}", least, most)
                                : fmt::format("of {} or more", least),
                        one_line(text(name)));
    }
    return *value;
}

double Arguments::real(const std::string& name, double fallback) const {
    if (!has(name)) {
        return fallback;
    }
    const std::optional<double> value = parse_real(text(name));
    if (!value || !std::isfinite(*value)) {
        throw bad_input("--{} takes a number, not '{}'", name, one_line(text(name)));
    }
    return *value;
}

double Arguments::positive(const std::string& name, double fallback) const {
    const double value = real(name, fallback);
    if (has(name) && value <= 0) {
        throw bad_input("--{} takes a number above 0, not '{}'", name, one_line(text(name)));
    }
    return value;
}

}  // namespace bemap
