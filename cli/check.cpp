#include <memory>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "cli/render_driver_check.h"

namespace shaderpack {

void define_check(Command& command) {
    const auto arguments = std::make_shared<PackArguments>();
    const auto driver = std::make_shared<DriverArguments>();
    arguments->add_pack(command);
    arguments->add_selection(command);
    driver->add(command);
    command.run = [arguments, driver](const Console& console) {
        const ProgramCheck on_driver = driver->open(*arguments, console);
        return print_report(LoadedPack(*arguments, console).check(on_driver), *arguments, console);
    };
}

}  // namespace shaderpack
