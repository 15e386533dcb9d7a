#include "tests/fuzz/targets/mutation.hpp"

#include <gtest/gtest.h>

#include "tests/fuzz/targets/target.hpp"

namespace bemap::test {
namespace {

TEST(Parsers, GiveAResultOrOneLineForMutatedInput) {
    for (const FuzzTarget& target : fuzz_targets()) {
        SCOPED_TRACE(target.name);
        for (const std::string& sample : target.samples) {
            EXPECT_NO_THROW(target.read(sample)) << sample;
        }
        constexpr std::size_t rounds = 1000;
        std::size_t accepted = 0;
        for (std::size_t seed = 0; seed < rounds; ++seed) {
            const std::string content =
                mutated(target.samples[seed % target.samples.size()], target.words, seed);
            ASSERT_NO_THROW(accepted += accepts(target, content) ? 1 : 0) << content;
        }
        EXPECT_GT(accepted, 0);
        EXPECT_LT(accepted, rounds);
    }
}

}  // namespace
}  // namespace bemap::test
