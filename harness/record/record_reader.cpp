#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/io/text_scanner.hpp"
#include "harness/record/record_fields.hpp"

namespace bemap {
namespace {

constexpr Backend last_of(Backend /*any*/) {
    return Backend::host;
}
constexpr DeviceType last_of(DeviceType /*any*/) {
    return DeviceType::other;
}
constexpr RowKind last_of(RowKind /*any*/) {
    return RowKind::peer;
}
constexpr Status last_of(Status /*any*/) {
    return Status::timeout;
}

/// Printing a value recurses, as parsing it does not, so only a flat one is printed.
std::string flat_text(const nlohmann::json& json) {
    if (std::any_of(json.begin(), json.end(), std::mem_fn(&nlohmann::json::is_structured))) {
        throw bad_input(" nests too deeply");
    }
    return json.dump();
}

/// JSON has one kind of number, so a program that rewrites a record may turn 2 into 2.0, or back.
std::optional<std::int64_t> whole_number(double value) {
    return std::trunc(value) == value && std::abs(value) <= 0x1p53
               ? std::optional(static_cast<std::int64_t>(value))
               : std::nullopt;
}

class RecordReader {
public:
    using Json = nlohmann::json;

    template <class T>
    static void decode(const Json& json, T& value) {
        if constexpr (std::is_enum_v<T>) {
            for (value = {}; to_string(value) != json.get<std::string>();
                 value = static_cast<T>(static_cast<int>(value) + 1)) {
                if (value == last_of(value)) {
                    throw bad_input(" has an unknown value, {}", excerpt(json.get<std::string>()));
                }
            }
        } else if constexpr (std::is_same_v<T, Fact>) {
            value = decode_fact(json);
        } else if constexpr (std::is_same_v<T, double>) {
            expect(json.is_number() && json >= 0, "is not a number of 0 or more");
            json.get_to(value);
        } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
            json.get_to(value);
        } else if constexpr (std::is_integral_v<T>) {
            expect(json.is_number_integer() || (json.is_number() && whole_number(json)),
                   "is not a whole number");
            expect(std::is_signed_v<T> || json.get<double>() >= 0, "is not a count");
            json.get_to(value);
        } else if constexpr (requires { value.has_value(); }) {
            decode(json, value.emplace());
        } else if constexpr (requires { typename T::mapped_type; }) {
            expect(json.is_object(), "is not an object");
            for (const auto& item : json.items()) {
                decode(item.value(), value[item.key()]);
            }
        } else if constexpr (std::ranges::range<T>) {
            expect(json.is_array(), "is not an array");
            if constexpr (requires { value.resize(0); }) {
                value.resize(json.size());
            }
            expect(json.size() == value.size(), "has the wrong length");
            for (std::size_t i = 0; i < value.size(); ++i) {
                decode(json[i], value[i]);
            }
        } else {
            expect(json.is_object(), "is not an object");
            RecordReader reader(json);
            record_fields::fields(reader, value);
        }
    }

    void operator()(const char* key, auto& value) {
        if (const auto found = object_->find(key); found != object_->end() && !found->is_null()) {
            try {
                decode(*found, value);
            } catch (const Error& error) {
                throw bad_input(".{}{}", key, error.what());
            } catch (const Json::exception&) {
                throw bad_input(".{} has the wrong type", key);
            }
        }
    }
    void unless_empty(const char* key, auto& value) { (*this)(key, value); }
    void required(const char* key, auto& value) {
        if (const auto found = object_->find(key); found == object_->end() || found->is_null()) {
            throw bad_input(".{} is missing", key);
        }
        (*this)(key, value);
    }

private:
    explicit RecordReader(const Json& object) : object_(&object) {}

    static void expect(bool holds, const char* otherwise) {
        if (!holds) {
            throw bad_input(" {}", otherwise);
        }
    }

    static Fact decode_fact(const Json& json) {
        return json.is_number_integer() ? Fact(json.get<std::int64_t>())
               : json.is_number()       ? Fact(json.get<double>())
               : json.is_boolean()      ? Fact(json.get<bool>())
               : json.is_string()       ? Fact(json.get<std::string>())
                                        : Fact(flat_text(json));
    }

    const Json* object_;
};

/// A record that another program wrote may give a row's samples or their summary, not both.
void complete_times(StageResult& row) {
    if (row.is_fault()) {
        row.set_samples({});
    } else if (row.median_ms == 0) {
        std::erase(row.samples_ms, 0);
        row.set_samples(row.samples_ms);
    } else if (row.samples_ms.empty()) {
        row.samples_ms = {row.median_ms};
    }
    if (row.ci95_ms[1] == 0) {
        row.ci95_ms = {row.median_ms, row.median_ms};
    }
}

}  // namespace

Record parse_record(std::string_view json, const std::string& origin) {
    Record record;
    try {
        const nlohmann::json root = nlohmann::json::parse(json);
        if (root.contains("schema") && root["schema"] != record_fields::schema) {
            throw bad_input("its schema is {}, and this bemap reads {}", flat_text(root["schema"]),
                            record_fields::schema);
        }
        RecordReader::decode(root, record);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view message = error.what();
        throw bad_input("{} is not a record: {}", origin,
                        one_line(message.substr(message.find(' '), 200)));
    } catch (const Error& error) {
        throw bad_input("{} is not a record that can be read: {}", origin, trim(error.what()));
    }
    for (Run& run : record.runs) {
        std::ranges::for_each(run.stages, complete_times);
        for (auto& [name, fact] : run.problem) {
            const double* real = std::get_if<double>(&fact.value);
            if (const auto whole = whole_number(real != nullptr ? *real : NAN)) {
                fact = *whole;
            }
        }
    }
    return record;
}

}  // namespace bemap
