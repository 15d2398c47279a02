#include <fmt/core.h>

#include "cli/help/command_help.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Quotes for all three shells.
std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + '\'';
}

/// The branches of a `case` on "COMMAND:PREVIOUS_WORD". With no words, bash offers files.
std::string bash_branches(const CommandHelp& command) {
    std::string text;
    std::vector<std::string> flags;
    std::vector<std::string> positional;
    for (const ArgumentHelp& argument : command.arguments) {
        if (argument.is_positional()) {
            positional = argument.choices;
            continue;
        }
        for (const std::string& name : argument.names) {
            flags.push_back(name);
            if (argument.value.empty()) continue;
            text += fmt::format("    {}:{}) words={} ;;\n", command.name, name,
                                shell_word(join(argument.choices, " ")));
        }
    }
    return text + fmt::format("    {}:*) [[ $2 == -* ]] && words={} || words={} ;;\n", command.name,
                              shell_word(join(flags, " ")), shell_word(join(positional, " ")));
}

std::string zsh_specs(const ArgumentHelp& argument) {
    const std::string action =
        argument.choices.empty() ? "_files" : '(' + join(argument.choices, " ") + ')';
    if (argument.is_positional()) return ' ' + shell_word(':' + argument.names[0] + ':' + action);
    const std::string value =
        argument.value.empty() ? "" : ':' + with_backslashes(argument.value, ":") + ':' + action;
    std::string text;
    for (const std::string& name : argument.names) {
        text +=
            " \\\n        " + shell_word(fmt::format("*{}[{}]{}", name,
                                                     with_backslashes(argument.help, "[]"), value));
    }
    return text;
}

std::string fish_switches(const ArgumentHelp& argument) {
    std::string text;
    if (!argument.is_positional()) {
        for (const std::string& name : argument.names)
            text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        if (!argument.value.empty()) text += " -r";
    }
    if (!argument.choices.empty()) text += " -f -a " + shell_word(join(argument.choices, " "));
    return text;
}

}  // namespace

std::string bash_completions(const std::vector<CommandHelp>& commands) {
    std::string names;
    std::string branches;
    for (const CommandHelp& command : commands) {
        names += command.name + ' ';
        branches += bash_branches(command);
    }
    return fmt::format(R"bash(_shaderpack() {{
    local words
    case ${{COMP_WORDS[1]}}:$3 in
{}    esac
    ((COMP_CWORD > 1)) || words='{}--help --version'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _shaderpack shaderpack
)bash",
                       branches, names);
}

std::string zsh_completions(const std::vector<CommandHelp>& commands) {
    std::string summaries;
    std::string branches;
    for (const CommandHelp& command : commands) {
        summaries += "    " + shell_word(command.name + ':' + command.summary) + '\n';
        branches += command.name + ")\n    _arguments";
        for (const ArgumentHelp& argument : command.arguments) branches += zsh_specs(argument);
        branches += " ;;\n";
    }
    return fmt::format(R"zsh(#compdef shaderpack
local -a summaries=(
{})
if ((CURRENT == 2)); then
    _describe command summaries
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)zsh",
                       summaries, branches);
}

std::string fish_completions(const std::vector<CommandHelp>& commands) {
    std::string text;
    for (const CommandHelp& command : commands) {
        text += fmt::format("complete -c shaderpack -n __fish_use_subcommand -f -a {} -d {}\n",
                            command.name, shell_word(command.summary));
        for (const ArgumentHelp& argument : command.arguments) {
            const std::string switches = fish_switches(argument);
            if (switches.empty()) continue;
            text +=
                fmt::format("complete -c shaderpack -n '__fish_seen_subcommand_from {}'{} -d {}\n",
                            command.name, switches, shell_word(argument.help));
        }
    }
    return text;
}

}  // namespace shaderpack
