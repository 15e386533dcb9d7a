#include "common/finance/european.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace bemap {

double European::discounted_strike() const {
    return strike * std::exp(-rate * years);
}

double European::spread() const {
    return volatility * std::sqrt(years);
}

double European::size() const {
    return spot + (-rate * years > std::numbers::ln2 ? discounted_strike() : strike);
}

Prices closed_form(const European& option) {
    const double spot = option.spot;
    const double strike = option.discounted_strike();
    const double spread = option.spread();
    if (spot == 0 || strike == 0 || spread == 0) {
        return {std::max(spot - strike, 0.0), std::max(strike - spot, 0.0)};
    }
    // The chances of a normal below and above d. The smaller is computed, so it keeps its digits.
    const auto chances = [](double d) {
        const double tail = std::erfc(std::abs(d) / std::numbers::sqrt2) / 2;
        return d < 0 ? std::pair{tail, 1 - tail} : std::pair{1 - tail, tail};
    };
    const double d1 = std::log(spot / strike) / spread + spread / 2;
    const auto [below_d1, above_d1] = chances(d1);
    const auto [below_d2, above_d2] = chances(d1 - spread);
    return {std::max(spot * below_d1 - strike * below_d2, 0.0),
            std::max(strike * above_d2 - spot * above_d1, 0.0)};
}

}  // namespace bemap
