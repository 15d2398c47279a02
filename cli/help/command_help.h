#pragma once

#include <string>
#include <vector>

namespace shaderpack {

struct ArgumentHelp {
    /// Such as "-o" and "--output". A positional argument has one, without dashes.
    std::vector<std::string> names;
    std::string value;                 ///< The word for its value; empty for a flag.
    std::vector<std::string> choices;  ///< Empty unless only these are accepted.
    std::string help;
    bool is_required = false;

    bool is_positional() const { return !names.front().starts_with('-'); }
};

struct CommandHelp {
    std::string name;
    std::string summary;
    std::vector<ArgumentHelp> arguments;
};

inline constexpr const char* tool_summary =
    "Checks and packages Minecraft shader packs without starting the game.";

/// Every command, read back from the parser, so that what is made from it cannot go stale.
std::vector<CommandHelp> describe_commands();

std::string bash_completions(const std::vector<CommandHelp>& commands);
std::string zsh_completions(const std::vector<CommandHelp>& commands);
std::string fish_completions(const std::vector<CommandHelp>& commands);
std::string man_page(const std::vector<CommandHelp>& commands);

/// `text` with a backslash before each of the `special` characters.
std::string with_backslashes(std::string_view text, std::string_view special);

}  // namespace shaderpack
