#include "common/finance/portfolio.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <functional>
#include <optional>
#include <string>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/table.hpp"
#include "common/io/text_scanner.hpp"

namespace bemap {
namespace {

// Within these limits no step of a price overflows a float or loses it to subnormals.
constexpr float least_money = 1e-15F;
constexpr float most_money = 1e15F;
constexpr float most_of_other_terms = 1e6F;
constexpr double most_strike_growth = 5;

constexpr std::array term_names{"spot", "strike", "years", "rate", "volatility"};
constexpr std::size_t required_terms = 3;

std::optional<std::string> fault_of(const European& option) {
    const std::array terms{option.spot, option.strike, option.years, option.rate,
                           option.volatility};
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const double value = terms.at(i);
        const bool is_money = i < 2;
        const float most = is_money ? most_money : most_of_other_terms;
        if (value < 0 && term_names.at(i) != std::string_view("rate")) {
            return fmt::format("{} is {:g}, and cannot be negative", term_names.at(i), value);
        }
        if (std::abs(value) > most || (is_money && value != 0 && value < least_money)) {
            return fmt::format("{} is {:g}, beyond the limit of {:g}", term_names.at(i), value,
                               std::abs(value) > most ? most : least_money);
        }
    }
    if (-option.rate * option.years > most_strike_growth) {
        return fmt::format(
            "rate times years is {:g}, below the limit of {:g} (a rate of -1% is -0.01)",
            option.rate * option.years, -most_strike_growth);
    }
    return std::nullopt;
}

Portfolio checked(Portfolio portfolio, const std::function<std::string(std::size_t)>& place) {
    std::size_t first = portfolio.size();
#pragma omp parallel for reduction(min : first)
    for (std::size_t i = 0; i < portfolio.size(); ++i) {
        first = i < first && fault_of(portfolio[i]) ? i : first;
    }
    if (first < portfolio.size()) {
        throw bad_input("{}: {}", place(first), fault_of(portfolio[first]).value_or(""));
    }
    return portfolio;
}

void require_market(Market market, double years) {
    if (const auto fault = fault_of({1, 1, years, market.rate, market.volatility})) {
        throw bad_input("{}", *fault);
    }
}

Array<float> repeated(double value, std::size_t count) {
    Array<float> values(count);
    std::ranges::fill(values, static_cast<float>(value));
    return values;
}

/// The column of each term, in the order of `term_names`.
std::array<std::optional<std::size_t>, term_names.size()> find_terms(const MappedFile& file,
                                                                     const Table& table) {
    const bool by_position = is_npy(file.content());
    if (by_position && (table.columns() < required_terms || table.columns() > term_names.size())) {
        throw bad_input(
            "{} is {} x {}; it needs a row an option: spot, strike, years and, optionally, rate "
            "and volatility",
            file.path().string(), table.rows(), table.columns());
    }
    if (!by_position && table.names().empty()) {
        throw bad_input("{} needs a header with a name for each column, such as spot,strike,years",
                        file.path().string());
    }
    std::array<std::optional<std::size_t>, term_names.size()> columns;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (!by_position) {
            const char* name = term_names.at(i);
            columns.at(i) = i < required_terms ? table.column(name) : table.find(name);
        } else if (i < table.columns()) {
            columns.at(i) = i;
        }
    }
    return columns;
}

/// Whether a column's name, such as "sigma" or "Rate (%)", suggests the rate or the volatility.
bool suggests(std::string_view name, std::string_view term) {
    std::string text = lower_case(name);
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < 0x80 && std::isalpha(c) == 0; }, ' ');
    text = fmt::format(" {} ", trim(text));
    const auto has_any = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts,
                                   [&](auto part) { return text.find(part) != std::string::npos; });
    };
    return term == "rate" ? text == " r " || text.starts_with(" rate") ||
                                has_any({" rf ", " rfr ", "riskfree", "risk free", "interest rate",
                                         "interestrate"}) ||
                                text == " interest "
                          : text == " v " || has_any({"volatil", " vol ", " vols ", "impliedvol",
                                                      " iv ", " ivol ", "sigma", "\u03C3"});
}

/// A term of the market comes from its column or its flag, and is never a default by mistake.
void require_one_source(const std::filesystem::path& path, const Table& table,
                        std::string_view term, bool has_column, bool is_chosen) {
    if (has_column && is_chosen) {
        throw bad_input(
            "{0} has a {1} column, which contradicts --{1}; drop the flag or the column",
            path.string(), term);
    }
    for (const std::string& name : table.names()) {
        if (!has_column && !is_chosen && suggests(name, term)) {
            throw bad_input(
                "{0}: column {1} may be the {2}; name it '{2}', with 5% as 0.05, or give --{2} to "
                "ignore it",
                path.string(), excerpt(name), term);
        }
    }
}

}  // namespace

Portfolio generate_portfolio(std::size_t count, std::uint64_t seed, Market market) {
    constexpr double most_years = 5;
    require_market(market, most_years);
    Portfolio portfolio{Array<float>(count), Array<float>(count), Array<float>(count),
                        repeated(market.rate, 1), repeated(market.volatility, 1)};
#pragma omp parallel for
    for (std::size_t i = 0; i < count; ++i) {
        portfolio.spot[i] = static_cast<float>(random_uniform(seed, 3 * i, 10, 100));
        portfolio.strike[i] = static_cast<float>(random_uniform(seed, 3 * i + 1, 1, 100));
        portfolio.years[i] = static_cast<float>(random_uniform(seed, 3 * i + 2, 0.25, most_years));
    }
    return portfolio;
}

Portfolio read_portfolio(const std::filesystem::path& path, Market market, ChosenTerms chosen) {
    return read_portfolio(MappedFile(path), market, chosen);
}

Portfolio read_portfolio(const MappedFile& file, Market market, ChosenTerms chosen) {
    require_market(market, 0);
    const Table table(file);
    const auto columns = find_terms(file, table);
    require_one_source(file.path(), table, "rate", columns[3].has_value(), chosen.rate);
    require_one_source(file.path(), table, "volatility", columns[4].has_value(), chosen.volatility);
    std::vector<std::size_t> present;
    for (const auto& column : columns) {
        if (column) {
            present.push_back(*column);
        }
    }
    const std::vector<Array<float>> terms = table.arrays<float>(present);
    const std::size_t markets = present.size() > required_terms ? table.rows() : 1;
    return checked(
        {terms[0], terms[1], terms[2], columns[3] ? terms[3] : repeated(market.rate, markets),
         columns[4] ? terms.back() : repeated(market.volatility, markets)},
        [&](std::size_t row) { return table.place(row); });
}

Portfolio make_portfolio(std::span<const European> options, bool share_market) {
    const auto term = [](std::span<const European> from, double European::*member) {
        Array<float> values(from.size());
        std::ranges::transform(from, values.begin(), member);
        return values;
    };
    const auto markets = share_market ? options.first(1) : options;
    return checked({term(options, &European::spot), term(options, &European::strike),
                    term(options, &European::years), term(markets, &European::rate),
                    term(markets, &European::volatility)},
                   [](std::size_t index) { return fmt::format("option {}", index + 1); });
}

}  // namespace bemap
