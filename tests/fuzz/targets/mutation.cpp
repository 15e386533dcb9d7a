#include "tests/fuzz/targets/mutation.hpp"

#include <algorithm>
#include <array>

#include "common/base/arithmetic.hpp"

namespace bemap::test {

std::string mutated(std::string content, std::span<const std::string> words, std::uint64_t seed) {
    constexpr std::array extremes{"0",
                                  "1",
                                  "-1",
                                  "65536",
                                  "2147483647",
                                  "4294967296",
                                  "9223372036854775807",
                                  "-9223372036854775808",
                                  "18446744073709551615",
                                  "1e-9",
                                  "1e9",
                                  "1e39",
                                  "1e-300",
                                  "5e-324",
                                  "1.7e308"};
    constexpr std::string_view marks = "0123456789 \t\r\n#%,;.-\"";
    std::uint64_t draws = 0;
    const auto draw = [&](std::size_t bound) { return random_bits(seed, draws++) % bound; };
    for (std::size_t edits = 1 + draw(3); edits > 0; --edits) {
        const std::size_t at = draw(content.size() + 1);
        const std::size_t length = draw(std::size_t{2} << draw(9));
        const std::size_t digit = std::min(content.find_first_of("0123456789", at), content.size());
        switch (draw(words.empty() ? 6 : 7)) {
            case 0:
                content.replace(at, 1, 1, static_cast<char>(draw(256)));
                break;
            case 1:
                content.replace(at, length % 2, 1, marks[draw(marks.size())]);
                break;
            case 2:
                content.erase(at, length);
                break;
            case 3:
                content.insert(at, content.substr(at, length));
                break;
            case 4:
            case 5: {
                const std::size_t start = content.find_last_not_of("0123456789.", digit) + 1;
                content.replace(std::min(start, digit),
                                content.find_first_not_of("0123456789.e-", digit) - start,
                                extremes.at(draw(extremes.size())));
                break;
            }
            default:
                content.insert(at, words[draw(words.size())]);
        }
    }
    return content;
}

}  // namespace bemap::test
