#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/console.h"

namespace CLI {
class App;
}

namespace shaderpack {

/// Declares one command's arguments. It stands between the commands and CLI11 only because that
/// header takes longer to compile than all of them together. The variables must outlive the run.
class Command {
public:
    using Action = std::function<ExitStatus(const Console&)>;

    explicit Command(CLI::App& app) : app_(app) {}

    /// `name` is "--mod", "-o,--output" or, without dashes, a positional argument. `value` is the
    /// word that the help shows for its value. `T` is a string, a number or a vector of strings.
    template <typename T>
    void option(const std::string& name, T& target, const std::string& value,
                const std::string& help);

    void choice(const std::string& name, std::string& target,
                const std::vector<std::string>& choices, const std::string& help);
    void flag(const std::string& name, bool& target, const std::string& help);
    /// A flag that may carry a value, as in `--sweep` and `--sweep=pairs`; `name` is
    /// "--sweep{values}".
    void flag(const std::string& name, std::string& target, const std::string& help);
    void require(const std::string& name);

    Action run;

private:
    CLI::App& app_;
};

/// Runs `action` and flushes its output. Whatever it throws becomes a message and `CouldNotRun`.
ExitStatus run_reporting_failure(const Command::Action& action, const Console& console);

/// Runs the tool. `arguments` does not include the program's name.
ExitStatus run_tool(std::vector<std::string> arguments, const Console& console);

}  // namespace shaderpack
