#include "harness/cli/shared_options.hpp"

#include <algorithm>
#include <cctype>

#include "common/base/text.hpp"
#include "common/platform/files.hpp"

namespace bemap {
namespace {

Params settings_of(const Arguments& arguments) {
    Params set;
    if (arguments.has("workitems")) {
        set["GROUP"] = static_cast<std::int64_t>(arguments.count("workitems", 0));
    }
    for (const std::string& setting : arguments.all("set")) {
        auto [axis, text] = split_assignment(setting, "--set AXIS=VALUE");
        std::ranges::transform(axis, axis.begin(),
                               [](unsigned char letter) { return std::toupper(letter); });
        const std::optional<std::size_t> value = parse_count(text);
        if (!value) {
            throw bad_input("--set {} takes a whole number, not '{}'", axis, text);
        }
        set[axis] = static_cast<std::int64_t>(*value);
    }
    return set;
}

/// Two outputs may be the same before either exists. A bare word may then be no path at all, as in
/// `--size tiny --json tiny`.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    namespace fs = std::filesystem;
    std::error_code missing;
    if (fs::exists(a, missing)) {
        return fs::is_regular_file(a, missing) && fs::equivalent(a, b, missing);
    }
    const auto place = [&](const fs::path& path) {
        const bool is_bare_word = path.string().find_first_of("./") == std::string::npos;
        return is_bare_word ? fs::path()
                            : fs::weakly_canonical(fs::absolute(path, missing), missing);
    };
    return !place(a).empty() && place(a) == place(b);
}

}  // namespace

std::pair<std::string, std::string> split_assignment(const std::string& text, const char* usage) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
        throw bad_input("write {}, not '{}'", usage, text);
    }
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Options concatenate(std::initializer_list<Options> groups) {
    Options all;
    for (const Options& group : groups) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return all;
}

Options device_options() {
    return {{"device", "WHICH",
             "cpu, gpu, an index or part of a name (default: a GPU if there is one)"},
            {.name = "backend",
             .value = "API",
             .help = "opencl (default) or cuda",
             .choices = {"opencl", "cuda"}},
            {"use-gpu", "", "The same as --device gpu", {"-g"}}};
}

DeviceChoice device_choice(const Arguments& arguments) {
    DeviceChoice choice{arguments.text("device", arguments.has("use-gpu") ? "gpu" : "")};
    if (arguments.has("backend")) {
        choice.backend = arguments.text("backend") == "cuda" ? Backend::cuda : Backend::opencl;
    }
    choice.rank = launcher_rank().value_or(Rank{}).local_number;
    return choice;
}

Options size_options() {
    return {{.name = "size",
             .value = "SIZE",
             .help = "tiny, small (default on a CPU) or large (default on a GPU)",
             .choices = {"tiny", "small", "large"}},
            {"seed", "N", "The seed of a generated problem (default 1)"}};
}

Option input_option() {
    return {"input", "FILE", "Your own data in place of a generated problem"};
}

Request request_of(const Arguments& arguments, const DeviceInfo& device) {
    const std::string size =
        arguments.text("size", device.type == DeviceType::gpu ? "large" : "small");
    Request request{.options = arguments,
                    .size = size == "tiny"    ? Size::tiny
                            : size == "small" ? Size::small
                                              : Size::large,
                    .seed = arguments.count("seed", 1, 0),
                    .device = device};
    if (arguments.has("input") && arguments.has("file")) {
        throw bad_input("two inputs were given: {} and {}", arguments.text("input"),
                        arguments.text("file"));
    }
    if (arguments.has("input") || arguments.has("file")) {
        request.input = arguments.text("input", arguments.text("file"));
    }
    return request;
}

Options build_options() {
    return {{.name = "set",
             .value = "AXIS=VALUE",
             .help = "Set a tuning axis in each stage that has it",
             .repeatable = true},
            {"workitems", "N", "The same as --set GROUP=N", {"-w"}},
            {"build-options", "FLAGS", "Flags for the kernel compiler"}};
}

Option stage_option() {
    return {.name = "stage",
            .value = "LIST",
            .help = "Numbers, ids, reference or best, separated by commas",
            .aliases = {"-k", "--kernel"},
            .repeatable = true};
}

Option try_option() {
    return {.name = "try",
            .value = "STAGE=FILE",
            .help = "Your edit of a stage's kernel, as one more row",
            .repeatable = true};
}

Option peers_option() {
    return {"peers", "", "Add the vendor libraries that are installed"};
}

RowChoice row_choice(const Arguments& arguments) {
    RowChoice rows{.set = settings_of(arguments),
                   .build_options = arguments.text("build-options"),
                   .peers = arguments.has("peers")};
    for (const std::string& name : split(join(arguments.all("stage"), ","), ',')) {
        rows.stages.push_back(lower_case(trim(name)));
    }
    if (rows.names("all")) {
        rows.stages.clear();
    }
    for (const std::string& trial : arguments.all("try")) {
        const auto [stage, file] = split_assignment(trial, "--try STAGE=FILE");
        rows.trials.push_back({lower_case(stage), Edit(file)});
    }
    return rows;
}

Option warm_cache_option() {
    return {"warm-cache", "", "Do not evict the caches before each sample"};
}

Options timing_options() {
    return {warm_cache_option(),
            {"untuned", "", "Use the shipped defaults, not what `bemap tune` has found"},
            {"sample-time", "SECONDS",
             "The budget for each stage's samples (default 0.5; 0.05 at --size tiny)"},
            {"timeout", "SECONDS", "A limit for each stage (default: 300 or more)"}};
}

SessionOptions session_options(const Arguments& arguments) {
    SessionOptions options{.rows = row_choice(arguments),
                           .measure_roof = !arguments.has("no-roof"),
                           .use_tuning = !arguments.has("untuned")};
    options.plan.depth = arguments.has("check-only") ? Depth::check : Depth::time;
    options.plan.sampling.warm_cache = arguments.has("warm-cache");
    options.plan.sampling.budget_seconds =
        arguments.positive("sample-time", arguments.text("size") == "tiny" ? 0.05 : 0.5);
    if (arguments.has("timeout")) {
        options.timeout_seconds = arguments.positive("timeout", 0);
    }
    return options;
}

void require_safe_output(const Arguments& arguments, const std::string& option) {
    const std::string path = arguments.text(option);
    for (const auto& [other, values] : arguments.values()) {
        for (const std::string& value : other == option ? std::vector<std::string>{} : values) {
            if (is_same_file(path, value) ||
                is_same_file(path, value.substr(value.find('=') + 1))) {
                throw bad_input("--{} would overwrite {}, which this command also uses", option,
                                path);
            }
        }
    }
    require_writable(path);
}

}  // namespace bemap
