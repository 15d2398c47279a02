#include "cli/command.h"

#include <algorithm>
#include <deque>
#include <filesystem>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/commands.h"
#include "cli/help/command_help.h"
#include "compiler/source/text.h"

namespace shaderpack {

template <typename T>
void Command::option(const std::string& name, T& target, const std::string& value,
                     const std::string& help) {
    // A repeatable option takes one value each time, so that it cannot swallow the pack's path.
    app_.add_option(name, target, help)->type_name(value)->allow_extra_args(false);
}

template void Command::option(const std::string&, std::string&, const std::string&,
                              const std::string&);
template void Command::option(const std::string&, std::vector<std::string>&, const std::string&,
                              const std::string&);
template void Command::option(const std::string&, int&, const std::string&, const std::string&);
template void Command::option(const std::string&, double&, const std::string&, const std::string&);

void Command::choice(const std::string& name, std::string& target,
                     const std::vector<std::string>& choices, const std::string& help) {
    const auto validate = [choices](const std::string& value) {
        return contains(choices, value) ? ""
                                        : "`" + value + "` is not one of " + join(choices, ", ");
    };
    app_.add_option(name, target, help)->type_name(join(choices, "|"))->check(validate);
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
    app_.add_flag(name, target, help);
}

void Command::flag(const std::string& name, std::string& target, const std::string& help) {
    app_.add_flag(name, target, help);
}

void Command::require(const std::string& name) {
    app_.get_option(name)->required();
}

namespace {

ExitStatus parse_and_run(std::vector<std::string> arguments, const Console& console) {
    CLI::App app(tool_summary, "shaderpack");
    app.set_version_flag("--version", "shaderpack " SHADERPACK_VERSION);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // Or `/packs/mine` would be a flag there.
    std::deque<Command> commands;
    Suggestion suggestion(arguments.empty() ? "" : arguments[0]);
    for (const CommandEntry& entry : command_table) {
        entry.define(commands.emplace_back(*app.add_subcommand(entry.name, entry.summary)));
        suggestion.consider(entry.name);
    }
    try {
        std::reverse(arguments.begin(), arguments.end());
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        app.exit(request, console.out, console.err);
        return ExitStatus::Success;
    } catch (const CLI::ParseError& problem) {
        const bool can_guess = app.get_subcommands().empty() && !suggestion.best().empty();
        console.remark("error: " + std::string(problem.what()) + "; " +
                       (can_guess ? suggestion.question() : "see --help"));
        return ExitStatus::CouldNotRun;
    }
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (app.got_subcommand(command_table[i].name)) return commands[i].run(console);
    }
    console.err << app.help();
    return ExitStatus::CouldNotRun;
}

ArgumentHelp describe_argument(const CLI::Option& option) {
    ArgumentHelp argument{.help = option.get_description(), .is_required = option.get_required()};
    for (const std::string& name : option.get_snames()) argument.names.push_back('-' + name);
    for (const std::string& name : option.get_lnames()) argument.names.push_back("--" + name);
    if (argument.names.empty()) argument.names = {option.get_single_name()};
    if (option.get_items_expected_min() > 0) argument.value = option.get_type_name();
    if (contains(argument.value, '|')) {
        for (const std::string_view choice : split(argument.value, '|'))
            argument.choices.emplace_back(choice);
    }
    return argument;
}

}  // namespace

std::vector<CommandHelp> describe_commands() {
    std::vector<CommandHelp> commands;
    for (const CommandEntry& entry : command_table) {
        CLI::App app;
        Command command(app);
        entry.define(command);
        CommandHelp& help = commands.emplace_back(CommandHelp{entry.name, entry.summary});
        for (const CLI::Option* option : app.get_options())
            help.arguments.push_back(describe_argument(*option));
    }
    return commands;
}

ExitStatus run_reporting_failure(const Command::Action& action, const Console& console) {
    try {
        const ExitStatus status = action(console);
        if (console.out.flush()) return status;
        console.remark("error: cannot write the output");
    } catch (const std::filesystem::filesystem_error& problem) {
        console.remark("error: " + problem.path1().string() + ": " + problem.code().message());
    } catch (const std::bad_alloc&) {
        console.remark("error: out of memory");
    } catch (const std::exception& problem) {
        console.remark("error: " + std::string(problem.what()));
    }
    return ExitStatus::CouldNotRun;
}

ExitStatus run_tool(std::vector<std::string> arguments, const Console& console) {
    return run_reporting_failure(
        [&](const Console& to) { return parse_and_run(std::move(arguments), to); }, console);
}

}  // namespace shaderpack
