#include "harness/tune/store.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text_scanner.hpp"
#include "common/platform/files.hpp"
#include "common/platform/system.hpp"
#include "harness/record/json_text.hpp"

namespace bemap {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TuningKey, device, driver, workload, problem, stage, source_hash,
                                   build_options, warm_cache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, params, status, reason, samples_ms, build_ms, registers,
                                   local_memory, timestamp)

namespace {

// It is part of a file's name, so versions of bemap that differ in it leave each other's files be.
constexpr int store_format = 1;

std::string compact(const nlohmann::json& json) {
    return json_text(json, -1);
}

/// The checksum covers the text itself, so nothing is parsed before it is known to be sound.
std::string with_checksum(std::string_view content) {
    return fmt::format("{{\"checksum\":\"{}\",\"content\":\n{}}}\n", content_hash(content),
                       content);
}

std::string serialise(const TuningKey& key, const Tuning& tuning) {
    nlohmann::json json{{"format", store_format}, {"key", key}, {"trials", tuning.trials}};
    if (tuning.winner) {
        json["winner"] = *tuning.winner;
    }
    return with_checksum(compact(json));
}

/// Throws for a real that would not fit where a whole number is expected. No time is so long.
bool admit_value(int /*depth*/, nlohmann::json::parse_event_t /*event*/, nlohmann::json& value) {
    if (value.is_number_float() && (value < 0 || value > 2e9)) {
        throw std::out_of_range("a number");
    }
    return true;
}

std::optional<Tuning> deserialise(const TuningKey& key, const std::string& text) {
    // An editor or git may have changed the line ends, and the blanks around them.
    std::vector<std::string> lines;
    for (TextScanner scanner(text, {}); !scanner.at_end();) {
        lines.emplace_back(trim(scanner.rest_of_line()));
    }
    if (lines.size() < 2 || join(lines, "\n") + '\n' != with_checksum(lines[1] + '\n')) {
        return std::nullopt;
    }
    try {
        const nlohmann::json json = nlohmann::json::parse(lines[1], admit_value);
        Tuning tuning{.trials = json.at("trials")};
        if (json.contains("winner")) {
            tuning.winner = json["winner"].get<Params>();
        }
        const bool is_sound =
            compact(json.at("key").get<TuningKey>()) == compact(key) &&
            std::ranges::all_of(tuning.trials, [](const Trial& trial) {
                return trial.status >= Status::ok && trial.status <= Status::timeout;
            });
        return is_sound ? std::optional(tuning) : std::nullopt;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    } catch (const std::out_of_range&) {
        return std::nullopt;
    }
}

std::optional<Tuning> read_tuning(const TuningKey& key, const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) ? deserialise(key, read_file(path)) : Tuning{};
}

}  // namespace

TuningStore::TuningStore() : folder_(cache_folder() / "tuning") {}

std::filesystem::path TuningStore::path(const TuningKey& key) const {
    return folder_ / fmt::format("{}-{}-{}.v{}.json", key.workload, key.stage,
                                 content_hash(compact(key)), store_format);
}

Tuning TuningStore::load(const TuningKey& key) const {
    if (std::optional<Tuning> tuning = read_tuning(key, path(key))) {
        return std::move(*tuning);
    }
    throw bad_input("{} is damaged and was not used; delete it, or tune again", path(key).string());
}

void TuningStore::merge(const TuningKey& key, const Tuning& news) const {
    std::error_code reported_by_the_lock;
    std::filesystem::create_directories(folder_, reported_by_the_lock);
    const FileLock lock(folder_ / "lock");
    Tuning tuning = read_tuning(key, path(key)).value_or(Tuning{});
    std::map<Params, std::size_t> places;
    for (std::size_t place = 0; place < tuning.trials.size(); ++place) {
        places[tuning.trials[place].params] = place;
    }
    for (const Trial& trial : news.trials) {
        const std::size_t place = places.try_emplace(trial.params, places.size()).first->second;
        tuning.trials.resize(places.size());
        tuning.trials[place] = trial;
    }
    if (news.winner) {
        tuning.winner = news.winner;
    }
    write_file(path(key), serialise(key, tuning));
}

}  // namespace bemap
