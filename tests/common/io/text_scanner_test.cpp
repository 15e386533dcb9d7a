#include "common/io/text_scanner.hpp"

#include <cstdint>

#include "tests/support/support.hpp"

namespace bemap {
namespace {

TEST(TextScanner, WalksTokensAcrossCommentsAndEveryLineEnd) {
    TextScanner scanner("\xEF\xBB\xBFsize 2#two\r\n\r+1.5D1\t-3 rest of it\nlast\n", "a.txt", '#');
    EXPECT_EQ(scanner.token(), "size");
    EXPECT_EQ(scanner.number_on_line<std::size_t>("a count"), 2);
    EXPECT_EQ(scanner.token_on_line(), "");
    EXPECT_EQ(scanner.number<double>("a value"), 15);
    EXPECT_EQ(scanner.line(), 3);
    EXPECT_EQ(scanner.number<std::int32_t>("an index"), -3);
    EXPECT_EQ(scanner.rest_of_line(), " rest of it");
    EXPECT_EQ(scanner.remaining(), "last\n");
    scanner.skip(4);
    EXPECT_TRUE(scanner.at_end());
    EXPECT_EQ(test::error_of([&] { scanner.number<float>("a value"); }),
              "a.txt, line 4: expected a value, found the end of the file");
}

TEST(TextScanner, RefusesWhatIsNotWhollyAFiniteNumberOfItsType) {
    for (const char* word : {"1.5x", "nan", "1e39", "+-1", "0x10", "1d", "1d2d3"}) {
        EXPECT_EQ(test::error_of([&] { TextScanner(word, "a").number<float>("a value"); }),
                  fmt::format("a, line 1: expected a value, found '{}'", word));
    }
    EXPECT_EQ(to_number<std::uint32_t>("-1"), std::nullopt);
    EXPECT_EQ(to_number<std::int32_t>("2147483648"), std::nullopt);
    EXPECT_EQ(to_number<float>("1e-60"), 0);
}

TEST(TextScanner, AnExcerptEndsWithAWholeLetter) {
    const std::string start(39, 'a');
    EXPECT_EQ(excerpt(start + "\u20ACb"), "'" + start + "\u20AC...'");
}

}  // namespace
}  // namespace bemap
