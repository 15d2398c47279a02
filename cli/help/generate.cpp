#include <memory>

#include "cli/commands.h"
#include "cli/help/command_help.h"
#include "compiler/source/text.h"

namespace shaderpack {

std::string with_backslashes(std::string_view text, std::string_view special) {
    std::string result;
    for (const char c : text) {
        if (contains(special, c)) result += '\\';
        result += c;
    }
    return result;
}

void define_generate(Command& command) {
    const auto kind = std::make_shared<std::string>();
    command.choice("KIND", *kind, {"bash", "zsh", "fish", "man"}, "What to print");
    command.require("KIND");
    command.run = [kind](const Console& console) {
        const auto generate = *kind == "bash"   ? bash_completions
                              : *kind == "zsh"  ? zsh_completions
                              : *kind == "fish" ? fish_completions
                                                : man_page;
        console.print(generate(describe_commands()));
        return ExitStatus::Success;
    };
}

}  // namespace shaderpack
