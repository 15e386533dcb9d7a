#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <tuple>

#include "common/base/array.hpp"
#include "common/finance/european.hpp"
#include "common/platform/mapped_file.hpp"

namespace bemap {

/// The rate and volatility of options that have none of their own.
struct Market {
    double rate = 0.02;
    double volatility = 0.30;
};

/// Which terms of a Market the user chose, with --rate and --volatility.
struct ChosenTerms {
    bool rate = false;
    bool volatility = false;
};

/// Options, as an array for each term. `rate` and `volatility` either both have a value for each
/// option, or both one for all.
struct Portfolio {
    Array<float> spot;
    Array<float> strike;
    Array<float> years;
    Array<float> rate;
    Array<float> volatility;

    auto members() { return std::tie(spot, strike, years, rate, volatility); }

    [[nodiscard]] std::size_t size() const { return spot.size(); }
    [[nodiscard]] bool shares_market() const { return rate.size() == 1; }
    [[nodiscard]] European operator[](std::size_t index) const {
        const std::size_t market = shares_market() ? 0 : index;
        return {spot[index], strike[index], years[index], rate[market], volatility[market]};
    }
};

// These three throw bad_input for terms that are negative or beyond what floats can price.

/// Spot 10 to 100, strike 1 to 100 and years 0.25 to 5, uniformly.
[[nodiscard]] Portfolio generate_portfolio(std::size_t count, std::uint64_t seed, Market market);

/// A table with the columns spot, strike, years and, if it likes, rate and volatility. A .npy file
/// has them in that order. Refused are a column for a chosen term, and a default in place of a
/// column that seems to hold the term under another name.
[[nodiscard]] Portfolio read_portfolio(const std::filesystem::path& path, Market market,
                                       ChosenTerms chosen = {});
[[nodiscard]] Portfolio read_portfolio(const MappedFile& file, Market market,
                                       ChosenTerms chosen = {});

/// With `share_market`, all take the rate and volatility of the first.
[[nodiscard]] Portfolio make_portfolio(std::span<const European> options,
                                       bool share_market = false);

}  // namespace bemap
