#include <fmt/core.h>

#include "cli/help/command_help.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// `\&` keeps a leading dot from being read as a request.
std::string roff_text(std::string_view text) {
    return "\\&" + with_backslashes(text, "\\-");
}

std::string man_section(const CommandHelp& command) {
    std::string usage = "shaderpack " + command.name;
    std::string list;
    for (const ArgumentHelp& argument : command.arguments) {
        const std::string names = join(argument.names, ", ");
        if (argument.is_positional())
            usage += argument.is_required ? ' ' + names : " [" + names + ']';
        list += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff_text(names),
                            roff_text(argument.value), roff_text(argument.help));
    }
    return fmt::format(".SS {}\n{}.\n{}", roff_text(usage), roff_text(command.summary), list);
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& commands) {
    std::string sections;
    for (const CommandHelp& command : commands) sections += man_section(command);
    return fmt::format(R"roff(.TH SHADERPACK 1 "" "shaderpack {}"
.SH NAME
shaderpack \- a toolchain for Minecraft shader packs
.SH SYNOPSIS
.B shaderpack
.I COMMAND
[\fIARGUMENTS\fR]
.SH DESCRIPTION
{}
.SH COMMANDS
{}.SH EXIT STATUS
0 if the pack has no errors, 1 if it has, and 2 if the command could not run.
.SH SEE ALSO
The manual, in share/doc/shaderpack under the prefix of the installation.
)roff",
                       SHADERPACK_VERSION, tool_summary, sections);
}

}  // namespace shaderpack
