#include <algorithm>
#include <cmath>
#include <numeric>

#include "common/parallel/reduce.hpp"
#include "common/parallel/scan.hpp"
#include "common/parallel/sort.hpp"
#include "tests/support/stages.hpp"

namespace bemap::parallel {
namespace {

using test::device;

/// Hands out working memory that is full of junk, as a stage does.
struct DirtyMemory {
    [[nodiscard]] static Device& device() { return test::device(); }

    template <class T>
    [[nodiscard]] Buffer<T> scratch(std::size_t count) const {
        auto buffer = device().allocate<T>(count);
        device().fill(buffer, std::byte{0xa5});
        return buffer;
    }
};

/// The parameter says whether to force a GPU's groups.
class Parallel : public testing::TestWithParam<bool> {
protected:
    [[nodiscard]] Workspace workspace() {
        const Workspace natural(memory_);
        return GetParam() ? natural.with_wide_groups() : natural;
    }

    template <class Out, class In>
    std::vector<Out> reduced(const std::vector<In>& values, const Reduction& how) {
        const auto result = memory_.scratch<Out>(how.columns);
        reduce(workspace(), device().upload(values), result, how)();
        return device().download(result);
    }

    template <class Key>
    void expect_stable_sort(std::size_t count, std::size_t bits, Key used_bits) {
        std::vector<Key> keys(count);
        std::vector<std::uint32_t> order(count);
        for (std::size_t i = 0; i < count; ++i) {
            keys[i] = static_cast<Key>(random_bits(count, i)) & used_bits;
            order[i] = static_cast<std::uint32_t>(i);
        }
        const Pairs<Key> pairs{device().upload(keys), device().upload(order)};
        sort(workspace(), pairs, bits)();

        const Key mask = bits == 0 ? 0 : ~Key{0} >> (8 * sizeof(Key) - bits);
        std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return keys[i] & mask; });
        std::vector<Key> sorted_keys(count);
        std::ranges::transform(order, sorted_keys.begin(), [&](auto i) { return keys[i]; });
        EXPECT_EQ(device().download(pairs.values), order) << count << " pairs, " << bits << " bits";
        EXPECT_EQ(device().download(pairs.keys), sorted_keys);
    }

private:
    DirtyMemory memory_;
};

// Around a tile of 2304 values and a lone chunk of two, and past 1024 chunks of one tile each.
constexpr std::array<std::size_t, 8> counts = {0, 1, 257, 2305, 4608, 4609, 10'007, 2'400'001};

std::vector<std::uint32_t> random_words(std::size_t count) {
    std::vector<std::uint32_t> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = static_cast<std::uint32_t>(random_bits(count, i));
    }
    return values;
}

TEST_P(Parallel, ReducesAndScansIntegersOfAnyCount) {
    for (const std::size_t count : counts) {
        SCOPED_TRACE(count);
        const std::vector<std::uint32_t> values = random_words(count);
        std::vector<std::uint32_t> expected(count);
        const auto buffer = device().upload(values);
        const auto result = device().allocate<std::uint32_t>(count);

        std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
        scan(workspace(), buffer, result)();
        EXPECT_TRUE(device().download(result) == expected);
        EXPECT_EQ(reduced<std::uint32_t>(values, {})[0],
                  std::accumulate(values.begin(), values.end(), 0U));

        std::inclusive_scan(values.begin(), values.end(), expected.begin(),
                            [](std::uint32_t a, std::uint32_t b) { return std::min(a, b); });
        scan(workspace(), buffer, buffer, {.operation = Operation::min, .inclusive = true})();
        EXPECT_TRUE(device().download(buffer) == expected);
        EXPECT_EQ(reduced<std::uint32_t>(values, {Operation::min})[0],
                  count == 0 ? ~0U : expected.back());
    }
}

TEST_P(Parallel, ReducesTransformedColumnsIntoAWiderType) {
    std::vector<float> rows;
    for (int i = 1; i <= 5000; ++i) {
        rows.insert(rows.end(), {static_cast<float>(i), -0x1p100F, i == 4321 ? NAN : 0});
    }
    const auto minus_squares = [&](Operation operation) {
        return reduced<double>(rows, {operation, "-x * x", 3});
    };
    using testing::ElementsAre;
    using testing::IsNan;
    EXPECT_THAT(minus_squares(Operation::sum),
                ElementsAre(-5000.0 * 5001 * 10'001 / 6, -5000 * 0x1p200, IsNan()));
    EXPECT_THAT(minus_squares(Operation::min), ElementsAre(-25e6, -0x1p200, IsNan()));
    EXPECT_THAT(minus_squares(Operation::max), ElementsAre(-1, -0x1p200, IsNan()));
}

TEST_P(Parallel, SortsStablyByTheLowestBits) {
    for (const std::size_t count : {0, 1, 33, 4096, 4097, 20'011}) {
        expect_stable_sort<std::uint32_t>(count, 32, ~0U);
    }
    expect_stable_sort<std::uint32_t>(32 * 4096 + 1, 8, ~0U);  // too many tiles to go unscanned
    for (const std::size_t bits : {0, 1, 13, 17}) {
        expect_stable_sort<std::uint32_t>(9001, bits, ~0U);
    }
    expect_stable_sort<std::uint32_t>(9001, 32, 0);
    expect_stable_sort<std::uint32_t>(9001, 32, 0x80000001);
    expect_stable_sort<std::uint64_t>(9001, 64, 0xf0000003000000ff);
    expect_stable_sort<std::uint64_t>(9001, 37, ~0UL);
}

TEST_P(Parallel, SortsIntoTheResultAfterAnyNumberOfPasses) {
    const auto new_pairs = [] {
        return Pairs<std::uint32_t>{device().allocate<std::uint32_t>(3),
                                    device().allocate<std::uint32_t>(3)};
    };
    for (const std::size_t bits : {8, 16, 24}) {
        const Pairs<std::uint32_t> result = new_pairs();
        const Sorting sorting = sort_into(workspace(), result, bits, new_pairs());
        device().write(sorting.input.keys, std::vector<std::uint32_t>{200, 7, 90});
        device().write(sorting.input.values, std::vector<std::uint32_t>{0, 1, 2});
        sorting.step();
        EXPECT_THAT(device().download(result.keys), testing::ElementsAre(7, 90, 200)) << bits;
        EXPECT_THAT(device().download(result.values), testing::ElementsAre(1, 2, 0)) << bits;
    }
}

INSTANTIATE_TEST_SUITE_P(Groups, Parallel, testing::Bool(),
                         [](const auto& wide) { return wide.param ? "Wide" : "Natural"; });

TEST(ParallelBuffers, OfTheWrongLengthAreRefused) {
    const auto four = device().allocate<std::uint32_t>(4);
    const auto three = device().allocate<std::uint32_t>(3);
    const auto expect_refusal = [](const std::function<Step()>& make, const char* part) {
        EXPECT_THAT(test::error_of([&] { make(); }, Error::Kind::failed), testing::HasSubstr(part));
    };
    expect_refusal([&] { return reduce(device(), four, three, {.columns = 3}); }, "3 columns");
    expect_refusal([&] { return reduce(device(), four, three, {.columns = 4}); }, "3 results");
    expect_refusal([&] { return scan(device(), four, three); }, "3 results");
    expect_refusal([&] { return sort(device(), Pairs<std::uint32_t>{four, three}); }, "length");
    expect_refusal([&] { return sort(device(), Pairs<std::uint32_t>{four, four}, 33); }, "33 bits");
}

}  // namespace
}  // namespace bemap::parallel
