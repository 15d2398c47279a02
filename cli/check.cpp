#include <memory>

#include "cli/commands.h"
#include "cli/pack_arguments.h"

namespace shaderpack {

void define_check(Command& command) {
    const auto arguments = std::make_shared<PackArguments>();
    arguments->add_pack(command);
    arguments->add_selection(command);
    command.run = [arguments](const Console& console) {
        return print_report(LoadedPack(*arguments, console).check(), *arguments, console);
    };
}

}  // namespace shaderpack
