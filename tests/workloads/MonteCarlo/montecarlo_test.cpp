#include "workloads/MonteCarlo/montecarlo.hpp"

#include <cmath>

#include "tests/support/portfolios.hpp"
#include "tests/support/stages.hpp"
#include "workloads/MonteCarlo/philox.hpp"

namespace bemap::montecarlo {
namespace {

using testing::HasSubstr;

const std::string name = "montecarlo";

struct KnownAnswer {
    Words counter;
    std::uint64_t key;
    Words words;
};

/// The known answers that Random123 publishes for philox4x32 with 10 rounds.
constexpr std::array<KnownAnswer, 3> known_answers{{
    {{0, 0, 0, 0}, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
    {{0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff},
     0xffffffffffffffff,
     {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
    {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
     0x299f31d0a4093822,
     {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
}};

double output_at(const Outputs& outputs, std::size_t output, std::size_t option) {
    return outputs.at(output).as<float>()[option];
}

TEST(Philox, GivesThePublishedWordsOnTheHostAndOnTheDevice) {
    const Program program = test::device().build({.text = R"(
        #include "philox.h"
        __kernel void encrypt(__global uint* words, ulong key) {
            uint c[4] = {words[0], words[1], words[2], words[3]};
            philox(c, key);
            for (int k = 0; k < 4; ++k) {
                words[k] = c[k];
            }
        })",
                                                  .headers = find_workload(name).kernels});
    for (const auto& [counter, key, words] : known_answers) {
        EXPECT_EQ(philox(counter, key), words);
        const auto buffer = test::device().upload(counter);
        program.kernel("encrypt", buffer, key).launch(1, 1);
        EXPECT_THAT(test::device().download(buffer), testing::ElementsAreArray(words));
    }
}

TEST(MonteCarlo, DrawsItsFirstPathFromTheFirstPairOfWords) {
    const double radius = std::sqrt(-2 * std::log(((0x6627e8d5 >> 9) + 0.5) / 0x1p23));
    const double normal = radius * std::cos(2 * M_PI * ((0xe169c58dU >> 9) + 0.5) / 0x1p23);
    Reference expected;
    reference({make_portfolio({{{100, 0, 1, 0, 0.5}}}), 1, 0}, expected);
    EXPECT_NEAR(expected.expected[0].values.as<double>()[0], 100 * std::exp(normal / 2 - 0.125),
                1e-12);
    EXPECT_EQ(expected.expected[2].values.as<double>()[0], 0);
}

TEST(MonteCarlo, EveryStageIsRightAndNeverNegativeOnExtremeOptionsAndOddCounts) {
    for (const auto& [options, paths] :
         {std::pair{1001, 1}, {1001, 127}, {127, 9001}, {17, 1'000'003}}) {
        test::expect_all_stages_right(
            name, Problem{test::extreme_portfolio(options), std::size_t(paths), ~std::uint64_t{7}});
    }
}

TEST(MonteCarlo, SumsOfMagnitudesAreRightUpToTheWidestSpreadThatTakesThem) {
    const Portfolio extreme = test::extreme_portfolio(1001);
    std::vector<European> options;
    for (std::size_t i = 0; i < extreme.size(); ++i) {
        European& option = options.emplace_back(extreme[i]);
        option.volatility = std::min(option.volatility, 1.249 / std::sqrt(option.years));
    }
    for (const std::size_t paths : {4, 127, 9001}) {
        for (const char* stage : {"08_magnitudes", "09_full_groups", "10_double_products"}) {
            test::expect_stage_right(name, stage, Problem{make_portfolio(options), paths, paths});
        }
    }
}

TEST(MonteCarlo, PricesOneOptionAndAMillion) {
    for (const auto& [options, paths] : {std::pair{"1", "1000003"}, {"1000003", "5"}}) {
        test::expect_stage_right(
            name, "best", test::make_problem(name, {{{"options", options}, {"paths", paths}}}));
    }
}

/// Equal terms are the worst case of a float sum, since each is rounded the same way.
TEST(MonteCarlo, SumsOfEqualPayoffsDoNotDrift) {
    const Problem problem{generate_portfolio(64, 1, {.volatility = 1e-9}), 2 * mebibyte, 1};
    test::expect_stage_right(name, "best", problem);
}

/// The last stages get a payoff's sum as the difference of two large ones.
TEST(MonteCarlo, AnOptionThatNeverPaysIsWorthExactlyNothing) {
    const Problem problem{make_portfolio({{{10, 1000, 1, 0.02, 0.3}}}), 100'003, 1};
    const Outputs outputs = test::expect_stage_right(name, "10_double_products", problem);
    EXPECT_EQ(output_at(outputs, 0, 0), 0);
    EXPECT_EQ(output_at(outputs, 2, 0), 0);
}

TEST(MonteCarlo, KeepsParityAndAgreesWithTheClosedForm) {
    const Problem problem{generate_portfolio(128, 1, {}), 256 * kibibyte, 1};
    const Outputs outputs = test::expect_stage_right(name, "best", problem);
    for (std::size_t i = 0; i < problem.portfolio.size(); ++i) {
        const European option = problem.portfolio[i];
        const double call = output_at(outputs, 0, i);
        const double put = output_at(outputs, 1, i);
        // Four standard errors of the mean final price, which bound those of both payoffs.
        const double bound =
            4 * option.spot * std::sqrt(std::expm1(std::pow(option.spread(), 2))) / 512;
        EXPECT_NEAR(call - put, option.spot - option.discounted_strike(), bound);
        EXPECT_NEAR(call, closed_form(option).call, bound);
        EXPECT_NEAR(put, closed_form(option).put, bound);
    }
}

TEST(MonteCarlo, IntervalsCoverTheClosedFormNineteenTimesInTwenty) {
    const Portfolio option = make_portfolio({{{100, 100, 1, 0.02, 0.3}}});
    const Prices exact = closed_form(option[0]);
    constexpr std::size_t seeds = 400;
    double calls_covered = 0;
    double puts_covered = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        const Outputs outputs = test::expect_stage_right(name, "best", Problem{option, 4096, seed});
        const auto covers = [&](std::size_t output, double price) {
            return std::abs(output_at(outputs, output, 0) - price) <=
                   output_at(outputs, output + 2, 0);
        };
        calls_covered += covers(0, exact.call) ? 1 : 0;
        puts_covered += covers(1, exact.put) ? 1 : 0;
    }
    RecordProperty("covered", fmt::format("{} calls, {} puts", calls_covered, puts_covered));
    // Three standard deviations of the count.
    EXPECT_NEAR(calls_covered, 0.95 * seeds, 13);
    EXPECT_NEAR(puts_covered, 0.95 * seeds, 13);
}

TEST(MonteCarlo, WarnsOfEachIntervalThatCannotBeTrusted) {
    const auto warning_of = [](const Portfolio& portfolio, std::size_t paths) {
        const Problem problem{portfolio, paths, 1};
        Reference expected;
        reference(problem, expected);
        const Facts answer = find_workload(name).answer(problem, expected.rounded());
        return answer.contains("warning") ? answer.at("warning").text() : "";
    };
    const European usual{100, 100, 1, 0.02, 0.3};
    const European wild{100, 100, 16, 0.02, 1};
    const European worthless{0, 100, 16, 0.02, 1};
    const European long_shot{100, 260, 1, 0, 0.3};
    EXPECT_THAT(
        warning_of(make_portfolio({{usual, wild, wild, worthless, wild}}), mebibyte),
        HasSubstr("of options 2-3, 5, where volatility x sqrt(years) is above 2.25. The paths"));
    EXPECT_THAT(warning_of(make_portfolio({{usual, long_shot}}), 100),
                HasSubstr("of option 2, where the closed form is over 3 intervals away"));
    EXPECT_THAT(warning_of(generate_portfolio(200, 1, {.volatility = 1}), 1000),
                testing::ContainsRegex("and [0-9]+ more, where .* above 1.53"));
    EXPECT_EQ(warning_of(make_portfolio({{usual, long_shot}}), mebibyte), "");
    EXPECT_EQ(warning_of(generate_portfolio(128, 1, {}), 128 * kibibyte), "");
}

TEST(MonteCarlo, WritesPricesAndIntervals) {
    const TemporaryFolder folder;
    const Problem problem{make_portfolio({{{96, 32, 0, 0.02, 0.3}}}), 8, 1};
    Reference expected;
    reference(problem, expected);
    find_workload(name).write(problem, expected.rounded(), folder / "out.tsv");
    EXPECT_EQ(read_file(folder / "out.tsv"), "call\tput\tcall_ci95\tput_ci95\n64\t0\t0\t0\n");
}

TEST(MonteCarlo, RefusesWorkPastItsLimits) {
    const auto refusal = [](const Arguments& options) {
        return test::error_of([&] { (void)test::make_problem(name, {options}); });
    };
    EXPECT_THAT(refusal({{"paths", "0"}}), HasSubstr("--paths"));
    EXPECT_THAT(refusal({{"paths", "17G"}}), HasSubstr("--paths"));
    EXPECT_THAT(refusal({{"paths", "2Gi"}, {"options", "1000"}}), HasSubstr("2^40"));
}

}  // namespace
}  // namespace bemap::montecarlo
