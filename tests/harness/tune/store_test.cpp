#include "harness/tune/store.hpp"

#include <nlohmann/json.hpp>
#include <thread>

#include "common/base/text.hpp"
#include "harness/tune/finals.hpp"
#include "harness/tune/t4.hpp"
#include "tests/support/support.hpp"

namespace bemap::test {
namespace {

using testing::HasSubstr;

const TuningKey blur_key{"card", "1.0", "blur", "width=8", "01_tile", "abc"};

Trial trial_at(std::int64_t group, double milliseconds) {
    return {.params = {{"GROUP", group}}, .samples_ms = {milliseconds}};
}

class Store : public testing::Test {
protected:
    TemporaryFolder folder;
    TuningStore store{folder / "tuning"};
};

TEST_F(Store, MergesTrialsAndKeepsTheWinner) {
    const Trial fault{
        .params = {{"GROUP", 3}}, .status = Status::failed, .reason = "not \xff UTF-8"};
    store.merge(blur_key, {Params{{"GROUP", 2}}, {trial_at(1, 5), trial_at(2, 0.1)}});
    store.merge(blur_key, {.trials = {trial_at(1, 7), fault}});
    const Tuning tuning = store.load(blur_key);
    EXPECT_EQ(tuning.winner, (Params{{"GROUP", 2}}));
    ASSERT_EQ(tuning.trials.size(), 3);
    EXPECT_EQ(tuning.trials[0].time(), 7);
    EXPECT_EQ(tuning.trials[1].time(), 0.1);
    EXPECT_EQ(tuning.trials[2].status, Status::failed);
}

TEST_F(Store, EveryPartOfTheKeyCounts) {
    store.merge(blur_key, {Params{{"GROUP", 2}}});
    for (const auto part :
         {&TuningKey::device, &TuningKey::driver, &TuningKey::workload, &TuningKey::problem,
          &TuningKey::stage, &TuningKey::source_hash, &TuningKey::build_options}) {
        TuningKey other = blur_key;
        other.*part += "x";
        EXPECT_FALSE(store.load(other).winner);
    }
    TuningKey warm = blur_key;
    warm.warm_cache = true;
    EXPECT_FALSE(store.load(warm).winner);
}

// Each merge opens the lock anew, so threads contend for it just as processes do.
TEST_F(Store, WritersAtOnceLoseNothing) {
    std::vector<std::jthread> writers(4);
    for (int writer = 0; writer < 4; ++writer) {
        writers[writer] = std::jthread([&, writer] {
            for (int i = 0; i < 10; ++i) {
                store.merge(blur_key, {.trials = {trial_at(10 * writer + i, 1)}});
            }
        });
    }
    writers.clear();
    EXPECT_EQ(store.load(blur_key).trials.size(), 40);
}

TEST_F(Store, DamageIsReportedAndThenRepaired) {
    store.merge(blur_key, {Params{{"GROUP", 256}}});
    const std::string sound = read_file(store.path(blur_key));
    std::string one_digit_off = sound;
    one_digit_off[sound.find(":256") + 1] = '3';
    for (const std::string& damaged : {std::string(), std::string("[]"), one_digit_off,
                                       sound.substr(0, sound.size() / 2), sound + sound}) {
        write_file(store.path(blur_key), damaged);
        EXPECT_THAT(error_of([&] { std::ignore = store.load(blur_key); }), HasSubstr("damaged"));
    }
    store.merge(blur_key, {Params{{"GROUP", 64}}});
    EXPECT_EQ(store.load(blur_key).winner, (Params{{"GROUP", 64}}));
}

TEST_F(Store, OtherLineEndsAreNoDamage) {
    store.merge(blur_key, {Params{{"GROUP", 256}}});
    write_file(store.path(blur_key),
               "\uFEFF" + join(split(read_file(store.path(blur_key)), '\n'), " \r\n"));
    EXPECT_EQ(store.load(blur_key).winner, (Params{{"GROUP", 256}}));
}

TEST_F(Store, ValuesOutOfRangeAreDamageUnderARightChecksumToo) {
    for (const Trial& trial : {Trial{.status = static_cast<Status>(6)}, trial_at(1, 1e39)}) {
        store.merge(blur_key, {.trials = {trial}});
        EXPECT_THAT(error_of([&] { std::ignore = store.load(blur_key); }), HasSubstr("damaged"));
    }
}

TEST(ReleasedStore, ItsFileIsFoundAndOpensWhole) {
    const Tuning tuning = TuningStore(source_folder() / "tests/support/released")
                              .load({"pthread-haswell-AMD EPYC (OpenCL)", "3.1+debian", "grayscale",
                                     "height=21 width=37", "01_fixed_point", "7e58775feaafecfd"});
    EXPECT_EQ(tuning.winner, (Params{{"GROUP", 256}}));
    ASSERT_EQ(tuning.trials.size(), 2);
    const Trial& last = tuning.trials[1];
    EXPECT_EQ(last.params, (Params{{"GROUP", 128}}));
    EXPECT_EQ(last.status, Status::ok);
    EXPECT_EQ(last.samples_ms.back(), 0.004909);
    EXPECT_EQ(last.timestamp, "2027-01-04T14:15:32Z");
}

TEST(T4, HasWhatTheSchemaRequires) {
    const Trial skipped{.params = {{"GROUP", 2}}, .status = Status::skipped};
    const StageTuning stage{.key = blur_key, .trials = {trial_at(1, 0.5), skipped}};
    const auto t4 = nlohmann::json::parse(to_t4({stage}));
    EXPECT_EQ(t4["schema_version"], "1.0.0");
    const nlohmann::json& right = t4["results"].at(0);
    EXPECT_EQ(right["configuration"].dump(), R"({"GROUP":1})");
    EXPECT_EQ(right["times"]["runtimes"].dump(), "[0.5]");
    EXPECT_EQ(right["measurements"].dump(), R"([{"name":"time","unit":"ms","value":0.5}])");
    EXPECT_EQ(right["invalidity"], "correct");
    EXPECT_EQ(right["correctness"], 1);
    EXPECT_EQ(t4["results"].at(1)["invalidity"], "constraints");
    EXPECT_EQ(t4["results"].at(1)["correctness"], 0);
    const auto two = nlohmann::json::parse(to_t4({stage, stage}));
    EXPECT_EQ(two["results"].at(3)["configuration"]["stage"], "01_tile");
}

TEST(Finals, TheDefaultsYieldOnlyToAClearGain) {
    const auto finalist = [](std::int64_t group, double low, double high) {
        StageResult row{.params = {{"GROUP", group}}};
        row.set_samples({low, high});
        return row;
    };
    const Params defaults{{"GROUP", 1}};
    EXPECT_EQ(choose_winner({finalist(2, 1, 3), finalist(1, 2, 4)}, defaults), defaults);
    EXPECT_EQ(choose_winner({finalist(2, 1, 2), finalist(1, 3, 4)}, defaults),
              (Params{{"GROUP", 2}}));
    EXPECT_FALSE(choose_winner({{.status = Status::wrong, .params = defaults}}, defaults));
}

}  // namespace
}  // namespace bemap::test
