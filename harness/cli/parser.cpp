#include "harness/cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "common/base/text.hpp"

namespace bemap {
namespace {

CLI::Option* declare_option(CLI::App& app, const Option& option) {
    std::vector<std::string> names = option.aliases;
    names.insert(names.begin(), option.positional ? option.name : "--" + option.name);
    if (option.value.empty() && !option.positional) {
        return app.add_flag(join(names, ","), option.help)->disable_flag_override();
    }
    CLI::Option* declared = app.add_option(join(names, ","), option.help);
    declared->type_name(option.value)->required(option.required);
    if (option.positional && option.repeatable) {
        return declared->expected(1, -1)->allow_extra_args();
    }
    // Otherwise the last one counts, so that a wrapper's defaults can be overridden.
    return option.positional ? declared
                             : declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

std::string chosen_value(const Option& option, const std::string& value) {
    // Most often a shell variable that was never set.
    if (value.empty() &&
        (option.value == "FILE" || option.value == "DIR" || option.value == "RECORD")) {
        throw bad_input("{} is an empty name",
                        option.positional ? option.value : "--" + option.name);
    }
    return option.choices.empty() ? value : option.choice(value);
}

}  // namespace

std::string format_examples(const std::vector<std::string>& examples) {
    return "Examples:\n  bemap " + join(examples, "\n  bemap ");
}

std::optional<Arguments> parse_arguments(const Command& command,
                                         const std::vector<std::string>& words) {
    const std::string usage = "bemap " + command.name;
    CLI::App app(command.summary, usage + (command.takes_workload ? " WORKLOAD" : ""));
    app.get_formatter()->column_width(28);
    app.footer(command.examples.empty() ? "" : format_examples(command.examples));
    std::vector<CLI::Option*> declared;
    for (const Option& option : command.options) {
        declared.push_back(declare_option(app, option));
    }
    try {
        std::vector<std::string> reversed(words.rbegin(), words.rend());
        app.parse(reversed);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        return std::nullopt;
    } catch (const CLI::RequiredError&) {
        // The library would give the name that only the code knows.
        const auto missing = std::ranges::find_if(declared, [](const CLI::Option* option) {
            return option->get_required() && option->empty();
        });
        const Option& option = command.options.at(missing - declared.begin());
        throw bad_input("`{}` needs {}; see `{} --help`", usage,
                        option.positional ? option.value : "--" + option.name, usage);
    } catch (const CLI::Error& error) {
        throw bad_input("{}; see `{} --help`", one_line(error.what()), usage);
    }
    Arguments arguments;
    for (std::size_t i = 0; i < declared.size(); ++i) {
        for (const std::string& value : declared[i]->results()) {
            arguments.add(command.options[i].name, chosen_value(command.options[i], value));
        }
    }
    return arguments;
}

}  // namespace bemap
