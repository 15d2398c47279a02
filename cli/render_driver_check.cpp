#include "cli/render_driver_check.h"

#include <memory>

#include "renderer/driver_check.h"

namespace shaderpack {

void DriverArguments::add(Command& command) {
    command.flag("--driver", enabled, "Also compile and link on the installed OpenGL driver");
}

ProgramCheck DriverArguments::open(DrawingArguments& arguments, const Console& console) const {
    if (!enabled) return {};
    const auto check = std::make_shared<DriverCheck>(arguments.software);
    console.remark("compiling on " + check->driver().renderer + ", " + check->driver().version);
    arguments.adjusting_flags =
        arguments.software && !arguments.drawing.play ? " --driver --software" : " --driver";
    arguments.adjust_environment = [driver = check->driver()](Environment& environment) {
        fit_to_driver(environment, driver);
    };
    return
        [check](const Configuration& configuration, const Program& program,
                const Diagnostics& found) { return check->check(configuration, program, found); };
}

}  // namespace shaderpack
